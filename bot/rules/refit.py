"""What is repaired between battles, and at what price."""

import math
from fractions import Fraction
from typing import NamedTuple

from bot.model.ship import Ship
from bot.model.ship_parts import Condition
from bot.model.weapons import CRAFT

BOXES_SHARE = 50  # percent of a ship's points, for all its hull and armour
GROUP_SHARE = 3  # percent of a carrier's points, for a whole group


class Repairs(NamedTuple):
    hull: int  # boxes
    armour: int
    craft: int


def craft_lost(ship: Ship) -> dict[str, int]:
    """By hangar."""
    hangars = {mount.id for mount in ship.design.mounts if mount.kind == "hangar"}
    return {id_: lost for id_, lost in ship.condition.spent.items() if id_ in hangars}


def refit(ship: Ship) -> None:
    """Repairs all that costs nothing."""
    was = ship.condition
    ship.condition = Condition(
        rows_lost=was.rows_lost, hull_lost=was.hull_lost, armour_lost=was.armour_lost, spent=craft_lost(ship)
    )


def price(ship: Ship, repairs: Repairs) -> int:
    design = ship.design
    boxes = Fraction(repairs.hull + repairs.armour, (design.hull or 1) + sum(design.armour))
    return math.ceil(design.value * (boxes * BOXES_SHARE + Fraction(repairs.craft, CRAFT) * GROUP_SHARE) / 100)


def repair(ship: Ship, repairs: Repairs) -> None:
    """Each kind of damage is repaired wholly, or not at all."""
    if repairs.hull:
        ship.set_hull_lost(0)
    if repairs.armour:
        ship.condition.armour_lost = []
    for hangar in craft_lost(ship) if repairs.craft else ():
        del ship.condition.spent[hangar]
