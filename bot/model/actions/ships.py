"""A referee's actions on ships, and those by which a campaign hands ships to a battle and takes them back."""

from typing import Any

from bot.model.actions import Action
from bot.model.orders import WriteOrders
from bot.model.scenario import FleetFile, ShipEntry
from bot.model.ship import Ship


class AddShip(Action):
    giver = "referee"

    entry: ShipEntry


class ImportFleets(Action):
    """A file whose rows may name their sides."""

    giver = "referee"

    file: FleetFile
    replace: bool = False


class ShipRuling(Action):
    giver = "referee"

    ship: str  # as it was typed; by the time that it reaches the ship's battle, the ship's id


class SetShip(ShipRuling):
    fields: dict[str, Any]  # valid values of `ShipSpec`


class ArmShip(SetShip):
    pass


class PlaceShip(ShipRuling):
    fields: dict[str, Any]


class RewriteOrders(ShipRuling):
    orders: WriteOrders


class DamageShip(ShipRuling):
    rows_lost: int | None = None  # in all, so far
    points: int | None = None
    thrust: int | None = None
    disabled: str | None = None


class RepairShip(ShipRuling):
    still_lost: dict[str, Any] = {}
    systems: str | None = None


class DestroyShip(ShipRuling):
    pass


class RemoveShip(ShipRuling):
    to_reserve: bool = False


class TakeIn(Action):
    """Puts ships of one side on the table, as they are given."""

    ships: list[Ship]
    by_own_side: bool = False


class TakeOff(Action):
    ship: str  # its id
    keep: bool = True  # it goes back to the reserve
    by_referee: bool = False
    withdrawn: bool = False  # the enemy scores it, as if it had jumped


class Redesign(Action):
    ship: Ship  # as it is to be


class FollowRename(Action):
    """A ship that the battle knows by name, perhaps off the table, has a new one."""

    id: str
    side: str
    name: str
    new_name: str
