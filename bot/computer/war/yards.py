"""What the computer buys and repairs in a war."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.basics import limits
from bot.catalogue import navies
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.navy import Navy
from bot.model.ship import Ship
from bot.picture.war import checks
from bot.picture.war.picture import WarPicture
from bot.rules.shipbuilding.navies import suggest_fleet
from bot.rules.war.numbers import CAPTURE_POINTS

TURNS_TO_THE_FRONT = 2  # A ship that is bought later than this before the end reaches no key.


def _navy(picture: WarPicture) -> Navy:
    """The one that most of the side's ships are of, or else one by lot."""
    every, classes = navies(), Counter(ship.design.ship_class for ship in picture.ships.values())
    first = picture.staff.lot % len(every)
    by_lot = every[first:] + every[:first]
    return max(by_lot, key=lambda navy: sum(classes[one.fields["ship_class"]] for one in navy.classes))


def purchases(picture: WarPicture, funds: int) -> Iterator[BuyShips]:
    board = picture.board
    is_too_late = board.turn > board.terms.turns - TURNS_TO_THE_FRONT
    if funds < CAPTURE_POINTS or is_too_late:
        return
    picks = suggest_fleet(_navy(picture), funds)[: max(0, limits.WAR_SHIPS - len(picture.ships))]
    for name, count in Counter(one.name for one in picks).items():
        fields = next(one.fields for one in picks if one.name == name)
        yield BuyShips(design=name, fields={**fields, "points": None}, count=count)


def repairs(picture: WarPicture, staying: Sequence[Ship]) -> tuple[list[BuyRepairs], int]:
    """The orders, and their cost. `staying` are the ships that will have no move ordered."""
    orders, cost = [], 0
    for ship in staying:
        force, order = picture.force_of(ship), BuyRepairs(ship=ship.name)
        price = checks.unpaid(picture, ship, order).paid
        if force and picture.has_a_yard(force.system) and 0 < price <= picture.funds - cost:
            orders.append(order)
            cost += price
    return orders, cost
