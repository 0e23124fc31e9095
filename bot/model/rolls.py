"""One record for every kind of roll."""

from typing import Literal, NamedTuple

from bot.model.results import Result
from bot.model.ship import Ship

FightKind = Literal["fire", "threshold", "repair", "dogfight", "defence", "strike"]
RollKind = Literal["passive", "active", "sweep", "aimed", "empty space"] | FightKind
Term = tuple[str, int]  # a row of a modifier table, and its amount


class FightRoll(NamedTuple):
    """What a roll in a fight has besides."""

    turn: int  # the one that was closing
    phase: int
    system: str
    needs: int | None
    outcome: str
    working: str


class Roll(NamedTuple):
    kind: RollKind
    side: str
    # The ids of who rolls, and of its target or system. With the turn and the kind, they decide the dice.
    key: tuple[str, str]
    faces: tuple[int, ...]  # re-rolls included
    total: int  # with the modifier, or the hits; in a fight, the damage or the kills
    result: Result = "nothing"
    source: Ship | None = None
    target: Ship | None = None
    range: float = 0
    working: tuple[Term, ...] = ()  # what makes up the modifier, or the cost
    cost: int = 0
    points: int = 0
    dice: int = 1
    flagship: Ship | None = None  # if its net paid
    fight: FightRoll | None = None
