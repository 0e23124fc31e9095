"""All that a star map shows. An image is a function of its scene alone."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class Star:
    name: str
    x: float
    y: float  # +y is up
    income: int
    owner: int | None = None  # an index into `StarScene.teams`
    home: bool = False  # of its owner
    key: bool = False
    nebula: bool = False
    battle: Literal["fought", "running"] | None = None  # one began here as this turn opened


@dataclass(slots=True)
class ForceMark:
    """A force that the reader knows in full."""

    system: str
    team: int
    name: str
    ships: int
    route: list[str] = field(default_factory=list)  # the systems that it will enter, in order
    active: bool = False


@dataclass(slots=True)
class SightingMark:
    """What a side's sensors have found in a system."""

    system: str
    ships: int | None = None  # None for a bogey
    team: int | None = None  # if its side is known
    age: int = 0  # in turns


@dataclass(slots=True)
class StarScene:
    title: str
    teams: list[str]  # the names of the sides
    scores: list[int]  # one for each side
    stars: list[Star]
    lanes: list[tuple[str, str]]
    forces: list[ForceMark] = field(default_factory=list)
    sightings: list[SightingMark] = field(default_factory=list)
    viewer: int | None = None  # the side whose map it is; None for the public's and the referee's
    centre: str | None = None  # a system to look closely at; else the whole map is shown
