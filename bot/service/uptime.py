"""Counts the time for which the bot has been offline, which is held against no player."""

import json

from bot.store.database import Database

# The clock notes at least once an hour that the bot is there. A longer gap means that the machine was suspended.
LONGEST_GAP = 3600 + 90


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._offline, self._noted_at, self._online = 0.0, 0.0, False

    async def load(self, now: float) -> None:
        self._offline, self._noted_at = json.loads(await self._database.recall("offline") or f"[0, {now}]")

    def offline(self, now: float) -> float:
        """In seconds, since the database was made."""
        gap = max(0.0, now - self._noted_at)
        return self._offline + (0 if self._online and gap <= LONGEST_GAP else gap)

    def note(self, now: float, *, online: bool) -> None:
        self._offline, self._noted_at, self._online = self.offline(now), now, online

    async def save(self) -> None:
        await self._database.remember("offline", json.dumps([self._offline, self._noted_at]))
