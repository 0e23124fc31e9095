"""What a ship is worth when it is added or changed, and what its owner should be told of that."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.ship import Ship
from bot.rules.shipbuilding.legality import Fault, faults, unstated_value
from bot.rules.shipbuilding.pool_caps import Lowering, lowered, lowerings
from bot.rules.shipbuilding.prices import price


class Appraisal(NamedTuple):
    """How a ship differs from what the price list allows."""

    name: str
    faults: tuple[Fault, ...]
    stated: int | None  # the ship's own `points`, if they are not its price
    price: int
    lowerings: tuple[Lowering, ...]

    @property
    def is_in_order(self) -> bool:
        return not self.faults and self.stated is None and not self.lowerings


def appraise(ship: Ship) -> Appraisal:
    design, cost = ship.design, price(ship.design)
    stated = None if design.value == cost else design.value
    return Appraisal(ship.name, tuple(faults(design, ship.kind)), stated, cost, tuple(lowerings(design)))


def hold_to_the_book(ship: Ship) -> None:
    """Gives a legal ship its price as its value, and lowers any of the pool rules' fields that is above its cap."""
    ship.design, ship.states_points = replace(lowered(ship.design), points=price(ship.design)), False


def revalue(ship: Ship, given: Mapping[str, Any]) -> None:
    """Call it once a ship has taken the fields that are `given`, so that a value that no one stated follows them."""
    if "points" in given:
        ship.states_points = given["points"] is not None
    if not ship.states_points:
        ship.design.points = unstated_value(ship.design, ship.kind)


def is_redesigned(old: Ship, new: Ship) -> bool:
    """A new name, class or list of `systems` is only a label, which no rule reads."""
    relabelled = replace(old.design, ship_class=new.design.ship_class, equipment=new.design.equipment)
    return (old.kind, relabelled) != (new.kind, new.design)
