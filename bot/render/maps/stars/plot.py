"""The map itself, without its heading or legend."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import mode

from bot.basics.text import grouped
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box, clip_segment
from bot.render.maps.lettering import line_height
from bot.render.maps.palette import Ink, Livery
from bot.render.maps.stars.budget import Detail
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.labels import Label, Name, Stack, in_rows, name_label
from bot.render.maps.stars.lanes import draw_lanes, draw_routes, draw_territory
from bot.render.maps.stars.room import Maker, Room
from bot.render.maps.stars.scene import Star, StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.symbols import Kind, battle_stamp, draw_nebula, kind_of, reach_of, system_stamp
from bot.render.maps.stars.tags import tag_stamp, tags_by_system

Legible = Callable[[str], str]  # gives a name with stand-ins for what the font lacks
_MOST_NAMED = 80  # Among more systems than this, only homes and keys have room for a name.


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
    if detail.has_routes:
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

    is_crowded = len(frame.stars) > _MOST_NAMED
    named = [star for star in frame.stars if detail.has_names and (star.home or star.key or not is_crowded)]
    makers = [*_stacks(scene, frame, sides), *_names(named, frame, legible)]
    labels = Room(frame, lanes, arrows, letters).fit(makers, frame.type_sizes[-1 if is_crowded else 0 :])
    # Names come last, so that no pointer strikes one through.
    for label, box in sorted(labels, key=lambda placed: isinstance(placed[0], Name)):
        label.draw(canvas, box)
    return Plot(canvas, labels, len(labels) == len(makers) and len(named) == len(frame.stars) and scene == whole)


def _names(stars: Sequence[Star], frame: Frame, legible: Legible) -> Iterator[Maker]:
    usual = usual_incomes(frame.stars)
    for star in sorted(stars, key=lambda star: (not star.home, not star.key)):
        income = None if star.income == usual[kind_of(star)] else star.income
        yield partial(name_label, star.name, legible(star.name), income)


def _stacks(scene: StarScene, frame: Frame, sides: Sequence[Livery]) -> list[Maker]:
    """The tallest first, as they are the hardest to place."""
    tags, brief = (tags_by_system(scene, sides, is_brief) for is_brief in (False, True))

    def stack(star: Star, size: int) -> Stack:
        chosen = tags if size == frame.type_sizes[0] else brief
        stamps = [(tag_stamp(tag, size), tag.ink) for tag in chosen.get(star.name, ())]
        if star.battle:
            stamps.insert(0, (battle_stamp(star.battle == "running", line_height(size) + 2), Ink.ORANGE))
        return Stack(star.name, in_rows(stamps), frame.spots[star.name], reach_of(star) * frame.radius)

    stars = [star for star in frame.stars if star.battle or star.name in tags]
    return [partial(stack, star) for star in sorted(stars, key=lambda star: -len(tags.get(star.name, ())))]
