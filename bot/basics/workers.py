"""Worker processes for heavy work, so that the event loop stays free and no server can stall another."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from importlib import import_module

from bot.basics.errors import Crashed
from bot.basics.worker import Died, Outcome, Worker, guarded

log = logging.getLogger(__name__)
THREADS = 3  # that stand in for the processes if there are to be none


def _load(module: str) -> None:
    import_module(module)


class Workers:
    """Each worker is a thread that waits on a process of its own or, if there are to be none, does the job itself."""

    def __init__(self, count: int, log_level: str = "WARNING") -> None:
        self._count, self._log_level = count, log_level
        self._idle: list[Executor | None] = [None] * (count or THREADS)  # None has not been started
        self._started: dict[Executor, Worker | None] = {}
        self._busy: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, deque[asyncio.Future[Executor | None]]] = {}
        self._is_closed = False

    def _start(self) -> Executor:
        thread = ThreadPoolExecutor(1, "worker")
        self._started[thread] = Worker(self._log_level) if self._count else None
        return thread

    def _stop(self, thread: Executor) -> None:
        if process := self._started.pop(thread, None):
            process.stop()
        thread.shutdown(wait=False, cancel_futures=True)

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
                call = process.call if (process := self._started.get(worker)) else guarded
                try:
                    return await asyncio.get_running_loop().run_in_executor(worker, call, job)
                except Died:
                    if self._is_closed:
                        raise Crashed("The bot stopped while this job was at work.") from None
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
        self._is_closed = True
        for worker in list(self._started):
            self._stop(worker)
