"""What all the sides of a battle know of it. Sides go by id."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.policy import POLICIES, Kind, Policy
from bot.model.settings import RuleSet, Settings
from bot.model.values import Coordinate, Distance, Name, SideName

Status = Literal["setup", "running", "ended"]
FIRST_PRIVATE_NUMBER = 100_000  # battles that were made private have numbers from here up


class Zone(BaseModel):
    """A circle. With no penalty it is a landmark; with a side, that side deploys in it."""

    model_config = ConfigDict(extra="forbid")

    name: Name
    x: Coordinate
    y: Coordinate
    radius: Distance
    penalty: Annotated[int, Field(ge=0, le=20)] = 0
    side: SideName | None = None


class Objective(BaseModel):
    model_config = ConfigDict(extra="forbid")

    side: SideName
    goal: Literal["reach", "destroy", "hold"]
    zone: Name | None = None  # to reach, or to hold alone
    within: Distance | None = None  # MU of its centre; else its radius
    ship: Annotated[str, Field(min_length=1, max_length=100)] | None = None  # that must get there, or be destroyed


@dataclass(slots=True)
class Outcome:
    winner: str | None  # None for a draw
    by: Literal["objective", "last_side", "score", "agreement", "zone"]
    scores: dict[str, int]  # empty for a meeting, whose tally stays secret
    objectives: list[int] = field(default_factory=list)  # the indexes of those that decided it


@dataclass(slots=True)
class Deadline:
    at: int | None  # Unix time; None once it has passed and the turn waits for the referee
    every: int | None = None  # seconds
    anchor: int = 0  # a moment on the repeating schedule
    timezone: str = "UTC"
    remind_at: int | None = None
    paused: bool = False
    usual: bool = False  # no one has set it, so each turn gets the whole of `every`


@dataclass(slots=True)
class Board:
    number: int
    name: str
    rules: RuleSet
    settings: Settings = field(default_factory=Settings)
    briefing: str = ""
    zones: list[Zone] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    status: Status = "setup"
    turn: int = 0
    opened_at: float = 0  # when this turn was opened, or returned to by an undo
    opened_itself: bool = False
    opened_at_once: int = 1  # turns, in the run that ended with this one
    sides: list[str] = field(default_factory=list)  # empty until the start, as deployment is secret
    ready: list[str] = field(default_factory=list)
    out: list[str] = field(default_factory=list)  # with no ships left, or conceded: no turn waits for them
    computers: list[str] = field(default_factory=list)  # sides that the computer plays, which are always ready
    conceded: list[str] = field(default_factory=list)
    decided: bool = False
    outcome: Outcome | None = None  # set as it ends, for the score is secret until then
    closed: bool = False  # the deadline has passed or, in sealed pace, every side is ready
    deadline: Deadline | None = None
    seed_hash: str = ""
    fixed_dice: bool = False
    revealed: bool = False
    kind: Kind = "refereed"  # of its campaign
    private: bool = False  # it exists only for its entrants and the referees
    entrants: list[str] = field(default_factory=list)  # the only sides that may deploy; empty for all
    points: int | None = None  # the most that each may deploy
    given: list[str] = field(default_factory=list)  # with no referee, the sides whose fleets the scenario gives
    bases: list[str] = field(default_factory=list)  # names of the zones that were made for sides that had none
    system: str | None = None  # the star system that is fought for, in a battle that a war's meeting caused

    names: dict[str, str] = field(default_factory=dict)  # of the campaign's sides, by id

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    def name_of(self, side: str) -> str:
        """A side's id is the name that it was made with, which also serves for a side that has been removed."""
        return self.names.get(side, side)

    def side_called(self, typed: str) -> str:
        """The id of the side that has this name."""
        for side, name in self.names.items():
            if fold(name) == fold(typed):
                return side
        raise Illegal("no_such_side", typed=typed, names=list(self.names.values()))

    def ship_called(self, name: str) -> str:
        """An objective's ship, as people know it. The objective may hold a side's id before the ship's name."""
        side, slash, ship = name.partition("/")
        return f"{self.name_of(side)}/{ship}" if slash else name

    def names_of(self, sides: Iterable[str]) -> list[str]:
        return [self.name_of(side) for side in sides]

    @property
    def sealed(self) -> bool:
        return self.settings.pace == "sealed"

    @property
    def rolled(self) -> bool:
        """Whether Bogey fights the battle. Before the start, only if that has been chosen."""
        return self.settings.combat == "rolled"

    @property
    def not_ready(self) -> list[str]:
        return [side for side in self.sides if side not in (*self.ready, *self.out, *self.computers)]

    @property
    def due_at(self) -> int | None:
        """The deadline, if one is running."""
        return self.deadline.at if self.deadline and not self.deadline.paused else None

    @property
    def out_of_time(self) -> bool:
        return 0 < (self.settings.last_turn or 0) < self.turn

    @property
    def last_played(self) -> int:
        """The opening that follows the last turn only reports on it."""
        return self.turn - self.out_of_time

    def admits(self, side: str) -> bool:
        return not self.entrants or side in self.entrants

    def zone(self, name: str) -> Zone | None:
        for zone in self.zones:
            if zone.name == name:
                return zone
        return next((zone for zone in self.zones if fold(zone.name) == fold(name)), None)

    def zone_meant(self, name: str) -> Zone | None:
        """People say "Belt" for "The Belt", and the other way round."""
        return self.zone(name) or self.zone(f"the {name}") or self.zone(fold(name).removeprefix("the "))

    def require_open(self) -> None:
        if self.status == "ended":
            raise Illegal("battle_ended", battle=self.name)

    def require_not_over(self) -> None:
        """As `require_open`, for whoever runs the battle."""
        if self.status == "ended" and self.policy.is_one_battle:
            raise Illegal("battle_ended", battle=self.name)
        if self.status == "ended":
            raise Illegal("battle_over", battle=self.name)

    def require_running(self) -> None:
        self.require_open()
        if self.status == "setup":
            raise Illegal("battle_not_started", battle=self.name)

    def require_orders(self) -> None:
        self.require_open()
        if self.closed:
            raise Illegal("turn_closed", turn=self.turn)

    def require_rolled(self) -> None:
        self.require_running()
        if not self.rolled:
            raise Illegal("needs_rolled_combat", battle=self.name)

    def require_course(self, course: float) -> None:
        if self.settings.movement == "cinematic" and course != int(course):
            raise Illegal("course_not_whole")
