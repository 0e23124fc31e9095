"""Campaigns, their battles and their history."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from aiosqlite import Connection

from bot.basics.text import grouped
from bot.model.history import AuditRow
from bot.store import outbox
from bot.store.database import Database, execute_many, scan
from bot.store.records import Changes
from bot.store.shelf import AUDIT

NOBODY = 1  # stands for a person who was erased: no one has this id


def each_document(database: Path, finished: bool) -> Iterator[tuple[int, str, int | None, bytes]]:
    """Its campaign, its kind, a battle's number, and the document."""
    return scan(
        database,
        "SELECT id, 'roster', NULL, state FROM campaigns "
        "UNION ALL SELECT id, 'reserves', NULL, reserves FROM campaigns "
        "UNION ALL SELECT campaign_id, 'battle', number, state FROM battles WHERE ? OR NOT finished",
        finished,
    )


class CampaignStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read = database.read

    async def headers(self) -> dict[int, bytes]:
        return dict(await self._read("SELECT id, state FROM campaigns"))

    async def audit(self, campaign: int, latest: int = -1) -> list[AuditRow]:
        rows = await self._read(
            f"SELECT {AUDIT} FROM audit WHERE campaign_id = ? ORDER BY id DESC LIMIT ?", campaign, latest
        )
        return [AuditRow(*row) for row in reversed(rows)]

    async def alarms(self) -> list[tuple[int, int, int, int]]:
        """Campaign, battle and time of every deadline or reminder, and when it was last checked."""
        return await self._read(
            "SELECT campaign_id, number, wake_at, coalesce(CAST(value AS INTEGER), wake_at) FROM battles "
            "LEFT JOIN meta ON key = printf('checked:%d:%d', campaign_id, number) WHERE wake_at IS NOT NULL"
        )

    async def note_check(self, campaign: int, battle: int, at: float) -> None:
        await self._database.execute(
            "INSERT OR REPLACE INTO meta SELECT printf('checked:%d:%d', id, ?), ? FROM campaigns WHERE id = ?",
            (battle, int(at), campaign),
        )

    async def removals(self) -> dict[int, int]:
        """When the bot was found to be off each server that still has data."""
        return dict(json.loads(await self._database.recall("removals") or "[]"))

    async def note_removals(self, removals: Mapping[int, int]) -> None:
        await self._database.remember("removals", json.dumps(list(removals.items())))

    async def people(self, campaign: int) -> set[int]:
        """Everyone whom the audit log names, for a campaign whose own list cannot be read."""
        rows = await self.audit(campaign)
        named = {int(id_) for row in rows for id_ in re.findall(r"\b(?:player|user):([0-9]{1,20})\b", row.options)}
        return named | {row.user_id for row in rows if row.user_id}

    async def mentioning(self, person: int) -> set[int]:
        """The campaigns whose audit log or messages hold the person's id."""
        rows = await self._read(
            "SELECT campaign_id FROM audit WHERE user_id = ?1 OR instr(options, ?1) "
            "UNION SELECT campaign_id FROM outbox WHERE instr(receipts, ?1) OR instr(body, ?1) "
            "UNION SELECT campaign_id FROM actions WHERE instr(lines, ?1) "
            "UNION SELECT campaign_id FROM warnings WHERE instr(topic || problem, ?1)",
            person,
        )
        return {campaign for (campaign,) in rows}

    async def erase_person(self, person: int, rosters: Mapping[int, bytes]) -> None:
        """`rosters` are those of their campaigns, without them."""
        async with self._database.transaction() as sql:
            for campaign, roster in rosters.items():
                await _write(campaign, Changes(campaign=roster), sql)
            for statement in (
                "UPDATE audit SET user_id = :nobody WHERE user_id = :person",
                "UPDATE audit SET options = replace(options, :person, :nobody) WHERE instr(options, :person)",
                "UPDATE actions SET lines = CAST(replace(lines, :person, :nobody) AS BLOB) WHERE instr(lines, :person)",
                "DELETE FROM outbox WHERE audience = 'person:' || :person",
                "UPDATE outbox SET body = CAST(replace(body, :person, :nobody) AS BLOB) WHERE instr(body, :person)",
                "UPDATE outbox SET receipts = (SELECT json_group_array(json(value)) FROM json_each(outbox.receipts) "
                "WHERE NOT instr(value, :person)) WHERE instr(receipts, :person)",
                "DELETE FROM warnings WHERE instr(topic || problem, :person)",
            ):
                await sql.execute_fetchall(statement, {"person": person, "nobody": NOBODY})
        await self._database.erase_log()

    async def create(self, changes: Changes) -> int:
        async with self._database.transaction() as sql:
            [(campaign,)] = await sql.execute_fetchall(
                "INSERT INTO campaigns (state, reserves) VALUES (x'', x'') RETURNING id"
            )
            await _write(campaign, changes, sql)
            return int(campaign)

    async def commit(self, campaign: int, changes: Changes) -> None:
        async with self._database.transaction() as sql:
            await _write(campaign, changes, sql)

    async def delete(self, campaign: int) -> None:
        async with self._database.transaction() as sql:
            await sql.execute_fetchall("DELETE FROM campaigns WHERE id = ?", (campaign,))
            await sql.execute_fetchall("DELETE FROM meta WHERE key LIKE ?", (f"checked:{campaign}:%",))
        await self._database.erase_log()


async def _write(campaign: int, changes: Changes, sql: Connection) -> None:
    async def insert(into: str, rows: Sequence[tuple[object, ...]]) -> None:
        await execute_many(sql, f"INSERT INTO {into}", [(campaign, *row) for row in rows])

    if changes.campaign or changes.reserves:
        await sql.execute_fetchall(
            "UPDATE campaigns SET state = coalesce(?, state), reserves = coalesce(?, reserves) WHERE id = ?",
            (changes.campaign, changes.reserves, campaign),
        )
    for battle, turn in changes.undone:
        where = "WHERE campaign_id = ? AND battle = ? AND turn >= ?"
        await sql.execute_fetchall(f"DELETE FROM turns {where}", (campaign, battle, turn - 1))
        await sql.execute_fetchall(f"DELETE FROM rolls {where}", (campaign, battle, turn))
        await outbox.void_turn(sql, campaign, battle, turn)
    await insert(
        "battles (campaign_id, number, state, finished, wake_at) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (campaign_id, number) DO UPDATE "
        "SET state = excluded.state, finished = excluded.finished, wake_at = excluded.wake_at",
        changes.battles,
    )
    await insert("turns (campaign_id, battle, turn, data) VALUES (?, ?, ?, ?)", changes.turns)
    await insert("rolls (campaign_id, battle, turn, data) VALUES (?, ?, ?, ?)", changes.rolls)
    await insert(f"audit (campaign_id, {AUDIT}) VALUES (?, ?, ?, ?, ?, ?, ?)", changes.audit)
    logs = grouped(changes.log, lambda logged: logged.battle)
    rows = [(battle, b"".join(logged.lines for logged in log)) for battle, log in logs.items()]
    await insert("actions (campaign_id, battle, lines) VALUES (?, ?, ?)", rows)
    await outbox.settle(sql, campaign, changes.settled)
    await outbox.retire(sql, campaign, changes.ended)
    await outbox.add(sql, campaign, changes.messages)
    if changes.dropped:  # This comes last, as the command that removes a side can first have written to it.
        await outbox.drop(sql, campaign, changes.dropped)
