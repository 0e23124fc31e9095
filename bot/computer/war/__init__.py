"""The computer in a war: a function from a side's picture to its orders for the turn."""

import hashlib
from collections.abc import Callable, Sequence

from bot.computer.war import admiral, plain, yards
from bot.computer.war.detachments import Detachment
from bot.computer.war.signals import signals
from bot.model.actions import Action
from bot.model.values import WarLevel
from bot.picture.war.picture import WarPicture

Strategy = Callable[[WarPicture], list[Detachment]]

STRATEGIES: dict[WarLevel, Strategy] = {
    "captain": admiral.detachments,
    "stack": plain.stack,
    "spread": plain.spread,
    "turtle": plain.turtle,
}


def plan(picture: WarPicture, strategy: Strategy = admiral.detachments) -> list[Action]:
    """They are to be carried out in order. A player is offered the same plan, so making it changes nothing.

    A strategy looks at where the ships are, and not at their forces or orders. So once a plan has been carried out,
    the same strategy has nothing to add.
    """
    if not picture.board.takes_orders:
        return []
    if picture.board.status == "buying":
        return list(yards.purchases(picture, picture.funds))
    orders, staying = signals(picture, strategy(picture))
    repairs, cost = yards.repairs(picture, staying)
    return [*orders, *repairs, *yards.purchases(picture, picture.funds - cost)]


def mark_of(orders: Sequence[Action]) -> str:
    """A checksum, by which a plan is known to be the one that a player was shown."""
    return hashlib.blake2b("".join(order.model_dump_json() for order in orders).encode(), digest_size=6).hexdigest()
