"""The measures and lettering that a sheet's parts share. A phone shows three pixels as one."""

from bot.render.maps.canvas import Canvas
from bot.render.maps.palette import Ink, tone

WIDTH, MARGIN = 1080, 30
RIGHT = WIDTH - MARGIN
ROOM = RIGHT - MARGIN
LARGE, NORMAL, SMALL = 42, 36, 32


def heading(title: str, note: str = "") -> Canvas:
    canvas = Canvas(WIDTH, 84)
    canvas.line((MARGIN, 14), (RIGHT, 14), tone(Ink.MUTED, 3), 2)
    canvas.text(MARGIN, 50, title, LARGE, Ink.WHITE)
    canvas.text_before(RIGHT, 52, note, SMALL, Ink.MUTED)
    return canvas
