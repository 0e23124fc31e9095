"""Who can read a side's channel."""

import discord

from bot.basics.text import esc, listing
from bot.delivery.failures import FAILURES
from bot.delivery.members import MemberLookups
from bot.model.campaign import Campaign, Side

POSTING = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, read_message_history=True
)
POSTING_IN_A_THREAD = POSTING ^ discord.Permissions(send_messages=True, send_messages_in_threads=True)
INVITATION = POSTING | discord.Permissions(manage_channels=True, manage_roles=True)
# By the id of a role or a person: whether a channel's overwrites allow View Channel, deny it, or say neither (None).
Views = dict[int, bool | None]


def missing(held: discord.Permissions, needed: discord.Permissions) -> str:
    return listing(
        [name.replace("_", " ").title().replace("Read Messages", "View Channel") for name, on in needed & ~held if on]
    )


def posting_problem(channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    needed = POSTING_IN_A_THREAD if isinstance(channel, discord.Thread) else POSTING
    lacking = missing(channel.permissions_for(channel.guild.me), needed)
    if lacking and isinstance(channel, discord.Thread):
        return f"I lack {lacking} in <#{channel.parent_id}>, which this thread is in. Allow them in its permissions."
    return f"I lack {lacking} in {channel.mention}. Allow them in its permissions." if lacking else None


async def channel_problem(members: MemberLookups, guild: discord.Guild, campaign: Campaign, side: Side) -> str | None:
    """Why the side's results must not go to its channel, with the fix; None if they may."""
    if side.channel_id is None:
        return "It has no channel. Run `/side add` with its name: I make one, or say what stops me."
    channel = guild.get_channel(side.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return "Its channel has been deleted, or is hidden from me. Run `/side add` with its name for a new one."
    if problem := posting_problem(channel):
        return problem
    if campaign.open_table:
        return None
    enemies = [p for other in campaign.sides if other is not side for p in other.players if p not in campaign.referees]
    if campaign.organiser and not campaign.policy.has_referee and campaign.side_of(campaign.organiser) is None:
        enemies.append(campaign.organiser)
    not_let_in = [player for player in side.players if not channel.overwrites_for(discord.Object(player)).view_channel]
    try:
        read_everything = await _administrators(members, guild, [*enemies, *not_let_in])
    except FAILURES:
        return f"Discord would not tell me who can read {channel.mention}. I check again at every message."
    # The overwrites may have changed during the lookup, so they are read now, and nothing is awaited after that.
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    return (
        _privileged_enemy(channel, [enemy for enemy in enemies if enemy in read_everything])
        or _outsiders(channel, views, campaign, side)
        or _shut_out_player(channel, [p for p in side.players if not views.get(p) and p not in read_everything])
    )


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


async def _administrators(members: MemberLookups, guild: discord.Guild, user_ids: list[int]) -> set[int | None]:
    """The server's owner, and those of the people who are Administrators now. They can read every channel."""
    has_role = any(role.permissions.administrator and not role.is_bot_managed() for role in guild.roles)
    found = await members.fetch(guild, user_ids if has_role else [])
    return {guild.owner_id, *(member.id for member in found.values() if member.guild_permissions.administrator)}


def _privileged_enemy(channel: discord.TextChannel, enemies: list[int]) -> str | None:
    if channel.guild.default_role.permissions.administrator:
        return "Everyone on this server is an Administrator, and reads every channel. Take that from `@everyone`."
    if not enemies:
        return None
    return (
        f"<@{enemies[0]}> is not on this side and, as the server's owner or an Administrator, can read "
        f"{channel.mention}. DMs keep the secret. If you play with open cards, set "
        "`/campaign settings open_table:True`."
    )


def _shut_out_player(channel: discord.TextChannel, players: list[int]) -> str | None:
    if not players:
        return None
    return f"<@{players[0]}> cannot read {channel.mention}. Let them in, or run `/side join` for them again."
