"""Tells of a campaign that has been deleted. Not by the outbox, whose messages go with their campaign."""

from contextlib import suppress

import discord

from bot.basics.text import bold
from bot.delivery.failures import FAILURES
from bot.engine.campaign.events import Deleted
from bot.model.campaign import Campaign


async def say_deleted(client: discord.Client, campaign: Campaign, deleted: Deleted) -> None:
    """In its public channel or, for a duel, where the challenge was posted, with a mention of the other player."""
    policy, user_id = campaign.policy, deleted.user_id
    if policy.kind == "practice" or (policy.kind == "war" and campaign.has_begun and not campaign.is_public_war):
        return
    others = set() if policy.has_channels else {one for side in campaign.sides for one in side.players} - {user_id}
    others |= set(campaign.require_war().joined) - {user_id} if campaign.is_a_lobby else set()
    what = "the campaign " if policy.has_channels else "the duel " if policy.kind == "duel" else ""
    news = f"<@{user_id}> has {deleted.verb} {what}{bold(campaign.name)}."
    with suppress(*FAILURES):
        await client.get_partial_messageable(campaign.channel_id).send(
            " ".join([news, *(f"<@{other}>" for other in others)]),
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(other) for other in others]),
        )
