"""`submit`: the one way in for a side's orders, from people and programs alike.

Each handler has the picture check its order, and only then changes the battle. So a refusal changes nothing, and
depends on no secret.
"""

from collections.abc import Callable
from typing import Any

from bot.engine.orders import fighting, fleets, moves, nets, scans, weapons
from bot.engine.turn import close_if_ready
from bot.engine.world import World
from bot.model import orders
from bot.model.campaign import Seat
from bot.picture.picture import Picture
from bot.picture.receipts import Readied, Receipt


def _ready(world: World, picture: Picture, order: orders.Ready) -> Readied:
    picture.require_taking_part()
    board = picture.board
    board.ready = [side for side in board.sides if (order.ready if side == picture.side else side in board.ready)]
    receipt = Readied(picture.side, board.turn, board.not_ready)
    close_if_ready(world, world.battle_of(picture))
    return receipt


_FOR_A_TURN: dict[type[orders.Order], Callable[[World, Picture, Any], Receipt]] = {
    orders.Scan: scans.scan,
    orders.Allocate: scans.scan,
    orders.ClearPool: scans.clear,
    orders.FormNet: nets.form,
    orders.JoinNet: nets.join,
    orders.LeaveNet: nets.leave,
    orders.NameAlternate: nets.name_alternate,
    orders.DisbandNet: nets.disband,
    orders.SetEmissions: moves.set_emissions,
    orders.Move: moves.move,
    orders.WriteOrders: moves.write,
    orders.ClearOrders: moves.clear,
    orders.ResumeOrders: moves.resume,
    orders.Fire: weapons.fire,
    orders.Launch: weapons.launch,
    orders.Fighters: fighting.fighters,
    orders.Repair: fighting.repair,
    orders.Withdraw: fighting.withdraw,
    orders.Concede: fighting.concede,
    orders.Ready: _ready,
}


def is_for_a_turn(order: orders.Order) -> bool:
    return type(order) in _FOR_A_TURN


def submit(world: World, seat: Seat, order: orders.Order) -> Receipt:
    if not is_for_a_turn(order):
        return fleets.HANDLERS[type(order)](world, seat, order)
    picture = world.fleet(seat).picture(seat.battle, order.ship)
    picture.board.require_open()
    if not isinstance(order, orders.Scan):  # a scan that only shows the picture is no order
        picture.board.require_orders()
    picture.require_not_conceded()
    return _FOR_A_TURN[type(order)](world, picture, order)
