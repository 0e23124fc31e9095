"""Runs a command as one transaction: the change, its audit row, and the messages that it owes."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TypeVar

from cachetools import LRUCache
from discord.utils import utcnow

from bot import limits
from bot.damage import read_roster
from bot.delivery.addressing import address
from bot.delivery.outbox import Outbox
from bot.directory import Directory
from bot.errors import Refusal
from bot.game.battle import Battle
from bot.game.table import ROSTER, Table
from bot.picture.campaign import Caller
from bot.store.campaigns import CampaignStore
from bot.store.outbox import VOIDED
from bot.store.records import AuditRow, Changes, Documents

Outcome = TypeVar("Outcome")

# A campaign larger than this, about 80 ships, is worked on off the event loop.
LARGE = 100_000
CACHE_BYTES = 24 * limits.MIB
PARSED_BYTES = 2 * limits.MIB  # of JSON; as objects it is several times that
# Few, as threads share one interpreter: more would only slow the event loop and multiply the peak of memory.
_workers = ThreadPoolExecutor(2, "work")


async def off_loop(work: Callable[[], Outcome]) -> Outcome:
    return await asyncio.get_running_loop().run_in_executor(_workers, work)


async def _where_it_fits(work: Callable[[], Outcome], heavy: bool) -> Outcome:
    if heavy:
        return await off_loop(work)
    await asyncio.sleep(0)  # so that the commands of a burst all start their 3 s timers before any works
    return work()


@dataclass(slots=True)
class Command:
    caller: Caller
    name: str
    options: str = ""
    battle: str | None = None  # as typed; a finished one is loaded too


@dataclass(slots=True)
class Session:
    """A command's hold on its campaign."""

    campaign_id: int
    command: Command
    overtaken: set[int] = field(default_factory=set)
    audiences: dict[str, None] = field(default_factory=dict)
    audited: bool = False


class Desk:
    def __init__(self, store: CampaignStore, directory: Directory, outbox: Outbox) -> None:
        self.store, self.directory, self._outbox = store, directory, outbox
        self.on_alarm_change: Callable[[int, int, int | None], None] = lambda *_: None
        # Only what has been committed, as text.
        self._cache: LRUCache[int, Documents] = LRUCache(CACHE_BYTES, lambda found: min(found.size, CACHE_BYTES))
        # What a command that succeeded had parsed. The next takes it away, so a failure leaves nothing behind.
        self._parsed: LRUCache[int, tuple[int, dict[int, Battle]]] = LRUCache(PARSED_BYTES, itemgetter(0))
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._openings: defaultdict[int, Counter[int]] = defaultdict(Counter)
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
        session, openings = Session(campaign_id, command), self._openings[campaign_id]
        on_arrival = dict(openings)
        try:
            async with self._locks[campaign_id]:
                if campaign_id not in self.directory.campaigns:
                    raise Refusal("That campaign has just been deleted.")
                session.overtaken = {number for number, count in openings.items() if count != on_arrival.get(number)}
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
            documents = self._cache[campaign_id] = await self.store.documents(campaign_id)
        return documents

    async def _opener(
        self, campaign_id: int, documents: Documents, command: Command, look_back: bool
    ) -> tuple[Callable[[], Table], bool]:
        """A function that parses the command's table, and whether that is large."""
        campaign = self.directory.campaigns[campaign_id]
        entry = campaign.find_battle(command.battle) if command.battle else None
        if entry is None and (look_back or not documents.battles):
            entry = next((entry for entry in reversed(campaign.battles) if entry.status == "ended"), None)
        finished = {}
        if entry and entry.number not in documents.battles:
            finished[entry.number] = await self.store.battle(campaign_id, entry.number)
        now = utcnow().timestamp()

        def open_table() -> Table:
            table = Table(documents, command.caller, now)
            for number, state in finished.items():
                table.recall(number, state)
            return table

        return open_table, documents.size + sum(map(len, finished.values())) > LARGE

    async def run(
        self,
        session: Session,
        action: Callable[[Table], Outcome],
        *,
        slow: bool = False,
        look_back: bool = False,
    ) -> Outcome:
        """Applies an action and commits it. If it raises, nothing has changed."""
        campaign_id = session.campaign_id
        documents = await self._documents(campaign_id)
        open_table, large = await self._opener(campaign_id, documents, session.command, look_back)

        _, spare = self._parsed.pop(campaign_id, (0, {}))

        def work() -> tuple[Outcome, Table, Changes]:
            table = open_table()
            table.overtaken, table.spare = session.overtaken, spare
            return action(table), table, _changes(table, session)

        outcome, table, changes = await _where_it_fits(work, slow or large)
        if changes.campaign or changes.reserves or changes.battles or changes.messages:
            try:
                await self.store.commit(campaign_id, changes)
            except BaseException:
                self._cache.pop(campaign_id, None)
                raise
            self._committed(session, table, changes)
        if documents.size <= PARSED_BYTES:
            unfinished = {n: battle for n, battle in table.parsed.items() if battle.board.status != "ended"}
            self._parsed[campaign_id] = documents.size, unfinished
        return outcome

    async def look(self, campaign_id: int, command: Command, action: Callable[[Table], Outcome]) -> Outcome:
        """Reads the last committed state, without waiting for a command that is at work."""
        documents = self._cache.get(campaign_id)
        if documents is None:
            async with self.session(campaign_id, command):
                documents = await self._documents(campaign_id)
        open_table, large = await self._opener(campaign_id, documents, command, False)
        if large:  # not among the workers, where it could wait behind two long openings
            return await asyncio.to_thread(lambda: action(open_table()))
        return await _where_it_fits(lambda: action(open_table()), heavy=False)

    def _committed(self, session: Session, table: Table, changes: Changes) -> None:
        campaign_id, old = session.campaign_id, table.documents
        battles = dict(old.battles)
        for row in changes.battles:
            battles[row.number] = row.state
            if row.finished:
                del battles[row.number]
            self.on_alarm_change(campaign_id, row.number, row.wake_at)
        self._cache[campaign_id] = Documents(
            changes.campaign or old.campaign, changes.reserves or old.reserves, battles
        )
        self._openings[campaign_id].update(turn.battle for turn in changes.turns)
        session.audited = True
        session.audiences |= dict.fromkeys([VOIDED] if changes.undone else [])
        session.audiences |= dict.fromkeys(message.audience for message in changes.messages)
        if changes.campaign:
            self.directory.put(campaign_id, table.campaign)

    async def found(self, table: Table, command: Command) -> int:
        """Stores a new campaign."""
        session = Session(0, command)
        changes = await off_loop(lambda: _changes(table, session))
        changes.campaign = ROSTER.dump_json(table.roster)
        changes.reserves = changes.reserves or table.documents.reserves
        session.campaign_id = await self.store.create(changes)
        self._committed(session, table, changes)
        self._send(session)
        return session.campaign_id

    async def delete(self, session: Session) -> None:
        await self.store.delete(session.campaign_id)
        self.directory.drop(session.campaign_id)
        self._cache.pop(session.campaign_id, None)
        self._parsed.pop(session.campaign_id, None)


def _changes(table: Table, session: Session) -> Changes:
    changes, command = table.changes(), session.command
    changes.messages = [owed for event in table.events for owed in address(event, table.campaign.name)]
    if not session.audited:
        board = table.battle(changes.battles[0].number).board if len(changes.battles) == 1 else None
        where = (board.number, board.turn) if board else (None, None)
        changes.audit.append(
            AuditRow(int(table.now), command.caller.user_id or None, command.name, command.options, *where)
        )
    return changes
