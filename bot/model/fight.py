"""What a fight tells one side. Each note holds only what that side has earned."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.basics.errors import Illegal
from bot.model.contact import Contact
from bot.model.ship import Ship
from bot.model.values import Point
from bot.model.weapons import WeaponKind


@dataclass(slots=True)
class Fired:
    """One attack by an own ship or group, worked out against the target as the side knows it."""

    ship: Ship
    weapon: str
    contact: Contact
    faces: list[int]
    damage: int  # or craft killed, if the contact is known to be fighters
    screened: bool  # screens count against it
    damage_faces: list[int]  # rolled after `faces`, by a weapon that must first hit or lock on


@dataclass(slots=True)
class Flew:
    """A salvo or a bolt that the side did not see arrive. The note is the same whether it hit or missed."""

    ship: Ship
    weapon: str
    point: Point


@dataclass(slots=True)
class Passed:
    """Fire from a weapon that Bogey does not roll has gone to the referee."""

    ship: Ship
    weapon: str
    label: str


@dataclass(slots=True)
class Held:
    """An order to fire or launch that had become illegal by the close."""

    ship: Ship
    weapon: str
    why: Illegal


@dataclass(slots=True)
class Attacked:
    ship: Ship
    weapon: WeaponKind | Literal["fighters"]
    bearing: int
    by: str | None  # a contact's label or an own ship's name; None for an unseen enemy
    damage: int  # or hits on a fighter group


@dataclass(slots=True)
class Defended:
    ship: Ship
    faces: list[int]
    kills: int
    missed: int = 0  # attackers that it did not detect
    covered: list[Ship] = field(default_factory=list)  # the friends that it defended, if it was not attacked itself


@dataclass(slots=True)
class Checked:
    """A threshold check."""

    ship: Ship
    needs: int
    lost: list[str]
    weakened: list[str] = field(default_factory=list)  # a drive that is halved, or sensors that fall to basic


@dataclass(slots=True)
class Repaired:
    ship: Ship
    repaired: list[str]
    failed: list[str]


@dataclass(slots=True)
class OwnFate:
    ship: Ship
    fate: Literal["destroyed", "charging", "jumped", "fell_back", "stranded", "left"]


@dataclass(slots=True)
class EnemyFate:
    contact: Contact
    fate: Literal["destroyed", "jumped"]


@dataclass(slots=True)
class Sortie:
    """News of a fighter group."""

    ship: Ship
    kind: Literal[
        "launched",
        "on_its_way",
        "nothing",
        "found",
        "dogfight",
        "losses",
        "exhausted",
        "idle",
        "landed",
        "thrusting",
        "queued",
        "homeless",
    ]
    about: str = ""  # a label, a carrier's name or, for an escort's dogfight, the name of the ship that it covered
    faces: list[int] = field(default_factory=list)
    count: int = 0  # its kills in a dogfight, or its losses to point defence


FightNote = Fired | Flew | Passed | Held | Attacked | Defended | Checked | Repaired | OwnFate | EnemyFate | Sortie


class Trace(NamedTuple):
    """A mark that the last close left on a side's map. Incoming fire is drawn along its bearing, not to its firer."""

    kind: Literal["fire", "missile", "incoming", "wreck"]
    start: Point
    end: Point
    ship: str = ""  # the id of the side's own ship that was attacked
