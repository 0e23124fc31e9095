"""A war as an animated GIF: the truth, and below it what each side believed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from PIL import Image

from bot.basics import limits
from bot.render.maps.canvas import Canvas
from bot.render.maps.gif import Animation
from bot.render.maps.legend import draw_legend
from bot.render.maps.lettering import WIDTH
from bot.render.maps.palette import Ink, tone
from bot.render.maps.stars.budget import DETAILS, Detail
from bot.render.maps.stars.framing import frame_of
from bot.render.maps.stars.legend import star_legend
from bot.render.maps.stars.panels import TITLE_HEIGHT, draw_remark, draw_scores, draw_title
from bot.render.maps.stars.plot import draw_plot
from bot.render.maps.stars.scene import StarScene
from bot.render.maps.stars.stand_ins import stand_ins_for

MOST_FRAMES = limits.WAR_TURNS + 2  # with the start, and the last count
_MOST_BYTES = limits.ATTACHMENT_BYTES - 1
_HEAD_START = 4  # shares of the bytes for the first frame, which holds all that the others only change
_TURN_CENTISECONDS, _LAST_CENTISECONDS = 200, 600
_LEGEND_HEIGHT = 270


def draw_war(frames: Iterable[Sequence[StarScene]]) -> bytes:
    """Every scene is of one map. `star_key_to` the first of them explains any stand-ins."""
    turns = list(islice(frames, MOST_FRAMES + 1))
    if not 0 < len(turns) <= MOST_FRAMES:
        raise ValueError(f"An animation has 1 to {MOST_FRAMES} frames.")
    layout = _Layout(turns[0])
    # One level of detail serves every frame, so that nothing vanishes halfway through the war.
    return next(filter(None, (_animate(layout, turns, detail) for detail in DETAILS)))


def _animate(layout: "_Layout", turns: Sequence[Sequence[StarScene]], detail: Detail) -> bytes | None:
    """None as soon as the frames so far have taken more than their share of the bytes."""
    animation = Animation(layout.size, _TURN_CENTISECONDS)
    for number, scenes in enumerate(turns, 1):
        allowance = _MOST_BYTES * (number + _HEAD_START) // (len(turns) + _HEAD_START)
        if not animation.add_within(allowance, layout.paint(scenes, detail)):
            return None
    return animation.finished(_LAST_CENTISECONDS)


class _Layout:
    """The truth across the top, the sides below it in pairs, and the legend."""

    def __init__(self, scenes: Sequence[StarScene]) -> None:
        truth = scenes[0]
        self._large, self._small = frame_of(truth, WIDTH), frame_of(truth, WIDTH // 2)
        self._legible = stand_ins_for(truth, self._large).legible
        self._top = TITLE_HEIGHT + draw_scores(truth, self._legible).image.height + self._large.height
        self._row = TITLE_HEIGHT + self._small.height
        self.size = WIDTH, self._top + len(scenes) // 2 * self._row + _LEGEND_HEIGHT

    def paint(self, scenes: Sequence[StarScene], detail: Detail) -> Image.Image:
        (truth, *beliefs), legible, canvas = scenes, self._legible, Canvas(*self.size)
        plot = draw_plot(truth, replace(self._large, stars=truth.stars), detail, legible)
        heading = draw_title(legible(truth.title), WIDTH), draw_scores(truth, legible)
        canvas.paste(Canvas.stacked([*heading, plot.canvas]), 0, 0)
        for number, scene in enumerate(beliefs):
            left, top = number % 2 * self._small.width, self._top + number // 2 * self._row
            canvas.paste(self._panel(scene, detail), left, top)
        legend = draw_legend(star_legend([detail.applied_to(scene) for scene in scenes], truth.stars))
        remark = draw_remark("" if detail == DETAILS[0] else "Some detail is left out.")
        canvas.paste(Canvas.stacked([remark, legend]), 0, self.size[1] - _LEGEND_HEIGHT)
        return canvas.image

    def _panel(self, scene: StarScene, detail: Detail) -> Canvas:
        """The truth has the names and the battles, and a small panel has no room for them."""
        frame = replace(self._small, stars=[replace(star, battle=None) for star in scene.stars])
        plot = draw_plot(scene, frame, replace(detail, has_names=False), self._legible)
        title = scene.title if scene.viewer is None else f"{scene.teams[scene.viewer]} believed"
        panel = Canvas.stacked([draw_title(self._legible(title), frame.width), plot.canvas])
        panel.frame(panel.box, tone(Ink.MUTED, 2))
        return panel
