"""The map itself, without its heading or legend."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode

from bot.basics.text import grouped
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box, clip_segment
from bot.render.maps.lettering import line_height
from bot.render.maps.palette import Ink, Livery
from bot.render.maps.placement import place_labels
from bot.render.maps.stars.budget import Detail
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.labels import Label, Name, Stack, in_rows, name_label
from bot.render.maps.stars.lanes import draw_lanes, draw_routes, draw_territory
from bot.render.maps.stars.room import Room
from bot.render.maps.stars.scene import Star, StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.symbols import Kind, battle_stamp, draw_nebula, kind_of, reach_of, system_stamp
from bot.render.maps.stars.tags import tag_stamp, tags_by_system

Legible = Callable[[str], str]  # gives a name with stand-ins for what the font lacks
_MOST_NAMED = 80  # Among more systems than this, only homes and keys have room for a name.
_RETRIES = 3


@dataclass(frozen=True, slots=True)
class Plot:
    canvas: Canvas
    labels: list[tuple[Label, Box]]
    is_whole: bool  # Nothing was left out for want of room.


def usual_incomes(stars: Sequence[Star]) -> dict[Kind, int]:
    """The legend gives these, so that only a system that pays something else needs a figure of its own."""
    return {kind: mode(star.income for star in alike) for kind, alike in grouped(stars, kind_of).items()}


def draw_plot(whole: StarScene, frame: Frame, detail: Detail, legible: Legible) -> Plot:
    canvas, scene, sides = Canvas(frame.width, frame.height), detail.applied_to(whole), lettered_liveries(whole.teams)
    if not detail.has_systems:
        return Plot(canvas, [], is_whole=False)
    draw_territory(canvas, scene, frame, sides)
    for star in frame.stars:
        if star.nebula:
            draw_nebula(canvas, frame.spots[star.name], frame.radius)
    canvas.keep_ground()
    ends = ((frame.spots[start], frame.spots[end]) for start, end in scene.lanes)
    lanes = [lane for lane in ends if clip_segment(*lane, frame.box)]
    draw_lanes(canvas, lanes, frame.radius)
    arrows, letters = draw_routes(canvas, scene, frame, sides)
    for (kind, owner), stars in grouped(frame.stars, lambda star: (kind_of(star), star.owner)).items():
        stamp = system_stamp(kind, None if owner is None else sides[owner], frame.radius)
        for star in stars:
            canvas.stamp(stamp, frame.spots[star.name])

    is_crowded, room = len(frame.stars) > _MOST_NAMED, Room(frame, lanes, arrows)
    named = [star for star in frame.stars if detail.has_names and (star.home or star.key or not is_crowded)]
    for size in frame.type_sizes[-1:] if is_crowded else frame.type_sizes:
        wanted: list[Label] = [*_stacks(scene, frame, sides, size), *_names(named, frame, size, legible)]
        if len(labels := _placed(wanted, frame, room, letters)) == len(wanted):
            break
    for label, box in labels:
        label.draw(canvas, box)
    return Plot(canvas, labels, len(labels) == len(wanted) and len(named) == len(frame.stars) and scene == whole)


def _placed(labels: Sequence[Label], frame: Frame, room: Room, letters: Sequence[Box]) -> list[tuple[Label, Box]]:
    """Those left without a place choose first in another try. If no try fits them all, the first stands."""
    queue, tries = [(label, room.request(label)) for label in labels], []
    for _ in range(1 + _RETRIES):
        places = place_labels((request for _, request in queue), frame.box, [*room.symbols.values(), *letters])
        pairs = list(zip(queue, places, strict=True))
        tries.append([(label, place.box) for (label, _), place in pairs if place])
        if all(places):
            return tries[-1]
        queue = [entry for entry, _ in sorted(pairs, key=lambda pair: pair[1] is not None)]
    return tries[0]


def _names(stars: Sequence[Star], frame: Frame, size: int, legible: Legible) -> Iterator[Name]:
    usual = usual_incomes(frame.stars)
    for star in sorted(stars, key=lambda star: (not star.home, not star.key)):
        income = None if star.income == usual[kind_of(star)] else star.income
        yield name_label(star.name, legible(star.name), income, size)


def _stacks(scene: StarScene, frame: Frame, sides: Sequence[Livery], size: int) -> list[Stack]:
    """The largest first, as they are the hardest to place."""
    tags, stacks = tags_by_system(scene, sides), []
    for star in frame.stars:
        stamps = [(tag_stamp(tag, size), tag.ink) for tag in tags.get(star.name, ())]
        if star.battle:
            stamps.insert(0, (battle_stamp(star.battle == "running", line_height(size) + 2), Ink.ORANGE))
        if stamps:
            stacks.append(Stack(star.name, in_rows(stamps), frame.spots[star.name], reach_of(star) * frame.radius))
    return sorted(stacks, key=lambda stack: -stack.extent[0] * stack.extent[1])
