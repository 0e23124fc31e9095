"""The record of a revealed battle, and the check of its dice."""

import csv
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import itemgetter

from pydantic import BaseModel, Field, ValidationError

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import cell, counted, uncell
from bot.formats import fight_check
from bot.formats.rolls import COLUMNS, FIGHT_COLUMNS, read_batch, read_fight, to_csv
from bot.formats.zips import unzip, zipped
from bot.model.history import AuditRow, Packed
from bot.model.settings import RuleSet
from bot.rules.dice import Dice, seed_hash
from bot.rules.sensors import pool, signature

WHAT = "the record of a battle from `/battle reveal`"
_CHANCE_COLUMNS = ("turn", "kind", "side", "subject", "die")
_FIGHT_KEY = ("step", "source_id", "system_id")
_PART_BYTES = 40 * limits.MIB  # of rows, which zip to well under a fifth

# By turn: how many rows there are, and a checksum of who rolled against what.
Tally = dict[int, tuple[int, int]]
# Gives the dice of a row as the seed has them, and whether the row agrees.
_Check = Callable[[Dice, dict[str, str]], tuple[list[int], bool]]


class Header(BaseModel):
    battle: str
    rules: RuleSet
    turns: int
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    part: int = Field(default=1, ge=1, le=10_000)
    # Older records have none of these.
    last_part: bool | None = None
    rows: Tally | None = None
    combat_rows: Tally | None = None
    lost_until: int | None = None  # rolls up to this turn may be missing, as an old archive left them out


def _count(tally: Tally, turn: int | str, *key: str) -> None:
    rows, checksum = tally.get(int(turn), (0, 0))
    tally[int(turn)] = rows + 1, checksum + zlib.crc32("\x1f".join(key).encode())


def write(
    header: Header, batches: Sequence[Packed], commands: Sequence[AuditRow], scenarios: Mapping[str, bytes]
) -> Iterator[bytes]:
    """One zip file, or several for a very long battle."""
    log = [
        (datetime.fromtimestamp(row.at, UTC).isoformat(), row.turn, row.user_id, cell(row.command), cell(row.options))
        for row in commands
    ]
    extras = {"commands.csv": to_csv([("time", "turn", "user", "command", "options"), *log]), **scenarios}
    columns = {
        "rolls.csv": [*COLUMNS[header.rules], "observer_id", "target_id"],
        "other-dice.csv": [*_CHANCE_COLUMNS],
        "combat.csv": [*FIGHT_COLUMNS, *_FIGHT_KEY],
    }
    part = _Part(columns)
    for batch in batches:
        for name, row, key in _rows(batch.data, header.rules):
            if part.size > _PART_BYTES:
                yield zipped(part.files(header, last=False) | extras)
                part, extras, header.part = _Part(columns), {}, header.part + 1
            part.add(name, row, key)
    yield zipped(part.files(header, last=True) | extras)


def _rows(batch: bytes, rules: RuleSet) -> Iterator[tuple[str, Sequence[str], Sequence[str]]]:
    """Each with the name of its file, and the cells that its checksum covers."""
    other_dice, rolls = read_batch(batch, rules)
    for turn, kind, side, subject, face in other_dice:
        key = cell(side), cell(subject)
        yield "other-dice.csv", (str(turn), cell(kind), *key, str(face)), key
    for row, observer, target in rolls:
        key = cell(observer), cell(target)
        yield "rolls.csv", (*row[:-1], cell(uncell(row[-1])), *key), key  # the working has referees' reasons in it
    for row, *ids in read_fight(batch):
        cells = [*(cell(uncell(text)) for text in row), *map(cell, ids)]
        yield "combat.csv", cells, _fight_key(dict(zip([*FIGHT_COLUMNS, *_FIGHT_KEY], cells, strict=True)))


def _fight_key(row: dict[str, str]) -> list[str]:
    """With the number of dice, which the rest of the row does not always decide."""
    return [*(row[column] for column in _FIGHT_KEY), str(len(row["faces"].split()))]


class _Part:
    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self._texts = {name: io.StringIO() for name in columns}
        self._writers = {name: csv.writer(text) for name, text in self._texts.items()}
        self._rows, self._combat_rows, self.size = Tally(), Tally(), 0
        for name, writer in self._writers.items():
            writer.writerow(columns[name])

    def add(self, name: str, row: Sequence[str], key: Sequence[str]) -> None:
        self._writers[name].writerow(row)
        self.size += len(",".join(row).encode())
        _count(self._combat_rows if name == "combat.csv" else self._rows, row[0], *key)

    def files(self, header: Header, *, last: bool) -> dict[str, bytes]:
        header.last_part, header.rows, header.combat_rows = last, self._rows, self._combat_rows or None
        tables = {name: text for name, text in self._texts.items() if name != "combat.csv" or self._combat_rows}
        return {"battle.json": header.model_dump_json(indent=2, exclude_none=True).encode()} | {
            name: text.getvalue().encode() for name, text in tables.items()
        }


@dataclass(slots=True)
class Verdict:
    header: Header
    dice: int = 0
    faults: list[str] = field(default_factory=list)


def verify(data: bytes, published_hash: str | None = None, others: Iterable[bytes] = ()) -> Verdict:
    """Checks every die, and that the files are the whole record."""
    verdict = _verify_part(data, published_hash)
    headers = [verdict.header]
    for other in others:
        part = _verify_part(other, verdict.header.seed_hash)
        headers.append(part.header)
        verdict.dice += part.dice
        verdict.faults += [f"Part {part.header.part}: {fault}" for fault in part.faults]
    given, last = [header.part for header in headers], max(headers, key=lambda header: header.part)
    due = range(1, last.part + 1 + (last.last_part is False))
    verdict.faults += [f"Part {part} is missing." for part in due if part not in given]
    verdict.faults += [f"Part {part} is given twice." for part in due if given.count(part) > 1]
    if lost := verdict.header.lost_until:
        verdict.faults.append(f"Rolls up to turn {lost} may be missing: the battle was restored without them.")
    return verdict


def _verify_part(data: bytes, published_hash: str | None) -> Verdict:
    files = {"combat.csv": b""} | unzip(data, WHAT, 2 * limits.UNPACKED_BYTES)
    rows, combat_rows = Tally(), Tally()
    try:
        verdict = Verdict(Header.model_validate_json(files["battle.json"]))
        header = verdict.header
        if {header.seed_hash, (published_hash or header.seed_hash).strip().lower()} != {seed_hash(header.seed)}:
            verdict.faults.append("The seed does not match the published hash.")
        dice = Dice(header.seed)
        tables: list[tuple[str, _Check, Callable[[dict[str, str]], Sequence[str]], Tally]] = [
            ("rolls.csv", _CHECKS[header.rules], itemgetter("observer_id", "target_id"), rows),
            ("other-dice.csv", _check_chance, itemgetter("side", "subject"), rows),
            ("combat.csv", _check_fight, _fight_key, combat_rows),
        ]
        for name, check, key, tally in tables:
            reader = csv.DictReader(io.TextIOWrapper(io.BytesIO(files[name]), "utf-8-sig", newline=""))
            for row in reader:
                thrown, sound = check(dice, row)
                verdict.dice += len(thrown)
                _count(tally, row["turn"], *key(row))
                if not sound:
                    gives = " ".join(map(str, thrown)) or "no dice"
                    verdict.faults.append(f"{name}, line {reader.line_num}, is wrong: the seed gives {gives}.")
    except (LookupError, ValueError, TypeError, AttributeError, ValidationError, csv.Error):
        raise Refusal(f"That is not {WHAT}, or it has been altered.") from None
    if header.rows is not None:
        verdict.faults += _missing_rows(header.rows, rows, "dice")
    verdict.faults += _missing_rows(header.combat_rows or {}, combat_rows, "combat dice")
    return verdict


def _missing_rows(listed: Tally, found: Tally, what: str) -> Iterator[str]:
    for turn in sorted(listed.keys() | found.keys()):
        (due, checksum), (rows, found_checksum) = listed.get(turn, (0, 0)), found.get(turn, (0, 0))
        if rows != due:
            yield f"Turn {turn} has {counted(rows, 'row')} of {what}, and should have {due}."
        elif checksum != found_checksum:
            yield f"Turn {turn} is missing a row of {what}, and has another in its place."


def _faces(dice: Dice, row: dict[str, str], *key: str) -> Iterator[int]:
    return dice.faces(int(row["turn"]), *(uncell(row[column]) for column in key))


def _check_signature(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "mode", "observer_id", "target_id"))
    total = die + int(row["modifier"])
    result = signature.result_of("active" if row["mode"] == "active" else "passive", total)
    return [die], (int(row["die"]), int(row["total"]), row["result"]) == (die, total, result)


def _check_pool(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    faces, bought = [int(face) for face in row["faces"].split()], int(row["dice"])
    # The referee may have changed `reroll_sixes` during the battle, so each row shows which held.
    stream = _faces(dice, row, "aim", "observer_id", "target_id")
    thrown, hits = pool.throw(stream, max(0, min(bought, len(faces))), len(faces) > bought)
    result = pool.result_of(hits, is_false=not row["target_side"])
    has_its_dice = len(faces) >= bought >= 0
    return thrown, has_its_dice and (faces, int(row["hits"]), row["result"]) == (thrown, hits, result)


def _check_chance(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "kind", "side", "subject"))
    return [die], int(row["die"]) == die


def _check_fight(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    thrown, sound = fight_check.check(row, lambda: _faces(dice, row, *_FIGHT_KEY))
    keyed_as = row["step"].partition(" ")[2], row["system_id"].partition(" #")[0]
    return thrown, sound and keyed_as == (row["phase"], row["system"])


_CHECKS = {"signature": _check_signature, "pool": _check_pool}
