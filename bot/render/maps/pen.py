"""Draws the small smooth shapes that symbols are made of."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.model.values import Point
from bot.render.maps.geometry import polar
from bot.render.maps.lettering import font

SOLID, BLANK = 255, 0
UP = -math.pi / 2
_OVERSAMPLING = 3


class Pen:
    """Draws in a square of `size` pixels, from -`reach` to `reach` with y downward. Angles of arcs are in degrees."""

    def __init__(self, size: int, reach: float, stroke: float) -> None:
        self._reach, self._stroke, self._unit = reach, stroke, size * _OVERSAMPLING / (2 * reach)
        self._image = Image.new("L", (size * _OVERSAMPLING,) * 2)
        self._draw = ImageDraw.Draw(self._image)

    def coverage(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def fade(self) -> None:
        self._image.paste(self._image.point(lambda shade: shade * 0.45))

    def line(self, *points: Point, width: float | None = None, shade: int = SOLID) -> None:
        self._draw.line(self._pixels(points), shade, self._width(width), joint="curve")

    def outline(self, *corners: Point) -> None:
        self.line(*corners, *corners[:2])

    def fill(self, *corners: Point, shade: int = SOLID) -> None:
        self._draw.polygon(self._pixels(corners), shade)

    def star(self, radius: float, centre: Point = (0, 0), shade: int = SOLID) -> None:
        self.fill(*(polar(centre, radius * (1, 0.46)[n % 2], UP + n * math.pi / 5) for n in range(10)), shade=shade)

    def disc(self, radius: float, centre: Point = (0, 0)) -> None:
        self._draw.circle(self._pixels([centre])[0], radius * self._unit, SOLID)

    def arc(self, radius: float, start: float = 0, end: float = 360, width: float | None = None, y: float = 0) -> None:
        bounds = self._pixels([(-radius, y - radius), (radius, y + radius)])
        self._draw.arc(bounds, start, end, SOLID, self._width(width))

    def box(self, half: float, rounding: float, shade: int) -> None:
        bounds = self._pixels([(-half, -half), (half, half)])
        self._draw.rounded_rectangle(bounds, rounding * self._unit, shade, SOLID, self._width(None))

    def letter(self, char: str, height: float, shade: int) -> None:
        face, bolder = font(round(self._unit * height)), int(self._unit / 28)
        self._draw.text(self._pixels([(0, 0)])[0], char, shade, face, anchor="mm", stroke_width=bolder)

    def _width(self, width: float | None) -> int:
        return round((width or self._stroke) * self._unit)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [((x + self._reach) * self._unit, (y + self._reach) * self._unit) for x, y in points]
