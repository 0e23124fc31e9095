"""Lanes, the territory that they join up, and the routes along them."""

import math
from collections import Counter
from collections.abc import Sequence

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box, between, direction, polar
from bot.render.maps.palette import Ink, Livery, tone
from bot.render.maps.placement import Segment
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.scene import StarScene
from bot.render.maps.stars.symbols import system_stamp

_TERRITORY, _CORRIDOR = 1.9, 1.5  # in radii: round a system, and the width along a lane


def draw_territory(canvas: Canvas, scene: StarScene, frame: Frame, sides: Sequence[Livery]) -> None:
    owners, reach = {star.name: star.owner for star in frame.stars}, frame.radius * _TERRITORY
    for start, end in scene.lanes:
        if (owner := owners.get(start)) is not None and owner == owners.get(end):
            canvas.line(
                frame.spots[start], frame.spots[end], tone(sides[owner].ink, 1), round(_CORRIDOR * frame.radius)
            )
    for name, owner in owners.items():
        if owner is not None:
            canvas.dot(frame.spots[name], reach, tone(sides[owner].ink, 1))


def draw_lanes(canvas: Canvas, lanes: Sequence[Segment], radius: int) -> None:
    # A dimmer line beneath softens the steps of a slanting one.
    for extra, strength in ((2, 2), (0, 5)):
        for start, end in lanes:
            canvas.line(start, end, tone(Ink.MUTED, strength), max(1, radius // 9) + extra)


def draw_routes(
    canvas: Canvas, scene: StarScene, frame: Frame, sides: Sequence[Livery]
) -> tuple[list[Segment], list[Box]]:
    """An arrow for each lane of a route, dashed after the first. Returns them, and the boxes of any letters on them."""
    legs: dict[tuple[str, str, int], bool] = {}  # whether it is a force's next
    visitors: dict[str, set[int]] = {}
    for force in scene.forces:
        for number, (start, end) in enumerate(zip([force.system, *force.route], force.route, strict=False)):
            legs[start, end, force.team] = not number or legs.get((start, end, force.team), False)
        for system in (force.system, *force.route):
            visitors.setdefault(system, set()).add(force.team)
    radius, arrows, lettered = frame.radius, [], []
    on_lane, drawn = Counter(frozenset(leg[:2]) for leg in legs), Counter[tuple[str, str]]()
    for (start, end, team), is_next in legs.items():
        one, other = frame.spots[start], frame.spots[end]
        angle, trim = direction(one, other), min(radius * 1.3, math.dist(one, other) / 3)
        # Where arrows share a lane, each keeps to its right.
        aside = radius * 0.55 * (drawn[start, end] + 0.6) if on_lane[frozenset((start, end))] > 1 else 0
        drawn[start, end] += 1
        one, other = (polar(spot, aside, angle + math.pi / 2) for spot in (one, other))
        tail, tip = polar(one, trim, angle), polar(other, -trim, angle)
        draw_leg(canvas, tail, tip, sides[team].ink, radius, is_next)
        arrows.append((tail, tip))
        # Only where sides meet would colour alone have to tell whose arrow leads on.
        if len(visitors[start]) > 1 and canvas.box.holds(spot := between(tail, tip, 0.3)):
            lettered.append((team, spot))
    small = max(6, round(radius * 0.55))
    badges = {team: system_stamp("system", sides[team], small) for team in {team for team, _ in lettered}}
    for team, spot in lettered:
        canvas.stamp(badges[team], spot)
    return arrows, [Box.around(spot, small * 0.8, small * 0.8) for _, spot in lettered]


def draw_leg(canvas: Canvas, tail: Point, tip: Point, ink: Ink, radius: int, is_next: bool) -> None:
    angle, head = direction(tail, tip), radius * 1.05
    width, dash = max(2, round(radius * (0.28 if is_next else 0.22))), 0 if is_next else radius * 0.35
    canvas.line(tail, polar(tip, -head * 0.6, angle), tone(ink), width, dash)
    canvas.arrowhead(tip, angle, head, tone(ink))
