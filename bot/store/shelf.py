"""Reads one campaign's documents as a command comes to need them, in whichever process the command is at work."""

import sqlite3
from typing import Any

from bot.basics.errors import Refusal
from bot.model.history import AuditRow, History, Logged, Packed

AUDIT = "at, user_id, command, options, battle, turn"


class Shelf:
    def __init__(self, connection: sqlite3.Connection, campaign: int) -> None:
        self._connection, self._campaign = connection, campaign

    def _rows(self, columns: str, table: str, rest: str = "", *values: int) -> list[Any]:
        query = f"SELECT {columns} FROM {table} WHERE campaign_id = ? {rest}"
        return self._connection.execute(query, (self._campaign, *values)).fetchall()

    def header(self) -> tuple[bytes, bytes]:
        """The roster and the reserves."""
        query = "SELECT state, reserves FROM campaigns WHERE id = ?"
        for state, reserves in self._connection.execute(query, (self._campaign,)).fetchall():
            return state, reserves
        raise Refusal("That campaign has just been deleted.")

    def battle(self, number: int) -> bytes:
        [(state,)] = self._rows("state", "battles", "AND number = ?", number)
        return bytes(state)

    def turn(self, battle: int, turn: int) -> bytes | None:
        return next(
            (data for (data,) in self._rows("data", "turns", "AND battle = ? AND turn = ?", battle, turn)), None
        )

    def rolls(self, battle: int) -> list[Packed]:
        rows = self._rows("battle, turn, data", "rolls", "AND battle = ? ORDER BY turn, id", battle)
        return [Packed(*row) for row in rows]

    def log(self, battle: int) -> list[Logged]:
        return [Logged(*row) for row in self._rows("battle, lines", "actions", "AND battle = ? ORDER BY id", battle)]

    def audit(self, battle: int) -> list[AuditRow]:
        return [AuditRow(*row) for row in self._rows(AUDIT, "audit", "AND battle = ? ORDER BY id", battle)]

    def history(self) -> History:
        return History(
            dict(self._rows("number, state", "battles", "ORDER BY number")),
            [Packed(*row) for row in self._rows("battle, turn, data", "turns", "ORDER BY battle, turn")],
            [Packed(*row) for row in self._rows("battle, turn, data", "rolls", "ORDER BY battle, turn, id")],
            [AuditRow(*row) for row in self._rows(AUDIT, "audit", "ORDER BY id")],
            [Logged(*row) for row in self._rows("battle, lines", "actions", "ORDER BY id")],
        )
