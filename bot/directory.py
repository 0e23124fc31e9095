"""Every campaign's public record, in memory, to find the campaign that a command is for."""

from bot.errors import Refusal
from bot.model.campaign import Caller, Campaign
from bot.text import listing


def _stopped(campaign_id: int) -> str:
    return f"is stopped, as its stored data is damaged. Ask the bot's host to look at campaign {campaign_id}."


class Directory:
    def __init__(self) -> None:
        self.campaigns: dict[int, Campaign] = {}
        self.damaged: set[int] = set()
        # The people of campaigns so damaged that their server and channels are not known.
        self.stranded: dict[int, int] = {}
        self._by_guild: dict[int, dict[int, Campaign]] = {}

    def put(self, campaign_id: int, campaign: Campaign) -> None:
        self.campaigns[campaign_id] = campaign
        self._by_guild.setdefault(campaign.guild_id, {})[campaign_id] = campaign

    def drop(self, campaign_id: int) -> None:
        self.damaged.discard(campaign_id)
        del self._by_guild[self.campaigns.pop(campaign_id).guild_id][campaign_id]

    def require_sound(self, campaign_id: int) -> None:
        if campaign_id in self.damaged:
            raise Refusal(f"This campaign {_stopped(campaign_id)}")

    def on_server(self, guild_id: int | None) -> dict[int, Campaign]:
        return self._by_guild.get(guild_id or 0, {})

    def find(self, guild_id: int | None, caller: Caller) -> int:
        """The campaign of the channel, or else the caller's only one on the server."""
        campaigns = self.on_server(guild_id)
        for campaign_id, campaign in campaigns.items():
            if campaign.has_channel(caller.channel_id):
                return campaign_id
        if caller.user_id in self.stranded:
            raise Refusal(
                f"A campaign that you have been in {_stopped(self.stranded[caller.user_id])} "
                "For any other campaign, type in one of its channels."
            )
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
