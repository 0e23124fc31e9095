import asyncio
import os
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from importlib import import_module, resources
from types import SimpleNamespace

import pytest

from bot.basics.errors import HostError, NotSaved
from bot.store import database as module
from bot.store.database import APPLICATION_ID, Database, migrations, version_of

RELEASED = migrations()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a new folder #1" / "bogey.db"


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_the_first_start_creates_a_safe_and_private_file(path):
    async with opened(path) as database:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await database.execute(f"PRAGMA {name}"))[0][0] for name in pragmas] == ["wal", 2, 1]
        assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in path.parent.glob("bogey.db-*"))
    assert version_of(path) == len(RELEASED)
    assert os.name == "nt" or not path.stat().st_mode & 0o077
    assert not list(path.parent.glob("*.bak"))


def test_migrations_are_numbered_without_gaps():
    names = sorted(file.name for file in (resources.files("bot.store") / "migrations").glob("[!_]*"))
    assert [name[:5] for name in names] == [f"{number:04}_" for number in range(1, len(RELEASED) + 1)]


async def test_an_older_database_is_copied_and_then_migrated(path, monkeypatch):
    async with opened(path) as database:
        await database.remember("kept", "yes")
    monkeypatch.setattr(module, "migrations", lambda: [*RELEASED, "ALTER TABLE meta ADD COLUMN note TEXT"])
    async with opened(path) as database:
        assert await database.read("SELECT value, note FROM meta") == [("yes", None)]
    [copy] = path.parent.glob("*.bak")
    assert (version_of(copy), version_of(path)) == (len(RELEASED), len(RELEASED) + 1)

    monkeypatch.undo()
    async with opened(copy) as before:
        assert await before.read("SELECT * FROM meta") == [("kept", "yes")]


async def test_a_migration_may_be_a_python_module(path, tmp_path, monkeypatch):
    async with opened(path) as database:
        await database.remember("kept", "yes")
    folder = shutil.copytree(resources.files("bot.store") / "migrations", tmp_path / "migrations")
    step = 'def migrate(connection):\n    connection.execute("UPDATE meta SET value = upper(value)")\n'
    (folder / f"{len(RELEASED) + 1:04}_shout.py").write_text(step)
    monkeypatch.setattr(module, "resources", SimpleNamespace(files=lambda _: tmp_path))
    monkeypatch.setattr(import_module("bot.store.migrations"), "__path__", [str(folder)])
    async with opened(path) as database:
        assert await database.recall("kept") == "YES"
        assert await database.read("PRAGMA user_version") == [(len(RELEASED) + 1,)]


def failing_step(connection):
    connection.execute("DELETE FROM meta")
    raise KeyError


@pytest.mark.parametrize("step", ["DELETE FROM meta; DROP TABLE absent", failing_step], ids=["SQL", "Python"])
async def test_a_migration_that_fails_leaves_the_old_version_whole(path, monkeypatch, step):
    async with opened(path) as database:
        await database.remember("kept", "yes")
    monkeypatch.setattr(module, "migrations", lambda: [*RELEASED, step])
    with pytest.raises(HostError):
        await Database(path).open()
    monkeypatch.undo()
    async with opened(path) as database:
        assert await database.recall("kept") == "yes"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"CREATE TABLE t (x); PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999", "newer"),
        (f"PRAGMA journal_mode = WAL; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999", "newer"),
        ("CREATE TABLE recipes (x)", "another program"),
        ("CREATE TABLE recipes (x); PRAGMA user_version = 1", "another program"),
        ("CREATE TABLE recipes (x); PRAGMA user_version = 40", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(path, script, cause):
    run_sql(path, script)
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_what_is_no_database_is_refused_untouched(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Admiral, " * 100)
    for path in (letter, tmp_path, letter / "bogey.db"):
        with pytest.raises(HostError):
            await Database(path).open()
    assert letter.read_text() == "Dear Admiral, " * 100


async def test_too_old_a_sqlite_is_named(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(HostError, match="SQLite"):
        await Database(path).open()


async def test_a_reader_never_sees_half_a_transaction_and_a_failed_one_leaves_nothing(path):
    async with opened(path) as database:
        with pytest.raises(ZeroDivisionError):
            async with database.transaction() as sql:
                await sql.execute_fetchall("INSERT INTO meta VALUES ('half', 'done')")
                assert await database.recall("half") is None
                raise ZeroDivisionError
        await database.remember("next", "command")
        assert await database.read("SELECT key FROM meta") == [("next",)]


async def test_a_transaction_cancelled_at_any_point_is_whole_or_absent_and_takes_no_other_with_it(path):
    async with opened(path) as database:

        async def write(name, cancel_at):
            if cancel_at == 0:
                asyncio.current_task().cancel()
            async with database.transaction() as sql:
                for step in (1, 2):
                    await sql.execute_fetchall("INSERT INTO meta VALUES (?, ?)", (f"{name} {step}", name))
                    if cancel_at == step:
                        asyncio.current_task().cancel()

        points = {"at the start": 0, "first": None, "half way": 1, "second": None, "in the commit": 2}
        await asyncio.gather(*(write(*point) for point in points.items()), return_exceptions=True)
        written = dict(await database.read("SELECT value, count(*) FROM meta GROUP BY value"))
        assert written == {"first": 2, "second": 2, "in the commit": 2}


async def test_closing_waits_for_the_transactions_that_have_been_asked_for(path):
    async with opened(path) as database:
        await asyncio.gather(database.remember("one", "1"), database.remember("two", "2"), database.close())
    async with opened(path) as database:
        assert await database.recall("two") == "2"


async def test_a_full_database_saves_nothing_and_recovers(path):
    async with opened(path) as database:
        await database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(NotSaved):
            await database.remember("large", "x" * 100_000)
        await database.remember("small", "x")
        assert await database.read("SELECT key FROM meta") == [("small",)]
