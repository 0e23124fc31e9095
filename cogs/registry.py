"""Adds every cog. The bot loads this module as an extension, so nothing in `bot` imports `cogs`."""

import importlib
import pkgutil

from discord import app_commands

import cogs
from bot.app import Bogey
from bot.basics.errors import Refusal
from bot.render.message import Reply
from cogs.answering import Commands, answer
from cogs.declaring import NEEDS_A_SERVER
from cogs.request import CogState, Request
from cogs.responding import Interaction

for module in pkgutil.iter_modules(cogs.__path__):
    importlib.import_module(f"cogs.{module.name}")
COGS = sorted(Commands.__subclasses__(), key=lambda cog: cog.__name__)


async def setup(bot: Bogey) -> None:
    state = CogState()
    for cog in COGS:
        await bot.add_cog(cog(state))

    @bot.tree.error
    async def before_any_command(interaction: Interaction, error: app_commands.AppCommandError) -> None:
        async def explain(_request: Request) -> Reply:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord and type it again.")
            if isinstance(error, app_commands.TransformerError):
                if interaction.guild_id is None:  # a DM has no members or channels to pick
                    raise Refusal(NEEDS_A_SERVER)
                raise Refusal(
                    "I cannot use one of those options. Pick a member of this server, or a channel that I can see."
                )
            raise error

        await answer(interaction, state, explain)
