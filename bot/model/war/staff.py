"""All that one side has and knows in a war, apart from its ships and funds, which are in its reserve."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from bot.model.contact import Facts
from bot.model.meeting import Stance

Sight = Literal["nothing", "bogey", "count", "sizes", "classes"]
SIGHTS: tuple[Sight, ...] = get_args(Sight)  # weakest first


@dataclass(slots=True)
class WarForce:
    name: str
    system: str
    ships: list[str]  # by id
    destination: str | None = None
    stance: Stance = "fight"
    active: bool = False
    # These two are of the last close.
    moved: bool = False
    came_from: str | None = None


@dataclass(slots=True)
class Sighting:
    """It holds only what was earned, copied when it was earned."""

    turn: int
    sight: Sight
    ships: int | None = None
    sides: list[str] = field(default_factory=list)
    sizes: tuple[int, int, int] | None = None  # escorts, cruisers and capitals
    classes: list[tuple[int, str]] = field(default_factory=list)  # each ship's apparent mass and class


@dataclass(slots=True)
class Learned:
    """What a side's sensors found out about one contact in a battle."""

    facts: Facts
    destroyed: bool = False


@dataclass(slots=True)
class BattleResult:
    number: int
    name: str
    system: str
    turn: int  # of the war: the one that it was fought in, after the close that caused it
    enemies: list[str]
    surprise: Literal["had", "suffered", "both"] | None = None  # "both" takes three sides
    is_over: bool = False
    holder: str | None = None
    lost: list[str] = field(default_factory=list)  # the names of its own ships, as are the next two
    damaged: list[str] = field(default_factory=list)
    fell_back: list[str] = field(default_factory=list)
    refuge: str | None = None  # where those went
    learned: dict[str, Learned] = field(default_factory=dict)  # by label


@dataclass(slots=True)
class PaidRepair:
    hull_boxes: int = 0
    armour_boxes: int = 0
    fighters: int = 0
    paid: int = 0


@dataclass(slots=True)
class WarNote:
    """One fact of a side's own, from which a line of its report is worded."""

    kind: Literal["income", "launched", "repaired", "refunded", "arrived", "held", "bought", "warned", "ashore"]
    force: str = ""
    system: str = ""
    points: int = 0
    ships: list[str] = field(default_factory=list)  # by name


@dataclass(slots=True)
class Staff:
    side: str
    lot: int = 0  # a secret number of its own, with which the computer breaks ties
    forces: list[WarForce] = field(default_factory=list)
    sightings: dict[str, Sighting] = field(default_factory=dict)  # by system
    repairs: dict[str, PaidRepair] = field(default_factory=dict)  # by ship id
    results: list[BattleResult] = field(default_factory=list)
    notes: list[WarNote] = field(default_factory=list)  # of the last close
    ships_aside: int = 0  # how many of its campaign's ships take no part
    taught: list[str] | None = None  # the lessons given so far, in a first war
