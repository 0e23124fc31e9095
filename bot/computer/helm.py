"""Chooses a ship's move: a search two moves deep, for the most damage done and the least taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from bot.computer.battery import Battery
from bot.computer.foes import Foe, drifted
from bot.computer.geometry import BOWS, place, step
from bot.computer.manoeuvres import manoeuvres
from bot.computer.planet import CENTRE
from bot.model.board import Zone
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.rules.combat.flight import BLAST
from bot.rules.war.meetings import PLANET

WIDTH = 2  # The search looks for a second move after this many of the best first ones.
DISCOUNT = 0.85  # The second move counts for this share of the first, as it is less certain.
LEAD = 2  # turns for which a ship is taken to drift on, after the search ends
# These weigh a ship's distance from its station, its facing that way, and its speed above cruising.
PULL = 0.008
FACING = 0.8
HASTE = 0.06
RUSH = 0.1  # Speed costs this much more under vector movement, where a ship cannot both brake and face ahead.
DODGE = 0.7  # the worth of being missed by a foe's salvos, as a share of their damage
# Until a scan shows a foe's weapons, its salvos are taken to do this much for each unit of mass.
UNKNOWN_SALVOS = 0.06
SALVO_RANGE = 30
SIDESTEP = 1.5  # A ship that has just launched a decoy need be only this many MU from a salvo's point to escape.
# A foe's fire is discounted by this if it would fall on a friend in any case. Above 1, a ship prefers to share it.
SHARED = 1.15
SPARE_TARGET = 0.2  # Each target after the best counts for this share, as the best may not be where it was expected.
APART = 13  # MU from a friend at which no bolt can hit both
CROWDING = 0.5  # the cost of being right beside a friend, as a share of the damage of the foes' bolts
STILLNESS = 0.3  # the worth, next to its urge, of a move with no thrust for a ship that is hiding

_PROMISE = attrgetter("promise")


@dataclass(slots=True)
class Planned:
    """What the ships that have already chosen their moves mean for the rest."""

    exposure: dict[tuple[str, int], float] = field(default_factory=dict)  # by foe and move, the damage to them
    places: list[tuple[complex, complex]] = field(default_factory=list)  # of each, after each of its two moves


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
    goal: Zone | None = None  # that it wins the battle by reaching
    is_hiding: bool = False  # It runs quiet for as long as that costs it little.
    is_running: bool = False  # from a war's battle
    prizes: Sequence[float] = ()  # in a war's battle, the worth of being at the planet after each move

    def done_to(self, foe: Foe, at: complex, bow: complex, move: int) -> float:
        """The worth of the damage that it could do from there, after that move."""
        offset = foe.path[move].at - at
        return foe.worth * self.battery.at(offset, bow, abs(offset) + self.own_shift)

    def taken_from(self, foe: Foe, at: complex, move: int) -> float:
        there, its_bow = foe.path[move]
        return foe.strength * foe.battery.at(at - there, its_bow, abs(at - there) + self.foe_shift)

    def salvos(self, drift: complex) -> list[tuple[complex, float]]:
        """The points at which the foes may aim salvos, each with the damage to expect there."""
        return [
            (point, foe.strength * foe.battery.salvos if "systems" in foe.contact.facts else UNKNOWN_SALVOS * foe.mass)
            for foe in self.foes
            for point in (drift, foe.aim)
            if abs(foe.now - point) <= SALVO_RANGE
        ]


@dataclass(slots=True)
class _Run:
    """One move or two, and where they end."""

    promise: float  # This is what the moves have gained, plus the worth of the place where they end.
    gained: float
    order: str  # of the last of them
    at: complex
    velocity: complex
    bow: int


def _may_meet(ship: Ship, brief: Brief, foe: Foe, moves: int) -> bool:
    """Whether either may have the other in range after so many moves, however the ship steers."""
    reach = max(brief.battery.beyond - brief.own_shift, foe.battery.beyond - brief.foe_shift)
    return abs(foe.path[moves].at - place(ship)) < reach + moves * (ship.motion.velocity + moves * ship.design.thrust)


class _Move:
    """Weighs each way of making the first or the second of the coming moves."""

    def __init__(self, ship: Ship, system: Movement, brief: Brief, planned: Planned, number: int) -> None:
        self._brief, self._is_first, self._is_vector = brief, number == 1, system == "vector"
        self._drive, self._thrust = (system, ship.usable_thrust, ship.design.advanced_drive), max(1, ship.usable_thrust)
        self._station, self._pace = brief.station[number], brief.station[number] - brief.station[number - 1]
        self._prize = brief.prizes[number] if brief.prizes else 0
        foes = (foe for foe in brief.foes if _may_meet(ship, brief, foe, number))
        exposure = planned.exposure
        self._foes = [
            (*foe.path[number], foe.worth, foe.strength, foe.battery, exposure.get((foe.contact.label, number), 0))
            for foe in foes
        ]
        self._crowding = CROWDING * sum(foe.strength * foe.battery.bolts for foe in brief.foes)
        self._friends = [places[number - 1] for places in planned.places] if self._crowding else []
        self._salvos = brief.salvos(drifted(ship, 1)) if self._is_first else []
        self._lies_still = brief.is_hiding and self._is_first
        self._blast = SIDESTEP if ship.launches else BLAST
        # In a quiet move only the ship's station matters.
        self.is_quiet = not (self._foes or self._friends or self._salvos or self._prize)

    def runs_from(self, start: _Run) -> list[_Run]:
        brief, is_vector, weight = self._brief, self._is_vector, 1 if self._is_first else DISCOUNT
        speed = 0 if is_vector else round(abs(start.velocity), 6)
        rotation, drift = BOWS[start.bow] / BOWS[12], start.at + start.velocity if is_vector else start.at
        runs = []
        for order, shift, turn, velocity in manoeuvres(*self._drive, speed, self._is_first):
            at, bow = drift + shift * rotation, (start.bow + turn) % 12
            velocity = at - start.at if is_vector else velocity * rotation
            gained = start.gained if self.is_quiet else start.gained + weight * self._gain(at, BOWS[bow])
            if self._lies_still and not order:
                gained += STILLNESS * brief.urge
            if is_vector:
                gained -= RUSH * brief.urge * max(0, abs(velocity) - brief.cruise)
            runs.append(_Run(gained + self._prospect(at, velocity, BOWS[bow]), gained, order, at, velocity, bow))
        return runs

    def _gain(self, at: complex, bow: complex) -> float:
        """The damage that the ship would do from there, less the cost of what it would take."""
        brief = self._brief
        own, best, offered, cost = brief.battery, 0.0, 0.0, 0.0
        for there, its_bow, worth, strength, guns, anyway in self._foes:
            offset = there - at
            distance = abs(offset)
            ours, theirs = distance + brief.own_shift, distance + brief.foe_shift
            if ours < own.beyond:
                damage = worth * own.at(offset, bow, ours)
                best, offered = damage if damage > best else best, offered + damage
            if theirs < guns.beyond:
                damage = strength * guns.at(-offset, its_bow, theirs)
                cost += damage - SHARED * (damage if damage < anyway else anyway)
        for point, damage in self._salvos:
            if abs(at - point) <= self._blast:
                cost += DODGE * damage
        for friend in self._friends:
            cost += self._crowding * max(0, 1 - abs(at - friend) / APART)
        done = best + SPARE_TARGET * (offered - best)
        if self._prize and abs(at - CENTRE) <= PLANET.radius:
            done += self._prize
        return done - brief.caution * cost

    def _prospect(self, at: complex, velocity: complex, bow: complex) -> float:
        """The worth of the place where a run ends: best near the ship's station, keeping pace and facing it."""
        brief, gap, slip = self._brief, self._station - at, self._pace - velocity
        # Under vector movement a ship drifts for as long as it takes to match its foe, so a slow one must brake early.
        lead = 1 + abs(slip) / self._thrust if self._is_vector and brief.foes else LEAD
        now, later, slack = abs(gap), abs(gap + lead * slip), brief.slack
        astray = (now - slack if now > slack else 0) + (later - slack if later > slack else 0)
        facing, overspeed = (gap / bow).real / (now + slack), abs(velocity) - brief.cruise
        return brief.urge * (FACING * facing - PULL * astray - (HASTE * overspeed if overspeed > 0 else 0))


def best_move(ship: Ship, system: Movement, brief: Brief, planned: Planned) -> str:
    """The ship's next order. Its path and the fire that it will draw go into `planned`, for those that choose later."""
    start = _Run(0, 0, "", place(ship), step(ship.motion.course, ship.motion.velocity), ship.bow)
    now, then = _Move(ship, system, brief, planned, 1), _Move(ship, system, brief, planned, 2)
    firsts = sorted(now.runs_from(start), key=_PROMISE, reverse=True)
    if now.is_quiet and then.is_quiet:
        return firsts[0].order  # With only a station to keep, there is nothing to look further ahead for.
    pairs = [(first, max(then.runs_from(first), key=_PROMISE)) for first in firsts[:WIDTH]]
    best = max(pairs, key=lambda pair: pair[1].promise)
    planned.places.append((best[0].at, best[1].at))
    for move, run in enumerate(best, start=1):
        for foe in brief.foes:
            key = foe.contact.label, move
            planned.exposure[key] = max(brief.taken_from(foe, run.at, move), planned.exposure.get(key, 0))
    return best[0].order
