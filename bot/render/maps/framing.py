"""Which part of the table a map shows, and which part of that needs a closer view."""

import math
from collections.abc import Iterator, Sequence
from itertools import repeat

from bot.model.values import Point
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.viewport import Extent, next_position
from bot.rules.space import BAND_WIDTH

_SMALLEST_SPAN, _SMALLEST_FIGHT, _SMALLEST_CROWD_SPAN = 2 * BAND_WIDTH, BAND_WIDTH, 4
_USEFUL_RADIUS = 3 * BAND_WIDTH
_ENGAGED = 3 * BAND_WIDTH  # this near to an enemy, a ship is in the fight
_IN_COMPANY = 1.5 * BAND_WIDTH  # and so is whatever is this near to that ship
_NEARBY_ZONE = 10 * BAND_WIDTH
_SAME_PLACE = 0.5  # MU; markers this close would overlap in a closer view too
_TOUCHING, _CROWD_RADIUS = 52, 130  # pixels
_SMALLEST_CROWD = 3


def extent_of(scene: Scene) -> Extent:
    if scene.centre is not None:
        return _bounds(_square(scene.centre, scene.radius or _USEFUL_RADIUS), 0)
    if arcs := scene.arcs:
        rims = [point for arc, reaches in arcs.reaches.items() for point in arcs.rim(arc, max(reaches, default=0))]
        near = [m.at for m in scene.markers if m.is_live and math.dist(m.at, arcs.centre) <= _ENGAGED]
        return _bounds([*rims, *near, *_square(arcs.centre, BAND_WIDTH)], 0)
    recent = [marker for marker in scene.markers if marker.is_live or marker.just_lost]
    armed = [marker for marker in recent if marker.shape != "decoy"]
    ships = [marker for marker in armed if not marker.is_small_craft]
    # Under the pool rules a turn opens with every lock lost, so last turn's contacts count as well.
    if fight := _engaged([ship for ship in ships if ship.is_live]) or _engaged(ships) or _engaged(armed):
        wrecks = [marker for marker in scene.markers if marker.destroyed]
        points = _with_moves([marker for marker in armed + wrecks if _gap(marker.at, fight) <= _IN_COMPANY])
        shots = (line for line in scene.fire if line.kind != "incoming")
        points += [line.end for line in shots if _gap(line.end, fight) <= _IN_COMPANY]
        return _bounds(points, _SMALLEST_FIGHT)
    shown = recent or scene.markers
    points = _with_moves(shown)
    if ends := [end for line in scene.fire for end in (line.start, line.end)]:
        return _bounds(points + ends, _SMALLEST_SPAN)
    if scene.rings is not None:
        points += _square(scene.rings, _USEFUL_RADIUS if len(shown) < 2 else BAND_WIDTH)
    points = points or [(zone.x, zone.y) for zone in scene.zones] or _square((0, 0), _USEFUL_RADIUS)
    # A vast or remote zone would shrink the ships to a dot.
    modest = (zone for zone in scene.zones if zone.radius <= 2 * _USEFUL_RADIUS)
    for zone in [zone for zone in modest if _gap((zone.x, zone.y), points) <= _NEARBY_ZONE]:
        points += _square((zone.x, zone.y), zone.radius)
    return _bounds(points, _SMALLEST_SPAN)


def crowds_in(scene: Scene, extent: Extent, scale: float) -> Iterator[Extent]:
    """What a closer view might show: all the ships, those whose symbols pile up, and the thickest pile alone."""
    if scene.centre is not None:
        return
    left, bottom, right, top = extent
    live = [m for m in scene.markers if m.is_live and left <= m.x <= right and bottom <= m.y <= top]
    places, ships = [m.at for m in live], [m.at for m in live if not m.is_small_craft]
    touching, around = _TOUCHING / scale, _CROWD_RADIUS / scale
    piled = [one for one in ships if any(_SAME_PLACE < gap < touching for gap in map(math.dist, places, repeat(one)))]
    # On a tie the last wins, and a side's own ships come after its contacts.
    piles = ([other for other in places if math.dist(one, other) < around] for one in reversed(piled))
    thickest = max(piles, key=len, default=[])
    if len(thickest) >= _SMALLEST_CROWD:
        yield from (_bounds(crowd, _SMALLEST_CROWD_SPAN) for crowd in (ships + thickest, piled + thickest, thickest))


def _with_moves(markers: Sequence[Marker]) -> list[Point]:
    return [point for marker in markers for point in (marker.at, next_position(marker)) if point]


def _engaged(markers: Sequence[Marker]) -> list[Point]:
    """Where the markers are that are about as near to an enemy as any is."""
    teams: dict[int | None, list[Point]] = {}
    for marker in markers:
        teams.setdefault(marker.team, []).append(marker.at)
    if len(teams) < 2:
        return []
    gaps = []
    for team, places in teams.items():
        enemies = [place for other, theirs in teams.items() if other != team for place in theirs]
        gaps += [(_gap(place, enemies), place) for place in places]
    reach = max(_ENGAGED, 1.5 * min(gaps)[0])
    return [place for gap, place in gaps if gap <= reach]


def _gap(place: Point, others: Sequence[Point]) -> float:
    return min(map(math.dist, others, repeat(place)), default=math.inf)


def _square(centre: Point, radius: float) -> list[Point]:
    return [(centre[0] - radius, centre[1] - radius), (centre[0] + radius, centre[1] + radius)]


def _bounds(points: list[Point], least_span: float) -> Extent:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    spare_x, spare_y = (max(0, least_span - max(values) + min(values)) / 2 for values in (xs, ys))
    return min(xs) - spare_x, min(ys) - spare_y, max(xs) + spare_x, max(ys) + spare_y
