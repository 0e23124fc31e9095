"""From an interaction to the game: which campaign, who is asking, and whether they may."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, TypeVar

import discord
from discord.ext import commands

from bot import limits
from bot.delivery import channels
from bot.delivery.failures import FAILURES
from bot.desk import Command, Session
from bot.errors import Refusal
from bot.game.table import Table
from bot.picture.campaign import Caller, Campaign
from bot.picture.holdings import Holdings
from bot.picture.picture import Picture
from bot.text import clip, tidy
from cogs.responding import Interaction, defer

if TYPE_CHECKING:
    from bot.app import Bogey

Outcome = TypeVar("Outcome")


def caller_of(interaction: Interaction) -> Caller:
    """A thread counts as the channel that it is in."""
    channel = interaction.channel
    return Caller(
        interaction.user.id,
        channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id,
    )


def command_of(interaction: Interaction) -> Command:
    if pressed := interaction.extras.get("command"):
        assert isinstance(pressed, Command)
        return pressed
    options = dict(iter(interaction.namespace))
    shown = {key: getattr(value, "filename", getattr(value, "id", value)) for key, value in options.items()}
    text = " ".join(f"{key}:{clip(tidy(str(value)), 1500)}" for key, value in shown.items())
    name = f"/{interaction.command.qualified_name}" if interaction.command else ""
    return Command(caller_of(interaction), name, text, options.get("battle") or None)


def campaign_of(interaction: Interaction) -> tuple[int, Campaign]:
    directory = interaction.client.directory
    if "campaign" not in interaction.extras:
        interaction.extras["campaign"] = directory.find(interaction.guild_id, caller_of(interaction))
    campaign_id = interaction.extras["campaign"]
    if campaign_id not in directory.campaigns:
        raise Refusal("That campaign has just been deleted.")
    return campaign_id, directory.campaigns[campaign_id]


def guild_of(interaction: Interaction) -> discord.Guild:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or guild.unavailable:
        raise Refusal("I am not a member of this server, or cannot reach it now. Invite me with the host's link.")
    return guild


async def read_upload(interaction: Interaction, file: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
    if file.size > most:
        raise Refusal(f"That file is larger than {most // limits.MIB} MiB, which is the limit.")
    defer(interaction)
    try:
        return await file.read()
    except FAILURES:
        raise Refusal("I could not download that file from Discord. Attach it again.") from None


class Commands(commands.Cog):
    def __init__(self, bot: "Bogey") -> None:
        self.bot = bot
        self.desk = bot.desk

    @asynccontextmanager
    async def session(self, interaction: Interaction, *, referee: bool) -> AsyncIterator[Session]:
        """Authority is checked before the wait for the campaign, and again after it."""
        command = command_of(interaction)

        def check() -> int:
            campaign_id, campaign = campaign_of(interaction)
            if referee:
                campaign.require_referee(command.caller)
            campaign.require_member(command.caller)
            return campaign_id

        async with self.desk.session(check(), command) as session:
            check()
            try:
                yield session
            finally:
                interaction.extras["committed"] = session.audited

    async def as_referee(
        self,
        interaction: Interaction,
        act: Callable[[Table], Outcome],
        *,
        slow: bool = False,
        look_back: bool = False,
    ) -> Outcome:
        if slow:
            defer(interaction)
        async with self.session(interaction, referee=True) as session:
            return await self.desk.run(session, act, slow=slow, look_back=look_back)

    async def as_side(
        self,
        interaction: Interaction,
        act: Callable[[Table, Holdings], Outcome],
        *,
        side: str | None = None,
        slow: bool = False,
        look_back: bool = False,
    ) -> Outcome:
        def seated(table: Table) -> Outcome:
            seat = table.campaign.require_seat(table.caller, side or interaction.extras.get("side"))
            return act(table, table.holdings(seat.name))

        async with self.session(interaction, referee=False) as session:
            return await self.desk.run(session, seated, slow=slow, look_back=look_back)

    async def in_battle(
        self,
        interaction: Interaction,
        act: Callable[[Table, Picture], Outcome],
        ship: str | None = None,
        *,
        look_back: bool = False,
    ) -> Outcome:
        """The battle is the one in the `battle` option, or the one that the ship is in, or the side's only one."""
        battle = command_of(interaction).battle

        def placed(table: Table, holdings: Holdings) -> Outcome:
            picture = holdings.picture(battle, ship)
            if (turn := interaction.extras.get("turn")) is not None:
                picture.require_turn(turn)
            return act(table, picture)

        return await self.as_side(interaction, placed, look_back=look_back)

    async def make_channels(self, interaction: Interaction, session: Session) -> list[str]:
        """Gives a channel to each side that has none. Returns notes for the referee."""
        campaign = self.bot.directory.campaigns[session.campaign_id]
        created, notes = await channels.create_missing(guild_of(interaction), campaign)

        def remember(table: Table) -> None:
            for side, channel_id in created.items():
                table.campaign.side(side).channel_id = channel_id

        if created:
            await self.desk.run(session, remember)
            self.bot.outbox.retry_stuck(session.campaign_id)
        return notes
