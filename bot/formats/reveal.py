"""The record of a revealed battle, and the check of its dice."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import BaseModel, Field, ValidationError

from bot import limits
from bot.errors import Refusal
from bot.formats.rolls import COLUMNS, read_batch, to_csv
from bot.formats.zips import unzip, zipped
from bot.rules import pool
from bot.rules.dice import Dice, seed_hash
from bot.rules.results import pool_result, signature_result
from bot.rules.settings import RuleSet
from bot.store.records import AuditRow, Packed
from bot.text import cell, uncell

WHAT = "the record of a battle from `/battle reveal`"
_CHANCE_COLUMNS = ("turn", "kind", "side", "subject", "die")
_PART_BYTES = 40 * limits.MIB  # of rows, which zip to well under a fifth


class Header(BaseModel):
    battle: str
    rules: RuleSet
    turns: int
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    part: int = 1


def write(header: Header, batches: Sequence[Packed], commands: Sequence[AuditRow], final: bytes) -> Iterator[bytes]:
    """One zip file, or several for a very long battle. Each can be verified alone."""
    log = [
        (datetime.fromtimestamp(row.at, UTC).isoformat(), row.turn, row.user_id, row.command, row.options)
        for row in commands
    ]
    extras = {
        "commands.csv": to_csv([("time", "turn", "user", "command", "options"), *log]),
        "final.toml": final,
    }
    columns = COLUMNS[header.rules]
    payer, target = columns.index("source" if header.rules == "pool" else "observer"), columns.index("target")
    rows = io.BytesIO()
    text = io.TextIOWrapper(rows, "utf-8", newline="", write_through=True)
    writer, chances = csv.writer(text), list[tuple[object, ...]]()

    def finish_part() -> bytes:
        files = {
            "battle.json": header.model_dump_json(indent=2).encode(),
            "rolls.csv": to_csv([[*columns, "observer_id", "target_id"]]) + rows.getvalue(),
            "other-dice.csv": to_csv([_CHANCE_COLUMNS, *chances]),
        }
        part = zipped(files | extras)
        header.part += 1
        text.seek(0)
        text.truncate()
        chances.clear()
        extras.clear()
        return part

    for batch in batches:
        ids, other_dice, lines = read_batch(batch.data)
        chances += [(turn, kind, cell(side), subject, face) for turn, kind, side, subject, face in other_dice]
        for row in lines:
            writer.writerow((*row, cell(ids[row[1], row[payer]]), cell(ids[row[target - 1], row[target]])))
            if rows.tell() > _PART_BYTES:
                yield finish_part()
    yield finish_part()


@dataclass(slots=True)
class Verdict:
    header: Header
    dice: int = 0
    faults: list[str] = field(default_factory=list)


def verify(data: bytes, published_hash: str | None = None) -> Verdict:
    files = unzip(data, WHAT, 2 * limits.UNPACKED_BYTES)
    try:
        verdict = Verdict(Header.model_validate_json(files["battle.json"]))
        header = verdict.header
        if {header.seed_hash, (published_hash or header.seed_hash).strip().lower()} != {seed_hash(header.seed)}:
            verdict.faults.append("The seed does not match the published hash.")
        dice = Dice(header.seed)
        for name, check in (("rolls.csv", _CHECKS[header.rules]), ("other-dice.csv", _check_chance)):
            reader = csv.DictReader(io.TextIOWrapper(io.BytesIO(files[name]), "utf-8-sig", newline=""))
            for row in reader:
                thrown, sound = check(dice, row)
                verdict.dice += len(thrown)
                if not sound:
                    gives = " ".join(map(str, thrown)) or "no dice"
                    verdict.faults.append(f"{name}, line {reader.line_num}, is wrong: the seed gives {gives}.")
    except (KeyError, ValueError, TypeError, AttributeError, ValidationError, csv.Error):
        raise Refusal(f"That is not {WHAT}, or it has been altered.") from None
    return verdict


def _faces(dice: Dice, row: dict[str, str], *key: str) -> Iterator[int]:
    return dice.faces(int(row["turn"]), *(uncell(row[column]) for column in key))


def _check_signature(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "mode", "observer_id", "target_id"))
    total = die + int(row["modifier"])
    result = signature_result("active" if row["mode"] == "active" else "passive", total)
    return [die], (int(row["die"]), int(row["total"]), row["result"]) == (die, total, result)


def _check_pool(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    faces, bought = [int(face) for face in row["faces"].split()], int(row["dice"])
    # The referee may have changed `reroll_sixes` during the battle, so each row shows which held.
    stream = _faces(dice, row, "aim", "observer_id", "target_id")
    thrown, hits = pool.throw(stream, max(0, min(bought, len(faces))), len(faces) > bought)
    result = pool_result(hits if row["target_side"] else min(hits, 1))
    has_its_dice = len(faces) >= bought >= 0
    return thrown, has_its_dice and (faces, int(row["hits"]), row["result"]) == (thrown, hits, result)


def _check_chance(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "kind", "side", "subject"))
    return [die], int(row["die"]) == die


_CHECKS = {"signature": _check_signature, "pool": _check_pool}
