"""What a war makes known to everyone, or to one side. None of it holds a secret of another side's."""

from dataclasses import dataclass
from typing import Literal

from bot.model.war.board import WarBoard
from bot.model.war.header import WarEntry
from bot.model.war.star_map import MapFile


@dataclass(slots=True)
class LobbyNotice:
    kind: Literal["posted", "joined", "left"]
    entry: WarEntry
    user_id: int
    file: MapFile | None = None


@dataclass(slots=True)
class WarNotice:
    kind: Literal["started", "opened", "deadline", "outage", "paused", "resumed", "undone", "given", "back", "away"]
    board: WarBoard
    subject: str = ""  # the side that is away or back, or the system that was given


@dataclass(slots=True)
class WarReminder:
    board: WarBoard
    side: str


@dataclass(slots=True)
class Relieved:
    """The computer has taken a side's battle from its commander, who did not ask for that."""

    side: str
    battle: str
    cause: Literal["waited", "late", "called"]
