"""All that a map shows. An image is a function of its scene alone."""

from dataclasses import dataclass, field
from typing import Literal

from bot.model.values import Point
from bot.model.weapons import ARCS, Arc
from bot.rules.space import advance

# An object known in full, and then each level of contact.
Shape = Literal[
    "ship",
    "decoy",
    "missile",
    "fighters",
    "blip",
    "bogey",
    "count",
    "named",
    "solution",
    "identified",
    "soft_lock",
    "hard_lock",
    "compensated",
    "false_contact",
]
# What a ship can do and is ordered to do this turn, and then the marks of the last close.
FireKind = Literal["possible", "ordered", "fire", "missile", "incoming"]


@dataclass(slots=True)
class Marker:
    x: float
    y: float
    label: str
    shape: Shape
    team: int | None = None  # an index into Scene.teams; None for a contact
    course: float | None = None  # clock points, if known
    velocity: float | None = None
    stale: bool = False
    destroyed: bool = False
    active: bool = False  # its active sensors are on
    trail: list[Point] = field(default_factory=list)  # earlier positions, oldest first
    ahead: Point | None = None  # where its orders will take it; else it is drawn as drifting
    bow: int | None = None
    bow_ahead: int | None = None  # after its ordered move
    hull: float | None = None  # the share that is left, if it is damaged
    just_lost: bool = False  # stale, but seen last turn

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def is_live(self) -> bool:
        return not (self.stale or self.destroyed or self.shape == "false_contact")

    @property
    def is_small_craft(self) -> bool:
        return self.shape in ("fighters", "missile", "decoy")


@dataclass(slots=True)
class Area:
    """A zone, or the circle that an objective sends a side to."""

    name: str
    x: float
    y: float
    radius: float
    penalty: int = 0
    side: str | None = None
    objective: bool = False


@dataclass(frozen=True, slots=True)
class FireLine:
    kind: FireKind
    start: Point
    end: Point  # for incoming fire, any point on its bearing from `start`
    team: int | None = None  # on a map that has several sides' fire


@dataclass(slots=True)
class Arcs:
    centre: Point
    bow: int
    reaches: dict[Arc, list[int]]  # of the weapons that can fire through each arc, in MU

    def rim(self, arc: Arc, reach: float) -> list[Point]:
        first = self.bow + 2 * ARCS.index(arc) - 1
        return [advance(self.centre, first + step / 6, reach) for step in range(13)]


@dataclass(slots=True)
class SightLine:
    """On a referee's map: a side sees an object."""

    start: Point
    end: Point
    team: int
    may_fire: bool


@dataclass(slots=True)
class Scene:
    title: str
    teams: list[str]  # names of the sides; those without a marker or a line stay out of the legend
    markers: list[Marker] = field(default_factory=list)
    zones: list[Area] = field(default_factory=list)
    lines: list[SightLine] = field(default_factory=list)
    rings: Point | None = None  # the centre of the range rings, which are whole bands apart
    centre: Point | None = None  # else the frame fits the fight
    radius: float | None = None  # MU shown around the centre; else a useful amount
    fire: list[FireLine] = field(default_factory=list)
    arcs: Arcs | None = None
