"""Kills the real process while it migrates a database of format 1, and compares the next start with an unbroken one."""

import asyncio
import gzip
import random
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from bot.store.database import migrations
from tests.support.loopback.fake import fake_discord, until
from tests.support.loopback.process import BotProcess
from tests.support.stored import FIXTURES

ORIGINAL = FIXTURES / "format-1" / "database.sqlite3"
COPIES = 100  # of each stored turn, so that there is time for a kill to land


def _contents(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        rows["turns"] = [(*row, gzip.decompress(data)) for *row, data in rows["turns"]]
        return connection.execute("PRAGMA user_version").fetchone()[0], rows


def _lengthened(folder):
    path = shutil.copy(ORIGINAL, Path(tempfile.mkdtemp(dir=folder)))
    with closing(sqlite3.connect(path)) as connection, connection:
        turns = connection.execute("SELECT * FROM turns").fetchall()
        later = [(*key, turn + 100 * n, data) for n in range(1, COPIES) for *key, turn, data in turns]
        connection.executemany("INSERT INTO turns VALUES (?, ?, ?, ?)", later)
    return path


def _in_format_2(folder, database):
    """Each step of a migration is a transaction of its own, so a kill between two leaves a whole database."""
    path = shutil.copy(database, Path(tempfile.mkdtemp(dir=folder)))
    with closing(sqlite3.connect(path)) as connection, connection:
        migrations()[1](connection)
        connection.execute("PRAGMA user_version = 2")
    return _contents(path)


def _host(fake, folder, database):
    """With a bad token the process ends by itself, just after the migration."""
    bot = BotProcess(fake, Path(tempfile.mkdtemp(dir=folder)), token="OTAw.revoked.token")
    shutil.copy(database, bot.database)
    return bot


def _left_by_the_kill(bot):
    """Read from a copy, so that the recovery is the bot's own."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(bot.database.parent, copy, dirs_exist_ok=True)
        return _contents(Path(copy) / bot.database.name)


async def run(folder, kills, seed):
    dice, counts, database = random.Random(seed), Counter(), _lengthened(folder)
    async with fake_discord() as fake:
        async with _host(fake, folder, database) as twin:
            await twin.launch_as_far_as_the_database()
            began = time.monotonic()
            await until(lambda: twin.query("PRAGMA user_version") == [(len(migrations()),)])
            lasts = time.monotonic() - began
            await twin.exit_status()
        before, between, after = _contents(database), _in_format_2(folder, database), _contents(twin.database)
        assert before != between != after
        for _ in range(kills):
            async with _host(fake, folder, database) as bot:
                await bot.launch_as_far_as_the_database()
                await asyncio.sleep(dice.uniform(0, lasts))
                await bot.kill()
                left = _left_by_the_kill(bot)
                counts.update(["kills", "kills just after one" if left == after else "kills during a migration"])
                counts["kills between a migration's steps"] += left == between
                counts["FAULT: migrations half done"] += left not in (before, between, after)
                await bot.launch()
                await bot.exit_status()
            counts["FAULT: migrations unlike the twin's"] += _contents(bot.database) != after
            counts["FAULT: copies unlike the original"] += _contents(f"{bot.database}.v1.bak") != before
    return counts
