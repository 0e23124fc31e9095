"""Ways along the lanes."""

import heapq
import math
from typing import NamedTuple

from bot.model.war.star_map import StarMap, StarSystem


class Way(NamedTuple):
    lanes: int
    length: float
    previous: str  # the system before this one


def is_open_to(system: StarSystem, side: str) -> bool:
    return system.home in (None, side)


def ways_from(systems: StarMap, side: str, start: str) -> dict[str, Way]:
    """To each system that the side can reach, nearest first.

    Of two routes with as many lanes it takes the one that is shorter as drawn, so that alike seats get alike routes.
    """
    ways: dict[str, Way] = {}
    frontier = [(Way(0, 0, start), start)]
    while frontier:
        way, name = heapq.heappop(frontier)
        if name in ways:
            continue
        ways[name], here = way, systems[name]
        for there in (systems[lane] for lane in here.lanes if lane not in ways):
            if is_open_to(there, side):
                length = round(way.length + math.dist((here.x, here.y), (there.x, there.y)), 6)
                heapq.heappush(frontier, (Way(way.lanes + 1, length, name), there.name))
    return ways


def route_along(ways: dict[str, Way], end: str) -> list[str]:
    """The systems that a force enters, in order. It is empty if there is no way, or no need to move."""
    steps = []
    while end in ways and ways[end].lanes:
        steps.append(end)
        end = ways[end].previous
    return steps[::-1]


def route(systems: StarMap, side: str, start: str, end: str | None) -> list[str]:
    return route_along(ways_from(systems, side, start), end) if end else []
