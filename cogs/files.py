"""Files that people upload or ask for. They take turns, so that no person or server can starve another."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.basics.errors import Refusal

Outcome = TypeVar("Outcome")
# Apart from the threads that open turns, which therefore never wait behind a file.
_worker = ThreadPoolExecutor(1, "files")


class Files:
    def __init__(self) -> None:
        self._busy: dict[int, asyncio.Task[object]] = {}  # by person
        self._servers: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    def claim(self, user_id: int) -> None:
        """A person has one command with a file at work at a time."""
        task = asyncio.current_task()
        assert task is not None
        if user_id not in self._busy:
            self._busy[user_id] = task
            task.add_done_callback(lambda _: self._busy.pop(user_id))
        elif self._busy[user_id] is not task:
            raise Refusal("I am still working on your last file, so nothing was changed. Try again once I answer it.")

    async def work(self, guild_id: int | None, job: Callable[[], Outcome]) -> Outcome:
        """Each server has one job in the queue at most, so servers are served in rotation."""
        async with self._servers[guild_id]:
            return await asyncio.get_running_loop().run_in_executor(_worker, job)
