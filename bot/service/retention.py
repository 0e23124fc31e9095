"""Deleting the campaigns of servers that the bot has been removed from."""

import logging
from contextlib import suppress

import discord
from discord.utils import utcnow

from bot.basics.errors import Refusal
from bot.model.policy import DAY
from bot.service.transactions import Transactions

log = logging.getLogger(__name__)
DAYS_KEPT = 30


async def sweep(client: discord.Client, transactions: Transactions) -> bool:
    """Returns whether any server's days are running. The client must be connected, or it knows of no servers."""
    now, noted = int(utcnow().timestamp()), await transactions.store.removals()
    # A server that is only unavailable is still among the client's.
    servers = {campaign.guild_id for campaign in transactions.directory.campaigns.values()}
    removals = {server: noted.get(server, now) for server in servers if client.get_guild(server) is None}
    for server, since in list(removals.items()):
        if server not in noted:
            log.warning("Not on server %d any more. Its data will be deleted in %d days", server, DAYS_KEPT)
        elif now - since >= DAYS_KEPT * DAY:
            for campaign_id in list(transactions.directory.on_server(server)):
                await delete(transactions, campaign_id)
            del removals[server]
            log.info("Deleted the data of server %d", server)
    if removals != noted:
        await transactions.store.note_removals(removals)
    return bool(removals)


async def delete(transactions: Transactions, campaign_id: int) -> None:
    with suppress(Refusal):  # it is gone already
        async with transactions.session(campaign_id) as session:
            await transactions.delete(session)
