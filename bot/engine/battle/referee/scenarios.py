"""A battle as a scenario."""

from collections.abc import Iterator
from contextlib import suppress

from bot.basics.errors import Illegal
from bot.engine.battle.referee.objectives import check_objective, with_names
from bot.engine.battle.table import picture_of
from bot.model.battle import Battle
from bot.model.board import Board, Objective
from bot.model.scenario import DatalinkEntry, FlightEntry, OrdersEntry, Scenario, ShipEntry
from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders
from bot.picture.flights import goal_of
from bot.picture.nets import next_members
from bot.picture.picture import Picture


def as_scenario(battle: Battle) -> Scenario:
    """The present state, without the seed."""
    board = battle.board
    scenario = Scenario(board.name, board.rules, None, board.briefing, board.settings)
    scenario.zones = [zone.model_copy(update={"side": zone.side and board.name_of(zone.side)}) for zone in board.zones]
    scenario.objectives = list(_standing_objectives(battle))
    if last_turn := board.settings.last_turn:
        scenario.settings = board.settings.model_copy(update={"last_turn": max(1, _from_turn_one(last_turn, board))})
    for force in battle.forces.values():
        picture, names = picture_of(battle, force.side), {ship.id: ship.name for ship in force.observers}
        for ship in force.afloat:
            fields = {key: value for key, value in ship.to_fields().items() if value is not None}
            scenario.ships.append(
                ShipEntry(ship.name, fields | {"side": picture.side_name, "points": ship.design.value})
            )
            scenario.orders += [_orders(ship, ship.orders.written, board)] if ship.orders.written else []
            scenario.flights += [_flight(picture, ship)] if ship.flight or ship.expendable else []
        for net in force.live_nets:
            members = {id_: names[id_] for id_ in next_members(net) if id_ in names}
            if flagship := members.get(net.flagship):
                linked = {"members": list(members.values()), "alternate": members.get(net.alternate or "")}
                scenario.datalinks.append(
                    DatalinkEntry.model_validate({"side": picture.side_name, "flagship": flagship} | linked)
                )
    return scenario


def _standing_objectives(battle: Battle) -> Iterator[Objective]:
    """Not those whose side or ship is gone, which the file could not name."""
    for objective in battle.board.objectives:
        if objective.side not in battle.board.sides or battle.forces[objective.side].afloat:
            with suppress(Illegal):
                checked = check_objective(battle, with_names(battle.board, objective), [objective.side])
                yield with_names(battle.board, checked)


def _from_turn_one(turn: int, board: Board) -> int:
    """The file's battle starts again from turn 1."""
    return turn - max(0, board.turn - 1)


def _orders(ship: Ship, orders: WrittenOrders, board: Board) -> OrdersEntry:
    zone = board.zone(orders.toward)
    toward = _point(*orders.goal) if orders.goal else f"course {orders.course}"
    return OrdersEntry(
        side=board.name_of(ship.side),
        ship=ship.name,
        toward=zone.name if zone and (zone.x, zone.y) == orders.goal else toward,
        velocity=orders.velocity,
        sensors=orders.sensors if ship.can_look else "passive",
        until_within=orders.until_within,
        until_turn=orders.until_turn and _from_turn_one(orders.until_turn, board),
    )


def _flight(picture: Picture, ship: Ship) -> FlightEntry:
    """The contacts are left out, so a group that is attacking goes to where it expects its target."""
    entry = FlightEntry(side=picture.side_name, ship=ship.name, launched=ship.expendable)
    if flight := ship.flight:
        names = {own.id: own.name for own in picture.force.afloat}
        entry.carrier, entry.craft, entry.endurance = names.get(flight.carrier), flight.craft, flight.endurance
        if (mission := flight.mission) and (goal := goal_of(picture, ship, mission)):
            entry.mission = "go" if mission.kind == "attack" else mission.kind
            entry.target = _point(goal.x, goal.y) if entry.mission == "go" else names.get(mission.target)
    return entry


def _point(x: float, y: float) -> str:
    return f"{x:.6f}, {y:.6f}"
