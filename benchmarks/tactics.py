"""What silence, stealth, ECM and clutter are worth to the captain under the signature rules, when they cost nothing."""

import random
from dataclasses import replace
from unittest.mock import patch

from benchmarks.fleets import fleet, scenario
from benchmarks.harness import Row
from benchmarks.warships import warship
from benchmarks.wins import drill_playing_as, wins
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


def _row(work, won):
    return Row(f"{work}, {GAMES} games", 100 * won / GAMES, unit=f"± {margin(won, GAMES):.0%} won")


def _wins_with(designs, fitting, seed):
    """Against the same ships without it. Seats and paces take turns."""
    fleets, seat = (_fitted(designs, fitting), designs), seed % 2
    battle = scenario(fleets[seat], seed, "signature", blue=fleets[1 - seat], pace="sealed" if seed % 4 < 2 else "live")
    return game.play(battle, {}).outcome.winner == ("Red", "Blue")[seat]


def _survives(designs, penalty, seed):
    """A fleet wins by lasting twelve turns against twice its ships. A zone lies within 40 MU of it."""
    chance, battle = random.Random(seed), scenario(designs, seed, "signature", blue=designs * 2, last_turn=12)
    zone = Zone(name="Dust", x=chance.uniform(-35, 35), y=chance.uniform(-45, -25), radius=18, penalty=penalty)
    battle = replace(battle, zones=[zone], objectives=[Objective(side="Red", goal="hold")])
    return game.play(battle, {}).outcome.winner == "Red"


async def measure(seed):
    for kind, make in (("escorts", escorts), ("ships of all sizes", fleet)):
        fleets = {one: make(one) for one in range(seed, seed + GAMES)}
        for name, fitting in (("no stealth", {}), ("stealth 2", STEALTH)):
            with drill_playing_as(always_active):
                share, _ = wins([_fitted(one, fitting) for one in fleets.values()], seed, "signature", "drill")
            yield _row(f"Against a captain that is always active: {kind}, both with {name}", round(share * GAMES))
        for name, fitting in (("stealth 2", STEALTH), ("ECM", {"ecm": "individual"})):
            won = sum(_wins_with(designs, fitting, one) for one, designs in fleets.items())
            yield _row(f"With {name}, against the same ships without: {kind}", won)
        for name, penalty in (("clutter", 2), ("open space", 0)):
            won = sum(_survives(designs[:3], penalty, one) for one, designs in fleets.items())
            yield _row(f"Outnumbered two to one, and hiding in {name}: {kind}", won)
