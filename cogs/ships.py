"""/ship."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.basics.errors import Refusal
from bot.basics.text import bold
from bot.formats.validation import checked
from bot.model.actions import ships as actions
from bot.model.orders import WriteOrders
from bot.model.scenario import ShipEntry
from bot.model.spec import SHEET, ShipSpec
from bot.render.message import Reply
from bot.render.referee.views import ship_or_all
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, options_from, referee_command
from cogs.orders import WRITTEN_ORDERS, written_orders
from cogs.request import Request
from cogs.ship_options import ADDED, CHANGED, CLEAR, POSITION, Clearable, ship_fields


class Ships(Commands):
    ship = group("ship", "Add, place and damage ships (referees)")

    @referee_command(
        ship,
        "add",
        "Add a ship: to the battle if you give x and y, else to the reserve",
        side=("The side that owns it", suggestions.sides),
    )
    @options_from(ShipSpec, ADDED, required=("side", "name", "mass"))
    async def add(self, request: Request, **values: Any) -> Reply:
        request.require("referee")
        return await request.act(actions.AddShip(entry=ShipEntry(bold(values["name"]), ship_fields(values))))

    @referee_command(
        ship, "set", "Change a ship's fields, or its side", side=("Its new side", suggestions.sides), clear=CLEAR
    )
    @options_from(ShipSpec, CHANGED)
    async def set_fields(self, request: Request, ship: str, clear: Clearable | None = None, **values: Any) -> Reply:
        request.require("referee")
        return await request.act(actions.SetShip(ship=ship, fields=ship_fields(values, clear)))

    @referee_command(ship, "arm", "Give a ship its sheet, for rolled combat")
    @options_from(ShipSpec, SHEET)
    async def arm(self, request: Request, ship: str, **values: Any) -> Reply:
        request.require("referee")
        return await request.act(actions.ArmShip(ship=ship, fields=ship_fields(values)))

    @referee_command(ship, "place", "Move a ship, or bring it in from the reserve")
    @options_from(ShipSpec, POSITION, required=("x", "y"))
    async def place(self, request: Request, ship: str, battle: str | None = None, **values: Any) -> Reply:
        request.require("referee")
        return await request.act(actions.PlaceShip(ship=ship, fields=ship_fields(values)))

    @referee_command(ship, "orders", "Rewrite a ship's written orders, even those that bind it", **WRITTEN_ORDERS)
    @written_orders
    async def orders(self, request: Request, ship: str, **values: Any) -> Reply:
        request.require("referee")
        return await request.act(actions.RewriteOrders(ship=ship, orders=checked(WriteOrders, {"ship": ship} | values)))

    @referee_command(ship, "show", "Every ship, or one in full")
    async def show(self, request: Request, ship: str | None = None) -> Reply:
        return await request.look("referee", partial(ship_or_all, ship))

    @referee_command(
        ship,
        "damage",
        "Enter a ship's damage",
        rows_lost="Hull rows lost in all, so far",
        points="More damage, through its armour; I roll its thresholds",
        thrust="The thrust that its drive has left",
        disabled="Systems now out, separated by semicolons: sensors, ecm, screens, cloak or any other",
    )
    async def damage(
        self,
        request: Request,
        ship: str,
        rows_lost: int | None = None,
        points: app_commands.Range[int, 1, 10_000] | None = None,
        thrust: int | None = None,
        disabled: str | None = None,
    ) -> Reply:
        request.require("referee")
        if all(value is None for value in (rows_lost, points, thrust, disabled)):
            raise Refusal("Give the damage: `points`, `rows_lost`, `thrust` or `disabled`.")
        rows = ship_fields({"rows_lost": rows_lost}).get("rows_lost")
        return await request.act(
            actions.DamageShip(ship=ship, rows_lost=rows, points=points, thrust=thrust, disabled=disabled)
        )

    @referee_command(
        ship,
        "repair",
        "Repair a ship: wholly, unless you say what. A destroyed one comes back as it was",
        rows_lost="Hull rows still lost",
        hull_lost="Hull boxes still lost",
        armour_lost="Armour boxes still lost from each layer, innermost first, such as 0/3",
        systems="Systems that work again, separated by semicolons; drive restores thrust",
    )
    async def repair(
        self,
        request: Request,
        ship: str,
        rows_lost: int | None = None,
        hull_lost: int | None = None,
        armour_lost: str | None = None,
        systems: str | None = None,
    ) -> Reply:
        request.require("referee")
        lost = ship_fields({"rows_lost": rows_lost, "hull_lost": hull_lost, "armour_lost": armour_lost})
        return await request.act(actions.RepairShip(ship=ship, still_lost=lost, systems=systems))

    @referee_command(ship, "destroy", "Mark a ship destroyed")
    async def destroy(self, request: Request, ship: str) -> Reply:
        return await request.act(actions.DestroyShip(ship=ship))

    @referee_command(
        ship,
        "remove",
        "Take a ship out of the campaign",
        to_reserve="Only take it out of its battle, into the reserve",
    )
    async def remove(self, request: Request, ship: str, to_reserve: bool = False) -> Reply:
        return await request.act(actions.RemoveShip(ship=ship, to_reserve=to_reserve))
