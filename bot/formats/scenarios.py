"""Scenario files: a battle's set-up in TOML, or a game that ftGameViewer saved."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import tomli_w
from pydantic import BaseModel, Field

from bot.basics import limits
from bot.basics.names import fold, tidy
from bot.basics.text import bold, esc, nearest, quote
from bot.formats.fields import BadValue, ModelReader, Record, as_text
from bot.formats.kinds import require_kind
from bot.formats.saves import read_save
from bot.formats.ships import SHIP_READER, ShipList
from bot.formats.uploads import FaultList, check_size, decode, parse_toml, take_section, take_tables
from bot.model.board import Objective, Zone
from bot.model.scenario import DatalinkEntry, FlightEntry, OrdersEntry, Scenario, ShipEntry
from bot.model.settings import RuleSet, Settings
from bot.model.values import Name

LONGEST_BRIEFING = 1000
_JSON = re.compile(r"\s*(\[\s*)?\{")  # No TOML starts so.


class _Heading(BaseModel):
    name: Name | None = None
    rules: RuleSet | None = None
    seed: int | None = Field(default=None, ge=-(2**63), le=2**63 - 1)
    briefing: str = Field(default="", max_length=LONGEST_BRIEFING)


def _as_paragraphs(raw: object) -> object:
    return "\n".join(map(tidy, raw.splitlines())).strip() if isinstance(raw, str) else as_text(raw)


def _as_destination(raw: object) -> object:
    """A zone's name, a course or a point, as the text that a player would type."""
    if isinstance(raw, list) and len(raw) == 2 and all(type(part) in (int, float) for part in raw):
        return f"{as_text(raw[0])}, {as_text(raw[1])}"
    if isinstance(raw, list | bool):
        raise BadValue("must be a zone's name, a course, or a point such as `[10, 20]`")
    return as_text(raw)


_HEADING = ModelReader(_Heading, briefing=_as_paragraphs)
_SETTINGS = ModelReader(Settings)
_ZONE = ModelReader(Zone, title="name")
_DATALINK = ModelReader(DatalinkEntry, title="flagship")
_ORDERS = ModelReader(OrdersEntry, title="ship", toward=_as_destination)
_FLIGHT = ModelReader(FlightEntry, title="ship", target=_as_destination)
_OBJECTIVE = ModelReader(Objective)
_ARRAYS = {
    "zones": "Zone",
    "ships": "Ship",
    "datalinks": "Datalink",
    "orders": "Orders",
    "flights": "Flight",
    "objectives": "Objective",
}


def read_scenario(data: bytes, *, has_ship: Callable[[str, str], bool] | None = None) -> Scenario:
    """`has_ship(side, name)` says whether the side owns that ship already, so that it needs no mass."""
    check_size(data)
    require_kind(data, "scenario")
    faults = FaultList("The scenario was not loaded.")
    ships = ShipList(faults, required=("side", "name"), most=limits.OBJECTS_AT_START, has_ship=has_ship)
    if _JSON.match(decode(data)):
        settings, notes = read_save(data, ships)
        _check_sides([ship.fields for ship in ships.entries], faults)
        faults.refuse_if_any()
        scenario = Scenario(settings=settings, notes=notes)
    else:
        scenario = _read_toml(parse_toml(data), ships, faults)
    scenario.ships = [
        ShipEntry(f"Ship {esc(ship.fields['side'])}/{esc(ship.fields['name'])}", ship.fields) for ship in ships.entries
    ]
    scenario.notes += ships.notes()
    return scenario


def _check_sides(entries: Iterable[Mapping[str, Any]], faults: FaultList) -> None:
    if (count := len({fold(entry["side"]) for entry in entries if entry.get("side")})) > limits.SIDES:
        faults.add("", f"There are {count} sides; the limit is {limits.SIDES}.")


def _read_toml(document: dict[str, Any], ships: ShipList, faults: FaultList) -> Scenario:
    """Adds the ships, and returns the rest."""
    if not document:
        faults.add("", "It is empty. A scenario lists its ships, each under a line `[[ships]]`.")
    arrays = {name: take_tables(document, name, noun, faults) for name, noun in _ARRAYS.items()}
    if not isinstance(typed_settings := take_section(document, "settings", faults) or {}, dict):
        faults.add("Settings", "must be one table, under a line `[settings]`.")
        typed_settings = {}
    heading = _HEADING.read("Top of the file", document, faults, hints=["settings", *_ARRAYS]).values
    settings = _SETTINGS.read("Settings", typed_settings, faults).values
    zones = _records(arrays["zones"], _ZONE, faults)
    zone_names = _check_zones(zones, faults)

    for place, table in arrays["ships"].items():
        ships.add(place, table)
    for ship in ships.entries:
        if (course := ship.fields.get("course") or 0) % 1 and settings.get("movement", "") not in ("vector", None):
            fault = f'`course` must be a whole number unless `movement = "vector"`; it is {quote(course)}.'
            faults.add(ship.where, fault)
    _check_sides([*(ship.fields for ship in ships.entries), *(zone.values for zone in zones)], faults)

    names = _ShipNames(ships)
    datalinks = _records(arrays["datalinks"], _DATALINK, faults)
    if datalinks and heading.get("rules") == "signature":
        faults.add("", 'Datalinks belong to the pool rules. Remove them, or set `rules = "pool"`.')
    for where, link in datalinks:
        members = link.get("members") or []
        names.check(where, link.get("side"), [link.get("flagship"), link.get("alternate"), *members])
    orders = _records(arrays["orders"], _ORDERS, faults)
    for where, order in orders:
        names.check(where, order.get("side"), [order.get("ship")])
        if (toward := order.get("toward")) and fold(toward) not in zone_names and not any(map(str.isdigit, toward)):
            hint = nearest(toward, list(zone_names.values())[: limits.ZONES])
            faults.add(where, f"`toward` must be a zone's name, a point or a course; it is {quote(toward)}.{hint}")
    flights = _records(arrays["flights"], _FLIGHT, faults)
    for where, flight in flights:
        escorted = flight.get("target") if flight.get("mission") == "escort" else None
        names.check(where, flight.get("side"), [flight.get("ship"), flight.get("carrier"), escorted])
        if flight.get("mission") in ("escort", "go") and "target" not in flight:
            faults.add(where, "`target` is missing: a ship to escort, or a zone or a point to go to.")
    objectives = _records(arrays["objectives"], _OBJECTIVE, faults)
    if len(objectives) > limits.OBJECTIVES:
        faults.add("", f"There are {len(objectives)} objectives; the limit is {limits.OBJECTIVES}.")

    faults.refuse_if_any()
    return Scenario(
        **heading,
        settings=Settings(**settings),
        zones=[Zone(**zone.values) for zone in zones],
        datalinks=[DatalinkEntry(**link.values) for link in datalinks],
        orders=[OrdersEntry(**order.values) for order in orders],
        flights=[FlightEntry(**flight.values) for flight in flights],
        objectives=[Objective(**objective.values) for objective in objectives],
    )


def write_scenario(scenario: Scenario) -> bytes:
    heading = {key: getattr(scenario, key) for key in _Heading.model_fields if getattr(scenario, key) != ""}
    # One table at a time, as tomli-w would fold short ones into a single line that is hard to edit.
    blocks = [toml_block("", heading)]
    if settings := scenario.settings.model_dump(exclude_unset=True):
        blocks.append(toml_block("[settings]\n", settings))
    blocks += [toml_block("[[zones]]\n", zone.model_dump()) for zone in scenario.zones]
    blocks += [toml_block("[[objectives]]\n", objective.model_dump()) for objective in scenario.objectives]
    blocks += [toml_block("[[ships]]\n", ship_table(ship)) for ship in scenario.ships]
    blocks += [toml_block("[[datalinks]]\n", datalink.model_dump()) for datalink in scenario.datalinks]
    blocks += [toml_block("[[orders]]\n", orders.model_dump()) for orders in scenario.orders]
    blocks += [toml_block("[[flights]]\n", flight.model_dump(exclude_defaults=True)) for flight in scenario.flights]
    return ("\n".join(filter(None, blocks)) or "[settings]\n").encode()


def ship_table(ship: ShipEntry) -> dict[str, Any]:
    """Its fields under the keys that a file has for them."""
    return {field.label: ship.fields.get(name) for name, field in SHIP_READER.fields.items()}


def toml_block(header: str, table: Mapping[str, Any]) -> str:
    given = {key: value for key, value in table.items() if value is not None}
    return header + tomli_w.dumps(given, multiline_strings=True)


def _records(tables: Mapping[str, Mapping[str, object]], reader: ModelReader, faults: FaultList) -> list[Record]:
    records = [reader.read(place, table, faults) for place, table in tables.items()]
    required = [name for name, field in reader.fields.items() if field.info.is_required()]
    for where, values in records:
        faults.add(where, *(f"`{name}` is missing." for name in required if name not in values))
    return records


def _check_zones(zones: list[Record], faults: FaultList) -> dict[str, str]:
    """Returns their names, keyed by the folded name."""
    if len(zones) > limits.ZONES:
        faults.add("", f"There are {len(zones)} zones; the limit is {limits.ZONES}.")
    names: dict[str, str] = {}
    for where, zone in zones:
        if name := zone.get("name"):
            if fold(name) in names:
                faults.add(where, "an earlier zone has this name. Rename one.")
            names[fold(name)] = name
    return names


class _ShipNames:
    """The file's ships by side, to check the entries that name them."""

    def __init__(self, ships: ShipList) -> None:
        self._faults = ships.faults
        self._sides: dict[str, str] = {}
        self._ships: dict[str, dict[str, str]] = {}
        for ship in ships.entries:
            if (side := ship.fields.get("side")) and (name := ship.fields.get("name")):
                self._sides.setdefault(fold(side), side)
                self._ships.setdefault(fold(side), {})[fold(name)] = name

    def check(self, where: str, side: str | None, names: Iterable[str | None]) -> None:
        if side and (ships := self._ships.get(fold(side))):
            for name in dict.fromkeys(names):
                if name and fold(name) not in ships:
                    hint = nearest(name, ships.values())
                    self._faults.add(where, f"{bold(side)} has no ship {quote(name)} in this file.{hint}")
        elif side:
            hint = nearest(side, self._sides.values())
            self._faults.add(where, f"the side {quote(side)} has no ships in this file.{hint}")
