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
    arrows: dict[Point, tuple[Ink, list[str]]] = {}

    def spot_for(x: float, y: float) -> Point:
        ray = clip_segment(view.box.middle, view.pixel(x, y), view.box.grown(-1.4 * _HALF))
        assert ray  # it starts inside the box
        edge = ray[1]
        return next((other for other in arrows if math.dist(other, edge) < _APART), edge)

    for marker in sorted(scene.markers, key=lambda marker: (marker.stale, math.dist(view.centre, marker.at))):
        if not marker.destroyed and not view.box.holds(view.pixel(*marker.at)):
            arrows.setdefault(spot_for(*marker.at), (symbol_of(marker, sides).livery.ink, []))[1].append(marker.label)
    # Zones are left out of a shared label's count, as "+1" would read as one more ship.
    for zone in scene.zones:
        if not is_in_view(zone, view):
            arrows.setdefault(spot_for(zone.x, zone.y), (zone_ink(zone, scene.teams), [zone.name]))
    captions = []
    for at, (ink, [first, *rest]) in arrows.items():
        angle = direction(view.box.middle, at)
        canvas.arrowhead(polar(at, _HALF, angle), angle, 2 * _HALF, tone(ink))
        if first:
            text = short_name(first, SMALLEST_TEXT) + (f" +{len(rest)}" if rest else "")
            captions.append(Caption(text, SMALLEST_TEXT, ink, [at], _HALF))
    return [Box.around(at, _HALF, _HALF) for at in arrows], captions[:_MOST_NAMED]
