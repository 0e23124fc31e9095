"""From a scenario to a battle."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.battle.referee.objectives import check_objective
from bot.engine.battle.table import picture_of
from bot.engine.campaign import reserves
from bot.engine.campaign.boundary import give
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import Announcement
from bot.model.orders import FormNet, WriteOrders
from bot.model.scenario import FlightEntry, Scenario, ShipEntry
from bot.model.ship import PER_BATTLE, Ship
from bot.model.ship_parts import Flight, Mission
from bot.model.spec import LAYERED
from bot.model.wear import wear_faults
from bot.picture.deployment import astray
from bot.picture.fleet import hull_fault, places_kept
from bot.picture.picture import Picture
from bot.picture.places import place_meant
from bot.rules.shipbuilding.appraisal import revalue

Faults = list[tuple[str, Illegal]]


class Difference(NamedTuple):
    ship: Ship
    fields: dict[str, tuple[Any, Any]]  # the campaign's value, and the scenario's


@contextmanager
def gathering(faults: Faults, where: str = "") -> Iterator[None]:
    """Notes a refusal and goes on, so that one answer can list every fault of a file."""
    try:
        yield
    except Illegal as why:
        more: Any = why.facts.get("faults")
        faults += more or [(where, why)]


def muster(world: World, battle: Battle, scenario: Scenario, *, may_change_ships: bool = True) -> list[Difference]:
    """Places the ships of a scenario that gives its sides by id. Returns how they differ from the campaign's own."""
    faults, differences = Faults(), []
    by_side: dict[str, list[ShipEntry]] = {}
    for entry in scenario.ships:
        by_side.setdefault(entry.fields["side"], []).append(entry)
    for side, entries in by_side.items():
        differences += _place_side(world, battle, side, entries, faults, may_change_ships)
    orders: list[tuple[str, FormNet | WriteOrders]] = [
        (link.side, FormNet(ship=link.flagship, alternate=link.alternate, members=_commas(link.members)))
        for link in scenario.datalinks
        if battle.board.rules == "pool"
    ]
    orders += [(entry.side, WriteOrders(**entry.model_dump(exclude={"side"}))) for entry in scenario.orders]
    # A ship with a fault is not in the battle, so all that names it would be refused too.
    if faults:
        raise Illegal("bad_scenario", faults=faults)
    for number, flight in enumerate(scenario.flights, 1):
        with gathering(faults, f"Flight {number}"):
            _fly(picture_of(battle, flight.side), flight)
    for number, objective in enumerate(scenario.objectives, 1):
        with gathering(faults, f"Objective {number}"):
            battle.board.objectives.append(check_objective(battle, objective, battle.board.names))
    for side, order in orders:
        try:
            give(world, battle, order, Seat(side))
        except Illegal as why:
            faults.append(("", Illegal("bad_entry", is_net=isinstance(order, FormNet), ship=order.ship, why=why)))
    if faults:
        raise Illegal("bad_scenario", faults=faults)
    return differences


def _fly(picture: Picture, entry: FlightEntry) -> None:
    ship = picture.ship(entry.ship)
    if ship.kind == "ship" or (not ship.flight and entry.model_fields_set - {"side", "ship", "launched"}):
        raise Illegal("not_in_flight")
    ship.expendable = entry.launched
    if ship.flight:
        mission = entry.mission and Mission(entry.mission)
        if entry.mission == "escort":
            mission = Mission("escort", picture.ship(entry.target or "").id)
        elif entry.mission == "go":
            mission = Mission("go", point=place_meant(picture, entry.target or ""))
        ship.flight = Flight(
            picture.ship(entry.carrier).id if entry.carrier else "", entry.craft, entry.endurance, mission
        )


def _as_typed(key: str, old: Any, new: Any) -> tuple[Any, Any]:
    return ("/".join(map(str, old)), "/".join(map(str, new))) if key in LAYERED else (old, new)


def _commas(names: list[str] | None) -> str | None:
    return None if names is None else ",".join(names)


def _place_side(
    world: World, battle: Battle, side: str, entries: list[ShipEntry], faults: Faults, may_change_ships: bool
) -> list[Difference]:
    """Places a side's ships, and adds those that it does not have yet."""
    if not world.campaign.policy.has_referee or side in battle.board.given:
        _make_way(world, battle, side, entries)
    fleet, ships, differences = world.fleet(Seat(side)), [], []
    elsewhere = {ship.id: picture.board.name for picture in fleet.unfinished for ship in picture.force.ships}
    known = {fold(ship.name): ship for ship in fleet.ships}
    owned = set(known)
    with gathering(faults):
        new = [entry for entry in entries if fold(entry.fields["name"]) not in owned]
        known |= {fold(ship.name): ship for ship in reserves.commission(world, side, new)}
    for entry in entries:
        if (ship := known.get(fold(entry.fields["name"]))) is None:
            continue
        before = ship.to_fields() | {"points": ship.design.value}
        given = {key: value for key, value in entry.fields.items() if key not in ("side", "name", "id")}
        changed = {key: (before[key], to) for key, to in given.items() if key not in PER_BATTLE and to != before[key]}
        if changed and fold(ship.name) in owned:
            differences.append(Difference(ship, {key: _as_typed(key, *pair) for key, pair in changed.items()}))
        ship.update({key: value for key, value in given.items() if may_change_ships or key in PER_BATTLE})
        if changed and may_change_ships:
            revalue(ship, {key: given[key] for key in changed})
            ship.is_players_design = False
        faults += [(entry.where, fault) for fault in wear_faults(ship, given)] if may_change_ships else []
        with gathering(faults, entry.where):
            if ship.id in elsewhere:
                raise Illegal("entry_in_another_battle", battle=elsewhere[ship.id])
            if ship.destroyed:
                raise Illegal("entry_destroyed")
            if fault := hull_fault(ship):
                raise fault
            battle.board.require_course(ship.motion.course)
            ships.append(ship)
    if ships:
        reserves.place(world, battle, ships)
        force = battle.forces[side]
        force.from_scenario = [ship.id for ship in ships if fold(ship.name) not in owned]
        force.outposts = [ship.id for ship in astray(picture_of(battle, side))]
    return differences


def _make_way(world: World, battle: Battle, side: str, entries: list[ShipEntry]) -> None:
    """Renames the side's ships that have the name of a scenario's ship. A refusal would tell others of them."""
    fleet, wanted = world.fleet(Seat(side)), {fold(entry.fields["name"]) for entry in entries}
    if (left := places_kept(world.campaign, side) - len(entries)) < 0 and world.campaign.policy.kind == "club":
        raise Illegal("no_room_for_scenario", side=fleet.side_name, count=limits.SCENARIO_SHIPS_UNREFEREED - left)
    world.campaign.entry(battle.board.number).placed += [f"{side}/{entry.fields['name']}" for entry in entries]
    taken = wanted | {fold(ship.name) for ship in fleet.ships}
    for ship in (ship for ship in fleet.ships if fold(ship.name) in wanted):
        name = reserves.renumbered(ship.name, taken)
        world.emit(Announcement(f"A scenario brings a new {ship.name}, so your earlier one is now {name}.", side))
        reserves.redesign(world, ship, replace(ship, name=name))
