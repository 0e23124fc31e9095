"""Rows of cells, from a text file or a workbook, read as ships."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from openpyxl.utils import get_column_letter

from bot.errors import Refusal
from bot.formats.forms import LONGEST_KEY, FormField, plain_key
from bot.formats.roster import MOST_SHIPS, SHIP_FORM, Roster, titled
from bot.formats.values import BadValue, from_cell
from bot.text import listing, nearest, quote, tidy

Row = tuple[int, Sequence[object]]  # its number and its cells

MOST_COLUMNS = 256
MOST_TITLE_ROWS = 50
MOST_ROWS = 2 * MOST_SHIPS
_REQUIRED = ("name", "mass")
# Used only where no column has the field's own name.
_SYNONYMS = {"ship": "name", "shipname": "name", "qty": "count", "quantity": "count"}
_REMARK = re.compile(r"\(.*\)|\[.*\]")
_TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grand total"})


@dataclass(slots=True)
class Header:
    number: int
    cells: Sequence[object]
    columns: dict[int, FormField]

    @property
    def missing(self) -> list[str]:
        return [name for name in _REQUIRED if SHIP_FORM.fields[name] not in self.columns.values()]

    @property
    def likeness(self) -> tuple[bool, int]:
        return not self.missing, len(self.columns)


def find_header(rows: Iterator[Row]) -> Header | None:
    """The first row that names the required columns, leaving `rows` just after it; else the nearest miss."""
    misses = []
    for number, cells in islice(rows, MOST_TITLE_ROWS + 1):
        header = Header(number, cells, _columns_in(cells))
        if not header.missing:
            return header
        if header.columns:
            misses.append(header)
    return likeliest(misses)


def likeliest(headers: Iterable[Header | None]) -> Header | None:
    return max(filter(None, headers), key=lambda header: header.likeness, default=None)


def no_header(miss: Header | None) -> Refusal:
    if miss is None:
        return Refusal(
            "The file has no header: a row near the top must name the columns, with `name` and `mass` "
            "among them, and one ship in each row below it."
        )
    missing = listing([f"`{name}`" for name in miss.missing], last="or")
    unknown = [title for index, title in _titles(miss.cells).items() if index not in miss.columns]
    suggestions = [f" {quote(title)}:{hint}" for title in unknown if (hint := nearest(title, miss.missing))]
    return Refusal(f"The header in row {miss.number} has no {missing} column.{''.join(suggestions[:2])}")


def read_rows(header: Header, rows: Iterable[Row], roster: Roster, spill_fault: str = "") -> list[str]:
    """Add the rows to the roster and return the notes. Cells past the header's end get `spill_fault`."""
    columns = _unique_columns(header, roster)
    titles = _titles(header.cells)
    width = len(header.cells)
    untitled = [index for index in range(min(width, MOST_COLUMNS)) if index not in titles]
    filled_untitled: set[int] = set()
    skipped = []
    for position, (number, cells) in enumerate(rows):
        if position == MOST_ROWS:
            raise Refusal(f"The file has too many rows: the limit is {MOST_SHIPS:,} ships in all.")
        place = f"Row {number}"
        if len(cells) < width:
            cells = [*cells, *[""] * (min(width, MOST_COLUMNS) - len(cells))]
        fields: dict[str, Any] = {}
        faults: dict[str, str] = {}
        for index, name, column in columns:
            cell = cells[index]
            try:
                value = column[cell] if type(cell) is str else column.field.read(cell)
            except BadValue as error:
                faults[name] = str(error)
            else:
                if value is not None:
                    fields[name] = value
        if not (fields or faults) or _is_furniture(fields, faults, cells, header):
            if _filled(cells, range(len(cells))):
                skipped.append(str(number))
            continue
        filled_untitled.update(_filled(cells, untitled) if untitled else ())
        if len(cells) > width and (spilled := _filled(cells, range(width, len(cells)))):
            filled_untitled.update(spilled)
            if spill_fault:
                faults[""] = spill_fault
        for name in ("systems", "disabled"):
            if name in fields:
                fields[name] = fields[name].copy()
        for fault in faults.values():
            roster.findings.add(titled(place, fields.get("name")), fault)
        roster.add(place, fields, faults)
    return _notes(header, titles, filled_untitled, skipped)


class _Column(dict[str, Any]):
    """Valid values by the cell's text. Most columns repeat a few, so each is checked once."""

    def __init__(self, field: FormField) -> None:
        self.field = field

    def __missing__(self, text: str) -> Any:
        raw = from_cell(text)
        value = self[text] = None if raw is None else self.field.read(raw)
        return value


def _titles(cells: Sequence[object]) -> dict[int, str]:
    titles = (tidy(str(cell)[:LONGEST_KEY]) if cell != "" else "" for cell in cells[:MOST_COLUMNS])
    return {index: title for index, title in enumerate(titles) if title}


def _columns_in(cells: Sequence[object]) -> dict[int, FormField]:
    titles = _titles(cells)
    columns = {index: field for index, title in titles.items() if (field := SHIP_FORM.field(title))}
    for index, title in titles.items():
        if index not in columns:
            key = plain_key(_REMARK.sub("", title))
            field = SHIP_FORM.field(_SYNONYMS.get(key, key))
            if field and field not in columns.values():
                columns[index] = field
    return columns


def _unique_columns(header: Header, roster: Roster) -> list[tuple[int, str, _Column]]:
    first: dict[FormField, int] = {}
    for index, field in header.columns.items():
        if first.setdefault(field, index) != index:
            both = f"columns {get_column_letter(first[field] + 1)} and {get_column_letter(index + 1)}"
            roster.findings.add(f"Row {header.number}", f"{both} are both `{field.label}`. Remove one.")
    return [(index, field.name, _Column(field)) for field, index in first.items()]


def _is_furniture(fields: dict[str, Any], faults: dict[str, str], cells: Sequence[object], header: Header) -> bool:
    """A row of totals, or the header repeated."""
    if (fields.get("name") or fields.get("side", "")).rstrip(":").lower() in _TOTALS:
        return True
    return "mass" in faults and _columns_in(cells) == header.columns


def _filled(cells: Sequence[object], indexes: Iterable[int]) -> list[int]:
    filled = (index for index in indexes if cells[index] != "" and from_cell(cells[index]) is not None)
    return [min(index, MOST_COLUMNS) for index in islice(filled, MOST_COLUMNS)]


def _notes(header: Header, titles: dict[int, str], untitled: set[int], skipped: list[str]) -> list[str]:
    unused = [field.label for field in SHIP_FORM.fields.values() if field not in header.columns.values()]
    ignored = {title: nearest(title, unused) for index, title in titles.items() if index not in header.columns}
    notes = [f"The column {quote(title)} was ignored.{hint}" for title, hint in ignored.items() if hint][:12]
    lists = (
        ("Columns ignored", [quote(title) for title, hint in ignored.items() if not hint]),
        ("Columns ignored as they have no heading", [get_column_letter(n + 1) for n in sorted(untitled)]),
        ("Rows skipped as they hold no ship", skipped),
    )
    return notes + [f"{opening}: {listing(items)}." for opening, items in lists if items]
