"""A scene as a PNG, and in words for those who cannot see it."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.names import tidy
from bot.render.maps.backdrop import zone_kind
from bot.render.maps.budget import DETAILS, Detail
from bot.render.maps.canvas import Canvas
from bot.render.maps.legend import draw_legend, legend_entries, legend_height
from bot.render.maps.panel import draw_panel, panel_view
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.symbols import SHAPE_NAMES
from bot.render.maps.viewport import Extent, extent_of
from bot.text import clip, counted, listing, number, point

WIDTH, HEIGHT = 1600, 1200
_MOST_MARKERS_IN_A_SQUARE = 24
_MOST_BYTES = 299_000
_TALLEST_LEGEND = 230
_LONGEST_ALT_TEXT = 1024


def draw_map(scene: Scene) -> bytes:
    extent = extent_of(scene)
    attempts = (_png(_paint(detail.applied_to(scene), extent, detail)) for detail in DETAILS)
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


def _width_for(scene: Scene, extent: Extent) -> int:
    """A phone fits a map to its width, so a square one shows a third larger. Crowds need the room for labels."""
    left, bottom, right, top = extent
    is_wide = right - left > 1.2 * (top - bottom)
    return WIDTH if is_wide or len(scene.markers) > _MOST_MARKERS_IN_A_SQUARE else HEIGHT


def _paint(scene: Scene, extent: Extent, detail: Detail) -> Image.Image:
    width = _width_for(scene, extent)
    # The legend's height depends on what is in view, and the view on the height that the legend leaves. So the
    # legend is sized for the shortest possible view, which is zoomed out farthest and shows the most.
    entries = legend_entries([scene], panel_view(extent, width, HEIGHT - _TALLEST_LEGEND))
    panel_height = HEIGHT - legend_height(entries, width, _TALLEST_LEGEND)
    view = panel_view(extent, width, panel_height)
    legend = draw_legend(legend_entries([scene], view), width, HEIGHT - panel_height)
    canvas = Canvas(width, HEIGHT)
    canvas.paste(draw_panel(scene, view, detail), 0, 0)
    canvas.paste(legend, 0, panel_height)
    return canvas.finished()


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
    states = {"active sensors": marker.active, "stale": marker.stale, "destroyed": marker.destroyed}
    facts += [state for state, holds in states.items() if holds]
    return f"{_name(marker.label)}: {', '.join(facts)}."
