"""Which part of the table is shown, and where a place on it falls in pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from bot.model.values import Point
from bot.render.maps.geometry import Box
from bot.render.maps.scene import Marker, Scene
from bot.rules.space import BAND_WIDTH, advance

Extent = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y

_SMALLEST_SPAN = 2 * BAND_WIDTH
_USEFUL_RADIUS = 3 * BAND_WIDTH
_NEARBY_ZONE = 30 * BAND_WIDTH


@dataclass(frozen=True, slots=True)
class Viewport:
    width: int
    height: int
    centre: Point
    scale: float  # pixels to the MU

    @classmethod
    def showing(cls, extent: Extent, width: int, height: int) -> "Viewport":
        left, bottom, right, top = extent
        margin = min(width, height) / 12
        scale = min((width - 3 * margin) / max(right - left, 1), (height - 2 * margin) / max(top - bottom, 1))
        return cls(width, height, ((left + right) / 2, (bottom + top) / 2), scale)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def pixel(self, x: float, y: float) -> Point:
        return (self.width / 2 + (x - self.centre[0]) * self.scale, self.height / 2 - (y - self.centre[1]) * self.scale)

    def markers_inside(self, scene: Scene) -> list[Marker]:
        return [marker for marker in scene.markers if self.box.holds(self.pixel(marker.x, marker.y))]

    def round_length(self, least_pixels: float, unit: float = 1) -> float:
        """The shortest of 1, 2, 5, 10, 20 … units that spans so many pixels."""
        lengths: Iterator[float] = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
        return next(length for length in lengths if length * self.scale >= least_pixels)


def next_position(marker: Marker) -> Point | None:
    if marker.ahead and marker.course is not None:
        return None if marker.ahead == (marker.x, marker.y) else marker.ahead
    if marker.course is None or not marker.velocity or marker.destroyed:
        return None
    return advance((marker.x, marker.y), marker.course, marker.velocity)


def extent_of(scene: Scene) -> Extent:
    if scene.centre is not None:
        return _bounds(_square(scene.centre, scene.radius or _USEFUL_RADIUS), 0)
    points = [(marker.x, marker.y) for marker in scene.markers]
    points += filter(None, map(next_position, scene.markers))
    if scene.rings is not None:
        points += _square(scene.rings, _USEFUL_RADIUS if len(scene.markers) < 2 else BAND_WIDTH)
    points = points or [(zone.x, zone.y) for zone in scene.zones] or _square((0, 0), _USEFUL_RADIUS)
    left, bottom, right, top = _bounds(points, _SMALLEST_SPAN)
    middle, span = ((left + right) / 2, (bottom + top) / 2), max(right - left, top - bottom)
    for zone in scene.zones:
        # A vast or remote zone would shrink the battle to a dot.
        is_modest = zone.radius <= max(span, 2 * _USEFUL_RADIUS)
        if is_modest and math.dist(middle, (zone.x, zone.y)) <= max(2 * span, _NEARBY_ZONE):
            points += _square((zone.x, zone.y), zone.radius)
    return _bounds(points, _SMALLEST_SPAN)


def _square(centre: Point, radius: float) -> list[Point]:
    return [(centre[0] - radius, centre[1] - radius), (centre[0] + radius, centre[1] + radius)]


def _bounds(points: list[Point], least_span: float) -> Extent:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    spare_x, spare_y = (max(0, least_span - max(values) + min(values)) / 2 for values in (xs, ys))
    return min(xs) - spare_x, min(ys) - spare_y, max(xs) + spare_x, max(ys) + spare_y
