"""Armour and hull: boxes to cross off, or bars where they are too many to count."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.palette import Ink, tone
from bot.render.sheet.contents import Row
from bot.render.sheet.page import MARGIN, NORMAL, RIGHT, SMALL, WIDTH
from bot.render.sheet.symbols import stamp

Kind = Literal["hull", "armour"]
_INKS: dict[Kind, Ink] = {"hull": Ink.WHITE, "armour": Ink.BLUE}
# A box's size, and how many fit on a line beside the row's note.
_PER_LINE = {72: 12, 60: 15, 45: 20, 36: 25}
_WRAPPED_SIZE = min(_PER_LINE)
_MOST_LINES = 30
_GROUP, _GAP = 5, 10
_BAR_HEIGHT, _BAR_LENGTH, _HATCH = 36, 740, 18


def box_size(rows: Sequence[Row]) -> int | None:
    """The largest at which no row wraps, else the smallest. None if even that takes too many lines."""
    if sum(_lines(row, _WRAPPED_SIZE) for row in rows) > _MOST_LINES:
        return None
    longest, height = max(row.boxes for row in rows), _MOST_LINES * _WRAPPED_SIZE
    fitting = (size for size, most in _PER_LINE.items() if longest <= most and size * len(rows) <= height)
    return next(fitting, _WRAPPED_SIZE)


def draw_rows(rows: Sequence[Row], kind: Kind, size: int | None) -> list[Canvas]:
    return [_boxes(row, kind, size) if size else _bar(row, kind) for row in rows]


def _lines(row: Row, size: int) -> int:
    return math.ceil(row.boxes / _PER_LINE[size])


def _boxes(row: Row, kind: Kind, size: int) -> Canvas:
    lines, crew = _lines(row, size), Counter(row.crew)
    canvas = Canvas(WIDTH, lines * size + (18 if size == _WRAPPED_SIZE else 4))

    def centre(box: int) -> tuple[int, int]:
        line, column = divmod(box, _PER_LINE[size])
        return MARGIN + column * size + column // _GROUP * _GAP + size // 2, line * size + size // 2

    for box in range(row.boxes):
        lost, at = box < row.lost, centre(box)
        canvas.stamp(stamp(kind, size, Ink.MUTED if lost else _INKS[kind], lost), at)
        if crew[box]:
            canvas.stamp(stamp("star" if crew[box] == 1 else "stars", size, Ink.YELLOW, lost), at)
        if lost:
            canvas.stamp(stamp("cross", size, Ink.RED), at)
    x, y = centre(row.boxes - 1)
    canvas.text(x + size // 2 + 14, y, row.note, NORMAL, _note_ink(row))
    return canvas


def _bar(row: Row, kind: Kind) -> Canvas:
    canvas, end = Canvas(WIDTH, _BAR_HEIGHT + 10), MARGIN + _BAR_LENGTH
    edge = MARGIN + _BAR_LENGTH * row.lost // row.boxes
    for x in range(MARGIN, edge, _HATCH):
        canvas.line((x, _BAR_HEIGHT), (x + _HATCH, 0), tone(Ink.RED), 3)
    canvas.fill(Box(edge, 0, WIDTH, _BAR_HEIGHT + 2), tone(Ink.WHITE, 0))
    canvas.fill(Box(edge, 0, end, _BAR_HEIGHT), tone(_INKS[kind], 4))
    canvas.frame(Box(MARGIN, 0, end, _BAR_HEIGHT), tone(_INKS[kind]))
    canvas.text(end + 16, _BAR_HEIGHT / 2, f"{row.boxes - row.lost}/{row.boxes}", SMALL, Ink.WHITE)
    canvas.text_before(RIGHT, _BAR_HEIGHT / 2, row.note, NORMAL, _note_ink(row))
    return canvas


def _note_ink(row: Row) -> Ink:
    return Ink.MUTED if row.lost == row.boxes else Ink.ORANGE
