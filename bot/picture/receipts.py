"""What the engine hands back for an order that it has carried out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.design import System
from bot.model.force import Shot
from bot.model.results import Mode
from bot.model.ship import Ship
from bot.picture.flights import Tasking
from bot.picture.gunnery import Firing
from bot.picture.news import Report
from bot.picture.picture import Picture
from bot.picture.pools import Spending


@dataclass(slots=True)
class Done:
    picture: Picture
    ships: Sequence[Ship] = ()  # those that the order was for, or that it made
    shots: Sequence[Shot] = ()
    withdrawn: int = 0  # attempts or launches


@dataclass(slots=True)
class Aimed:
    picture: Picture
    firings: Sequence[Firing] = ()
    withdrawn: Sequence[tuple[Ship, System]] = ()


@dataclass(slots=True)
class Tasked:
    picture: Picture
    tasking: Tasking


@dataclass(slots=True)
class Scanned:
    picture: Picture
    mode: Mode
    ships: Sequence[Ship] = ()
    spent: Sequence[Spending] = ()
    report: Report | None = None  # None if it is filed for the next opening


@dataclass(slots=True)
class Readied:
    """A side's Ready. It does not say whether the turn then opened, as a delay would reveal the enemy's fire."""

    side: str  # its name
    turn: int
    waiting_for: list[str]  # names
    picture: Picture
    fired_at: list[str]  # by the plan that it accepted
    idle: Mapping[str, int]  # by a ship's name, how many of its weapons could fire and have no order


@dataclass(slots=True)
class Grouped:
    squadron: str
    ships: list[Ship]
    before: list[Ship]


@dataclass(slots=True)
class Added:
    side: str  # its name
    ships: list[Ship]


Receipt = Done | Aimed | Tasked | Scanned | Readied | Grouped | Added
