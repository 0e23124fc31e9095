"""Ever plainer versions of a star map, for a picture that would otherwise be too large to send."""

import math
from dataclasses import dataclass, replace

from bot.render.maps.stars.scene import StarScene


@dataclass(frozen=True, slots=True)
class Detail:
    has_routes: bool = True  # and the tint of territory
    has_names: bool = True
    has_forces: bool = True
    has_systems: bool = True
    most_lanes: int = 1500  # A map of 300 systems has fewer, unless its lanes cross.

    def applied_to(self, scene: StarScene) -> StarScene:
        if len(scene.lanes) > self.most_lanes:
            spots = {star.name: (star.x, star.y) for star in scene.stars}
            shortest = sorted(scene.lanes, key=lambda lane: math.dist(spots[lane[0]], spots[lane[1]]))
            scene = replace(scene, lanes=shortest[: self.most_lanes])
        if not self.has_routes:
            scene = replace(scene, forces=[replace(force, route=[]) for force in scene.forces])
        return scene if self.has_forces else replace(scene, forces=[], sightings=[])


_BARE = Detail(has_routes=False, has_names=False, has_forces=False, most_lanes=600)
# The last of these draws an empty map, so there is always one that is small enough.
DETAILS = (
    Detail(),
    Detail(has_routes=False, most_lanes=900),
    _BARE,
    replace(_BARE, most_lanes=0),
    replace(_BARE, most_lanes=0, has_systems=False),
)
