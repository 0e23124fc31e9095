"""The computer in a war: a function from a side's picture to its orders for the turn."""

import hashlib
from collections.abc import Sequence

from bot.computer.war import admiral, yards
from bot.model.actions import Action
from bot.picture.war.picture import WarPicture


def plan(picture: WarPicture) -> list[Action]:
    """They are to be carried out in order. A player is offered the same plan, so making it changes nothing."""
    if picture.board.status == "buying":
        return list(yards.purchases(picture, picture.funds))
    moves, staying = admiral.orders(picture)
    repairs, cost = yards.repairs(picture, staying)
    return [*moves, *repairs, *yards.purchases(picture, picture.funds - cost)]


def mark_of(orders: Sequence[Action]) -> str:
    """A checksum, by which a plan is known to be the one that a player was shown."""
    return hashlib.blake2b("".join(order.model_dump_json() for order in orders).encode(), digest_size=6).hexdigest()
