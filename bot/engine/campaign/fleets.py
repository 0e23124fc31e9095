"""A side's purchases, corrections, repairs and deployment."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from bot.engine.campaign import reserves
from bot.engine.campaign.events import ShipsAdded
from bot.engine.campaign.lookup import battle_with
from bot.engine.campaign.world import World
from bot.model.campaign import Seat
from bot.model.fleet_orders import BuyRepairs, ChangeShip, RemoveShips, ReplaceShips
from bot.model.orders import CopyShip, Deploy, ImportShips, Order
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture import deployment
from bot.picture.receipts import Done, Receipt
from bot.picture.shipyard import Bill, Shipyard
from bot.rules import refit


def _shipyard(world: World, seat: Seat) -> Shipyard:
    return Shipyard(world.fleet(seat), world.campaign.budget, seat.player, world.captains.get(seat.side, {}))


def _charge(world: World, side: str, cost: int) -> int:
    """Returns what was paid."""
    if world.campaign.budget is None:
        return 0
    world.reserve(side).balance -= cost
    return cost


def _note_paid(world: World, ship: Ship, points: int) -> None:
    if world.campaign.budget is not None:
        paid = world.reserve(ship.side).paid
        paid[ship.id] = paid.get(ship.id, 0) + points


def _bill(world: World, seat: Seat, ships: list[Ship], cost: int) -> Bill:
    fleet, by_referee = world.fleet(seat), seat.player is None
    running = [entry for entry in fleet.battles if entry.status == "running" and entry.admits(seat.side)]
    pictures = (fleet.picture_of(entry.number) for entry in fleet.drafts() or running * by_referee)
    picture = next((picture for picture in pictures if seat.side not in picture.board.given), None)
    return Bill(
        fleet.side_name, ships, cost, fleet.funds(world.campaign.budget), to_deploy_in=picture, by_referee=by_referee
    )


def import_ships(world: World, seat: Seat, order: ImportShips) -> Bill:
    return buy(world, seat, order.file.ships, replacing=isinstance(order, ReplaceShips))


def copy(world: World, seat: Seat, order: CopyShip) -> Bill:
    return buy(world, seat, world.fleet(seat).copies(order.ship, order.count))


def buy(world: World, seat: Seat, entries: Sequence[ShipEntry], *, replacing: bool = False) -> Bill:
    shipyard = _shipyard(world, seat)
    added, pairs = shipyard.purchase(entries, reserves.id_prefix(world, seat.side), replacing=replacing)
    reserves.enlist(world, seat.side, added)
    for ship in added:
        _note_paid(world, ship, ship.design.value)
    cost = _charge(world, seat.side, deployment.worth(added)) + sum(_rebuild(world, shipyard, *pair) for pair in pairs)
    if seat.player is not None and added:
        world.emit(ShipsAdded(seat.player, added))
    bill = _bill(world, seat, added, cost)
    bill.replaced = [ship for ship, _ in pairs]
    return bill


def _rebuild(world: World, shipyard: Shipyard, ship: Ship, new: Ship) -> int:
    cost = _charge(world, ship.side, shipyard.difference(ship, new))
    _note_paid(world, ship, new.design.value - ship.design.value)
    reserves.redesign(world, ship, new)
    return cost


def change(world: World, seat: Seat, order: ChangeShip) -> Bill:
    shipyard = _shipyard(world, seat)
    ship, new = shipyard.change(order)
    return _bill(world, seat, [ship], _rebuild(world, shipyard, ship, new))


def remove(world: World, seat: Seat, order: RemoveShips) -> Bill:
    ships, cost = _shipyard(world, seat).removal(order), 0
    for ship in ships:
        if battle := battle_with(world, ship):
            reserves.recall(world, battle, ship)
        if not order.to_reserve:
            cost += _charge(world, seat.side, -max(0, world.reserve(seat.side).paid.get(ship.id, 0)))
            reserves.strike_off(world, ship)
    return _bill(world, seat, ships, cost)


def repair(world: World, seat: Seat, order: BuyRepairs) -> Bill:
    jobs = _shipyard(world, seat).repairs(order)
    cost = _charge(world, seat.side, sum(refit.price(*job) for job in jobs))
    for job in jobs:
        refit.repair(*job)
    bill = _bill(world, seat, [ship for ship, _ in jobs], cost)
    bill.repairs = [repairs for _, repairs in jobs]
    return bill


def deploy(world: World, seat: Seat, order: Deploy) -> Done:
    fleet, where = world.fleet(seat), order.where
    picture = fleet.to_deploy_in(world.caller.battle)
    plan = [(deepcopy(ship), spot) for ship, spot in deployment.plan(fleet, picture, order)]
    if world.campaign.policy.needs_consent:
        deployment.require_paid_for(fleet, world.campaign.budget, [ship for ship, _ in plan])
    for ship, spot in plan:
        ship.motion.x, ship.motion.y = spot
        if where.course is not None:
            ship.motion.course, ship.motion.facing = where.course, None
        if where.velocity is not None:
            ship.motion.velocity = where.velocity
    ships = [ship for ship, _ in plan]
    reserves.place(world, world.battle(picture.board.number), ships, by_own_side=seat.player is not None)
    return Done(fleet.picture_of(picture.board.number), ships)  # the side may have had no force until now


HANDLERS: dict[type[Order], Callable[[World, Seat, Any], Receipt]] = {
    Deploy: deploy,
    ImportShips: import_ships,
    ReplaceShips: import_ships,
    CopyShip: copy,
    ChangeShip: change,
    RemoveShips: remove,
    BuyRepairs: repair,
}
