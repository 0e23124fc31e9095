"""/side."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.basics.errors import Refusal
from bot.delivery.command_access import CommandAccess
from bot.delivery.failures import FAILURES
from bot.formats.validation import NamedSide, checked
from bot.model.actions import campaigns as actions
from bot.model.campaign import Side
from bot.render.message import Reply
from bot.render.referee import campaigns
from cogs.aftermath import with_notes
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Request


def _require_person(member: discord.Member) -> int:
    if member.bot:
        raise Refusal(f"{member.mention} is a bot. Name a person.")
    return member.id


class Sides(Commands):
    side = group("side", "Sides and their players")

    async def _commands_warning(self, request: Request, side: Side, *players: discord.Member) -> list[str]:
        """Says if the server keeps commands out of the side's channel. `/campaign check` looks more closely."""
        if channel := request.guild.get_channel(side.channel_id or 0):
            with suppress(*FAILURES):
                allowed = await CommandAccess.fetch(request.bot, channel.guild, each_command=False)
                if problem := allowed.problem(channel, players):
                    return [f"⚠️ {problem}"]
        return []

    @referee_command(
        side,
        "add",
        "Add a side with a private channel, or give a side a new channel",
        name="The side's name",
        channel="A private channel to use; else I make one",
    )
    async def add(self, request: Request, name: str, channel: discord.TextChannel | None = None) -> Reply:
        request.require("organiser")
        guild, name = request.guild, checked(NamedSide, {"name": name}).name
        lost = [id_ for id_ in request.campaign.channel_ids[1:] if not guild.get_channel(id_)]
        reply = await request.act(
            actions.AddSide(side=name, channel_id=channel.id if channel else None, lost_channels=lost)
        )
        side = request.campaign.find_side(name)
        return with_notes(reply, await self._commands_warning(request, side) if side else [])

    @referee_command(side, "rename", "Give a side another name", name="Its new name")
    async def rename(self, request: Request, side: str, name: str) -> Reply:
        request.require("organiser")
        return await request.act(actions.RenameSide(side=side, name=checked(NamedSide, {"name": name}).name))

    @referee_command(side, "remove", "Remove a side that has not fought, with its ships")
    async def remove(self, request: Request, side: str) -> Reply:
        return await request.act(actions.RemoveSide(side=side))

    @referee_command(
        side, "funds", "Show or correct a side's funds", add="Points to give it; a negative number takes some away"
    )
    async def funds(
        self, request: Request, side: str, add: app_commands.Range[int, -1_000_000, 1_000_000] = 0
    ) -> Reply:
        if not add:
            return await request.look("organiser", partial(campaigns.funds, side))
        return await request.act(actions.AddFunds(side=side, points=add))

    @referee_command(side, "join", "Put a player on a side, or move them to it", player="Who")
    async def join(self, request: Request, side: str, player: discord.Member) -> Reply:
        request.require("organiser")
        reply = await request.act(actions.JoinSide(side=side, player=_require_person(player)))
        campaign, notes = request.campaign, []
        if (joined := campaign.side(side)).players == [player.id]:  # once for a side, as it costs two requests
            notes += await self._commands_warning(request, joined, player)
        if player.guild_permissions.administrator and player.id not in campaign.referees and not campaign.open_table:
            notes.append("⚠️ They can read every channel, old messages too, so the other sides will get DMs.")
        return with_notes(reply, notes)

    @referee_command(side, "leave", "Take a player off their side", player="Who")
    async def leave(self, request: Request, player: discord.User) -> Reply:
        return await request.act(actions.LeaveSide(player=player.id))

    @referee_command(
        side,
        "computer",
        "Hand a side to the computer, or take it back",
        level="How it plays: captain (default) is its best; off takes the side back",
    )
    async def computer(
        self, request: Request, side: str, level: Literal["captain", "charge", "drill", "off"] = "captain"
    ) -> Reply:
        return await request.act(actions.SetComputer(side=side, level=None if level == "off" else level), slow=True)

    @referee_command(
        side, "captain", "Let one player alone give a ship orders", player="Its captain; leave out to have none"
    )
    async def captain(self, request: Request, ship: str, player: discord.Member | None = None) -> Reply:
        return await request.act(actions.NameCaptain(ship=ship, player=player.id if player else None))
