"""How far lanes lead, on a map that is still being made or checked."""

from collections.abc import Container, Hashable, Iterable, Mapping
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)


def reach(start: Place, lanes: Mapping[Place, Iterable[Place]], dead_ends: Container[Place] = ()) -> dict[Place, int]:
    """The number of lanes to each place that can be reached. No way leads on through one of `dead_ends`."""
    distances, queue = {start: 0}, [start]
    for place in queue:
        for neighbour in lanes[place]:
            if neighbour not in distances:
                distances[neighbour] = distances[place] + 1
                if neighbour not in dead_ends:
                    queue.append(neighbour)
    return distances
