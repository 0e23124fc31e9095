"""The `[[systems]]` of a map file, joined up and checked as a whole."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.basics.names import fold
from bot.basics.text import bold, counted, listing, nearest, quote
from bot.formats.fields import ModelReader, Record
from bot.formats.uploads import FaultList
from bot.model.values import Coordinate, SideName
from bot.model.war.star_map import StarMap, StarSystem
from bot.rules.war.numbers import HOME_INCOME, KEY_INCOME, OTHER_INCOME
from bot.rules.war.reach import reach

SystemName = Annotated[str, Field(min_length=1, max_length=limits.SYSTEM_NAME)]
_MOST_HINTS = 50  # Finding the nearest of 300 names is slow.


class _System(BaseModel):
    name: SystemName
    x: Coordinate
    y: Coordinate
    income: Annotated[int, Field(ge=0, le=limits.WAR_POINTS)] | None = None
    lanes: Annotated[list[str], Field(max_length=limits.WAR_SYSTEMS)] = Field(default_factory=list)
    home: SideName | None = None
    owner: SideName | None = None
    key: bool = False
    nebula: bool = False


_SYSTEM = ModelReader(_System, title="name")


def _matched(name: str) -> str:
    """The form in which names are compared, so that "Tau Ceti" and "tauceti" are one."""
    return fold(name).replace(" ", "")


class Chart:
    """Reads the tables, and adds all that is wrong with them to `faults`."""

    def __init__(self, tables: Mapping[str, Mapping[str, object]], faults: FaultList) -> None:
        self.systems: StarMap = {}
        self.owners: dict[str, str] = {}
        self._faults = faults
        self._names: dict[str, str] = {}
        self._sides: dict[str, str] = {}
        self._places: dict[str, str] = {}  # by system, the words that start a fault about it
        records = [_SYSTEM.read(place, table, faults) for place, table in tables.items()]
        read = [(record, self._add(*record)) for record in records]
        self._check_spots(records)
        self._join(read)
        for (where, values), system in read:
            self._give(where, system, values.get("owner"))
        self._check_kinds([values for _, values in records])
        # A name or a list that could not be read may be all that joins the map up.
        if len(self.systems) == len(records) and all(values.get("lanes", ()) is not None for _, values in records):
            self._check_reach()

    def system(self, where: str, lead: str, typed: str | None) -> StarSystem | None:
        """The system of that name, or None after adding a fault that starts with `lead`."""
        if typed and (name := self._names.get(_matched(typed))):
            return self.systems[name]
        if typed:
            fix = self._hint(typed, self.systems) or " Correct the name, or add that system."
            self._faults.add(where, f"{lead} {quote(typed)}, but no system has that name.{fix}")
        return None

    def side(self, where: str, key: str, typed: str | None) -> str | None:
        """The side as its home spells it, or None after adding a fault."""
        if typed and _matched(typed) not in self._sides:
            fix = self._hint(typed, self._sides.values()) or " Correct the name, or make a system its `home`."
            self._faults.add(where, f"`{key}` is {quote(typed)}, but that side has no home.{fix}")
        return self._sides.get(_matched(typed or ""))

    def _hint(self, typed: str, names: Iterable[str]) -> str:
        return nearest(typed, names) if len(self._faults.found) < _MOST_HINTS else ""

    def _add(self, where: str, values: Mapping[str, Any]) -> StarSystem:
        """A system with a fault is returned too, so that the rest of it can be checked."""
        self._faults.add(where, *(f"`{key}` is missing." for key in ("name", "x", "y") if key not in values))
        name, home, is_key = values.get("name") or "", values.get("home"), bool(values.get("key"))
        if home:
            if _matched(home) in self._sides:
                self._faults.add(where, f"{bold(home)} has a home already. To give it this system too, use `owner`.")
            home = self._sides.setdefault(_matched(home), home)
            if is_key:
                self._faults.add(where, "a home cannot be a key system, as no one could take it. Remove `key`.")
        if (income := values.get("income")) is None:
            income = HOME_INCOME if home else KEY_INCOME if is_key else OTHER_INCOME
        x, y = values.get("x") or 0.0, values.get("y") or 0.0
        system = StarSystem(name, x, y, income, home=home, key=is_key, nebula=bool(values.get("nebula")))
        if _matched(name) in self._names:
            self._faults.add(where, "an earlier system has this name. Rename one.")
        elif name:
            self._names[_matched(name)], self.systems[name], self._places[name] = name, system, where
        return system

    def _check_spots(self, records: Iterable[Record]) -> None:
        firsts: dict[tuple[float | None, float | None], str] = {}
        for where, values in records:
            spot = values.get("x"), values.get("y")
            if None not in spot and (first := firsts.setdefault(spot, where)) != where:
                self._faults.add(where, f"it is at the same spot as {first}. Change `x` or `y`.")

    def _join(self, read: Iterable[tuple[Record, StarSystem]]) -> None:
        for (where, values), system in read:
            for typed in dict.fromkeys(values.get("lanes") or ()):
                if _matched(typed) == _matched(system.name):
                    self._faults.add(where, "a lane leads to the system itself. Remove it from `lanes`.")
                elif far := self.system(where, "a lane leads to", typed):
                    system.lanes.append(far.name)
                    far.lanes.append(system.name)
        for system in self.systems.values():
            system.lanes = sorted(set(system.lanes))

    def _give(self, where: str, system: StarSystem, typed_owner: str | None) -> None:
        owner = self.side(where, "owner", typed_owner)
        if owner and system.home not in (None, owner):
            self._faults.add(where, f"a home is always its own side's, so {bold(owner)} cannot own it. Remove `owner`.")
        if owner := system.home or owner:
            self.owners[system.name] = owner

    def _check_kinds(self, systems: Iterable[Mapping[str, Any]]) -> None:
        if not 2 <= len(self._sides) <= limits.WAR_SIDES:
            self._faults.add(
                "",
                f"The map has homes for {counted(len(self._sides), 'side')}, and a war has 2 to {limits.WAR_SIDES}. "
                'Give each side one system with a line such as `home = "Red"`.',
            )
        if all(values.get("key", False) is False for values in systems):
            self._faults.add("", "The map has no key system, so no one could score. Give one or more `key = true`.")

    def _check_reach(self) -> None:
        lanes = {name: system.lanes for name, system in self.systems.items()}
        homes = {name: system.home for name, system in self.systems.items() if system.home}
        if not len(homes) == len(self._sides) <= limits.WAR_SIDES:
            return
        reached = {side: reach(name, lanes, homes) for name, side in homes.items()}
        open_systems = [name for name in lanes if name not in homes]
        # A home that is cut off is one fault, and not one for every system on the map.
        for name, side in homes.items():
            if open_systems and reached[side].keys().isdisjoint(open_systems):
                self._faults.add(self._places[name], "no lane leads from it to a system that is not a home. Add one.")
                del reached[side]
        for name in open_systems:
            if barred := [bold(side) for side in reached if name not in reached[side]]:
                cause = f"{listing(barred)} cannot reach it without entering another side's home"
                self._faults.add(self._places[name], f"{cause if lanes[name] else 'no lane leads to it'}. Add a lane.")
