"""The computer: a function from a side's picture, and its own notes, to orders.

Orders come one at a time, and each must be carried out before the next is asked for: a scan in live pace changes
what there is to fire at.
"""

from collections.abc import Iterator

from bot.computer import captain, preparing, simple
from bot.model.orders import Order
from bot.model.values import Level
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture


def orders_for(fleet: Fleet, picture: Picture, level: Level) -> Iterator[Order]:
    if picture.board.status == "setup":
        return preparing.orders(fleet, picture)
    return orders_in_battle(picture, level)


def orders_in_battle(picture: Picture, level: Level) -> Iterator[Order]:
    if level == "captain":
        return captain.orders(picture)
    return simple.orders(picture, steers=level == "charge")
