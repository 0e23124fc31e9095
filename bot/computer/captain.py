"""The level `captain`."""

from collections.abc import Iterator

from bot.computer import simple
from bot.model.orders import Order
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture


def orders(fleet: Fleet, picture: Picture) -> Iterator[Order]:
    return simple.orders(fleet, picture, steers=True)
