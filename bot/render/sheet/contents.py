"""What a sheet shows. It shares nothing with the ship, so another thread can draw it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.model.design import SystemKind
from bot.model.weapons import Arc, WeaponKind

State = Literal["sound", "damaged", "spent", "lost"]


class Row(NamedTuple):
    """A layer of armour, or a row of the hull."""

    boxes: int
    lost: int
    crew: tuple[int, ...] = ()  # the box, counted from 0, with which each party is lost
    note: str = ""


class Symbol(NamedTuple):
    kind: SystemKind
    state: State
    code: str = ""  # written in its middle
    arcs: tuple[Arc, ...] = ()
    weapon: WeaponKind | None = None


class Tile(NamedTuple):
    symbol: Symbol
    name: str
    detail: str
    tag: str = ""  # its number among its twins, or how many it stands for


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    ship_class: str
    figures: str
    destroyed: bool
    armour: list[Row]  # outermost first
    hull: list[Row]
    crew: str
    sections: dict[str, list[Tile]]
    equipment: dict[str, bool]  # free text, and whether it is lost
    description: str  # for those who cannot see it
