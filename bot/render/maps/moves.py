"""Where a marker has been, and where it will be next turn."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Pin
from bot.render.maps.geometry import clip_segment, direction, polar
from bot.render.maps.palette import Ink, Livery, tone
from bot.render.maps.placement import Segment
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.symbols import Symbol, symbol_stamp
from bot.render.maps.viewport import Viewport, next_position

_LONGEST_TRAIL = 4


def fire_ends(scene: Scene) -> set[Point]:
    return {end for line in scene.fire for end in (line.start, line.end)}


def trail_of(marker: Marker, fired: set[Point]) -> list[Point]:
    """The track to draw. If the map shows fire, only markers that fired or were fired at get one, of a single move."""
    return [point for point in marker.trail[-1:] if point in fired] if fired else marker.trail[-_LONGEST_TRAIL:]


def draw_trail(canvas: Canvas, points: Sequence[Point], ink: Ink, stroke: int) -> None:
    for start, end in pairwise(points):
        canvas.line(start, end, tone(ink, 3), stroke - 1)
    for point in points[:-1]:
        canvas.dot(point, stroke, tone(ink, 4))


def draw_course(canvas: Canvas, view: Viewport, pin: Pin, width: int) -> list[Segment]:
    """Returns the strokes that labels should keep off."""
    if (destination := next_position(pin.marker)) is None:
        return []
    tip, colour = view.pixel(*destination), tone(pin.symbol.livery.ink, 7)
    angle, head = direction(pin.at, tip), 5 * width
    shortest = 0.8 * pin.reach + head
    if bow := pin.marker.bow_ahead:
        canvas.line(pin.at, polar(tip, -0.7 * pin.radius, angle), colour, width)
        canvas.stamp(
            symbol_stamp(Symbol("ship", Livery(pin.symbol.livery.ink), bow, ghost=True), pin.radius * 3 // 4), tip
        )
    elif math.dist(pin.at, tip) < shortest:
        # The move would hide under the symbol: a head with no shaft still shows the course.
        tip = polar(pin.at, shortest, angle)
        canvas.arrowhead(tip, angle, head, colour)
    else:
        canvas.arrow(pin.at, tip, colour, width)
    barbs = [polar(tip, -head, angle + turn) for turn in (-0.5, 0.5)]
    return [stroke for end in (pin.at, *barbs) if (stroke := clip_segment(end, tip, view.box))]
