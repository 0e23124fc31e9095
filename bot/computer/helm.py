"""Chooses a ship's move: a beam search a few moves deep, for the most damage done and the least taken."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.computer.battery import Battery
from bot.computer.foes import Foe, drifted
from bot.computer.geometry import BOWS, place, step
from bot.computer.manoeuvres import manoeuvres
from bot.computer.planet import CENTRE
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.rules.combat.flight import BLAST
from bot.rules.war.meetings import PLANET

WIDTHS = 4, 2, 1  # The search keeps this many runs of moves after the first, second and third move.
DISCOUNT = 0.95  # Each move counts for this share of the one before, as it is less certain.
LEAD = 2  # turns for which a ship is taken to drift on, after the search ends
# These weigh a ship's distance from its station, its facing that way, and its speed above cruising.
PULL = 0.012
FACING = 0.6
HASTE = 0.04
RUSH = 0.1  # Speed costs this much more under vector movement, where a ship cannot both brake and face ahead.
DODGE = 0.5  # the worth of being missed by a foe's salvos, as a share of their damage
UNKNOWN_SALVOS = 0.1  # Until a scan shows a foe's weapons, its salvos are taken to do this much for each unit of mass.
SALVO_RANGE = 30
SIDESTEP = 1.5  # A ship that has just launched a decoy need be only this many MU from a salvo's point to escape.
SHARED = 0.9  # how far a foe's fire is discounted if it would fall on a friend in any case

Exposure = dict[tuple[str, int], float]  # by label and move, the damage that a foe can do to the ships planned so far


@dataclass(slots=True)
class Brief:
    """All that one ship takes into account when it chooses a move."""

    battery: Battery
    foes: list[Foe]
    caution: float  # the cost of damage taken, next to the worth of damage done
    station: list[complex]  # where it is wanted: now, and after each of the coming moves
    slack: float  # Anywhere within this many MU of its station is as good as the station itself.
    cruise: float  # the velocity that keeps the fleet together
    urge: float  # This turns keeping station into a worth that can be compared with damage.
    own_shift: float = 0  # MU that its locks will add to its range, under the pool rules
    foe_shift: float = 0
    is_running: bool = False  # from a war's battle
    prizes: Sequence[float] = ()  # in a war's battle, the worth of being at the planet after each move

    def exchange(self, at: complex, bow: complex, move: int) -> tuple[float, list[float]]:
        """The damage that it could do from there, and that each foe could do to it."""
        done, taken = 0.0, []
        for foe in self.foes:
            there, its_bow = foe.path[move]
            offset = there - at
            distance = abs(offset)
            done = max(done, foe.worth * self.battery.at(offset, bow, distance + self.own_shift))
            taken.append(foe.strength * foe.battery.at(-offset, its_bow, distance + self.foe_shift))
        return done, taken

    def prospect(self, at: complex, velocity: complex, bow: complex, move: int) -> float:
        """The worth of the place where the search ends: best near the ship's station, keeping pace and facing it."""
        gap = self.station[move] - at
        later = gap + LEAD * (self.station[move] - self.station[move - 1] - velocity)
        astray = max(0, abs(gap) - self.slack) + max(0, abs(later) - self.slack)
        facing = (gap * bow.conjugate()).real / (abs(gap) + self.slack)
        return self.urge * (FACING * facing - PULL * astray - HASTE * self.overspeed(velocity))

    def overspeed(self, velocity: complex) -> float:
        return max(0, abs(velocity) - self.cruise)

    def salvos(self, drift: complex) -> list[tuple[complex, float]]:
        """The points at which the foes may aim salvos, each with the damage to expect there."""
        return [
            (point, foe.strength * foe.battery.salvos if "systems" in foe.contact.facts else UNKNOWN_SALVOS * foe.mass)
            for foe in self.foes
            for point in (drift, foe.aim)
            if abs(foe.now - point) <= SALVO_RANGE
        ]


class _Line(NamedTuple):
    """A run of moves, and where it ends."""

    promise: float  # This is what the moves have gained, plus the worth of the place where they end.
    gained: float
    order: str  # This is the first move of the run, which is the only one that is ordered.
    at: complex
    velocity: complex
    bow: int
    taken: tuple[list[float], ...]  # after each move


def best_move(ship: Ship, system: Movement, brief: Brief, exposure: Exposure) -> str:
    """The ship's next order. The fire that it will draw is added to `exposure`, for the ships that choose later."""
    thrust, advanced, vector = ship.usable_thrust, ship.design.advanced_drive, system == "vector"
    lines = [_Line(0, 0, "", place(ship), step(ship.motion.course, ship.motion.velocity), ship.bow, ())]
    salvos, blast = brief.salvos(drifted(ship, 1)), SIDESTEP if ship.launches else BLAST
    for move, width in enumerate(WIDTHS, start=1):
        weight, first = DISCOUNT ** (move - 1), move == 1
        anyway = [exposure.get((foe.contact.label, move), 0) for foe in brief.foes]
        prize = brief.prizes[move] if brief.prizes else 0
        # Only the best run is kept for each first move, so that the search compares different moves.
        best: dict[str, _Line] = {}
        for line in lines:
            speed = 0 if vector else round(abs(line.velocity), 6)
            rotation, carried = BOWS[line.bow] / BOWS[12], line.velocity if vector else 0
            for order, shift, turn, velocity in manoeuvres(system, thrust, advanced, speed, first):
                at = line.at + carried + shift * rotation
                velocity = at - line.at if vector else velocity * rotation
                bow, order = (line.bow + turn) % 12, order if first else line.order
                done, taken = brief.exchange(at, BOWS[bow], move)
                done += prize if prize and abs(at - CENTRE) <= PLANET.radius else 0
                cost = sum(taken) - SHARED * sum(map(min, taken, anyway))
                cost += DODGE * sum(damage for point, damage in salvos if abs(at - point) <= blast) if first else 0
                rush = RUSH * brief.urge * brief.overspeed(velocity) if vector else 0
                gained = line.gained + weight * (done - brief.caution * cost) - rush
                promise = gained + brief.prospect(at, velocity, BOWS[bow], move)
                if order not in best or promise > best[order].promise:
                    best[order] = _Line(promise, gained, order, at, velocity, bow, (*line.taken, taken))
        lines = heapq.nlargest(width, best.values(), key=lambda line: line.promise)
    for move, taken in enumerate(lines[0].taken, start=1):
        for foe, damage in zip(brief.foes, taken, strict=True):
            exposure[foe.contact.label, move] = max(damage, exposure.get((foe.contact.label, move), 0))
    return lines[0].order
