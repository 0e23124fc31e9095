"""A ship as it was built, and the systems that follow from that."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from bot.basics.names import fold
from bot.model.spec import Ecm, Sensors, Streamlining
from bot.model.weapon_text import read_mount
from bot.model.weapons import Arc, WeaponType

SystemKind = Literal[
    "drive",
    "ftl",
    "sensors",
    "ecm",
    "screens",
    "cloak",
    "fire_control",
    "weapon",
    "magazine",
    "hangar",
    "adfc",
    "shroud",
]
# What people and the ship builder call each kind of system. A name must match whole: a "sensor jammer" is no sensor.
_SPELLINGS: dict[SystemKind, str] = {
    "drive": r"(main |advanced |thrust-\d+ )*drive",
    "sensors": r"(basic |enhanced |superior )?sensors?",
    "ecm": r"(individual |area )?ecm",
    "screens": r"(\d+× |advanced |area |level-\d+ )*screens?",
    "cloak": r"cloak(ing (device|field))?|black globe",
    "ftl": r"(advanced )?ftl( drive)?",
    "fire_control": r"(\d+× )?fire[ _-]?controls?",
}
SYSTEM_KINDS = tuple(_SPELLINGS)


def kind_named(name: str) -> SystemKind | None:
    return next((kind for kind, spelling in _SPELLINGS.items() if re.fullmatch(spelling, fold(name))), None)


def screen_ids(level: int) -> list[str]:
    """Each level is a system of its own."""
    return [f"screen {n + 1}" for n in range(level)]


def fire_control_ids(count: int) -> list[str]:
    return [f"fire control {n + 1}" for n in range(count)]


class System(NamedTuple):
    """One thing on a ship that the rules act on, and that can be lost by itself."""

    id: str  # unique on its ship, and what people call it
    kind: SystemKind
    type: WeaponType = WeaponType("")  # for an entry of `weapons`
    arcs: tuple[Arc, ...] = ()

    @property
    def text(self) -> str:
        """Without the number that tells it from its twins."""
        return self.id.partition(" #")[0]


# Every command asks for these many times, and most fleets have few designs.
@lru_cache(maxsize=2048)
def _mounted(weapons: tuple[str, ...]) -> tuple[System, ...]:
    mounts = [mount for mount in map(read_mount, weapons) for _ in range(mount.number)]
    # An all-round weapon is numbered if the ship has others of its type, as `beam-2` must mean all of those.
    total = Counter(name for mount in mounts for name in {mount.text, mount.type.name})
    seen, systems = Counter[str](), []
    for mount in mounts:
        seen[mount.text] += 1
        id_ = f"{mount.text} #{seen[mount.text]}" if total[mount.text] > 1 else mount.text
        systems.append(System(id_, mount.type.system, mount.type, mount.arcs))
    return tuple(systems)


# The ids of the systems of each kind that `weapons` does not list, in the order of a ship's sheet.
_BUILT_IN: dict[SystemKind, Callable[["Design"], list[str]]] = {
    "drive": lambda design: ["drive"] if design.thrust else [],
    "ftl": lambda design: ["ftl"] if design.ftl and design.hull else [],
    "sensors": lambda design: ["sensors"] if design.sensors != "none" else [],
    "ecm": lambda design: ["ecm"] if design.ecm != "none" else [],
    "cloak": lambda design: ["cloak"] if design.cloak else [],
    "screens": lambda design: screen_ids(design.screens),
    "fire_control": lambda design: fire_control_ids(design.fire_controls if design.hull else 0),
}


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
    hull: int | None = None
    armour: list[int] = field(default_factory=list)
    fire_controls: int = 1
    weapons: list[str] = field(default_factory=list)  # in the standard spelling
    ftl: bool = True
    civilian: bool = False
    points: int | None = None

    def to_fields(self) -> dict[str, Any]:
        """As values of `ShipSpec`, from which a new ship can be made."""
        return {"systems" if name == "equipment" else name: value for name, value in asdict(self).items()}

    @property
    def mounts(self) -> tuple[System, ...]:
        """One system for each thing in `weapons`."""
        return _mounted(tuple(self.weapons))

    @property
    def systems(self) -> list[System]:
        return [*(System(id_, kind) for kind, ids_of in _BUILT_IN.items() for id_ in ids_of(self)), *self.mounts]

    def systems_of(self, kind: SystemKind) -> list[System]:
        if kind in _BUILT_IN:
            return [System(id_, kind) for id_ in _BUILT_IN[kind](self)]
        return [system for system in self.mounts if system.kind == kind]

    @property
    def rows(self) -> list[int]:
        """The boxes of each hull row, with the spare ones at the top. An object with no hull has one box."""
        each, spare = divmod(self.hull or 1, self.hull_rows)
        return [each + (row < spare) for row in range(self.hull_rows)]

    def rows_finished(self, hull_lost: int) -> int:
        rows = self.rows
        return sum(sum(rows[: row + 1]) <= hull_lost for row in range(len(rows)))

    @property
    def value(self) -> int:
        return 3 * self.mass if self.points is None else self.points

    @property
    def listed(self) -> list[str]:
        """What a scan that shows every system lists, besides the drive and the screens."""
        known = {
            f"{self.sensors} sensors": self.sensors != "none",
            f"{self.ecm} ECM": self.ecm != "none",
            f"level-{self.stealth} stealth": self.stealth,
            f"{self.streamlining} streamlining": self.streamlining != "none",
            "cloak": self.cloak,
            "FTL drive": self.hull and self.ftl,
            f"{self.fire_controls}× fire control": self.hull and self.fire_controls,
        }
        return list(
            dict.fromkeys([*(name for name, fitted in known.items() if fitted), *self.weapons, *self.equipment])
        )
