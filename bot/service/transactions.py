"""Runs a command as one transaction: the change, its log, and the messages that it owes."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from discord.utils import utcnow

from bot.basics.errors import Refusal
from bot.basics.workers import Workers
from bot.delivery.outbox import Outbox
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.service import jobs
from bot.service.damage import read_roster
from bot.service.directory import Directory
from bot.service.jobs import Command, Job, Result
from bot.service.recording import TooHeavy
from bot.service.uptime import Uptime
from bot.store.campaigns import CampaignStore
from bot.store.database import Database
from bot.store.outbox import VOIDED
from bot.store.records import Documents

Outcome = TypeVar("Outcome")


@dataclass(slots=True)
class Session:
    """A command's hold on its campaign."""

    campaign_id: int
    overtaken: set[int] = field(default_factory=set)  # battles whose turn changed while it waited for the lock
    audiences: dict[str, None] = field(default_factory=dict)
    committed: bool = False


class Transactions:
    def __init__(self, database: Database, directory: Directory, outbox: Outbox, workers: Workers) -> None:
        self.store, self.uptime, self.directory = CampaignStore(database), Uptime(database), directory
        self._database, self._outbox, self._workers = database, outbox, workers
        self.on_alarm_change: Callable[[int, int, int | None], None] = lambda *_: None
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._turn_changes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        # By server, held while a channel or a name is being claimed. Take it before any campaign's lock.
        self.claiming: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def load(self) -> None:
        await self.uptime.load(utcnow().timestamp())
        for campaign_id, state in (await self.store.headers()).items():
            if roster := read_roster(state):
                self.directory.put(campaign_id, roster.campaign)
            else:
                self.directory.stranded |= dict.fromkeys(await self.store.people(campaign_id), campaign_id)

    @asynccontextmanager
    async def session(self, campaign_id: int) -> AsyncIterator[Session]:
        """Holds the campaign's lock. What is owed is sent once it is released."""
        session, turn_changes = Session(campaign_id), self._turn_changes[campaign_id]
        on_arrival = turn_changes.copy()
        try:
            async with self._locks[campaign_id]:
                if campaign_id not in self.directory.campaigns:
                    raise Refusal("That campaign has just been deleted.")
                session.overtaken = set(turn_changes - on_arrival)
                yield session
        finally:
            self._send(session)

    def _send(self, session: Session) -> None:
        for audience in session.audiences:
            self._outbox.kick(session.campaign_id, audience)

    def _job(self, campaign_id: int, command: Command, new: Documents | None = None) -> Job:
        self.directory.require_sound(campaign_id)
        now = utcnow().timestamp()
        return Job(self._database.path, campaign_id, command, now, self.uptime.offline(now), new)

    async def _work(self, server: Hashable, work: Callable[..., Outcome], *, slow: bool) -> Outcome:
        """Light work is quicker in the event loop. The moment that it proves heavy, it starts again in a worker."""
        if not slow:
            await asyncio.sleep(0)  # so that the commands of a burst all start their 3 s timers before any works
            with suppress(TooHeavy), self._database.snapshot() as connection:
                return work(connection)
        return await self._workers.run(server, work)

    async def act(self, session: Session, command: Command, action: Action, *, slow: bool = False) -> Result:
        """Applies an action and commits it. If it raises, nothing has changed."""
        campaign_id = session.campaign_id
        if command.timing:
            command.timing.overtaken = session.overtaken
        work = partial(jobs.act, self._job(campaign_id, command), action)
        result = await self._work(self.directory.campaigns[campaign_id].guild_id, work, slow=slow)
        changes = result.changes
        if result.deleted:
            await self.delete(session)
        elif changes.campaign or changes.reserves or changes.battles or changes.messages:
            await self.store.commit(campaign_id, changes)
            self._committed(session, result)
        return result

    async def look(
        self, campaign_id: int, command: Command, view: Callable[[World], Outcome], *, slow: bool = False
    ) -> Outcome:
        """Reads the last committed state, without waiting for a command that is at work."""
        work = partial(jobs.look, self._job(campaign_id, command), view)
        server = self.directory.campaigns[campaign_id].guild_id
        # Suggestions and forms cannot be deferred, so quick looks do not queue behind their server's openings.
        return await self._work(server if slow else (server, "looks"), work, slow=slow)

    def _committed(self, session: Session, result: Result) -> None:
        campaign_id, changes = session.campaign_id, result.changes
        if changes.campaign:
            self.directory.put(campaign_id, result.campaign)
        for row in changes.battles:
            self.on_alarm_change(campaign_id, row.number, row.wake_at)
        self._turn_changes[campaign_id].update(
            [turn.battle for turn in changes.turns] + [one for one, _ in changes.undone]
        )
        session.committed = True
        session.audiences |= dict.fromkeys([VOIDED] if changes.undone or changes.settled or changes.ended else [])
        session.audiences |= dict.fromkeys(message.audience for message in changes.messages)

    async def draft(self, server: int, new: Documents, command: Command, action: Action) -> Result:
        """Applies the first action of a campaign. `found` stores the result."""
        return await self._workers.run(server, partial(jobs.act, self._job(0, command, new), action))

    async def found(self, result: Result) -> int:
        session = Session(await self.store.create(result.changes))
        self._committed(session, result)
        self._send(session)
        return session.campaign_id

    async def delete(self, session: Session) -> None:
        await self.store.delete(session.campaign_id)
        self.directory.drop(session.campaign_id)
        session.committed = True
