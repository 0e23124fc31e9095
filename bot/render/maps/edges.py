"""Arrows at a map's edge, which point to what is off it."""

import math
from collections.abc import Sequence

from bot.model.values import Point
from bot.render.maps.backdrop import is_in_view, zone_ink
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, short_name
from bot.render.maps.geometry import Box, clip_segment, direction, polar
from bot.render.maps.lettering import SMALLEST_TEXT
from bot.render.maps.palette import Ink, Livery, tone
from bot.render.maps.scene import Scene
from bot.render.maps.symbols import symbol_of
from bot.render.maps.viewport import Viewport

_MOST_NAMED = 6
_HALF = 18  # of an arrow's length, in pixels
_APART = 110  # nearer than this, arrows are merged


def draw_edge_arrows(
    canvas: Canvas, view: Viewport, scene: Scene, sides: Sequence[Livery]
) -> tuple[list[Box], list[Caption]]:
    """Returns the room that they take, and labels for the first few."""
    markers = sorted(scene.markers, key=lambda marker: (marker.stale, math.dist(view.centre, marker.at)))
    outside = [
        (marker.at, marker.label, symbol_of(marker, sides).livery.ink)
        for marker in markers
        if not marker.destroyed and not view.box.holds(view.pixel(*marker.at))
    ]
    outside += [((z.x, z.y), z.name, zone_ink(z, scene.teams)) for z in scene.zones if not is_in_view(z, view)]
    arrows: dict[Point, tuple[Ink, list[str]]] = {}
    for place, name, ink in outside:
        if ray := clip_segment(view.box.middle, view.pixel(*place), view.box.grown(-1.4 * _HALF)):
            at = next((other for other in arrows if math.dist(other, ray[1]) < _APART), ray[1])
            arrows.setdefault(at, (ink, []))[1].append(name)
    captions = []
    for at, (ink, [first, *rest]) in arrows.items():
        angle = direction(view.box.middle, at)
        canvas.arrowhead(polar(at, _HALF, angle), angle, 2 * _HALF, tone(ink))
        if first:
            text = short_name(first, SMALLEST_TEXT) + (f" +{len(rest)}" if rest else "")
            captions.append(Caption(text, SMALLEST_TEXT, ink, [at], _HALF))
    return [Box.around(at, _HALF, _HALF) for at in arrows], captions[:_MOST_NAMED]
