"""Messages that are owed, and the receipts of those that were sent."""

import json
import secrets
from collections.abc import Sequence

from aiosqlite import Connection

from bot.store.database import Database, execute_many
from bot.store.records import Owed, Receipt, Waiting

# The audience of sent messages that are to be marked void. Their receipts say where they are.
VOIDED = "voided"
_WAITING = "FROM outbox INDEXED BY outbox_waiting WHERE campaign_id = ? AND audience = ? AND body IS NOT NULL"
# A small file comes with its message. A large one is read only when it is about to be sent.
_COLUMNS = "id, nonce, body, length(file) IS NOT NULL, iif(length(file) < 16384, file, NULL), receipts"


async def add(sql: Connection, campaign: int, messages: Sequence[Owed]) -> None:
    await execute_many(
        sql,
        "INSERT INTO outbox (campaign_id, nonce, audience, body, file, battle, turn) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(campaign, secrets.token_hex(8), *message) for message in messages],
    )


async def void_turn(sql: Connection, campaign: int, battle: int, turn: int) -> None:
    await sql.execute_fetchall(
        "UPDATE outbox SET audience = ?, body = x'', file = NULL, turn = NULL "
        "WHERE campaign_id = ? AND battle = ? AND turn >= ?",
        (VOIDED, campaign, battle, turn),
    )


def _waiting(id_: int, nonce: str, body: bytes, has_file: int, file: bytes | None, receipts: str) -> Waiting:
    return Waiting(id_, nonce, body, bool(has_file), file, [Receipt(*entry) for entry in json.loads(receipts)])


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def audiences(self) -> list[tuple[int, str]]:
        return await self._database.read("SELECT DISTINCT campaign_id, audience FROM outbox WHERE body IS NOT NULL")

    async def waiting(self, campaign: int, audience: str, after: int, most: int) -> list[Waiting]:
        query = f"SELECT {_COLUMNS} {_WAITING} AND id > ? ORDER BY id LIMIT ?"
        return [_waiting(*row) for row in await self._database.read(query, campaign, audience, after, most)]

    async def file(self, message: Waiting) -> bytes | None:
        if message.small_file is not None or not message.has_file:
            return message.small_file
        rows = await self._database.read("SELECT file FROM outbox WHERE id = ?", message.id)
        return rows[0][0] if rows else None

    async def warnings(self) -> dict[tuple[int, str], str]:
        rows = await self._database.read("SELECT campaign_id, topic, problem FROM warnings")
        return {(campaign, topic): problem for campaign, topic, problem in rows}

    async def warn(self, campaign: int, topic: str, problem: str, messages: Sequence[Owed]) -> None:
        async with self._database.transaction() as sql:
            await sql.execute_fetchall("INSERT OR REPLACE INTO warnings VALUES (?, ?, ?)", (campaign, topic, problem))
            await add(sql, campaign, messages)

    async def record(self, message: int, receipts: Sequence[Receipt], done: bool) -> bool:
        """Adds receipts. False if the message was voided while it was being sent, so it is due again."""
        rows = await self._database.execute(
            "UPDATE outbox SET receipts = (SELECT json_group_array(json(value)) FROM "
            "(SELECT value FROM json_each(outbox.receipts) UNION SELECT value FROM json_each(:new))), "
            "body = iif(audience = :voided, x'', iif(:done, NULL, body)), file = iif(:done, NULL, file) "
            "WHERE id = :id RETURNING audience",
            {"new": json.dumps(receipts), "voided": VOIDED, "done": done, "id": message},
        )
        return all(row[0] != VOIDED for row in rows)

    async def forget(self, message: Waiting) -> None:
        """Closes a voided message, unless a send that was in flight has added a receipt meanwhile."""
        await self._database.execute(
            "UPDATE outbox SET body = NULL WHERE id = ? AND json_array_length(receipts) = ?",
            (message.id, len(message.receipts)),
        )
