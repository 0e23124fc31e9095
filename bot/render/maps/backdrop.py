"""What lies under the markers: zones, the grid and range rings. Each returns the labels that it wants."""

import math
from collections.abc import Sequence

from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, short_name
from bot.render.maps.geometry import Box, between, visible_arc, visible_disc
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import Ink, liveries, tone
from bot.render.maps.viewport import Viewport
from bot.rules.space import BAND_WIDTH, Point, Zone
from bot.text import fold, number

_MOST_RINGS = 10
_SMALLEST_ZONE = 9  # pixels


def zone_kind(zone: Zone) -> str:
    return "clutter" if zone.penalty else "landmark" if zone.side is None else "deployment zone"


def zone_ink(zone: Zone, teams: Sequence[str]) -> Ink:
    for team, livery in zip(teams, liveries(teams), strict=True) if zone.side else ():
        if fold(team) == fold(zone.side or ""):
            return livery.ink
    return Ink.DUST if zone.penalty else Ink.MUTED


def zone_circle(zone: Zone, view: Viewport) -> tuple[Point, float]:
    return view.pixel(zone.x, zone.y), max(zone.radius * view.scale, _SMALLEST_ZONE)


def is_in_view(zone: Zone, view: Viewport) -> bool:
    centre, radius = zone_circle(zone, view)
    return math.dist(centre, view.box.nearest(centre)) <= radius


def draw_zone(canvas: Canvas, centre: Point, radius: float, kind: str, ink: Ink) -> None:
    """Clutter is tinted with a dotted rim, a landmark has a solid rim and a deployment zone a dashed one."""
    if kind != "deployment zone" and (disc := visible_disc(centre, radius, canvas.box)):
        canvas.polygon(disc, tone(ink, 1))
    rim = visible_arc(centre, radius, canvas.box, 10 if kind == "landmark" else 18)
    if kind == "clutter":
        for point in rim:
            canvas.dot(point, 2.5, tone(ink, 6))
    else:
        canvas.curve(rim, tone(ink, 6), 3, dashed=kind != "landmark")


def draw_zones(
    canvas: Canvas, view: Viewport, zones: Sequence[Zone], teams: Sequence[str], size: int
) -> list[Caption]:
    captions = []
    for zone in sorted(zones, key=lambda zone: -zone.radius):
        centre, radius = zone_circle(zone, view)
        ink = zone_ink(zone, teams)
        draw_zone(canvas, centre, radius, zone_kind(zone), ink)
        text = short_name(zone.name, size) + (f" −{zone.penalty}" if zone.penalty else "")
        if radius < 2 * size and view.box.holds(centre):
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
    step = view.round_length(max(5 * size, text_width(f"−{farthest:.0f}", size) + 2 * size))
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


def ring_spacing(view: Viewport) -> float:
    return view.round_length(min(view.width, view.height) / 13, BAND_WIDTH)


def draw_rings(canvas: Canvas, view: Viewport, origin: Point, size: int) -> list[Caption]:
    centre, spacing = view.pixel(*origin), ring_spacing(view)
    # Labels line up towards the farthest corner, which the most rings cross.
    corner = (
        0 if centre[0] > view.width / 2 else view.width,
        0 if centre[1] >= view.height / 2 else view.height,
    )
    captions = []
    for ring in range(1, _MOST_RINGS + 1):
        radius = ring * spacing * view.scale
        rim = visible_arc(centre, radius, view.box, 20)
        if anchors := list(filter(view.box.holds, rim[::2])):
            canvas.curve(rim, tone(Ink.RING, 3), 2)
            best = between(centre, corner, radius / math.dist(centre, corner))
            anchors.sort(key=lambda anchor: math.dist(anchor, best))
            captions.append(Caption(number(ring * spacing), size, Ink.RING, [best, *anchors]))
    return captions


def _spots(box: Box) -> list[Point]:
    xs = (box.middle[0], box.left, box.right)
    return [(x, y) for y in (box.top, box.bottom, box.middle[1]) for x in xs]


def _multiples(step: float, middle: float, reach: float) -> list[float]:
    return [
        step * n for n in range(math.ceil((middle - reach) / step), math.floor((middle + reach) / step) + 1)
    ]


def _coordinate(value: float) -> str:
    return number(value).replace("-", "−")
