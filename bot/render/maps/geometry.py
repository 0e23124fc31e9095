"""Boxes, segments and circles in pixels, cut down to what can be seen before they are drawn."""

import math
from typing import NamedTuple

from bot.model.values import Point


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: Point, half_width: float, half_height: float) -> "Box":
        return cls(point[0] - half_width, point[1] - half_height, point[0] + half_width, point[1] + half_height)

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def direction(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def cross(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    def parts(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (x, y), (to_x, to_y) = line
        first, second = ((to_x - x) * (end[1] - y) - (to_y - y) * (end[0] - x) for end in ends)
        return first * second < 0

    return parts(one, other) and parts(other, one)


def clip_segment(start: Point, end: Point, box: Box) -> tuple[Point, Point] | None:
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        run, low, high = end[axis] - start[axis], box[axis] - start[axis], box[axis + 2] - start[axis]
        if run:
            near, far = sorted((low / run, high / run))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low <= 0 <= high:
            return None
    return (between(start, end, enters), between(start, end, leaves)) if enters < leaves else None


def visible_arc(centre: Point, radius: float, box: Box, step: float) -> list[Point]:
    """Points about `step` apart on the part of a circle that may cross the box, starting at its top."""
    distance, reach = math.dist(centre, box.middle), _reach(box)
    if abs(distance - radius) > reach:
        return []
    first, sweep = -math.pi / 2, math.tau
    if distance > reach:
        sweep = 2 * math.asin(reach / distance)
        first = direction(centre, box.middle) - sweep / 2
    pieces = 4 * max(4, round(radius * sweep / step / 4))
    return [polar(centre, radius, first + sweep * piece / pieces) for piece in range(pieces + 1)]


def visible_disc(centre: Point, radius: float, box: Box) -> list[Point]:
    """A polygon of modest size that covers the same part of the box as the disc, however large that is."""
    distance, reach = math.dist(centre, box.middle), _reach(box)
    if radius >= distance + reach:
        return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
    rim = visible_arc(centre, radius, box, 12)
    if rim and distance > reach:
        inward = 1 - (distance - reach) / radius
        rim += [between(rim[-1], centre, inward), between(rim[0], centre, inward)]
    return rim


def _reach(box: Box) -> float:
    return math.dist(box.middle, (box.left, box.top))
