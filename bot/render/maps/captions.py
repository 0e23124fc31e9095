"""What the labels say, which markers share one, and how they are written."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import fitted, line_height, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.placement import Placement, Request
from bot.render.maps.scene import Marker
from bot.render.maps.symbols import Symbol

_PADDING = 5
_GAUGE = 16
_MOST_LABELS = 70
_WIDEST_NAME = 11  # in ems


@dataclass(frozen=True, slots=True)
class Pin:
    """A marker in pixels."""

    marker: Marker
    symbol: Symbol
    at: Point
    radius: int

    @property
    def reach(self) -> float:
        return self.symbol.reach * self.radius


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    size: int
    ink: Ink
    anchors: Sequence[Point]
    clearance: float = 0
    names: int = 0  # how many things go unnamed if there is no room for it
    hull: float | None = None

    @property
    def request(self) -> Request:
        width = text_width(self.text, self.size) + 2 * _PADDING
        return Request(
            width, line_height(self.size) + (0 if self.hull is None else _GAUGE), self.anchors, self.clearance
        )

    def write(self, canvas: Canvas, placement: Placement) -> None:
        box = placement.box
        if placement.leader:
            canvas.line(*placement.leader, tone(Ink.MUTED), 3)
            canvas.dot(placement.leader[1], 4, tone(Ink.MUTED))
        canvas.clear(box.grown(-2))
        canvas.text(box.left + _PADDING, box.top + line_height(self.size) / 2, self.text, self.size, self.ink)
        if self.hull is not None:
            left = box.middle[0] - min(50, (box.right - box.left) / 2)
            draw_gauge(
                canvas, Box(left, box.bottom - _GAUGE, 2 * box.middle[0] - left, box.bottom - 1), self.hull, self.ink
            )


def draw_gauge(canvas: Canvas, box: Box, share: float, ink: Ink) -> None:
    canvas.frame(box, tone(ink))
    canvas.fill(Box(box.left, box.top, box.left + share * (box.right - box.left), box.bottom), tone(ink))


def short_name(name: str, size: int) -> str:
    return fitted(name, size, _WIDEST_NAME * size)


def marker_captions(pins: Sequence[Pin], size: int, crowded: bool) -> tuple[list[Caption], int]:
    """Contacts first, as orders name them. A huddle too large to label one by one shares a label.

    Also returns how many markers are past the most that any map has room to name.
    """
    captions, named = [], sorted((pin for pin in pins if pin.marker.label), key=_importance)
    for huddle in islice(_huddles(named), _MOST_LABELS):
        is_contact = huddle[0].marker.team is None
        most_apart = (3 if is_contact else 1) if crowded else (8 if is_contact else 6)
        for first, *rest in [[pin] for pin in huddle] if len(huddle) <= most_apart else [huddle]:
            text = short_name(first.marker.label, size) + (f" +{len(rest)}" if rest else "")
            ink, hull = first.symbol.livery.ink, None if rest else first.marker.hull
            captions.append(Caption(text, size, ink, [first.at], first.reach, 1 + len(rest), hull))
    return captions, len(named) - sum(caption.names for caption in captions)


def _importance(pin: Pin) -> tuple[bool, ...]:
    marker = pin.marker
    return marker.destroyed, marker.stale, marker.team is not None, marker.shape != "ship"


def _huddles(pins: list[Pin]) -> Iterator[list[Pin]]:
    """Markers of one side whose symbols overlap that of the first."""
    while pins:
        first, huddle, rest = pins[0], list[Pin](), list[Pin]()
        for pin in pins:
            is_close = pin.marker.team == first.marker.team and math.dist(pin.at, first.at) < 1.6 * first.reach
            (huddle if is_close else rest).append(pin)
        yield huddle
        pins = rest
