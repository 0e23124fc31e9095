"""Scenario files: a battle's set-up in TOML."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

import tomli_w
from pydantic import BaseModel, Field

from bot import limits
from bot.formats.entries import DatalinkEntry, OrdersEntry, Scenario, ShipEntry
from bot.formats.findings import Findings
from bot.formats.forms import Form
from bot.formats.roster import SHIP_FORM, Roster, never, titled, typed_name
from bot.formats.toml_tables import tables_in, take_sections
from bot.formats.uploads import check_size, parse_toml
from bot.formats.values import as_destination, as_prose
from bot.rules.settings import RuleSet, Settings
from bot.rules.space import Zone
from bot.text import bold, esc, fold, nearest, quote
from bot.validation import Name

Entry = TypeVar("Entry", bound=BaseModel)
Record = tuple[str, dict[str, Any]]  # where it is, and its valid values

LONGEST_BRIEFING = 1000


class _Heading(BaseModel):
    name: Name | None = None
    rules: RuleSet | None = None
    seed: int | None = Field(default=None, ge=-(2**63), le=2**63 - 1)
    briefing: str = Field(default="", max_length=LONGEST_BRIEFING)


_SECTIONS = ("settings", "zones", "ships", "datalinks", "orders")
_HEADING_FORM = Form(_Heading, converters={"briefing": as_prose})
_SETTINGS_FORM = Form(Settings)
_ZONE_FORM = Form(Zone)
_DATALINK_FORM = Form(DatalinkEntry)
_ORDERS_FORM = Form(OrdersEntry, converters={"toward": as_destination})


def read_scenario(data: bytes, *, has_ship: Callable[[str, str], bool] = never) -> Scenario:
    """`has_ship(side, name)` says whether the side owns that ship already, so that it needs no mass."""
    check_size(data)
    document = parse_toml(data)
    findings = Findings("The scenario was not loaded.")
    if not document:
        findings.add("", "It is empty. A scenario lists its ships, each under a line `[[ships]]`.")
    sections = take_sections(document, _SECTIONS, findings)
    heading, _ = _HEADING_FORM.read(document, partial(findings.add, "Top of the file"), _SECTIONS)
    settings, invalid_settings = _read_settings(sections.get("settings", {}), findings)
    zones = _records(tables_in(sections, "zones", "Zone", findings), _ZONE_FORM, "name", findings)
    _check_zones(zones, findings)

    roster = Roster(findings, required=("side", "name"), most=limits.OBJECTS_AT_START, has_ship=has_ship)
    for place, table in tables_in(sections, "ships", "Ship", findings):
        roster.add_table(place, table)
    if settings.movement != "vector" and "movement" not in invalid_settings:
        _check_whole_courses(roster.ships, findings)
    sides = _Sides(roster.ships, findings)
    sides.check_limit(zones)

    datalink_tables = tables_in(sections, "datalinks", "Datalink", findings)
    datalinks = _records(datalink_tables, _DATALINK_FORM, "flagship", findings)
    _check_datalinks(datalinks, heading.get("rules"), sides, findings)
    orders = _records(tables_in(sections, "orders", "Orders", findings), _ORDERS_FORM, "ship", findings)
    _check_orders(orders, zones, sides, findings)

    findings.refuse_if_any()
    return Scenario(
        **heading,
        settings=settings,
        zones=_models(Zone, zones),
        ships=[_by_side_and_name(ship.fields) for ship in roster.ships],
        datalinks=_models(DatalinkEntry, datalinks),
        orders=_models(OrdersEntry, orders),
    )


def write_scenario(scenario: Scenario) -> bytes:
    heading = {key: getattr(scenario, key) for key in _Heading.model_fields if getattr(scenario, key) != ""}
    # One table at a time, as tomli-w would fold short ones into a single line that is hard to edit.
    blocks = [_block("", heading)]
    if settings := scenario.settings.model_dump(exclude_unset=True):
        blocks.append(_block("[settings]\n", settings))
    blocks += [_block("[[zones]]\n", zone.model_dump()) for zone in scenario.zones]
    for ship in scenario.ships:
        labelled = {field.label: ship.fields.get(name) for name, field in SHIP_FORM.fields.items()}
        blocks.append(_block("[[ships]]\n", labelled))
    blocks += [_block("[[datalinks]]\n", datalink.model_dump()) for datalink in scenario.datalinks]
    blocks += [_block("[[orders]]\n", orders.model_dump()) for orders in scenario.orders]
    return ("\n".join(filter(None, blocks)) or "[settings]\n").encode()


def _block(header: str, table: Mapping[str, Any]) -> str:
    given = {key: value for key, value in table.items() if value is not None}
    return header + tomli_w.dumps(given, multiline_strings=True)


def _by_side_and_name(fields: dict[str, Any]) -> ShipEntry:
    return ShipEntry(f"Ship {esc(fields['side'])}/{esc(fields['name'])}", fields)


def _models(model: type[Entry], records: list[Record]) -> list[Entry]:
    return [model.model_validate(valid) for _, valid in records]


def _read_settings(table: object, findings: Findings) -> tuple[Settings, set[str]]:
    if not isinstance(table, dict):
        findings.add("Settings", "must be one table, under a line `[settings]`.")
        return Settings(), set(Settings.model_fields)
    valid, invalid = _SETTINGS_FORM.read(table, partial(findings.add, "Settings"))
    return Settings.model_validate(valid), invalid


def _records(tables: Iterator[Record], form: Form, title_key: str, findings: Findings) -> list[Record]:
    records = []
    for place, table in tables:
        where = titled(place, typed_name(form.typed(table, title_key)))
        valid, invalid = form.read(table, partial(findings.add, where))
        for name, field in form.fields.items():
            if field.info.is_required() and name not in valid and name not in invalid:
                findings.add(where, f"`{name}` is missing.")
        records.append((where, valid))
    return records


class _Sides:
    """The file's ships by side, to check the entries that name them."""

    def __init__(self, ships: list[ShipEntry], findings: Findings) -> None:
        self._findings = findings
        self._names: dict[str, str] = {}
        self._ships: dict[str, dict[str, str]] = {}
        for ship in ships:
            if (side := ship.fields.get("side")) and (name := ship.fields.get("name")):
                self._names.setdefault(fold(side), side)
                self._ships.setdefault(fold(side), {})[fold(name)] = name

    def check_limit(self, zones: list[Record]) -> None:
        count = len(self._names.keys() | {fold(zone["side"]) for _, zone in zones if "side" in zone})
        if count > limits.SIDES:
            self._findings.add("", f"There are {count} sides; the limit is {limits.SIDES}.")

    def check_ships(self, where: str, side: str | None, names: Iterable[str | None]) -> None:
        if side is None:
            return
        ships = self._ships.get(fold(side))
        if ships is None:
            suggestion = nearest(side, self._names.values())
            self._findings.add(where, f"the side {quote(side)} has no ships in this file.{suggestion}")
            return
        for name in dict.fromkeys(names):
            if name and fold(name) not in ships:
                suggestion = nearest(name, ships.values())
                self._findings.add(where, f"{bold(side)} has no ship {quote(name)} in this file.{suggestion}")


def _check_zones(zones: list[Record], findings: Findings) -> None:
    if len(zones) > limits.ZONES:
        findings.add("", f"There are {len(zones)} zones; the limit is {limits.ZONES}.")
    names: set[str] = set()
    for where, zone in zones:
        if "name" in zone:
            if fold(zone["name"]) in names:
                findings.add(where, "an earlier zone has this name. Rename one.")
            names.add(fold(zone["name"]))


def _check_whole_courses(ships: list[ShipEntry], findings: Findings) -> None:
    for ship in ships:
        if (course := ship.fields.get("course", 0)) % 1:
            fault = f'`course` must be a whole number unless `movement = "vector"`; it is {quote(course)}.'
            findings.add(ship.where, fault)


def _check_datalinks(datalinks: list[Record], rules: str | None, sides: _Sides, findings: Findings) -> None:
    if datalinks and rules == "signature":
        findings.add("", 'Datalinks belong to the pool rules. Remove them, or set `rules = "pool"`.')
    for where, link in datalinks:
        named = [link.get("flagship"), link.get("alternate"), *link.get("members", ())]
        sides.check_ships(where, link.get("side"), named)


def _check_orders(orders: list[Record], zones: list[Record], sides: _Sides, findings: Findings) -> None:
    zone_names = {fold(zone["name"]): zone["name"] for _, zone in zones[: limits.ZONES] if "name" in zone}
    for where, order in orders:
        sides.check_ships(where, order.get("side"), [order.get("ship")])
        toward = order.get("toward")
        if toward and fold(toward) not in zone_names and not any(map(str.isdigit, toward)):
            findings.add(
                where,
                f"`toward` must be a zone's name, a point or a course; it is {quote(toward)}."
                + nearest(toward, zone_names.values()),
            )
