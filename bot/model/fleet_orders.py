"""What a side can order for its fleet between battles."""

from typing import Any

from bot.model.navy import Navy
from bot.model.orders import ImportShips, Order, ShipOrder
from bot.model.scenario import FleetFile
from bot.model.values import Name


class ReplaceShips(ImportShips):
    """An import in which a ship that the side has already takes the file's design."""


class ChangeShip(ShipOrder):
    fields: dict[str, Any]  # valid values of `ShipSpec`


class RemoveShips(ShipOrder):
    """`ship` may be a list with commas, or `all`."""

    to_reserve: bool = False


class BuyRepairs(ShipOrder):
    """`ship` may be a list with commas, or `all`."""

    hull: bool = True
    armour: bool = True
    fighters: bool = True


class BuyShips(Order):
    """It carries the design itself, as the engine cannot read the catalogue."""

    design: str  # its name, after which the ships are numbered
    fields: dict[str, Any]  # valid values of `ShipSpec`
    count: int = 1
    name: Name | None = None  # for the ships, in place of the design's


class BuyFleet(Order):
    """Spends what the side has left on the fleet that a navy of the catalogue would field."""

    navy: Navy


class SaveDesigns(Order):
    """A design takes the place of the side's earlier one of that name."""

    file: FleetFile


class RemoveDesign(Order):
    design: str
