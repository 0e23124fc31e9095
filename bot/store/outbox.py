"""Messages that are owed, and the receipts of those that were sent."""

import json
import secrets
from collections.abc import Sequence

from aiosqlite import Connection

from bot.store.database import Database, execute_many
from bot.store.records import Owed, Receipt, Waiting

# The audience of sent messages that are to be marked void or, if they have a `question`, only to lose their buttons.
# Their receipts say where they are.
VOIDED = "voided"
_WAITING = "FROM outbox INDEXED BY outbox_waiting WHERE campaign_id = ? AND audience = ? AND body IS NOT NULL"


async def add(sql: Connection, campaign: int, messages: Sequence[Owed]) -> None:
    await execute_many(
        sql,
        "INSERT INTO outbox (campaign_id, nonce, audience, body, file, battle, turn, question) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(campaign, secrets.token_hex(8), *message) for message in messages],
    )


async def void_turn(sql: Connection, campaign: int, battle: int, turn: int) -> None:
    await sql.execute_fetchall(
        "UPDATE outbox SET audience = ?, body = x'', file = NULL, turn = NULL "
        "WHERE campaign_id = ? AND battle = ? AND turn >= ?",
        (VOIDED, campaign, battle, turn),
    )


async def settle(sql: Connection, campaign: int, questions: Sequence[int]) -> None:
    await execute_many(
        sql,
        "UPDATE outbox SET audience = ?, body = x'', file = NULL WHERE campaign_id = ? AND question = ?",
        [(VOIDED, campaign, question) for question in questions],
    )


async def retire(sql: Connection, campaign: int, turns: Sequence[tuple[int, int]]) -> None:
    """What the sides were sent in these turns of these battles loses its buttons, as a settled question does."""
    await execute_many(
        sql,
        "UPDATE outbox SET audience = ?, body = x'', question = -1 "
        "WHERE campaign_id = ? AND battle = ? AND turn = ? AND audience LIKE 'side:%' AND body IS NULL",
        [(VOIDED, campaign, *turn) for turn in turns],
    )


async def drop(sql: Connection, campaign: int, audience: str) -> None:
    await sql.execute_fetchall("DELETE FROM outbox WHERE campaign_id = ? AND audience = ?", (campaign, audience))


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def audiences(self) -> list[tuple[int, str]]:
        return await self._database.read("SELECT DISTINCT campaign_id, audience FROM outbox WHERE body IS NOT NULL")

    async def waiting(self, campaign: int, audience: str, after: int, most: int) -> list[Waiting]:
        columns = "id, nonce, body, ifnull(length(file), 0), receipts, question"
        query = f"SELECT {columns} {_WAITING} AND id > ? ORDER BY id LIMIT ?"
        rows = await self._database.read(query, campaign, audience, after, most)
        return [
            Waiting(id_, nonce, body, file_size, [Receipt(*entry) for entry in json.loads(receipts)], question)
            for id_, nonce, body, file_size, receipts, question in rows
        ]

    async def file(self, message: Waiting) -> bytes | None:
        if not message.file_size:
            return None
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
