"""Who can read a side's channel."""

import discord

from bot.picture.campaign import Campaign, Side
from bot.text import esc, listing

POSTING = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, read_message_history=True
)
INVITATION = POSTING | discord.Permissions(manage_channels=True, manage_roles=True)
UNKNOWN_MEMBER = 10007
ADOPT = "Make a private channel, let me and the side's players in, and run `/side add` with its `channel`."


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
        return _outsiders(channel, campaign, side) or await _wrong_readers(channel, campaign, side)
    except discord.HTTPException:
        return f"Discord would not tell me who can read {channel.mention}. I check again at every message."


def _is_person(target: discord.Role | discord.Member | discord.Object) -> bool:
    return not isinstance(target, discord.Role) and getattr(target, "type", None) is not discord.Role


def _outsiders(channel: discord.TextChannel, campaign: Campaign, side: Side) -> str | None:
    guild, overwrites = channel.guild, channel.overwrites
    everyone = guild.default_role
    shut = everyone in overwrites and overwrites[everyone].view_channel is False
    if everyone.permissions.administrator:
        return "Everyone on this server is an Administrator, and reads every channel. Take that from `@everyone`."
    for role in guild.roles:
        allowed = overwrites[role].view_channel if role in overwrites else None
        by_default = not shut and role.permissions.view_channel and allowed is None
        if (allowed or by_default) and role != guild.self_role and not role.permissions.administrator:
            return (
                f"The role {esc(role.name)} can read {channel.mention}, and I cannot tell who has it. "
                "Deny View Channel to `@everyone` there, and allow it to the players by name, not by role."
            )
    welcome = {*side.players, *campaign.referees, guild.me.id}
    for target, overwrite in overwrites.items():
        if overwrite.view_channel and not isinstance(target, discord.Role) and target.id not in welcome:
            who = f"<@{target.id}>" if _is_person(target) else "A role that I do not know"
            return f"{who} can read {channel.mention}, and is not on the side. Take them out of its permissions."
    return None


async def _wrong_readers(channel: discord.TextChannel, campaign: Campaign, side: Side) -> str | None:
    """Enemies who read every channel, and players who cannot read their own."""
    guild = channel.guild
    has_admins = any(role.permissions.administrator and not role.is_bot_managed() for role in guild.roles)

    async def reads_all(user_id: int) -> bool:
        member = await fetch_member(guild, user_id) if has_admins and user_id != guild.owner_id else None
        return user_id == guild.owner_id or (member is not None and member.guild_permissions.administrator)

    enemies = (player for other in campaign.sides if other is not side for player in other.players)
    for enemy in enemies:
        if enemy not in campaign.referees and await reads_all(enemy):
            return (
                f"<@{enemy}> plays for another side and, as the server's owner or an Administrator, can read "
                f"{channel.mention}. DMs keep the secret. If you play with open cards, set "
                "`/campaign settings open_table:True`."
            )
    let_in = {target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel}
    for player in side.players:
        if player not in let_in and not await reads_all(player):
            return f"<@{player}> cannot read {channel.mention}. Let them in, or run `/side join` for them again."
    return None
