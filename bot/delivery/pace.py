"""Keeps requests under a limit that all campaigns share."""

import asyncio
from dataclasses import dataclass


@dataclass(slots=True)
class Pace:
    """Lets a burst go at once, and spaces out the rest in the order in which they came."""

    per_second: float
    burst: int
    _paid_off_at: float = 0  # when the requests so far would all have gone, had there been no burst

    def count(self, requests: int) -> float:
        """Returns the seconds until they are due."""
        now = asyncio.get_running_loop().time()
        self._paid_off_at = max(self._paid_off_at, now) + requests / self.per_second
        return self._paid_off_at - now - self.burst / self.per_second

    async def wait(self, requests: int = 1) -> None:
        if (delay := self.count(requests)) > 0:
            await asyncio.sleep(delay)
