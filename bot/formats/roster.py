"""The ships of one file, whatever its format: numbered copies, repeats and limits."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from bot import limits
from bot.errors import Refusal
from bot.formats.entries import ShipEntry
from bot.formats.findings import Findings
from bot.formats.forms import Form
from bot.formats.values import as_text
from bot.rules.ship import ShipSpec, SystemLists
from bot.text import bold, clip, esc, fold, quote

MOST_SHIPS = limits.SIDES * limits.OBJECTS_PER_SIDE
_DEFAULT_HULL_ROWS = ShipSpec.model_fields["hull_rows"].default


class Copies(BaseModel):
    count: int = Field(default=1, ge=1, description="How many to add, numbered from 1")


SHIP_FORM = Form(ShipSpec, SystemLists, Copies)


def never(side: str, name: str) -> bool:
    return False


def fold_tidied(text: str) -> str:
    """`fold`, quicker for text that is tidy already."""
    return text.lower() if text.isascii() else fold(text)


def titled(place: str, name: str | None) -> str:
    """Such as "Row 7 (Lantern)"."""
    if not name:
        return place
    is_plain = len(name) <= limits.NAME and name.replace(" ", "").isalnum()
    return f"{place} ({name if is_plain else esc(clip(name, limits.NAME))})"


def typed_name(raw: object) -> str:
    """Enough of a name that has not been checked yet to say which entry is meant."""
    return str(as_text(raw[:200])) if isinstance(raw, str) else ""


class Roster:
    def __init__(
        self,
        findings: Findings,
        *,
        required: tuple[str, ...] = ("name",),
        most: int = MOST_SHIPS,
        has_ship: Callable[[str, str], bool] = never,
    ) -> None:
        self.findings = findings
        self.ships: list[ShipEntry] = []
        self._required = required
        self._most = most
        self._has_ship = has_ship
        self._per_side: Counter[str] = Counter()
        self._total = 0
        self._places: dict[tuple[str, str, str], str] = {}

    def add_table(self, place: str, table: Mapping[str, object]) -> None:
        """Add a ship from keys and values as they were typed."""
        where = titled(place, typed_name(SHIP_FORM.typed(table, "name")))
        self.add(place, *SHIP_FORM.read(table, partial(self.findings.add, where)))

    def add(self, place: str, fields: dict[str, Any], invalid: Collection[str] = ()) -> None:
        """Add a ship from valid values. The fields in `invalid` have been reported already."""
        count = fields.pop("count", 1)
        self._count(fields.get("side", ""), count)
        where = titled(place, fields.get("name"))
        for key in self._required:
            if key not in fields and key not in invalid:
                self.findings.add(where, f"`{key}` is missing.")
        copies = [fields] if count == 1 or "name" not in fields else self._copies(where, fields, count)
        if "mass" not in fields and "mass" not in invalid and not all(map(self._is_known, copies)):
            self.findings.add(where, "`mass` is missing.")
        if "rows_lost" in fields and "hull_rows" not in invalid:
            self._check_hull(where, copies[0])
        for ship in copies:
            self._claim(place, where, ship, "name")
            if "id" in ship:
                self._claim(place, where, ship, "id")
            self.ships.append(ShipEntry(where if count == 1 else titled(place, ship.get("name")), ship))

    def _count(self, side: str, count: int) -> None:
        self._total += count
        self._per_side[key := fold(side)] += count
        if self._per_side[key] > limits.OBJECTS_PER_SIDE and (side or "side" not in self._required):
            owner = f" for {bold(side)}" if side else ""
            raise Refusal(f"The file has too many ships{owner}: the limit is {limits.OBJECTS_PER_SIDE} a side.")
        if self._total > self._most:
            raise Refusal(f"The file has too many ships: the limit is {self._most:,} objects in all.")

    def _copies(self, where: str, fields: dict[str, Any], count: int) -> list[dict[str, Any]]:
        numbered = [key for key in ("name", "id") if fields.get(key)]
        for key, longest in (("name", limits.NAME), ("id", 200)):
            if len(f"{fields.get(key, '')} {count}") > longest:
                self.findings.add(where, f"`{key}` may have {longest} characters at most, with its number.")
        return [
            deepcopy(fields) | {key: f"{fields[key]} {number}" for key in numbered} for number in range(1, count + 1)
        ]

    def _is_known(self, ship: dict[str, Any]) -> bool:
        return "side" in ship and "name" in ship and self._has_ship(ship["side"], ship["name"])

    def _check_hull(self, where: str, ship: dict[str, Any]) -> None:
        rows = ship.get("hull_rows", _DEFAULT_HULL_ROWS)
        if ship["rows_lost"] > rows and ("hull_rows" in ship or not self._is_known(ship)):
            self.findings.add(where, f"`rows_lost` is {ship['rows_lost']}, but `hull_rows` is only {rows}.")

    def _claim(self, place: str, where: str, ship: dict[str, Any], key: str) -> None:
        if not (value := ship.get(key)):
            return
        claim = (fold(ship.get("side", "")), key, fold_tidied(value))
        if first := self._places.get(claim):
            fix = " Rename one, or give a `count` for numbered copies." if key == "name" else ""
            self.findings.add(where, f"the {key} {quote(value)} is already used by {first.lower()}.{fix}")
        else:
            self._places[claim] = place
