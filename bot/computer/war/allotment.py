"""Shares a side's ships out among the systems that they can reach, and among the keys of the next count.

It starts with every ship where it is, and moves one group of lots after another to wherever they gain most.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.computer.war.detachments import Stations, lots, most_detachments, strength
from bot.computer.war.prospects import Prospects
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.rules.war.numbers import CAPTURE_POINTS

LOTS = 12  # into which a whole fleet is cut, roughly, however large it is
ROUNDS = 3
FUSS = 15  # the points that a detachment must gain to be worth its orders
DRIFT = 0.04  # the share of their strength that ships gain by being a lane nearer to a key
REPAIRING = 0.8  # the share of their lost strength that ships gain by staying where they can be repaired


@dataclass(slots=True, eq=False)
class Lot:
    system: str
    ships: list[Ship]
    points: int
    strength: float
    step: str  # where it is to be after this move
    key: str | None = None  # that it is meant to take or hold at the next count


def allot(prospects: Prospects, stations: Stations, kept: int) -> list[Lot]:
    """`kept` is the number of forces that are needed for other work."""
    least = max(CAPTURE_POINTS, sum(map(worth, stations.values())) / LOTS)
    every = [
        Lot(system, lot, worth(lot), strength(lot), system)
        for system, ships in stations.items()
        for lot in lots(ships, least)
    ]
    most = max(len(stations), most_detachments(prospects.chart.picture) - kept)
    allotment = _Allotment(prospects, every, most)
    groups = list(_groups(prospects, every))
    for _ in range(ROUNDS):
        if not sum(allotment.improve(group, steps) for group, steps in groups):
            break
    for lot in every:
        allotment.improve([lot], prospects.chart.steps(lot.system))
    return every


def _groups(prospects: Prospects, every: Sequence[Lot]) -> Iterator[tuple[list[Lot], list[str]]]:
    """Lots that may do better together than any would alone, and where they could all go."""
    by_system, by_step = defaultdict[str, list[Lot]](list), defaultdict[str, list[Lot]](list)
    for lot in every:
        by_system[lot.system].append(lot)
    for system, there in by_system.items():
        steps = prospects.chart.steps(system)
        for step in steps:
            by_step[step] += there
        yield there, steps
        if there[3:]:
            yield there[::2], steps
    for step in sorted(by_step, key=prospects.chart.luck):
        if prospects.now[step].threat.chance > 0.2 and len({lot.system for lot in by_step[step]}) > 1:
            yield by_step[step], [step]
    for lot in reversed(every):
        if by_system[lot.system][1:]:
            yield [lot], prospects.chart.steps(lot.system)


class _Allotment:
    def __init__(self, prospects: Prospects, every: Sequence[Lot], most: int) -> None:
        self._prospects, self._most = prospects, most
        self._keys = {step: prospects.keys_in_time(step) for step in prospects.now}
        self._strength, self._points = defaultdict[str, float](float), Counter[str]()  # by step
        self._for_key = defaultdict[str | None, float](float)
        self._detachments: dict[tuple[str, str], int] = {}  # the number of lots, by their system and step
        for lot in every:
            self._count(lot, 1)

    def _count(self, lot: Lot, sign: int) -> None:
        self._strength[lot.step] += sign * lot.strength
        self._points[lot.step] += sign * lot.points
        self._for_key[lot.key] += sign * lot.strength
        leg = lot.system, lot.step
        self._detachments[leg] = self._detachments.get(leg, 0) + sign
        if not self._detachments[leg]:
            del self._detachments[leg]

    def improve(self, group: Sequence[Lot], steps: Sequence[str]) -> bool:
        """Sends the lots together to the best of these systems, if that is better than what they are doing."""
        present = 0.0
        for lot in group:
            self._count(lot, -1)
            present += self._step_gain([lot], lot.step) + self._key_gain(lot.strength, lot.key)
        whole, systems = sum(lot.strength for lot in group), {lot.system for lot in group}
        keys = {key: self._key_gain(whole, key) for key in self._prospects.at_the_count}
        best, choice = present + 0.01, None
        for step in steps:
            if len(self._detachments.keys() | {(system, step) for system in systems}) <= self._most:
                key = max(self._keys[step], key=keys.__getitem__, default=None)
                if (gain := self._step_gain(group, step) + (keys[key] if key else 0)) > best:
                    best, choice = gain, (step, key)
        for lot in group:
            lot.step, lot.key = choice or (lot.step, lot.key)
            self._count(lot, 1)
        return choice is not None

    def _key_gain(self, more: float, key: str | None) -> float:
        if key is None:
            return 0
        prize, others = self._prospects.at_the_count[key], self._for_key[key]
        return prize.gain(others + more) - prize.gain(others)

    def _step_gain(self, group: Sequence[Lot], step: str) -> float:
        prospects, chart = self._prospects, self._prospects.chart
        others, points = self._strength[step], self._points[step]
        more = sum(lot.strength for lot in group)
        gain = prospects.of_step(step, others + more, points + sum(lot.points for lot in group))
        gain -= prospects.of_step(step, others, points)
        gain -= FUSS * len({(lot.system, step) for lot in group} - self._detachments.keys())
        if step in chart.ours:
            gain += REPAIRING * sum(lot.points - lot.strength for lot in group if lot.system == step)
        # The dice settle a tie between systems that offer nothing.
        return gain - DRIFT * more * (prospects.lanes_to_front.get(step, 0) + prospects.tie_breaks[step])
