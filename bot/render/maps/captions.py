"""What the labels say, which markers share one, and how they are written."""

import math
import re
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
_WIDEST_NAME, _WIDEST_CRAFT, _NARROWEST_NAME = 11, 7.5, 4.5  # in ems
_LAST_NUMBERS = re.compile(r"((?: ×?[0-9]{1,4}){1,2})$")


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
    brief: str = ""  # written if there is no room for the text

    @property
    def request(self) -> Request:
        height = line_height(self.size) + (0 if self.hull is None else _GAUGE)
        return Request(
            self._width(self.text), height, self.anchors, self.clearance, self._width(self.brief or self.text)
        )

    def _width(self, text: str) -> int:
        return text_width(text, self.size) + 2 * _PADDING

    def write(self, canvas: Canvas, placement: Placement) -> None:
        box = placement.box
        if placement.leader:
            canvas.line(*placement.leader, tone(Ink.MUTED), 3)
            canvas.dot(placement.leader[1], 4, tone(Ink.MUTED))
        canvas.clear(box.grown(-2))
        text = self.text if round(box.right - box.left) >= self._width(self.text) else self.brief
        canvas.text(box.left + _PADDING, box.top + line_height(self.size) / 2, text, self.size, self.ink)
        if self.hull is not None:
            left = box.middle[0] - min(50, (box.right - box.left) / 2)
            draw_gauge(
                canvas, Box(left, box.bottom - _GAUGE, 2 * box.middle[0] - left, box.bottom - 1), self.hull, self.ink
            )


def draw_gauge(canvas: Canvas, box: Box, share: float, ink: Ink) -> None:
    canvas.frame(box, tone(ink))
    canvas.fill(Box(box.left, box.top, box.left + share * (box.right - box.left), box.bottom), tone(ink))


def short_name(name: str, size: int, ems: float = _WIDEST_NAME) -> str:
    """A long name loses its middle if it ends in numbers, which may be all that tells it from another."""
    stem, *rest = _LAST_NUMBERS.split(name)
    numbers = "".join(rest)
    return fitted(stem, size, ems * size - text_width(numbers, size)) + numbers


def marker_captions(pins: Sequence[Pin], size: int, crowded: bool) -> tuple[list[Caption], int]:
    """Contacts first, as orders name them. A huddle too large to label one by one shares a label.

    Also returns how many markers are past the most that any map has room to name.
    """
    captions, named = [], sorted((pin for pin in pins if pin.marker.label), key=_importance)
    for huddle in islice(_huddles(named), _MOST_LABELS):
        most_apart = _most_apart(huddle[0].marker, crowded)
        for first, *rest in [[pin] for pin in huddle] if len(huddle) <= most_apart else [huddle]:
            text, brief = _wordings(first.marker, len(rest), size)
            ink, hull = first.symbol.livery.ink, None if rest else first.marker.hull
            captions.append(Caption(text, size, ink, [first.at], first.reach, 1 + len(rest), hull, brief))
    return captions, len(named) - sum(caption.names for caption in captions)


def _wordings(marker: Marker, others: int, size: int) -> tuple[str, str]:
    """The label of a marker and the others that share it, and a shorter one for where there is little room."""
    if marker.shape == "fighters" and marker.team is not None:
        # Cutting a name such as "Bastion flight 1 ×6" to fit would leave little but numbers.
        if others:
            return f"{others + 1} fighter groups", f"{others + 1} groups"
        return short_name(marker.label.replace(" flight ", " "), size), "fighters"
    widest, more = _WIDEST_CRAFT if marker.is_small_craft else _WIDEST_NAME, f" +{others}" if others else ""
    return short_name(marker.label, size, widest) + more, short_name(marker.label, size, _NARROWEST_NAME) + more


def _most_apart(marker: Marker, crowded: bool) -> int:
    """How many like it may huddle and still have a label each."""
    if marker.team is None:
        return 3 if crowded else 8
    return 1 if crowded or marker.is_small_craft else 6


def _importance(pin: Pin) -> tuple[bool, ...]:
    marker = pin.marker
    return marker.destroyed, marker.stale, marker.team is not None, marker.shape != "ship"


def _kind(marker: Marker) -> tuple[int, str] | None:
    return None if marker.team is None else (marker.team, marker.shape)


def _huddles(pins: list[Pin]) -> Iterator[list[Pin]]:
    """A side's ships, or its small craft of one kind, or contacts, whose symbols overlap that of the first."""
    while pins:
        first, huddle, rest = pins[0], list[Pin](), list[Pin]()
        for pin in pins:
            is_close = _kind(pin.marker) == _kind(first.marker) and math.dist(pin.at, first.at) < 1.6 * first.reach
            (huddle if is_close else rest).append(pin)
        yield huddle
        pins = rest
