"""The key to what is on a star map, and to nothing else."""

from collections.abc import Sequence
from functools import partial

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.legend import Entry
from bot.render.maps.palette import Ink, Stamp
from bot.render.maps.stars.lanes import draw_leg
from bot.render.maps.stars.plot import usual_incomes
from bot.render.maps.stars.scene import Star, StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.symbols import Kind, battle_stamp, draw_nebula, system_stamp
from bot.render.maps.stars.tags import ACTIVE, SHIPS, UNKNOWN, Tag, tag_stamp

_TAG_TEXT, _BATTLE = 27, 40
_KINDS: dict[Kind, str] = {"system": "system", "home": "home", "key": "key scores,"}


def star_legend(scenes: Sequence[StarScene], stars: Sequence[Star]) -> list[Entry]:
    """For what the scenes have at these stars."""
    shown, incomes = {star.name for star in stars}, usual_incomes(stars)
    entries = [
        _stamped(f"{_KINDS[kind]} pays {incomes[kind]}", system_stamp(kind, None, 22 if kind == "system" else 16))
        for kind in _KINDS
        if kind in incomes
    ]
    if any(star.nebula for star in stars):
        entries.append(Entry("nebula", lambda canvas, centre, radius: draw_nebula(canvas, centre, radius * 0.62)))
    for battle, text in (("fought", "battle fought"), ("running", "battle running")):
        if any(star.battle == battle for star in stars):
            entries.append(_stamped(text, battle_stamp(battle == "running", _BATTLE)))
    tags: dict[str, Tag] = {}
    for scene in scenes:
        tags = _tags(scene, shown) | tags
    entries += [_stamped(text, tag_stamp(tag, _TAG_TEXT)) for text, tag in tags.items()]
    longest = max((len(one.route) for scene in scenes for one in scene.forces if one.system in shown), default=0)
    return entries + [Entry("next move", partial(_leg, True)), Entry("later", partial(_leg, False))][:longest]


def _tags(scene: StarScene, shown: set[str]) -> dict[str, Tag]:
    sides, tags = lettered_liveries(scene.teams), dict[str, Tag]()
    forces = [force for force in scene.forces if force.system in shown]
    for force in forces:
        side = sides[force.team]
        if force.team == scene.viewer:
            tags.setdefault("own ships", Tag(SHIPS, side.ink, is_solid=True))
        else:
            tags.setdefault("ships", Tag(side.badge, side.ink, is_solid=True))
    if active := next((force for force in forces if force.active), None):
        tags["active sensors"] = Tag(ACTIVE, sides[active.team].ink, is_solid=True)
    sightings = [sighting for sighting in scene.sightings if sighting.system in shown]
    for sighting in sightings:
        if sighting.team is not None:
            tags.setdefault("ships seen", Tag(sides[sighting.team].badge, sides[sighting.team].ink))
        elif sighting.ships:
            tags["ships counted"] = Tag(f"{UNKNOWN}3", Ink.WHITE)
        else:
            tags["bogey"] = Tag(UNKNOWN, Ink.WHITE)
    if any(sighting.age for sighting in sightings):
        tags["turns ago"] = Tag("−1t", Ink.WHITE, is_old=True)
    return tags


def _stamped(text: str, stamp: Stamp) -> Entry:
    return Entry(text, lambda canvas, centre, radius: canvas.stamp(stamp, centre))


def _leg(is_next: bool, canvas: Canvas, centre: Point, radius: int) -> None:
    x, y = centre
    draw_leg(canvas, (x - 1.6 * radius, y), (x + 1.6 * radius, y), Ink.MUTED, 22, is_next)
