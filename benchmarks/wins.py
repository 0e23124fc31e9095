"""How often the captain beats the two plain levels."""

import itertools
import random

from benchmarks.fleets import fleet, scenario
from benchmarks.harness import Row
from bot.simulation import game
from tests.support.soak_plans import builder_fleets

GAMES = 100  # for each row


def wins(fleets, seed, rules, opponent, **settings):
    """The captain's share of the games, and the orders refused. Seats and paces take turns."""
    won = refused = 0
    for number, designs in enumerate(fleets):
        captain, other = ("Red", "Blue") if number % 2 else ("Blue", "Red")
        pace = "sealed" if number % 4 < 2 else "live"
        played = game.play(scenario(designs, seed + number, rules, pace=pace, **settings), {other: opponent})
        won, refused = won + (played.outcome.winner == captain), refused + played.refused
    return won / len(fleets), refused


def _drawn(seed):
    """Three to six designs from one of the ship builder's fleets of warships."""
    chance = random.Random(seed)
    designs = chance.choice([one for one in builder_fleets() if all(ship.fields["fire_controls"] for ship in one)])
    return [chance.choice(designs).fields for _ in range(chance.randint(3, 6))]


async def measure(seed):
    kinds = {"generated": fleet} | ({"the builder's": _drawn} if builder_fleets() else {})
    for kind, movement, rules in itertools.product(kinds, ("cinematic", "vector"), ("signature", "pool")):
        fleets = [kinds[kind](seed + number) for number in range(GAMES)]
        for opponent, goal in (("drill", 90), ("charge", 80)):
            share, refused = wins(fleets, seed, rules, opponent, movement=movement)
            work = f"Against `{opponent}`: {kind} fleets, {movement}, {rules}, {GAMES} games, {refused} orders refused"
            yield Row(work, 100 * share, unit="% won", goal=f"≥ {goal}%")
