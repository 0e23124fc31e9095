"""What is public about a battle."""

from dataclasses import dataclass, field
from typing import Literal

from bot.errors import Refusal
from bot.rules.settings import RuleSet, Settings
from bot.rules.space import Zone
from bot.text import bold

Status = Literal["setup", "running", "ended"]


@dataclass(slots=True)
class Deadline:
    at: int | None  # Unix time; None once it has passed and the turn waits for the referee
    every: int | None = None  # seconds
    anchor: int = 0  # a moment on the repeating schedule
    timezone: str = "UTC"
    remind_at: int | None = None
    paused: bool = False


@dataclass(slots=True)
class Board:
    number: int
    name: str
    rules: RuleSet
    settings: Settings = field(default_factory=Settings)
    briefing: str = ""
    zones: list[Zone] = field(default_factory=list)
    status: Status = "setup"
    turn: int = 0
    sides: list[str] = field(default_factory=list)  # empty until the start, as deployment is secret
    ready: list[str] = field(default_factory=list)
    out: list[str] = field(default_factory=list)  # sides with no ships left, which no turn waits for
    closed: bool = False  # the deadline has passed or, in sealed pace, every side is ready
    deadline: Deadline | None = None
    seed_hash: str = ""
    fixed_dice: bool = False
    revealed: bool = False

    @property
    def sealed(self) -> bool:
        return self.settings.pace == "sealed"

    @property
    def shows_blips(self) -> bool:
        return self.rules == "pool" and self.settings.blips

    @property
    def not_ready(self) -> list[str]:
        return [side for side in self.sides if side not in self.ready and side not in self.out]

    def require_open(self) -> None:
        if self.status == "ended":
            raise Refusal(f"{bold(self.name)} has ended. `/contacts` and `/map` show what you knew.")

    def require_running(self) -> None:
        self.require_open()
        if self.status == "setup":
            raise Refusal(f"{bold(self.name)} has not started. The referee starts it with `/battle start`.")

    def require_orders(self) -> None:
        self.require_open()
        if self.closed:
            raise Refusal(
                f"Turn {self.turn} has closed, and takes no more orders. Wait for the next, or ask the referee "
                "for `/turn reopen`."
            )

    def require_course(self, course: float) -> None:
        if self.settings.movement == "cinematic" and course != int(course):
            raise Refusal("Under cinematic movement a course is a whole number from 1 to 12.")
