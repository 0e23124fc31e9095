"""The zones of clutter that lie on a sight line."""

from collections.abc import Iterable

from bot.model.board import Zone
from bot.rules.space import Placed, range_between

# A zone as one observer sees it: its penalty, the offset of its centre, and the square of the distance to the
# centre less the square of the radius. That last is zero or less if the observer is inside.
Shadow = tuple[int, float, float, float]
# This keeps a line that just touches a zone from being lost to rounding. It is added to the radius for the sake of
# large zones, and to its square for the sake of a zone that is a point.
_ALLOWANCE = 1e-9


def shadows_from(observer: Placed, zones: Iterable[Zone], reach: float) -> list[Shadow]:
    """Of the zones that a sight line of that length could touch, with the worst first."""
    shadows = []
    for zone in (zone for zone in zones if zone.penalty and range_between(zone, observer) <= reach + zone.radius + 1):
        x, y = zone.x - observer.x, zone.y - observer.y
        shadows.append((zone.penalty, x, y, x * x + y * y - (zone.radius + _ALLOWANCE) ** 2 - _ALLOWANCE))
    return sorted(shadows, reverse=True)


def clutter_along(shadows: Iterable[Shadow], dx: float, dy: float) -> int:
    """The penalty of the worst zone between the observer and a target at that offset from it."""
    square = dx * dx + dy * dy
    for penalty, x, y, outside in shadows:
        along = x * dx + y * dy
        # The square of the distance to the centre falls by this much, at the target or at its least on the way there.
        fall = 0.0 if along <= 0.0 else along * along / square if along < square else 2.0 * along - square
        if outside <= fall:
            return penalty
    return 0


def clutter_between(zones: Iterable[Zone], observer: Placed, target: Placed) -> int:
    shadows = shadows_from(observer, zones, range_between(observer, target))
    return clutter_along(shadows, target.x - observer.x, target.y - observer.y)
