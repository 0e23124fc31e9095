"""Deadlines, reminders, absence, backups and expiry: what happens without a command.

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
from bot.engine.campaign.door import tick_at
from bot.model.actions import Action
from bot.model.actions.battles import RingDeadline
from bot.model.actions.campaigns import Tick
from bot.model.campaign import Caller
from bot.model.war.actions import RingWar
from bot.model.war.header import is_war_number
from bot.service import retention
from bot.service.jobs import Command
from bot.service.transactions import Transactions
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
        self._transactions.uptime.note(utcnow().timestamp(), online=False)

    def resume(self) -> None:
        self._online = True
        self._transactions.uptime.note(utcnow().timestamp(), online=True)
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
            self._later("sweep", 0, self._sweep)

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

        async with self._transactions.session(campaign_id) as session:
            if self._alarms.get(key) is alarm:
                campaign, since = (
                    self._transactions.directory.campaigns[campaign_id],
                    alarm.checked_at if after_outage else None,
                )
                name = None if is_war_number(number) else campaign.entry(number).name
                ringing: Action = RingDeadline(outage_since=since) if name else RingWar(outage_since=since)
                await self._transactions.act(session, Command(Caller(battle=name), "deadline"), ringing, slow=True)

    async def _sweep(self) -> None:
        delay: float | None = HOUR
        try:
            async with self._sweeping:
                delay = await self._look_round() if self._online else None
        except Exception as error:
            report_error(log, "the clock's round of the campaigns", error)
        if delay is None:
            self._timers["sweep"].cancel()
        else:
            self._later("sweep", delay, self._sweep)

    async def _look_round(self) -> float | None:
        """Returns the seconds until the next round, or None if nothing depends on the time."""
        transactions, campaigns = self._transactions, self._transactions.directory.campaigns
        has_removals = await retention.sweep(self._client, transactions)
        if not any(campaign.policy.needs_consent for campaign in campaigns.values()):
            return HOUR if has_removals else None
        transactions.uptime.note(utcnow().timestamp(), online=self._online)
        await transactions.uptime.save()
        for campaign_id in [id_ for id_ in campaigns if self._until_tick(id_) <= 0]:
            try:
                async with transactions.session(campaign_id) as session:
                    await transactions.act(session, Command(Caller()), Tick())
            except Exception as error:
                if campaign_id in campaigns:
                    report_error(log, f"the passing of time in campaign {campaign_id}", error)
        return max(RETRY, min(map(self._until_tick, campaigns), default=HOUR))

    def _until_tick(self, campaign_id: int) -> float:
        directory, now = self._transactions.directory, utcnow().timestamp()
        campaign = directory.campaigns[campaign_id]
        guild, at = (
            self._client.get_guild(campaign.guild_id),
            tick_at(campaign, now, self._transactions.uptime.offline(now)),
        )
        can_act = guild is not None and not guild.unavailable and campaign_id not in directory.damaged
        return at - now if at is not None and can_act else HOUR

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
