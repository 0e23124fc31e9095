"""A plot with its title above, and its scale and notes below, all in one frame."""

from bot.render.maps.backdrop import ring_spacing
from bot.render.maps.budget import Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, fitted, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.plot import draw_plot
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent, Viewport

MARGIN = 10
_HEADER, _FOOTER, _TITLE, _INDENT = 62, 52, 42, 24
_COMPASS = "↑12"


def panel_view(extent: Extent, width: int, height: int) -> Viewport:
    return Viewport.showing(extent, width - 2 * MARGIN, height - _HEADER - _FOOTER - MARGIN)


def draw_panel(scene: Scene, view: Viewport, detail: Detail, closer: Viewport | None = None) -> Canvas:
    width, bottom = view.width + 2 * MARGIN, _HEADER + view.height + _FOOTER
    canvas, right = Canvas(width, bottom + MARGIN), width - _INDENT
    plot, notes = draw_plot(scene, view, detail.is_tiny, closer)
    canvas.paste(plot, MARGIN, _HEADER)
    canvas.fill(Box(MARGIN, 0, width - MARGIN, _HEADER), tone(Ink.MUTED, 1))
    canvas.frame(Box(MARGIN, 0, width - MARGIN, bottom), tone(Ink.MUTED, 4))

    left = right - text_width(_COMPASS, SMALLEST_TEXT)
    canvas.text(left, _HEADER / 2, _COMPASS, SMALLEST_TEXT, Ink.MUTED)
    canvas.text(_INDENT, _HEADER / 2, fitted(scene.title, _TITLE, left - 2 * _INDENT), _TITLE, Ink.WHITE)

    middle = bottom - _FOOTER / 2
    room = right - _draw_scale(canvas, view, middle, SMALLEST_TEXT) - _INDENT
    if detail.remark:
        notes.insert(0, detail.remark)
    elif scene.rings is not None and len(notes) < 2:
        notes.append(f"rings {ring_spacing(view):,.0f} MU apart")
    while notes[1:] and text_width(" · ".join(notes), SMALLEST_TEXT) > room:
        notes.pop()
    note = fitted(" · ".join(notes), SMALLEST_TEXT, room)
    canvas.text(right - text_width(note, SMALLEST_TEXT), middle, note, SMALLEST_TEXT, Ink.MUTED)
    return canvas


def _draw_scale(canvas: Canvas, view: Viewport, middle: float, size: int) -> float:
    """Returns where it ends."""
    length = view.round_length(view.width / 14)
    end, colour = _INDENT + length * view.scale, tone(Ink.WHITE)
    canvas.fill(Box(_INDENT, middle - 1, end, middle + 2), colour)
    for x in (_INDENT, end):
        canvas.fill(Box(x - 1, middle - 9, x + 1, middle + 10), colour)
    text = f"{length:,.0f} MU"
    canvas.text(end + 12, middle, text, size, Ink.WHITE)
    return end + 12 + text_width(text, size)
