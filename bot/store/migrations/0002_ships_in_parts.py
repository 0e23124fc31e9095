"""Format 2: a ship is its design, condition, motion and orders, and locks name their holders."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress

from bot.formats.older import format1
from bot.formats.zips import pack, unpack


def migrate(connection: sqlite3.Connection) -> None:
    _convert(connection, "campaigns", "reserves", format1.reserves)
    _convert(connection, "battles", "state", format1.battle)
    _convert(connection, "turns", "data", lambda data: pack(format1.battle(unpack(data))))


def _convert(connection: sqlite3.Connection, table: str, column: str, convert: Callable[[bytes], bytes]) -> None:
    for (row,) in connection.execute(f"SELECT rowid FROM {table}").fetchall():
        [(old,)] = connection.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,))
        # A damaged document stays as it is. It then stops its own campaign, and no other.
        with suppress(*format1.UNREADABLE, zlib.error):
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (convert(old), row))
