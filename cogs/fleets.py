"""A side's ships: /fleet."""

from functools import partial
from typing import Any, Literal

import discord

from bot.basics.errors import Refusal
from bot.formats.fleets.reading import read_fleet
from bot.formats.fleets.template import template_csv, template_xlsx
from bot.formats.validation import Named, checked
from bot.model.actions.ships import ImportFleets
from bot.model.fleet_orders import BuyRepairs, ChangeShip, RemoveShips, ReplaceShips
from bot.model.orders import CopyShip, Deploy, ImportShips, Placement
from bot.model.spec import ShipSpec
from bot.model.war.actions import CancelRepairs
from bot.render.message import Message, Reply
from bot.render.player import shelves, shipyard, views
from bot.render.player.war import panels
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, options_from, player_command
from cogs.request import Request
from cogs.ship_options import CLEAR, OWN, Clearable, ship_fields
from cogs.shipyard import carry_out, open_panel

FOR_REFEREES = ("Which side (for referees)", suggestions.sides)
SEVERAL = ("Ships or squadrons, with commas, or all", suggestions.own_ship_list)


class Fleets(Commands):
    fleet = group("fleet", "Your side's ships")

    @player_command(
        fleet,
        "show",
        "Your ships, or one in full",
        ship=("One ship in full", suggestions.own_fleet),
        battle=("While you command a battle, war lists your forces", suggestions.battles),
    )
    async def show(self, request: Request, ship: str | None = None, battle: str | None = None) -> Reply:
        if ship is None and request.means_war:
            return await request.view_war(panels.fleet)
        if ship is None:
            return await request.view_fleet(partial(shipyard.overview, budget=request.campaign.budget))
        return await request.view_fleet(partial(views.ship_card, ship))

    @player_command(
        fleet,
        "buy",
        "Buy ready-made ships or your own designs, or have a whole fleet suggested",
        design=("The design; leave it out to look through them all", suggestions.designs),
        count="How many (default 1)",
        name="What to call the ship; else it is named after its design",
        side=FOR_REFEREES,
    )
    async def buy(
        self,
        request: Request,
        design: str | None = None,
        count: int | None = None,
        name: str | None = None,
        side: str | None = None,
    ) -> Reply:
        request.act_for(side)
        if design is None and count is None and name is None:
            return await open_panel(request)
        request.seat()  # so that an outsider is refused for that, whatever they typed
        if design is None:
            raise Refusal("Give the `design` to buy too. `/fleet buy` with no options shows them all.")
        listing = await request.view_fleet(partial(shelves.named, design))
        name = None if name is None else checked(Named, {"name": name}).name
        return await carry_out(request, listing.order(1 if count is None else count, name), listing.shelf_mark)

    @player_command(
        fleet,
        "import",
        "Add ships to the reserve from a file",
        file="Ship-builder JSON, CSV, TSV, xlsx or TOML",
        side=FOR_REFEREES,
        fleet="Which fleet or sheet, if the file has several",
        ships="Only these ships of it, separated by commas",
        replace="A ship that you have already, and that has not fought, takes the file's design",
    )
    async def import_(
        self,
        request: Request,
        file: discord.Attachment,
        side: str | None = None,
        fleet: str | None = None,
        ships: str | None = None,
        replace: bool = False,
    ) -> Reply:
        request.act_for(side)
        names_its_sides = side is None and request.caller.user_id in request.campaign.referees
        if not names_its_sides:
            request.seat()  # so that no one else costs a download
        read = await request.work_on_file(
            partial(read_fleet, file.filename, await request.download(file), fleet, ships)
        )
        if not names_its_sides:
            return await request.submit((ReplaceShips if replace else ImportShips)(file=read), slow=True)
        return await request.act(ImportFleets(file=read, replace=replace), slow=True)

    @player_command(fleet, "template", "A spreadsheet to fill in with your ships", format="xlsx (default) or csv")
    async def template(self, request: Request, format: Literal["xlsx", "csv"] = "xlsx") -> Reply:
        text = "Write one ship on each row, then upload it with `/fleet import`. "
        text += "Each needs a `name` and a `mass`, and a `hull` to be legal."
        data = await request.work_on_file(template_xlsx if format == "xlsx" else template_csv)
        return Message(text, filename=f"fleet.{format}", file=data)

    @player_command(
        fleet,
        "copy",
        "Add more ships of one design to the reserve",
        ship=("The ship to copy", suggestions.own_fleet),
        count="How many more (default 1)",
        side=FOR_REFEREES,
    )
    async def copy(self, request: Request, ship: str, count: int = 1, side: str | None = None) -> Reply:
        request.act_for(side)
        return await request.submit(CopyShip(ship=ship, count=count))

    @player_command(
        fleet,
        "set",
        "Correct a ship that has not yet fought",
        ship=("One of your ships", suggestions.own_fleet),
        clear=CLEAR,
    )
    @options_from(ShipSpec, OWN)
    async def set_fields(self, request: Request, ship: str, clear: Clearable | None = None, **values: Any) -> Reply:
        request.seat()  # so that an outsider is refused for that, whatever they typed
        return await request.submit(ChangeShip(ship=ship, fields=ship_fields(values, clear)))

    @player_command(
        fleet,
        "remove",
        "Remove ships that have not yet fought, or take them back to the reserve",
        ship=SEVERAL,
        to_reserve="Only take them out of a battle that has not started",
        side=FOR_REFEREES,
    )
    async def remove(self, request: Request, ship: str, to_reserve: bool = False, side: str | None = None) -> Reply:
        request.act_for(side)
        return await request.submit(RemoveShips(ship=ship, to_reserve=to_reserve))

    @player_command(
        fleet,
        "repair",
        "Between battles, buy back hull, armour and fighters",
        ship=SEVERAL,
        only="Just this; else all three",
        cancel="In a war, take back repairs that you have paid for this turn",
        side=FOR_REFEREES,
    )
    async def repair(
        self,
        request: Request,
        ship: str = "all",
        only: Literal["hull", "armour", "fighters"] | None = None,
        side: str | None = None,
        cancel: bool = False,
    ) -> Reply:
        request.act_for(side)
        if cancel:
            return await request.act(CancelRepairs(ship=ship))
        wanted = {kind: only in (None, kind) for kind in ("hull", "armour", "fighters")}
        return await request.submit(BuyRepairs(ship=ship, **wanted))

    @player_command(
        fleet,
        "deploy",
        "Put ships into the battle, in secret, around a point",
        ships=("Ships or squadrons, with commas, or all; else the whole reserve", suggestions.own_ship_list),
        side=FOR_REFEREES,
    )
    async def deploy(
        self,
        request: Request,
        x: float,
        y: float,
        ships: str | None = None,
        course: float | None = None,
        velocity: float | None = None,
        side: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        request.act_for(side)
        where = checked(Placement, {"x": x, "y": y, "course": course, "velocity": velocity})
        return await request.submit(Deploy(where=where, ships=ships))
