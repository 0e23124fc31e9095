"""Rows of cells, from CSV or a workbook, read as ships."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from openpyxl.utils import get_column_letter

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import listing, nearest, quote, uncell
from bot.formats.fields import FieldReader
from bot.formats.ships import MOST_SHIPS, SHIP_READER, ShipList
from bot.formats.uploads import decode, plain_key

Row = tuple[int, Sequence[object]]  # its number and its cells

MOST_COLUMNS = 256
MOST_TITLE_ROWS = 50
MOST_ROWS = 2 * MOST_SHIPS
# Used only where no column has the field's own name.
_SYNONYMS = {
    **dict.fromkeys(["ship", "shipname"], "name"),
    **dict.fromkeys(["qty", "quantity"], "count"),
    **dict.fromkeys(["hullboxes", "hullpoints"], "hull"),
    **dict.fromkeys(["firecontrol", "firecon", "firecons"], "fire_controls"),
    "armor": "armour",
    "armorlost": "armour_lost",
}
_TOTALS = {"total", "totals", "sum", "subtotal", "grand total"}
_BLANK = " \t\r\n\xa0\u200b\ufeff-–—"  # A cell with only these, such as a dash, is empty.
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_TOO_WIDE = (
    "it has more cells than the header. "
    "Put double quotes around a value that contains the separator, or give the column a heading."
)


@dataclass(slots=True)
class Header:
    number: int
    cells: Sequence[object]
    columns: dict[int, FieldReader]
    rows_below: Iterator[Row]

    @property
    def missing(self) -> list[str]:
        return [name for name in ("name", "mass") if SHIP_READER.fields[name] not in self.columns.values()]


def read_csv(data: bytes, ships: ShipList) -> list[str]:
    """Adds the ships, and returns the notes. The separator is the one under which the file has a header."""
    text = decode(data, save_as="CSV UTF-8")
    hint = _EXCEL_HINT.match(text)
    lines = list(io.StringIO(text, newline=""))
    near_misses, bad_quotes = [], []
    for separator in hint[1] if hint else sorted(",;\t|", key=text[:200].count, reverse=True):
        try:
            header = find_header(_csv_rows(lines, separator))
        except Refusal as refusal:  # Quotes look misplaced under the wrong separator.
            bad_quotes.append(refusal)
            continue
        if header and not header.missing:
            return read_rows(header, ships, is_csv=True)
        near_misses.append(header)
    raise bad_quotes[0] if bad_quotes and not any(near_misses) else no_header(near_misses)


def _csv_rows(lines: list[str], separator: str) -> Iterator[Row]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, number, start = read(lines), 1, 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quote would swallow the rows below it, so a row of several lines must be exact.
                next(read(lines[start : reader.line_num], strict=True))
            if any(cells):
                yield number, cells
            number, start = number + 1, reader.line_num
    except csv.Error:
        fault = f'Row {number} has a double quote (") that is not closed, or a cell that is far too long.'
        raise Refusal(fault) from None


def find_header(rows: Iterator[Row]) -> Header | None:
    """The first row that names the required columns; else the row that names the most fields."""
    near_misses = []
    for number, cells in islice(rows, MOST_TITLE_ROWS + 1):
        header = Header(number, cells, _columns_in(cells), rows)
        if not header.missing:
            return header
        if header.columns:
            near_misses.append(header)
    return max(near_misses, key=lambda header: len(header.columns), default=None)


def no_header(near_misses: Iterable[Header | None]) -> Refusal:
    miss = max(filter(None, near_misses), key=lambda header: len(header.columns), default=None)
    if miss is None:
        return Refusal(
            "The file has no header: a row near the top must name the columns, with `name` and `mass` "
            "among them, and one ship in each row below it."
        )
    missing = listing([f"`{name}`" for name in miss.missing], last="or")
    unknown = [title for index, title in _titles(miss.cells).items() if index not in miss.columns]
    suggestions = [f" {quote(title)}:{hint}" for title in unknown if (hint := nearest(title, miss.missing))]
    return Refusal(f"The header in row {miss.number} has no {missing} column.{''.join(suggestions[:2])}")


def read_rows(header: Header, ships: ShipList, is_csv: bool = False) -> list[str]:
    """Adds the ships, and returns the notes."""
    columns: dict[str, int] = {}
    for index, field in header.columns.items():
        if (first := columns.setdefault(field.label, index)) != index:
            both = f"columns {get_column_letter(first + 1)} and {get_column_letter(index + 1)}"
            ships.faults.add(f"Row {header.number}", f"{both} are both `{field.label}`. Remove one.")
    used: set[int] = set()
    skipped = []
    for position, (number, cells) in enumerate(header.rows_below):
        if position == MOST_ROWS:
            raise Refusal(f"The file has too many rows: the limit is {MOST_SHIPS:,} ships in all.")
        filled = {index: cell for index, cell in enumerate(cells) if str(cell).strip(_BLANK)}
        table = {label: _unescaped(filled[index]) for label, index in columns.items() if index in filled}
        is_total = tidy(str(table.get("name", table.get("side")))).rstrip(":").lower() in _TOTALS
        is_header = "mass" in str(table.get("mass")).lower() and _columns_in(cells) == header.columns
        # A row with nothing but points is the sum of that column.
        if table.keys() - {"points"} and not is_total and not is_header:
            where = ships.add(f"Row {number}", table)
            used.update(min(index, MOST_COLUMNS) for index in filled)
            # In CSV, a cell past the header's end means that a separator inside a value has shifted the row.
            if is_csv and max(filled) >= len(header.cells):
                ships.faults.add(where, _TOO_WIDE)
        elif filled:
            skipped.append(str(number))
    return _notes(header, used, skipped)


def _unescaped(cell: object) -> object:
    return uncell(cell.strip()) if type(cell) is str else cell


def _titles(cells: Sequence[object]) -> dict[int, str]:
    return {index: title for index, cell in enumerate(cells[:MOST_COLUMNS]) if (title := tidy(str(cell)[:100]))}


def _columns_in(cells: Sequence[object]) -> dict[int, FieldReader]:
    titles = _titles(cells)
    columns = {index: field for index, title in titles.items() if (field := SHIP_READER.field(title))}
    for index, title in titles.items():
        key = plain_key(re.sub(r"\(.*\)|\[.*\]", "", title))  # without a remark, as in "Mass (t)"
        field = SHIP_READER.field(_SYNONYMS.get(key, key))
        if field and field not in columns.values():
            columns.setdefault(index, field)
    return columns


def _notes(header: Header, used_columns: set[int], skipped: list[str]) -> list[str]:
    titles = _titles(header.cells)
    unused = [field.label for field in SHIP_READER.fields.values() if field not in header.columns.values()]
    ignored = {title: nearest(title, unused) for index, title in titles.items() if index not in header.columns}
    notes = [f"The column {quote(title)} was ignored.{hint}" for title, hint in ignored.items() if hint][:12]
    untitled = sorted(used_columns - titles.keys())
    lists = (
        ("Columns ignored", [quote(title) for title, hint in ignored.items() if not hint]),
        ("Columns ignored as they have no heading", [get_column_letter(index + 1) for index in untitled]),
        ("Rows skipped as they hold no ship", skipped),
    )
    return notes + [f"{opening}: {listing(items)}." for opening, items in lists if items]
