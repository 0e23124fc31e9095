"""Files that people upload or ask for. They take turns, so that no person or server can starve another."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import discord

from bot import limits
from bot.delivery.failures import FAILURES
from bot.errors import Refusal
from cogs.responding import Interaction, defer

Outcome = TypeVar("Outcome")
# Apart from the threads that open turns, which therefore never wait behind a file.
_worker = ThreadPoolExecutor(1, "files")


class Files:
    def __init__(self) -> None:
        self._busy: dict[int, asyncio.Task[object]] = {}  # by person
        self._servers: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    def claim(self, interaction: Interaction) -> None:
        """A person has one command with a file at work at a time."""
        user_id, task = interaction.user.id, asyncio.current_task()
        assert task is not None
        if user_id not in self._busy:
            self._busy[user_id] = task
            task.add_done_callback(lambda _: self._busy.pop(user_id))
        elif self._busy[user_id] is not task:
            raise Refusal("I am still working on your last file, so nothing was changed. Try again once I answer it.")
        defer(interaction)

    async def download(self, interaction: Interaction, file: discord.Attachment, most: int) -> bytes:
        if file.size > most:
            raise Refusal(f"That file is larger than {most // limits.MIB} MiB, which is the limit.")
        self.claim(interaction)
        try:
            return await file.read()
        except FAILURES:
            raise Refusal("I could not download that file from Discord. Attach it again.") from None

    async def work(self, interaction: Interaction, job: Callable[[], Outcome]) -> Outcome:
        """Each server has one job in the queue at most, so servers are served in rotation."""
        self.claim(interaction)
        async with self._servers[interaction.guild_id]:
            return await asyncio.get_running_loop().run_in_executor(_worker, job)
