"""Chooses a ship's move: a beam search a few moves deep, for the most damage done and the least taken."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

from bot.computer.battery import Battery
from bot.computer.foes import Foe, drifted
from bot.computer.geometry import BOWS, place, step
from bot.computer.manoeuvres import manoeuvres
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.rules.combat.flight import BLAST

WIDTHS = 4, 2, 1  # the lines that are kept after each move
DISCOUNT = 0.95  # of each move beyond the first
LEAD = 2  # turns for which a ship is taken to drift on, after the search ends
# Shares of a ship's urge: for each MU from its station, for facing it, and for each MU a turn above cruising.
PULL = 0.012
FACING = 0.6
HASTE = 0.04
RUSH = 0.1  # on top of that in each move under vector movement, where a ship cannot brake and face ahead
DODGE = 0.5  # the worth of being missed by a foe's salvos, as a share of their damage
UNKNOWN_SALVOS = 0.1  # for each unit of a foe's mass, until a scan shows its weapons
SALVO_RANGE = 30
SIDESTEP = 1.5  # MU from a salvo's point that leave it to the decoy that the ship has just launched
SHARED = 0.9  # how far a foe's fire is discounted if it would fall on a friend in any case

Exposure = dict[tuple[str, int], float]  # by label and move, the damage that a foe can do to the ships planned so far


@dataclass(slots=True)
class Brief:
    """What one ship weighs."""

    battery: Battery
    foes: list[Foe]
    caution: float  # the cost of damage taken, next to the worth of damage done
    station: list[complex]  # where it is wanted: now, and after each of the coming moves
    slack: float  # MU around its station that are as good
    cruise: float  # the velocity that keeps the fleet together
    urge: float  # how much its station matters, in damage
    own_shift: float = 0  # MU that its locks will add to its range, under the pool rules
    foe_shift: float = 0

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
        """The worth of what lies beyond the search: to be near its station, keeping pace and facing it."""
        gap = self.station[move] - at
        later = gap + LEAD * (self.station[move] - self.station[move - 1] - velocity)
        astray = max(0, abs(gap) - self.slack) + max(0, abs(later) - self.slack)
        facing = (gap * bow.conjugate()).real / (abs(gap) + self.slack)
        return self.urge * (FACING * facing - PULL * astray - HASTE * self.overspeed(velocity))

    def overspeed(self, velocity: complex) -> float:
        return max(0, abs(velocity) - self.cruise)

    def salvos(self, drift: complex) -> list[tuple[complex, float]]:
        """Points that the foes may aim at, where it or their quarry would drift, with the damage on its way to each."""
        return [
            (point, foe.strength * foe.battery.salvos if "systems" in foe.contact.facts else UNKNOWN_SALVOS * foe.mass)
            for foe in self.foes
            for point in (drift, foe.aim)
            if abs(foe.now - point) <= SALVO_RANGE
        ]


class _Line(NamedTuple):
    """A run of moves, and where it ends."""

    promise: float  # what it has gained, and its prospect
    gained: float
    order: str  # its first
    at: complex
    velocity: complex
    bow: int
    taken: tuple[list[float], ...]  # after each move


def best_move(ship: Ship, system: Movement, brief: Brief, exposure: Exposure) -> str:
    """Adds the line that it chooses to `exposure`."""
    thrust, advanced, vector = ship.usable_thrust, ship.design.advanced_drive, system == "vector"
    lines = [_Line(0, 0, "", place(ship), step(ship.motion.course, ship.motion.velocity), ship.bow, ())]
    salvos, blast = brief.salvos(drifted(ship, 1)), SIDESTEP if ship.launches else BLAST
    for move, width in enumerate(WIDTHS, start=1):
        weight, first = DISCOUNT ** (move - 1), move == 1
        anyway = [exposure.get((foe.contact.label, move), 0) for foe in brief.foes]
        best: dict[str, _Line] = {}  # by first order, so that the beam is not spent on one
        for line in lines:
            speed = 0 if vector else round(abs(line.velocity), 6)
            rotation, carried = BOWS[line.bow] / BOWS[12], line.velocity if vector else 0
            for order, shift, turn, velocity in manoeuvres(system, thrust, advanced, speed, first):
                at = line.at + carried + shift * rotation
                velocity = at - line.at if vector else velocity * rotation
                bow, order = (line.bow + turn) % 12, order if first else line.order
                done, taken = brief.exchange(at, BOWS[bow], move)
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
