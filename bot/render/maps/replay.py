"""A battle as an animated GIF: the truth, and beside it what each side believed."""

import math
import struct
from collections.abc import Iterable, Sequence
from functools import partial
from io import BytesIO

from PIL import GifImagePlugin, Image

from bot.render.maps.budget import encode_within
from bot.render.maps.canvas import Canvas
from bot.render.maps.legend import draw_legend, legend_entries
from bot.render.maps.palette import PALETTE
from bot.render.maps.panel import draw_panel, panel_view
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent

MOST_FRAMES = 60
_FRAME_BYTES = (8 * 1024 * 1024 - 4096) // MOST_FRAMES
_TURN_CENTISECONDS, _LAST_CENTISECONDS = 150, 500
_WIDTH, _PANELS_HEIGHT, _TALLEST_PANEL, _LEGEND_HEIGHT = 1440, 1380, 800, 170


def draw_replay(frames: Iterable[Sequence[Scene]], extent: Extent) -> bytes:
    """Each frame is encoded as it arrives, since Pillow's own animation writer keeps them all."""
    output = BytesIO()
    layout = None
    waiting = b""  # a frame's delay comes before it, and depends on whether another follows
    for index, scenes in enumerate(frames):
        if index == MOST_FRAMES:
            raise ValueError(f"A replay has at most {MOST_FRAMES} frames.")
        if layout is None:
            layout = _Layout(len(scenes), extent)
            output.write(_header(*layout.size))
        else:
            output.write(_delay(_TURN_CENTISECONDS) + waiting)
        waiting = encode_within(_FRAME_BYTES, scenes, layout.paint, _image_block)
    if layout is None:
        raise ValueError("A replay needs at least one frame.")
    output.write(_delay(_LAST_CENTISECONDS) + waiting + b";")
    return output.getvalue()


class _Layout:
    """Equal panels in the grid that shows the extent largest. The legend takes a spare cell, or a strip."""

    def __init__(self, panels: int, extent: Extent) -> None:
        choices = [columns for columns in (1, 2, 3) if columns <= panels <= 4 * columns]
        cell_for = partial(self._cell_size, panels)
        self._columns = max(choices, key=lambda columns: panel_view(extent, *cell_for(columns)).scale)
        self._cell = width, height = cell_for(self._columns)
        self._view = panel_view(extent, width, height)
        self._legend_corner = left, top = self._corner(panels)
        self.size = _WIDTH, top + (height if left else _LEGEND_HEIGHT)

    def paint(self, scenes: Sequence[Scene], remark: str) -> Image.Image:
        canvas = Canvas(*self.size)
        for position, scene in enumerate(scenes):
            canvas.paste(draw_panel(scene, self._view, remark), *self._corner(position))
        left, top = self._legend_corner
        top += self._cell[1] // 10 if left else 0
        legend = draw_legend(legend_entries(scenes, self._view), _WIDTH - left, self.size[1] - top)
        canvas.paste(legend, left, top)
        return canvas.finished()

    def _corner(self, position: int) -> tuple[int, int]:
        row, column = divmod(position, self._columns)
        return column * self._cell[0], row * self._cell[1]

    @staticmethod
    def _cell_size(panels: int, columns: int) -> tuple[int, int]:
        return _WIDTH // columns, min(_PANELS_HEIGHT // math.ceil(panels / columns), _TALLEST_PANEL)


def _header(width: int, height: int) -> bytes:
    has_256_colours = 0xF7
    screen = struct.pack("<HHBBB", width, height, has_256_colours, 0, 0)
    loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
    return b"GIF89a" + screen + PALETTE.ljust(3 * 256, b"\0") + loop_for_ever


def _delay(centiseconds: int) -> bytes:
    return b"!\xf9\x04\x00" + struct.pack("<H", centiseconds) + b"\x00\x00"


def _image_block(image: Image.Image) -> bytes:
    return b"".join(GifImagePlugin.getdata(image))
