"""Which systems a picture shows, and where."""

import math
import statistics
from dataclasses import dataclass

from bot.model.values import Point
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH
from bot.render.maps.stars.scene import Star, StarScene

_MOST_NEAR = 20  # systems in a close look, unless more are equally near
_MARGIN, _TALLEST, _SHORTEST = 0.08, 1.15, 0.35  # as shares of the width
_RADIUS, _LEAST_RADIUS = 0.026, 0.009  # likewise
_TYPE_SIZES, _TYPE_SIZES_IN_PANEL = (SMALLEST_TEXT, 32, 27, 22), (30, 25, 20)
_FAR_OUTSIDE = 1e6  # pixels


@dataclass(frozen=True, slots=True)
class Frame:
    width: int
    height: int
    stars: list[Star]  # those that are shown
    spots: dict[str, Point]  # in pixels, of all systems, as lanes lead out of a close look
    radius: int  # of a system's symbol

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def type_sizes(self) -> tuple[int, ...]:
        """For labels, each of which takes the first size in which it fits."""
        return _TYPE_SIZES if self.width == WIDTH else _TYPE_SIZES_IN_PANEL


def _wanted(scene: StarScene) -> list[Star]:
    """All the systems, or those in the square around `centre` that reaches two lanes out, if that is not too many."""
    centre = next((star for star in scene.stars if star.name == scene.centre), None)
    if centre is None:
        return scene.stars
    near = {centre.name}
    for _ in range(2):
        near |= {name for lane in scene.lanes if not near.isdisjoint(lane) for name in lane}
    ranges = {star.name: max(abs(star.x - centre.x), abs(star.y - centre.y)) for star in scene.stars}
    reach = min(max(ranges[name] for name in near), sorted(ranges.values())[:_MOST_NEAR][-1])
    return [star for star in scene.stars if ranges[star.name] <= reach]


def frame_of(scene: StarScene, width: int = WIDTH) -> Frame:
    """As tall as the map's shape needs. Both axes have one scale, since lanes give the bearings of battles."""
    stars, margin = _wanted(scene), width * _MARGIN
    xs, ys = [star.x for star in stars] or [0], [star.y for star in stars] or [0]
    across, down, middle = max(xs) - min(xs), max(ys) - min(ys), ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
    per_pixel = max(across / (width - 2 * margin), down / (width * _TALLEST - 2 * margin)) or 1
    height = round(max(down / per_pixel + 2 * margin, width * _SHORTEST))

    def pixels(distance: float) -> float:
        return min(max(distance / per_pixel, -_FAR_OUTSIDE), _FAR_OUTSIDE)

    spots = {
        star.name: (width / 2 + pixels(star.x - middle[0]), height / 2 - pixels(star.y - middle[1]))
        for star in scene.stars
    }
    stars = [star for star in scene.stars if Box(0, 0, width, height).holds(spots[star.name])]
    radius = 0.24 * _usual_gap([spots[star.name] for star in stars])
    return Frame(width, height, stars, spots, round(min(max(radius, width * _LEAST_RADIUS), width * _RADIUS)))


def _usual_gap(spots: list[Point]) -> float:
    """From a system to its nearest."""
    if len(spots) < 2:
        return math.inf
    return statistics.median(sorted(math.dist(spot, other) for other in spots)[1] for spot in spots)
