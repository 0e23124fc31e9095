"""What silence, stealth, ECM and clutter are worth to the captain under the signature rules, when they cost nothing."""

import random
from dataclasses import replace
from unittest.mock import patch

from benchmarks.fleets import fleet, scenario
from benchmarks.harness import Row
from benchmarks.warships import warship
from benchmarks.wins import drill_playing_as
from bot.computer import captain, emissions
from bot.model.board import Objective, Zone
from bot.simulation import game
from bot.simulation.summary import margin

GAMES = 300  # for each row
STEALTH = {"stealth": 2}


def escorts(seed):
    chance = random.Random(seed)
    return [warship(chance.randint(20, 45)) for _ in range(chance.randint(3, 6))]


def always_active(picture):
    with (
        patch.object(emissions, "wants_active", lambda _picture, _notes, ship, _brief: ship.can_look),
        patch.object(emissions, "can_ambush", lambda _picture: False),
    ):
        yield from captain.orders(picture)


def _fitted(designs, fitting):
    return [design | fitting for design in designs]


def _row(work, outcomes):
    """Each outcome is whether the captain won, or None for a draw, which tells nothing of who is stronger."""
    decided = [won for won in outcomes if won is not None]
    won, games = sum(decided), len(decided)
    return Row(f"{work}, {games} games with a winner", 100 * won / games, unit=f"± {margin(won, games):.0%} won")


def _wins(ours, theirs, level, seed):
    """Seats and paces take turns."""
    (red, blue), (seat, other) = ((ours, theirs), ("Red", "Blue")) if seed % 2 else ((theirs, ours), ("Blue", "Red"))
    battle = scenario(red, seed, "signature", blue=blue, pace="sealed" if seed % 4 < 2 else "live")
    winner = game.play(battle, {other: level}).outcome.winner
    return winner and winner == seat


def _survives(designs, penalty, seed):
    """A fleet wins by lasting twelve turns against twice its ships. A zone lies within 40 MU of it."""
    chance, battle = random.Random(seed), scenario(designs, seed, "signature", blue=designs * 2, last_turn=12)
    zone = Zone(name="Dust", x=chance.uniform(-35, 35), y=chance.uniform(-45, -25), radius=18, penalty=penalty)
    battle = replace(battle, zones=[zone], objectives=[Objective(side="Red", goal="hold")])
    return game.play(battle, {}).outcome.winner == "Red"


async def measure(seed):
    for kind, make in (("escorts", escorts), ("ships of all sizes", fleet)):
        fleets = [(make(one), one) for one in range(seed, seed + GAMES)]
        for name, fitting in (("no stealth", {}), ("stealth 2", STEALTH)):
            with drill_playing_as(always_active):
                won = [_wins(_fitted(own, fitting), _fitted(own, fitting), "drill", one) for own, one in fleets]
            yield _row(f"Against a captain that is always active: {kind}, both with {name}", won)
        for name, fitting in (("stealth 2", STEALTH), ("ECM", {"ecm": "individual"})):
            won = [_wins(_fitted(own, fitting), own, "captain", one) for own, one in fleets]
            yield _row(f"With {name}, against the same ships without: {kind}", won)
        for name, penalty in (("clutter", 2), ("open space", 0)):
            won = [_survives(own[:3], penalty, one) for own, one in fleets]
            yield _row(f"Outnumbered two to one, and hiding in {name}: {kind}", won)
