"""A file's `damaged` and `spent`, checked against the ship that they are about."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.basics.errors import Illegal
from bot.model.ship import Ship


def wear_faults(ship: Ship, fields: Mapping[str, Any]) -> Iterator[Illegal]:
    systems = ship.design.systems
    fragile = [one for one in systems if one.kind in ("drive", "sensors")]
    for name in fields.get("damaged", ()):
        if not any(one in fragile for one in ship.systems_named(name)):
            yield Illegal("cannot_be_worn", key="damaged", typed=name, names=[one.id for one in fragile])
    stores = [one for one in ship.design.mounts if one.type.one_shot or one.kind in ("magazine", "hangar")]
    for entry in fields.get("spent", ()):
        name, colon, amount = (part.strip() for part in entry.partition(":"))
        named = [one for one in ship.systems_named(name) if one in stores]
        if not named:
            yield Illegal("cannot_be_worn", key="spent", typed=name, names=[one.id for one in stores])
        elif colon and not (amount.isdecimal() and int(amount) <= min(one.type.rating for one in named)):
            yield Illegal("too_much_spent", typed=entry, most=min(one.type.rating for one in named))
