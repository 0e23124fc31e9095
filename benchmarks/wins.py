"""How often the captain beats the two plain levels, and the captain of the last release."""

import itertools
import random
from contextlib import nullcontext
from unittest.mock import patch

from benchmarks import released_captain
from benchmarks.fleets import fleet, scenario
from benchmarks.harness import Row
from bot.computer import simple
from bot.simulation import game
from tests.support.soak_plans import builder_fleets

GAMES = 200  # for each row


def drill_playing_as(orders):
    """Lends the level `drill` to a function from a picture to orders, so that a simulation can seat it."""
    return patch.object(simple, "orders", lambda picture, steers: orders(picture))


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
    opponents = (
        ("`drill`", "drill", nullcontext(), 90),
        ("`charge`", "charge", nullcontext(), 80),
        ("the released captain", "drill", drill_playing_as(released_captain.load()), 65),
    )
    for kind, movement, rules in itertools.product(kinds, ("cinematic", "vector"), ("signature", "pool")):
        fleets = [kinds[kind](seed + number) for number in range(GAMES)]
        for name, level, seating, goal in opponents:
            with seating:
                share, refused = wins(fleets, seed, rules, level, movement=movement)
            work = f"Against {name}: {kind} fleets, {movement}, {rules}, {GAMES} games, {refused} orders refused"
            yield Row(work, 100 * share, unit="% won", goal=f"≥ {goal}%")
