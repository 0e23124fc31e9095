"""The truth of a war. Nothing that works for a player may import this."""

from dataclasses import dataclass, field

from bot.model.force import Reserve
from bot.model.rolls import Term
from bot.model.ship import Ship
from bot.model.war.board import WarBoard
from bot.model.war.staff import Sight, Staff
from bot.model.war.star_map import MapFile


@dataclass(slots=True)
class WarRoll:
    side: str
    system: str
    die: int
    working: tuple[Term, ...]
    result: Sight


@dataclass(slots=True)
class Meeting:
    """One battle of the war. What each side made of it is in that side's results."""

    number: int
    name: str
    system: str
    turn: int
    points: dict[str, int]  # by side, what it brought
    refuges: dict[str, str]  # by side, where it falls back to
    surprises: dict[str, str]  # by side, the side that it surprised
    is_over: bool = False
    holder: str | None = None
    lost: dict[str, int] = field(default_factory=dict)  # by side, in points


@dataclass(slots=True)
class Watch:
    """For how long a commander has kept a battle waiting, in seconds."""

    waited: float = 0
    since: float | None = None  # Unix time, while the battle is waiting for them


@dataclass(slots=True)
class Clocks:
    """All of a war that depends on when people play, and not on how."""

    started_at: float = 0  # when this turn's interval began
    watches: dict[int, dict[str, Watch]] = field(default_factory=dict)  # by battle, then side
    missed: dict[str, int] = field(default_factory=dict)  # by side, the deadlines in a row that found it away
    is_due: bool = False  # the turn is to close whoever is ready
    is_reported: bool = True
    is_deserted: bool = False  # it has paused, as no person was left playing
    has_no_deadline: bool = False  # by the referee's choice
    planned: list[str] = field(default_factory=list)  # the sides for which the computer has given this turn's orders


@dataclass(slots=True)
class Kept:
    """What a side of a campaign has that takes no part in the war."""

    balance: int
    paid: dict[str, int]
    ships: list[Ship]
    brought: int = 0  # the points of the ships that it took to the war
    last_battles: dict[str, int] = field(default_factory=dict)  # of those ships, by id, in case the war is called off


@dataclass(slots=True)
class SetAside:
    budget: int | None = None
    income: int = 0
    sides: dict[str, Kept] = field(default_factory=dict)


@dataclass(slots=True)
class War:
    board: WarBoard
    file: MapFile | None = None  # until the war starts
    seed: str = ""
    fixed_seed: int | None = None
    rules_version: int = 0
    staffs: dict[str, Staff] = field(default_factory=dict)
    meetings: list[Meeting] = field(default_factory=list)
    clocks: Clocks = field(default_factory=Clocks)
    aside: SetAside = field(default_factory=SetAside)
    # These three are of the last close.
    rolls: list[WarRoll] = field(default_factory=list)
    held: dict[str, dict[str, Sight]] = field(default_factory=dict)  # by side, its contact on each enemy ship's id
    fooled: dict[str, list[str]] = field(default_factory=dict)  # by side, the systems where it has a false contact

    def meeting(self, number: int) -> Meeting:
        return next(one for one in reversed(self.meetings) if one.number == number)


@dataclass(slots=True)
class WarState:
    """A war with its ships and funds, as one of its turns closed or as it ended."""

    war: War
    reserves: dict[str, Reserve]
