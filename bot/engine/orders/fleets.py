"""A side's imports, copies and deployment."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.engine.events import ShipsAdded
from bot.engine.placing import commission, place
from bot.engine.world import World
from bot.model.campaign import Seat
from bot.model.orders import CopyShip, Deploy, ImportShips, Order
from bot.model.scenario import ShipEntry
from bot.picture import deployment
from bot.picture.receipts import Added, Done, Receipt


def import_ships(world: World, seat: Seat, order: ImportShips) -> Added:
    return _add(world, seat, order.file.ships)


def copy(world: World, seat: Seat, order: CopyShip) -> Added:
    return _add(world, seat, world.fleet(seat).copies(order.ship, order.count))


def _add(world: World, seat: Seat, entries: Sequence[ShipEntry]) -> Added:
    ships = commission(world, seat.side, entries)
    if seat.player is not None:
        world.emit(ShipsAdded(seat.player, ships))
    return Added(seat.side, ships)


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
    place(world, world.battle_of(picture), ships, by_own_side=seat.player is not None)
    return Done(picture, ships)


HANDLERS: dict[type[Order], Callable[[World, Seat, Any], Receipt]] = {
    Deploy: deploy,
    ImportShips: import_ships,
    CopyShip: copy,
}
