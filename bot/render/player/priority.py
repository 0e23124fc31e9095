"""How much each line of a report matters, and which lines to keep when they do not all fit."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import accumulate
from typing import NamedTuple


class Priority(IntEnum):
    """The most important comes first."""

    SHIP_LOST = auto()
    ENEMY_GONE = auto()
    SHIP_HURT = auto()
    NEEDS_ORDERS = auto()
    SYSTEMS_LOST = auto()
    NEW_CONTACT = auto()
    DAMAGE_DONE = auto()
    NOT_FIRED = auto()
    CRAFT_LOST = auto()  # fighters or a decoy
    CONTACT_LOST = auto()
    DAMAGE_TAKEN = auto()
    ROUTINE = auto()


class Line(NamedTuple):
    text: str
    priority: Priority


def under(head: Line, details: Iterable[Line]) -> list[Line]:
    """A line and its indented details. No detail outranks that line, so none is ever kept without it."""
    return [head, *(Line(f"> {one.text}", max(one.priority, head.priority)) for one in details)]


def texts(section: Iterable[Line]) -> list[str]:
    return [line.text for line in section]


def shortened(sections: Sequence[Sequence[Line]], room: int) -> list[list[Line]]:
    """Drops lines until the rest fit in `room` characters: the least important first, and of equals the last."""
    places = sorted((line.priority, s, n) for s, section in enumerate(sections) for n, line in enumerate(section))
    lengths = accumulate(len(sections[s][n].text) + 1 for _, s, n in places)
    kept = {(s, n) for (_, s, n), length in zip(places, lengths, strict=True) if length <= room}
    return [[line for n, line in enumerate(section) if (s, n) in kept] for s, section in enumerate(sections)]
