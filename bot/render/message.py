"""A message, before it is fitted to Discord."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.basics.text import esc
from bot.model.board import Board
from bot.render.maps.scene import Scene
from bot.render.maps.stars.scene import StarScene
from bot.render.sheet.contents import Sheet

Answer = Literal["accept", "agree", "decline"]  # to another person's proposal
Button = Literal[
    "move", "fire", "scan", "map", "ready", "unready", "contacts", "sheet", "active", "more", "resume",
    "plan", "volley", "anyway", "mend", "ping", "confirm", "ships", "fighters", "again", "open",
]  # fmt: skip
# An order is chosen from the first five, and a ship or a page from the rest.
Choice = Literal["goal", "target", "order", "mission", "loud", "mover", "gunner", "ship", "card", "carrier", "page"]
FormKind = Literal["orders", "replay", "design"]
# The buttons and menus with which a side gets its ships. The last three are the menus.
Shopping = Literal["shop", "suggest", "buy", "deploy", "start", "draw", "edit", "rework", "navy", "class", "scrap"]
Lobby = Literal["warjoin", "warleave", "warstart"]
# The first is every menu of a war's turn, and the rest are its buttons.
OfATurn = Literal[
    "warorder", "warready", "warunready", "warplan", "warfollow", "warobey", "warturn", "warforces", "waryard",
    "warrepair", "warmap", "warcontacts", "warreplay", "warhandover", "warreturn",
]  # fmt: skip
Action = Literal[Button, Choice, "contact", Answer, Shopping, Lobby, OfATurn]


OPTION_LENGTH = 100  # of each part of an option
BOX_LENGTH = 4000  # of a form


def units(text: str) -> int:
    """The length in UTF-16 units, as Discord may count an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


class Option(NamedTuple):
    value: str
    label: str  # plain text, as is the description
    description: str = ""


@dataclass(slots=True)
class Menu:
    action: Choice | Shopping | OfATurn
    placeholder: str
    options: list[Option]


@dataclass(slots=True)
class Controls:
    """Buttons, and what they act on. Who presses one is checked when it is pressed."""

    actions: list[Action]
    side: str = ""
    battle: int = 0
    turn: int = 0  # or, for a Confirm, the number of its question
    contacts: dict[str, str] = field(default_factory=dict)  # the last menu: label to description
    menus: list[Menu] = field(default_factory=list)  # above `actions`
    offers: list[Action] = field(default_factory=list)  # the buttons of this message alone, in the first row
    # For a form, or for Fix, this stands for the orders that the sheet was filled with. For Open, it is the page.
    mark: str = ""
    is_panel: bool = False  # the answer to a press takes the place of this message


@dataclass(slots=True)
class Select:
    """A field of a form that is filled by choosing from a list."""

    label: str
    options: list[Option]
    chosen: str  # the value that it starts with


@dataclass(slots=True)
class Box:
    """A field of a form that is filled by typing."""

    label: str
    text: str
    hint: str | None = None


@dataclass(slots=True)
class Form:
    """A Discord form. It comes back as a press of `kind`, with one value for each field."""

    kind: FormKind
    title: str
    scope: Controls
    fields: Sequence[Box | Select]  # five at most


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
    mention: int | None = None  # whom it pings in a public channel
    star_map: StarScene | None = None
    sheet: Annotated[Sheet | None, Field(exclude=True)] = None  # in a reply only
    form: Annotated[Form | None, Field(exclude=True)] = None  # opened in place of the reply


Reply = Message | list[Message]


def lines(*parts: str | Iterable[str] | None) -> str:
    """Joins lines and lists of lines. None is left out; an empty string is a blank line."""
    flat = [line for part in parts if part is not None for line in ([part] if isinstance(part, str) else part)]
    return "\n".join(flat).strip()


def turn_title(board: Board) -> str:
    if board.out_of_time:
        return f"after turn {board.last_played}"
    last = board.settings.last_turn
    return f"turn {board.turn} of {last}" if last and board.turn else f"turn {board.turn}"


def heading(board: Board, *more: str) -> str:
    stages = {"setup": "setting up", "running": turn_title(board), "ended": f"ended on turn {board.last_played}"}
    return " · ".join([esc(board.name), stages[board.status], *map(esc, more)])


def moment(at: int) -> str:
    """Discord shows this in each reader's own time zone."""
    return f"<t:{at}:F> (<t:{at}:R>)"
