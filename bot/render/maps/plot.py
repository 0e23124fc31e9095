"""The table itself: everything inside a map's frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.model.values import Point
from bot.render.maps.backdrop import draw_grid, draw_rings, draw_zones, is_in_view, zone_circle, zone_ink
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, Pin, marker_captions, short_name
from bot.render.maps.geometry import Box, clip_segment, direction, polar
from bot.render.maps.palette import Ink, Livery, liveries, tone
from bot.render.maps.placement import Segment, place_labels
from bot.render.maps.scene import Scene, SightLine
from bot.render.maps.symbols import symbol_of, symbol_stamp
from bot.render.maps.viewport import Viewport, next_position
from bot.text import counted, number

_SIGHT_DASH = 13
_FEW_LINES = 120
_MOST_LINES = 400
_LONGEST_TRAIL = 12
_MOST_NAMED_OUTSIDE = 8


@dataclass(frozen=True, slots=True)
class Sizes:
    text: int
    radius: int
    stroke: int
    crowded: bool = True
    has_trails: bool = False

    @classmethod
    def suiting(cls, view: Viewport, markers: int, is_tiny: bool = False) -> "Sizes":
        """As large as the room for each marker allows."""
        if is_tiny:
            return cls(24, 4, 2)
        room = view.width * view.height / max(markers, 1)
        is_wide = view.width > 1000
        if room > 55_000 and is_wide:
            return cls(44, 23, 5, crowded=False, has_trails=True)
        if room > 18_000 and is_wide:
            return cls(36, 18, 4, crowded=room < 35_000, has_trails=True)
        if room > 7_000:
            return cls(32, 14, 3, crowded=room < 25_000, has_trails=True)
        return cls(30, 11, 2) if room > 2_000 else cls(26, 6, 2)


def draw_plot(scene: Scene, view: Viewport, is_tiny: bool) -> tuple[Canvas, list[str]]:
    """The picture, and notes on what it leaves out."""
    canvas, sides = Canvas(view.width, view.height), liveries(scene.teams)
    inside = view.markers_inside(scene)
    sizes = Sizes.suiting(view, len(inside), is_tiny)
    small_text = sizes.text * 5 // 6
    pins = []
    for marker in inside:
        symbol = symbol_of(marker, sides)
        pins.append(Pin(marker, symbol, view.pixel(marker.x, marker.y), symbol.reach * sizes.radius))

    zones = [zone for zone in scene.zones if is_in_view(zone, view)]
    zone_captions = draw_zones(canvas, view, zones, scene.teams, small_text)
    grid_captions = draw_grid(canvas, view, min(small_text, 30))
    ring_captions = [] if scene.rings is None else draw_rings(canvas, view, scene.rings, small_text)
    lines_left_out = _draw_sight_lines(canvas, view, scene.lines, sides)
    for pin in pins if sizes.has_trails else ():
        trail = [view.pixel(*point) for point in pin.marker.trail[-_LONGEST_TRAIL:]]
        draw_trail(canvas, [*trail, pin.at], pin.symbol.livery.ink, sizes.stroke)
    arrows = [stroke for pin in pins for stroke in _draw_course(canvas, view, pin, sizes)]
    hints, hint_captions = _draw_edge_hints(canvas, view, scene, sides, small_text)

    pin_captions = marker_captions(pins, sizes.text, sizes.crowded)
    captions = [*pin_captions, *zone_captions, *hint_captions, *ring_captions, *grid_captions]
    obstacles = [Box.around(pin.at, pin.reach, pin.reach) for pin in pins] + hints
    # A label could hide a small zone, so labels avoid it as they avoid arrows.
    for (x, y), radius in (zone_circle(zone, view) for zone in zones):
        if radius < 2 * small_text:
            arrows += [((x - radius, y), (x + radius, y)), ((x, y - radius), (x, y + radius))]
    places = place_labels([caption.request for caption in captions], view.box.grown(-4), obstacles, arrows)
    unnamed = 0
    for caption, place in zip(captions, places, strict=True):
        if place:
            caption.write(canvas, place)
        else:
            unnamed += caption.names
    # Ships are drawn over small craft, and contacts over everything.
    for pin in sorted(pins, key=lambda pin: (pin.marker.team is None, pin.marker.shape == "ship")):
        canvas.stamp(symbol_stamp(pin.symbol, sizes.radius), pin.at)

    outside = len(scene.markers) - len(inside)
    notes = [
        "Nothing to show" if not scene.markers and not zones else "",
        f"{outside} off the map" if outside else "",
        f"{unnamed} not labelled" if unnamed else "",
        f"{counted(lines_left_out, 'sight line')} left out" if lines_left_out else "",
    ]
    return canvas, [note for note in notes if note]


def draw_trail(canvas: Canvas, points: Sequence[Point], ink: Ink, stroke: int) -> None:
    for start, end in pairwise(points):
        canvas.line(start, end, tone(ink, 3), stroke - 1)
    for point in points[:-1]:
        canvas.dot(point, stroke, tone(ink, 4))


def _draw_course(canvas: Canvas, view: Viewport, pin: Pin, sizes: Sizes) -> list[Segment]:
    """Returns the strokes that labels should keep off."""
    if (destination := next_position(pin.marker)) is None:
        return []
    tip, colour = view.pixel(*destination), tone(pin.symbol.livery.ink, 7)
    angle, head = direction(pin.at, tip), 5 * sizes.stroke
    shortest = 0.8 * pin.reach + head
    if math.dist(pin.at, tip) < shortest:
        # The move would hide under the symbol: a head with no shaft still shows the course.
        tip = polar(pin.at, shortest, angle)
        canvas.arrowhead(tip, angle, head, colour)
    else:
        canvas.arrow(pin.at, tip, colour, sizes.stroke)
    barbs = [polar(tip, -head, angle + turn) for turn in (-0.5, 0.5)]
    return [stroke for end in (pin.at, *barbs) if (stroke := clip_segment(end, tip, view.box))]


def _draw_sight_lines(canvas: Canvas, view: Viewport, lines: list[SightLine], sides: list[Livery]) -> int:
    """Returns how many were left out. In a thicket, only each side's best line to each object is kept."""
    shown = sorted(lines, key=lambda line: (not line.may_fire, math.dist(line.start, line.end)))
    if len(shown) > _FEW_LINES:
        best: dict[tuple[int, Point], SightLine] = {}
        for line in shown:
            best.setdefault((line.team, line.end), line)
        shown = list(best.values())[:_MOST_LINES]
    width = 3 if len(shown) < 30 else 2
    for line in reversed(shown):
        start, end = view.pixel(*line.start), view.pixel(*line.end)
        # Each keeps to its right, so that two ships that see each other show both lines.
        right = direction(start, end) + math.pi / 2
        colour = tone(sides[line.team].ink, 5)
        canvas.line(polar(start, 4, right), polar(end, 4, right), colour, width, 0 if line.may_fire else _SIGHT_DASH)
    return len(lines) - len(shown)


def _draw_edge_hints(
    canvas: Canvas, view: Viewport, scene: Scene, sides: list[Livery], size: int
) -> tuple[list[Box], list[Caption]]:
    """Points at what is off the map. The nearest are named, with their range from its centre."""
    things = [(view.pixel(m.x, m.y), m.label, symbol_of(m, sides).livery.ink) for m in scene.markers]
    things += [
        (zone_circle(zone, view)[0], zone.name, zone_ink(zone, scene.teams))
        for zone in scene.zones
        if not is_in_view(zone, view)
    ]
    middle, half = view.box.middle, size / 2
    outside = sorted(
        (thing for thing in things if not view.box.holds(thing[0])), key=lambda thing: math.dist(middle, thing[0])
    )
    boxes: list[Box] = []
    captions: list[Caption] = []
    for at, name, ink in outside:
        edge = clip_segment(middle, at, view.box.grown(-size * 0.7))
        if edge is None or any(box.grown(half).holds(edge[1]) for box in boxes):
            continue
        angle = direction(middle, at)
        canvas.arrowhead(polar(edge[1], half, angle), angle, size, tone(ink))
        boxes.append(Box.around(edge[1], half, half))
        if len(captions) < _MOST_NAMED_OUTSIDE:
            text = f"{short_name(name, size)} · {number(math.dist(middle, at) / view.scale, 0)} MU"
            captions.append(Caption(text, size, ink, [edge[1]], half))
    return boxes, captions
