"""A side's purchases, corrections, repairs and deployment."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.engine import placing
from bot.engine.events import ShipsAdded
from bot.engine.world import World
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


def _charge(world: World, side: str, cost: int, ship: Ship | None = None) -> int:
    """Returns what was paid. What is paid for a `ship` is refunded if it is removed."""
    if world.campaign.budget is None:
        return 0
    reserve = world.reserve(side)
    reserve.balance -= cost
    if ship:
        reserve.paid[ship.id] = reserve.paid.get(ship.id, 0) + cost
    return cost


def _bill(world: World, seat: Seat, ships: list[Ship], cost: int) -> Bill:
    fleet = world.fleet(seat)
    boards = (picture.board for picture in fleet.unfinished if picture.board.admits(seat.side))
    can_deploy = any(board.status == "setup" or seat.player is None for board in boards)
    return Bill(seat.side, ships, cost, fleet.funds(world.campaign.budget), can_deploy=can_deploy)


def import_ships(world: World, seat: Seat, order: ImportShips) -> Bill:
    return buy(world, seat, order.file.ships, replacing=isinstance(order, ReplaceShips))


def copy(world: World, seat: Seat, order: CopyShip) -> Bill:
    return buy(world, seat, world.fleet(seat).copies(order.ship, order.count))


def buy(world: World, seat: Seat, entries: Sequence[ShipEntry], *, replacing: bool = False) -> Bill:
    shipyard = _shipyard(world, seat)
    added, pairs = shipyard.purchase(entries, placing.id_prefix(world, seat.side), replacing=replacing)
    placing.enlist(world, seat.side, added)
    cost = sum(_charge(world, seat.side, ship.design.value, ship) for ship in added)
    cost += sum(_rebuild(world, shipyard, *pair) for pair in pairs)
    if seat.player is not None and added:
        world.emit(ShipsAdded(seat.player, added))
    bill = _bill(world, seat, added, cost)
    bill.replaced = [ship for ship, _ in pairs]
    return bill


def _rebuild(world: World, shipyard: Shipyard, ship: Ship, new: Ship) -> int:
    cost = _charge(world, ship.side, shipyard.difference(ship, new), ship)
    placing.redesign(world, ship, new)
    return cost


def change(world: World, seat: Seat, order: ChangeShip) -> Bill:
    shipyard = _shipyard(world, seat)
    ship, new = shipyard.change(order)
    return _bill(world, seat, [ship], _rebuild(world, shipyard, ship, new))


def remove(world: World, seat: Seat, order: RemoveShips) -> Bill:
    ships, cost = _shipyard(world, seat).removal(order), 0
    for ship in ships:
        if battle := placing.battle_with(world, ship):
            placing.recall(world, battle, ship)
        if not order.to_reserve:
            cost += _charge(world, seat.side, -world.reserve(seat.side).paid.get(ship.id, 0))
            placing.strike_off(world, ship)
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
    picture = fleet.to_deploy_in(seat.battle)
    plan = deployment.plan(fleet, picture, order)
    for ship, spot in plan:
        ship.motion.x, ship.motion.y = spot
        if where.course is not None:
            ship.motion.course, ship.motion.facing = where.course, None
        if where.velocity is not None:
            ship.motion.velocity = where.velocity
    ships = [ship for ship, _ in plan]
    placing.place(world, world.battle_of(picture), ships, by_own_side=seat.player is not None)
    return Done(world.fleet(seat).picture(picture.board.name), ships)  # the side may have had no force until now


HANDLERS: dict[type[Order], Callable[[World, Seat, Any], Receipt]] = {
    Deploy: deploy,
    ImportShips: import_ships,
    ReplaceShips: import_ships,
    CopyShip: copy,
    ChangeShip: change,
    RemoveShips: remove,
    BuyRepairs: repair,
}
