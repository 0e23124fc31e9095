"""A war as an animated GIF: the truth, and below it what each side believed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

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
# Kept back for each frame that may yet come. Early frames may use all other bytes, so short wars keep all detail.
_BYTES_PER_FRAME = 90_000
_TURN_CENTISECONDS, _LAST_CENTISECONDS = 200, 600
_LEGEND_HEIGHT = 270


def draw_war(frames: Iterable[Sequence[StarScene]]) -> bytes:
    """Every scene is of one map. `star_key_to` the first of them explains any stand-ins."""
    turns = iter(frames)
    if not (first := next(turns, None)):
        raise ValueError("An animation needs at least one frame.")
    layout = _Layout(first)
    animation = Animation(layout.size, _TURN_CENTISECONDS)
    plainness = 0  # It only ever rises, or details would flicker on and off between frames.
    for turn, scenes in enumerate(chain([first], turns), 1):
        if turn > MOST_FRAMES:
            raise ValueError(f"An animation has at most {MOST_FRAMES} frames.")
        allowance = _MOST_BYTES - (MOST_FRAMES - turn) * _BYTES_PER_FRAME
        while not animation.add_within(allowance, layout.paint(scenes, DETAILS[plainness])):
            plainness += 1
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
        canvas.paste(Canvas.stacked([draw_remark(""), legend]), 0, self.size[1] - _LEGEND_HEIGHT)
        return canvas.image

    def _panel(self, scene: StarScene, detail: Detail) -> Canvas:
        """The truth has the names, and a small panel has no room for them."""
        frame = replace(self._small, stars=scene.stars)
        plot = draw_plot(scene, frame, replace(detail, has_names=False), self._legible)
        title = scene.title if scene.viewer is None else f"{scene.teams[scene.viewer]} believed"
        panel = Canvas.stacked([draw_title(self._legible(title), frame.width), plot.canvas])
        panel.frame(panel.box, tone(Ink.MUTED, 2))
        return panel
