"""An entry of a ship's `weapons`, such as `2x beam-2 FP/F/FS`, read as people write it."""

import re
from typing import NamedTuple

from bot import limits
from bot.errors import Illegal
from bot.model.weapons import ARCS, WEAPONS, Arc, WeaponType
from bot.names import closest, fold

_ENTRY = re.compile(r"(?:(?P<count>[0-9]{1,6})\s*[x×*]\s*)?(?P<name>\S+)\s*(?P<arcs>.*)")


class Mount(NamedTuple):
    number: int
    type: WeaponType
    arcs: tuple[Arc, ...]  # in the standard order; all six if none were given

    @property
    def text(self) -> str:
        """In the standard spelling, without the count."""
        return self.type.name if len(self.arcs) == len(ARCS) else f"{self.type.name} {'/'.join(self.arcs)}"

    @property
    def entry(self) -> str:
        return self.text if self.number == 1 else f"{self.number}x {self.text}"


def read_mount(text: str) -> Mount:
    match = _ENTRY.fullmatch(fold(text))
    if match is None or match["name"] not in WEAPONS:
        typed = match["name"] if match else text
        raise Illegal("unknown_weapon", typed=typed, meant=closest(typed, WEAPONS))
    arcs = re.findall("[A-Z]+", match["arcs"].upper())
    if unknown := [arc for arc in arcs if arc not in ARCS]:
        raise Illegal("unknown_arc", typed=unknown[0], meant=closest(unknown[0], ARCS))
    if not 1 <= int(match["count"] or 1) <= limits.WEAPONS:
        raise Illegal("too_many_weapons")
    return Mount(int(match["count"] or 1), WEAPONS[match["name"]], in_order(arcs or list(ARCS)))


def in_order(arcs: list[str] | list[Arc]) -> tuple[Arc, ...]:
    """Clockwise, starting after a gap, so that the front half is FP/F/FS."""
    start = next((index for index, arc in enumerate(ARCS) if arc in arcs and ARCS[index - 1] not in arcs), 0)
    return tuple(arc for arc in ARCS[start:] + ARCS[:start] if arc in arcs)
