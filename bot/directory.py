"""Every campaign's public record, in memory, to find the campaign that a command is for."""

from bot.errors import Refusal
from bot.picture.campaign import Caller, Campaign
from bot.text import listing


class Directory:
    def __init__(self) -> None:
        self.campaigns: dict[int, Campaign] = {}
        self._by_guild: dict[int, dict[int, Campaign]] = {}

    def put(self, campaign_id: int, campaign: Campaign) -> None:
        self.campaigns[campaign_id] = campaign
        self._by_guild.setdefault(campaign.guild_id, {})[campaign_id] = campaign

    def drop(self, campaign_id: int) -> None:
        del self._by_guild[self.campaigns.pop(campaign_id).guild_id][campaign_id]

    def on_server(self, guild_id: int | None) -> dict[int, Campaign]:
        return self._by_guild.get(guild_id or 0, {})

    def find(self, guild_id: int | None, caller: Caller) -> int:
        """The campaign of the channel, or else the caller's only one on the server."""
        campaigns = self.on_server(guild_id)
        for campaign_id, campaign in campaigns.items():
            if campaign.has_channel(caller.channel_id):
                return campaign_id
        own = [id_ for id_, campaign in campaigns.items() if campaign.includes(caller.user_id)]
        if len(own) > 1:
            channels = listing([f"<#{campaigns[id_].channel_id}>" for id_ in own], last="or")
            raise Refusal(f"You are in several campaigns here. Type that in a channel of the one you mean: {channels}.")
        if not own:
            raise Refusal(
                "You are in no campaign on this server. Ask a referee to add you with `/side join`, or start "
                "one with `/campaign create`."
            )
        return own[0]
