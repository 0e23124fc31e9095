"""A side's orders: /emissions, /move, /orders and /ready."""

from bot.model.orders import ClearOrders, Move, Ready, ResumeOrders, SetEmissions, WriteOrders
from bot.model.results import Mode
from bot.model.ship import Emission
from bot.render.message import Reply
from bot.render.player.ships import all_written
from bot.validation import checked
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import WRITTEN_ORDERS, group, player_command
from cogs.order_sheet import open_sheet
from cogs.request import Request
from cogs.suggestions import SHIPS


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
        "Order next turn's move",
        ship=SHIPS,
        order=(
            "Such as P2+4, or TP2,MD6 under vector movement; or hold, stop, toward K7, away from K7",
            suggestions.goals,
        ),
    )
    async def move(self, request: Request, ship: str, order: str, battle: str | None = None) -> Reply:
        return await request.submit(Move(ship=ship, order=order))

    @player_command(
        orders,
        "write",
        "Give a ship orders that hold until a contact or a trigger",
        ship=SHIPS,
        **WRITTEN_ORDERS,
    )
    async def write(
        self,
        request: Request,
        ship: str,
        toward: str,
        velocity: float,
        sensors: Mode = "passive",
        until_within: float | None = None,
        until_turn: int | None = None,
        battle: str | None = None,
    ) -> Reply:
        how = {"toward": toward, "velocity": velocity, "sensors": sensors}
        until = {"until_within": until_within, "until_turn": until_turn}
        return await request.submit(checked(WriteOrders, {"ship": ship} | how | until))

    @player_command(orders, "sheet", "A form with a line of orders for each ship")
    async def sheet(self, request: Request, battle: str | None = None) -> Reply:
        return await open_sheet(request)

    sheet.extras["opens_a_form"] = True

    @player_command(orders, "show", "Your side's written orders")
    async def show_written(self, request: Request, ship: str | None = None, battle: str | None = None) -> Reply:
        return await request.view(lambda picture: all_written(picture, ship), ship)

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
        return await request.submit(Ready(ready=ready))
