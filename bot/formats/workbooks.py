"""Excel workbooks.

openpyxl's parts are driven directly. Its `load_workbook` gives a formula or its result but not both,
and fills in every cell that a sheet's declared dimensions claim.
"""

import io
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from bot import limits
from bot.errors import Refusal
from bot.formats.choosing import choose
from bot.formats.roster import Roster
from bot.formats.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    Header,
    Row,
    find_header,
    likeliest,
    no_header,
    read_rows,
)
from bot.formats.values import CellError, Formula
from bot.formats.workbook_limits import check_unpacked, too_elaborate
from bot.text import bold, tidy

MOST_SHEETS = 100
_EXCEL_COLUMNS = 16_384
_MERGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"
_UNREADABLE = (
    "The file cannot be read as an Excel workbook: it may be damaged, protected by a password, or of "
    "another kind. Save it again as “Excel Workbook (.xlsx)” or as “CSV UTF-8”."
)


def read_workbook(data: bytes, wanted: str | None, roster: Roster) -> list[str]:
    """Add one sheet's ships to the roster, and return the notes."""
    try:
        sheets = _read_sheets(data, wanted)
    except Refusal:
        raise
    except Exception:  # zipfile, zlib, expat and openpyxl each have their own errors for a damaged file.
        raise Refusal(_UNREADABLE) from None
    fleets: list[tuple[str, Header, Iterator[Row]]] = []
    misses = []
    for title, all_rows in sheets:
        rows = iter(all_rows)
        header = find_header(rows)
        if header and not header.missing:
            fleets.append((title, header, rows))
        else:
            misses.append(header)
    if not fleets:
        raise no_header(likeliest(misses))
    title, header, rows = fleets[choose([fleet[0] for fleet in fleets], None, "fleet sheet")]
    notes = [f"Read the sheet {bold(title)}."] if wanted or len(sheets) > 1 else []
    return notes + read_rows(header, rows, roster)


def _read_sheets(data: bytes, wanted: str | None) -> list[tuple[str, list[Row]]]:
    """The wanted sheet, or else every visible one."""
    check_unpacked(data)
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    with reader.archive:
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        # Keyed by part, so that one part is never parsed twice.
        parts = {link.target: sheet for sheet, link in reader.parser.find_sheets() if "worksheet" in link.Type}
        if not parts:
            raise Refusal(_UNREADABLE)
        if len(parts) > MOST_SHEETS:
            raise too_elaborate()
        titles = {path: tidy(sheet.name[:100]) for path, sheet in parts.items()}
        if wanted:
            paths = [list(titles)[choose(list(titles.values()), wanted, "sheet")]]
        else:
            paths = [path for path, sheet in parts.items() if sheet.state == "visible"]
        return [(titles[path], _read_sheet(reader, path)) for path in paths]


class _LargeReads:
    """Older versions of expat scan an unfinished tag again at each read, so reads should be few."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source

    def read(self, size: int = -1, /) -> bytes:
        return self._source.read(limits.MIB // 2)


def _read_sheet(reader: Any, path: str) -> list[Row]:
    rows: dict[int, list[object]] = {}
    merged = []
    with reader.archive.open(path) as source:
        parser = WorkSheetParser(
            source,
            reader.shared_strings,
            data_only=True,
            epoch=reader.wb.epoch,
            date_formats=reader.wb._date_formats,
            timedelta_formats=reader.wb._timedelta_formats,
        )
        for _, element in iterparse(_LargeReads(source)):
            if element.tag == ROW_TAG:
                if len(element) > _EXCEL_COLUMNS:
                    raise too_elaborate()
                number, parsed = parser.parse_row(element)
                if cells := _cells(parsed, element):
                    rows[number] = cells
                element.clear()
                if len(rows) > 2 * MOST_ROWS:
                    raise too_elaborate()
            elif element.tag == _MERGE_TAG:
                merged.append(element.get("ref"))
    _fill_down(rows, merged)
    return list(rows.items())


def _cells(parsed: list[dict[str, Any]], row: Element) -> list[object]:
    cells: list[object] = []
    for cell, element in zip(parsed, row, strict=True):
        value = cell["value"]
        if cell["data_type"] == "e":
            value = CellError(str(value))
        # A formula whose result is empty text was calculated, and is marked as text.
        elif value is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            value = Formula(f"={(element.findtext(FORMULA_TAG) or '')[:200]}")
        if value is not None and value != "":
            # Whatever lies further right shares one column, which is reported as ignored.
            index = min(cell["column"] - 1, MOST_COLUMNS)
            cells += [""] * (index + 1 - len(cells))
            cells[index] = value
    return cells


def _fill_down(rows: dict[int, list[object]], merged: list[str]) -> None:
    """A cell merged down a column, such as a side or a class, is meant for each of its rows."""
    steps_left = 20 * MOST_ROWS
    for reference in merged:
        left, top, right, bottom = range_boundaries(reference)
        if not (left and top and bottom) or left != right or len(rows.get(top, ())) < left:
            continue
        steps_left -= abs(bottom - top)
        if steps_left < 0:
            raise too_elaborate()
        for number in range(top + 1, bottom + 1):
            if cells := rows.get(number):
                cells += [""] * (left - len(cells))
                cells[left - 1] = rows[top][left - 1]
