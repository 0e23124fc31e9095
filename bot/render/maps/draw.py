"""A scene as a PNG, and in words for those who cannot see it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.names import tidy
from bot.render.maps.backdrop import is_in_view, zone_kind
from bot.render.maps.budget import DETAILS, Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.framing import crowd_in, extent_of
from bot.render.maps.legend import draw_legend, legend_entries
from bot.render.maps.lettering import WIDTH
from bot.render.maps.panel import draw_panel, panel_view
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.symbols import SHAPE_NAMES
from bot.render.maps.viewport import Viewport
from bot.text import clip, counted, listing, number, point

_HEIGHT, _HEIGHT_ABOVE_CLOSER, _CLOSER_HEIGHT = 1260, 1000, 560
_LEAST_ZOOM = 2
_MOST_BYTES = 299_000
_LONGEST_ALT_TEXT = 1024


def draw_map(scene: Scene) -> bytes:
    view, closer = views_of(scene)
    attempts = (_png(_paint(detail.applied_to(scene), view, closer, detail)) for detail in DETAILS)
    return next(png for png in attempts if len(png) <= _MOST_BYTES)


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
    for told, detail in enumerate(details):
        rest = f" And {len(details) - told} more."
        if len(text) + 1 + len(detail) + len(rest) > _LONGEST_ALT_TEXT:
            return clip(text + rest, _LONGEST_ALT_TEXT)
        text += f" {detail}"
    return text


def views_of(scene: Scene) -> tuple[Viewport, Viewport | None]:
    """The whole map, and a closer view if ships crowd and it would show them much larger."""
    extent = extent_of(scene)
    whole = panel_view(extent, WIDTH, _HEIGHT)
    if (crowd := crowd_in(scene, whole)) and (
        closer := panel_view(crowd, WIDTH, _CLOSER_HEIGHT)
    ).scale >= _LEAST_ZOOM * whole.scale:
        return panel_view(extent, WIDTH, _HEIGHT_ABOVE_CLOSER), closer
    return whole, None


def _paint(scene: Scene, view: Viewport, closer: Viewport | None, detail: Detail) -> Image.Image:
    parts = [draw_panel(scene, view, detail, closer)]
    if closer:
        zones = [zone for zone in scene.zones if is_in_view(zone, closer)]
        boxed = replace(
            scene, title="Closer view of the box", markers=closer.markers_inside(scene), zones=zones, rings=None
        )
        parts.append(draw_panel(boxed, closer, detail))
    return Canvas.stacked([*parts, draw_legend(legend_entries([(scene, view)]))]).finished()


def _png(image: Image.Image) -> bytes:
    output = BytesIO()
    image.save(output, "PNG", compress_level=4)
    return output.getvalue()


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
