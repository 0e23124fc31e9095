"""Scenarios and fleets, as the readers of files hand them to the engine."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bot.model.board import Objective, Zone
from bot.model.settings import RuleSet, Settings
from bot.model.ship_parts import ENDURANCE
from bot.model.values import Distance, Name, SideName, Velocity
from bot.model.weapons import CRAFT


@dataclass(slots=True)
class ShipEntry:
    where: str = field(compare=False)  # its place in the file, for a fault: "Row 7 (Lantern)"
    fields: dict[str, Any]  # valid values of ShipSpec by Python name, and only those that the file gave


@dataclass(slots=True)
class FleetFile:
    """Every entry has a name and a mass. It has a side only if the file gave one."""

    format: str
    ships: list[ShipEntry]
    notes: list[str] = field(default_factory=list)  # for the reply: defaults used, columns ignored, questions


class DatalinkEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    side: SideName
    flagship: Name
    members: list[Name] | None = None
    alternate: Name | None = None


class OrdersEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    side: SideName
    ship: Name
    toward: Annotated[str, Field(min_length=1, max_length=100)]
    velocity: Velocity
    sensors: Literal["passive", "active"] = "passive"
    until_within: Distance | None = None
    until_turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class FlightEntry(BaseModel):
    """More about a fighter group, a salvo or a decoy of the file."""

    model_config = ConfigDict(extra="forbid")

    side: SideName
    ship: Name
    launched: bool = False  # so it does not outlive the battle
    carrier: Name | None = None
    craft: Annotated[int, Field(ge=1, le=CRAFT)] = CRAFT
    endurance: Annotated[int, Field(ge=0, le=ENDURANCE)] = ENDURANCE
    mission: Literal["escort", "go", "land"] | None = None  # an attack needs a contact, and a file has none
    target: Annotated[str, Field(min_length=1, max_length=100)] | None = None


Entry = TypeVar("Entry", Zone, DatalinkEntry, OrdersEntry, FlightEntry)


@dataclass(slots=True)
class Scenario:
    """Every ship has a side and a name. It may lack a mass, as the side may have the ship already."""

    name: str | None = None
    rules: RuleSet | None = None
    seed: int | None = None
    briefing: str = ""  # public
    settings: Settings = field(default_factory=Settings)
    zones: list[Zone] = field(default_factory=list)
    ships: list[ShipEntry] = field(default_factory=list)
    datalinks: list[DatalinkEntry] = field(default_factory=list)
    orders: list[OrdersEntry] = field(default_factory=list)
    flights: list[FlightEntry] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    notes: list[str] = field(default_factory=list, compare=False)  # for the reply, as for a fleet

    def with_sides(self, spell: Callable[[str], str]) -> "Scenario":
        """A copy whose ships, zones and orders have their sides' ids for their names, or the other way round."""

        def respelled(entries: list[Entry]) -> list[Entry]:
            return [one.model_copy(update={"side": one.side and spell(one.side)}) for one in entries]

        return replace(
            self,
            ships=[replace(one, fields=one.fields | {"side": spell(one.fields["side"])}) for one in self.ships],
            zones=respelled(self.zones),
            datalinks=respelled(self.datalinks),
            orders=respelled(self.orders),
            flights=respelled(self.flights),
        )
