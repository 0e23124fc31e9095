"""The table itself: everything inside a map's frame."""

from dataclasses import dataclass

from bot.basics.text import counted
from bot.render.maps.backdrop import draw_arcs, draw_rings, draw_zones, tint_arcs, zone_circle, zones_inside
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import Pin, marker_captions
from bot.render.maps.edges import draw_edge_arrows
from bot.render.maps.fire import draw_lines
from bot.render.maps.geometry import Box, clip_segment
from bot.render.maps.grid import draw_grid
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH
from bot.render.maps.moves import draw_course, draw_trail, fire_ends, trail_of
from bot.render.maps.palette import Ink, liveries, tone
from bot.render.maps.placement import place_labels
from bot.render.maps.scene import Scene
from bot.render.maps.symbols import symbol_of, symbol_stamp
from bot.render.maps.viewport import Viewport

_BOXED_RADIUS = 15  # of a symbol that a closer view shows again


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


def _layer(pin: Pin) -> tuple[bool, ...]:
    """Higher layers are drawn later: a side's own over contacts, and then ships over small craft."""
    marker = pin.marker
    return marker.is_live, marker.team is not None, not marker.is_small_craft


def draw_plot(scene: Scene, view: Viewport, is_tiny: bool, closer: Viewport | None = None) -> tuple[Canvas, list[str]]:
    """The picture, and notes on what it leaves out. What a closer view shows is boxed, and is named there."""
    canvas, sides = Canvas(view.width, view.height), liveries(scene.teams)
    inside = view.markers_inside(scene)
    sizes = Sizes.suiting(view, len(inside), is_tiny)
    pins, named_here = list[Pin](), list[Pin]()
    for marker in inside:
        is_boxed = closer is not None and closer.box.holds(closer.pixel(*marker.at))
        radius = min(sizes.radius, _BOXED_RADIUS) if is_boxed else sizes.radius
        pins.append(Pin(marker, symbol_of(marker, sides), view.pixel(*marker.at), radius))
        if not is_boxed:
            named_here.append(pins[-1])

    zones = zones_inside(scene, view)
    if scene.arcs:
        tint_arcs(canvas, view, scene.arcs)
    zone_captions = draw_zones(canvas, view, zones, scene.teams)
    draw_grid(canvas, view)
    arc_captions = draw_arcs(canvas, view, scene.arcs) if scene.arcs else []
    ring_captions = [] if scene.rings is None else draw_rings(canvas, view, scene.rings)
    if closer:
        canvas.frame(view.box_of(closer).grown(_BOXED_RADIUS), tone(Ink.WHITE, 7))
    fired = fire_ends(scene)
    for pin in pins if sizes.has_trails else ():
        trail = [view.pixel(*point) for point in trail_of(pin.marker, fired)]
        draw_trail(canvas, [*trail, pin.at], pin.symbol.livery.ink, sizes.stroke)
    lines_left_out = draw_lines(canvas, view, scene, sides, sizes.radius)
    arrows = [stroke for pin in pins for stroke in draw_course(canvas, view, pin, sizes.stroke)]
    aimed = (line for line in scene.fire if line.kind in ("ordered", "possible"))
    arrows += filter(None, (clip_segment(view.pixel(*one.start), view.pixel(*one.end), view.box) for one in aimed))
    edge_arrows, edge_captions = draw_edge_arrows(canvas, view, scene, sides)

    pin_captions, unnamed = marker_captions(named_here, sizes.text, sizes.crowded)
    captions = [*pin_captions, *arc_captions, *edge_captions, *zone_captions, *ring_captions]
    obstacles = [Box.around(pin.at, pin.reach, pin.reach) for pin in pins] + edge_arrows
    # A label could hide a small zone, so labels avoid it as they avoid arrows.
    for (x, y), r in (zone_circle(zone, view) for zone in zones):
        if r < 2 * SMALLEST_TEXT:
            arrows += [((x - r, y), (x + r, y)), ((x, y - r), (x, y + r))]
    places = place_labels([caption.request for caption in captions], view.box.grown(-4), obstacles, arrows)
    for caption, place in zip(captions, places, strict=True):
        if place:
            caption.write(canvas, place)
        else:
            unnamed += caption.names
    for pin in sorted(pins, key=_layer):
        canvas.stamp(symbol_stamp(pin.symbol, pin.radius), pin.at)

    outside = len(scene.markers) - len(inside)
    notes = [
        "Nothing to show" if not scene.markers and not zones else "",
        f"{outside} off the map" if outside else "",
        f"{unnamed} not labelled" if unnamed else "",
        f"{counted(lines_left_out, 'line')} left out" if lines_left_out else "",
    ]
    return canvas, [note for note in notes if note]
