"""What a command makes known, besides its reply."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.formats.rolls import Sheet
from bot.game.battle import Battle
from bot.picture.force import Shot
from bot.picture.news import Report
from bot.picture.public import Announcement, BattleNotice, PeopleNotice, Reminder, SideNotice
from bot.rules.results import Result
from bot.rules.unit import Ship
from bot.store.records import AuditRow, Packed


class Highlight(NamedTuple):
    """A side's best roll on one object."""

    merit: tuple[int, int]
    observer: Ship
    target: Ship
    result: Result
    range: float
    dice: str
    working: str


@dataclass(slots=True)
class Rolls:
    """The rolls that one command made in one turn."""

    sheet: Sheet = field(default_factory=Sheet)
    count: int = 0
    best: dict[tuple[str, str], Highlight] = field(default_factory=dict)  # by side and target


@dataclass(slots=True)
class Digest:
    """The truth about some rolls, for the referees."""

    battle: Battle
    occasion: Literal["opening", "scan"]
    sheets: list[bytes]  # gzipped, one for each turn
    count: int
    highlights: list[Highlight]
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class RefereeNotice:
    title: str
    lines: list[str]
    battle: Battle | None = None


@dataclass(slots=True)
class Reveal:
    battle: Battle
    turns: list[Packed]
    rolls: list[Packed]
    commands: list[AuditRow]


Event = Reveal | Report | BattleNotice | Reminder | PeopleNotice | SideNotice | Announcement | Digest | RefereeNotice
Fire = list[tuple[str, Shot]]
