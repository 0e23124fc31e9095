"""A side's ships: /fleet."""

from functools import partial
from typing import Literal

import discord

from bot.engine.referee.ships import import_fleets
from bot.formats.fleets import read_fleet
from bot.formats.fleets.template import template_csv, template_xlsx
from bot.model.orders import CopyShip, Deploy, ImportShips, Placement
from bot.render.message import Message, Reply
from bot.render.player import ships as words
from bot.validation import checked
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command
from cogs.request import Request

FOR_REFEREES = ("Which side (for referees)", suggestions.sides)


class Fleets(Commands):
    fleet = group("fleet", "Your side's ships")

    @player_command(fleet, "show", "Your ships, or one in full", ship=("One ship in full", suggestions.own_fleet))
    async def show(self, request: Request, ship: str | None = None) -> Reply:
        return await request.view_fleet(
            lambda fleet: words.overview(fleet) if ship is None else words.card(*fleet.locate(ship))
        )

    @player_command(
        fleet,
        "import",
        "Add ships to the reserve from a file",
        file="Ship-builder JSON, CSV, TSV, xlsx or TOML",
        side=FOR_REFEREES,
        fleet="Which fleet or sheet, if the file has several",
    )
    async def import_(
        self,
        request: Request,
        file: discord.Attachment,
        side: str | None = None,
        fleet: str | None = None,
    ) -> Reply:
        request.side, campaign = side, request.campaign
        names_its_sides = side is None and request.caller.user_id in campaign.referees
        if not names_its_sides:
            request.seat()  # so that no one else costs a download
        read = await request.work_on_file(partial(read_fleet, file.filename, await request.download(file), fleet))
        if not names_its_sides:
            return await request.submit(ImportShips(file=read), slow=True)
        default = here.name if (here := campaign.side_for(request.caller)) else None
        return await request.as_referee(
            lambda world: words.imported(read, import_fleets(world, read.ships, default)), slow=True
        )

    @player_command(fleet, "template", "A spreadsheet to fill in with your ships", format="xlsx (default) or csv")
    async def template(self, request: Request, format: Literal["xlsx", "csv"] = "xlsx") -> Reply:
        text = "Write one ship on each row, then upload it with `/fleet import`. Only `name` and `mass` are needed."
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
        request.side = side
        return await request.submit(CopyShip(ship=ship, count=count))

    @player_command(
        fleet,
        "deploy",
        "Put ships into the battle, in secret, around a point",
        ships=("Ships, separated by commas; else all the reserve", suggestions.own_ship_list),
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
        request.side, where = side, checked(Placement, {"x": x, "y": y, "course": course, "velocity": velocity})
        return await request.submit(Deploy(where=where, ships=ships))
