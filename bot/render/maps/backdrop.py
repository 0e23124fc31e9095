"""What lies under the markers: zones, the grid and range rings. Each returns the labels that it wants."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.model.values import Point
from bot.names import fold
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, short_name
from bot.render.maps.geometry import Box, between, visible_arc, visible_disc
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import Ink, liveries, tone
from bot.render.maps.scene import Arcs, Area
from bot.render.maps.viewport import Viewport
from bot.rules.space import BAND_WIDTH
from bot.text import number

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


def draw_zones(canvas: Canvas, view: Viewport, zones: Sequence[Area], teams: Sequence[str], size: int) -> list[Caption]:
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
        text = short_name(zone.name, size) + (f" −{zone.penalty}" if zone.penalty else "")
        is_too_small_for_its_name = radius < max(2 * size, text_width(text, size) / 2 + size / 3)
        if is_too_small_for_its_name and view.box.holds(centre):
            captions.append(Caption(text, size, ink, [centre], radius, names=1))
            continue
        anchors = [centre, *visible_arc(centre, radius, view.box, 2 * size)]
        inner = view.box.grown(-3 * size)
        anchors += [spot for spot in _spots(inner) if math.dist(spot, centre) < radius]
        captions.append(Caption(text, size, ink, anchors, names=1))
    return captions


def draw_grid(canvas: Canvas, view: Viewport, size: int) -> list[Caption]:
    """Numbered along the bottom and the left, where there is room."""
    farthest = max(map(abs, view.centre)) + view.width / view.scale
    step = view.round_length(max(view.width / 7, text_width(f"−{farthest:.0f}", size) + 2 * size))
    captions = []
    for x in _multiples(step, view.centre[0], view.width / 2 / view.scale):
        across = round(view.pixel(x, 0)[0])
        canvas.fill(Box(across, 0, across + 1, view.height), tone(Ink.MUTED, 1))
        captions.append(Caption(_coordinate(x), size, Ink.MUTED, [(across, view.height - 0.6 * size - 6)]))
    for y in _multiples(step, view.centre[1], view.height / 2 / view.scale):
        down, text = round(view.pixel(0, y)[1]), _coordinate(y)
        canvas.fill(Box(0, down, view.width, down + 1), tone(Ink.MUTED, 1))
        captions.append(Caption(text, size, Ink.MUTED, [(text_width(text, size) / 2 + 10, down)]))
    return captions


def tint_arcs(canvas: Canvas, view: Viewport, arcs: Arcs) -> None:
    for arc, reaches in arcs.reaches.items():
        if reaches:
            canvas.polygon([view.pixel(*at) for at in (arcs.centre, *arcs.rim(arc, max(reaches)))], tone(Ink.RING, 1))


def draw_arcs(canvas: Canvas, view: Viewport, arcs: Arcs, size: int) -> list[Caption]:
    """The edges of each, and a line where any of its weapons stops."""
    centre, captions = view.pixel(*arcs.centre), []
    for arc, reaches in arcs.reaches.items():
        rim = [view.pixel(*at) for at in arcs.rim(arc, max(reaches, default=BAND_WIDTH))]
        for end in (rim[0], rim[-1]):
            canvas.line(centre, end, tone(Ink.RING, 5), 3)
        for reach in reaches:
            for start, end in pairwise(arcs.rim(arc, reach)):
                canvas.line(view.pixel(*start), view.pixel(*end), tone(Ink.RING, 6), 4)
        anchors = [between(centre, rim[step], share) for share in (0.85, 0.7, 1.1, 0.5, 0.3) for step in (6, 4, 8)]
        captions.append(Caption(f"{arc} {max(reaches)} MU" if reaches else arc, size, Ink.RING, anchors))
    return captions


def ring_spacing(view: Viewport) -> float:
    return view.round_length(_CLOSEST_RINGS, BAND_WIDTH)


def draw_rings(canvas: Canvas, view: Viewport, origin: Point, size: int) -> list[Caption]:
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
            captions.append(Caption(number(ring * spacing), size, Ink.RING, [best, *anchors]))
    return captions


def _spots(box: Box) -> list[Point]:
    xs = (box.middle[0], box.left, box.right)
    return [(x, y) for y in (box.top, box.bottom, box.middle[1]) for x in xs]


def _multiples(step: float, middle: float, reach: float) -> list[float]:
    return [step * n for n in range(math.ceil((middle - reach) / step), math.floor((middle + reach) / step) + 1)]


def _coordinate(value: float) -> str:
    return number(value).replace("-", "−")
