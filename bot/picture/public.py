"""Things that are announced, in a campaign's public channel or to one side."""

from dataclasses import dataclass
from typing import Literal

from bot.picture.board import Board


@dataclass(slots=True)
class BattleNotice:
    kind: Literal[
        "created", "started", "opened", "reopened", "changed", "entered", "deadline", "overdue", "undone", "ended"
    ]
    board: Board
    detail: str = ""  # Markdown
    side: str | None = None  # None for the public channel


@dataclass(slots=True)
class Reminder:
    board: Board
    side: str


@dataclass(slots=True)
class PeopleNotice:
    kind: Literal["founded", "restored", "referee", "ex_referee", "joined", "left", "open_table", "closed_table"]
    campaign: str
    user_id: int
    side: str | None = None  # the side that they play
    former_side: str | None = None
    also_referee: bool = False


@dataclass(slots=True)
class Announcement:
    text: str
    side: str | None = None


@dataclass(slots=True)
class SideNotice:
    """News of a side's own ships that belongs to no turn."""

    side: str
    notes: list[str]  # Markdown
