"""An order for several ships, as a step for each, and whether all of them can be taken."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model import orders
from bot.model.orders import Order
from bot.picture import goals, moves
from bot.picture.picture import Picture

_WHOLE = {
    orders.Scan,
    orders.Allocate,
    orders.Fighters,
    orders.ClearOrders,
    orders.ResumeOrders,
    orders.Concede,
    orders.Ready,
}


class Step(NamedTuple):
    ship: str
    order: Order | Illegal  # It is an `Illegal` where the words on a sheet make no order.
    line: int = 0  # of the order sheet
    words: str = ""  # the part of that line which asks for this step


def is_taken_whole(picture: Picture, order: Order) -> bool:
    """Whether the order goes to its handler as it is, rather than being split into one step for each ship."""
    if isinstance(order, orders.Fire):
        return picture.board.rolled or order.target is None
    return type(order) in _WHOLE


def steps(picture: Picture, order: Order) -> list[Step]:
    is_for_one = isinstance(order, orders.FormNet | orders.NameAlternate)
    if isinstance(order, orders.NameAlternate) and picture.find_ship(order.ship):
        return [Step(order.ship, order)]  # The flagship's captain names the alternate, whoever commands it.
    ships = [picture.one(order.ship)] if is_for_one else picture.several(order.ship)
    if not ships:
        raise Illegal("no_ship_to_order")
    if isinstance(order, orders.SetEmissions) and order.ship is None:
        ships = [ship for ship in ships if moves.has_switches(ship, order)] or ships
    if isinstance(order, orders.Move) and order.order and goals.is_goal(order.order):
        picture.board.require_running()
        goal = goals.read(picture, order.order)
        ships = [ship for ship in ships if ship.id != goal.ship] or ships  # The ship that they follow keeps its orders.
        if picture.means_all(order.ship):
            ships = [ship for ship in ships if goals.takes_a_goal(picture, ship)] or ships
    return [Step(ship.name, _for_one(order, ship.name)) for ship in ships]


def _for_one(order: Order, ship: str) -> Order:
    return order if order.ship == ship else order.model_copy(update={"ship": ship})


def _means_those_that_can(picture: Picture, order: Order) -> bool:
    """Whether ships that cannot obey are skipped, as when `all` fire and some have no weapon that bears."""
    sifts = isinstance(order, orders.Fire | orders.JoinNet | orders.LeaveNet | orders.DisbandNet | orders.Recall)
    sifts |= isinstance(order, orders.Withdraw) and order.cancel
    return order.ship is None or (sifts and picture.means_all(order.ship))


def rehearse(picture: Picture, order: Order, steps: Sequence[Step], take: Callable[[Order], object]) -> list[Order]:
    """Tries each step, on a copy of the battle. Returns those to take in earnest."""
    passed, faults = [], []
    for step in steps:
        try:
            if isinstance(step.order, Illegal):
                raise step.order
            take(step.order)
            passed.append(step.order)
        except Illegal as why:
            faults.append(step._replace(order=why))
    if faults and isinstance(order, orders.OrderSheet):
        raise Illegal("bad_sheet", faults=sorted(faults, key=lambda fault: fault.line))
    if faults and not (passed and _means_those_that_can(picture, order)):
        raise Illegal("not_for_all", faults=faults)
    return passed
