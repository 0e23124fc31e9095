"""/side."""

from contextlib import suppress

import discord

from bot.delivery import channels
from bot.delivery.command_access import CommandAccess
from bot.delivery.failures import FAILURES
from bot.errors import Refusal
from bot.game.referee import people
from bot.game.table import Table
from bot.picture.campaign import Side
from bot.render.message import Message, Reply, lines
from bot.text import bold
from cogs.base import Commands, campaign_of, guild_of
from cogs.campaigns import neighbours
from cogs.declaring import group, referee_command
from cogs.responding import Interaction


def _require_person(member: discord.Member) -> int:
    if member.bot:
        raise Refusal(f"{member.mention} is a bot. Name a person.")
    return member.id


class Sides(Commands):
    side = group("side", "Sides and their players")

    async def _commands_warning(self, interaction: Interaction, side: Side, *players: discord.Member) -> list[str]:
        """Says if the server keeps commands out of the side's channel. `/campaign check` looks more closely."""
        if channel := guild_of(interaction).get_channel(side.channel_id or 0):
            with suppress(*FAILURES):
                allowed = await CommandAccess.fetch(self.bot, channel.guild, each_command=False)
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
    async def add(self, interaction: Interaction, name: str, channel: discord.TextChannel | None = None) -> Reply:
        async with self.session(interaction, referee=True) as session:
            guild, (_, campaign) = guild_of(interaction), campaign_of(interaction)
            lost = {s.channel_id for s in campaign.sides if s.channel_id and not guild.get_channel(s.channel_id)}
            async with self.desk.claiming:
                others, channel_id = neighbours(interaction), channel.id if channel else None
                side = await self.desk.run(
                    session, lambda table: people.add_side(table, others, name, channel_id, lost)
                )
            if channel:
                campaign = campaign_of(interaction)[1]
                notes = [f"It uses {channel.mention}. `/campaign check` says whether that is private enough."]
                notes += await channels.update_access(self.bot, campaign, [side], [*side.players, *campaign.referees])
                self.bot.outbox.retry_stuck(session.campaign_id)
            else:
                notes = await self.make_channels(interaction, session)
        notes += await self._commands_warning(interaction, campaign_of(interaction)[1].side(side.name))
        return Message(lines(f"{bold(side.name)} is a side.", notes, "Next: `/side join` its players."))

    @referee_command(side, "join", "Put a player on a side, or move them to it", player="Who")
    async def join(self, interaction: Interaction, side: str, player: discord.Member) -> Reply:
        async with self.session(interaction, referee=True) as session:
            former = campaign_of(interaction)[1].side_of(player.id)
            joined = await self.desk.run(session, lambda table: people.join(table, side, _require_person(player)))
            campaign = campaign_of(interaction)[1]
            touched = [campaign.side(former.name)] if former and former.name != joined.name else []
            notes = await channels.update_access(self.bot, campaign, [*touched, joined], [player.id])
        self.bot.outbox.retry_stuck(session.campaign_id)
        if joined.players == [player.id]:  # once for a side, as it costs two requests
            notes += await self._commands_warning(interaction, joined, player)
        if player.guild_permissions.administrator and player.id not in campaign.referees and not campaign.open_table:
            notes.append("⚠️ They can read every channel, old messages too, so the other sides will get DMs.")
        empty = any(not other.players for other in campaign.sides)
        waiting = any(battle.status == "setup" for battle in campaign.battles)
        step = "`/side join` the other players" if empty else "`/battle start`" if waiting else "they type `/help`"
        return Message(lines(f"{player.mention} plays for {bold(joined.name)}.", notes, f"Next: {step}."))

    @referee_command(side, "leave", "Take a player off their side", player="Who")
    async def leave(self, interaction: Interaction, player: discord.User) -> Reply:
        async with self.session(interaction, referee=True) as session:
            side = await self.desk.run(session, lambda table: people.leave(table, player.id))
            notes = await channels.update_access(self.bot, campaign_of(interaction)[1], [side], [player.id])
        self.bot.outbox.retry_stuck(session.campaign_id)
        return Message(lines(f"{player.mention} has left {bold(side.name)}.", notes))

    @referee_command(
        side,
        "captain",
        "Let one player alone give a ship orders",
        player="Its captain; leave out to have none",
    )
    async def captain(self, interaction: Interaction, ship: str, player: discord.Member | None = None) -> Reply:
        def act(table: Table) -> Reply:
            name = bold(people.set_captain(table, ship, player.id if player else None).name)
            return Message(
                f"{name} takes orders from {f'{player.mention} alone' if player else 'any player of its side'}."
            )

        return await self.as_referee(interaction, act)
