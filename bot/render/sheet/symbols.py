"""The symbols of boxes, weapons and systems, and the marks of their loss."""

import math
from functools import lru_cache
from typing import Literal

from bot.model.design import SystemKind
from bot.model.weapons import ARCS, Arc
from bot.render.maps.geometry import polar
from bot.render.maps.palette import Ink, Stamp, inked
from bot.render.maps.pen import Pen

Shape = SystemKind | Literal["hull", "armour", "star", "stars", "cross", "bar", "warning"]
_FAINT, _DARK = 64, 24


@lru_cache(maxsize=1024)
def stamp(shape: Shape, size: int, ink: Ink, faded: bool = False, arcs: tuple[Arc, ...] = ()) -> Stamp:
    pen = Pen(size, 1, 0.11)
    _draw(pen, shape, arcs)
    if faded:
        pen.fade()
    return inked(pen.coverage(), ink)


def _draw(pen: Pen, shape: Shape, arcs: tuple[Arc, ...]) -> None:
    match shape:
        case "hull":
            pen.box(0.86, 0.12, _FAINT)
        case "armour":
            pen.box(0.86, 0.8, _FAINT)
        case "star":
            pen.star(0.68, (0, 0.05))
        case "stars":
            pen.star(0.46, (-0.3, -0.26))
            pen.star(0.46, (0.3, 0.32))
        case "cross":
            pen.line((-0.72, -0.72), (0.72, 0.72), width=0.17)
            pen.line((-0.72, 0.72), (0.72, -0.72), width=0.17)
        case "bar":
            pen.line((-1, 0), (1, 0), width=0.16)
        case "warning":
            pen.fill((0.52, 0.14), (1, 1), (0.04, 1))
            pen.line((0.52, 0.42), (0.52, 0.74), shade=_DARK)
            pen.line((0.52, 0.82), (0.52, 0.92), shade=_DARK)
        case "weapon":
            for index, arc in enumerate(ARCS):
                middle = 60 * index - 90
                pen.arc(0.98, middle - 25, middle + 25, 0.33 if arc in arcs else 0.04)
        case "magazine":
            pen.outline((-0.6, 0.85), (-0.6, -0.35), (0, -0.88), (0.6, -0.35), (0.6, 0.85))
        case "hangar":
            pen.outline((0, -0.9), (0.92, 0.8), (0, 0.55), (-0.92, 0.8))
        case "drive":
            pen.outline((-0.5, -0.75), (0.5, -0.75), (0.85, 0.48), (-0.85, 0.48))
            for x in (-0.48, 0, 0.48):
                pen.fill((x - 0.17, 0.62), (x + 0.17, 0.62), (x, 1))
        case "ftl":
            for y in (-0.8, -0.3, 0.2):
                pen.line((-0.7, y + 0.55), (0, y), (0.7, y + 0.55), width=0.14)
        case "fire_control":
            pen.arc(0.68)
            pen.arc(0.14, width=0.14)
            for quarter in range(4):
                pen.line(*(polar((0, 0), radius, quarter * math.pi / 2) for radius in (0.36, 0.94)))
        case "adfc":
            pen.outline((0, -0.88), (0.88, 0), (0, 0.88), (-0.88, 0))
            pen.line((-0.38, 0), (0.38, 0))
            pen.line((0, -0.38), (0, 0.38))
        case "screens":
            pen.outline((0, -0.88), (0.72, -0.6), (0.66, 0.3), (0, 0.9), (-0.66, 0.3), (-0.72, -0.6))
        case "sensors":
            pen.arc(0.16, width=0.16, y=0.65)
            for radius in (0.6, 1.0, 1.4):
                pen.arc(radius, 230, 310, 0.13, y=0.65)
        case "ecm":
            pen.line(
                (-0.92, 0), (-0.6, 0), (-0.35, -0.7), (-0.05, 0.7), (0.22, -0.45), (0.45, 0.3), (0.6, 0), (0.92, 0)
            )
        case "cloak":
            for start in range(0, 360, 45):
                pen.arc(0.85, start, start + 26)
        case "shroud":
            for y in (-0.5, 0, 0.5):
                pen.line(*((step / 10, y + 0.14 * math.sin(step * 0.7)) for step in range(-8, 9)))
