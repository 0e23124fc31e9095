"""Deadlines, reminders and backups: what happens without a command."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from datetime import timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.config import Config
from bot.desk import Command, Desk
from bot.errors import HostError
from bot.game.opening import ring
from bot.logs import report_error
from bot.picture.campaign import Caller
from bot.store import backups

log = logging.getLogger(__name__)
HOUR = 3600  # the longest sleep, so that a machine that was suspended soon catches up
RETRY = 60


class Clock:
    def __init__(self, client: discord.Client, desk: Desk, config: Config) -> None:
        self._client, self._desk, self._config = client, desk, config
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarms: dict[tuple[int, int], int] = {}
        self._closed = False

    async def load(self) -> None:
        self._alarms = {(campaign, battle): at for campaign, battle, at in await self._desk.store.alarms()}

    async def start(self) -> None:
        for campaign, battle in list(self._alarms):
            self._wait_for(campaign, battle)
        if self._config.backups_kept and "backup" not in self._timers:
            self._later("backup", 0, self._back_up)

    def set_alarm(self, campaign: int, battle: int, at: int | None) -> None:
        if self._alarms.get((campaign, battle)) == at:
            return
        if at is None:
            del self._alarms[campaign, battle]
        else:
            self._alarms[campaign, battle] = at
            self._wait_for(campaign, battle)

    def _later(self, key: object, delay: float, work: Callable[[], Coroutine[None, None, None]]) -> None:
        def begin() -> None:
            task = asyncio.create_task(work())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        if key in self._timers:
            self._timers[key].cancel()
        if not self._closed:
            loop = asyncio.get_running_loop()
            self._timers[key] = loop.call_later(min(delay, HOUR), begin)
            if delay <= 0:
                self._timers[key].cancel()
                begin()

    def _wait_for(self, campaign: int, battle: int, least: float = 0) -> None:
        delay = max(least, self._alarms[campaign, battle] - utcnow().timestamp())
        self._later((campaign, battle), delay, partial(self._ring, campaign, battle))

    async def _ring(self, campaign_id: int, battle: int) -> None:
        key, campaign = (campaign_id, battle), self._desk.directory.campaigns.get(campaign_id)
        at = self._alarms.get(key)
        if campaign is None or at is None:
            self._alarms.pop(key, None)
            return
        if at > utcnow().timestamp():
            self._wait_for(campaign_id, battle)
            return
        # No turn opens on a server that the bot cannot reach, where no one could have played it.
        guild = self._client.get_guild(campaign.guild_id)
        if guild and not guild.unavailable:
            try:
                async with self._desk.session(campaign_id, Command(Caller(0), "deadline")) as session:
                    if self._alarms.get(key) == at:
                        await self._desk.run(session, partial(ring, number=battle), slow=True)
            except Exception as error:
                report_error(log, f"the deadline of campaign {campaign_id}", error)
        if self._alarms.get(key) == at:
            self._wait_for(campaign_id, battle, RETRY)

    async def _back_up(self) -> None:
        config = self._config
        self._later("backup", HOUR, self._back_up)
        if not self._desk.directory.campaigns:
            return
        every = timedelta(hours=config.backup_every_hours)
        try:
            made = await asyncio.to_thread(
                backups.rotate, config.database, config.backup_path, utcnow(), every, config.backups_kept
            )
        except (HostError, OSError) as error:
            log.error("The backup failed: %s", error)
        else:
            if made:
                log.info("Backed up to %s", made)

    def stop(self) -> set[asyncio.Task[None]]:
        """Starts nothing more, and returns what is still at work."""
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        return self._tasks
