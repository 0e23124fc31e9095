"""A message, before it is fitted to Discord."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.model.board import Board
from bot.render.maps.scene import Scene
from bot.render.sheet.contents import Sheet
from bot.text import esc

Answer = Literal["accept", "agree", "decline"]  # to another person's proposal
Action = Literal["scan", "ping", "map", "contacts", "contact", "ready", "resume", "plan", "confirm"] | Answer


@dataclass(slots=True)
class Controls:
    """Buttons, and what they act on. Who presses one is checked when it is pressed."""

    actions: list[Action]
    side: str = ""
    battle: int = 0
    turn: int = 0  # or, for a Confirm, the number of its question
    contacts: dict[str, str] = field(default_factory=dict)  # the menu: label to description


@dataclass(slots=True)
class Message:
    text: str  # Markdown of any length: what does not fit is attached
    title: str = ""
    scene: Scene | None = None
    controls: Controls | None = None
    filename: str | None = None
    file: Annotated[bytes | None, Field(exclude=True)] = None
    text_files: dict[str, str] = field(default_factory=dict)  # small ones that go beside `file`, by name
    secret: bool = False  # it holds the truth, and is marked so
    ping: bool = False
    sheet: Annotated[Sheet | None, Field(exclude=True)] = None  # in a reply only


Reply = Message | list[Message]


def lines(*parts: str | Iterable[str] | None) -> str:
    """Joins lines and lists of lines. None is left out; an empty string is a blank line."""
    flat = [line for part in parts if part is not None for line in ([part] if isinstance(part, str) else part)]
    return "\n".join(flat).strip()


def heading(board: Board, *more: str) -> str:
    stages = {"setup": "setting up", "running": f"turn {board.turn}", "ended": f"ended on turn {board.turn}"}
    return " · ".join([esc(board.name), stages[board.status], *map(esc, more)])


def moment(at: int) -> str:
    """Discord shows this in each reader's own time zone."""
    return f"<t:{at}:F> (<t:{at}:R>)"
