"""Finds room for labels, in pixels. It knows nothing of what they say."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.model.values import Point
from bot.render.maps.geometry import Box, between, cross
from bot.rules.space import distance_to_segment

Segment = tuple[Point, Point]

_CELL = 4
_DIAGONAL = math.sqrt(0.5)
_SIDES = [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
_SIDES += [(x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (-1, 1)]
_AROUND = sorted(
    ((math.cos(step * math.pi / 6), math.sin(step * math.pi / 6)) for step in range(12)),
    key=lambda way: -round(abs(way[0]), 3),
)
# In label heights. A place costs the length of its leader, and more for what is wrong with it.
_LEADER_LENGTHS = [0, 0.6, 1.3, 2.4, 3.8]
_BESIDE = 0.5  # a label this near to a marker reads as that marker's
_COST_OF_ARROW, _COST_OF_RIVAL, _COST_OF_PASSING = 1.2, 3, 3


@dataclass(frozen=True, slots=True)
class Request:
    """A label goes `clearance` from its first anchor or, with no clearance, right on any one of them."""

    width: int
    height: int
    anchors: Sequence[Point]
    clearance: float = 0
    least_width: int | None = None  # tried if there is no room for `width`


@dataclass(frozen=True, slots=True)
class Placement:
    box: Box
    leader: Segment | None = None


def place_labels(
    requests: Iterable[Request], bounds: Box, obstacles: Iterable[Box], arrows: Iterable[Segment] = ()
) -> list[Placement | None]:
    """First come, first served. No label touches another or an obstacle; arrows are spared if possible.

    A label that could be taken for another marker's has a leader, and no two leaders cross.
    """
    sheet = _Sheet(bounds, obstacles, arrows)
    return [sheet.place(request) for request in requests]


class _Grid:
    """Cells that are taken, each row as the bits of an integer."""

    def __init__(self, bounds: Box) -> None:
        self._rows = [0] * (int(bounds.bottom) // _CELL + 1)

    def take(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._rows[rows] = [row | bits for row in self._rows[rows]]

    def is_free(self, box: Box) -> bool:
        rows, bits = self._cells(box)
        return not any(map(bits.__and__, self._rows[rows]))

    def take_line(self, line: Segment) -> None:
        for row, bit in self._line_cells(line):
            self._rows[row] |= bit

    def is_line_free(self, line: Segment) -> bool:
        return not any(self._rows[row] & bit for row, bit in self._line_cells(line))

    def _line_cells(self, line: Segment) -> Iterator[tuple[int, int]]:
        steps = int(math.dist(*line) / (3 * _CELL)) + 1
        for step in range(steps):
            x, y = between(*line, (step + 0.5) / steps)
            if x >= 0 and 0 <= (row := int(y) // _CELL) < len(self._rows):
                yield row, 1 << int(x) // _CELL

    @staticmethod
    def _cells(box: Box) -> tuple[slice, int]:
        left, top, right, bottom = box
        first = int(left) // _CELL if left > 0 else 0
        rows = slice(int(top) // _CELL if top > 0 else 0, int(bottom) // _CELL + 1)
        return rows, (2 << int(right) // _CELL) - (1 << first)


class _Sheet:
    def __init__(self, bounds: Box, obstacles: Iterable[Box], arrows: Iterable[Segment]) -> None:
        self._bounds = bounds
        self._taken, self._labels, self._arrows = _Grid(bounds), _Grid(bounds), _Grid(bounds)
        self._obstacles, self._leaders = list(obstacles), list[Segment]()
        for obstacle in self._obstacles:
            self._taken.take(obstacle)
        for arrow in arrows:
            self._arrows.take_line(arrow)

    def place(self, request: Request) -> Placement | None:
        placement = self._place(request)
        if placement is None and request.least_width and request.least_width < request.width:
            return self._place(replace(request, width=request.least_width))
        return placement

    def _place(self, request: Request) -> Placement | None:
        if not request.clearance:
            boxes = (Box.around(anchor, request.width / 2, request.height / 2) for anchor in request.anchors)
            free = list(islice(filter(self._fits, boxes), 8))
            return self._take(Placement(next(filter(self._arrows.is_free, free), free[0]))) if free else None
        anchor, best, least = request.anchors[0], None, math.inf
        near = Box.around(anchor, request.width + 5.5 * request.height, 6.5 * request.height)
        nearby = list(filter(near.overlaps, self._obstacles))
        rivals = [box for box in nearby if math.dist(box.middle, anchor) > 0.01]
        if len(nearby) - len(rivals) > len(_SIDES) / 2:
            rivals = nearby  # labels right beside so many on one spot would block the leaders of the rest
        for length in _LEADER_LENGTHS:
            if least <= length:
                break
            for choice in self._around(request, _AROUND if length else _SIDES, length * request.height):
                if (cost := length + self._cost(choice, rivals, least - length)) == length:
                    return self._take(choice)
                if cost < least:
                    best, least = choice, cost
        return best and self._take(best)

    def _cost(self, choice: Placement, rivals: Sequence[Box], most: float) -> float:
        """Infinite for a place that will not do. It stops counting at `most`."""
        box, leader = choice.box, choice.leader
        cost = 0 if self._arrows.is_free(box) else _COST_OF_ARROW
        if cost < most and any(map(box.grown(_BESIDE * (box.bottom - box.top)).overlaps, rivals)):
            cost += _COST_OF_RIVAL if leader else math.inf
        if leader is None or cost >= most:
            return cost
        if not self._labels.is_line_free(leader) or any(cross(leader, other) for other in self._leaders):
            return math.inf
        passes = any(distance_to_segment(*rival.middle, *leader) < (rival.right - rival.left) / 2 for rival in rivals)
        return cost + _COST_OF_PASSING * passes

    def _take(self, placement: Placement) -> Placement:
        self._taken.take(placement.box)
        self._labels.take(placement.box)
        if placement.leader:
            self._taken.take_line(placement.leader)
            self._leaders.append(placement.leader)
        return placement

    def _around(self, request: Request, ways: list[Point], leader_length: float) -> Iterator[Placement]:
        x, y = request.anchors[0]
        width, height, clearance = request.width, request.height, request.clearance
        for dx, dy in ways:
            # Obstacles are squares, so the way out is longer towards a corner.
            distance = (clearance + _CELL) / max(abs(dx), abs(dy)) + leader_length
            end_x, end_y = x + dx * distance, y + dy * distance
            left = end_x - width * (0 if dx > 0.1 else 1 if dx < -0.1 else 0.5)
            top = end_y - height * (0 if dy > 0.8 else 1 if dy < -0.8 else 0.5)
            box = Box(left, top, left + width, top + height)
            if self._fits(box):
                start = x + dx * clearance * 0.55, y + dy * clearance * 0.55
                yield Placement(box, (start, (end_x, end_y)) if leader_length else None)

    def _fits(self, box: Box) -> bool:
        left, top, right, bottom = self._bounds
        inside = left <= box.left and top <= box.top and box.right <= right and box.bottom <= bottom
        return inside and self._taken.is_free(box)
