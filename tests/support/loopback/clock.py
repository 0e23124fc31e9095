"""One clock for the fake and the bot's process, which a test can put forward rather than wait."""

import mmap
import selectors
import struct
import time
from datetime import UTC, datetime

import discord

_SHIFT = struct.Struct("d")
_real_time, _real_monotonic = time.time, time.monotonic


class Clock:
    """Real time plus a shift, which is kept in a file that both processes map into memory."""

    def __init__(self, path):
        self.path = path
        with path.open("a+b") as file:
            file.truncate(_SHIFT.size)
            self._memory = mmap.mmap(file.fileno(), _SHIFT.size)
        self._shift = memoryview(self._memory).cast(_SHIFT.format)

    def now(self):
        return _real_time() + self._shift[0]

    def utcnow(self):
        return datetime.fromtimestamp(self.now(), UTC)

    def jump(self, seconds):
        """To a connected bot, a jump of a minute or more is a dead gateway. See `BotProcess.run_until`."""
        self._shift[0] += seconds

    def install(self):
        """Makes it this process's clock, timers included. Call it before importing the bot."""
        time.time, discord.utils.utcnow = self.now, self.utcnow
        time.monotonic = lambda: _real_monotonic() + self._shift[0]
        selectors.DefaultSelector = _WakefulSelector

    def close(self):
        self._shift.release()
        self._memory.close()


class _WakefulSelector(selectors.DefaultSelector):
    """Lets an idle event loop notice a jump."""

    def select(self, timeout=None):
        return super().select(0.02 if timeout is None else min(timeout, 0.02))
