"""Ranges, bands and courses. +x is course 3 and +y is course 12."""

import math
from typing import NamedTuple, Protocol

from bot.model.values import Point

BAND_WIDTH = 12

# Exact where the clock face is, so that a ship on course 3 keeps its y for ever.
_SINES = (0.0, 0.5, math.sqrt(3) / 2, 1.0, math.sqrt(3) / 2, 0.5)
_CLOCK = (*_SINES, *(-sine for sine in _SINES))
_HEADINGS: dict[float, Point] = {point: (_CLOCK[point], _CLOCK[(point + 3) % 12]) for point in range(12)}


class Placed(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


class Spot(NamedTuple):
    x: float
    y: float


def spot_of(thing: Placed) -> Spot:
    return Spot(thing.x, thing.y)


def toward(start: Placed, goal: Placed, most: float) -> Spot:
    """As far as `most` takes something that flies straight at the goal."""
    share = min(1, most / (math.hypot(goal.x - start.x, goal.y - start.y) or 1))
    return Spot(start.x + share * (goal.x - start.x), start.y + share * (goal.y - start.y))


def range_between(one: Placed, other: Placed) -> float:
    return round(math.hypot(one.x - other.x, one.y - other.y), 2)


def band(distance: float) -> int:
    return math.ceil(distance / BAND_WIDTH) or 1


def heading(course: float) -> Point:
    """The unit vector of a course."""
    if exact := _HEADINGS.get(course % 12):
        return exact
    angle = course * math.pi / 6
    return math.sin(angle), math.cos(angle)


def course_of(dx: float, dy: float) -> float:
    return clock(round(math.atan2(dx, dy) * 6 / math.pi, 12))


def clock(course: float) -> float:
    """Any number of points as a course above 0, up to 12."""
    return float(course % 12 or 12)


def nearest_point(course: float) -> int:
    return int(clock(math.floor(course + 0.5)))


def bearing(origin: Placed, target: Placed) -> int:
    return nearest_point(course_of(target.x - origin.x, target.y - origin.y))


def distance_to_segment(x: float, y: float, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length_squared = dx * dx + dy * dy
    along = ((x - start[0]) * dx + (y - start[1]) * dy) / length_squared if length_squared else 0.0
    along = 0.0 if along < 0 else 1.0 if along > 1 else along
    return math.hypot(x - start[0] - along * dx, y - start[1] - along * dy)


def advance(start: Point, course: float, distance: float) -> Point:
    dx, dy = heading(course)
    return start[0] + dx * distance, start[1] + dy * distance
