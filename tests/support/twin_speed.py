"""Makes twin games cheaper: one thread, a real database that does not wait for the disk, and less parsing."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from unittest.mock import patch

from bot.model.documents import BATTLE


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


class _Battles:
    """Reading the battle is a quarter of a game's time, and half of the commands leave it as they found it."""

    dump_json = BATTLE.dump_json

    def __init__(self):
        self._state = self._battle = None

    def validate_json(self, state):
        if state != self._state or BATTLE.dump_json(self._battle) != state:
            self._state, self._battle = state, BATTLE.validate_json(state)
        return self._battle


async def _at_once(work, heavy):
    return work()


@contextmanager
def one_thread():
    with patch("aiosqlite.connect", _connect), patch("bot.service.transactions._compute", _at_once):
        yield


def less_parsing():
    return patch("bot.service.working_copy.BATTLE", _Battles())
