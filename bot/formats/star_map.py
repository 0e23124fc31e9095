"""Map files: a war's systems and lanes in TOML, and perhaps its owners and ships."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import bold, esc, quote
from bot.formats.fields import ModelReader
from bot.formats.kinds import require_kind
from bot.formats.scenarios import ship_table, toml_block
from bot.formats.ships import ShipList
from bot.formats.star_systems import Chart, SystemName
from bot.formats.uploads import FaultList, check_size, parse_toml, take_tables
from bot.model.scenario import ShipEntry
from bot.model.war.star_map import MapFile, PlacedShip, StarSystem


class _Heading(BaseModel):
    seed: int | None = Field(default=None, ge=-(2**63), le=2**63 - 1)


class _Posting(BaseModel):
    system: SystemName
    force: Annotated[str, Field(min_length=1, max_length=limits.FORCE_NAME)] | None = None


_HEADING = ModelReader(_Heading)
_POSTING = ModelReader(_Posting)


def read_map(data: bytes) -> MapFile:
    check_size(data)
    require_kind(data, "map")
    document, faults = parse_toml(data), FaultList("The map was not loaded.")
    systems, ships = take_tables(document, "systems", "System", faults), take_tables(document, "ships", "Ship", faults)
    if len(systems) > limits.WAR_SYSTEMS:
        raise Refusal(f"The map has too many systems: it has {len(systems):,}, and the limit is {limits.WAR_SYSTEMS}.")
    heading = _HEADING.read("Top of the file", document, faults, hints=["systems", "ships"]).values
    if not systems:
        faults.add("", "It has no systems. A map lists them, each under a line `[[systems]]`.")
        faults.refuse_if_any()
    chart = Chart(systems, faults)
    fleets = _Fleets(chart, faults)
    for place, table in ships.items():
        fleets.add(place, table)
    faults.refuse_if_any()
    return MapFile(chart.systems, chart.owners, heading.get("seed"), fleets.placed)


def write_map(file: MapFile) -> bytes:
    blocks = [toml_block("", {"seed": file.seed})]
    blocks += [toml_block("[[systems]]\n", _system_table(system, file.owners)) for system in file.systems.values()]
    for ship in file.ships:
        blocks.append(toml_block("[[ships]]\n", {"system": ship.system, "force": ship.force} | ship_table(ship.entry)))
    return "\n".join(filter(None, blocks)).encode()


def _system_table(system: StarSystem, owners: Mapping[str, str]) -> dict[str, Any]:
    return {
        "name": system.name,
        "x": system.x,
        "y": system.y,
        "income": system.income,
        "home": system.home,
        "owner": None if system.home else owners.get(system.name),
        "key": system.key or None,
        "nebula": system.nebula or None,
        "lanes": system.lanes,
    }


class _Fleets:
    """The file's ships, each checked against the map and the ships before it."""

    def __init__(self, chart: Chart, faults: FaultList) -> None:
        self.placed: list[PlacedShip] = []
        self._chart, self._faults = chart, faults
        most = limits.WAR_SIDES * limits.WAR_SHIPS
        self._ships = ShipList(faults, required=("side", "name"), most=most, most_a_side=limits.WAR_SHIPS)
        self._forces: dict[tuple[str, str], tuple[str, str]] = {}  # the first spelling and system of each

    def add(self, place: str, table: Mapping[str, object]) -> None:
        posted = {key: value for key, value in table.items() if _POSTING.field(key)}
        first = len(self._ships.entries)
        where = self._ships.add(place, {key: table[key] for key in table if key not in posted}, _POSTING.fields)
        copies = [entry.fields for entry in self._ships.entries[first:]]
        self._check_design(where, copies[0])
        posting = _POSTING.read(where, posted, self._faults).values
        if "system" not in posting:
            self._faults.add(where, "`system` is missing. Give the name of the system that it starts in.")
        side = self._chart.side(where, "side", copies[0].get("side"))
        system = self._chart.system(where, "`system` is", posting.get("system"))
        if side and system:
            if system.home not in (None, side):
                fault = f"{bold(system.name)} is another side's home, which it cannot enter. Put it somewhere else."
                self._faults.add(where, fault)
            force = posting.get("force") and self._force(where, side, posting["force"], system.name)
            for fields in copies:
                entry = ShipEntry(f"Ship {esc(side)}/{esc(fields.get('name') or '')}", fields | {"side": side})
                self.placed.append(PlacedShip(entry, system.name, force))

    def _check_design(self, where: str, fields: Mapping[str, Any]) -> None:
        if fields.get("kind") not in (None, "ship"):
            self._faults.add(where, f"`kind` is {quote(fields['kind'])}, but only ships travel the map. Remove it.")
        elif "hull" not in fields:
            self._faults.add(where, "`hull` is missing. A war's battles are rolled, so give its number of hull boxes.")
        if fields.get("ftl") is False:
            self._faults.add(where, "it has no FTL drive, which every ship in a war needs. Set `ftl = true`.")

    def _force(self, where: str, side: str, typed: str, system: str) -> str:
        name, first_system = self._forces.setdefault((side, fold(typed)), (typed, system))
        if first_system != system:
            self._faults.add(
                where,
                f"it is in {bold(system)}, but its force {bold(name)} is in {bold(first_system)}. "
                "Move it there, or give it another `force`.",
            )
        return name
