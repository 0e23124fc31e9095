"""Runs a command as one transaction: the change, its audit row, and the messages that it owes."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from cachetools import LRUCache
from discord.utils import utcnow

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.logs import report_error
from bot.delivery.outbox import Outbox
from bot.engine.campaign.upkeep import carry_on
from bot.engine.campaign.world import World
from bot.model.campaign import Caller
from bot.model.history import AuditRow
from bot.service.damage import read_roster
from bot.service.directory import Directory
from bot.service.working_copy import WorkingCopy
from bot.store.campaigns import CampaignStore
from bot.store.outbox import VOIDED
from bot.store.records import Changes, Documents

log = logging.getLogger(__name__)
Outcome = TypeVar("Outcome")

# A campaign larger than this, about 80 ships, is worked on off the event loop.
LARGE = 100_000
CACHE_BYTES = 24 * limits.MIB
# Few, as threads share one interpreter: more would only slow the event loop and multiply the peak of memory.
_workers = ThreadPoolExecutor(2, "work")


async def _compute(work: Callable[[], Outcome], heavy: bool) -> Outcome:
    """Heavy work goes to a thread. The rest is quicker on the event loop."""
    if heavy:
        return await asyncio.get_running_loop().run_in_executor(_workers, work)
    await asyncio.sleep(0)  # so that the commands of a burst all start their 3 s timers before any works
    return work()


async def _rewritten(documents: Documents) -> Documents:
    """As this version would write them, so that a field added since does not pass for a command's change."""
    return await _compute(lambda: WorkingCopy(documents, Caller(0), 0).as_documents(), documents.size > LARGE)


@dataclass(slots=True)
class Command:
    caller: Caller
    name: str
    options: str = ""
    battle: str | None = None  # as typed; one that has ended is loaded too


@dataclass(slots=True)
class Session:
    """A command's hold on its campaign."""

    campaign_id: int
    command: Command
    overtaken: set[int] = field(default_factory=set)  # battles whose turn changed while it waited for the lock
    audiences: dict[str, None] = field(default_factory=dict)
    committed: bool = False
    is_trial: bool = False  # its first action ends in `Tried`, and nothing is committed


class Tried(Exception):
    """The action of a trial was not refused."""


class Transactions:
    def __init__(self, store: CampaignStore, directory: Directory, outbox: Outbox) -> None:
        self.store, self.directory, self._outbox = store, directory, outbox
        self.on_alarm_change: Callable[[int, int, int | None], None] = lambda *_: None
        # What has been committed. It lets suggestions answer while a command holds the campaign.
        self._cache: LRUCache[int, Documents] = LRUCache(CACHE_BYTES, lambda found: min(found.size, CACHE_BYTES))
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._turn_changes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.claiming = asyncio.Lock()  # held while a channel or a name is being claimed

    async def load(self) -> None:
        for campaign_id, state in (await self.store.headers()).items():
            if roster := read_roster(state):
                self.directory.put(campaign_id, roster.campaign)
            else:
                self.directory.stranded |= dict.fromkeys(await self.store.people(campaign_id), campaign_id)

    @asynccontextmanager
    async def session(self, campaign_id: int, command: Command) -> AsyncIterator[Session]:
        """Holds the campaign's lock. What is owed is sent once it is released."""
        session, turn_changes = Session(campaign_id, command), self._turn_changes[campaign_id]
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

    async def _documents(self, campaign_id: int) -> Documents:
        """Call it under the campaign's lock, or a commit could overtake the read."""
        self.directory.require_sound(campaign_id)
        documents = self._cache.get(campaign_id)
        if documents is None:
            documents = self._cache[campaign_id] = await _rewritten(await self.store.documents(campaign_id))
        return documents

    async def _with_ended(
        self, campaign_id: int, documents: Documents, named: str | None, look_back: bool
    ) -> Documents:
        """Adds a battle that has ended, if the command may mean it."""
        campaign = self.directory.campaigns[campaign_id]
        entry = campaign.find_battle(named) if named else None
        if entry is None and (look_back or not documents.battles):
            entry = next((entry for entry in reversed(campaign.battles) if entry.status == "ended"), None)
        if entry is None or entry.number in documents.battles:
            return documents
        ended = {entry.number: await self.store.battle(campaign_id, entry.number)}
        return await _rewritten(replace(documents, battles=documents.battles | ended))

    async def run(
        self, session: Session, action: Callable[[World], Outcome], *, slow: bool = False, look_back: bool = False
    ) -> Outcome:
        """Applies an action and commits it. If it raises, nothing has changed."""
        campaign_id, command = session.campaign_id, session.command
        stored = await self._documents(campaign_id)
        documents, now = await self._with_ended(campaign_id, stored, command.battle, look_back), utcnow().timestamp()

        def work() -> tuple[Outcome, World, Changes]:
            copy = WorkingCopy(documents, command.caller, now)
            outcome = action(copy.world)
            if session.is_trial:
                raise Tried
            return outcome, copy.world, _finish(copy, session)

        thinks = any(side.computer for side in self.directory.campaigns[campaign_id].sides)
        outcome, world, changes = await _compute(work, slow or thinks or documents.size > LARGE)
        if changes.campaign or changes.reserves or changes.battles or changes.messages:
            try:
                await self.store.commit(campaign_id, changes)
            except BaseException:
                self._cache.pop(campaign_id, None)
                raise
            self._committed(session, stored, world, changes)
        return outcome

    async def look(self, campaign_id: int, command: Command, action: Callable[[World], Outcome]) -> Outcome:
        """Reads the last committed state, without waiting for a command that is at work."""
        stored = self._cache.get(campaign_id)
        if stored is None:
            async with self.session(campaign_id, command):
                stored = await self._documents(campaign_id)
        documents = await self._with_ended(campaign_id, stored, command.battle, False)

        def work() -> Outcome:
            return action(WorkingCopy(documents, command.caller, utcnow().timestamp()).world)

        # Not among the workers, where it could wait behind two long openings.
        return await (asyncio.to_thread(work) if documents.size > LARGE else _compute(work, heavy=False))

    def _committed(self, session: Session, old: Documents, world: World, changes: Changes) -> None:
        campaign_id, battles = session.campaign_id, dict(old.battles)
        for row in changes.battles:
            battles[row.number] = row.state
            if row.finished:
                del battles[row.number]
            self.on_alarm_change(campaign_id, row.number, row.wake_at)
        self._cache[campaign_id] = Documents(
            changes.campaign or old.campaign, changes.reserves or old.reserves, battles
        )
        self._turn_changes[campaign_id].update([*(turn.battle for turn in changes.turns), *(changes.undone or ())[:1]])
        session.committed = True
        session.audiences |= dict.fromkeys([VOIDED] if changes.undone else [])
        session.audiences |= dict.fromkeys(message.audience for message in changes.messages)
        if changes.campaign:
            self.directory.put(campaign_id, world.campaign)

    async def found(self, copy: WorkingCopy, command: Command) -> int:
        """Stores a new campaign."""
        session, copy.documents = Session(0, command), Documents(b"", b"", {})
        changes = await _compute(lambda: _finish(copy, session), heavy=True)
        session.campaign_id = await self.store.create(changes)
        self._committed(session, copy.documents, copy.world, changes)
        self._send(session)
        return session.campaign_id

    async def delete(self, session: Session) -> None:
        await self.store.delete(session.campaign_id)
        self.directory.drop(session.campaign_id)
        self._cache.pop(session.campaign_id, None)


def _finish(copy: WorkingCopy, session: Session) -> Changes:
    for fault in carry_on(copy.world):
        report_error(log, f"the computer's orders in campaign {session.campaign_id}", fault)
    changes, command = copy.finish(), session.command
    if not session.committed:  # a command that commits twice has one audit row
        board = copy.world.battles[changes.battles[0].number].board if len(changes.battles) == 1 else None
        where = (board.number, board.turn) if board else (None, None)
        user_id = command.caller.user_id or None
        changes.audit.append(AuditRow(int(copy.world.now), user_id, command.name, command.options, *where))
    return changes
