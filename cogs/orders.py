"""A side's orders: /emissions, /move, /orders and /ready."""

from functools import partial
from typing import Any

from bot.basics.errors import Refusal
from bot.formats.validation import checked
from bot.model.orders import ClearOrders, Move, Ready, ResumeOrders, SetEmissions, WriteOrders
from bot.model.ship_parts import Emission
from bot.model.war.actions import ReadyForWar
from bot.render.message import Reply
from bot.render.player import panels
from bot.render.player.ships import all_written
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import Option, group, options_from, player_command
from cogs.order_sheet import open_sheet
from cogs.request import Request
from cogs.suggestions import SHIPS

WRITTEN_ORDERS: dict[str, Option] = {
    "toward": ("A zone, a point such as 30,-12, or a course", suggestions.zones),
    "velocity": "MU per turn",
    "sensors": "Passive (default) or active",
    "until_within": "End them within this many MU of the point, or of the zone's centre",
    "until_turn": "End them on this turn",
}
written_orders = options_from(WriteOrders, WRITTEN_ORDERS, required=("toward", "velocity"))


class Orders(Commands):
    orders = group("orders", "The order sheet, and written orders that an autopilot flies")

    @player_command(
        None,
        "emissions",
        "Switch a ship's emissions from the next turn",
        ship=SHIPS,
        active="Active sensors, until switched off",
        ecm="ECM",
        screens="Screens",
        cloak="The cloak",
        shroud="A vapour shroud, for next turn only",
    )
    async def emissions(
        self,
        request: Request,
        ship: str,
        active: bool | None = None,
        ecm: bool | None = None,
        screens: bool | None = None,
        cloak: bool | None = None,
        shroud: bool | None = None,
        battle: str | None = None,
    ) -> Reply:
        typed: dict[Emission, bool | None] = {"active": active, "ecm_on": ecm, "screens_on": screens, "cloak_on": cloak}
        typed["shroud"] = shroud
        switches = {emission: on for emission, on in typed.items() if on is not None}
        return await request.submit(SetEmissions(ship=ship, switches=switches))

    @player_command(
        None,
        "move",
        "Order next turn's move; with no order, choose from a menu",
        ship=SHIPS,
        order=(
            "Such as P2+4, or TP2,MD6 under vector movement; or hold, stop, toward K7, away from K7",
            suggestions.goals,
        ),
    )
    async def move(
        self, request: Request, ship: str | None = None, order: str | None = None, battle: str | None = None
    ) -> Reply:
        if order is None:
            return await request.open_panel(panels.move, ship)
        if ship is None:
            request.seat()  # an outsider is told that first
            raise Refusal("Give the `ship` that is to move, or `ship:all` for the whole fleet.")
        return await request.submit(Move(ship=ship, order=order))

    @player_command(
        orders, "write", "Give a ship orders that hold until a contact or a trigger", ship=SHIPS, **WRITTEN_ORDERS
    )
    @written_orders
    async def write(self, request: Request, ship: str, battle: str | None = None, **values: Any) -> Reply:
        return await request.submit(checked(WriteOrders, {"ship": ship} | values))

    @player_command(orders, "sheet", "A form with a line of orders for each ship")
    async def sheet(self, request: Request, battle: str | None = None) -> Reply:
        return await open_sheet(request)

    sheet.extras["opens_a_form"] = True

    @player_command(orders, "show", "Your side's written orders")
    async def show_written(self, request: Request, ship: str | None = None, battle: str | None = None) -> Reply:
        return await request.view(partial(all_written, name=ship), ship)

    @player_command(
        orders, "clear", "End written orders", ship=("Ships or a squadron; else all of yours", suggestions.several)
    )
    async def clear(self, request: Request, ship: str | None = None, battle: str | None = None) -> Reply:
        return await request.submit(ClearOrders(ship=ship))

    @player_command(orders, "resume", "Fly on with the written orders that a contact ended")
    async def resume_orders(self, request: Request, battle: str | None = None) -> Reply:
        return await request.submit(ResumeOrders())

    @player_command(None, "ready", "Your side has finished its turn", ready="False takes it back")
    async def ready(self, request: Request, ready: bool = True, battle: str | None = None) -> Reply:
        if not request.means_war:
            return await request.submit(Ready(ready=ready))
        if ready and battle is None and request.caller.user_id in request.campaign.require_war().commanders:
            request.confirm("You no longer command a battle, so this ends your side's turn on the star map. End it?")
        return await request.act(ReadyForWar(ready=ready))
