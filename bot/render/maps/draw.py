"""A scene as a PNG, and in words for those who cannot see it."""

from collections import Counter
from collections.abc import Sequence

from bot.basics.names import tidy
from bot.basics.text import clip, counted, listing, number, point
from bot.render.maps.backdrop import zone_kind
from bot.render.maps.budget import DETAILS, Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.framing import extent_of
from bot.render.maps.legend import draw_legend, legend_entries
from bot.render.maps.panel import draw_views, views_of
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.stand_ins import StandIns
from bot.render.maps.symbols import SHAPE_NAMES
from bot.render.maps.viewport import Viewport

_HEIGHT, _HEIGHT_WITH_CLOSER = 1280, 1640
MOST_BYTES = 299_000
_LONGEST_ALT_TEXT = 1024


def draw_map(scene: Scene) -> bytes:
    scene = StandIns().applied_to(scene)
    view, closer = map_views(scene)
    attempts = (_paint(detail.applied_to(scene), view, closer, detail) for detail in DETAILS)
    return next(png for png in attempts if len(png) <= MOST_BYTES)


def alt_text(scene: Scene) -> str:
    """Totals, then contacts, known objects and zones one by one while there is room."""
    totals = Counter(marker.team for marker in scene.markers)
    counts = [counted(totals.pop(None), "contact")] if None in totals else []
    counts += [
        f"{counted(n, 'object')} of {_name(scene.teams[team])}" for team, n in totals.items() if team is not None
    ]
    text = f"Map: {clip(tidy(scene.title), 120)}. Course 12 is up. It shows {listing(counts) or 'no objects'}."
    markers = sorted(scene.markers, key=lambda marker: marker.team is not None)
    details = [_describe(marker, scene.teams) for marker in markers]
    details += [
        f"{_name(zone.name)}: {zone_kind(zone)} at {point(zone.x, zone.y)}, radius {number(zone.radius)} MU."
        for zone in scene.zones
    ]
    return told_while_room(text, details)


def told_while_room(text: str, details: Sequence[str]) -> str:
    """An image's description, with as many of the details as Discord takes."""
    for told, detail in enumerate(details):
        rest = f" And {len(details) - told} more."
        if len(text) + 1 + len(detail) + len(rest) > _LONGEST_ALT_TEXT:
            return clip(text + rest, _LONGEST_ALT_TEXT)
        text += f" {detail}"
    return text


def map_views(scene: Scene) -> tuple[Viewport, Viewport | None]:
    return views_of(scene, extent_of(scene), _HEIGHT, _HEIGHT_WITH_CLOSER)


def _paint(scene: Scene, view: Viewport, closer: Viewport | None, detail: Detail) -> bytes:
    legend = draw_legend(legend_entries([(scene, view)]))
    return Canvas.stacked([*draw_views(scene, view, closer, detail), legend]).png()


def _name(name: str) -> str:
    return clip(tidy(name), 40)


def _describe(marker: Marker, teams: Sequence[str]) -> str:
    side = "" if marker.team is None else f"{_name(teams[marker.team])} "
    facts = [f"{side}{SHAPE_NAMES[marker.shape]} at {point(marker.x, marker.y)}"]
    if marker.course is not None and not marker.destroyed:
        facts.append(f"course {number(marker.course)}")
    if marker.velocity is not None and not marker.destroyed:
        facts.append(f"velocity {number(marker.velocity)}")
    if marker.hull is not None:
        facts.append(f"{marker.hull:.0%} of its hull left")
    states = {"active sensors": marker.active, "stale": marker.stale, "destroyed": marker.destroyed}
    facts += [state for state, holds in states.items() if holds]
    return f"{_name(marker.label)}: {', '.join(facts)}."
