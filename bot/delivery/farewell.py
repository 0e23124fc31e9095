"""Tells of a campaign that has been deleted. Not by the outbox, whose messages go with their campaign."""

from contextlib import suppress

import discord

from bot.basics.text import bold
from bot.delivery.failures import FAILURES
from bot.model.campaign import Campaign


async def say_deleted(client: discord.Client, campaign: Campaign, user_id: int, verb: str = "deleted") -> None:
    """In its public channel or, for a duel, where the challenge was posted, with a mention of the other player."""
    game = campaign.game
    if game and game.kind == "practice":
        return
    others = {player for side in campaign.sides for player in side.players} - {user_id} if game else set()
    news = f"<@{user_id}> has {verb} the {'duel' if game else 'campaign'} {bold(campaign.name)}."
    with suppress(*FAILURES):
        await client.get_partial_messageable(campaign.channel_id).send(
            " ".join([news, *(f"<@{other}>" for other in others)]),
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(other) for other in others]),
        )
