"""Who can read a side's channel."""

import discord

from bot.delivery.failures import FAILURES, UNKNOWN_MEMBER
from bot.picture.campaign import Campaign, Side
from bot.text import esc, listing

POSTING = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, read_message_history=True
)
INVITATION = POSTING | discord.Permissions(manage_channels=True, manage_roles=True)
ADOPT = "Make a private channel, let me and the side's players in, and run `/side add` with its `channel`."
# What a channel's overwrites say of View Channel, by the id of a role or a person.
Views = dict[int, bool | None]


def missing(held: discord.Permissions, needed: discord.Permissions) -> str:
    return listing(
        [name.replace("_", " ").title().replace("Read Messages", "View Channel") for name, on in needed & ~held if on]
    )


def posting_problem(channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    lacking = missing(channel.permissions_for(channel.guild.me), POSTING)
    return f"I lack {lacking} in {channel.mention}. Allow them in its permissions." if lacking else None


async def fetch_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """Asked afresh each time: without the members intent, no change of roles reaches the bot."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


async def channel_problem(guild: discord.Guild, campaign: Campaign, side: Side) -> str | None:
    """Why the side's results must not go to its channel, with the fix; None if they may."""
    if side.channel_id is None:
        return f"It has no channel. Give me Manage Channels and Manage Roles and run `/side add` again, or: {ADOPT}"
    channel = guild.get_channel(side.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return "Its channel has been deleted, or is hidden from me. Run `/side add` with its name for a new one."
    if problem := posting_problem(channel):
        return problem
    if campaign.open_table:
        return None
    try:
        if problem := await _privileged_enemy(channel, campaign, side):
            return problem
        # Read only now, as they may have changed while Discord was being asked.
        views = _views(channel)
        return _outsiders(channel, views, campaign, side) or await _shut_out_player(channel, views, side)
    except FAILURES:
        return f"Discord would not tell me who can read {channel.mention}. I check again at every message."


def _views(channel: discord.TextChannel) -> Views:
    # From the raw overwrites: `channel.overwrites` takes longer than all the rest of a post.
    view = discord.Permissions.view_channel.flag
    return {raw.id: bool(raw.allow & view) for raw in channel._overwrites if (raw.allow | raw.deny) & view}


def _outsiders(channel: discord.TextChannel, views: Views, campaign: Campaign, side: Side) -> str | None:
    guild = channel.guild
    shut = views.get(guild.default_role.id) is False
    for role in guild.roles:
        allowed = views.get(role.id)
        by_default = not shut and role.permissions.view_channel and allowed is None
        if (allowed or by_default) and role != guild.self_role and not role.permissions.administrator:
            return (
                f"The role {esc(role.name)} can read {channel.mention}, and I cannot tell who has it. "
                "Deny View Channel to `@everyone` there, and allow it to the players by name, not by role."
            )
    welcome = {*side.players, *campaign.referees, guild.me.id}
    for id_, allowed in views.items():
        if allowed and id_ not in welcome and guild.get_role(id_) is None:
            return f"<@{id_}> can read {channel.mention}, and is not on the side. Take them out of its permissions."
    return None


async def _reads_every_channel(guild: discord.Guild, user_id: int) -> bool:
    if user_id == guild.owner_id:
        return True
    if not any(role.permissions.administrator and not role.is_bot_managed() for role in guild.roles):
        return False
    member = await fetch_member(guild, user_id)
    return member is not None and member.guild_permissions.administrator


async def _privileged_enemy(channel: discord.TextChannel, campaign: Campaign, side: Side) -> str | None:
    if channel.guild.default_role.permissions.administrator:
        return "Everyone on this server is an Administrator, and reads every channel. Take that from `@everyone`."
    enemies = (player for other in campaign.sides if other is not side for player in other.players)
    for enemy in enemies:
        if enemy not in campaign.referees and await _reads_every_channel(channel.guild, enemy):
            return (
                f"<@{enemy}> plays for another side and, as the server's owner or an Administrator, can read "
                f"{channel.mention}. DMs keep the secret. If you play with open cards, set "
                "`/campaign settings open_table:True`."
            )
    return None


async def _shut_out_player(channel: discord.TextChannel, views: Views, side: Side) -> str | None:
    for player in side.players:
        if not views.get(player) and not await _reads_every_channel(channel.guild, player):
            return f"<@{player}> cannot read {channel.mention}. Let them in, or run `/side join` for them again."
    return None
