"""A side's orders for a turn, from people and from the computer alike.

Each handler has the picture check its order, and only then changes the battle. So a refusal changes nothing, and
depends on no secret. An order of several steps is first tried on a copy of the battle.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from bot.engine.battle.orders import fighting, fire, launches, moves, nets, scans, turns
from bot.engine.battle.steering import steer
from bot.engine.battle.table import Table, picture_from
from bot.model import orders
from bot.model.campaign import Seat
from bot.picture import several, sheet_reading
from bot.picture.picture import Picture
from bot.picture.receipts import Done, Receipt

HANDLERS: dict[type[orders.Order], Callable[[Table, Picture, Any], Receipt]] = {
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
    orders.Steer: moves.steer,
    orders.WriteOrders: moves.write,
    orders.ClearOrders: moves.clear,
    orders.ResumeOrders: moves.resume,
    orders.Fire: fire.fire,
    orders.Launch: launches.launch,
    orders.Recall: launches.recall,
    orders.Fighters: fighting.fighters,
    orders.Repair: fighting.repair,
    orders.Withdraw: fighting.withdraw,
    orders.Concede: turns.concede,
    orders.Ready: turns.ready,
}


def submit(table: Table, seat: Seat, order: orders.Order) -> Receipt:
    picture = picture_from(table.battle, seat)
    picture.board.require_open()
    if not isinstance(order, orders.Scan):  # a scan that only shows the picture is no order
        picture.board.require_orders()
    picture.require_not_conceded()
    if several.is_taken_whole(picture, order):
        receipt = _carry_out(table, picture, order)
    else:
        receipt = _step_by_step(table, seat, picture, order)
        fire.call_referees(table, picture)
    steer(picture)  # Any order may change a goal's move: a scan by finding its contact, a launch by forbidding thrust.
    return receipt


def _carry_out(table: Table, picture: Picture, order: orders.Order) -> Receipt:
    return HANDLERS[type(order)](table, picture, order)


def _step_by_step(table: Table, seat: Seat, picture: Picture, order: orders.Order) -> Receipt:
    if isinstance(order, orders.OrderSheet):
        steps = sheet_reading.steps(picture, order)
    elif len(steps := several.steps(picture, order)) == 1 and isinstance(only := steps[0].order, orders.Order):
        return _carry_out(table, picture, only)
    trial = Table(deepcopy(table.battle), now=table.now)
    pictured = picture_from(trial.battle, seat)
    passed = several.rehearse(picture, order, steps, lambda step: _carry_out(trial, pictured, step))
    receipts = [_carry_out(table, picture, step) for step in passed]
    done = [receipt for receipt in receipts if isinstance(receipt, Done)]
    ships, shots = [ship for one in done for ship in one.ships], [shot for one in done for shot in one.shots]
    if isinstance(order, orders.OrderSheet):
        ships = [picture.ship(name) for name in dict.fromkeys(step.ship for step in steps)]
    return Done(picture, ships, shots, sum(one.withdrawn for one in done))
