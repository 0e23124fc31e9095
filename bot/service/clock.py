"""Deadlines, reminders, backups and expiry: what happens without a command.

An alarm is checked ever more often as it nears, but only while its server can be reached, and the time of each check
is stored. So every kind of outage shows as a gap between two checks: a dropped gateway, a kill, a suspended machine.
"""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.basics.errors import HostError
from bot.basics.logs import report_error
from bot.config import Config
from bot.engine.battle.deadlines import allow_for_outage
from bot.engine.battle.turn import act_on_deadline
from bot.engine.campaign.world import World
from bot.model.campaign import Caller
from bot.service import retention
from bot.service.revealing import reveal_finished_game
from bot.service.transactions import Command, Transactions
from bot.store import backups

log = logging.getLogger(__name__)
HOUR = 3600  # the longest sleep, so that a machine that was suspended soon catches up
RETRY = 60
BLIP = 90  # a gap up to this long is no outage
SHORTEST_SLEEP = 30


@dataclass(slots=True)
class Alarm:
    at: int
    checked_at: float
    held: bool = False  # until its server can be reached


class Clock:
    def __init__(self, client: discord.Client, transactions: Transactions, config: Config) -> None:
        self._client, self._transactions, self._config = client, transactions, config
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarms: dict[tuple[int, int], Alarm] = {}
        self._online = False
        self._closed = False
        self._sweeping = asyncio.Lock()

    async def load(self) -> None:
        for campaign, battle, at, checked_at in await self._transactions.store.alarms():
            self._alarms[campaign, battle] = Alarm(at, checked_at, held=True)

    def pause(self) -> None:
        self._online = False

    def resume(self) -> None:
        self._online = True
        self.servers_changed()
        if self._config.backups_kept and "backup" not in self._timers:
            self._later("backup", 0, self._back_up)

    def servers_changed(self) -> None:
        self._later("sweep", 0, self._sweep)
        for key, alarm in self._alarms.items():
            if alarm.held:
                alarm.held = False
                self._check_in(0, key, alarm)

    def sweep_soon(self) -> None:
        """Unless one is due already. Before the bot is ready there is no timer, and `resume` starts the first."""
        if (timer := self._timers.get("sweep")) and timer.cancelled():
            self._later("sweep", HOUR, self._sweep)

    def set_alarm(self, campaign: int, battle: int, at: int | None) -> None:
        key = campaign, battle
        if at is None:
            self._alarms.pop(key, None)
        elif key not in self._alarms or self._alarms[key].at != at:
            self._alarms[key] = Alarm(at, utcnow().timestamp())
            self._check_in(0, key, self._alarms[key])

    def _later(self, key: object, delay: float, work: Callable[[], Coroutine[None, None, None]]) -> None:
        def begin() -> None:
            task = asyncio.create_task(work())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        if key in self._timers:
            self._timers[key].cancel()
        if not self._closed:
            self._timers[key] = asyncio.get_running_loop().call_later(min(delay, HOUR), begin)
            if delay <= 0:
                self._timers[key].cancel()
                begin()

    def _check_in(self, delay: float, key: tuple[int, int], alarm: Alarm) -> None:
        if self._alarms.get(key) is alarm:
            self._later(key, delay, partial(self._check, key, alarm))

    async def _check(self, key: tuple[int, int], alarm: Alarm) -> None:
        campaign = self._transactions.directory.campaigns.get(key[0])
        if campaign is None or key[0] in self._transactions.directory.damaged:
            self._alarms.pop(key, None)
            return
        guild = self._client.get_guild(campaign.guild_id)
        if not self._online or guild is None or guild.unavailable:
            alarm.held = True
            return
        now = utcnow().timestamp()
        gap = now - alarm.checked_at
        try:
            if alarm.at <= now + (gap if gap > BLIP else 0):
                await self._ring(key, alarm, after_outage=gap > BLIP)
            alarm.checked_at = now
            await self._transactions.store.note_check(*key, now)
        except Exception as error:
            report_error(log, f"the deadline of campaign {key[0]}", error)
            self._check_in(RETRY, key, alarm)
        else:
            # A sleep of a third of the time left is too short to pass for an outage that would move the deadline.
            left = alarm.at - now
            self._check_in(min(left, max(left / 3, SHORTEST_SLEEP)) if left > 0 else RETRY, key, alarm)

    async def _ring(self, key: tuple[int, int], alarm: Alarm, after_outage: bool) -> None:
        campaign_id, number = key

        def act(world: World) -> None:
            battle = world.battles[number]
            for notice in allow_for_outage(battle.board, alarm.checked_at, world.now) if after_outage else ():
                world.emit(notice)
            act_on_deadline(world, battle)

        async with self._transactions.session(campaign_id, Command(Caller(0), "deadline")) as session:
            if self._alarms.get(key) is alarm:
                await self._transactions.run(session, act, slow=True)
                await reveal_finished_game(self._transactions, session)

    async def _sweep(self) -> None:
        try:
            async with self._sweeping:
                if not (self._online and await retention.sweep(self._client, self._transactions)):
                    self._timers["sweep"].cancel()
                    return
        except Exception as error:
            report_error(log, "deleting the data of former servers", error)
        self._later("sweep", HOUR, self._sweep)

    async def _back_up(self) -> None:
        config, directory = self._config, self._transactions.directory
        self._later("backup", HOUR, self._back_up)
        # They go on after the last campaign is deleted, so that its copies are rotated out.
        if not (directory.campaigns or backups.made_of(config.database, config.backup_path)):
            return
        # Copies of a damaged campaign must not push out the sound ones.
        keep = sys.maxsize if directory.damaged else config.backups_kept
        every = timedelta(hours=config.backup_every_hours)
        try:
            made = await asyncio.to_thread(backups.rotate, config.database, config.backup_path, utcnow(), every, keep)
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
