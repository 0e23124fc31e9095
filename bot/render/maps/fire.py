"""Lines of sight and of fire. Each kind has a stroke of its own, so that none depends on its colour."""

import math
from collections.abc import Sequence

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import between, clip_segment, direction, polar
from bot.render.maps.palette import Ink, Livery, tone
from bot.render.maps.scene import FireKind, Scene
from bot.render.maps.viewport import Viewport

# Kinds that come later in this list are drawn on top, and are the last to be left out of a crowded map.
FIRE_NAMES: dict[FireKind, str] = {
    "fire": "last turn's fire",
    "missile": "last turn's salvo",
    "possible": "can fire",
    "incoming": "attacked from",
    "ordered": "ordered fire",
}
_MOST_LINES = 120
_BOLT = 72  # pixels


def draw_lines(canvas: Canvas, view: Viewport, scene: Scene, sides: Sequence[Livery], radius: int) -> int:
    """Returns how many were left out."""
    fire = sorted(scene.fire, key=lambda line: list(FIRE_NAMES).index(line.kind))[-_MOST_LINES:]
    sights = sorted(scene.lines, key=lambda line: (not line.may_fire, math.dist(line.start, line.end)))[:_MOST_LINES]
    for sight in reversed(sights):
        start, end = view.pixel(*sight.start), view.pixel(*sight.end)
        # Each line is shifted to its right, so that two ships that see each other show both lines.
        right = direction(start, end) + math.pi / 2
        draw_sight(canvas, polar(start, 4, right), polar(end, 4, right), sight.may_fire, sides[sight.team].ink)
    for line in fire:
        ink = fire_ink(line.kind) if line.team is None else sides[line.team].ink
        start, end = view.pixel(*line.start), view.pixel(*line.end)
        if line.kind == "incoming":
            # Its length is fixed, for a bearing says nothing of range.
            angle = direction(start, end)
            start, end = polar(start, radius + _BOLT, angle), polar(start, radius, angle)
        draw_fire(canvas, start, end, line.kind, ink, radius)
    return len(scene.fire) - len(fire) + len(scene.lines) - len(sights)


def fire_ink(kind: FireKind) -> Ink:
    return Ink.YELLOW if kind in ("possible", "ordered") else Ink.PINK if kind == "incoming" else Ink.DUST


def draw_sight(canvas: Canvas, start: Point, end: Point, may_fire: bool, ink: Ink) -> None:
    canvas.line(start, end, tone(ink, 4), 3, 0 if may_fire else 13)


def draw_fire(canvas: Canvas, start: Point, end: Point, kind: FireKind, ink: Ink, radius: int) -> None:
    """`radius` is that of the symbol at its end."""
    if not (seen := clip_segment(start, end, canvas.box)):
        return
    angle = direction(start, end)
    match kind:
        case "ordered":
            canvas.line(start, polar(end, -1.5 * radius, angle), tone(ink), 6)
            canvas.circle(end, 1.5 * radius, tone(ink), 5)
        case "possible":
            canvas.line(start, polar(end, -1.5 * radius, angle), tone(ink, 6), 4, 18)
            canvas.arrowhead(polar(end, -1.2 * radius, angle), angle, 24, tone(ink, 6))
        case "incoming":
            left, right = (
                polar(between(start, end, at), side, angle + math.pi / 2) for at, side in ((0.4, 11), (0.3, -11))
            )
            canvas.line(start, left, tone(ink), 5)
            canvas.line(left, right, tone(ink), 5)
            canvas.arrow(right, end, tone(ink), 5)
        case "fire" | "missile":
            dots = int(math.dist(*seen) / 16) + 1
            for dot in range(dots):
                canvas.dot(between(*seen, dot / dots), 2, tone(ink, 5))
            if kind == "missile":
                canvas.circle(end, 13, tone(ink, 7), 4)
                return
            for spoke in (0, math.pi / 3, -math.pi / 3):
                canvas.line(polar(end, -15, spoke), polar(end, 15, spoke), tone(ink, 7), 4)
