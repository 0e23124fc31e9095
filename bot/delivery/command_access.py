"""Whether a server's settings let a side's players type commands in their channel."""

import asyncio
import copy
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.basics.text import listing

# Allowed or denied, by the id of a channel, a role or a person.
Overrides = dict[int, bool]
_SETTINGS = "Server Settings, Integrations, my name"


async def _overrides(command: app_commands.AppCommand, guild: discord.Guild) -> Overrides:
    try:
        return {entry.id: entry.permission for entry in (await command.fetch_permissions(guild)).permissions}
    except discord.NotFound:  # nothing has been set
        return {}


@dataclass(slots=True)
class CommandAccess:
    for_all: Overrides
    by_command: dict[str, Overrides]

    @classmethod
    async def fetch(cls, bot: commands.Bot, guild: discord.Guild, *, each_command: bool) -> "CommandAccess":
        """What is set for all of the bot's commands. `each_command` adds a request for each that players use."""
        registered = await bot.tree.fetch_commands()
        # Discord files the settings for all commands under the application's id; discord.py has no call for them.
        application = copy.copy(registered[0])
        application.id = application.application_id
        for_players = {
            c.qualified_name.split()[0] for c in bot.tree.walk_commands() if c.extras.get("role") == "player"
        }
        asked = [command for command in registered if each_command and command.name in for_players]
        for_all, *own = await asyncio.gather(*(_overrides(command, guild) for command in (application, *asked)))
        return cls(for_all, {command.name: overrides for command, overrides in zip(asked, own, strict=True)})

    def _denied(self, *targets: Collection[int]) -> str | None:
        """The commands that are denied. `targets` go from the most particular, which wins, to the most general."""

        def allows(*layers: Overrides) -> bool:
            settings = ([layer[id_] for id_ in ids if id_ in layer] for layer in layers for ids in targets)
            return any(next(filter(None, settings), [True]))

        names = [f"`/{name}`" for name, own in self.by_command.items() if not allows(own, self.for_all)]
        if len(names) == len(self.by_command) and not allows(self.for_all):
            return "my commands"
        return listing(names, 6) or None

    def problem(self, channel: discord.abc.GuildChannel, players: Iterable[discord.Member]) -> str | None:
        guild = channel.guild
        if denied := self._denied([channel.id], [app_commands.AllChannels(guild).id]):
            return f"This server does not allow {denied} in {channel.mention}. Add that channel under {_SETTINGS}."
        for player in players:
            if player.guild_permissions.administrator:
                continue
            roles = [role.id for role in player.roles if not role.is_default()]
            if denied := self._denied([player.id], roles, [guild.default_role.id]):
                return f"This server does not allow {player.mention} to use {denied}. Add them under {_SETTINGS}."
            held = channel.permissions_for(player)
            if held.view_channel and not held.use_application_commands:
                return (
                    f"{player.mention} cannot type commands in {channel.mention}. "
                    "Allow Use Application Commands to `@everyone` in its permissions."
                )
        return None
