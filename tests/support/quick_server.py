"""The simulated server for tests that type thousands of commands."""

import logging
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from unittest.mock import patch

from bot.demo.server import simulate


@asynccontextmanager
async def quick_server(database):
    """A server that does not idle between commands, and a read-only connection to its database."""
    async with simulate(database) as server:
        server.env._settle_internal = partial(server.env._settle_internal, idle=0.001)
        # The simulator would wait out in real time the timer that paces new DMs.
        with (
            patch("bot.delivery.dms.PACE", 0),
            closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection,
        ):
            yield server, connection


@contextmanager
def scenes_for_images():
    """An image is a function of its scene alone, and the scene is far cheaper to make."""

    def described(subject):
        return repr(subject).encode()

    def replayed(frames, bounds):
        return described((list(frames), bounds))

    with (
        patch.multiple("bot.delivery.packing", draw_map=described, draw_sheet=described, draw_star_map=described),
        patch("bot.render.player.war.replays.draw_replay", replayed),
    ):
        yield


def contents(connection):
    """Every row of every table."""
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
    return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables}


@contextmanager
def logged_errors():
    errors, handler = [], logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    try:
        yield errors
    finally:
        logging.getLogger().removeHandler(handler)
