"""The parts of a ship that change in play."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.model.results import Mode
from bot.model.values import Point
from bot.model.weapons import CRAFT, WeaponKind

Emission = Literal["active", "ecm_on", "screens_on", "cloak_on", "shroud"]
# A damaged drive has half its thrust, and damaged sensors are basic ones.
SystemState = Literal["damaged", "disabled"]
MissionKind = Literal["attack", "escort", "go", "land"]
GoalKind = Literal["toward", "away", "course", "stop", "faster", "slower"]
ENDURANCE = 6


@dataclass(slots=True)
class Condition:
    """Its damage, which lasts from battle to battle."""

    rows_lost: int = 0
    thrust_left: int | None = None
    systems: dict[str, SystemState] = field(default_factory=dict)  # by id, for those that are not sound
    equipment: list[str] = field(default_factory=list)  # other things that are out of action, which no rule reads
    destroyed: bool = False
    hull_lost: int = 0
    armour_lost: list[int] = field(default_factory=list)
    spent: dict[str, int] = field(default_factory=dict)  # by system: its one shot, or the salvos or craft it lacks


@dataclass(slots=True)
class Motion:
    x: float = 0.0
    y: float = 0.0
    course: float = 12.0
    velocity: float = 0.0
    facing: int | None = None  # under vector movement, once it differs from the course

    @property
    def bow(self) -> int:
        return self.facing or math.floor(self.course + 0.5) % 12 or 12


@dataclass(slots=True)
class Emissions:
    active: bool = False
    ecm_on: bool = False
    cloak_on: bool = False
    screens_on: bool = True


@dataclass(slots=True)
class WrittenOrders:
    toward: str  # the zone's name, if the goal is one
    velocity: float
    goal: Point | None = None
    course: float | None = None  # held, where there is no goal
    sensors: Mode = "passive"
    until_within: float | None = None
    until_turn: int | None = None


class Aim(NamedTuple):
    label: str
    point: Point | None = None  # for a salvo or a bolt, if the player chose it


class Mission(NamedTuple):
    kind: MissionKind
    target: str = ""  # the label of a contact, or the id of a ship
    point: Point | None = None


class Goal(NamedTuple):
    """What a ship steers for, turn after turn. `toward` and `away` have one of `label`, `ship` and `point`."""

    kind: GoalKind
    label: str = ""  # of a contact
    ship: str = ""  # the id of one of the side's own ships
    point: Point | None = None
    course: int | None = None


class EndedGoal(NamedTuple):
    goal: Goal
    cause: Literal["reached", "lost"]


@dataclass(slots=True)
class Flight:
    """A fighter group in flight."""

    carrier: str = ""  # its id
    craft: int = CRAFT
    endurance: int = ENDURANCE
    mission: Mission | None = None


@dataclass(slots=True)
class ShipOrders:
    """What it is to do as this turn closes."""

    move: str | None = None  # For a ship with a goal, this is the move that Bogey has plotted toward it.
    goal: Goal | None = None
    ended_goal: EndedGoal | None = None  # It is kept for one turn, so that the side can be told.
    emissions: dict[Emission, bool] = field(default_factory=dict)
    ping: bool = False  # go active for that one turn
    written: WrittenOrders | None = None
    interrupted: WrittenOrders | None = None  # ended by a contact, and kept so that they can be resumed
    fire: dict[str, Aim] = field(default_factory=dict)  # by weapon, in rolled combat
    launches: dict[str, Mission] = field(default_factory=dict)  # by hangar
    names_elsewhere: list[str] = field(default_factory=list)  # in use outside this battle, so no new group gets one
    repair_first: str | None = None  # a system; it stands until that is repaired
    withdraw: bool = False


@dataclass(slots=True)
class SignatureState:
    """What it did last turn, which the signature rules can hear."""

    spent_thrust: bool = False
    fired: list[WeaponKind] = field(default_factory=list)
    launched: bool = False


@dataclass(slots=True)
class PoolState:
    points: int = 0
    has_spent: bool = False
    net: str | None = None  # the id of the net whose locks it shares this turn
    lost_flagship: bool = False  # A ship whose net has lost its flagship cannot link again.
