"""A side's orders in a war, from people and from the computer alike. The picture checks each before it is kept."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.basics.errors import Illegal
from bot.engine.war.theatre import Theatre, disband_empty
from bot.model.actions import Action
from bot.model.fleet_orders import BuyRepairs
from bot.model.war import actions
from bot.model.war.staff import PaidRepair, WarForce
from bot.picture.war import checks
from bot.picture.war.news import WarReceipt
from bot.picture.war.picture import WarPicture


def move(_theatre: Theatre, picture: WarPicture, order: actions.MoveForce) -> WarReceipt:
    force, system = checks.destination(picture, order)
    force.destination = None if system == force.system else system
    return WarReceipt(picture, force)


def set_force(_theatre: Theatre, picture: WarPicture, order: actions.SetForce) -> WarReceipt:
    force = picture.force(order.force)
    if order.command is not None and picture.player is None:
        raise Illegal("only_a_player_commands")
    force.stance, force.active = order.stance or force.stance, force.active if order.active is None else order.active
    if picture.player and order.command:
        picture.aboard[picture.player] = force.name
    elif picture.player and order.command is False and picture.aboard.get(picture.player) == force.name:
        del picture.aboard[picture.player]
    return WarReceipt(picture, force)


def form(_theatre: Theatre, picture: WarPicture, order: actions.FormForce) -> WarReceipt:
    """A new force keeps the orders of the first that it comes from. A player goes with their force's last ship."""
    ships, sources, force = checks.regrouping(picture, order)
    disband_empty(picture)
    if force is None:
        force = replace(sources[0], name=order.name, ships=[])
        picture.staff.forces.append(force)
    moving = [ship.id for ship in ships if ship.id not in force.ships]
    force.ships += moving
    for source in sources:
        source.ships = [id_ for id_ in source.ships if id_ not in moving]
        picture.aboard.update({who: force.name for who, name in picture.aboard.items() if _is_gone(source, name)})
    disband_empty(picture)
    return WarReceipt(picture, force, ships)


def _is_gone(force: WarForce, name: str) -> bool:
    return force.name == name and not force.ships


def pay_for_repairs(theatre: Theatre, picture: WarPicture, order: BuyRepairs) -> WarReceipt:
    jobs, repairs = checks.repairs(picture, order), picture.staff.repairs
    for ship, job in jobs:
        old = repairs.get(ship.id) or PaidRepair()
        repairs[ship.id] = PaidRepair(
            old.hull_boxes + job.hull_boxes,
            old.armour_boxes + job.armour_boxes,
            old.fighters + job.fighters,
            old.paid + job.paid,
        )
    return _charged(theatre, WarReceipt(picture, ships=[ship for ship, _ in jobs], cost=sum(j.paid for _, j in jobs)))


def cancel_repairs(theatre: Theatre, picture: WarPicture, order: actions.CancelRepairs) -> WarReceipt:
    ships = checks.paid_repairs(picture, order.ship)
    refund = sum(picture.staff.repairs.pop(ship.id).paid for ship in ships)
    return _charged(theatre, WarReceipt(picture, ships=ships, cost=-refund))


def _charged(theatre: Theatre, receipt: WarReceipt) -> WarReceipt:
    theatre.reserve(receipt.picture.side).balance -= receipt.cost
    return replace(receipt, picture=replace(receipt.picture, funds=receipt.picture.funds - receipt.cost))


def ready(theatre: Theatre, picture: WarPicture, order: actions.ReadyForWar) -> WarReceipt:
    board = theatre.board
    if order.ready and board.status == "buying" and not picture.ships:
        raise Illegal("buy_a_fleet_first")
    board.ready = [side for side in board.sides if (order.ready if side == picture.side else side in board.ready)]
    return WarReceipt(picture)


HANDLERS: dict[type[Action], Callable[[Theatre, WarPicture, Any], WarReceipt]] = {
    actions.MoveForce: move,
    actions.SetForce: set_force,
    actions.FormForce: form,
    actions.CancelRepairs: cancel_repairs,
    actions.ReadyForWar: ready,
    BuyRepairs: pay_for_repairs,
}


def submit(theatre: Theatre, picture: WarPicture, order: Action) -> WarReceipt:
    picture.board.require_orders()
    return HANDLERS[type(order)](theatre, picture, order)
