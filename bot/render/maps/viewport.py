"""Which part of the table is shown, and where a place on it falls in pixels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from bot.model.values import Point
from bot.render.maps.geometry import Box
from bot.render.maps.scene import Marker, Scene
from bot.rules.space import advance

Extent = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y


@dataclass(frozen=True, slots=True)
class Viewport:
    width: int
    height: int
    centre: Point
    scale: float  # pixels to the MU

    @classmethod
    def showing(cls, extent: Extent, width: int, height: int) -> "Viewport":
        left, bottom, right, top = extent
        margin = min(width, height) / 11
        scale = min((width - 3.5 * margin) / max(right - left, 1), (height - 2 * margin) / max(top - bottom, 1))
        return cls(width, height, ((left + right) / 2, (bottom + top) / 2), scale)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def pixel(self, x: float, y: float) -> Point:
        return (self.width / 2 + (x - self.centre[0]) * self.scale, self.height / 2 - (y - self.centre[1]) * self.scale)

    def box_of(self, other: "Viewport") -> Box:
        zoom = self.scale / other.scale
        return Box.around(self.pixel(*other.centre), zoom * other.width / 2, zoom * other.height / 2)

    def markers_inside(self, scene: Scene) -> list[Marker]:
        return [marker for marker in scene.markers if self.box.holds(self.pixel(marker.x, marker.y))]

    def round_length(self, least_pixels: float, unit: float = 1) -> float:
        """The shortest of 1, 2, 5, 10, 20 … units that spans so many pixels."""
        lengths: Iterator[float] = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
        return next(length for length in lengths if length * self.scale >= least_pixels)


def next_position(marker: Marker) -> Point | None:
    if marker.ahead and marker.course is not None:
        return None if marker.ahead == marker.at and not marker.bow_ahead else marker.ahead
    if marker.course is None or not marker.velocity or marker.destroyed:
        return None
    return advance((marker.x, marker.y), marker.course, marker.velocity)
