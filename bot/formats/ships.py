"""The ships of one file, whatever its format: numbered copies, repeated names and limits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold, split_names
from bot.basics.text import bold, name_list, nearest, quote
from bot.formats.fields import ModelReader, titled
from bot.formats.sheet_faults import worded
from bot.formats.uploads import FaultList
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.model.spec import ShipSpec, SystemLists
from bot.model.weapon_text import read_mount
from bot.model.wear import wear_faults

MOST_SHIPS = limits.SIDES * limits.OBJECTS_PER_SIDE


class Copies(BaseModel):
    count: int = Field(default=1, ge=1, description="How many to add, numbered from 1")


SHIP_READER = ModelReader(ShipSpec, SystemLists, Copies, title="name")


@dataclass
class ShipList:
    faults: FaultList
    required: tuple[str, ...] = ("name",)
    most: int = MOST_SHIPS
    has_ship: Callable[[str, str], bool] | None = None  # by side and name; such a ship needs no mass
    only: str | None = None  # the names of the ships that are wanted, separated by commas
    most_a_side: int = limits.OBJECTS_PER_SIDE
    entries: list[ShipEntry] = field(default_factory=list)
    _per_side: Counter[str] = field(default_factory=Counter)
    _first_uses: dict[tuple[str, str, str], str] = field(default_factory=dict)

    def add(self, place: str, table: Mapping[str, object], hints: Iterable[str] = ()) -> str:
        """Adds a ship from keys and values as they were typed. Returns the words that start a fault about it."""
        where, fields = SHIP_READER.read(place, table, self.faults, hints)
        count, side = fields.pop("count", None) or 1, fields.get("side") or ""
        self._check_limits(side, count)
        self.faults.add(where, *(f"`{key}` is missing." for key in self.required if key not in fields))
        copies = self._copies(where, fields, count) if count > 1 else [fields]
        is_known = self.has_ship and all(self.has_ship(side, ship.get("name") or "") for ship in copies)
        if "mass" not in fields and not is_known:
            self.faults.add(where, "`mass` is missing.")
        rows = fields.get("hull_rows", None if is_known else ShipSpec.model_fields["hull_rows"].default)
        if rows and (fields.get("rows_lost") or 0) > rows:
            self.faults.add(where, f"`rows_lost` is {fields['rows_lost']}, but `hull_rows` is only {rows}.")
        if not is_known and fields.keys() & {"damaged", "spent"} and None not in fields.values():
            worn = Ship.from_fields(**{"side": side, "name": "", "mass": 0, **fields})
            self.faults.add(where, *map(worded, wear_faults(worn, fields)))
        for ship in copies:
            for key, fix in (("name", " Rename one, or give a `count` for numbered copies."), ("id", "")):
                if value := ship.get(key):
                    first = self._first_uses.setdefault((fold(side), key, fold(value)), place)
                    if first != place:
                        self.faults.add(where, f"the {key} {quote(value)} is already used by {first.lower()}.{fix}")
            self.entries.append(ShipEntry(titled(place, ship.get("name")), ship))
        return where

    def pick(self) -> set[str]:
        """Drops the ships that are not wanted, and returns the names of the rest."""
        self.faults.refuse_if_any()
        names = [entry.fields["name"] for entry in self.entries]
        typed = split_names(self.only or "", names) or names
        # The name of a row with a `count` picks all its numbered ships.
        wanted = [one for name in typed for one in ([name] if name in names else _numbered(name, names) or [name])]
        if unknown := next((name for name in wanted if name not in names), None):
            raise Refusal(
                f"The file has no ship {quote(unknown)}.{nearest(unknown, names)} It has {name_list(names, 60)}."
            )
        self.entries = [entry for entry in self.entries if entry.fields["name"] in wanted]
        return set(wanted)

    def notes(self) -> list[str]:
        """What will not fight as its owner may expect."""
        unrolled, unloaded, hulless = dict[str, None](), [], []
        for ship in (entry.fields for entry in self.entries):
            types = [read_mount(entry).type for entry in ship.get("weapons", ())]
            unrolled |= {one.name: None for one in types if one.method == "referee"}
            if any(one.uses_a_magazine for one in types) and not any(one.system == "magazine" for one in types):
                unloaded.append(ship["name"])
            if types and "hull" not in ship and "mass" in ship:
                hulless.append(ship["name"])
        notes = {
            "I do not roll these, so only a referee can settle their fire:": name_list(unrolled, len(unrolled)),
            "A salvo launcher has no magazine, such as `magazine-4`, to fire from on": name_list(unloaded),
            "Rolled combat needs a `hull`, and none is given for": name_list(hulless),
        }
        return [f"{opening} {names}." for opening, names in notes.items() if names]

    def _check_limits(self, side: str, count: int) -> None:
        self._per_side[fold(side)] += count
        if self._per_side[fold(side)] > self.most_a_side and (side or "side" not in self.required):
            owner = f" for {bold(side)}" if side else ""
            raise Refusal(f"The file has too many ships{owner}: the limit is {self.most_a_side} a side.")
        if len(self.entries) + count > self.most:
            raise Refusal(f"The file has too many ships: the limit is {self.most:,} objects in all.")

    def _copies(self, where: str, fields: dict[str, Any], count: int) -> list[dict[str, Any]]:
        numbered = {key: longest for key, longest in (("name", limits.NAME), ("id", 200)) if fields.get(key)}
        for key, longest in numbered.items():
            if len(f"{fields[key]} {count}") > longest:
                self.faults.add(where, f"`{key}` may have {longest} characters at most, with its number.")
        return [deepcopy(fields) | {key: f"{fields[key]} {n}" for key in numbered} for n in range(1, count + 1)]


def _numbered(stem: str, names: list[str]) -> list[str]:
    return [name for name in names if re.fullmatch(rf"{re.escape(fold(stem))} [0-9]+", fold(name))]
