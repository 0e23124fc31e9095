"""`rolls.csv`, and the batches in which rolls are stored."""

import csv
import gzip
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, FailFast

from bot import limits
from bot.formats.zips import pack, zipped
from bot.rules.settings import RuleSet
from bot.rules.unit import Ship
from bot.text import cell

COLUMNS: dict[RuleSet, list[str]] = {
    "signature": "turn side observer target_side target mode range die modifier total result working".split(),  # noqa: SIM905
    "pool": (  # noqa: SIM905
        "turn side source observer target_side target aim range cost points dice faces hits result working"
    ).split(),
}

# A die that is not an attempt's: turn, kind, side, subject, face.
Chance = tuple[int, str, str, str, int]
# A row of `rolls.csv`, and the two ids that key its dice.
Roll = tuple[list[str], str, str]

# What `read_batch` raises for a batch that no sheet wrote.
UNREADABLE = (ValueError, KeyError, csv.Error)
_LONGEST_LINE = 4 * limits.MIB
# Tells apart two ids of one side and name, such as a ship called "net:A" and the net of A. No name can hold it.
_NAMESAKE = "\x1f"


class _Head(BaseModel):
    ids: dict[str, tuple[str, str]]
    chances: Annotated[list[Chance], FailFast()]


class Sheet:
    """Rolls, written as they are made, so that a large turn holds only their text."""

    def __init__(self) -> None:
        self._bytes = io.BytesIO()
        self._text = io.TextIOWrapper(self._bytes, "utf-8", newline="")
        self.write = csv.writer(self._text).writerow
        self.chances: list[Chance] = []
        self._cells: dict[str, tuple[str, str]] = {}
        self._namesakes: Counter[tuple[str, str]] = Counter()

    def cells(self, ship: Ship) -> tuple[str, str]:
        """A ship's side and name for a row. Its id is kept, as `bogey verify` needs it."""
        return self._cells.get(ship.id) or self._enter(ship.id, ship.side, ship.name)

    def net_cell(self, net_id: str, flagship: Ship) -> str:
        return (self._cells.get(net_id) or self._enter(net_id, flagship.side, f"net:{flagship.name}"))[1]

    def _enter(self, id_: str, side: str, name: str) -> tuple[str, str]:
        self._cells[id_] = cell(side), cell(name) + _NAMESAKE * self._namesakes[side, name]
        self._namesakes[side, name] += 1
        return self._cells[id_]

    def _marked_rows(self) -> bytes:
        self._text.flush()
        return self._bytes.getvalue()

    def rows(self) -> bytes:
        return self._marked_rows().replace(_NAMESAKE.encode(), b"")

    def batch(self) -> bytes:
        """A line of JSON with the ids and the other dice, and then the rows; gzipped."""
        return pack(json.dumps({"ids": self._cells, "chances": self.chances}).encode() + b"\n" + self._marked_rows())


def read_batch(batch: bytes, rules: RuleSet) -> tuple[list[Chance], Iterator[Roll]]:
    """The other dice, and the rolls. It holds a line at a time."""
    text = io.TextIOWrapper(gzip.GzipFile(fileobj=io.BytesIO(batch)), "utf-8", newline="")
    head, columns = _Head.model_validate_json(text.readline(_LONGEST_LINE)), COLUMNS[rules]
    ids = {cells: id_ for id_, cells in head.ids.items()}
    payer, target = columns.index("source" if rules == "pool" else "observer"), columns.index("target")

    def rolls() -> Iterator[Roll]:
        while line := text.readline(_LONGEST_LINE):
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


def attachments(rules: RuleSet, sheets: Sequence[bytes]) -> list[tuple[str, bytes]]:
    """`rolls.csv`; zipped if it is too large to attach, and in parts if it still is."""
    header = to_csv([COLUMNS[rules]])
    whole = b"".join([header, *sheets])
    if len(whole) <= limits.ATTACHMENT_BYTES:
        return [("rolls.csv", whole)]
    packed = zipped({"rolls.csv": whole})
    if len(packed) <= limits.ATTACHMENT_BYTES:
        return [("rolls.zip", packed)]
    middle = whole.index(b"\n", len(whole) // 2) + 1
    return [*attachments(rules, [whole[len(header) : middle]]), *attachments(rules, [whole[middle:]])]
