"""An object in play: its fields, what it has been doing, and what it has been told to do."""

import re
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, Field

from bot.rules.results import Mode, Weapon
from bot.rules.ship import ShipSpec
from bot.rules.space import Point, nearest_point
from bot.text import fold

Emission = Literal["active", "ecm_on", "screens_on", "cloak_on"]
# Systems whose loss the sensor rules notice. Any other name in `disabled` is only reported.
SENSOR_SYSTEMS = ("sensors", "ecm", "screens", "cloak")
_SYSTEM_WORDS = {
    "sensors": re.compile(r"\bsensors?\b"),
    "ecm": re.compile(r"\becm\b"),
    "screens": re.compile(r"\bscreens?\b"),
    "cloak": re.compile(r"\bcloak|\bblack globe\b"),
    "drive": re.compile(r"^(main )?drive\b|\bthrust\b.*\bdrive\b"),
}


@lru_cache(maxsize=1024)
def system_named(text: str) -> str:
    """The system that the rules know by this name, such as "Level-1 Screen"; else the name as it is compared."""
    return next((system for system, words in _SYSTEM_WORDS.items() if words.search(fold(text))), fold(text))


class WrittenOrders(BaseModel):
    toward: str  # as it is shown
    goal: Point | None = None
    course: float | None = None  # held, where there is no goal
    velocity: float
    sensors: Mode = "passive"
    until_within: float | None = None
    until_turn: int | None = None


class Ship(ShipSpec):
    # Play may carry a ship past the bounds on typed values, and it must still load.
    id: str = ""
    x: float = 0.0
    y: float = 0.0
    velocity: float = 0.0

    destroyed: bool = False
    last_battle: int = 0  # the number of the one that it was last put in
    expendable: bool = False  # launched, so it does not outlive the battle

    deployed: bool = False  # by its own side, which may therefore move it before the start

    slot: int = 0  # its bit in the masks of who may fire
    net_bit: int = 0  # the bit of the net whose locks it shares this turn
    trail: list[Point] = Field(default_factory=list)

    spent_thrust: bool = False
    fired_last_turn: list[Weapon] = Field(default_factory=list)
    launched_last_turn: bool = False
    launches: int = 0
    pinging: bool = False  # active for this turn only
    ping_next_turn: bool = False

    next_emissions: dict[Emission, bool] = Field(default_factory=dict)
    next_move: str | None = None
    orders: WrittenOrders | None = None
    interrupted_orders: WrittenOrders | None = None  # ended by a contact, and kept so that they can be resumed

    points: int = 0
    spent_points: bool = False
    lost_flagship: bool = False

    def works(self, system: str) -> bool:
        return not self.disabled or system not in map(system_named, self.disabled)

    @property
    def bit(self) -> int:
        return 1 << self.slot

    @property
    def can_look(self) -> bool:
        return self.sensors != "none" and not self.destroyed and self.works("sensors")

    @property
    def is_active(self) -> bool:
        return (self.active or self.pinging) and not self.destroyed and self.works("sensors")

    @property
    def active_next_turn(self) -> bool:
        standing = self.orders.sensors == "active" if self.orders else self.active
        return (self.next_emissions.get("active", standing) or self.ping_next_turn) and self.works("sensors")

    @property
    def working_ecm(self) -> str:
        return self.ecm if self.ecm_on and not self.destroyed and self.works("ecm") else "none"

    @property
    def screens_up(self) -> int:
        return self.screens if self.screens_on and self.works("screens") else 0

    @property
    def is_cloaked(self) -> bool:
        return self.cloak and self.cloak_on and self.works("cloak")

    @property
    def is_quiet(self) -> bool:
        return not (
            self.spent_thrust or self.is_active or self.screens_up or self.fired_last_turn or self.launched_last_turn
        )

    @property
    def usable_thrust(self) -> int:
        if self.thrust_left is None:
            return self.thrust if self.works("drive") else 0
        return min(self.thrust, self.thrust_left)

    @property
    def bow(self) -> int:
        return self.facing or nearest_point(self.course)

    @property
    def full_pool(self) -> int:
        if not self.can_look:
            return 0
        return self.complexity if self.pool is None else self.pool

    @property
    def fittings(self) -> list[str]:
        """Every system, undamaged: those that the sensor rules know, and then those listed."""
        known = {
            f"{self.sensors} sensors": self.sensors != "none",
            f"{self.ecm} ECM": self.ecm != "none",
            f"level-{self.stealth} stealth": self.stealth,
            f"{self.streamlining} streamlining": self.streamlining != "none",
            "cloak": self.cloak,
        }
        return list(dict.fromkeys([*(name for name, fitted in known.items() if fitted), *self.systems]))

    def out_of_battle(self) -> "Ship":
        """What lasts between battles: the design, the damage and the loss."""
        lasting = {name: getattr(self, name) for name in ShipSpec.model_fields.keys() - PER_BATTLE}
        return Ship(**lasting, destroyed=self.destroyed, last_battle=self.last_battle)


PER_BATTLE = {"x", "y", "velocity", "course", "facing", "active", "ecm_on", "cloak_on", "screens_on"}
