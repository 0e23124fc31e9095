"""What a side has learned of something. It holds only what was earned, copied when it was earned."""

import re
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from bot.basics.names import fold
from bot.model.results import FIRM, RANK, Result
from bot.model.ship import Ship
from bot.model.spec import Kind, Streamlining
from bot.model.values import Point

# Turns for which a contact that is not found again stays on the picture.
STALE_TURNS = 2


def label_in(typed: str) -> str:
    """A pasted suggestion has the contact's description after its label."""
    return re.sub(" ?·.*", "", fold(typed)).upper()


class Facts(TypedDict, total=False):
    kind: Kind
    course: float
    velocity: float
    course_turn: int
    apparent_mass: int
    thrust: int
    mass: int
    advanced_drive: bool
    screens: int
    systems: list[str]
    stealth: int
    streamlining: Streamlining
    side: str
    ship_class: str
    name: str
    rows_lost: int
    hull_rows: int
    thrust_left: int
    disabled: list[str]
    damage_turn: int


@dataclass(slots=True)
class Contact:
    label: str
    x: float
    y: float
    seen: int
    result: Result
    fresh: bool = True
    count: int | None = None
    destroyed: bool = False
    locks: dict[str, Result] = field(default_factory=dict)  # by the id of each ship or net that may fire at it
    facts: Facts = field(default_factory=lambda: Facts())
    trail: list[Point] = field(default_factory=list)
    track: Point | None = None  # how far it moved a turn, between its last two sightings
    part_of: str | None = None  # the label of the bogey that covers it this turn
    damage_done: int = 0  # by the side's own fire, as its reports gave it
    located: bool = False  # the side has a passive total of 6 or more on it this turn
    fixes: list[str] = field(default_factory=list)  # the ships that had a solution on it last turn
    hit_by: list[str] = field(default_factory=list)  # the pools that have hit it this turn
    runs: dict[str, int] = field(default_factory=dict)  # by pool: earlier turns in a row with a hit on it

    @property
    def is_live(self) -> bool:
        return self.fresh and not self.destroyed

    @property
    def is_firm(self) -> bool:
        return self.fresh and RANK[self.result] >= FIRM

    def is_held_by(self, ship: Ship) -> bool:
        """The ship, or its net, has a lock on it."""
        return (ship.id in self.locks or ship.pool.net in self.locks) and not ship.destroyed

    def lock_of(self, ship: Ship) -> Result | None:
        """The best result that this ship may fire with: its own, or its net's."""
        if not self.is_held_by(ship):
            return None
        own, shared = self.locks.get(ship.id, "nothing"), self.locks.get(ship.pool.net or "", "nothing")
        return shared if RANK[shared] > RANK[own] else own
