"""/standings."""

from bot.render.message import Reply
from bot.render.player.standings import standings
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request


class Standings(Commands):
    @player_command(None, "standings", "The campaign's battles, wins and points")
    async def standings(self, request: Request) -> Reply:
        directory, guild_id = request.bot.directory, request.interaction.guild_id
        here = directory.of_channel(guild_id, request.caller.channel_id)
        request.found_campaign = here or directory.to_follow(guild_id, request.caller)
        return standings(request.campaign)
