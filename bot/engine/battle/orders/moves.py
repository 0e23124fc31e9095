"""Orders for the next opening: emissions, moves and written orders."""

from bot.engine.battle import steering
from bot.engine.battle.table import Table
from bot.model.orders import ClearOrders, Move, ResumeOrders, SetEmissions, Steer, WriteOrders
from bot.picture import goals, moves
from bot.picture.picture import Picture
from bot.picture.pools import spent_by
from bot.picture.receipts import Done


def set_emissions(_table: Table, picture: Picture, order: SetEmissions) -> Done:
    ship, active = moves.check_emissions(picture, order), order.switches.get("active")
    ship.orders.emissions |= order.switches
    if ship.orders.written and active is not None:
        ship.orders.written.sensors = "active" if active else "passive"
    if active is False:
        # Going passive withdraws a filed active scan. Under the pool rules, an active attempt that has already been
        # made keeps the ship active next turn all the same.
        ship.orders.ping &= picture.rules.has_pools
        for attempt in picture.force.filed:
            attempt.active &= attempt.pool not in spent_by(picture.force, ship)
    return Done(picture, [ship])


def move(_table: Table, picture: Picture, order: Move) -> Done:
    if order.order and goals.is_goal(order.order):
        ship, goal = goals.check(picture, order)
        ship.orders.goal = goal
    else:
        ship, plot = moves.check_move(picture, order)
        ship.orders.goal, ship.orders.move = None, None if order.order is None else plot.order
    return Done(picture, [ship])


def steer(_table: Table, picture: Picture, _order: Steer) -> Done:
    steering.steer(picture)
    return Done(picture)


def write(_table: Table, picture: Picture, order: WriteOrders) -> Done:
    ship, written = moves.check_written(picture, order)
    ship.orders.written, ship.orders.interrupted = written, None
    ship.orders.move = ship.orders.goal = None
    ship.orders.emissions.pop("active", None)
    return Done(picture, [ship])


def clear(_table: Table, picture: Picture, order: ClearOrders) -> Done:
    ships = moves.under_orders(picture, order.ship)
    for ship in ships:
        ship.orders.written = None
    return Done(picture, ships)


def resume(_table: Table, picture: Picture, _order: ResumeOrders) -> Done:
    """Takes up the orders that a contact ended. The side's present contacts do not end them again."""
    ships = moves.interrupted(picture)
    for ship in ships:
        ship.orders.written, ship.orders.interrupted = ship.orders.interrupted, None
        if ship.orders.goal:
            ship.orders.move = ship.orders.goal = None
    picture.force.ignored = sorted(picture.force.contacts)
    return Done(picture, ships)
