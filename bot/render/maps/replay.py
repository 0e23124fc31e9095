"""A battle as an animated GIF: the truth, and beside it what each side believed."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from PIL import Image

from bot import limits
from bot.render.maps.budget import DETAILS, Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.gif import Animation
from bot.render.maps.legend import draw_legend, legend_entries
from bot.render.maps.panel import draw_panel, panel_view
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent

MOST_FRAMES = 60
_MOST_BYTES = limits.ATTACHMENT_BYTES - 1
# Kept back for each frame that may yet come. Early frames may use all other bytes, so short replays keep all detail.
_BYTES_PER_FRAME = 115_000
_TURN_CENTISECONDS, _LAST_CENTISECONDS = 150, 500
_WIDTH, _PANELS_HEIGHT, _TALLEST_PANEL, _LEGEND_HEIGHT = 1440, 1380, 800, 170


def draw_replay(frames: Iterable[Sequence[Scene]], extent: Extent) -> bytes:
    turns = iter(frames)
    if not (first := next(turns, None)):
        raise ValueError("A replay needs at least one frame.")
    layout = _Layout(len(first), extent)
    animation = Animation(layout.size, _TURN_CENTISECONDS)
    plainness = 0  # never falls, or details would flicker on and off
    for turn, scenes in enumerate(chain([first], turns), 1):
        if turn > MOST_FRAMES:
            raise ValueError(f"A replay has at most {MOST_FRAMES} frames.")
        allowance = _MOST_BYTES - (MOST_FRAMES - turn) * _BYTES_PER_FRAME
        while not animation.add_within(allowance, layout.paint(scenes, DETAILS[plainness])):
            plainness += 1
    return animation.finished(_LAST_CENTISECONDS)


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

    def paint(self, scenes: Sequence[Scene], detail: Detail) -> Image.Image:
        scenes = [detail.applied_to(scene) for scene in scenes]
        canvas = Canvas(*self.size)
        for position, scene in enumerate(scenes):
            canvas.paste(draw_panel(scene, self._view, detail), *self._corner(position))
        left, top = self._legend_corner
        top += self._cell[1] // 10 if left else 0
        legend = draw_legend(legend_entries(scenes, self._view), _WIDTH - left, self.size[1] - top)
        canvas.paste(legend, left, top)
        return canvas.image

    def _corner(self, position: int) -> tuple[int, int]:
        row, column = divmod(position, self._columns)
        return column * self._cell[0], row * self._cell[1]

    @staticmethod
    def _cell_size(panels: int, columns: int) -> tuple[int, int]:
        return _WIDTH // columns, min(_PANELS_HEIGHT // math.ceil(panels / columns), _TALLEST_PANEL)
