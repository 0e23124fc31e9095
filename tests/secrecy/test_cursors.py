"""A cursor keeps its statement. Freed on the event loop, it would reset that under another command."""

import sqlite3

import aiosqlite

from tests.support.game import ship


async def test_no_command_takes_a_cursor_out_of_the_databases_thread(game, monkeypatch):
    execute, results = aiosqlite.Connection._execute, []

    async def noting(*arguments, **options):
        results.append(await execute(*arguments, **options))
        return results[-1]

    monkeypatch.setattr(aiosqlite.Connection, "_execute", noting)
    await game.start([ship("Red", "Lantern"), ship("Blue", "Wraith", x=10)])
    assert results and not any(isinstance(result, sqlite3.Cursor) for result in results)
