"""What the picture lets the computer order."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.basics.errors import Illegal
from bot.model.orders import Order
from bot.model.ship import Ship
from bot.picture.picture import Picture

AnOrder = TypeVar("AnOrder", bound=Order)


def if_legal(check: Callable[[Picture, AnOrder], object], picture: Picture, order: AnOrder) -> Iterator[AnOrder]:
    try:
        check(picture, order)
    except Illegal:
        return
    yield order


def ships(picture: Picture) -> list[Ship]:
    return [ship for ship in picture.force.ships if ship.kind == "ship" and not ship.condition.destroyed]


def free_ships(picture: Picture) -> list[Ship]:
    """A ship that has written orders flies them until they end."""
    return [ship for ship in ships(picture) if not ship.orders.written]


def can_thrust(ship: Ship) -> bool:
    return not (ship.orders.launches or ship.orders.withdraw)
