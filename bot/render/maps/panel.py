"""A plot with its title above, and its scale and notes below."""

from bot.render.maps.backdrop import ring_spacing
from bot.render.maps.budget import Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import squeezed, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.plot import draw_plot
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent, Viewport

MARGIN = 16
_WIDE = 1000


def panel_view(extent: Extent, width: int, height: int) -> Viewport:
    header, footer = _strips(width)
    return Viewport.showing(extent, width - 2 * MARGIN, height - header - footer)


def draw_panel(scene: Scene, view: Viewport, detail: Detail) -> Canvas:
    width = view.width + 2 * MARGIN
    header, footer = _strips(width)
    canvas = Canvas(width, header + view.height + footer)
    plot, notes = draw_plot(scene, view, detail.is_tiny)
    plot.frame(Box(0, 0, view.width - 1, view.height - 1), tone(Ink.MUTED, 3))
    canvas.paste(plot, MARGIN, header)

    size, right = footer * 5 // 8, width - MARGIN
    compass = "↑ course 12" if width > _WIDE else "↑12"
    left = right - text_width(compass, size)
    canvas.text(left, header / 2, compass, size, Ink.MUTED)
    title, title_size = squeezed(scene.title, header * 5 // 8, left - 3 * MARGIN)
    canvas.text(MARGIN, header / 2, title, title_size, Ink.WHITE)

    middle = header + view.height + footer / 2
    room = right - _draw_scale(canvas, view, middle, size) - 2 * MARGIN
    if detail.remark:
        notes.insert(0, detail.remark)
    elif scene.rings is not None and len(notes) < 2 and width > _WIDE:
        notes.insert(0, f"rings {ring_spacing(view):,.0f} MU apart")
    note, size = squeezed(" · ".join(notes), size, room)
    canvas.text(right - text_width(note, size), middle, note, size, Ink.MUTED)
    return canvas


def _strips(width: int) -> tuple[int, int]:
    return (84, 56) if width > _WIDE else (60, 44)


def _draw_scale(canvas: Canvas, view: Viewport, middle: float, size: int) -> float:
    """Returns where it ends."""
    length = view.round_length(view.width / 14)
    end, colour = MARGIN + length * view.scale, tone(Ink.WHITE)
    canvas.fill(Box(MARGIN, middle - 1, end, middle + 2), colour)
    for x in (MARGIN, end):
        canvas.fill(Box(x - 1, middle - 9, x + 1, middle + 10), colour)
    text = f"{length:,.0f} MU"
    canvas.text(end + 12, middle, text, size, Ink.WHITE)
    return end + 12 + text_width(text, size)
