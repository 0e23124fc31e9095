"""Chooses a ship's move: a beam search a few moves deep, for the most damage done and the least taken."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

from bot.computer.battery import Battery
from bot.computer.foes import FORESIGHT, Foe
from bot.computer.geometry import BOWS, place, step
from bot.computer.manoeuvres import manoeuvres
from bot.model.settings import Movement
from bot.model.ship import Ship

WIDTH = 4
DISCOUNT = 0.85  # of each move beyond the first
PULL = 0.02  # the share of a broadside that it is worth to be 1 MU nearer to its station
LEAD = 2  # turns for which a ship is taken to drift on, after the search ends
FACING = 0.2


@dataclass(slots=True)
class Brief:
    """What one ship weighs."""

    battery: Battery
    foes: list[Foe]
    caution: float  # the cost of damage taken, next to the worth of damage done
    station: list[complex]  # where it is wanted: now, and after each of the coming moves
    slack: float  # MU around its station that are as good
    own_shift: float = 0  # MU that its locks will add to its range, under the pool rules
    foe_shift: float = 0

    def exchange(self, at: complex, bow: complex, move: int) -> tuple[float, float]:
        """The damage that it could do and take there, after so many moves."""
        done = taken = 0.0
        for foe in self.foes:
            there, its_bow = foe.path[move]
            offset = there - at
            distance = abs(offset)
            done = max(done, foe.worth * self.battery.at(offset, bow, distance + self.own_shift))
            taken += foe.strength * foe.battery.at(-offset, its_bow, distance + self.foe_shift)
        return done, taken

    def prospect(self, at: complex, velocity: complex, bow: complex, move: int) -> float:
        """The worth of what lies beyond the search: to be near its station, keeping pace and facing it."""
        gap = self.station[move] - at
        later = gap + LEAD * (self.station[move] - self.station[move - 1] - velocity)
        astray = max(0, abs(gap) - self.slack) + max(0, abs(later) - self.slack)
        facing = (gap * bow.conjugate()).real / (abs(gap) + 1)
        return (self.battery.peak + 1) * (FACING * facing - PULL * astray)


class _Line(NamedTuple):
    promise: float
    gained: float
    order: str  # its first
    at: complex
    velocity: complex
    bow: int


def best_move(ship: Ship, system: Movement, brief: Brief) -> str:
    thrust, advanced, vector = ship.usable_thrust, ship.design.advanced_drive, system == "vector"
    lines = [_Line(0, 0, "", place(ship), step(ship.motion.course, ship.motion.velocity), ship.bow)]
    for move in range(1, FORESIGHT + 1):
        weight, first = DISCOUNT ** (move - 1), move == 1
        best: dict[str, _Line] = {}  # by first order, so that the beam is not spent on one
        for line in lines:
            speed = 0 if vector else round(abs(line.velocity), 6)
            for order, shift, bow, velocity in manoeuvres(system, thrust, advanced, line.bow, speed, first):
                if vector:
                    shift = velocity = line.velocity + shift
                at, order = line.at + shift, order if first else line.order
                done, taken = brief.exchange(at, BOWS[bow], move)
                gained = line.gained + weight * (done - brief.caution * taken)
                promise = gained + brief.prospect(at, velocity, BOWS[bow], move)
                if order not in best or promise > best[order].promise:
                    best[order] = _Line(promise, gained, order, at, velocity, bow)
        lines = heapq.nlargest(WIDTH, best.values(), key=lambda line: line.promise)
    return lines[0].order
