"""Worker processes for heavy work, so that the event loop stays free and no server can stall another."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import TypeVar

from bot.basics import logs
from bot.basics.errors import Crashed, Illegal, Refusal, Unconfirmed

log = logging.getLogger(__name__)
Outcome = TypeVar("Outcome")
THREADS = 3  # that stand in for the processes if there are to be none


def _begin(lifeline: Connection, log_level: str) -> None:
    """A worker lives exactly as long as the bot holds the other end of `lifeline`, even if the bot is killed."""

    def end_with_the_bot() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    # A supervisor signals every process of the service, and the bot needs its workers to finish what is at work.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=end_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # When the cores are all busy, the bot's own process must still answer Discord in time.
    logs.configure(log_level)


def _guarded(job: Callable[[], Outcome]) -> Outcome:
    try:
        return job()
    except (Illegal, Unconfirmed):
        raise
    except Refusal as refusal:  # a subclass may not survive pickling
        raise Refusal(str(refusal), refusal.reason) from None
    except Exception as error:
        raise Crashed(logs.trace(error)) from None


def _load(module: str) -> None:
    import_module(module)


class Workers:
    """Each worker is a pool of one process, as the death of any process breaks the whole of its pool."""

    def __init__(self, count: int, log_level: str = "WARNING") -> None:
        self._count, self._log_level = count, log_level
        self._context = multiprocessing.get_context("spawn")
        self._lifelines: dict[Executor, tuple[Connection, Connection]] = {}
        self._idle: list[Executor | None] = [None] * (count or THREADS)  # None has not been started
        self._started: set[Executor] = set()
        self._busy: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, deque[asyncio.Future[Executor | None]]] = {}

    def _start(self) -> Executor:
        if not self._count:
            worker: Executor = ThreadPoolExecutor(1, "worker")
        else:
            theirs, ours = self._context.Pipe(duplex=False)
            worker = ProcessPoolExecutor(1, self._context, _begin, (theirs, self._log_level))
            self._lifelines[worker] = theirs, ours
        self._started.add(worker)
        return worker

    def _stop(self, worker: Executor) -> None:
        self._started.discard(worker)
        for end in self._lifelines.pop(worker, ()):
            end.close()
        worker.shutdown(wait=False, cancel_futures=True)

    async def warm_up(self, module: str) -> None:
        """Starts every worker and has it import a module, so that no command waits for that."""
        jobs = (self.run(number, partial(_load, module)) for number in range(self._count))
        await asyncio.gather(*jobs)

    async def run(self, server: Hashable, job: Callable[[], Outcome]) -> Outcome:
        """The job must be picklable and must change nothing, as it is run again if its worker dies."""
        worker = await self._take(server)
        try:
            for _ in range(2):
                worker = worker or self._start()
                try:
                    return await asyncio.get_running_loop().run_in_executor(worker, _guarded, job)
                except BrokenExecutor:
                    log.warning("A worker process has died")
                    self._stop(worker)
                    worker = None
            raise Crashed("Two workers in a row died at this job. The machine may be short of memory.")
        finally:
            self._give_back(server, worker)

    async def _take(self, server: Hashable) -> Executor | None:
        turn: asyncio.Future[Executor | None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, deque()).append(turn)
        self._hand_out()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._give_back(server, turn.result())
            raise

    def _give_back(self, server: Hashable, worker: Executor | None) -> None:
        self._busy -= Counter([server])
        self._idle.append(worker)
        self._hand_out()

    def _hand_out(self) -> None:
        """Servers take turns, and one that has a worker already never gets the last that is free."""
        while self._idle and self._waiting:
            server = min(self._waiting, key=self._busy.__getitem__)
            if self._busy[server] and len(self._idle) == 1:
                return
            queue = self._waiting.pop(server)
            if not (turn := queue.popleft()).cancelled():
                self._busy[server] += 1
                turn.set_result(self._idle.pop())
            if queue:
                self._waiting[server] = queue

    def close(self) -> None:
        for worker in list(self._started):
            self._stop(worker)
