"""A battle as an animated GIF: the truth, and below it what each side believed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from PIL import Image

from bot.basics import limits
from bot.render.maps.backdrop import zones_inside
from bot.render.maps.budget import DETAILS, Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.framing import extent_of
from bot.render.maps.gif import Animation
from bot.render.maps.legend import draw_legend, legend_entries
from bot.render.maps.lettering import WIDTH
from bot.render.maps.panel import draw_panel, draw_views, panel_view, views_of
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent

MOST_FRAMES = 60
_MOST_BYTES = limits.ATTACHMENT_BYTES - 1
# Kept back for each frame that may yet come. Early frames may use all other bytes, so short replays keep all detail.
_BYTES_PER_FRAME = 115_000
_TURN_CENTISECONDS, _LAST_CENTISECONDS = 150, 500
_TRUTH_HEIGHT, _SIDES_HEIGHT, _SHORTEST_SIDE, _LEGEND_HEIGHT = 1150, 640, 460, 260
_LEAST_ZOOM = 1.3
# A side's panel has room for a few dozen labels at best, and the search for room is slowest when it fails.
_MOST_LABELLED = 30


def draw_replay(frames: Iterable[Sequence[Scene]], extent: Extent) -> bytes:
    turns = iter(frames)
    if not (first := next(turns, None)):
        raise ValueError("A replay needs at least one frame.")
    layout = _Layout(len(first), extent)
    animation = Animation(layout.size, _TURN_CENTISECONDS)
    plainness = 0  # it only ever rises, or details would flicker on and off between frames
    for turn, scenes in enumerate(chain([first], turns), 1):
        if turn > MOST_FRAMES:
            raise ValueError(f"A replay has at most {MOST_FRAMES} frames.")
        allowance = _MOST_BYTES - (MOST_FRAMES - turn) * _BYTES_PER_FRAME
        while not animation.add_within(allowance, layout.paint(scenes, DETAILS[plainness])):
            plainness += 1
    return animation.finished(_LAST_CENTISECONDS)


def _uncluttered(scenes: Sequence[Scene]) -> Iterator[Scene]:
    """Leaves out coming moves and last turn's fire, because the frames on either side show them."""
    for scene in scenes:
        markers = [replace(marker, course=None, ahead=None, bow_ahead=None) for marker in scene.markers]
        if scene is scenes[0]:
            yield replace(scene, markers=markers, fire=[line for line in scene.fire if line.kind == "ordered"])
        else:
            # The truth has the names. A side's small panel has room only for its contacts' labels, such as K7.
            has_room = sum(marker.team is None for marker in markers) <= _MOST_LABELLED
            markers = [
                replace(one, label=one.label.partition(" ")[0] if has_room and one.team is None else "", trail=[])
                for one in markers
            ]
            yield replace(scene, markers=markers, fire=[])


class _Layout:
    """The truth across the top, the sides below it in pairs, and the legend."""

    def __init__(self, panels: int, extent: Extent) -> None:
        columns, rows = 2 if panels > 2 else 1, panels // 2
        width, height = WIDTH // columns, max(_SIDES_HEIGHT // max(rows, 1), _SHORTEST_SIDE)
        self._cells = [
            (n % columns * width, _TRUTH_HEIGHT + n // columns * height, width, height) for n in range(panels - 1)
        ]
        self._extent = extent
        self.size = WIDTH, _TRUTH_HEIGHT + rows * height + _LEGEND_HEIGHT

    def paint(self, scenes: Sequence[Scene], detail: Detail) -> Image.Image:
        """The frame holds still on the whole battle, except on turns when the fight would be much larger alone."""
        truth, *beliefs = _uncluttered(scenes)
        fight = extent_of(truth)
        near, far = (panel_view(extent, WIDTH, _TRUTH_HEIGHT).scale for extent in (fight, self._extent))
        extent = fight if near > _LEAST_ZOOM * far else self._extent
        view, closer = views_of(truth, extent, _TRUTH_HEIGHT, _TRUTH_HEIGHT)
        canvas, panels = Canvas(*self.size), [(detail.applied_to(truth), view)]
        canvas.paste(Canvas.stacked(draw_views(*panels[0], closer, detail)), 0, 0)
        for scene, (left, top, width, height) in zip(beliefs, self._cells, strict=True):
            view = panel_view(extent, width, height)
            panels.append((detail.applied_to(replace(scene, zones=zones_inside(scene, view))), view))
            canvas.paste(draw_panel(*panels[-1], detail), left, top)
        canvas.paste(draw_legend(legend_entries(panels)), 0, self.size[1] - _LEGEND_HEIGHT)
        return canvas.image
