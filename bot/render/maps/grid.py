"""The grid, and the rulers that number it. They lie outside the plot, where no label can be taken for a number."""

import math

from PIL import Image

from bot.basics.text import number
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.viewport import Viewport

RULER = 44  # pixels thick


def draw_grid(canvas: Canvas, view: Viewport) -> None:
    for across in _lines(view, 0):
        canvas.fill(Box(across, 0, across + 1, view.height), tone(Ink.MUTED, 1))
    for up in _lines(view, 1):
        canvas.fill(Box(0, view.height - up, view.width, view.height - up + 1), tone(Ink.MUTED, 1))


def draw_rulers(canvas: Canvas, view: Viewport, left: int, top: int) -> None:
    """Draws the rulers to the left of the plot and below it, given the plot's top left corner."""
    canvas.paste(_ruler(view.width, _lines(view, 0)), left, top + view.height)
    upright = _ruler(view.height, _lines(view, 1)).image.transpose(Image.Transpose.ROTATE_90)
    canvas.image.paste(upright, (left - RULER, top))


def _ruler(length: int, lines: dict[int, str]) -> Canvas:
    canvas = Canvas(length, RULER)
    for place, text in lines.items():
        half = text_width(text, SMALLEST_TEXT) / 2
        if half <= place <= length - half:
            canvas.text(place - half, RULER / 2, text, SMALLEST_TEXT, Ink.MUTED)
    return canvas


def _lines(view: Viewport, axis: int) -> dict[int, str]:
    """The number of each, by its pixels from the left (axis 0) or from the bottom (axis 1)."""
    farthest = max(map(abs, view.centre)) + view.width / view.scale
    step = view.round_length(max(view.width / 8, text_width(f"−{farthest:.0f}", SMALLEST_TEXT) + SMALLEST_TEXT))
    span = (view.width, view.height)[axis] / view.scale
    least = view.centre[axis] - span / 2
    values = (step * n for n in range(math.ceil(least / step), math.floor((least + span) / step) + 1))
    return {round((value - least) * view.scale): number(value).replace("-", "−") for value in values}
