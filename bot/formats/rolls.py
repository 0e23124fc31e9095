"""`rolls.csv`, `combat.csv`, and the batches in which rolls are stored."""

import csv
import gzip
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice, takewhile
from typing import Annotated

from pydantic import BaseModel, FailFast, Field, TypeAdapter

from bot.basics import limits
from bot.basics.text import cell
from bot.formats.zips import pack, unpack, zipped
from bot.model.board import Board
from bot.model.rolls import Roll, Term
from bot.model.settings import RuleSet
from bot.model.values import NameOf
from bot.rules.sensors.tables import total_of

COLUMNS: dict[RuleSet, list[str]] = {
    "signature": "turn side observer target_side target mode range die modifier total result working".split(),  # noqa: SIM905
    "pool": (  # noqa: SIM905
        "turn side source observer target_side target aim range cost points dice faces hits result working"
    ).split(),
}
FIGHT_COLUMNS = (  # noqa: SIM905
    "turn phase side source system target_side target range needs faces damage result working"
).split()
AT_FIGHTERS = "damage is in craft"

# A die that is not an attempt's: turn, kind, side, subject, face.
Chance = tuple[int, str, str, str, int]
# A row of `rolls.csv`, and the two ids that key its dice, made safe for a spreadsheet as its cells are.
Row = tuple[list[str], str, str]

# A row of `combat.csv`, and what keys its dice besides the turn: the phase with the kind, the ship and the system.
FightRow = tuple[
    Annotated[list[str], Field(min_length=len(FIGHT_COLUMNS), max_length=len(FIGHT_COLUMNS))], str, str, str
]
_FIGHT_ROW: TypeAdapter[FightRow] = TypeAdapter(FightRow)
_LINES_OF_JSON = re.compile(rb"\A.*\n(?:\[.*\n)*+")

# What the readers raise for a batch that `write_batch` did not write.
UNREADABLE = (ValueError, KeyError, csv.Error)
_LONGEST_LINE = 4 * limits.MIB
# Tells apart two ids of one side and name, such as a ship called "net:A" and the net of A. No name can hold it.
_NAMESAKE = "\x1f"


class _Head(BaseModel):
    ids: dict[str, tuple[str, str]]
    chances: Annotated[list[Chance], FailFast()]


def terms_text(working: Sequence[Term], *, is_cost: bool = False) -> str:
    floor = "; at least 1" if is_cost and total_of(working) < 1 else ""
    return "; ".join(f"{name} {amount:+d}" for name, amount in working) + floor


def working_text(roll: Roll) -> str:
    gone = "; nothing is there" if roll.target and roll.target.destroyed else ""
    return terms_text(roll.working, is_cost=roll.cost > 0) + gone


def fight_row(roll: Roll, name_of: NameOf) -> FightRow:
    fight, source, target = roll.fight, roll.source, roll.target
    assert fight is not None and source is not None
    distance = f"{roll.range:g}" if roll.kind in ("fire", "dogfight", "strike") else ""
    aimed_at = (name_of(target.side), target.name, distance) if target else ("", "", distance)
    working = "; ".join(filter(None, [fight.working, AT_FIGHTERS if target and target.flight else ""]))
    dice = fight.needs or "", " ".join(map(str, roll.faces)), "" if roll.kind in ("threshold", "repair") else roll.total
    names = map(cell, (name_of(source.side), source.name, fight.system, *aimed_at))
    row = [str(fight.turn), roll.kind, *names, *map(str, dice), fight.outcome, working]
    return row, f"{fight.phase} {roll.kind}", *roll.key


def write_batch(board: Board, rolls: Iterable[Roll]) -> bytes:
    """A line of JSON with the ids and the other dice, one for each row of a fight, then `rolls.csv`; gzipped."""
    turn, text, chances, fight = board.turn, io.StringIO(), [], []
    write = csv.writer(text).writerow
    cells: dict[str, tuple[str, str]] = {}  # side and name by id, as `bogey verify` needs the ids
    namesakes: Counter[tuple[str, str]] = Counter()
    workings: dict[tuple[Term, ...], str] = {}  # a large turn has 100,000 rolls, and few different workings

    def enter(id_: str, side: str, name: str) -> tuple[str, str]:
        cells[id_] = cell(board.name_of(side)), cell(name) + _NAMESAKE * namesakes[side, name]
        namesakes[side, name] += 1
        return cells[id_]

    for roll in rolls:
        source, target, payer = roll.source, roll.target, roll.key[0]
        if roll.fight:
            fight.append(fight_row(roll, board.name_of))
            continue
        if source is None or target is None:
            chances.append((turn, roll.kind, *roll.key, roll.total))
            continue
        side, observer = cells.get(source.id) or enter(source.id, source.side, source.name)
        seen = cells.get(target.id) or enter(target.id, target.side, target.name)
        if roll.cost:
            paid = cells.get(payer) or enter(payer, source.side, f"net:{(roll.flagship or source).name}")
            dice = roll.cost, roll.points, roll.dice, " ".join(map(str, roll.faces)), roll.total, roll.result
            write((turn, side, paid[1], observer, *seen, roll.kind, roll.range, *dice, cell(working_text(roll))))
        else:
            working = workings.get(roll.working) or workings.setdefault(roll.working, cell(working_text(roll)))
            die, total = roll.faces[0], roll.total
            write((turn, side, observer, *seen, roll.kind, roll.range, die, total - die, total, roll.result, working))
    return pack("\n".join([*map(json.dumps, [{"ids": cells, "chances": chances}, *fight]), text.getvalue()]).encode())


def _lines(batch: bytes) -> Iterator[str]:
    text = io.TextIOWrapper(gzip.GzipFile(fileobj=io.BytesIO(batch)), "utf-8", newline="")
    return iter(lambda: text.readline(_LONGEST_LINE), "")


def _is_fight_row(line: str) -> bool:
    return line.startswith("[")


def read_fight(batch: bytes) -> Iterator[FightRow]:
    for line in takewhile(_is_fight_row, islice(_lines(batch), 1, None)):
        row = _FIGHT_ROW.validate_json(line)
        if not row[0][0].isdecimal():
            raise ValueError
        yield row


def read_batch(batch: bytes, rules: RuleSet) -> tuple[list[Chance], Iterator[Row]]:
    """The other dice, and the rolls. It holds a line at a time."""
    lines = _lines(batch)
    head, columns = _Head.model_validate_json(next(lines, "")), COLUMNS[rules]
    ids = {cells: cell(id_) for id_, cells in head.ids.items()}
    payer, target = columns.index("source" if rules == "pool" else "observer"), columns.index("target")

    def rolls() -> Iterator[Row]:
        for line in dropwhile(_is_fight_row, lines):
            [row] = csv.reader([line])
            if len(row) != len(columns) or not row[0].isdecimal():
                raise ValueError
            keys = ids[row[1], row[payer]], ids[row[target - 1], row[target]]
            yield [text.rstrip(_NAMESAKE) for text in row] if _NAMESAKE in line else row, *keys

    return head.chances, rolls()


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:  # not writerows, which holds the interpreter's lock throughout
        writer.writerow(row)
    return text.getvalue().encode()


def attachments(rules: RuleSet, batches: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    """`rolls.csv`, a few batches at a time, so that a long run of turns needs no more memory than one."""
    header, rows = to_csv([COLUMNS[rules]]), b""
    for batch in batches:
        if len(rows) > limits.ATTACHMENT_BYTES:
            yield from _fitted("rolls", header, rows)
            rows = b""
        rows += _LINES_OF_JSON.sub(b"", unpack(batch)).replace(_NAMESAKE.encode(), b"")
    yield from _fitted("rolls", header, rows)


def fight_attachments(batches: Iterable[bytes]) -> list[tuple[str, bytes]]:
    """`combat.csv`, if there was a fight."""
    rows = to_csv(row for batch in batches for row, *_ in read_fight(batch))
    return _fitted("combat", to_csv([FIGHT_COLUMNS]), rows) if rows else []


def _fitted(stem: str, header: bytes, rows: bytes) -> list[tuple[str, bytes]]:
    """Zipped if it is too large to attach, and in parts if it still is."""
    if len(header + rows) <= limits.ATTACHMENT_BYTES:
        return [(f"{stem}.csv", header + rows)]
    packed = zipped({f"{stem}.csv": header + rows})
    if len(packed) <= limits.ATTACHMENT_BYTES:
        return [(f"{stem}.zip", packed)]
    middle = rows.index(b"\n", len(rows) // 2) + 1
    return [*_fitted(stem, header, rows[:middle]), *_fitted(stem, header, rows[middle:])]
