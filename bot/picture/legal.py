"""Which orders a menu may offer."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from bot.basics.errors import Illegal
from bot.model import orders
from bot.model.orders import Order
from bot.model.ship import Ship
from bot.picture import declared_fire, fire_plan, launches, moves, nets, pools, survival
from bot.picture.picture import Picture


def check_scan(picture: Picture, order: orders.Scan) -> object:
    if picture.rules.has_pools:
        return pools.check_scan(picture, order)
    return picture.scanners(order.ship, must_be_free=order.mode == "active")


_CHECKS: dict[type[Order], Callable[[Picture, Any], object]] = {
    orders.Scan: check_scan,
    orders.SetEmissions: moves.check_emissions,
    orders.FormNet: nets.check_form,
    orders.Fire: declared_fire.check_fire,  # where the referee settles it
    orders.Launch: launches.check_launch,
    orders.Recall: launches.check_recall,
    orders.Repair: survival.check_repair,
    orders.Withdraw: survival.check_withdraw,
}


def allows(picture: Picture, order: Order) -> bool:
    try:
        _CHECKS[type(order)](picture, order)
    except Illegal:
        return False
    return True


def able(picture: Picture, order: Order, ships: Sequence[Ship]) -> list[Ship]:
    """Those that could be given the order."""
    return [ship for ship in ships if allows(picture, order.model_copy(update={"ship": ship.name}))]


def yet_to_fire(picture: Picture) -> dict[str, int]:
    """By ship, how many weapons could fire and have no order. Ready is for the whole side, so every ship counts."""
    planned = fire_plan.plan(picture, picture.force.afloat) if picture.board.rolled else []
    return Counter(firing.ship.name for firing in planned)
