"""Places and velocities as complex numbers, x + yj, which keeps the search for a move short and quick."""

from collections.abc import Sequence
from math import atan2, pi

from bot.rules.space import Placed, Spot, course_of, heading

_POINTS = 6 / pi  # in a radian
BOWS = [complex(*heading(point)) for point in range(13)]  # by point of the clock


def place(thing: Placed) -> complex:
    return complex(thing.x, thing.y)


def spot(at: complex) -> Spot:
    return Spot(at.real, at.imag)


def step(course: float, velocity: float = 1) -> complex:
    return velocity * complex(*heading(course))


def course(direction: complex) -> float:
    return course_of(direction.real, direction.imag)


def points_to_turn(start: float, direction: complex, most: int) -> int:
    """Positive is to starboard."""
    return max(-most, min(most, round((_POINTS * atan2(direction.real, direction.imag) - start + 6) % 12 - 6)))


def centre(things: Sequence[Placed]) -> complex:
    return sum(map(place, things)) / len(things)


def as_text(at: complex) -> str:
    return f"{at.real:.1f}, {at.imag:.1f}"
