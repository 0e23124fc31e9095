"""What is written beside a system: its name, and a stack of its tags."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import short_name
from bot.render.maps.geometry import Box, direction, polar
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import Ink, Stamp, tone

_GAP = 4
_WIDEST_LINE, _WIDEST_UNBROKEN = 8, 5.5  # in ems
_WIDEST_ROW = 3.6  # in heights of a tag


@dataclass(frozen=True, slots=True)
class Name:
    system: str
    lines: list[tuple[str, str]]  # each has white text, and then any in grey
    size: int

    @property
    def extent(self) -> tuple[int, int]:
        return max(text_width("".join(line), self.size) for line in self.lines) + _GAP, self.size * len(self.lines)

    def draw(self, canvas: Canvas, box: Box) -> None:
        for number, (text, aside) in enumerate(self.lines):
            width, middle = text_width(text + aside, self.size), box.top + (number + 0.5) * self.size
            left = box.middle[0] - width / 2
            canvas.clear(Box.around((box.middle[0], middle), (width + _GAP) / 2, self.size / 2))
            canvas.text(left, middle, text, self.size, Ink.WHITE)
            canvas.text(left + text_width(text, self.size), middle, aside, self.size, Ink.MUTED)


@dataclass(frozen=True, slots=True)
class Stack:
    """Tags in rows, with a pointer to their system so that they are never taken for a neighbour's."""

    system: str
    rows: list[list[tuple[Stamp, Ink]]]
    spot: Point  # of the system
    radius: float  # of its symbol

    @property
    def extent(self) -> tuple[int, int]:
        return max(map(_row_width, self.rows)), len(self.rows) * (self.rows[0][0][0].mask.height + _GAP) - _GAP

    def draw(self, canvas: Canvas, box: Box) -> None:
        tags = []
        for number, row in enumerate(self.rows):
            left = min(max(self.spot[0] - _row_width(row) / 2, box.left), box.right - _row_width(row))
            for stamp, ink in row:
                (width, height), top = stamp.mask.size, box.top + number * (stamp.mask.height + _GAP)
                tags.append((Box(left, top, left + width, top + height), stamp, ink))
                left += width + _GAP
        nearest, stamp, ink = min(tags, key=lambda tag: math.dist(self.spot, tag[0].nearest(self.spot)))
        half = stamp.mask.height / 3.5
        root = nearest.grown(-half).nearest(self.spot)
        angle = direction(self.spot, root)
        base = [polar(root, half, angle + turn) for turn in (math.pi / 2, -math.pi / 2)]
        canvas.polygon([polar(self.spot, self.radius * 0.85, angle), *base], tone(ink))
        for place, stamp, _ in tags:
            canvas.stamp(stamp, place.middle)


Label = Name | Stack


def name_label(system: str, text: str, income: int | None, size: int) -> Name:
    """A long name is broken at its middle space, as its end may be all that tells it from another."""
    lines, words = [text], text.split(" ")
    if len(words) > 1 and text_width(text, size) > _WIDEST_UNBROKEN * size:
        breaks = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        lines = min(breaks, key=lambda pair: max(text_width(line, size) for line in pair))
    *first, last = (short_name(line, size, _WIDEST_LINE) for line in lines)
    return Name(system, [*((line, "") for line in first), (last, "" if income is None else f" +{income}")], size)


def in_rows(tags: Sequence[tuple[Stamp, Ink]]) -> list[list[tuple[Stamp, Ink]]]:
    rows = [[tags[0]]]
    for tag in tags[1:]:
        if _row_width([*rows[-1], tag]) > _WIDEST_ROW * tag[0].mask.height:
            rows.append([])
        rows[-1].append(tag)
    return rows


def _row_width(row: Sequence[tuple[Stamp, Ink]]) -> int:
    return sum(stamp.mask.width + _GAP for stamp, _ in row) - _GAP
