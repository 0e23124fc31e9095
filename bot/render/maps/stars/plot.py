"""The map itself, without its heading or legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mode

from bot.basics.text import grouped
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box, clip_segment
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, line_height
from bot.render.maps.palette import Livery
from bot.render.maps.stars.budget import Detail
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.labels import Label, Name, Room, Stack, name_label, stacked
from bot.render.maps.stars.lanes import draw_lanes, draw_routes, draw_territory
from bot.render.maps.stars.scene import Star, StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.symbols import Kind, battle_stamp, draw_nebula, kind_of, system_stamp
from bot.render.maps.stars.tags import tag_stamp, tags_by_system

Legible = Callable[[str], str]  # gives a name with stand-ins for what the font lacks
_SIZES, _SIZES_IN_PANEL = (SMALLEST_TEXT, 32, 27), (30, 24)
_MOST_FITTED = 60  # Among more systems than this, no size of type would fit every label.


@dataclass(frozen=True, slots=True)
class Plot:
    canvas: Canvas
    labels: list[tuple[Label, Box]]
    is_whole: bool  # nothing was left out for want of room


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
    room = Room(frame, lanes, draw_routes(canvas, scene, frame, sides))
    for (kind, owner), stars in grouped(frame.stars, lambda star: (kind_of(star), star.owner)).items():
        stamp = system_stamp(kind, None if owner is None else sides[owner], frame.radius)
        for star in stars:
            canvas.stamp(stamp, frame.spots[star.name])
    labels, all_fit = _fit_labels(scene, frame, room, sides, legible if detail.has_names else None)
    for label, box in labels:
        label.draw(canvas, box)
    return Plot(canvas, labels, all_fit and detail.has_names and scene == whole)


def _fit_labels(
    scene: StarScene, frame: Frame, room: Room, sides: Sequence[Livery], legible: Legible | None
) -> tuple[list[tuple[Label, Box]], bool]:
    """In the largest type in which they all fit. Failing that, tags matter more than names."""
    sizes = _SIZES if frame.width == WIDTH else _SIZES_IN_PANEL
    can_fit = len(frame.stars) <= _MOST_FITTED
    for size in sizes if can_fit else sizes[-1:]:
        names, stacks = _names(frame, size, legible) if legible else [], _stacks(scene, frame, sides, size)
        # Names choose first if they can, so that they stay put from turn to turn.
        orders: list[list[Label]] = [[*names, *stacks]] if can_fit and names and stacks else []
        for labels in (*orders, [*stacks, *names]):
            if len(placed := room.place(labels)) == len(labels):
                return placed, True
    return placed, False


def _names(frame: Frame, size: int, legible: Legible) -> list[Name]:
    usual = usual_incomes(frame.stars)
    return [
        name_label(star.name, legible(star.name), None if star.income == usual[kind_of(star)] else star.income, size)
        for star in sorted(frame.stars, key=lambda star: (not star.home, not star.key))
    ]


def _stacks(scene: StarScene, frame: Frame, sides: Sequence[Livery], size: int) -> list[Stack]:
    tags, stacks = tags_by_system(scene, sides), []
    for star in frame.stars:
        stamps = [battle_stamp(star.battle == "running", line_height(size) + 2)] if star.battle else []
        if stamps := stamps + [tag_stamp(tag, size) for tag in tags.get(star.name, ())]:
            stacks.append(stacked(star.name, stamps))
    return sorted(stacks, key=lambda stack: -stack.extent[0] * stack.extent[1])
