"""The symbol of each kind of object and each level of contact."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from PIL import ImageFilter

from bot.model.values import Point
from bot.render.maps.geometry import between, polar
from bot.render.maps.palette import Ink, Livery, Stamp, inked
from bot.render.maps.pen import BLANK, SOLID, UP, Pen
from bot.render.maps.scene import Marker, Shape
from bot.rules.space import nearest_point

SHAPE_NAMES: dict[Shape, str] = {shape: shape.replace("_", " ") for shape in get_args(Shape)} | {
    "missile": "missile salvo",
    "fighters": "fighter group",
    "count": "counted bogey",
    "named": "identified, no solution",
    "solution": "firing solution",
    "compensated": "compensated lock",
}
_SMALLEST_BADGED = 8
_STROKE = 0.2
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_HOLLOW = ("decoy", "false_contact")


class Symbol(NamedTuple):
    shape: Shape | None  # None shows the marks alone, for the legend
    livery: Livery
    course: int | None = None
    stale: bool = False
    destroyed: bool = False
    active: bool = False
    ghost: bool = False  # a ship's outline, where its orders take it

    @property
    def reach(self) -> float:
        """How far it spreads, in radii."""
        if self.stale:
            return 1.8
        return (
            1.4 if self.active or self.shape in ("ship", "missile", "count", "compensated", "false_contact") else 1.25
        )


def symbol_of(marker: Marker, sides: Sequence[Livery]) -> Symbol:
    unknown = Livery(Ink.MUTED if marker.stale else Ink.WHITE)
    course = nearest_point(marker.course) if marker.shape == "missile" and marker.course else marker.bow
    livery = unknown if marker.team is None else sides[marker.team]
    return Symbol(marker.shape, livery, course, marker.stale, marker.destroyed, marker.active)


@lru_cache(maxsize=1024)
def symbol_stamp(symbol: Symbol, radius: int) -> Stamp:
    pen = Pen(4 * radius, 2, _STROKE)
    _draw_shape(pen, symbol)
    if symbol.active:
        for beam in (-30, 150):
            first = beam + 30 * (symbol.course or 0)
            pen.arc(1.42, first, first + 60, 0.17)
    if symbol.stale:
        for first in range(0, 360, 45):
            pen.arc(1.65, first, first + 25, 0.15)
    if symbol.destroyed:
        pen.fade()
    solid = pen.coverage()
    if symbol.livery.badge and radius >= _SMALLEST_BADGED:
        pen.letter(symbol.livery.badge, 1.45, SOLID if symbol.shape in _HOLLOW else BLANK)
    if symbol.destroyed:
        for slope in (-1.15, 1.15):
            pen.line((-1.15, -slope), (1.15, slope))
    coverage = pen.coverage()
    solid.paste(SOLID, mask=coverage)
    # A dark edge keeps symbols apart where they pile up.
    return inked(coverage, symbol.livery.ink, solid.filter(ImageFilter.BoxBlur(min(2, radius // 6))))


def _hollow_square(pen: Pen, radius: float, turn: float = 0, centre: Point = (0, 0)) -> None:
    pen.fill(*_regular(4, radius, turn, centre))
    pen.fill(*_regular(4, radius - _STROKE * math.sqrt(2), turn, centre), shade=BLANK)


def _regular(corners: int, radius: float, turn: float = 0, centre: Point = (0, 0)) -> list[Point]:
    return [polar(centre, radius, UP + turn + math.tau * corner / corners) for corner in range(corners)]


def _draw_shape(pen: Pen, symbol: Symbol) -> None:
    ahead = UP + (symbol.course or 0) * math.pi / 6
    match symbol.shape:
        case "ship":
            stern = [polar((0, 0), 0.95, ahead + step * math.pi / 12) for step in range(4, 21)]
            hull = [*stern, polar((0, 0), 1.85 if symbol.course else 0.95, ahead)]
            if symbol.ghost:
                pen.outline(*hull)
            elif symbol.course:
                pen.fill(*hull)
            else:
                pen.disc(1)
        case "decoy":
            pen.arc(1.05, 0, 360, 0.17)
        case "missile":
            pen.fill(*(polar((0, 0), far, ahead + turn) for far, turn in ((1.5, 0), (1.2, 2.2), (1.2, -2.2))))
        case "fighters":
            pen.disc(0.7)
            for lobe in _regular(3, 0.68):
                pen.disc(0.52, lobe)
        case "blip":
            pen.disc(0.5)
        case "bogey":
            _hollow_square(pen, 1.15)
        case "count":
            _hollow_square(pen, 1.05, centre=(0.4, 0))
            _hollow_square(pen, 1.05, centre=(-0.4, 0))
        case "solution":
            pen.fill(*_regular(4, 1.15))
        case "identified":
            pen.star(1.3)
        case "named":
            pen.star(1.4)
            pen.star(0.85, shade=BLANK)
        case "soft_lock":
            for x, y in _CORNERS:
                pen.line((0.85 * x, 0.3 * y), (0.85 * x, 0.85 * y), (0.3 * x, 0.85 * y))
            pen.disc(0.2)
        case "hard_lock":
            _hollow_square(pen, 1.35, math.pi / 4)
            pen.fill(*_regular(4, 0.65, math.pi / 4))
        case "compensated":
            pen.fill(*_regular(4, 1.1, math.pi / 4))
            pen.line((-1.45, 0), (1.45, 0))
            pen.line((0, -1.45), (0, 1.45))
        case "false_contact":
            corners = _regular(4, 1.35)
            for position, corner in enumerate(corners):
                before, after = corners[position - 1], corners[(position + 1) % 4]
                pen.line(between(corner, before, 0.33), corner, between(corner, after, 0.33))
