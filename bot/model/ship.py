"""An object in play: its design, its condition, its motion and its orders."""

import math
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeVar

from bot.model.results import Mode, Weapon
from bot.model.spec import Ecm, Kind, Sensors, ShipSpec, Streamlining
from bot.model.values import Point
from bot.names import fold

Emission = Literal["active", "ecm_on", "screens_on", "cloak_on"]
SystemKind = Literal["drive", "sensors", "ecm", "screens", "cloak"]
SystemState = Literal["disabled"]
Part = TypeVar("Part", "Design", "Motion", "Emissions")

# What people and the ship builder call each kind of system. A name must match whole: a "sensor jammer" is no sensor.
_SPELLINGS: dict[SystemKind, str] = {
    "drive": r"(main |advanced |thrust-\d+ )*drive",
    "sensors": r"(basic |enhanced |superior )?sensors?",
    "ecm": r"(individual |area )?ecm",
    "screens": r"(\d+× |advanced |area |level-\d+ )*screens?",
    "cloak": r"cloak(ing (device|field))?|black globe",
}
SYSTEM_KINDS = tuple(_SPELLINGS)


def kind_named(name: str) -> SystemKind | None:
    return next((kind for kind, spelling in _SPELLINGS.items() if re.fullmatch(spelling, fold(name))), None)


class System(NamedTuple):
    """One thing on a ship that the rules act on, and that can be lost by itself."""

    id: str  # unique on its ship, and what people call it
    kind: SystemKind


@dataclass(slots=True)
class Design:
    """A ship as it was built. `ShipSpec` describes each field."""

    ship_class: str
    mass: int
    apparent_mass: int | None
    thrust: int
    advanced_drive: bool
    sensors: Sensors
    crack_crew: bool
    cloak: bool
    stealth: int
    screens: int
    streamlining: Streamlining
    ecm: Ecm
    hull_rows: int
    tech_level: int
    complexity: int
    pool: int | None
    equipment: list[str]  # `systems` in a file: free text, which no rule reads

    @property
    def systems(self) -> list[System]:
        fitted: dict[SystemKind, object] = {
            "drive": self.thrust,
            "sensors": self.sensors != "none",
            "ecm": self.ecm != "none",
            "cloak": self.cloak,
        }
        generators = [System(f"screen {number}", "screens") for number in range(1, self.screens + 1)]
        return [*(System(kind, kind) for kind, carried in fitted.items() if carried), *generators]

    @property
    def listed(self) -> list[str]:
        """What a scan that shows every system lists, besides the drive and the screens."""
        known = {
            f"{self.sensors} sensors": self.sensors != "none",
            f"{self.ecm} ECM": self.ecm != "none",
            f"level-{self.stealth} stealth": self.stealth,
            f"{self.streamlining} streamlining": self.streamlining != "none",
            "cloak": self.cloak,
        }
        return list(dict.fromkeys([*(name for name, fitted in known.items() if fitted), *self.equipment]))


@dataclass(slots=True)
class Condition:
    """Its damage, which lasts from battle to battle."""

    rows_lost: int = 0
    thrust_left: int | None = None
    systems: dict[str, SystemState] = field(default_factory=dict)  # by id, for those that are not sound
    equipment: list[str] = field(default_factory=list)  # other things that are out of action, which no rule reads
    destroyed: bool = False


@dataclass(slots=True)
class Motion:
    x: float = 0.0
    y: float = 0.0
    course: float = 12.0
    velocity: float = 0.0
    facing: int | None = None  # under vector movement, once it differs from the course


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


@dataclass(slots=True)
class ShipOrders:
    """What it is to do as the next turn opens."""

    move: str | None = None
    emissions: dict[Emission, bool] = field(default_factory=dict)
    ping: bool = False  # go active for that one turn
    written: WrittenOrders | None = None
    interrupted: WrittenOrders | None = None  # ended by a contact, and kept so that they can be resumed


@dataclass(slots=True)
class SignatureState:
    """What it did last turn, which the signature rules can hear."""

    spent_thrust: bool = False
    fired: list[Weapon] = field(default_factory=list)
    launched: bool = False


@dataclass(slots=True)
class PoolState:
    points: int = 0
    has_spent: bool = False
    net: str | None = None  # the id of the net whose locks it shares this turn
    lost_flagship: bool = False  # so it cannot link again


@dataclass(slots=True)
class Ship:
    id: str
    side: str
    name: str
    kind: Kind
    design: Design
    condition: Condition = field(default_factory=Condition)
    motion: Motion = field(default_factory=Motion)
    emissions: Emissions = field(default_factory=Emissions)
    orders: ShipOrders = field(default_factory=ShipOrders)
    signature: SignatureState = field(default_factory=SignatureState)
    pool: PoolState = field(default_factory=PoolState)
    trail: list[Point] = field(default_factory=list)
    pinging: bool = False  # active for this turn only
    launches: int = 0  # this turn
    expendable: bool = False  # launched, so it does not outlive the battle
    deployed: bool = False  # by its own side, which may therefore move it before the start
    last_battle: int = 0  # the number of the one that it was last put in

    @classmethod
    def from_fields(cls, **given: Any) -> "Ship":
        """From valid values of `ShipSpec`, the flat form that files and commands use."""
        values = _DEFAULTS | given
        values["equipment"] = list(values["systems"])
        ship = cls(values["id"], values["side"], values["name"], values["kind"], _part(Design, values))
        ship.motion, ship.emissions = _part(Motion, values), _part(Emissions, values)
        ship.condition = Condition(values["rows_lost"], values["thrust_left"])
        ship.disable(values["disabled"])
        return ship

    def to_fields(self) -> dict[str, Any]:
        parts = (self, self.design, self.motion, self.emissions)
        values = {one.name: getattr(part, one.name) for part in parts for one in fields(part)}
        values |= {"rows_lost": self.condition.rows_lost, "thrust_left": self.condition.thrust_left}
        values |= {"systems": self.design.equipment, "disabled": self.disabled, "pool": self.design.pool}
        return {name: values[name] for name in ShipSpec.model_fields}

    def update(self, changes: Mapping[str, Any]) -> None:
        new = Ship.from_fields(**self.to_fields() | dict(changes))
        new.condition.destroyed = self.destroyed
        self.name, self.kind, self.design, self.condition = new.name, new.kind, new.design, new.condition
        self.motion, self.emissions = new.motion, new.emissions

    def out_of_battle(self) -> "Ship":
        """A copy of what lasts between battles: the design and the condition."""
        lasting = deepcopy((self.design, self.condition))
        return Ship(self.id, self.side, self.name, self.kind, *lasting, last_battle=self.last_battle)

    def systems_named(self, name: str) -> list[System]:
        kind = kind_named(name)
        return [system for system in self.design.systems if system.kind == kind or fold(system.id) == fold(name)]

    def disable(self, names: Iterable[str]) -> None:
        for name in names:
            if systems := self.systems_named(name):
                self.condition.systems |= {system.id: "disabled" for system in systems}
            elif fold(name) not in map(fold, self.condition.equipment):
                self.condition.equipment.append(name)

    def works(self, system_id: str) -> bool:
        return system_id not in self.condition.systems

    def working(self, kind: SystemKind) -> list[System]:
        return [system for system in self.design.systems if system.kind == kind and self.works(system.id)]

    @property
    def disabled(self) -> list[str]:
        """The names of all that is out of action."""
        lost = [id_ for id_, state in self.condition.systems.items() if state == "disabled"]
        if lost and not self.working("screens"):
            lost = list(dict.fromkeys("screens" if id_.startswith("screen ") else id_ for id_ in lost))
        return [*lost, *self.condition.equipment]

    @property
    def x(self) -> float:
        return self.motion.x

    @property
    def y(self) -> float:
        return self.motion.y

    @property
    def bow(self) -> int:
        return self.motion.facing or math.floor(self.motion.course + 0.5) % 12 or 12

    @property
    def destroyed(self) -> bool:
        return self.condition.destroyed

    @property
    def can_look(self) -> bool:
        return self.design.sensors != "none" and not self.destroyed and self.works("sensors")

    @property
    def is_active(self) -> bool:
        return (self.emissions.active or self.pinging) and not self.destroyed and self.works("sensors")

    @property
    def active_next_turn(self) -> bool:
        standing = self.orders.written.sensors == "active" if self.orders.written else self.emissions.active
        return (self.orders.emissions.get("active", standing) or self.orders.ping) and self.works("sensors")

    @property
    def working_ecm(self) -> Ecm:
        return self.design.ecm if self.emissions.ecm_on and not self.destroyed and self.works("ecm") else "none"

    @property
    def screens_up(self) -> int:
        return len(self.working("screens")) if self.design.screens and self.emissions.screens_on else 0

    @property
    def is_cloaked(self) -> bool:
        return self.design.cloak and self.emissions.cloak_on and self.works("cloak")

    @property
    def is_quiet(self) -> bool:
        did = self.signature
        return not (did.spent_thrust or did.fired or did.launched or self.is_active or self.screens_up)

    @property
    def usable_thrust(self) -> int:
        if self.condition.thrust_left is None:
            return self.design.thrust if self.works("drive") else 0
        return min(self.design.thrust, self.condition.thrust_left)

    @property
    def full_pool(self) -> int:
        if not self.can_look:
            return 0
        return self.design.complexity if self.design.pool is None else self.design.pool


_DEFAULTS = {name: one.get_default(call_default_factory=True) for name, one in ShipSpec.model_fields.items()}
# The fields of `ShipSpec` that belong to one battle, and not to the ship.
PER_BATTLE = {one.name for part in (Motion, Emissions) for one in fields(part)}


def _part(kind: type[Part], values: Mapping[str, Any]) -> Part:
    return kind(*(values[one.name] for one in fields(kind)))
