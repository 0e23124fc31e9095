"""Finds room for labels, in pixels. It knows nothing of what they say."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.model.values import Point
from bot.render.maps.geometry import Box, between

Segment = tuple[Point, Point]

_CELL = 4
_DIAGONAL = math.sqrt(0.5)
_SIDES = [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
_SIDES += [(x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (-1, 1)]
_AROUND = sorted(
    ((math.cos(step * math.pi / 8), math.sin(step * math.pi / 8)) for step in range(16)),
    key=lambda way: -round(abs(way[0]), 3),
)
# In label heights.
_LEADER_LENGTHS = [0, 0.8, 1.6, 2.6, 3.8]
_FAN_LENGTHS = [1.3, 2.2, 3.2, 4.4, 0.6, 0]


@dataclass(frozen=True, slots=True)
class Request:
    """A label goes `clearance` from its first anchor or, with no clearance, right on any one of them."""

    width: int
    height: int
    anchors: Sequence[Point]
    clearance: float = 0
    # The middle of the markers that overlap this one. Their labels fan out from it on leader lines, because a label
    # right beside the pile could belong to any of them, and would block the other labels' lines.
    huddle: Point | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    box: Box
    leader: Segment | None = None


def place_labels(
    requests: Iterable[Request], bounds: Box, obstacles: Iterable[Box], arrows: Iterable[Segment] = ()
) -> list[Placement | None]:
    """First come, first served. No label touches another or an obstacle; arrows are spared if possible."""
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
        for obstacle in obstacles:
            self._taken.take(obstacle)
        for arrow in arrows:
            self._arrows.take_line(arrow)

    def place(self, request: Request) -> Placement | None:
        chosen = None
        for choices in self._rounds(request):
            for choice in choices:
                if choice.leader and not self._labels.is_line_free(choice.leader):
                    continue
                if self._arrows.is_free(choice.box):
                    return self._take(choice)
                chosen = chosen or choice
            # A short leader is better than hiding an arrow, but a long one is not.
            if chosen and chosen.leader:
                break
        return chosen and self._take(chosen)

    def _take(self, placement: Placement) -> Placement:
        self._taken.take(placement.box)
        self._labels.take(placement.box)
        if placement.leader:
            self._taken.take_line(placement.leader)
        return placement

    def _rounds(self, request: Request) -> Iterator[Iterator[Placement]]:
        """The free places, best first."""
        if not request.clearance:
            boxes = (Box.around(anchor, request.width / 2, request.height / 2) for anchor in request.anchors)
            yield map(Placement, filter(self._fits, boxes))
            return
        lengths, ways = _LEADER_LENGTHS, _AROUND
        if request.huddle is not None:
            x, y = request.anchors[0]
            out_x, out_y = x - request.huddle[0], y - request.huddle[1]
            lengths, ways = _FAN_LENGTHS, sorted(ways, key=lambda way: -way[0] * out_x - way[1] * out_y)
        for length in lengths:
            yield self._around(request, ways if length else _SIDES, length * request.height)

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
