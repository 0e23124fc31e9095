"""A side's channel follows the names of its side and its campaign."""

import asyncio
from collections.abc import Iterable

import discord

from bot.delivery.channels import channel_name
from bot.delivery.failures import FAILURES
from bot.model.campaign import Campaign, Side

# Discord lets a channel be renamed twice in ten minutes, and discord.py would wait out the rest.
PATIENCE = 10  # seconds


async def rename_channels(
    client: discord.Client, before: Campaign, after: Campaign, sides: Iterable[tuple[Side, Side]]
) -> list[str]:
    """Only those that still have the name that Bogey gave them. Returns warnings."""

    async def rename(old: Side, new: Side) -> str | None:
        channel, name = client.get_channel(new.channel_id or 0), channel_name(after, new)
        if (
            isinstance(channel, discord.TextChannel)
            and _letters(channel.name) == _letters(channel_name(before, old))
            and name != channel_name(before, old)
        ):
            try:
                await asyncio.wait_for(channel.edit(name=name), PATIENCE)
            except FAILURES:
                return f"⚠️ I could not rename {channel.mention}. It works as before, and you can rename it yourself."
        return None

    return [note for note in await asyncio.gather(*(rename(*pair) for pair in sides)) if note]


def _letters(name: str) -> str:
    """Discord drops punctuation from a channel's name."""
    return "".join(filter(str.isalnum, name))
