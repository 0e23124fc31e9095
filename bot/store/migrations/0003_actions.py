"""Format 3: a log of actions, ids for sides, and enough of each battle in its campaign to choose it unloaded."""

import json
import secrets
import sqlite3
import zlib
from contextlib import suppress

from bot.formats.older import format2
from bot.formats.zips import pack, unpack

_TABLES = (
    """CREATE TABLE actions (
        id INTEGER PRIMARY KEY,
        campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        battle INTEGER,
        lines BLOB NOT NULL
    ) STRICT""",
    "CREATE INDEX actions_by_battle ON actions (campaign_id, battle)",
    # The number of the question that a message asks, so that it can lose its buttons once that is settled.
    "ALTER TABLE outbox ADD COLUMN question INTEGER",
)


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _TABLES:
        connection.execute(statement)
    for (campaign,) in connection.execute("SELECT id FROM campaigns").fetchall():
        # A damaged document stays as it is. It then stops its own campaign, and no other.
        with suppress(*format2.UNREADABLE):
            _convert(connection, campaign)


def _convert(connection: sqlite3.Connection, campaign: int) -> None:
    [(roster, reserves)] = connection.execute("SELECT state, reserves FROM campaigns WHERE id = ?", (campaign,))
    upgrade = format2.Upgrade(roster, reserves)
    for (number,) in connection.execute("SELECT number FROM battles WHERE campaign_id = ?", (campaign,)).fetchall():
        with suppress(*format2.UNREADABLE):
            _convert_battle(connection, upgrade, (campaign, number))
    for side, text in upgrade.notices():
        connection.execute(
            "INSERT INTO outbox (campaign_id, audience, nonce, body) VALUES (?, ?, ?, ?)",
            (campaign, f"side:{side}", secrets.token_hex(8), json.dumps({"text": text}).encode()),
        )
    connection.execute("UPDATE campaigns SET state = ?, reserves = ? WHERE id = ?", (*upgrade.documents(), campaign))


def _convert_battle(connection: sqlite3.Connection, upgrade: format2.Upgrade, key: tuple[int, int]) -> None:
    [(state,)] = connection.execute("SELECT state FROM battles WHERE campaign_id = ? AND number = ?", key)
    state, renames = upgrade.battle(state)
    connection.execute("UPDATE battles SET state = ? WHERE campaign_id = ? AND number = ?", (state, *key))
    turns = connection.execute("SELECT rowid FROM turns WHERE campaign_id = ? AND battle = ?", key).fetchall()
    for row in turns if renames else ():
        [(data,)] = connection.execute("SELECT data FROM turns WHERE rowid = ?", row)
        with suppress(*format2.UNREADABLE, zlib.error):
            connection.execute(
                "UPDATE turns SET data = ? WHERE rowid = ?", (pack(format2.turn(unpack(data), renames)), *row)
            )
