"""Every kind of event that an action can give rise to."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.battle.events import CallForReferee, Digest, LaunchSeen
from bot.model.battle import Battle
from bot.model.events import (
    AbsenceNotice,
    Announcement,
    BattleNotice,
    GameNotice,
    PeopleNotice,
    ProposalNotice,
    Reminder,
    SideNotice,
)
from bot.model.ship import Ship
from bot.model.war.events import LobbyNotice, Relieved, WarNotice, WarReminder
from bot.model.war.truth import War
from bot.picture.news import Report
from bot.picture.war.news import BattleOver, WarReport
from bot.picture.war.picture import WarPicture


@dataclass(slots=True)
class ShipsAdded:
    player: int
    ships: list[Ship]


@dataclass(slots=True)
class Revealed:
    battle: Battle


@dataclass(slots=True)
class Exported:
    """For the person whose proposal it was. With no battle, it is the whole campaign."""

    user_id: int
    battle: Battle | None


@dataclass(slots=True)
class SideRemoved:
    """Its waiting messages are dropped."""

    side: str


@dataclass(slots=True)
class Deleted:
    """The campaign, with all its data."""

    user_id: int  # 0 if it has lapsed
    verb: Literal["deleted", "declined", "taken back"] = "deleted"


@dataclass(slots=True)
class WarDigest:
    """The truth of a war's new turn, for the referees."""

    war: War
    pictures: list[WarPicture]


@dataclass(slots=True)
class WarEnded:
    war: War


OfAWar = LobbyNotice | WarNotice | WarReminder | Relieved | WarReport | BattleOver | WarDigest
ForPlayers = (
    Report
    | BattleNotice
    | Reminder
    | PeopleNotice
    | SideNotice
    | Announcement
    | ProposalNotice
    | AbsenceNotice
    | GameNotice
)
ForReferees = Digest | CallForReferee | LaunchSeen | ShipsAdded
Event = ForPlayers | ForReferees | Revealed | Exported | SideRemoved | Deleted | OfAWar | WarEnded
