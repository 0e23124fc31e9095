"""`rolls.csv`, and the batches in which rolls are stored."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence

from bot import limits
from bot.formats.zips import pack, unpack, zipped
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


class Sheet:
    """Rolls, written as they are made, so that a large turn holds only their text."""

    def __init__(self) -> None:
        self._bytes = io.BytesIO()
        self._text = io.TextIOWrapper(self._bytes, "utf-8", newline="")
        self.write = csv.writer(self._text).writerow
        self.chances: list[Chance] = []
        self._cells: dict[str, tuple[str, str]] = {}

    def cells(self, ship: Ship) -> tuple[str, str]:
        """A ship's side and name for a row. Its id is kept, as `bogey verify` needs it."""
        found = self._cells.get(ship.id)
        if found is None:
            found = self._cells[ship.id] = cell(ship.side), cell(ship.name)
        return found

    def net_cell(self, net_id: str, flagship: Ship) -> str:
        self._cells[net_id] = cell(flagship.side), f"net:{flagship.name}"
        return self._cells[net_id][1]

    def rows(self) -> bytes:
        self._text.flush()
        return self._bytes.getvalue()

    def batch(self) -> bytes:
        """A line of JSON with the ids and the other dice, and then the rows; gzipped."""
        return pack(json.dumps({"ids": self._cells, "chances": self.chances}).encode() + b"\n" + self.rows())


def read_batch(batch: bytes) -> tuple[dict[tuple[str, str], str], list[Chance], Iterator[list[str]]]:
    """The id of each side and name, the other dice, and the rows."""
    head, _, rows = unpack(batch).partition(b"\n")
    keys = json.loads(head)
    ids = {(side, name): id_ for id_, (side, name) in keys["ids"].items()}
    return ids, keys["chances"], csv.reader(io.TextIOWrapper(io.BytesIO(rows), "utf-8", newline=""))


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
