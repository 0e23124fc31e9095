"""The table itself: everything inside a map's frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.model.values import Point
from bot.render.maps.backdrop import (
    draw_arcs,
    draw_grid,
    draw_rings,
    draw_zones,
    is_in_view,
    tint_arcs,
    zone_circle,
    zone_ink,
)
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Caption, Pin, marker_captions, short_name
from bot.render.maps.fire import draw_lines
from bot.render.maps.geometry import Box, clip_segment, direction, polar
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, text_width
from bot.render.maps.palette import Ink, Livery, liveries, tone
from bot.render.maps.placement import Segment, place_labels
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.symbols import Symbol, symbol_of, symbol_stamp
from bot.render.maps.viewport import Viewport, next_position
from bot.text import counted

_LONGEST_TRAIL = 4
_MOST_NAMED_OUTSIDE = 6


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
            return cls(SMALLEST_TEXT, 4, 2)
        room = view.width * view.height / max(markers, 1)
        if room > 40_000 and view.width > WIDTH / 2:
            return cls(42, 25, 4, crowded=False, has_trails=True)
        if room > 14_000:
            return cls(SMALLEST_TEXT, 20 if view.width > WIDTH / 2 else 16, 4, crowded=room < 18_000, has_trails=True)
        return cls(SMALLEST_TEXT, 14 if room > 5_000 else 8, 2)


def draw_plot(scene: Scene, view: Viewport, is_tiny: bool, closer: Viewport | None = None) -> tuple[Canvas, list[str]]:
    """The picture, and notes on what it leaves out. What a closer view shows is boxed, and is named there."""
    canvas, sides = Canvas(view.width, view.height), liveries(scene.teams)
    inside = view.markers_inside(scene)
    sizes = Sizes.suiting(view, len(inside), is_tiny)
    pins = []
    for marker in inside:
        symbol = symbol_of(marker, sides)
        pins.append(Pin(marker, symbol, view.pixel(marker.x, marker.y), symbol.reach * sizes.radius))

    zones = [zone for zone in scene.zones if is_in_view(zone, view)]
    if scene.arcs:
        tint_arcs(canvas, view, scene.arcs)
    zone_captions = draw_zones(canvas, view, zones, scene.teams, SMALLEST_TEXT)
    grid_captions = draw_grid(canvas, view, SMALLEST_TEXT)
    arc_captions = draw_arcs(canvas, view, scene.arcs, SMALLEST_TEXT) if scene.arcs else []
    ring_captions = [] if scene.rings is None else draw_rings(canvas, view, scene.rings, SMALLEST_TEXT)
    if closer:
        canvas.frame(view.box_of(closer).grown(sizes.radius), tone(Ink.WHITE, 7))
    fired = fire_ends(scene)
    for pin in pins if sizes.has_trails else ():
        trail = [view.pixel(*point) for point in trail_of(pin.marker, fired)]
        draw_trail(canvas, [*trail, pin.at], pin.symbol.livery.ink, sizes.stroke)
    lines_left_out = draw_lines(canvas, view, scene, sides, sizes.radius)
    arrows = [stroke for pin in pins for stroke in _draw_course(canvas, view, pin, sizes)]
    aimed = (line for line in scene.fire if line.kind in ("ordered", "possible"))
    arrows += filter(None, (clip_segment(view.pixel(*one.start), view.pixel(*one.end), view.box) for one in aimed))
    hints, hint_captions = _draw_edge_hints(canvas, view, scene, sides, SMALLEST_TEXT)

    named_here = [pin for pin in pins if not (closer and closer.box.holds(closer.pixel(*pin.marker.at)))]
    pin_captions, unnamed = marker_captions(named_here, sizes.text, sizes.crowded)
    captions = [*pin_captions, *arc_captions, *hint_captions, *zone_captions, *ring_captions, *grid_captions]
    obstacles = [Box.around(pin.at, pin.reach, pin.reach) for pin in pins] + hints
    # A label could hide a small zone, so labels avoid it as they avoid arrows.
    for (x, y), radius in (zone_circle(zone, view) for zone in zones):
        if radius < 2 * SMALLEST_TEXT:
            arrows += [((x - radius, y), (x + radius, y)), ((x, y - radius), (x, y + radius))]
    places = place_labels([caption.request for caption in captions], view.box.grown(-4), obstacles, arrows)
    for caption, place in zip(captions, places, strict=True):
        if place:
            caption.write(canvas, place)
        else:
            unnamed += caption.names
    # Ships are drawn over small craft, and contacts over everything.
    for pin in sorted(pins, key=lambda pin: (pin.marker.is_live, pin.marker.team is None, pin.marker.shape == "ship")):
        canvas.stamp(symbol_stamp(pin.symbol, sizes.radius), pin.at)

    outside = len(scene.markers) - len(inside)
    notes = [
        "Nothing to show" if not scene.markers and not zones else "",
        f"{outside} off the map" if outside else "",
        f"{unnamed} not labelled" if unnamed else "",
        f"{counted(lines_left_out, 'line')} left out" if lines_left_out else "",
    ]
    return canvas, [note for note in notes if note]


def fire_ends(scene: Scene) -> set[Point]:
    return {end for line in scene.fire for end in (line.start, line.end)}


def trail_of(marker: Marker, fired: set[Point]) -> list[Point]:
    """Once there is fire on the map, only the last move of those that gave or took it."""
    return [point for point in marker.trail[-1:] if point in fired] if fired else marker.trail[-_LONGEST_TRAIL:]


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
    if bow := pin.marker.bow_ahead:
        canvas.line(pin.at, polar(tip, -0.7 * sizes.radius, angle), colour, sizes.stroke)
        canvas.stamp(
            symbol_stamp(Symbol("ship", Livery(pin.symbol.livery.ink), bow, ghost=True), sizes.radius * 3 // 4), tip
        )
    elif math.dist(pin.at, tip) < shortest:
        # The move would hide under the symbol: a head with no shaft still shows the course.
        tip = polar(pin.at, shortest, angle)
        canvas.arrowhead(tip, angle, head, colour)
    else:
        canvas.arrow(pin.at, tip, colour, sizes.stroke)
    barbs = [polar(tip, -head, angle + turn) for turn in (-0.5, 0.5)]
    return [stroke for end in (pin.at, *barbs) if (stroke := clip_segment(end, tip, view.box))]


def _draw_edge_hints(
    canvas: Canvas, view: Viewport, scene: Scene, sides: list[Livery], size: int
) -> tuple[list[Box], list[Caption]]:
    """Points at what is off the map. The first few are named, with their range from its centre."""
    middle, half = view.box.middle, size / 2
    markers = sorted(scene.markers, key=lambda marker: (marker.stale, math.dist(view.centre, marker.at)))
    things = [
        (zone_circle(zone, view)[0], zone.name, zone_ink(zone, scene.teams))
        for zone in scene.zones
        if not is_in_view(zone, view)
    ]
    things[:0] = [(view.pixel(*m.at), m.label, symbol_of(m, sides).livery.ink) for m in markers if not m.destroyed]
    outside = [thing for thing in things if not view.box.holds(thing[0])]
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
            text = short_name(name, size)
            (x, y), aside = edge[1], text_width(text, size) / 2 + size
            anchors = [(x + dx * aside, y + dy * size * 1.3) for dy in (0, 1, -1) for dx in (0, 1, -1)]
            captions.append(Caption(text, size, ink, anchors))
    return boxes, captions
