"""Makes a star map from a seed: one random sector, repeated by rotation, so that every seat is alike.

Systems are numbered sector by sector, each sector starting with its home, and the centre comes last. Only `random()`
is drawn from, as Python promises the same numbers from it in every version.
"""

import cmath
import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from bot.basics import limits
from bot.model.war.star_map import MapFile, StarSystem
from bot.rules.war.numbers import HOME_INCOME, KEY_INCOME, OTHER_INCOME
from bot.rules.war.reach import reach
from bot.rules.war.star_names import STAR_NAMES

Item = TypeVar("Item")
Draw = Callable[[], float]
Lanes = dict[int, set[int]]

_RADIUS = 100
_SPACING = 1.55  # Divided by the root of the number of systems, this is their least distance apart, in radii.
_NEAREST_HOMES, _FURTHEST_NEIGHBOURS, _FURTHEST_KEY = 4, 6, 3  # in lanes
_SHARE_OF_LANES = 0.85
_SPOTS_TRIED, _NETS_TRIED = 60, 3


@dataclass(frozen=True, slots=True)
class _Wheel:
    sides: int
    sector: int  # how many systems each has

    @property
    def centre(self) -> int:
        return self.sides * self.sector

    @property
    def homes(self) -> range:
        return range(0, self.centre, self.sector)

    def copies(self, system: int) -> list[int]:
        """The system and its like in each following sector."""
        return [system if system == self.centre else (system + home) % self.centre for home in self.homes]


def generate(sides: Sequence[str], seed: str) -> MapFile:
    if not 2 <= len(sides) <= limits.WAR_SIDES:
        raise ValueError(f"A war has 2 to {limits.WAR_SIDES} sides.")
    # The map is public and the seed is not, so only a hash of it is used.
    draw = Random(hashlib.sha256(f"star map {seed}".encode()).digest()).random
    # With more than four sides, a sixth system each would crowd a phone.
    wheel = _Wheel(len(sides), _pick((5, 6), draw) if len(sides) <= 4 else 5)
    spots, lanes, key = next(_fair_layouts(wheel, draw))
    keys, nebulae = {wheel.centre, *wheel.copies(key)}, wheel.copies(_pick(range(1, wheel.sector), draw))
    names, homes = _shuffled(STAR_NAMES, draw), dict(zip(wheel.homes, sides, strict=True))
    systems = [
        StarSystem(
            names[system],
            spot.real,
            spot.imag,
            HOME_INCOME if system in homes else KEY_INCOME if system in keys else OTHER_INCOME,
            sorted(names[neighbour] for neighbour in lanes[system]),
            homes.get(system),
            key=system in keys,
            nebula=system in nebulae,
        )
        for system, spot in enumerate(spots)
    ]
    return MapFile({system.name: system for system in systems}, {names[home]: side for home, side in homes.items()})


def _fair_layouts(wheel: _Wheel, draw: Draw) -> Iterator[tuple[list[complex], Lanes, int]]:
    """Without end: where the systems are, their lanes, and one of the keys between neighbours."""
    while True:
        if spots := _scatter(wheel, draw):
            clear = _clear_lanes(wheel, spots)
            for _ in range(_NETS_TRIED):
                lanes = _some_lanes(wheel, clear, draw)
                if _is_open(wheel, lanes) and (keys := _possible_keys(wheel, spots, lanes)):
                    yield spots, lanes, _pick(keys, draw)


def _scatter(wheel: _Wheel, draw: Draw) -> list[complex] | None:
    """Homes on the rim, the first at the top, and the rest at random. None if they leave no room for the last."""
    spacing, wedge = _SPACING * _RADIUS / math.sqrt(wheel.centre + 1), math.tau / wheel.sides

    def around(radius: float, angle: float) -> list[complex]:
        exact = (cmath.rect(radius, math.pi / 2 - angle - side * wedge) for side in range(wheel.sides))
        # Rounding hides the last digits of a sine, which differ between machines.
        return [complex(round(spot.real, 2) + 0.0, round(spot.imag, 2) + 0.0) for spot in exact]

    rings = [around(_RADIUS, 0)]
    taken = [0j, *rings[0]]
    for _ in range(_SPOTS_TRIED):
        radius, angle = spacing + (_RADIUS - spacing) * draw(), wedge * draw()
        spot = cmath.rect(radius, math.pi / 2 - angle)
        if all(abs(spot - other) >= spacing for other in taken):
            rings.append(around(radius, angle))
            taken += rings[-1]
            if len(rings) == wheel.sector:
                return [*(ring[side] for side in range(wheel.sides) for ring in rings), 0j]
    return None


def _clear_lanes(wheel: _Wheel, spots: Sequence[complex]) -> list[tuple[int, int]]:
    """One of each set of like lanes that have no third system in or near the circle of which they are a diameter.

    Such lanes, a Gabriel graph, never cross one another and never pass close to a system.
    """
    clear = []
    for start in range(wheel.sector):
        for end in range(start + 1, len(spots)):
            pairs = zip(wheel.copies(start), wheel.copies(end), strict=True)
            middle, radius = (spots[start] + spots[end]) / 2, abs(spots[start] - spots[end]) * 0.51
            inside = (system for system, spot in enumerate(spots) if abs(spot - middle) < radius)
            if all(system in (start, end) for system in inside) and [start, end] == min(map(sorted, pairs)):
                clear.append((start, end))
    return clear


def _some_lanes(wheel: _Wheel, clear: Sequence[tuple[int, int]], draw: Draw) -> Lanes:
    """Most of the clear lanes, but none that would bring two homes too near."""
    lanes: Lanes = {system: set() for system in range(wheel.centre + 1)}
    for start, end in _shuffled(clear, draw):
        if draw() < _SHARE_OF_LANES:
            pairs = list(zip(wheel.copies(start), wheel.copies(end), strict=True))
            pairs += [(other, one) for one, other in pairs]
            for one, other in pairs:
                lanes[one].add(other)
            distances = reach(0, lanes)
            if any(distances.get(home, _NEAREST_HOMES) < _NEAREST_HOMES for home in wheel.homes[1:]):
                for one, other in pairs:
                    lanes[one].discard(other)
    return lanes


def _is_open(wheel: _Wheel, lanes: Lanes) -> bool:
    """No dead ends, and a way from any system to any other that needs neither a home nor the centre."""
    if any(len(neighbours) < 2 for neighbours in lanes.values()):
        return False
    return len(reach(1, lanes, {*wheel.homes, wheel.centre})) == len(lanes)


def _possible_keys(wheel: _Wheel, spots: Sequence[complex], lanes: Lanes) -> list[int]:
    """Between the first two homes, both to the eye and by lanes, and a lane or two nearer one than the other."""
    first, second = (reach(home, lanes, wheel.homes) for home in wheel.homes[:2])
    if not 1 < first[wheel.centre] <= _FURTHEST_KEY or first[wheel.sector] > _FURTHEST_NEIGHBOURS:
        return []
    keys = []
    for system in range(1, wheel.sector):
        near, far = sorted((first[system], second[system]))
        # By symmetry, its distances from the homes are those of its copies from the first home.
        nearest_homes = sorted(first[copy] for copy in wheel.copies(system))[:2]
        share_of_wedge = cmath.phase(spots[0] / spots[system]) * wheel.sides / math.tau
        is_between = 0.2 < share_of_wedge < 0.8 and nearest_homes == [near, far]
        if is_between and 1 < near <= _FURTHEST_KEY and near < far <= near + 2:
            keys.append(system)
    return keys


def _pick(items: Sequence[Item], draw: Draw) -> Item:
    return items[int(draw() * len(items))]


def _shuffled(items: Sequence[Item], draw: Draw) -> list[Item]:
    return sorted(items, key=lambda _: draw())
