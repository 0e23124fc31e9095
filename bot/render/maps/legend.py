"""The key to what is on a map, and to nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.model.values import Point
from bot.render.maps.backdrop import outline_zone, tint_zone, zone_ink, zone_kind, zones_inside
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import draw_gauge, short_name
from bot.render.maps.fire import FIRE_NAMES, draw_fire, draw_sight, fire_ink
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, text_width
from bot.render.maps.moves import draw_trail, fire_ends, trail_of
from bot.render.maps.palette import Ink, Livery, liveries, tone
from bot.render.maps.plot import Sizes
from bot.render.maps.scene import FireKind, Marker, Scene
from bot.render.maps.symbols import SHAPE_NAMES, Symbol, symbol_stamp
from bot.render.maps.viewport import Viewport, next_position

_MARGIN, _ROW, _SAMPLE, _GAP, _RADIUS = 16, 50, 66, 24, 17


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    draw_sample: Callable[[Canvas, Point, int], None]  # about a centre, with a radius


def legend_entries(panels: Sequence[tuple[Scene, Viewport]]) -> list[Entry]:
    entries: dict[tuple[str, Livery | None], Entry] = {}
    markers: list[Marker] = []
    has_trails = False
    for scene, view in panels:
        inside = view.markers_inside(scene)
        markers += inside
        fired = fire_ends(scene)
        has_trails |= any(trail_of(m, fired) for m in inside) and Sizes.suiting(view, len(inside)).has_trails
        present = {marker.team for marker in scene.markers} | {line.team for line in scene.lines}
        for team, livery in enumerate(liveries(scene.teams)):
            if team in present:
                entries[scene.teams[team], livery] = _symbol_entry(scene.teams[team], Symbol("ship", livery, 3))
    others = _marker_entries(markers)
    if has_trails:
        others.append(Entry("track", _trail))
    for scene, view in panels:
        for zone in zones_inside(scene, view):
            others.append(Entry(zone_kind(zone), partial(_zone, zone_kind(zone), zone_ink(zone, scene.teams))))
        for may_fire in sorted({line.may_fire for line in scene.lines}):
            others.append(Entry("may fire" if may_fire else "sees", partial(_sight_line, may_fire)))
        kinds = {line.kind for line in scene.fire}
        others += [Entry(name, partial(_fire, kind)) for kind, name in FIRE_NAMES.items() if kind in kinds]
    for entry in others:
        entries.setdefault((entry.text, None), entry)
    return list(entries.values())


def draw_legend(entries: Sequence[Entry]) -> Canvas:
    places = []
    left, middle = _MARGIN, _ROW // 2
    for entry in entries:
        text = short_name(entry.text, SMALLEST_TEXT)
        length = _SAMPLE + text_width(text, SMALLEST_TEXT)
        if left + length > WIDTH - _MARGIN:
            left, middle = _MARGIN, middle + _ROW
        places.append((entry, text, left, middle))
        left += length + _GAP
    canvas = Canvas(WIDTH, middle + _ROW // 2 + 8)
    for entry, text, left, middle in places:
        entry.draw_sample(canvas, (left + _SAMPLE / 2 - 4, middle), _RADIUS)
        canvas.text(left + _SAMPLE, middle, text, SMALLEST_TEXT, Ink.WHITE)
    return canvas


def _marker_entries(markers: Sequence[Marker]) -> list[Entry]:
    plain = Livery(Ink.MUTED)
    is_contact = {
        marker.shape: marker.team is None for marker in markers if marker.shape != "ship" and not marker.destroyed
    }
    entries = [
        _symbol_entry(name, Symbol(shape, Livery(Ink.WHITE) if is_contact[shape] else plain))
        for shape, name in SHAPE_NAMES.items()
        if shape in is_contact
    ]
    marks = [
        (any(m.stale for m in markers), _symbol_entry("stale", Symbol(None, plain, stale=True))),
        (any(m.active for m in markers), _symbol_entry("active sensors", Symbol(None, plain, active=True))),
        (any(m.destroyed for m in markers), _symbol_entry("wreck or gone", Symbol(None, plain, destroyed=True))),
        (any(m.hull is not None for m in markers), Entry("hull left", _gauge)),
        (any(next_position(m) and not m.bow_ahead for m in markers), Entry("next turn", _arrow)),
        (any(m.bow_ahead for m in markers), _symbol_entry("ordered move", Symbol("ship", plain, 3, ghost=True))),
    ]
    return entries + [entry for is_shown, entry in marks if is_shown]


def _symbol_entry(text: str, symbol: Symbol) -> Entry:
    shrink = min(1, 1.4 / symbol.reach)
    return Entry(
        text, lambda canvas, centre, radius: canvas.stamp(symbol_stamp(symbol, round(radius * shrink)), centre)
    )


def _across(centre: Point, radius: int) -> tuple[Point, Point]:
    return (centre[0] - 1.5 * radius, centre[1]), (centre[0] + 1.5 * radius, centre[1])


def _arrow(canvas: Canvas, centre: Point, radius: int) -> None:
    canvas.arrow(*_across(centre, radius), tone(Ink.MUTED), 4)


def _trail(canvas: Canvas, centre: Point, radius: int) -> None:
    start, end = _across(centre, radius)
    draw_trail(canvas, [start, centre, end, end], Ink.WHITE, 4)


def _sight_line(may_fire: bool, canvas: Canvas, centre: Point, radius: int) -> None:
    draw_sight(canvas, *_across(centre, radius), may_fire, Ink.WHITE)


def _fire(kind: FireKind, canvas: Canvas, centre: Point, radius: int) -> None:
    start, end = _across(centre, radius)
    if kind not in ("possible", "incoming"):
        end = end[0] - 12, end[1]  # room for the ring or the burst
    draw_fire(canvas, start, end, kind, fire_ink(kind), 8 if kind == "ordered" else 0)


def _gauge(canvas: Canvas, centre: Point, radius: int) -> None:
    draw_gauge(canvas, Box.around(centre, 1.5 * radius, 7), 0.6, Ink.MUTED)


def _zone(kind: str, ink: Ink, canvas: Canvas, centre: Point, radius: int) -> None:
    tint_zone(canvas, centre, radius * 1.2, kind, ink)
    outline_zone(canvas, centre, radius * 1.2, kind, ink)
