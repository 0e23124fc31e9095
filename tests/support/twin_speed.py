"""Makes twin games cheaper: one thread, and a real database that does not wait for the disk."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from unittest.mock import patch

from bot.basics.workers import Workers
from bot.service.recording import Recording


class _Connection:
    """As much of aiosqlite's as the store uses."""

    def __init__(self, real):
        self._real = real

    async def executescript(self, script):
        self._real.executescript(f"{script}; PRAGMA synchronous = OFF")

    async def execute_fetchall(self, statement, values=()):
        return self._real.execute(statement, values).fetchall()

    async def executemany(self, statement, rows):
        self._real.executemany(statement, rows).close()
        return _Cursor()

    async def commit(self):
        self._real.commit()

    async def rollback(self):
        self._real.rollback()


class _Cursor:
    async def close(self):
        pass


@asynccontextmanager
async def _connect(path, **options):
    with closing(sqlite3.connect(path, **options)) as real:
        yield _Connection(real)


async def _at_once(_workers, _server, job):
    return job()


@contextmanager
def one_thread():
    """No command is too heavy for the event loop, so none is begun there and then again in a worker."""
    with (
        patch("aiosqlite.connect", _connect),
        patch.object(Workers, "run", _at_once),
        patch.object(Recording, "weigh", lambda _recording, _size: None),
    ):
        yield
