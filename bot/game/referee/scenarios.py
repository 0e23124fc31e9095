"""From a scenario to a battle, and back."""

from collections.abc import Callable
from functools import partial

from bot.errors import Faults, Refusal
from bot.formats.entries import DatalinkEntry, OrdersEntry, Scenario, ShipEntry
from bot.game import placing
from bot.game.battle import Battle
from bot.game.fire import full_name
from bot.game.referee.lookup import all_ships
from bot.game.referee.people import ensure_side
from bot.game.table import Table
from bot.picture import fleet, helm, nets
from bot.picture.board import Board
from bot.rules.ship import ShipSpec
from bot.rules.unit import PER_BATTLE, Ship, WrittenOrders
from bot.text import bold, esc, fold


def owned_ships(table: Table) -> set[tuple[str, str]]:
    """The side and name of every ship, as names are compared."""
    return {(fold(ship.side), fold(ship.name)) for ship, _ in all_ships(table)}


def set_up(table: Table, battle: Battle, scenario: Scenario, *, may_change_ships: bool) -> list[str]:
    """How the scenario differs from the campaign's own ships. A refusal lists every fault."""
    campaign, faults, differences = table.campaign, list[str](), list[str]()

    def attempt(where: str, step: Callable[[], object]) -> None:
        try:
            step()
        except Faults as more:
            faults.extend(more.faults)
        except Refusal as refusal:
            faults.append(f"{where}: {refusal}")

    by_side: dict[str, list[ShipEntry]] = {}
    for entry in scenario.ships:
        by_side.setdefault(ensure_side(campaign, entry.fields["side"]).name, []).append(entry)
    for zone in scenario.zones:
        side = ensure_side(campaign, zone.side).name if zone.side else None
        battle.board.zones.append(zone.model_copy(update={"side": side}))
    for side, entries in by_side.items():
        own = {fold(ship.name): ship for ship in table.holdings(side).ships}
        for entry in entries:
            if ship := own.get(fold(entry.fields["name"])):
                differences += _differences(ship, entry)
                if not may_change_ships:
                    entry.fields = {key: value for key, value in entry.fields.items() if key in {"name", *PER_BATTLE}}
        attempt(bold(side), partial(_muster, table, battle, side, entries))
    if not faults:
        for link in scenario.datalinks:
            picture = battle.picture(campaign.side(link.side).name)
            form = partial(nets.form, picture, link.flagship, link.alternate, link.members)
            attempt(f"The datalink of {bold(link.flagship)}", form)
        for orders in scenario.orders:
            picture = battle.picture(campaign.side(orders.side).name)
            attempt(f"The orders of {bold(orders.ship)}", partial(helm.write_orders, picture, orders))
    if faults:
        raise Faults("No battle was created.", faults)
    return differences


def _differences(ship: Ship, entry: ShipEntry) -> list[str]:
    def shown(value: object) -> str:
        return esc("; ".join(value) if isinstance(value, list) else str("" if value is None else value)) or "none"

    changes = [
        f"`{ShipSpec.model_fields[key].alias or key}` {shown(getattr(ship, key))} → {shown(value)}"
        for key, value in entry.fields.items()
        if key not in {"side", "name", "id", *PER_BATTLE} and value != getattr(ship, key)
    ]
    return [f"- **{full_name(ship)}**: {', '.join(changes)}"] if changes else []


def _muster(table: Table, battle: Battle, side: str, entries: list[ShipEntry]) -> None:
    holdings = table.holdings(side)
    elsewhere = {fold(ship.name): p.board.name for p in holdings.unfinished for ship in p.force.ships}
    known = {fold(ship.name): ship for ship in holdings.ships}
    new = [entry for entry in entries if fold(entry.fields["name"]) not in known]
    faults, ships = [], []
    try:
        known |= {fold(ship.name): ship for ship in fleet.commission(holdings, table.reserve(side), new, "")}
    except Faults as more:
        faults += more.faults
    for entry in entries:
        name = fold(entry.fields["name"])
        if (ship := known.get(name)) is None:
            continue
        for field in entry.fields.keys() - {"side", "name", "id"}:
            setattr(ship, field, entry.fields[field])
        try:
            if name in elsewhere:
                raise Refusal(f"it is in {bold(elsewhere[name])}, and a ship is in one battle at most.")
            if ship.destroyed:
                raise Refusal("it was destroyed. Leave it out, or bring it back with `/ship repair`.")
            if fault := fleet.hull_fault(ship):
                raise Refusal(fault)
            battle.board.require_course(ship.course)
            ships.append(ship)
        except Refusal as refusal:
            faults.append(f"{entry.where}: {refusal}")
    if faults:
        raise Faults("", faults)
    placing.place(table, battle, ships)


def as_scenario(battle: Battle) -> Scenario:
    """The present state, without the seed."""
    board = battle.board
    scenario = Scenario(board.name, board.rules, None, board.briefing, board.settings, board.zones)
    for force in battle.forces.values():
        ships = force.by_id()
        scenario.ships += [ShipEntry(ship.name, _fields(ship)) for ship in force.afloat]
        scenario.orders += [_orders(ship, ship.orders, board) for ship in force.afloat if ship.orders]
        for net in force.live_nets:
            members = [id_ for id_ in nets.next_members(net) if ships[id_].can_look]
            if net.flagship in members:
                scenario.datalinks.append(
                    DatalinkEntry(
                        side=force.side,
                        flagship=ships[net.flagship].name,
                        members=[ships[id_].name for id_ in members],
                        alternate=ships[net.alternate].name if net.alternate and net.alternate in members else None,
                    )
                )
    return scenario


def _fields(ship: Ship) -> dict[str, object]:
    return {name: value for name in ShipSpec.model_fields if (value := getattr(ship, name)) is not None}


def _toward(orders: WrittenOrders, board: Board) -> str:
    if any((zone.name, (zone.x, zone.y)) == (orders.toward, orders.goal) for zone in board.zones):
        return orders.toward
    return f"{orders.goal[0]:.6f}, {orders.goal[1]:.6f}" if orders.goal else f"course {orders.course}"


def _orders(ship: Ship, orders: WrittenOrders, board: Board) -> OrdersEntry:
    return OrdersEntry(
        side=ship.side,
        ship=ship.name,
        toward=_toward(orders, board),
        velocity=orders.velocity,
        sensors=orders.sensors if ship.can_look else "passive",
        until_within=orders.until_within,
        # The file's battle starts again from turn 1.
        until_turn=orders.until_turn and orders.until_turn - max(0, board.turn - 1),
    )
