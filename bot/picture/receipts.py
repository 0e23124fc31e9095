"""What a player's command hands back, to be put into words."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.picture.news import Report
from bot.picture.picture import Picture
from bot.picture.pools import Order, Pool
from bot.rules.results import Mode
from bot.rules.unit import Ship

Costs = list[tuple[Pool, int]]


@dataclass(slots=True)
class Scanned:
    report: Report
    mode: Mode
    ships: Sequence[Ship]
    orders: Sequence[Order] = ()


@dataclass(slots=True)
class Filed:
    """Sealed until the next opening."""

    picture: Picture
    ships: Sequence[Ship]
    orders: Sequence[Order]
