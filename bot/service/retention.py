"""Deleting the campaigns of servers that the bot has been removed from, and games that no one plays."""

import logging
from contextlib import suppress

import discord
from discord.utils import utcnow

from bot.basics.errors import Refusal
from bot.engine.battle.deadlines import DAY
from bot.engine.campaign.world import World
from bot.model.campaign import Caller
from bot.model.events import GameNotice
from bot.render.player.games import CHALLENGE_DAYS, IDLE_DAYS, WARNING_DAYS
from bot.service.transactions import Command, Transactions

log = logging.getLogger(__name__)
DAYS_KEPT = 30


async def sweep(client: discord.Client, transactions: Transactions) -> bool:
    """Returns whether anything's days are running. The client must be connected, or it knows of no servers."""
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
    for campaign_id in list(transactions.directory.games):
        with suppress(Refusal):  # it has just been deleted, or is damaged
            await _age_game(transactions, campaign_id, now)
    return bool(removals or transactions.directory.games)


async def delete(transactions: Transactions, campaign_id: int) -> None:
    with suppress(Refusal):  # it is gone already
        async with transactions.session(campaign_id, Command(Caller(0), "retention")) as session:
            await transactions.delete(session)


async def _age_game(transactions: Transactions, campaign_id: int, now: int) -> None:
    def warn(world: World) -> None:
        assert world.campaign.game is not None
        world.campaign.game.warned_at = now
        world.emit(GameNotice("idle", world.campaign.game))

    async with transactions.session(campaign_id, Command(Caller(0), "retention")) as session:
        campaign = transactions.directory.campaigns[campaign_id]
        assert campaign.game is not None
        game, days = campaign.game, (now - campaign.game.played_at) / DAY
        was_warned = game.warned_at is not None and now - game.warned_at >= WARNING_DAYS * DAY
        if days >= CHALLENGE_DAYS if game.challenge else days >= IDLE_DAYS and (was_warned or campaign.is_over):
            await transactions.delete(session)
        elif days >= IDLE_DAYS - WARNING_DAYS and game.warned_at is None and not campaign.is_over:
            await transactions.run(session, warn)
