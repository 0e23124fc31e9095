"""What a battle emits. The events defined here hold the truth, and are for the referees or for the campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.model.battle import Battle
from bot.model.events import (
    Announcement,
    BattleNotice,
    Note,
    Reminder,
    SideNotice,
)
from bot.model.force import Shot
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.picture.news import Report
from bot.picture.receipts import Scanned

Stop = Literal["contact", "orders", "fight", "decided"]


@dataclass(slots=True)
class Digest:
    """Sums up a scan or an opening for the referees."""

    battle: Battle
    batches: list[bytes]  # all the rolls, packed
    rolls: list[Roll]  # of the last turn, if several opened at once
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
class ShipsLeft:
    """They are the campaign's again, as they left the table."""

    ships: list[Ship]
    fought: bool = True  # false if the battle had not started


@dataclass(slots=True)
class BattleEnded:
    battle: Battle
    ships: list[Ship]  # those that were on the table, wrecks included, as they leave it


@dataclass(slots=True)
class MayClose:
    """The turn may have no side left to wait for. It closes once the action's own news has gone out."""

    battle: int


ForReferees = Digest | CallForReferee | LaunchSeen
ForCampaign = ShipsLeft | BattleEnded | MayClose
BattleEvent = Report | BattleNotice | Reminder | SideNotice | Announcement | ForReferees | ForCampaign
