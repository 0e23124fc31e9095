"""Puts each system's name and tags beside it, clear of one another and, where possible, of the lanes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import short_name
from bot.render.maps.geometry import Box, direction
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import Ink, Stamp
from bot.render.maps.placement import Request, Segment, place_labels
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.scene import Star
from bot.render.maps.stars.symbols import REACH, kind_of

_WAYS = [step * math.tau / 24 for step in range(24)]
_GAP, _CLEARANCE = 4, 6
_WIDEST_NAME, _WIDEST_ROW = 7, 4.2  # in ems, and in heights of a tag


@dataclass(frozen=True, slots=True)
class Name:
    system: str
    text: str
    income: str  # empty if the legend gives it
    size: int

    @property
    def extent(self) -> tuple[int, int]:
        return text_width(self.text + self.income, self.size) + _GAP, self.size

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.clear(box)
        left, middle = box.left + _GAP / 2, box.middle[1]
        canvas.text(left, middle, self.text, self.size, Ink.WHITE)
        canvas.text(left + text_width(self.text, self.size), middle, self.income, self.size, Ink.MUTED)


@dataclass(frozen=True, slots=True)
class Stack:
    """All the tags of a system, in rows."""

    system: str
    rows: list[list[Stamp]]

    @property
    def extent(self) -> tuple[int, int]:
        return max(map(_row_width, self.rows)), len(self.rows) * (self.rows[0][0].mask.height + _GAP) - _GAP

    def draw(self, canvas: Canvas, box: Box) -> None:
        for number, row in enumerate(self.rows):
            left, height = box.middle[0] - _row_width(row) / 2, row[0].mask.height
            for stamp in row:
                canvas.stamp(stamp, (left + stamp.mask.width / 2, box.top + number * (height + _GAP) + height / 2))
                left += stamp.mask.width + _GAP


Label = Name | Stack


def name_label(system: str, text: str, income: int | None, size: int) -> Name:
    return Name(system, short_name(text, size, _WIDEST_NAME), "" if income is None else f" +{income}", size)


def stacked(system: str, stamps: Sequence[Stamp]) -> Stack:
    rows = [[stamps[0]]]
    for stamp in stamps[1:]:
        if _row_width([*rows[-1], stamp]) > _WIDEST_ROW * stamp.mask.height:
            rows.append([])
        rows[-1].append(stamp)
    return Stack(system, rows)


def _row_width(row: Sequence[Stamp]) -> int:
    return sum(stamp.mask.width + _GAP for stamp in row) - _GAP


class Room:
    """The space between the symbols of a frame."""

    def __init__(self, frame: Frame, lanes: Sequence[Segment], taken: Sequence[Box]) -> None:
        self._frame, self._lanes = frame, lanes
        self._symbols = {star.name: self._symbol(star) for star in frame.stars}
        self._taken = [*self._symbols.values(), *taken]
        self._bearings: dict[Point, list[float]] = {}
        for start, end in lanes:
            self._bearings.setdefault(start, []).append(direction(start, end))
            self._bearings.setdefault(end, []).append(direction(end, start))

    def place(self, labels: Sequence[Label]) -> list[tuple[Label, Box]]:
        """First come, first served. A label for which there is no room is left out."""
        requests = (Request(*label.extent, list(self._anchors(label))) for label in labels)
        places = place_labels(requests, self._frame.box.grown(-_GAP), self._taken, self._lanes)
        return [(label, place.box) for label, place in zip(labels, places, strict=True) if place]

    def _symbol(self, star: Star) -> Box:
        """A little less than it covers, as no symbol fills its corners."""
        half = self._frame.radius * REACH[kind_of(star)] * 0.92
        return Box.around(self._frame.spots[star.name], half, half)

    def _anchors(self, label: Label) -> Iterator[Point]:
        """Places right beside the system, the furthest from its lanes first, and none that is nearer another."""
        own, (width, height) = self._symbols[label.system], label.extent
        spot, half = self._frame.spots[label.system], (own.right - own.left) / 2 + _CLEARANCE
        rivals = _others_in(label.system, self._symbols, own.grown(2 * half + max(width, height)))
        bearings = self._bearings.get(spot, [])

        def openness(way: float) -> float:
            return min((abs(math.remainder(way - bearing, math.tau)) for bearing in bearings), default=math.sin(way))

        for way in sorted(_WAYS, key=openness, reverse=True):
            dx, dy = math.cos(way), math.sin(way)
            # The label slides round the symbol, and is never off its corner, where it would seem adrift.
            if abs(dx) > 0.8:
                anchor = spot[0] + math.copysign(half + width / 2, dx), spot[1] + dy * (half + height / 2)
            else:
                anchor = spot[0] + dx * (half + width * 0.6), spot[1] + math.copysign(half + height / 2, dy)
            if not any(map(Box.around(anchor, width / 2, height / 2).grown(half * 0.45).overlaps, rivals)):
                yield anchor


def _others_in(system: str, symbols: Mapping[str, Box], around: Box) -> list[Box]:
    return [box for name, box in symbols.items() if name != system and around.overlaps(box)]
