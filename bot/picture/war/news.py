"""What a side is told of a war, and the receipts of its orders."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.model.ship import Ship
from bot.model.war.staff import BattleResult, WarForce
from bot.picture.war.picture import WarPicture


@dataclass(slots=True)
class WarReport:
    picture: WarPicture
    occasion: Literal["opening", "again", "ruling"] = "opening"
    lessons: Sequence[str] = ()


@dataclass(slots=True)
class BattleOver:
    """A battle that a player commanded, on any side, has ended during the turn."""

    picture: WarPicture
    result: BattleResult


@dataclass(slots=True)
class WarReceipt:
    picture: WarPicture
    force: WarForce | None = None
    ships: Sequence[Ship] = ()
    cost: int = 0  # a refund is negative
    battle: str | None = None  # that was handed to the computer
    turn: int = field(init=False)  # in which the order was given

    def __post_init__(self) -> None:
        self.turn = self.picture.board.turn
