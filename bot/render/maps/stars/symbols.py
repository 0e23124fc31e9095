"""The symbols of systems. The shape tells the kind, and the letter tells the owner."""

import math
from typing import Literal

from PIL import ImageFilter

from bot.render.maps.canvas import Canvas
from bot.model.values import Point
from bot.render.maps.geometry import polar
from bot.render.maps.palette import Ink, Livery, Stamp, inked, tone
from bot.render.maps.pen import BLANK, SOLID, UP, Pen
from bot.render.maps.stars.scene import Star

Kind = Literal["system", "home", "key"]
REACH: dict[Kind, float] = {"system": 1.0, "home": 1.3, "key": 1.35}  # in radii
_HOUSE = (0, -1.45), (1.4, -0.25), (1.05, -0.25), (1.05, 1.05), (-1.05, 1.05), (-1.05, -0.25), (-1.4, -0.25)
_PUFFS = (-1.25, 0.3, 1.05), (-0.55, -0.8, 1.15), (0.75, -0.65, 1.05), (1.35, 0.35, 1), (0.5, 0.85, 1), (-0.5, 0.85, 1)


def kind_of(star: Star) -> Kind:
    return "home" if star.home else "key" if star.key else "system"


def system_stamp(kind: Kind, owner: Livery | None, radius: int) -> Stamp:
    """Solid if it has an owner, and hollow if not."""
    pen = Pen(round(3.4 * radius), 1.7, 0.17)
    corners = (
        _HOUSE if kind == "home" else [polar((0, 0), (1.55, 0.88)[n % 2], UP + n * math.pi / 5) for n in range(10)]
    )
    if kind == "system":
        pen.disc(0.95 if owner else 0.62)
    else:
        pen.fill(*corners)
    whole = pen.coverage()
    if owner:
        pen.letter(owner.badge, 1.4 if len(owner.badge) < 2 else 1.1, BLANK)
    elif kind == "system":
        pen.fill(*(polar((0, 0), 0.42, n * math.tau / 24) for n in range(24)), shade=BLANK)
    else:
        pen.fill(*((0.76 * x, 0.76 * y) for x, y in corners), shade=BLANK)
    ink = owner.ink if owner else Ink.MUTED if kind == "system" else Ink.WHITE
    return inked(pen.coverage(), ink, whole.filter(ImageFilter.BoxBlur(radius // 10)))


def battle_stamp(is_running: bool, size: int) -> Stamp:
    """Crossed swords, which are on a solid tile while the battle runs."""
    pen, shade = Pen(size, 1, 0.2), BLANK if is_running else SOLID
    pen.box(1, 0.3, SOLID)
    whole = pen.coverage()
    if not is_running:
        pen = Pen(size, 1, 0.2)
    scale = 0.85 if is_running else 1.05
    for way in (scale, -scale):
        pen.line((-0.8 * way, 0.8 * scale), (0.8 * way, -0.8 * scale), shade=shade)
        pen.line((-0.75 * way, 0.2 * scale), (-0.2 * way, 0.75 * scale), shade=shade)
    return inked(pen.coverage(), Ink.ORANGE, whole)


def draw_nebula(canvas: Canvas, centre: Point, radius: float) -> None:
    for shrink, strength in ((0, 4), (3, 2)):
        for x, y, puff in _PUFFS:
            spot = centre[0] + x * radius, centre[1] + y * radius
            canvas.dot(spot, max(1, puff * radius - shrink), tone(Ink.PINK, strength))
    canvas.dot(centre, radius, tone(Ink.PINK, 2))
