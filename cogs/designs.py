"""A side's own designs: /design."""

from functools import partial

import discord

from bot.formats.fleets.reading import read_fleet
from bot.model.fleet_orders import RemoveDesign, SaveDesigns
from bot.render.message import Reply
from bot.render.player import designs
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command
from cogs.request import Request


class Designs(Commands):
    design = group("design", "Your side's own ship designs")

    @player_command(
        design, "edit", "Draw up a design in a form", from_=("The design to start from", suggestions.designs)
    )
    async def edit(self, request: Request, from_: str | None = None) -> Reply:
        return await request.view_fleet(partial(designs.form_named, from_))

    edit.extras["opens_a_form"] = True

    @player_command(
        design,
        "import",
        "Keep a file's designs, without buying any ship",
        file="Ship-builder JSON, CSV, TSV, xlsx or TOML",
        fleet="Which fleet or sheet, if the file has several",
        ships="Only these ships of it, separated by commas",
    )
    async def import_(
        self, request: Request, file: discord.Attachment, fleet: str | None = None, ships: str | None = None
    ) -> Reply:
        request.seat()  # so that no one else costs a download
        data = await request.download(file)
        read = await request.work_on_file(partial(read_fleet, file.filename, data, fleet, ships))
        return await request.submit(SaveDesigns(file=read), slow=True)

    @player_command(design, "list", "Your side's designs, with a file of them for another game")
    async def list_(self, request: Request) -> Reply:
        return await request.view_fleet(designs.listing_of)

    @player_command(
        design, "remove", "Throw away one of your side's designs", name=("The design", suggestions.own_designs)
    )
    async def remove(self, request: Request, name: str) -> Reply:
        return await request.submit(RemoveDesign(design=name))
