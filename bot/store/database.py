"""The SQLite file: opening, migrating, and one transaction at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from importlib import import_module, resources
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import FileLock, Timeout

from bot.basics.errors import HostError, NotSaved
from bot.basics.logs import report_error

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"BOGY")
OLDEST_SQLITE = (3, 37)  # for STRICT tables
_SETTINGS = (
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216"
)
Migration = str | Callable[[sqlite3.Connection], None]


def migrations() -> list[Migration]:
    """Each is a script of SQL, or a module's `migrate(connection)`, which must neither commit nor run a script."""
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [
        file.read_text("utf-8")
        if file.name.endswith(".sql")
        else import_module(f"bot.store.migrations.{file.name.removesuffix('.py')}").migrate
        for file in files
        if file.name[0].isdigit() and file.name.endswith((".sql", ".py"))
    ]


def _migrate(path: Path, number: int, step: Migration) -> None:
    """The step and its number are one transaction, which closing rolls back if it is unfinished."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"{_SETTINGS}; BEGIN; {step if isinstance(step, str) else ''}")
        if callable(step):
            try:
                step(connection)
            except Exception as error:
                reference = report_error(log, f"migration {number}", error)
                raise HostError(
                    f"Cannot migrate {path} to format {number} (error {reference}). Nothing is lost."
                ) from None
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {number}")
        connection.commit()


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


@contextmanager
def consistently(connection: sqlite3.Connection) -> Iterator[None]:
    """All that is read within it is of one moment."""
    connection.execute("BEGIN")
    try:
        yield
    finally:
        connection.rollback()


def scan(path: Path, query: str, *values: object) -> Iterator[Any]:
    """Rows one at a time, whether or not the bot runs."""
    with read_only(path) as connection:
        yield from connection.execute(query, values)


def version_of(path: Path) -> int:
    """How many migrations the file has had. One that this release must not touch is refused."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HostError(f"Bogey needs SQLite 3.37 or newer, and this Python has {sqlite3.sqlite_version}.")
    if not path.exists():
        return 0
    try:
        with read_only(path) as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            owner = connection.execute("PRAGMA application_id").fetchone()[0]
            tables = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    except sqlite3.Error as error:
        raise HostError(f"Cannot read the database {path}: {error}.") from None
    if (tables or version) and owner != APPLICATION_ID:
        raise HostError(f"{path} is another program's database. Set `database` to another file.")
    if version > len(migrations()):
        raise HostError(f"The database {path} is from a newer version of Bogey. Upgrade Bogey; nothing was changed.")
    return version


def check_integrity(path: Path) -> None:
    try:
        with read_only(path) as connection:
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise HostError(f"The database {path} is damaged ({' '.join(verdict.split())}). Restore a backup.")


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, safe while the bot runs. The target appears whole or not at all."""
    unfinished = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        with read_only(source) as original, closing(sqlite3.connect(unfinished)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        unfinished.replace(target)
    except (sqlite3.Error, OSError) as error:
        if unfinished.is_file():
            unfinished.unlink()
        raise HostError(f"Cannot copy the database to {target}: {error}.") from None


async def execute_many(sql: aiosqlite.Connection, statement: str, rows: Sequence[Sequence[object]]) -> None:
    if len(rows) == 1:  # This is one trip to the database's thread, and a cursor takes two.
        await sql.execute_fetchall(statement, rows[0])
    elif rows:
        cursor = await sql.executemany(statement, rows)
        await cursor.close()  # if left to be freed on the event loop, it resets a statement that may be running


class Database:
    _writer: aiosqlite.Connection
    # Reads have a connection of their own, so that they never wait for a write.
    _reader: aiosqlite.Connection
    _light_reader: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = AsyncExitStack()
        self._writing = asyncio.Lock()
        self._is_open = False

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        if self._is_open:
            return
        try:
            await self._open()
            self._is_open = True
        except BaseException as error:
            await self.close()
            if isinstance(error, Timeout):
                raise HostError(f"Another Bogey process is using {self.path}. Stop it first.") from None
            if isinstance(error, sqlite3.Error | OSError):
                raise HostError(f"Cannot open the database {self.path}: {error}.") from None
            raise

    async def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        self._held.enter_context(lock)
        version, steps = version_of(self.path), migrations()
        if version:
            check_integrity(self.path)
        elif self.path.exists():
            log.warning("The database %s is empty, so there are no campaigns", self.path)
        if 0 < version < len(steps):
            copy_database(self.path, self.path.with_name(f"{self.path.name}.v{version}.bak"))
        if not self.path.exists():
            self.path.touch(0o600)  # it holds every secret of every campaign
        for number, step in enumerate(steps[version:], version + 1):
            await asyncio.to_thread(_migrate, self.path, number, step)
        self._writer = await self._held.enter_async_context(aiosqlite.connect(self.path, isolation_level=None))
        await self._writer.executescript(_SETTINGS)
        self._reader = await self._held.enter_async_context(aiosqlite.connect(self.path))
        self._light_reader = self._held.enter_context(read_only(self.path))

    async def close(self) -> None:
        """The writes that are queued are made first."""
        self._is_open = False
        async with self._writing:
            await self._held.aclose()

    @asynccontextmanager
    async def _sole_writer(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing:
            try:
                yield self._writer
            except sqlite3.OperationalError as error:
                raise NotSaved from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """All of the block is written, or none. Use `execute_fetchall` and `execute_many`, which leave no cursor."""
        async with self._sole_writer() as sql:
            try:
                await sql.execute_fetchall("BEGIN")
                yield sql
                await sql.commit()
            except BaseException:  # a cancellation too
                await sql.rollback()
                raise

    async def execute(self, statement: str, values: Sequence[object] | dict[str, object] = ()) -> list[Any]:
        """One statement, as a transaction of its own."""
        async with self._sole_writer() as sql:
            return list(await sql.execute_fetchall(statement, values))

    async def read(self, query: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(query, values))

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """For a command that is at work in the event loop, and so cannot await. In WAL mode no write holds it up."""
        with consistently(self._light_reader):
            yield self._light_reader

    async def erase_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        with suppress(NotSaved):  # the deletion stands, and the next checkpoint erases them
            await self.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def recall(self, key: str) -> str | None:
        rows = await self.read("SELECT value FROM meta WHERE key = ?", key)
        return rows[0][0] if rows else None

    async def remember(self, key: str, value: str) -> None:
        await self.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
