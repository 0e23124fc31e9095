"""What lies under the markers: zones, arcs and range rings. Drawing one returns the labels that it wants."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.basics.names import fold
from bot.basics.text import number
from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, short_name
from bot.render.maps.geometry import Box, between, clip_segment, visible_arc, visible_disc
from bot.render.maps.lettering import SMALLEST_TEXT, text_width
from bot.render.maps.palette import Ink, liveries, tone
from bot.render.maps.scene import Arcs, Area, Scene
from bot.render.maps.viewport import Viewport
from bot.rules.space import BAND_WIDTH

_CLOSEST_RINGS = 90  # pixels
_SMALLEST_ZONE = 9  # pixels


def zone_kind(zone: Area) -> str:
    if zone.objective:
        return "objective"
    return "clutter" if zone.penalty else "landmark" if zone.side is None else "deployment zone"


def zone_ink(zone: Area, teams: Sequence[str]) -> Ink:
    if zone.side:
        for team, livery in zip(teams, liveries(teams), strict=True):
            if fold(team) == fold(zone.side):
                return livery.ink
    return Ink.DUST if zone.penalty else Ink.MUTED


def zone_circle(zone: Area, view: Viewport) -> tuple[Point, float]:
    return view.pixel(zone.x, zone.y), max(zone.radius * view.scale, _SMALLEST_ZONE)


def is_in_view(zone: Area, view: Viewport) -> bool:
    centre, radius = zone_circle(zone, view)
    return math.dist(centre, view.box.nearest(centre)) <= radius


def zones_inside(scene: Scene, view: Viewport) -> list[Area]:
    return [zone for zone in scene.zones if is_in_view(zone, view)]


def tint_zone(canvas: Canvas, centre: Point, radius: float, kind: str, ink: Ink) -> None:
    if kind in ("clutter", "landmark") and (disc := visible_disc(centre, radius, canvas.box)):
        canvas.polygon(disc, tone(ink, 1))


def outline_zone(canvas: Canvas, centre: Point, radius: float, kind: str, ink: Ink) -> None:
    if kind == "clutter":
        for point in visible_arc(centre, radius, canvas.box, 18):
            canvas.dot(point, 3 if radius > 30 else 1, tone(ink, 6))
    elif kind == "objective":
        for ring in (radius, max(radius - 10, 2)):
            canvas.circle(centre, ring, tone(ink, 6), 4)
    else:
        canvas.circle(centre, radius, tone(ink, 6), 3, dashed=kind != "landmark")


def draw_zones(canvas: Canvas, view: Viewport, zones: Sequence[Area], teams: Sequence[str]) -> list[Caption]:
    """Drawn first: their tints are the ground that labels are written on."""
    zones = sorted(zones, key=lambda zone: -zone.radius)
    for zone in zones:
        tint_zone(canvas, *zone_circle(zone, view), zone_kind(zone), zone_ink(zone, teams))
    canvas.keep_ground()
    captions = []
    for zone in zones:
        centre, radius = zone_circle(zone, view)
        ink = zone_ink(zone, teams)
        outline_zone(canvas, centre, radius, zone_kind(zone), ink)
        text = short_name(zone.name, SMALLEST_TEXT) + (f" −{zone.penalty}" if zone.penalty else "")
        half = text_width(text, SMALLEST_TEXT) / 2 + SMALLEST_TEXT / 2
        if radius < max(2 * SMALLEST_TEXT, half) and view.box.holds(centre):
            captions.append(Caption(text, SMALLEST_TEXT, ink, [centre], radius, names=1))
            continue
        # A label centred in here is whole, even for a zone that only grazes the map.
        inner = Box(half, SMALLEST_TEXT, view.width - half, view.height - SMALLEST_TEXT)
        anchors = [centre] if view.box.holds(centre) else []
        anchors += filter(view.box.holds, visible_arc(centre, radius, view.box, 2 * SMALLEST_TEXT))
        anchors += [spot for spot in _spots(inner) if math.dist(spot, centre) < radius]
        captions.append(Caption(text, SMALLEST_TEXT, ink, [inner.nearest(anchor) for anchor in anchors], names=1))
    return captions


def tint_arcs(canvas: Canvas, view: Viewport, arcs: Arcs) -> None:
    for arc, reaches in arcs.reaches.items():
        if reaches:
            canvas.polygon([view.pixel(*at) for at in (arcs.centre, *arcs.rim(arc, max(reaches)))], tone(Ink.RING, 1))


def draw_arcs(canvas: Canvas, view: Viewport, arcs: Arcs) -> list[Caption]:
    """The edges of each, and a line where any of its weapons stops."""
    centre, captions = view.pixel(*arcs.centre), []
    for arc, reaches in arcs.reaches.items():
        rim = [view.pixel(*at) for at in arcs.rim(arc, max(reaches, default=BAND_WIDTH))]
        for end in (rim[0], rim[-1]):
            canvas.line(centre, end, tone(Ink.RING, 5), 3)
        for reach in reaches:
            for start, end in pairwise(arcs.rim(arc, reach)):
                canvas.line(view.pixel(*start), view.pixel(*end), tone(Ink.RING, 6), 4)
        rays = filter(None, (clip_segment(centre, rim[step], view.box) for step in (6, 4, 8, 2, 10)))
        anchors = [between(*ray, share) for ray in rays for share in (0.85, 0.7, 1.15, 0.5)]
        captions.append(Caption(f"{arc} {max(reaches)} MU" if reaches else arc, SMALLEST_TEXT, Ink.RING, anchors))
    return captions


def ring_spacing(view: Viewport) -> float:
    return view.round_length(_CLOSEST_RINGS, BAND_WIDTH)


def draw_rings(canvas: Canvas, view: Viewport, origin: Point) -> list[Caption]:
    centre, spacing = view.pixel(*origin), ring_spacing(view)
    # Labels line up towards the farthest corner, which the most rings cross.
    corner = (0 if centre[0] > view.width / 2 else view.width, 0 if centre[1] >= view.height / 2 else view.height)
    captions = []
    gap = spacing * view.scale
    nearest, farthest = math.dist(centre, view.box.nearest(centre)), math.dist(centre, corner)
    for ring in range(int(nearest / gap) + 1, int(farthest / gap) + 1):
        radius = ring * gap
        canvas.circle(centre, radius, tone(Ink.RING, 2), 2)
        if anchors := list(filter(view.box.holds, visible_arc(centre, radius, view.box, 40))):
            best = between(centre, corner, radius / farthest)
            anchors.sort(key=lambda anchor: math.dist(anchor, best))
            captions.append(Caption(number(ring * spacing), SMALLEST_TEXT, Ink.RING, [best, *anchors]))
    return captions


def _spots(box: Box) -> list[Point]:
    xs = (box.middle[0], box.left, box.right)
    return [(x, y) for y in (box.top, box.bottom, box.middle[1]) for x in xs]
