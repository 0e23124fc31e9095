"""A side's ships: /fleet."""

from functools import partial
from typing import Literal

import discord

from bot.formats.fleets import read_fleet
from bot.formats.fleets.template import template_csv, template_xlsx
from bot.game.play import fleets
from bot.game.referee.ships import import_fleets
from bot.game.table import Table
from bot.picture.fleet import Deployment, copies
from bot.picture.holdings import Holdings
from bot.render.message import Message, Reply
from bot.render.player import ships as words
from bot.validation import checked
from cogs import suggestions
from cogs.base import Commands, caller_of, campaign_of, read_upload, shared
from cogs.declaring import group, player_command
from cogs.responding import Interaction

FOR_REFEREES = ("Which side (for referees)", suggestions.sides)


class Fleets(Commands):
    fleet = group("fleet", "Your side's ships")

    @player_command(fleet, "show", "Your ships, or one in full", ship=("One ship in full", suggestions.own_fleet))
    async def show(self, interaction: Interaction, ship: str | None = None) -> Reply:
        return await self.as_side(
            interaction,
            lambda _, holdings: words.fleet(holdings) if ship is None else words.card(*holdings.locate(ship)),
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
        interaction: Interaction,
        file: discord.Attachment,
        side: str | None = None,
        fleet: str | None = None,
    ) -> Reply:
        caller, (_, campaign) = caller_of(interaction), campaign_of(interaction)
        is_referee = caller.user_id in campaign.referees
        seat = campaign.require_seat(caller, side) if side or not is_referee else campaign.seat_of(caller)
        read = await shared(interaction).files.work(
            interaction, partial(read_fleet, file.filename, await read_upload(interaction, file), fleet)
        )
        if is_referee and side is None:
            default = seat.name if seat else None
            return await self.as_referee(
                interaction,
                lambda table: words.imported(read, import_fleets(table, read, default)),
                slow=True,
            )

        def act(table: Table, holdings: Holdings) -> Reply:
            return words.imported(read, {holdings.side: fleets.add_to_reserve(table, holdings.side, read.ships)})

        return await self.as_side(interaction, act, side=side, slow=True)

    @player_command(fleet, "template", "A spreadsheet to fill in with your ships", format="xlsx (default) or csv")
    async def template(self, interaction: Interaction, format: Literal["xlsx", "csv"] = "xlsx") -> Reply:
        text = "Write one ship on each row, then upload it with `/fleet import`. Only `name` and `mass` are needed."
        data = await shared(interaction).files.work(interaction, template_xlsx if format == "xlsx" else template_csv)
        return Message(text, filename=f"fleet.{format}", file=data)

    @player_command(
        fleet,
        "copy",
        "Add more ships of one design to the reserve",
        ship=("The ship to copy", suggestions.own_fleet),
        count="How many more (default 1)",
        side=FOR_REFEREES,
    )
    async def copy(self, interaction: Interaction, ship: str, count: int = 1, side: str | None = None) -> Reply:
        def act(table: Table, holdings: Holdings) -> Reply:
            added = fleets.add_to_reserve(table, holdings.side, copies(holdings, ship, count))
            return Message(words.added(holdings.side, added))

        return await self.as_side(interaction, act, side=side)

    @player_command(
        fleet,
        "deploy",
        "Put ships into the battle, in secret, around a point",
        ships=("Ships, separated by commas; else all the reserve", suggestions.own_ship_list),
        side=FOR_REFEREES,
    )
    async def deploy(
        self,
        interaction: Interaction,
        x: float,
        y: float,
        ships: str | None = None,
        course: float | None = None,
        velocity: float | None = None,
        side: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table, holdings: Holdings) -> Reply:
            picture = holdings.to_deploy_in(battle)
            where = checked(Deployment, {"x": x, "y": y, "course": course, "velocity": velocity})
            return words.deployed(picture, fleets.deploy(table, picture, ships, where))

        return await self.as_side(interaction, act, side=side)
