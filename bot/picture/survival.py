"""Orders for damage control, and for leaving the battle."""

from bot.basics.errors import Illegal
from bot.model.orders import Repair, Withdraw
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.rules.combat.damage import is_repairable
from bot.rules.war.meetings import FIRST_JUMP, FIRST_WITHDRAWAL


def check_repair(picture: Picture, order: Repair) -> tuple[Ship, str | None]:
    """The ship, and the id of its first job."""
    picture.board.require_rolled()
    ship = picture.one(order.ship)
    if order.first is None:
        return ship, None
    if jobs := [system.id for system in ship.systems_named(order.first) if is_repairable(ship, system)]:
        return ship, jobs[0]
    names = [system.id for system in ship.design.systems if is_repairable(ship, system)]
    raise Illegal("nothing_to_fix", ship=ship.name, typed=order.first, names=names)


def is_too_early_to_withdraw(picture: Picture) -> bool:
    return picture.board.system is not None and picture.board.turn < FIRST_WITHDRAWAL


def check_withdraw(picture: Picture, order: Withdraw) -> Ship:
    # A withdrawal can be cancelled even if the referee has taken over the fighting since it was ordered.
    if not order.cancel:
        picture.board.require_rolled()
        if is_too_early_to_withdraw(picture):
            raise Illegal("too_early_to_withdraw", turn=FIRST_WITHDRAWAL, jump=FIRST_JUMP)
    ship = picture.require_free(picture.one(order.ship))
    if order.cancel and not ship.orders.withdraw:
        raise Illegal("not_withdrawing", ship=ship.name)
    if not order.cancel and not ship.working("ftl"):
        raise Illegal("no_ftl", ship=ship.name, lost=not ship.works("ftl"))
    return ship


def check_concede(picture: Picture) -> None:
    picture.require_taking_part()
    if picture.side in picture.board.out:
        raise Illegal("already_out", side=picture.side_name)
    if picture.force.has_yielded:
        raise Illegal("already_conceded", side=picture.side_name)
