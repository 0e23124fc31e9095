"""The symbols of systems. The shape tells the kind, and the letter tells the owner."""

import math
from typing import Literal

from PIL import ImageFilter

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import polar
from bot.render.maps.palette import Ink, Livery, Stamp, inked, tone
from bot.render.maps.pen import BLANK, SOLID, UP, Pen
from bot.render.maps.stars.scene import Star
from bot.render.maps.stars.stencils import cut_out

Kind = Literal["system", "home", "key"]
_HOUSE = (0, -1.45), (1.4, -0.25), (1.05, -0.25), (1.05, 1.05), (-1.05, 1.05), (-1.05, -0.25), (-1.4, -0.25)
_PUFFS = (-1.25, 0.3, 1.05), (-0.55, -0.8, 1.15), (0.75, -0.65, 1.05), (1.35, 0.35, 1), (0.5, 0.85, 1), (-0.5, 0.85, 1)


def kind_of(star: Star) -> Kind:
    return "home" if star.home else "key" if star.key else "system"


def reach_of(star: Star) -> float:
    """How far its symbol spreads, in radii, but for the tips of a star or a roof."""
    return 1.2 if star.home or star.key else 0.65 if star.owner is None else 0.95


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
    edge = whole.filter(ImageFilter.BoxBlur(radius // 10))
    if owner:
        size = round(radius * (1.4 if len(owner.badge) < 2 else 1.1))
        return inked(cut_out(whole, owner.badge, size), owner.ink, edge)
    if kind == "system":
        pen.fill(*(polar((0, 0), 0.42, n * math.tau / 24) for n in range(24)), shade=BLANK)
    else:
        pen.fill(*((0.76 * x, 0.76 * y) for x, y in corners), shade=BLANK)
    return inked(pen.coverage(), Ink.MUTED if kind == "system" else Ink.WHITE, edge)


def battle_stamp(is_running: bool, size: int) -> Stamp:
    """Crossed swords, on a tile that is solid while the battle runs."""
    pen, shade = Pen(size, 1, 0.12), BLANK if is_running else SOLID
    pen.box(1, 0.3, SOLID)
    whole = pen.coverage()
    if not is_running:
        pen.box(1, 0.3, BLANK)
    for way in (1, -1):
        pen.line((-0.66 * way, 0.66), (0.64 * way, -0.64), width=0.2, shade=shade)
        pen.line((-0.64 * way, 0.14), (-0.14 * way, 0.64), width=0.16, shade=shade)
    return inked(pen.coverage(), Ink.ORANGE, whole)


def draw_nebula(canvas: Canvas, centre: Point, radius: float) -> None:
    for shrink, strength in ((0, 4), (3, 2)):
        for x, y, puff in _PUFFS:
            spot = centre[0] + x * radius, centre[1] + y * radius
            canvas.dot(spot, max(1, puff * radius - shrink), tone(Ink.PINK, strength))
    canvas.dot(centre, radius, tone(Ink.PINK, 2))
