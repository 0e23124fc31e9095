"""All that a map shows. An image is a function of its scene alone."""

from dataclasses import dataclass, field
from typing import Literal

from bot.model.board import Zone
from bot.model.values import Point

# An object known in full, and then each level of contact.
Shape = Literal[
    "ship",
    "decoy",
    "missile",
    "fighters",
    "blip",
    "bogey",
    "count",
    "solution",
    "identified",
    "soft_lock",
    "hard_lock",
    "compensated",
    "false_contact",
]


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
    zones: list[Zone] = field(default_factory=list)
    lines: list[SightLine] = field(default_factory=list)
    rings: Point | None = None  # the centre of the range rings, which are whole bands apart
    centre: Point | None = None  # else the frame fits everything
    radius: float | None = None  # MU shown around the centre; else a useful amount
