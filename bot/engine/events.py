"""Every kind of event. Those defined here hold the truth, and are for the referees or the battle's record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.model.battle import Battle
from bot.model.events import (
    Announcement,
    BattleNotice,
    GameNotice,
    Note,
    PeopleNotice,
    ProposalNotice,
    Reminder,
    SideNotice,
)
from bot.model.force import Shot
from bot.model.history import AuditRow, Packed
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.picture.news import Report
from bot.picture.receipts import Scanned

Stop = Literal["contact", "orders", "fight", "decided"]


@dataclass(slots=True)
class TurnClosing:
    """The battle is about to open its next turn. An undo comes back to it as it is now."""

    battle: Battle


@dataclass(slots=True)
class TurnUndone:
    battle: int
    turn: int


@dataclass(slots=True)
class SideRenamed:
    """Its waiting messages follow it or, if it has been removed, are dropped."""

    old: str
    new: str | None


@dataclass(slots=True)
class Rolled:
    battle: Battle
    rolls: list[Roll]
    is_new: bool = True  # else the battle's record has these very rolls


@dataclass(slots=True)
class Digest:
    """Sums up, for the referees, the `Rolled` events since the last one."""

    battle: Battle
    rolls: list[Roll]  # of the last of them
    scan: Scanned | None = None  # None for an opening
    count: int = 0
    turns: int = 1
    stops: Sequence[tuple[str, Stop]] | None = None  # which side ended a run of turns, and why
    unsettled: Sequence["FireSeen"] = ()
    notes: Mapping[str, list[Note]] = field(default_factory=dict)  # by side


@dataclass(slots=True)
class FireSeen:
    """A shot, with what it is really aimed at."""

    firer: Ship
    shot: Shot
    objects: list[Ship] | None  # None for a false contact; empty for a removed object


@dataclass(slots=True)
class CallForReferee:
    cause: Literal["fire", "ready", "deadline", "decided"]
    battle: Battle
    fire: list[FireSeen]


@dataclass(slots=True)
class LaunchSeen:
    battle: Battle
    launcher: Ship
    launched: Ship
    taken_back: bool = False


@dataclass(slots=True)
class ShipsAdded:
    player: int
    ships: list[Ship]


@dataclass(slots=True)
class Reveal:
    battle: Battle
    turns: list[Packed]
    rolls: list[Packed]
    commands: list[AuditRow]


ForPlayers = Report | BattleNotice | Reminder | PeopleNotice | SideNotice | Announcement | ProposalNotice | GameNotice
ForReferees = Digest | CallForReferee | LaunchSeen | ShipsAdded
Event = ForPlayers | ForReferees | TurnClosing | TurnUndone | SideRenamed | Rolled | Reveal
