"""/standings."""

from bot.render.message import Reply
from bot.render.player.standings import standings
from bot.service import war_views
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request


class Standings(Commands):
    @player_command(None, "standings", "The campaign's battles, wins and points")
    async def standings(self, request: Request) -> Reply:
        directory, guild_id = request.bot.directory, request.interaction.guild_id
        here = directory.of_channel(guild_id, request.caller.channel_id)
        request.found_campaign = here or directory.to_follow(guild_id, request.caller)
        campaign = request.campaign
        if campaign.war is None:
            return standings(campaign)
        war = await request.bot.transactions.look(request.campaign_id, request.command, war_views.standings)
        has_results = any(entry.outcome and not entry.private for entry in campaign.battles)
        return [war, standings(campaign)] if has_results else war
