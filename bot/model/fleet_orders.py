"""What a side can order for its fleet between battles."""

from typing import Any

from bot.model.orders import ImportShips, ShipOrder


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
