"""Every cog. The bot loads this module as an extension, so nothing in `bot` imports `cogs`."""

from discord import app_commands

from bot.app import Bogey
from bot.errors import Refusal
from bot.render.message import Reply
from cogs.answering import Commands, answer
from cogs.battles import Battles
from cogs.buttons import Buttons
from cogs.campaigns import Campaigns
from cogs.fighting import Fighting
from cogs.fleets import Fleets
from cogs.guidance import Guidance
from cogs.orders import Orders
from cogs.pools import Pools
from cogs.referee import Referee
from cogs.request import Memory, Request
from cogs.responding import Interaction
from cogs.sensors import Sensors
from cogs.ships import Ships
from cogs.sides import Sides
from cogs.turns import Turns

COGS: tuple[type[Commands], ...] = (
    Sensors,
    Pools,
    Orders,
    Fighting,
    Fleets,
    Guidance,
    Buttons,
    Campaigns,
    Sides,
    Ships,
    Battles,
    Turns,
    Referee,
)


async def setup(bot: Bogey) -> None:
    memory = Memory()
    for cog in COGS:
        await bot.add_cog(cog(memory))

    @bot.tree.error
    async def before_any_command(interaction: Interaction, error: app_commands.AppCommandError) -> None:
        async def explain(_request: Request) -> Reply:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord and type it again.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(
                    "I cannot use one of those options. Pick a member of this server, or a channel that I can see."
                )
            raise error

        await answer(interaction, memory, explain)
