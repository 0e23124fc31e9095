"""Making the sides' private channels, and letting people in and out."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import cast

import discord

from bot.basics.text import bold, quote
from bot.delivery.access import POSTING
from bot.delivery.failures import FAILURES, TOO_MANY_CHANNELS, TWO_FACTOR_REQUIRED, code_of
from bot.delivery.members import fetch_members
from bot.model.campaign import Campaign, Side

_LET_IN = discord.PermissionOverwrite.from_pair(POSTING, discord.Permissions.none())
_SHUT_OUT = discord.PermissionOverwrite(view_channel=False)
_PEOPLE_AT_CREATION = 98  # Discord takes 100 overwrites, and the bot and @everyone have one each
_CHANNELS_IN_A_CATEGORY = 50
CHANNELS_ON_A_SERVER = 500
NEEDS_2FA = (
    "This server requires two-factor authentication (2FA) to manage channels, and the Discord account that owns me "
    "does not have it. Ask my host to turn it on, and to restart me."
)
SERVER_IS_FULL = f"This server has {CHANNELS_ON_A_SERVER} channels, which is Discord's limit. Delete one."


def channel_name(campaign: Campaign, side: Side) -> str:
    """Cut to Discord's 100 characters, counted in UTF-16. The end is kept, as it names the side."""
    name = "-".join(f"{campaign.name} {side.name}".lower().split())
    return name.encode("utf-16-le")[-200:].decode("utf-16-le", "ignore")


def readers(campaign: Campaign, side: Side) -> set[int]:
    return {*side.players, *campaign.referees}


async def create_missing(guild: discord.Guild, campaign: Campaign) -> tuple[dict[str, int], list[str]]:
    """The new channel of each side that had none, and notes for the referee."""
    created, notes = {}, []
    public = guild.get_channel(campaign.channel_id)
    category = public.category if public else None
    # Inside a category, its permissions decide what the bot may do.
    allowed = category.permissions_for(guild.me) if category else None
    if allowed is None or not (allowed.manage_channels and allowed.manage_roles and allowed >= POSTING):
        category = None
    for side in campaign.sides:
        if side.channel_id is not None:
            continue
        if category and len(category.channels) >= _CHANNELS_IN_A_CATEGORY:
            category = None
        allowed_in = sorted(readers(campaign, side))
        people = [discord.Object(id_, type=discord.Member) for id_ in (guild.me.id, *allowed_in[:_PEOPLE_AT_CREATION])]
        overwrites: dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]
        overwrites = {guild.default_role: _SHUT_OUT, **dict.fromkeys(people, _LET_IN)}
        try:
            channel = await guild.create_text_channel(
                channel_name(campaign, side), overwrites=overwrites, category=category
            )
        except FAILURES as error:
            notes.append(
                f"⚠️ I could not make a channel for {bold(side.name)}, so its players get DMs. "
                f"{_cause_and_fix(error, 'Manage Channels and Manage Roles')} Then run `/side add` with its name. "
                "Or let me and the side's players into a private channel, and give that as its `channel`."
            )
            continue
        created[side.id] = channel.id
        notes.append(f"{bold(side.name)} has a private channel: {channel.mention}.")
        for user_id in allowed_in[_PEOPLE_AT_CREATION:]:
            with suppress(*FAILURES):  # the check before each post finds anyone who is left out
                await channel.set_permissions(await guild.fetch_member(user_id), overwrite=_LET_IN)
    return created, notes


def _cause_and_fix(error: Exception, permissions: str) -> str:
    if code_of(error) == TWO_FACTOR_REQUIRED:
        return NEEDS_2FA
    if code_of(error) == TOO_MANY_CHANNELS:
        return SERVER_IS_FULL
    if isinstance(error, discord.Forbidden):
        return f"I need {permissions}."
    if isinstance(error, discord.HTTPException) and error.status < 500:
        return f"Discord said {quote(error.text)} (error {error.code})."
    return "Discord did not answer. Wait a minute."


async def update_access(
    client: discord.Client, campaign: Campaign, sides: Iterable[Side], user_ids: Collection[int]
) -> list[str]:
    """Lets each person into, or out of, each side's channel, as the campaign now says. Returns warnings."""
    notes, members = [], {}
    if guild := client.get_guild(campaign.guild_id):
        with suppress(*FAILURES):
            members = await fetch_members(guild, user_ids)
    for side in sides:
        channel = client.get_channel(side.channel_id or 0)
        if not isinstance(channel, discord.TextChannel):
            continue
        for user_id in user_ids:
            belongs = user_id in readers(campaign, side)
            try:
                # Someone who has left the server is no member, but may still have an overwrite to remove.
                person = members.get(user_id) or await client.fetch_user(user_id)
                await channel.set_permissions(cast(discord.Member, person), overwrite=_LET_IN if belongs else None)
            except FAILURES as error:
                if belongs != bool(channel.overwrites_for(discord.Object(user_id)).view_channel):
                    harmless = campaign.open_table or (belongs and user_id not in side.players)
                    notes.append(
                        f"⚠️ I could not {'let' if belongs else 'shut'} <@{user_id}> {'into' if belongs else 'out of'} "
                        f"{channel.mention}. {_cause_and_fix(error, 'Manage Roles there')} "
                        f"You can {'add' if belongs else 'remove'} them yourself in that channel's permissions."
                        + ("" if harmless else f" Until then, {bold(side.name)} gets DMs.")
                    )
    return notes
