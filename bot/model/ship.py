"""An object in play: its design, its condition, its motion and its orders."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from itertools import zip_longest
from typing import Any, TypeVar

from bot.basics.names import fold
from bot.model.design import Design, System, SystemKind, fire_control_ids, kind_named, screen_ids
from bot.model.ship_parts import (
    Condition,
    Emissions,
    Flight,
    Motion,
    PoolState,
    ShipOrders,
    SignatureState,
)
from bot.model.spec import Ecm, Kind, Sensors, ShipSpec
from bot.model.values import Point

MOST_SCREENS = 2
Part = TypeVar("Part", Design, Motion, Emissions)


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
    shrouded: bool = False  # for this turn only
    jumping: bool = False  # its FTL drive is charging, and it leaves as this turn closes
    ready_on: dict[str, int] = field(default_factory=dict)  # by weapon or hangar, the first turn that it can act again
    flight: Flight | None = None
    has_launched_decoy: bool = False
    launches: int = 0  # this turn
    expendable: bool = False  # launched, so it does not outlive the battle
    deployed: bool = False  # by its own side, which may therefore move it before the start
    last_battle: int = 0  # the number of the one that it was last put in
    # A ship that an earlier release stored has these two defaults, so it keeps its value and is never refused.
    is_players_design: bool = False  # a player brought or redesigned it, so it is checked wherever prices bind
    states_points: bool = True  # otherwise Bogey works out its `points`, and does so again whenever it is changed

    @classmethod
    def from_fields(cls, **given: Any) -> "Ship":
        """From valid values of `ShipSpec`, the flat form that files and commands use."""
        values = _DEFAULTS | given
        values["equipment"] = list(values["systems"])
        ship = cls(values["id"], values["side"], values["name"], values["kind"], _part(Design, values))
        ship.motion, ship.emissions = _part(Motion, values), _part(Emissions, values)
        ship.condition = Condition(values["rows_lost"], values["thrust_left"], armour_lost=list(values["armour_lost"]))
        ship.condition.hull_lost = values["hull_lost"]
        if ship.design.hull:
            ship.set_hull_lost(max(values["hull_lost"], sum(ship.design.rows[: values["rows_lost"]])))
            ship.condition.rows_lost = max(ship.condition.rows_lost, values["rows_lost"])
        ship.condition.systems = {one.id: "damaged" for name in values["damaged"] for one in ship.systems_named(name)}
        ship.disable(values["disabled"])
        for name, _, amount in (entry.partition(":") for entry in values["spent"]):
            used = int(amount) if amount.strip().isdecimal() else 1
            ship.condition.spent |= {one.id: min(used, one.type.rating) for one in ship.systems_named(name.strip())}
        ship.flight = Flight() if ship.kind == "fighters" else None
        return ship

    def to_fields(self) -> dict[str, Any]:
        parts, condition = (self, self.condition, self.design, self.motion, self.emissions), self.condition
        values = {name: getattr(part, name) for part in parts for name in _FIELDS[type(part)]}
        values |= {"systems": self.design.equipment, "disabled": self.disabled}
        values["damaged"] = [id_ for id_, state in condition.systems.items() if state == "damaged"]
        values["spent"] = [f"{id_}: {amount}" for id_, amount in condition.spent.items()]
        return {name: values[name] for name in _DEFAULTS}

    def update(self, changes: Mapping[str, Any]) -> None:
        """Of `rows_lost` and `hull_lost`, the one that is given decides the other."""
        if "weapons" in changes:
            self._renumber(replace(self.design, weapons=changes["weapons"]))
        values = self.to_fields() | dict(changes)
        if "rows_lost" not in changes and values["hull"] and self.design.hull:
            values["rows_lost"] = 0
        elif "hull_lost" not in changes and values["rows_lost"] != self.condition.rows_lost:
            values["hull_lost"] = 0
        new = Ship.from_fields(**values)
        new.condition.destroyed = self.destroyed
        self.name, self.kind, self.design, self.condition = new.name, new.kind, new.design, new.condition
        self.motion, self.emissions, self.flight = new.motion, new.emissions, new.flight and (self.flight or new.flight)

    def _renumber(self, refitted: Design) -> None:
        """A weapon that gains or loses its twins changes its id, and keeps its state and its orders."""
        firsts = {system.text: system.id for system in reversed(refitted.mounts)}
        states: tuple[dict[str, Any], ...] = self.condition.systems, self.condition.spent, self.ready_on
        for by_id in (*states, self.orders.fire, self.orders.launches):
            for text, id_ in firsts.items():
                for old in by_id.keys() & {text, f"{text} #1"}:
                    by_id[id_] = by_id.pop(old)

    def rebuild(self, new: "Ship") -> None:
        """Takes another ship's name, design and state. It keeps its id and its place."""
        self.name, self.kind, self.design, self.condition = new.name, new.kind, new.design, new.condition
        self.flight, self.orders, self.ready_on = new.flight, new.orders, new.ready_on
        self.is_players_design, self.states_points = new.is_players_design, new.states_points

    def set_hull_lost(self, boxes: int) -> None:
        self.condition.hull_lost, self.condition.rows_lost = boxes, self.design.rows_finished(boxes)

    def out_of_battle(self) -> "Ship":
        """A copy of what lasts between battles: the design, the condition and a group's craft."""
        lasting = deepcopy((self.design, self.condition))
        flight = self.flight and Flight(craft=self.flight.craft)
        ship = Ship(self.id, self.side, self.name, self.kind, *lasting, flight=flight, last_battle=self.last_battle)
        ship.is_players_design, ship.states_points = self.is_players_design, self.states_points
        return ship

    def systems_named(self, name: str) -> list[System]:
        """By its id, or all of one kind or type."""
        wanted, systems = fold(name), self.design.systems
        if exact := [system for system in systems if system.id.casefold() == wanted]:
            return exact
        kind = kind_named(name)
        return [one for one in systems if one.kind == kind or wanted in (one.text.casefold(), one.type.name)]

    def disable(self, names: Iterable[str]) -> None:
        for name in names:
            if systems := self.systems_named(name):
                self.condition.systems |= {system.id: "disabled" for system in systems}
            elif fold(name) not in map(fold, self.condition.equipment):
                self.condition.equipment.append(name)

    def works(self, system_id: str) -> bool:
        return self.condition.systems.get(system_id) != "disabled"

    def working(self, kind: SystemKind) -> list[System]:
        return [system for system in self.design.systems_of(kind) if self.works(system.id)]

    def left_in(self, system: System) -> int:
        """The shots of a one-shot weapon, the salvos in a magazine or the craft in a hangar."""
        return system.type.rating - self.condition.spent.get(system.id, 0) if self.works(system.id) else 0

    def use_up(self, system: System, amount: int = 1) -> None:
        self.condition.spent[system.id] = self.condition.spent.get(system.id, 0) + amount
        if not self.condition.spent[system.id]:
            del self.condition.spent[system.id]

    @property
    def armour_left(self) -> list[int]:
        layers = zip_longest(self.design.armour, self.condition.armour_lost, fillvalue=0)
        return [boxes - lost for boxes, lost in layers][: len(self.design.armour)]

    @property
    def hull_left(self) -> int:
        return (self.design.hull or 1) - self.condition.hull_lost

    @property
    def sensors(self) -> Sensors:
        return "basic" if self.condition.systems.get("sensors") == "damaged" else self.design.sensors

    @property
    def is_loud(self) -> bool:
        """To enemy sensors, a charging FTL drive is like active sensors."""
        return self.is_active or self.jumping

    @property
    def shielding(self) -> int:
        """The level of screens against weapons."""
        return MOST_SCREENS if self.shrouded else min(MOST_SCREENS, self.screens_up)

    @property
    def disabled(self) -> list[str]:
        """The names of all that is out of action."""
        lost = [id_ for id_, state in self.condition.systems.items() if state == "disabled"]
        if lost and not self.working("screens"):
            lost = list(dict.fromkeys("screens" if id_ in screen_ids(self.design.screens) else id_ for id_ in lost))
        return [*lost, *self.condition.equipment]

    @property
    def x(self) -> float:
        return self.motion.x

    @property
    def y(self) -> float:
        return self.motion.y

    @property
    def bow(self) -> int:
        return self.motion.bow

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
        if not (self.design.screens and self.emissions.screens_on):
            return 0
        working = sum(map(self.works, screen_ids(self.design.screens)))
        return min(working, MOST_SCREENS) if self.design.hull else working  # on a ship's sheet, more are spares

    @property
    def fire_controls(self) -> int:
        """Those that work."""
        if not self.condition.systems:
            return self.design.fire_controls
        return sum(map(self.works, fire_control_ids(self.design.fire_controls)))

    @property
    def is_cloaked(self) -> bool:
        return self.design.cloak and self.emissions.cloak_on and self.works("cloak")

    @property
    def is_quiet(self) -> bool:
        did = self.signature
        return not (did.spent_thrust or did.fired or did.launched or self.is_loud or self.screens_up)

    @property
    def usable_thrust(self) -> int:
        state, left = self.condition.systems.get("drive"), self.condition.thrust_left
        if state == "disabled":
            return min(self.design.thrust, left or 0)  # a referee may say that it has some left
        thrust = self.design.thrust // 2 if state == "damaged" else self.design.thrust
        return thrust if left is None else min(thrust, left)

    @property
    def full_pool(self) -> int:
        if not self.can_look:
            return 0
        lost = self.design.fire_controls - self.fire_controls
        return max(0, (self.design.complexity if self.design.pool is None else self.design.pool) - 2 * lost)


_DEFAULTS = {name: one.get_default(call_default_factory=True) for name, one in ShipSpec.model_fields.items()}
_FIELDS = {part: [one.name for one in fields(part)] for part in (Ship, Condition, Design, Motion, Emissions)}
# The fields of `ShipSpec` that belong to one battle, and not to the ship.
PER_BATTLE = {*_FIELDS[Motion], *_FIELDS[Emissions]}


def _part(kind: type[Part], values: Mapping[str, Any]) -> Part:
    return kind(*[values[name] for name in _FIELDS[kind]])
