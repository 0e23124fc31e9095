"""The key to what is on a map, and to nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.model.values import Point
from bot.render.maps.backdrop import is_in_view, outline_zone, tint_zone, zone_ink, zone_kind
from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import short_name
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import Ink, Livery, liveries, tone
from bot.render.maps.panel import MARGIN
from bot.render.maps.plot import Sizes, draw_trail
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.symbols import SHAPE_NAMES, Symbol, symbol_stamp
from bot.render.maps.viewport import Viewport, next_position

_SIZES = (38, 34, 30, 26, 22, 18)
# In ems.
_ROW, _SAMPLE, _GAP = 1.45, 1.7, 0.7


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    draw_sample: Callable[[Canvas, Point, int], None]  # about a centre, with a radius


def legend_entries(scenes: Sequence[Scene], view: Viewport) -> list[Entry]:
    entries: dict[tuple[str, Livery | None], Entry] = {}
    markers: list[Marker] = []
    has_trails = False
    for scene in scenes:
        inside = view.markers_inside(scene)
        markers += inside
        has_trails |= any(m.trail for m in inside) and Sizes.suiting(view, len(inside)).has_trails
        present = {marker.team for marker in scene.markers} | {line.team for line in scene.lines}
        for team, livery in enumerate(liveries(scene.teams)):
            if team in present:
                entries[scene.teams[team], livery] = _symbol_entry(scene.teams[team], Symbol("ship", livery))
    others = _marker_entries(markers)
    if has_trails:
        others.append(Entry("track", _trail))
    for scene in scenes:
        for zone in scene.zones:
            if is_in_view(zone, view):
                others.append(Entry(zone_kind(zone), partial(_zone, zone_kind(zone), zone_ink(zone, scene.teams))))
        for may_fire in sorted({line.may_fire for line in scene.lines}):
            others.append(Entry("may fire" if may_fire else "sees", partial(_sight_line, may_fire)))
    for entry in others:
        entries.setdefault((entry.text, None), entry)
    return list(entries.values())


def legend_height(entries: Sequence[Entry], width: int, most_height: int) -> int:
    return min(_arrange(entries, width, most_height)[2], most_height)


def draw_legend(entries: Sequence[Entry], width: int, height: int) -> Canvas:
    size, places, _ = _arrange(entries, width, height)
    canvas = Canvas(width, height)
    for entry, (left, middle) in zip(entries, places, strict=True):
        entry.draw_sample(canvas, (left + size * (_SAMPLE - 0.2) / 2, middle), round(size * 0.44))
        canvas.text(left + size * _SAMPLE, middle, short_name(entry.text, size), size, Ink.WHITE)
    return canvas


def _arrange(entries: Sequence[Entry], width: int, most_height: int) -> tuple[int, list[Point], int]:
    """The largest type that fits, where the entries go, and the height that they take."""
    for size in _SIZES:
        places = _flow(entries, size, width)
        height = round(places[-1][1] + size * _ROW / 2) + 8 if places else 0
        if height <= most_height:
            break
    return size, places, height


def _flow(entries: Sequence[Entry], size: int, width: int) -> list[Point]:
    places = []
    left, middle = float(MARGIN), size * _ROW / 2
    for entry in entries:
        length = size * _SAMPLE + text_width(short_name(entry.text, size), size)
        if left + length > width - MARGIN:
            left, middle = MARGIN, middle + size * _ROW
        places.append((left, middle))
        left += length + size * _GAP
    return places


def _marker_entries(markers: Sequence[Marker]) -> list[Entry]:
    plain = Livery(Ink.MUTED)
    is_contact = {marker.shape: marker.team is None for marker in markers}
    entries = [
        _symbol_entry(name, Symbol(shape, Livery(Ink.WHITE) if is_contact[shape] else plain))
        for shape, name in SHAPE_NAMES.items()
        if shape in is_contact
    ]
    marks = [
        (any(m.stale for m in markers), _symbol_entry("stale", Symbol(None, plain, stale=True))),
        (any(m.active for m in markers), _symbol_entry("active sensors", Symbol(None, plain, active=True))),
        (any(m.destroyed for m in markers), _symbol_entry("destroyed", Symbol(None, plain, destroyed=True))),
        (any(map(next_position, markers)), Entry("next turn", _arrow)),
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
    canvas.line(*_across(centre, radius), tone(Ink.MUTED), 3, 0 if may_fire else radius * 0.55)


def _zone(kind: str, ink: Ink, canvas: Canvas, centre: Point, radius: int) -> None:
    tint_zone(canvas, centre, radius * 1.2, kind, ink)
    outline_zone(canvas, centre, radius * 1.2, kind, ink)
