"""The symbol of each kind of object and each level of contact."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, get_args

from PIL import Image, ImageDraw, ImageFilter

from bot.model.values import Point
from bot.render.maps.geometry import between, polar
from bot.render.maps.lettering import font
from bot.render.maps.palette import Ink, Livery, Stamp, inked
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
_OVERSAMPLING = 3
_SMALLEST_BADGED = 8
_STROKE = 0.2
_UP = -math.pi / 2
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


def symbol_of(marker: Marker, sides: list[Livery]) -> Symbol:
    unknown = Livery(Ink.MUTED if marker.stale else Ink.WHITE)
    course = nearest_point(marker.course) if marker.shape == "missile" and marker.course else marker.bow
    livery = unknown if marker.team is None else sides[marker.team]
    return Symbol(marker.shape, livery, course, marker.stale, marker.destroyed, marker.active)


@lru_cache(maxsize=1024)
def symbol_stamp(symbol: Symbol, radius: int) -> Stamp:
    pen = _Pen(radius)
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
        pen.badge(symbol.livery.badge, 255 if symbol.shape in _HOLLOW else 0)
    if symbol.destroyed:
        for slope in (-1.15, 1.15):
            pen.line((-1.15, -slope), (1.15, slope))
    coverage = pen.coverage()
    solid.paste(255, mask=coverage)
    # A dark edge keeps symbols apart where they pile up.
    return inked(coverage, symbol.livery.ink, solid.filter(ImageFilter.BoxBlur(min(2, radius // 6))))


class _Pen:
    """Draws in radii from the symbol's centre."""

    def __init__(self, radius: int) -> None:
        self._unit = radius * _OVERSAMPLING
        self._image = Image.new("L", (4 * self._unit, 4 * self._unit))
        self._draw = ImageDraw.Draw(self._image)

    def coverage(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def fade(self) -> None:
        self._image.paste(self._image.point(lambda value: value * 2 // 5))

    def disc(self, radius: float, centre: Point = (0, 0)) -> None:
        self._draw.circle(self._pixels([centre])[0], radius * self._unit, 255)

    def arc(self, radius: float, first: float, last: float, width: float = _STROKE) -> None:
        box = self._pixels([(-radius, -radius), (radius, radius)])
        self._draw.arc(box, first, last, 255, round(width * self._unit))

    def polygon(self, corners: Iterable[Point], value: int = 255) -> None:
        self._draw.polygon(self._pixels(corners), value)

    def hollow(self, radius: float, turn: float = 0, centre: Point = (0, 0)) -> None:
        self.polygon(_regular(4, radius, turn, centre))
        self.polygon(_regular(4, radius - _STROKE * math.sqrt(2), turn, centre), 0)

    def line(self, *points: Point) -> None:
        self._draw.line(self._pixels(points), 255, round(_STROKE * self._unit), joint="curve")

    def badge(self, char: str, value: int) -> None:
        face = font(round(self._unit * 1.45))
        self._draw.text(self._pixels([(0, 0)])[0], char, value, face, anchor="mm", stroke_width=self._unit // 28)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [((x + 2) * self._unit, (y + 2) * self._unit) for x, y in points]


def _regular(corners: int, radius: float, turn: float = 0, centre: Point = (0, 0)) -> list[Point]:
    return [polar(centre, radius, _UP + turn + math.tau * corner / corners) for corner in range(corners)]


def _star(radius: float) -> list[Point]:
    return [polar((0, 0), radius * (1, 0.48)[step % 2], _UP + step * math.pi / 5) for step in range(10)]


def _draw_shape(pen: _Pen, symbol: Symbol) -> None:
    ahead = _UP + (symbol.course or 0) * math.pi / 6
    match symbol.shape:
        case "ship":
            stern = [polar((0, 0), 0.95, ahead + step * math.pi / 12) for step in range(4, 21)]
            hull = [*stern, polar((0, 0), 1.85 if symbol.course else 0.95, ahead)]
            if symbol.ghost:
                pen.line(*hull, *hull[:2])
            elif symbol.course:
                pen.polygon(hull)
            else:
                pen.disc(1)
        case "decoy":
            pen.arc(1.05, 0, 360, 0.17)
        case "missile":
            pen.polygon(polar((0, 0), far, ahead + turn) for far, turn in ((1.5, 0), (1.2, 2.2), (1.2, -2.2)))
        case "fighters":
            pen.disc(0.7)
            for lobe in _regular(3, 0.68):
                pen.disc(0.52, lobe)
        case "blip":
            pen.disc(0.5)
        case "bogey":
            pen.hollow(1.15)
        case "count":
            pen.hollow(1.05, centre=(0.4, 0))
            pen.hollow(1.05, centre=(-0.4, 0))
        case "solution":
            pen.polygon(_regular(4, 1.15))
        case "identified":
            pen.polygon(_star(1.3))
        case "named":
            pen.polygon(_star(1.4))
            pen.polygon(_star(0.85), 0)
        case "soft_lock":
            for x, y in _CORNERS:
                pen.line((0.85 * x, 0.3 * y), (0.85 * x, 0.85 * y), (0.3 * x, 0.85 * y))
            pen.disc(0.2)
        case "hard_lock":
            pen.hollow(1.35, math.pi / 4)
            pen.polygon(_regular(4, 0.65, math.pi / 4))
        case "compensated":
            pen.polygon(_regular(4, 1.1, math.pi / 4))
            pen.line((-1.45, 0), (1.45, 0))
            pen.line((0, -1.45), (0, 1.45))
        case "false_contact":
            corners = _regular(4, 1.35)
            for position, corner in enumerate(corners):
                before, after = corners[position - 1], corners[(position + 1) % 4]
                pen.line(between(corner, before, 0.33), corner, between(corner, after, 0.33))
