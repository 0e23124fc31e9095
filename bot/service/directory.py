"""Every campaign's record, in memory, to find the campaign that a command is for."""

from collections.abc import Iterable

from bot.basics.errors import Refusal
from bot.basics.text import listing
from bot.model.campaign import Caller, Campaign


def _stopped(campaign_id: int) -> str:
    return f"is stopped, as its stored data is damaged. Ask the bot's host to look at campaign {campaign_id}."


def _channels(campaigns: Iterable[Campaign]) -> str:
    return listing([f"<#{campaign.channel_id}>" for campaign in campaigns], last="or")


class Directory:
    def __init__(self) -> None:
        self.campaigns: dict[int, Campaign] = {}
        self.games: dict[int, Campaign] = {}  # the practices and duels among them
        self.damaged: set[int] = set()
        # The people of campaigns so damaged that their server and channels are not known.
        self.stranded: dict[int, int] = {}
        self._by_guild: dict[int, dict[int, Campaign]] = {}

    def put(self, campaign_id: int, campaign: Campaign) -> None:
        self.campaigns[campaign_id] = campaign
        self._by_guild.setdefault(campaign.guild_id, {})[campaign_id] = campaign
        if campaign.policy.is_one_battle:
            self.games[campaign_id] = campaign

    def drop(self, campaign_id: int) -> None:
        self.damaged.discard(campaign_id)
        self.games.pop(campaign_id, None)
        del self._by_guild[self.campaigns.pop(campaign_id).guild_id][campaign_id]

    def require_sound(self, campaign_id: int) -> None:
        if campaign_id in self.damaged:
            raise Refusal(f"This campaign {_stopped(campaign_id)}")

    def on_server(self, guild_id: int | None) -> dict[int, Campaign]:
        return self._by_guild.get(guild_id or 0, {})

    def of_member(self, guild_id: int | None, user_id: int) -> dict[int, Campaign]:
        """On a server, their campaigns and games there. In a DM, their games anywhere."""
        near = self.on_server(guild_id) if guild_id else self.games
        return {id_: one for id_, one in near.items() if one.includes(user_id) and not one.invited}

    def find(self, guild_id: int | None, caller: Caller) -> int:
        """The campaign of the channel, or else the caller's only one, or else the one that they have chosen."""
        user_id, own = caller.user_id, self.of_member(guild_id, caller.user_id)
        if here := self.of_channel(guild_id, caller.channel_id):
            if here in own or not any(id_ in self.games for id_ in own):
                return here
            own = {id_: one for id_, one in own.items() if id_ in self.games}
        if user_id in self.stranded:
            raise Refusal(
                f"A campaign that you have been in {_stopped(self.stranded[user_id])} "
                "For any other campaign, type in one of its channels."
            )
        if not own and any(one.awaits_start(user_id) for one in self.on_server(guild_id).values()):
            raise Refusal("The war that you have joined has not started yet. `/war status` shows who is in it.")
        if not own:
            raise Refusal(
                "You are in no campaign on this server. Try `/practice`, or start one with `/campaign create`."
                if guild_id
                else "You are in no practice, duel or war. On a server, start one with `/practice`, `/duel` or "
                "`/war open`. A campaign's commands also work only on its server."
            )
        chosen = max(own, key=lambda id_: own[id_].chosen_at.get(user_id, 0))
        if len(own) > 1 and user_id not in own[chosen].chosen_at:
            if not all(one.policy.has_channels for one in own.values()):
                raise Refusal("You are in several games. Choose one with `/games`, and type that again.")
            channels = _channels(own.values())
            raise Refusal(f"You are in several campaigns here. Type that in a channel of the one you mean: {channels}.")
        return chosen

    def of_channel(self, guild_id: int | None, channel_id: int | None) -> int | None:
        return next((id_ for id_, one in self.on_server(guild_id).items() if one.has_channel(channel_id)), None)

    def to_follow(self, guild_id: int | None, caller: Caller) -> int:
        """As `find`, for public news. Anyone on a server may follow its campaigns, and need not be in one."""
        own, here = self.of_member(guild_id, caller.user_id), self.of_channel(guild_id, caller.channel_id)
        if here and all(campaign.is_over for campaign in own.values()):
            return here
        near = self.on_server(guild_id)
        wars = [id_ for id_, one in near.items() if one.is_public_war and one.channel_id == caller.channel_id]
        if wars and all(campaign.is_over for campaign in own.values()):
            return max(wars, key=lambda id_: (not near[id_].is_over, id_))
        public = {id_: one for id_, one in near.items() if one.policy.has_channels}
        if own or not public:
            return self.find(guild_id, caller)
        if len(public) > 1:
            raise Refusal(f"Type that in the channel of the campaign that you follow: {_channels(public.values())}.")
        return next(iter(public))
