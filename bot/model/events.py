"""What the engine makes known to one side or to everyone. None of it holds a secret of another side's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.basics.errors import Illegal
from bot.model.board import Board
from bot.model.campaign import Game, Proposal
from bot.model.fight import FightNote
from bot.model.scenario import Scenario
from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders


@dataclass(slots=True)
class BattleNotice:
    kind: Literal[
        "created",
        "started",
        "opened",
        "reopened",
        "settings",
        "zone",
        "entered",
        "deadline",
        "outage",
        "deserted",
        "undone",
        "conceded",
        "decided",
        "undecided",
        "objectives",
        "ended",
    ]
    board: Board
    side: str | None = None  # None for the public channel
    name: str = ""  # of the zone that changed, or the side that entered or conceded
    turns: int = 1  # opened at once
    settings: Mapping[str, object] = field(default_factory=dict)  # those that changed


@dataclass(slots=True)
class Reminder:
    board: Board
    side: str
    is_last: bool = False  # every other side is ready; otherwise the deadline is near


@dataclass(slots=True)
class PeopleNotice:
    kind: Literal[
        "founded",
        "restored",
        "referee",
        "ex_referee",
        "joined",
        "left",
        "open_table",
        "closed_table",
        "computer",
        "ex_computer",
    ]
    campaign: str
    user_id: int
    side: str | None = None  # the name of the side that they play
    former_side: str | None = None
    also_referee: bool = False


@dataclass(slots=True)
class Question:
    """A proposal, with the public facts that its words need."""

    proposal: Proposal
    lapses_at: int  # Unix time
    board: Board | None = None
    scenario: Scenario | None = None  # for a start


@dataclass(slots=True)
class ProposalNotice:
    kind: Literal[
        "made", "offered", "superseded", "agreed", "declined", "withdrawn", "replaced", "lapsed", "outdated", "failed"
    ]
    question: Question
    sides: Sequence[str] = ()  # that are told
    user_id: int = 0  # who declined or replaced it
    why: Illegal | None = None  # it failed
    numbers: Sequence[int] = ()  # of the questions whose buttons are to go


@dataclass(slots=True)
class AbsenceNotice:
    kind: Literal["warned", "gone", "back"]
    side: str
    gone_at: int = 0  # Unix time


@dataclass(slots=True)
class GameNotice:
    """For the players of a practice or a duel."""

    kind: Literal["challenged", "accepted", "deploy", "idle"]
    game: Game
    board: Board | None = None


@dataclass(slots=True)
class Announcement:
    text: str
    side: str | None = None
    is_the_referees: bool = False  # their own words
    board: Board | None = None  # of the battle that it is about, which may be private


@dataclass(slots=True)
class ShipsChanged:
    """By the referee."""

    kind: Literal["damaged", "repaired", "corrected", "revived", "destroyed", "removed", "changed", "placed"]
    ships: Sequence[Ship]


@dataclass(slots=True)
class CaptainNamed:
    ship: Ship
    user_id: int | None


@dataclass(slots=True)
class MoveVoid:
    ship: Ship
    order: str
    why: Illegal
    flown: str = ""  # the part of the order that the ship could still carry out


@dataclass(slots=True)
class OrdersEnded:
    cause: Literal["contact", "arrival", "turn"]
    ship: Ship
    orders: WrittenOrders


@dataclass(slots=True)
class NetHit:
    """A net has lost a ship."""

    kind: Literal["member", "alternate", "taken_over", "collapsed"]
    flagship: Ship
    points: int
    attempts_withdrawn: int


@dataclass(slots=True)
class PoolShort:
    ship: Ship
    is_net: bool
    points: int
    filed: int


@dataclass(slots=True)
class TargetLost:
    """A contact has left the picture, and the attempts filed at it with it."""

    label: str


Note = ShipsChanged | CaptainNamed | MoveVoid | OrdersEnded | NetHit | PoolShort | TargetLost | FightNote


@dataclass(slots=True)
class SideNotice:
    """News of a side's own ships."""

    side: str
    notes: list[Note]
