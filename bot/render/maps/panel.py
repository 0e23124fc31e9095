"""A plot in its frame, with title, rulers, scale and notes; and a second for a closer view."""

from dataclasses import replace

from bot.render.maps.backdrop import ring_spacing, zones_inside
from bot.render.maps.budget import Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.framing import crowds_in
from bot.render.maps.geometry import Box
from bot.render.maps.grid import RULER, draw_rulers
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, fitted, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.plot import draw_plot
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent, Viewport

MARGIN = 10
_HEADER, _FOOTER, _TITLE, _INDENT = 62, 46, 42, 24
_TRIM = _HEADER + RULER + _FOOTER + MARGIN
_CLOSER_SHARES = 0.52, 0.38  # of the height; the larger if most of the fight is in it
_LEAST_ZOOM = 1.7
_COMPASS = "↑12"


def panel_view(extent: Extent, width: int, height: int) -> Viewport:
    return Viewport.showing(extent, width - RULER - 2 * MARGIN, height - _TRIM)


def views_of(scene: Scene, extent: Extent, alone: int, shared: int) -> tuple[Viewport, Viewport | None]:
    """The extent `alone` pixels high or, if ships crowd, it and a closer view that are `shared` high together."""
    whole = panel_view(extent, WIDTH, alone)
    for crowd in crowds_in(scene, extent, whole.scale):
        tall, short = (panel_view(crowd, WIDTH, round(shared * share)) for share in _CLOSER_SHARES)
        holds_most = len(tall.markers_inside(scene)) > len(whole.markers_inside(scene)) * 2 / 3
        closer = tall if holds_most and tall.scale > short.scale else short
        if closer.scale >= _LEAST_ZOOM * whole.scale:
            return panel_view(extent, WIDTH, shared - closer.height - _TRIM), closer
    return whole, None


def draw_views(scene: Scene, view: Viewport, closer: Viewport | None, detail: Detail) -> list[Canvas]:
    if closer is None:
        return [draw_panel(scene, view, detail)]
    markers, zones = closer.markers_inside(scene), zones_inside(scene, closer)
    boxed = replace(scene, title="Closer view of the box", markers=markers, zones=zones, rings=None)
    return [draw_panel(scene, view, detail, closer), draw_panel(boxed, closer, detail)]


def draw_panel(scene: Scene, view: Viewport, detail: Detail, closer: Viewport | None = None) -> Canvas:
    left, width, bottom = MARGIN + RULER, view.width + RULER + 2 * MARGIN, _HEADER + view.height + RULER + _FOOTER
    canvas, right = Canvas(width, bottom + MARGIN), width - _INDENT
    plot, notes = draw_plot(scene, view, detail.is_tiny, closer)
    canvas.paste(plot, left, _HEADER)
    draw_rulers(canvas, view, left, _HEADER)
    canvas.frame(Box(left, _HEADER, width - MARGIN, _HEADER + view.height), tone(Ink.MUTED, 2))
    canvas.fill(Box(MARGIN, 0, width - MARGIN, _HEADER), tone(Ink.MUTED, 1))
    canvas.frame(Box(MARGIN, 0, width - MARGIN, bottom), tone(Ink.MUTED, 4))

    canvas.text_before(right, _HEADER / 2, _COMPASS, SMALLEST_TEXT, Ink.MUTED)
    title = fitted(scene.title, _TITLE, right - text_width(_COMPASS, SMALLEST_TEXT) - 2 * _INDENT)
    canvas.text(_INDENT, _HEADER / 2, title, _TITLE, Ink.WHITE)

    middle = bottom - _FOOTER / 2
    room = right - _draw_scale(canvas, view, middle) - _INDENT
    if detail.remark:
        notes.insert(0, detail.remark)
    elif scene.rings is not None and len(notes) < 2:
        notes.append(f"rings {ring_spacing(view):,.0f} MU apart")
    while notes[1:] and text_width(" · ".join(notes), SMALLEST_TEXT) > room:
        notes.pop()
    canvas.text_before(right, middle, fitted(" · ".join(notes), SMALLEST_TEXT, room), SMALLEST_TEXT, Ink.MUTED)
    return canvas


def _draw_scale(canvas: Canvas, view: Viewport, middle: float) -> float:
    """Returns where it ends."""
    length = view.round_length(view.width / 14)
    end, colour = _INDENT + length * view.scale, tone(Ink.WHITE)
    canvas.fill(Box(_INDENT, middle - 1, end, middle + 2), colour)
    for x in (_INDENT, end):
        canvas.fill(Box(x - 1, middle - 9, x + 1, middle + 10), colour)
    text = f"{length:,.0f} MU"
    canvas.text(end + 12, middle, text, SMALLEST_TEXT, Ink.WHITE)
    return end + 12 + text_width(text, SMALLEST_TEXT)
