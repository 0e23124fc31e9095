"""Finds each label a place beside its system, clear of the other labels and, where possible, of the lanes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.model.values import Point
from bot.render.maps.geometry import Box
from bot.render.maps.placement import Request, Segment, place_labels
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.labels import Label, Stack
from bot.render.maps.stars.symbols import reach_of

Maker = Callable[[int], Label]  # gives a label in type of that size
# A label slides along each side of its symbol, by these shares of the way to the corner.
_SLIDES = 0, 0.45, -0.45, 0.9, -0.9
_CLEARANCE, _POINTERS = 5, (11, 35, 65)  # in pixels from the symbol
_COST_OF_SLIDE, _COST_OF_LANE, _COST_OF_ROUTE, _COST_OF_RIVAL = 0.5, 1.5, 3, 6


@dataclass(frozen=True, slots=True)
class _Line:
    bounds: Box
    start: Point
    normal: Point
    cost: float  # of covering it

    @classmethod
    def along(cls, line: Segment, cost: float) -> "_Line":
        (x, y), (to_x, to_y), length = *line, math.dist(*line) or 1
        bounds = Box(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y))
        return cls(bounds.grown(1), (x, y), ((to_y - y) / length, (x - to_x) / length), cost)

    def cost_under(self, middle: Point, half_width: float, half_height: float) -> float:
        """For a box that overlaps its bounds. To clip a corner costs less than to cover it squarely."""
        across, down = self.normal
        offset = abs((middle[0] - self.start[0]) * across + (middle[1] - self.start[1]) * down)
        depth = 1 - offset / (abs(across) * half_width + abs(down) * half_height + 3)
        return self.cost * (0.3 + depth) if depth > 0 else 0


class Room:
    """The space between the symbols of a frame."""

    def __init__(
        self, frame: Frame, lanes: Sequence[Segment], routes: Sequence[Segment], letters: Sequence[Box]
    ) -> None:
        self._radius, self._bounds, self._letters = frame.radius, frame.box, letters
        halves = {star.name: reach_of(star) * frame.radius for star in frame.stars}
        self._symbols = {name: Box.around(frame.spots[name], half, half) for name, half in halves.items()}
        self._lines = [_Line.along(lane, _COST_OF_LANE) for lane in lanes]
        self._lines += [_Line.along(route, _COST_OF_ROUTE) for route in routes]

    def fit(self, makers: Sequence[Maker], sizes: Sequence[int]) -> list[tuple[Label, Box]]:
        """A label that finds no place chooses first in the next try. Each time after that, it is a size smaller."""
        labels = [make(sizes[0]) for make in makers]
        requests, failures = list(map(self._request, labels)), [0] * len(labels)
        obstacles, tries = list(self._symbols.values()), []
        for _ in range(2 * len(sizes)):
            order = sorted(range(len(labels)), key=lambda number: -failures[number])
            places = dict(zip(order, place_labels((requests[n] for n in order), self._bounds, obstacles), strict=True))
            tries.append([(labels[number], place.box) for number, place in places.items() if place])
            if all(places.values()):
                break
            for number in (number for number, place in places.items() if not place):
                failures[number] += 1
                labels[number] = makers[number](sizes[min(failures[number], len(sizes)) - 1])
                requests[number] = self._request(labels[number], is_pressed=True)
        return max(tries, key=len)

    def _request(self, label: Label, is_pressed: bool = False) -> Request:
        """Only a stack may stand off from its system, since it has a pointer."""
        gaps = _POINTERS[: None if is_pressed else 1] if isinstance(label, Stack) else (_CLEARANCE,)
        return Request(*label.extent, [anchor for gap in gaps for anchor in self._anchors(label, gap)])

    def _anchors(self, label: Label, gap: float) -> list[Point]:
        """The places at that distance from the label's system, best first."""
        own, (width, height) = self._symbols[label.system], label.extent
        (x, y), half = own.middle, (own.right - own.left) / 2
        clear = half + gap
        across, down, doubt = clear + width / 2, clear + height / 2, 1.5 * self._radius
        around = Box.around((x, y), clear + width, clear + height)
        lines = [line for line in self._lines if around.overlaps(line.bounds)]
        letters = list(filter(around.overlaps, self._letters))
        rivals = [box for box in filter(around.grown(doubt).overlaps, self._symbols.values()) if box is not own]

        def cost(slide: float, anchor: Point) -> float:
            box = Box.around(anchor, width / 2, height / 2)
            total = _COST_OF_SLIDE * abs(slide) + _COST_OF_ROUTE * sum(map(box.overlaps, letters))
            for line in lines:
                if box.overlaps(line.bounds):
                    total += line.cost_under(anchor, width / 2, height / 2)
            # A label that is as near to another system could be taken for that one's.
            for rival in filter(box.grown(doubt).overlaps, rivals):
                total += _COST_OF_RIVAL * max(0, 1 - _gap(box, rival) / doubt)
            return total

        places = [
            (slide, anchor)
            for slide in _SLIDES
            for way in (1, -1)
            for anchor in (
                (x + slide * (width + half) / 2, y + way * down),
                (x + way * across, y + slide * (height + half) / 2),
            )
        ]
        return [anchor for _, anchor in sorted(places, key=lambda place: cost(*place))]


def _gap(one: Box, other: Box) -> float:
    across = max(0, one.left - other.right, other.left - one.right)
    return math.hypot(across, max(0, one.top - other.bottom, other.top - one.bottom))
