"""The Discord client, wired to the store, the outbox, the clock and the commands."""

import asyncio
import hashlib
import json
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.basics.workers import Workers
from bot.config import Config
from bot.delivery.mentions import mentions_of
from bot.delivery.outbox import Outbox
from bot.service import damage
from bot.service.clock import Clock
from bot.service.directory import Directory
from bot.service.transactions import Transactions
from bot.store.database import Database
from bot.store.outbox import OutboxStore

log = logging.getLogger(__name__)
# Seconds that a stop waits for commands and deadlines, then for messages. `docker stop` allows ten in all.
WORK_GRACE, SENDING_GRACE = 5.0, 2.5


class Bogey(commands.Bot):
    def __init__(self, config: Config) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Installed on a person's account, the commands would appear on servers that the bot is not in.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self.database = Database(config.database)
        self.directory = Directory()
        self.workers = Workers(config.workers, config.log_level)
        self.outbox = Outbox(self, OutboxStore(self.database), self.directory.campaigns, self.workers)
        self.transactions = Transactions(self.database, self.directory, self.outbox, self.workers)
        self.clock = Clock(self, self.transactions, config)
        self.transactions.on_alarm_change = self.clock.set_alarm
        self.answering: set[asyncio.Task[object]] = set()
        self.stopping = False

    async def setup_hook(self) -> None:
        await self.database.open()
        await self._stop_damaged_campaigns()
        await self.transactions.load()
        await self.outbox.load()
        await self.clock.load()
        await self.load_extension("cogs.registry")
        self.outbox.courier.command_mentions = mentions_of(await self._sync_commands())

    async def _stop_damaged_campaigns(self) -> None:
        found = await asyncio.to_thread(damage.find_damage, self.database.path, finished=False)
        self.directory.damaged = set(found)
        for campaign_id, parts in found.items():
            cause = damage.describe(campaign_id, parts)
            log.error("%s It is stopped, and no backup is dropped. %s", cause, damage.ADVICE)

    async def _sync_commands(self) -> list[app_commands.AppCommand]:
        """Syncing is rate-limited, so it is done only if the commands have changed, here or at Discord."""
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, definitions], sort_keys=True).encode()).hexdigest()
        if await self.database.recall("commands") == digest:
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {definition["name"] for definition in definitions}:
                return registered
        registered = await self.tree.sync()
        await self.database.remember("commands", digest)
        log.info("Synced %d commands", len(definitions))
        return registered

    async def on_ready(self) -> None:
        log.info("Ready, on %d servers with %d campaigns", len(self.guilds), len(self.directory.campaigns))
        await self.on_resumed()

    async def on_disconnect(self) -> None:
        self.clock.pause()
        self.outbox.pause()

    async def on_resumed(self) -> None:
        if self.is_ready():
            self.clock.resume()
            await self.outbox.resume()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            self.clock.servers_changed()
            for campaign in self.directory.on_server(guild.id):
                self.outbox.retry_stuck(campaign)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        self.clock.servers_changed()

    async def on_guild_channel_update(self, _before: object, channel: discord.abc.GuildChannel) -> None:
        for campaign_id, campaign in self.directory.on_server(channel.guild.id).items():
            if campaign.has_channel(channel.id):
                self.outbox.retry_stuck(campaign_id)

    async def close(self) -> None:
        """Lets the commands at work finish, and sends what it can. The rest waits in the outbox."""
        if not self.stopping:
            self.stopping = True
            if at_work := self.answering | self.clock.stop():
                await asyncio.wait(at_work, timeout=WORK_GRACE)
            await self.outbox.close(SENDING_GRACE)
        try:
            await super().close()
        finally:
            self.workers.close()
            await self.database.close()


class ShardedBogey(Bogey, commands.AutoShardedBot):
    """For more than 2,500 servers. The outbox and the clock wait until every shard is connected."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._shards_down: set[int] = set()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        await self.on_resumed()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_ready(shard_id)

    async def on_resumed(self) -> None:
        if not self._shards_down:
            await super().on_resumed()


def create_bot(config: Config) -> Bogey:
    return ShardedBogey(config) if config.sharded else Bogey(config)
