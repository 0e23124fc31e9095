"""A design as the boxes of a form, and those boxes as a design."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.basics.errors import Faults
from bot.basics.text import quote
from bot.formats.fields import ModelReader
from bot.formats.uploads import FaultList
from bot.model.design import Design
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.model.spec import ShipSpec, SystemLists
from bot.rules.shipbuilding.pool_caps import lowered, most_pool
from bot.rules.shipbuilding.prices import price

_HULL = ("mass", "hull", "hull_rows", "armour", "thrust", "advanced_drive", "ftl")
_SYSTEMS = ("fire_controls", "screens", "sensors", "ecm", "stealth", "streamlining", "cloak", "crack_crew")
# These have a line only where a design has something unusual to say.
_RARE = ("apparent_mass", "civilian", "tech_level", "complexity", "pool", "points", "systems")
_READER = ModelReader(ShipSpec, SystemLists)
_LINE = re.compile(r"(?P<key>[^:=]+)[:=](?P<value>.*)")
NOT_SAVED = "Nothing was saved."


class Boxes(NamedTuple):
    name: str
    hull: str
    weapons: str
    systems: str

    def as_text(self) -> str:
        """Blank lines are dropped from each box, so that one can stand between the boxes."""
        return "\n\n".join("\n".join(filter(str.strip, box.splitlines())) for box in self)

    @classmethod
    def from_text(cls, text: str) -> "Boxes":
        return cls(*text.split("\n\n"))


# A new design starts as a legal ship with room to spare, as it is easier to change one than to invent one.
STARTER = lowered(
    Ship.from_fields(
        side="", name="", mass=42, hull=12, armour=[2], weapons=["2x beam-2 FP/F/FS", "2x beam-1", "2x pds"]
    ).design
)


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], str) else "/").join(map(str, value)) or "0"
    return "" if value is None else str(value)


def boxes_of(name: str, design: Design) -> Boxes:
    fields = design.to_fields()
    usual = STARTER.to_fields() | {"complexity": most_pool(design), "points": price(design)}
    rare = [key for key in _RARE if fields[key] not in (None, usual[key])]

    def box(keys: Sequence[str]) -> str:
        return "\n".join(f"{key}: {_typed(fields[key])}" for key in keys)

    return Boxes(name, box(_HULL), "\n".join(design.weapons), box([*_SYSTEMS, *rare]))


def read_design(boxes: Boxes) -> ShipEntry:
    """A design that states no `complexity` gets the best computer that it may have, as that costs nothing."""
    table: dict[str, object] = {"name": boxes.name} if boxes.name.strip() else {}
    problems = [] if table else ["The design needs a name."]
    for line in filter(str.strip, [*boxes.hull.splitlines(), *boxes.systems.splitlines()]):
        if (found := _LINE.fullmatch(line.strip())) is None:
            problems.append(f"{quote(line)} needs a colon between the field and its value, as in `thrust: 4`.")
        elif (field := _READER.field(key := found["key"].strip())) and field.name not in (*_HULL, *_SYSTEMS, *_RARE):
            problems.append(f"{quote(key)} does not belong in that box. Take its line out.")
        elif key in table:
            problems.append(f"{quote(key)} is given twice. Take one line out.")
        elif found["value"].strip():
            table[key] = found["value"].strip()
    if weapons := "; ".join(filter(str.strip, boxes.weapons.splitlines())):
        table["weapons"] = weapons
    faults = FaultList(NOT_SAVED)
    fields = _READER.read("", table, faults).values
    problems += [] if "mass" in fields else ["`mass` is missing. Add a line such as `mass: 40`."]
    if problems := [*problems, *faults.found]:
        raise Faults(NOT_SAVED, problems)
    fields["ship_class"] = fields["name"]
    design = Ship.from_fields(side="", **fields).design
    return ShipEntry("", {"complexity": most_pool(design), **fields})
