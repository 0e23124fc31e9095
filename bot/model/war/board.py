"""What everyone knows of a war, spectators included. Sides go by id, and systems by name."""

from dataclasses import dataclass, field
from typing import Literal

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.board import Deadline
from bot.model.war.header import WarStatus, WarTerms
from bot.model.war.star_map import StarMap, StarSystem

Decider = Literal["score", "systems", "ships", "draw", "agreement"]


@dataclass(slots=True)
class WarBoard:
    number: int
    name: str
    terms: WarTerms
    systems: StarMap = field(default_factory=dict)
    status: WarStatus = "lobby"
    turn: int = 0  # 0 while the sides buy their fleets
    sides: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # by id
    owners: dict[str, str] = field(default_factory=dict)  # by system
    scores: dict[str, int] = field(default_factory=dict)
    winners: list[str] = field(default_factory=list)
    decided_by: Decider | None = None
    seed_hash: str = ""
    has_referee: bool = False

    ready: list[str] = field(default_factory=list)
    computers: list[str] = field(default_factory=list)  # no turn waits for these
    absent: list[str] = field(default_factory=list)  # the computer plays these only until they give an order
    deadline: Deadline | None = None
    opened_at: float = 0

    # The rest is what happened as this turn opened.
    taken: dict[str, str | None] = field(default_factory=dict)  # by system, who owned it before
    counted: dict[str, int] | None = None  # what each side scored, if there was a count
    battles: list[str] = field(default_factory=list)  # the systems in which one began
    running: list[str] = field(default_factory=list)  # those in which it has not ended

    def name_of(self, side: str) -> str:
        return self.names.get(side, side)

    def home_of(self, side: str) -> str:
        return next(system.name for system in self.systems.values() if system.home == side)

    def owned_by(self, side: str) -> list[StarSystem]:
        return [system for system in self.systems.values() if self.owners.get(system.name) == side]

    def system(self, typed: str) -> StarSystem:
        """A pasted suggestion has a description after the name."""
        for wanted in (fold(typed), fold(typed).partition(" · ")[0]):
            if found := self.systems.get(typed) or next(
                (s for s in self.systems.values() if fold(s.name) == wanted), None
            ):
                return found
        raise Illegal("no_such_star", typed=typed, names=list(self.systems))

    @property
    def not_ready(self) -> list[str]:
        return [side for side in self.sides if side not in self.ready and side not in self.computers]

    @property
    def due_at(self) -> int | None:
        return self.deadline.at if self.deadline and not self.deadline.paused else None

    @property
    def out_of_time(self) -> bool:
        """The last turn has closed. The war ends when its battles do."""
        return self.turn > self.terms.turns

    @property
    def takes_orders(self) -> bool:
        return self.status in ("buying", "running") and not self.out_of_time

    def require_orders(self) -> None:
        if not self.takes_orders:
            raise Illegal("war_is_over") if self.status == "ended" else Illegal("last_turn_has_closed")
