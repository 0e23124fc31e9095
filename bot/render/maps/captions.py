"""What the labels say, which markers share one, and how they are written."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.model.values import Point
from bot.render.maps.canvas import Canvas
from bot.render.maps.lettering import fitted, line_height, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.placement import Placement, Request
from bot.render.maps.scene import Marker
from bot.render.maps.symbols import Symbol

_PADDING = 3
_WIDEST_NAME = 11  # in ems


@dataclass(frozen=True, slots=True)
class Pin:
    """A marker in pixels."""

    marker: Marker
    symbol: Symbol
    at: Point
    reach: float


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    size: int
    ink: Ink
    anchors: Sequence[Point]
    clearance: float = 0
    names: int = 0  # how many things go unnamed if there is no room for it
    huddle: Point | None = None

    @property
    def request(self) -> Request:
        width = text_width(self.text, self.size) + 2 * _PADDING
        return Request(width, line_height(self.size), self.anchors, self.clearance, self.huddle)

    def write(self, canvas: Canvas, placement: Placement) -> None:
        box = placement.box
        if placement.leader:
            canvas.line(*placement.leader, tone(self.ink, 6), 2)
        canvas.clear(box)
        canvas.text(box.left + _PADDING, box.middle[1], self.text, self.size, self.ink)


def short_name(name: str, size: int) -> str:
    return fitted(name, size, _WIDEST_NAME * size)


def marker_captions(pins: Sequence[Pin], size: int, crowded: bool) -> list[Caption]:
    """Contacts first, as orders name them. A huddle too large to label one by one shares a label."""
    captions = []
    for huddle in _huddles(sorted((pin for pin in pins if pin.marker.label), key=_importance)):
        is_contact = huddle[0].marker.team is None
        most_apart = (3 if is_contact else 1) if crowded else (8 if is_contact else 6)
        groups = [[pin] for pin in huddle] if len(huddle) <= most_apart else [huddle]
        middle = _middle(huddle) if len(groups) > 2 else None
        for group in groups:
            first = group[0]
            text = short_name(first.marker.label, size) + (f" +{len(group) - 1}" if group[1:] else "")
            ink = first.symbol.livery.ink
            captions.append(Caption(text, size, ink, [first.at], first.reach, len(group), middle))
    return captions


def _middle(pins: list[Pin]) -> Point:
    return fmean(pin.at[0] for pin in pins), fmean(pin.at[1] for pin in pins)


def _importance(pin: Pin) -> tuple[bool, ...]:
    marker = pin.marker
    return marker.team is not None, marker.destroyed, marker.stale, marker.shape != "ship"


def _huddles(pins: list[Pin]) -> Iterator[list[Pin]]:
    """Markers of one side whose symbols overlap that of the first."""
    while pins:
        first, huddle, rest = pins[0], list[Pin](), list[Pin]()
        for pin in pins:
            is_close = pin.marker.team == first.marker.team and math.dist(pin.at, first.at) < 1.6 * first.reach
            (huddle if is_close else rest).append(pin)
        yield huddle
        pins = rest
