"""Sends what commands have committed: in order for each audience, at least once, and with back-off."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from discord.ext import commands

from bot.delivery.addressing import REFEREES, owe
from bot.delivery.courier import Courier, Outcome, Round
from bot.delivery.dms import PACE, dm_problem
from bot.logs import report_error
from bot.picture.campaign import Campaign
from bot.render.message import Message
from bot.store.outbox import VOIDED, OutboxStore
from bot.store.records import Waiting
from bot.text import esc

log = logging.getLogger(__name__)
FIRST_RETRY = 15  # seconds. discord.py has retried a server error several times before we see it.
LONGEST_RETRY = 3600
BATCH = 16
# discord.py meets the global rate limit only by being refused, and 10,000 refusals bring a ban.
AT_ONCE = 12


@dataclass(slots=True)
class Lane:
    """The messages of one campaign for one audience."""

    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None
    has_news: bool = False
    start_over: bool = False
    tried_up_to: int = 0
    round: Round = field(default_factory=Round)
    unrecorded: dict[int, Outcome] = field(default_factory=dict)  # sent while the disk was full
    stuck: bool = False  # something has been left waiting
    failures: int = 0
    patience: int = 0  # new messages to let pass before one of them brings the retry forward


class Outbox:
    def __init__(self, client: commands.Bot, store: OutboxStore, campaigns: Mapping[int, Campaign]) -> None:
        self.store, self.courier = store, Courier(client, store)
        self._campaigns = campaigns
        self._lanes: dict[tuple[int, str], Lane] = {}
        self._warned: dict[tuple[int, str], str] = {}
        self._running = False
        self._sending = asyncio.Semaphore(AT_ONCE)

    async def load(self) -> None:
        self._warned = await self.store.warnings()

    async def resume(self) -> None:
        """Tries all that waits, at once."""
        self._running = True
        for campaign, audience in await self.store.audiences():
            self.kick(campaign, audience, retry=True)

    def pause(self) -> None:
        """Without the gateway the bot would not hear of a change in who can read a channel."""
        self._running = False

    def retry_stuck(self, campaign: int) -> None:
        for (owner, audience), lane in list(self._lanes.items()):
            if owner == campaign and lane.stuck:
                self.kick(campaign, audience, retry=True)

    def cannot_reach(self, campaign: int, referee: int) -> bool:
        lane = self._lanes.get((campaign, REFEREES))
        return lane is not None and referee in lane.round.blocked

    def why_unreachable(self, campaign: int, referee: int) -> str | None:
        lane = self._lanes.get((campaign, REFEREES))
        return dm_problem(lane.round.blocked.get(referee), referee) if lane else None

    def kick(self, campaign: int, audience: str, *, retry: bool = False) -> None:
        if not self._running:
            return
        if audience == VOIDED:
            for (owner, _), busy in self._lanes.items():
                if owner == campaign and busy.task:  # its batch may hold messages of the undone turn
                    busy.start_over = busy.has_news = True
        lane = self._lanes.setdefault((campaign, audience), Lane())
        lane.has_news = True
        lane.patience -= 1
        lane.start_over |= retry or audience == VOIDED or (lane.stuck and lane.patience < 0)
        if lane.task is None:
            lane.task = asyncio.create_task(self._drain(campaign, audience, lane))

    async def _drain(self, campaign: int, audience: str, lane: Lane) -> None:
        try:
            while lane.has_news and self._running:
                lane.has_news = False
                if lane.start_over:
                    lane.start_over, lane.stuck, lane.tried_up_to, lane.round = False, False, 0, lane.round.next()
                await self._send_waiting(campaign, audience, lane)
        except Exception as error:
            if campaign in self._campaigns:
                report_error(log, f"the outbox of campaign {campaign}", error)
            self._get_stuck(campaign, audience, lane)
        finally:
            lane.task = None
        if not lane.stuck or campaign not in self._campaigns:
            if lane.timer:
                lane.timer.cancel()
            del self._lanes[campaign, audience]

    def _get_stuck(self, campaign: int, audience: str, lane: Lane) -> None:
        if lane.stuck:
            return
        if lane.timer:
            lane.timer.cancel()
        if lane.round.postponed:
            delay = PACE
        else:
            delay = min(LONGEST_RETRY, FIRST_RETRY << min(lane.failures, 10))
            lane.patience, lane.failures = min(lane.failures, 10), lane.failures + 1
        lane.timer = asyncio.get_running_loop().call_later(delay, partial(self.kick, campaign, audience, retry=True))
        lane.stuck = True

    async def _send_waiting(self, campaign: int, audience: str, lane: Lane) -> None:
        while rows := await self.store.waiting(campaign, audience, lane.tried_up_to, BATCH):
            for row in rows:
                async with self._sending:
                    if not self._running or lane.start_over or not await self._send(campaign, audience, lane, row):
                        return
                lane.tried_up_to = row.id
            if len(rows) < BATCH:
                return

    async def _send(self, campaign_id: int, audience: str, lane: Lane, row: Waiting) -> bool:
        """Whether to go on to the next message."""
        campaign = self._campaigns.get(campaign_id)
        if campaign is None:
            return False
        if audience == VOIDED:
            reached = done = await self.courier.void(row)
            if done:
                await self.store.forget(row)
        else:
            warn = partial(self._warn, campaign_id)
            if is_fresh := row.id not in lane.unrecorded:
                lane.unrecorded[row.id] = await self.courier.deliver(campaign, audience, row, lane.round, warn)
            receipts, done = lane.unrecorded[row.id]
            if (receipts or done) and not await self.store.record(row.id, receipts, done):
                self.kick(campaign_id, VOIDED)
            del lane.unrecorded[row.id]
            served = {receipt.recipient for receipt in (*receipts, *row.receipts)}
            reached = done or (is_fresh and bool(served - lane.round.skipped))
        if not done:
            self._get_stuck(campaign_id, audience, lane)
        return reached

    async def _warn(self, campaign: int, topic: str, problem: str) -> None:
        """Tells the referees of a problem, once for as long as it lasts."""
        if self._warned.get((campaign, topic), "") != problem:
            notice = Message(problem, f"{esc(self._campaigns[campaign].name)} · Delivery")
            await self.store.warn(campaign, topic, problem, [owe(REFEREES, notice)] if problem else [])
            self._warned[campaign, topic] = problem
            self.kick(campaign, REFEREES)

    async def close(self, grace: float) -> None:
        if tasks := [lane.task for lane in self._lanes.values() if lane.task and not lane.task.done()]:
            await asyncio.wait(tasks, timeout=grace)
        self._running = False
        tasks = [lane.task for lane in self._lanes.values() if lane.task]
        for lane in self._lanes.values():
            if lane.timer:
                lane.timer.cancel()
            if lane.task:
                lane.task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
