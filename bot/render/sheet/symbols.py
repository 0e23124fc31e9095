"""The symbols of boxes, weapons and systems, and the marks of their loss."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.model.design import SystemKind
from bot.model.values import Point
from bot.model.weapons import ARCS, Arc
from bot.render.maps.geometry import polar
from bot.render.maps.palette import Ink, Stamp, inked

Shape = SystemKind | Literal["hull", "armour", "star", "stars", "cross", "bar", "warning"]
_OVERSAMPLING = 3
_SOLID, _FAINT, _DARK = 255, 64, 24
_FADED = 0.45


class _Pen:
    """Draws in a square from -1 to 1, with y downward and angles in degrees clockwise from the right."""

    def __init__(self, size: int) -> None:
        self.image = Image.new("L", (size * _OVERSAMPLING,) * 2)
        self._draw, self._unit = ImageDraw.Draw(self.image), size * _OVERSAMPLING / 2

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [((x + 1) * self._unit, (y + 1) * self._unit) for x, y in points]

    def line(self, *points: Point, width: float = 0.11, shade: int = _SOLID) -> None:
        self._draw.line(self._at(points), shade, round(width * self._unit), joint="curve")

    def outline(self, *corners: Point) -> None:
        self.line(*corners, *corners[:2])

    def fill(self, *corners: Point) -> None:
        self._draw.polygon(self._at(corners), _SOLID)

    def arc(self, radius: float, start: float = 0, end: float = 360, width: float = 0.11, y: float = 0) -> None:
        bounds = self._at([(-radius, y - radius), (radius, y + radius)])
        self._draw.arc(bounds, start, end, _SOLID, round(width * self._unit))

    def box(self, rounding: float) -> None:
        bounds = self._at([(-0.86, -0.86), (0.86, 0.86)])
        self._draw.rounded_rectangle(bounds, rounding * self._unit, _FAINT, _SOLID, round(0.11 * self._unit))

    def star(self, centre: Point, radius: float) -> None:
        self.fill(*(polar(centre, radius * (0.42 if n % 2 else 1), math.radians(36 * n - 90)) for n in range(10)))


@lru_cache(maxsize=1024)
def stamp(shape: Shape, size: int, ink: Ink, faded: bool = False, arcs: tuple[Arc, ...] = ()) -> Stamp:
    pen = _Pen(size)
    _draw(pen, shape, arcs)
    coverage = pen.image.reduce(_OVERSAMPLING)
    return inked(coverage.point(lambda value: value * _FADED) if faded else coverage, ink)


def _draw(pen: _Pen, shape: Shape, arcs: tuple[Arc, ...]) -> None:
    match shape:
        case "hull":
            pen.box(0.12)
        case "armour":
            pen.box(0.8)
        case "star":
            pen.star((0, 0.05), 0.68)
        case "stars":
            pen.star((-0.3, -0.26), 0.46)
            pen.star((0.3, 0.32), 0.46)
        case "cross":
            pen.line((-0.72, -0.72), (0.72, 0.72), width=0.17)
            pen.line((-0.72, 0.72), (0.72, -0.72), width=0.17)
        case "bar":
            pen.line((-1, 0), (1, 0), width=0.16)
        case "warning":
            pen.fill((0.52, 0.14), (1, 1), (0.04, 1))
            pen.line((0.52, 0.42), (0.52, 0.74), shade=_DARK)
            pen.line((0.52, 0.82), (0.52, 0.92), shade=_DARK)
        case "weapon":
            for index, arc in enumerate(ARCS):
                middle = 60 * index - 90
                pen.arc(0.98, middle - 25, middle + 25, 0.33 if arc in arcs else 0.04)
        case "magazine":
            pen.outline((-0.6, 0.85), (-0.6, -0.35), (0, -0.88), (0.6, -0.35), (0.6, 0.85))
        case "hangar":
            pen.outline((0, -0.9), (0.92, 0.8), (0, 0.55), (-0.92, 0.8))
        case "drive":
            pen.outline((-0.5, -0.75), (0.5, -0.75), (0.85, 0.48), (-0.85, 0.48))
            for x in (-0.48, 0, 0.48):
                pen.fill((x - 0.17, 0.62), (x + 0.17, 0.62), (x, 1))
        case "ftl":
            for y in (-0.8, -0.3, 0.2):
                pen.line((-0.7, y + 0.55), (0, y), (0.7, y + 0.55), width=0.14)
        case "fire_control":
            pen.arc(0.68)
            pen.arc(0.14, width=0.14)
            for quarter in range(4):
                pen.line(*(polar((0, 0), radius, quarter * math.pi / 2) for radius in (0.36, 0.94)))
        case "adfc":
            pen.outline((0, -0.88), (0.88, 0), (0, 0.88), (-0.88, 0))
            pen.line((-0.38, 0), (0.38, 0))
            pen.line((0, -0.38), (0, 0.38))
        case "screens":
            pen.outline((0, -0.88), (0.72, -0.6), (0.66, 0.3), (0, 0.9), (-0.66, 0.3), (-0.72, -0.6))
        case "sensors":
            pen.arc(0.16, width=0.16, y=0.65)
            for radius in (0.6, 1.0, 1.4):
                pen.arc(radius, 230, 310, 0.13, y=0.65)
        case "ecm":
            pen.line(
                (-0.92, 0), (-0.6, 0), (-0.35, -0.7), (-0.05, 0.7), (0.22, -0.45), (0.45, 0.3), (0.6, 0), (0.92, 0)
            )
        case "cloak":
            for start in range(0, 360, 45):
                pen.arc(0.85, start, start + 26)
        case "shroud":
            for y in (-0.5, 0, 0.5):
                pen.line(*((step / 10, y + 0.14 * math.sin(step * 0.7)) for step in range(-8, 9)))
