"""Sends what commands have committed: in order for each audience, at least once, and with back-off."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial

from discord.ext import commands

from bot.basics.logs import report_error
from bot.basics.text import esc
from bot.basics.workers import Workers
from bot.delivery.addressing import REFEREES, owe
from bot.delivery.courier import Attempt, Courier, Outcome
from bot.delivery.dms import PACE, dm_problem
from bot.model.campaign import Campaign
from bot.render.message import Message
from bot.store.outbox import VOIDED, OutboxStore
from bot.store.records import Receipt, Waiting

log = logging.getLogger(__name__)
FIRST_RETRY = 15  # seconds; no sooner, as discord.py has itself retried a server error several times
LONGEST_RETRY = 3600
BATCH = 16
HAND_OVER_WAIT, MOST_HANDED_OVER = 5, 8  # seconds; messages
# A file may be megabytes, so few large ones are in memory at once. An audience has one message under way at most.
LARGE_FILE_BYTES, LARGE_FILES_AT_ONCE = 300_000, 8


@dataclass(slots=True)
class AudienceQueue:
    """How far the sending of one campaign's messages to one audience has got. The messages are in the store."""

    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None
    has_work: bool = False
    start_over: bool = False
    tried_up_to: int = 0  # the id of the last message that this attempt has dealt with
    attempt: Attempt = field(default_factory=Attempt)
    failed_before: set[int] = field(default_factory=set)  # whom the last attempt failed to reach, while this one runs
    # Messages that were sent, but whose receipts could not be saved, as on a full disk. They must not be sent again.
    unrecorded: dict[int, Outcome] = field(default_factory=dict)
    stuck: bool = False  # something has been left waiting
    failures: int = 0
    # A new message makes a stuck queue retry early, but after each failure more new messages must come first.
    kicks_before_retry: int = 0


class Outbox:
    def __init__(
        self, client: commands.Bot, store: OutboxStore, campaigns: Mapping[int, Campaign], workers: Workers
    ) -> None:
        self.store, self.courier = store, Courier(client, store, workers)
        self._campaigns = campaigns
        self._queues: dict[tuple[int, str], AudienceQueue] = {}
        self._warned: dict[tuple[int, str], str] = {}
        self._running = False
        self._large_files = asyncio.Semaphore(LARGE_FILES_AT_ONCE)

    async def load(self) -> None:
        self._warned = await self.store.warnings()

    async def resume(self) -> None:
        """Tries all that waits, at once."""
        self._running = True
        for campaign, audience in await self.store.audiences():
            self.kick(campaign, audience, retry=True)

    def pause(self) -> None:
        """Sends nothing while the gateway is down, as the bot would not hear of a change in who can read a channel."""
        self._running = False

    def retry_stuck(self, campaign: int) -> None:
        for (owner, audience), queue in list(self._queues.items()):
            if owner == campaign and queue.stuck:
                self.kick(campaign, audience, retry=True)

    def cannot_reach(self, campaign: int, user_id: int, audience: str = REFEREES) -> bool:
        queue = self._queues.get((campaign, audience))
        return queue is not None and (user_id in queue.attempt.failed or user_id in queue.failed_before)

    def why_unreachable(self, campaign: int, referee: int) -> str | None:
        queue = self._queues.get((campaign, REFEREES))
        return dm_problem(queue.attempt.failed.get(referee), referee) if queue else None

    def is_postponed(self, campaign: int, user_id: int, audience: str) -> bool:
        """Whether a person's messages wait only because Discord allows so few new DMs at a time."""
        queue = self._queues.get((campaign, audience))
        return queue is not None and user_id in queue.attempt.postponed

    async def to_hand_over(self, campaign: int, audience: str, user_id: int, *, in_dm: bool) -> dict[int, Message]:
        """For a reply, the oldest messages that could not reach an audience's one reader by DM, by their ids."""
        queue = self._queues.get((campaign, audience))
        if queue is None or (in_dm and not queue.failures):  # a reply in a DM does not wait for DMs that work
            return {}
        if queue.task and not (await asyncio.wait([queue.task], timeout=HAND_OVER_WAIT))[0]:
            return {}
        if self.is_postponed(campaign, user_id, audience):
            return {}
        rows = await self.store.waiting(campaign, audience, 0, MOST_HANDED_OVER)
        return {row.id: await self.courier.read(row) for row in rows}

    async def note_handed_over(self, message_id: int, user_id: int) -> None:
        await self.store.record(message_id, [Receipt(user_id, 0, 0)], done=True)

    def kick(self, campaign: int, audience: str, *, retry: bool = False) -> None:
        """Sends what is new for the audience. With `retry`, also what has failed, without waiting for its timer."""
        if not self._running:
            return
        if audience == VOIDED:
            for (owner, _), other in self._queues.items():
                if owner == campaign and other.task:  # it may hold messages of the undone turn, so must reread
                    other.start_over = other.has_work = True
        queue = self._queues.setdefault((campaign, audience), AudienceQueue())
        queue.has_work = True
        queue.kicks_before_retry -= 1
        queue.start_over |= retry or audience == VOIDED or (queue.stuck and queue.kicks_before_retry < 0)
        if queue.task is None:
            queue.task = asyncio.create_task(self._drain(campaign, audience, queue))

    async def _drain(self, campaign: int, audience: str, queue: AudienceQueue) -> None:
        try:
            while queue.has_work and self._running:
                queue.has_work = False
                if queue.start_over:
                    queue.start_over, queue.stuck, queue.tried_up_to = False, False, 0
                    queue.failed_before, queue.attempt = set(queue.attempt.failed), queue.attempt.next()
                await self._send_waiting(campaign, audience, queue)
        except Exception as error:
            if campaign in self._campaigns:
                report_error(log, f"the outbox of campaign {campaign}", error)
            self._schedule_retry(campaign, audience, queue)
        finally:
            queue.task, queue.failed_before = None, set()
        if not queue.stuck or campaign not in self._campaigns:
            if queue.timer:
                queue.timer.cancel()
            del self._queues[campaign, audience]

    def _schedule_retry(self, campaign: int, audience: str, queue: AudienceQueue) -> None:
        if queue.stuck:
            return
        if queue.timer:
            queue.timer.cancel()
        if queue.attempt.postponed:
            delay = PACE
        else:
            delay = min(LONGEST_RETRY, FIRST_RETRY << min(queue.failures, 10))
            queue.kicks_before_retry, queue.failures = min(queue.failures, 10), queue.failures + 1
        queue.timer = asyncio.get_running_loop().call_later(delay, partial(self.kick, campaign, audience, retry=True))
        queue.stuck = True

    async def _send_waiting(self, campaign: int, audience: str, queue: AudienceQueue) -> None:
        while rows := await self.store.waiting(campaign, audience, queue.tried_up_to, BATCH):
            for row in rows:
                async with self._large_files if row.file_size > LARGE_FILE_BYTES else nullcontext():
                    if not row.receipts:  # else it is partly sent, and the courier paces whatever is left to do
                        await self.courier.pace.wait()
                    if not self._running or queue.start_over or not await self._send(campaign, audience, queue, row):
                        return
                queue.tried_up_to = row.id
            if len(rows) < BATCH:
                return

    async def _send(self, campaign_id: int, audience: str, queue: AudienceQueue, row: Waiting) -> bool:
        """Whether to go on to the next message."""
        campaign = self._campaigns.get(campaign_id)
        if campaign is None:
            return False
        if audience == VOIDED:
            reached = done = await self.courier.void(row)
            if done:
                await self.store.forget(row)
        else:
            warn = partial(self._warn, campaign_id, audience)
            if is_fresh := row.id not in queue.unrecorded:
                queue.unrecorded[row.id] = await self.courier.deliver(campaign, audience, row, queue.attempt, warn)
            receipts, done = queue.unrecorded[row.id]
            if (receipts or done) and not await self.store.record(row.id, receipts, done):
                self.kick(campaign_id, VOIDED)
            del queue.unrecorded[row.id]
            served = {receipt.recipient for receipt in (*receipts, *row.receipts)}
            reached = done or (is_fresh and bool(served - queue.attempt.skipped))
        if not done:
            self._schedule_retry(campaign_id, audience, queue)
        return reached

    async def _warn(self, campaign: int, audience: str, topic: str, problem: str) -> None:
        """Tells the referees of a problem, once for as long as it lasts.

        With none, it tells only the audience concerned: others would learn that a side had been sent something.
        """
        if (
            self._warned.get((campaign, topic), "") != problem
            and (held := self._campaigns[campaign]).policy.has_channels
        ):
            notice, audience = (
                Message(problem, f"{esc(held.name)} · Delivery"),
                REFEREES if held.policy.has_referee else audience,
            )
            await self.store.warn(campaign, topic, problem, [owe(audience, notice)] if problem else [])
            self._warned[campaign, topic] = problem
            self.kick(campaign, audience)

    async def close(self, grace: float) -> None:
        if tasks := [queue.task for queue in self._queues.values() if queue.task and not queue.task.done()]:
            await asyncio.wait(tasks, timeout=grace)
        self._running = False
        tasks = [queue.task for queue in self._queues.values() if queue.task]
        for queue in self._queues.values():
            if queue.timer:
                queue.timer.cancel()
            if queue.task:
                queue.task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
