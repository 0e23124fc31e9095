"""Excel workbooks, measured before they are parsed."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import bold
from bot.formats.fields import CellError, Formula
from bot.formats.fleets.selection import choose
from bot.formats.fleets.sheets import MOST_COLUMNS, MOST_ROWS, Row, find_header, no_header, read_rows
from bot.formats.ships import ShipList
from bot.formats.zips import unzip, zipped

MOST_PARTS = 1000
MOST_SHEETS = 100
MOST_CELLS_SPANNED = 3_000_000  # counting the empty rows and cells that lie before a filled one
_LONGEST_CELL = limits.MIB // 4
_SAVE_AGAIN = "Copy the fleet's rows to a new “Excel Workbook (.xlsx)” with no password, or save them as “CSV UTF-8”."
_TOO_BIG = f"The workbook has far more cells, text or formatting than a fleet needs. {_SAVE_AGAIN}"


def read_workbook(data: bytes, wanted: str | None, ships: ShipList) -> list[str]:
    """Adds one sheet's ships, and returns the notes."""
    try:
        parts = unzip(data, "an Excel workbook")
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_SAVE_AGAIN}") from None
    _check_size(parts)
    try:
        sheets = [(title, find_header(iter(rows))) for title, rows in _read_sheets(parts, wanted)]
    except Refusal:
        raise
    except Exception:  # expat and openpyxl raise errors of many kinds for a damaged file.
        raise Refusal(f"The file cannot be read as an Excel workbook. {_SAVE_AGAIN}") from None
    fleets = [(title, header) for title, header in sheets if header and not header.missing]
    if not fleets:
        raise no_header(header for _, header in sheets)
    title, header = fleets[choose([title for title, _ in fleets], None, "fleet sheet")]
    return ([f"Read the sheet {bold(title)}."] if wanted or len(sheets) > 1 else []) + read_rows(header, ships)


def _check_size(parts: Mapping[str, bytes]) -> None:
    sheets = b"".join(xml for name, xml in parts.items() if "worksheets/" in name)
    others = b"".join(xml for name, xml in parts.items() if "worksheets/" not in name)
    # A parser's time and memory follow the number of tags and attributes as well as the bytes.
    for xml, most_markup, most_mib in ((sheets, 800_000, 16), (others, 150_000, 8)):
        if xml.count(b"<") + xml.count(b"=") > most_markup or len(xml) > most_mib * limits.MIB:
            raise Refusal(_TOO_BIG)
    # Older versions of expat take time by the square of the length of one tag, comment or instruction.
    has_long_tag = max(map(len, sheets.split(b"<"))) > _LONGEST_CELL
    may_have_long_comment = len(sheets) > limits.MIB and re.search(rb"<\0?(?:!\0?-|\?(?!xml\s))", sheets)
    if len(parts) > MOST_PARTS or has_long_tag or may_have_long_comment:
        raise Refusal(_TOO_BIG)


def _read_sheets(parts: Mapping[str, bytes], wanted: str | None) -> Iterator[tuple[str, list[Row]]]:
    """The wanted sheet, or else every visible one."""
    # These are the steps of `load_workbook`, which would also parse every chart and every sheet that is not wanted.
    # The parts are packed again because the upload's own index may understate their sizes.
    reader: Any = ExcelReader(io.BytesIO(zipped(parts)), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    by_path = {link.target: sheet for sheet, link in reader.parser.find_sheets() if "worksheet" in link.Type}
    if len(by_path) > MOST_SHEETS:
        raise Refusal(_TOO_BIG)
    titles = {path: tidy(sheet.name[:100]) for path, sheet in by_path.items()}
    visible = [path for path, sheet in by_path.items() if sheet.state == "visible"]
    paths = [list(titles)[choose(list(titles.values()), wanted, "sheet")]] if wanted else visible
    reader.parser.sheets = [by_path[path] for path in paths]
    reader.read_worksheets()
    spanned = 0
    for path, sheet in zip(paths, reader.wb.worksheets, strict=True):
        sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
        rows: dict[int, dict[int, object]] = {}
        for number, row in enumerate(sheet.rows, 1):
            spanned += len(row) + 1
            if spanned > MOST_CELLS_SPANNED or len(rows) > 2 * MOST_ROWS:
                raise Refusal(_TOO_BIG)
            if row and (cells := [cell for cell in row if cell.value not in (None, "")]):
                rows[number] = {c.column: CellError(c.value) if c.data_type == "e" else c.value for c in cells}
        if re.search(rb"f>|mergeCell", parts[path]):
            _add_formulas_and_merges(rows, parts[path])
        yield titles[path], [(number, _as_list(rows[number])) for number in sorted(rows)]


def _add_formulas_and_merges(rows: dict[int, dict[int, object]], xml: bytes) -> None:
    """Read-only openpyxl shows both as empty cells. It has parsed this XML already, and refused any entities."""
    merged_rows = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}c"):
            formula = element.findtext(element.tag[:-1] + "f")
            # The type "str" marks a formula that was calculated, even if its result is empty text.
            if formula is not None and element.get("t") != "str" and "r" in element.attrib:
                number, column = coordinate_to_tuple(element.attrib["r"])
                rows.setdefault(number, {}).setdefault(column, Formula(f"={formula[:200]}"))
            element.clear()
        elif element.tag.endswith("}mergeCell"):
            left, top, right, bottom = range_boundaries(element.attrib["ref"])
            # A cell merged down a column, such as a side or a class, is meant for each of its rows.
            if left and top and bottom and left == right and left in rows.get(top, {}):
                merged_rows += abs(bottom - top)
                if merged_rows > 20 * MOST_ROWS:
                    raise Refusal(_TOO_BIG)
                for number in filter(rows.__contains__, range(top + 1, bottom + 1)):
                    rows[number][left] = rows[top][left]
    if len(rows) > 2 * MOST_ROWS:
        raise Refusal(_TOO_BIG)


def _as_list(cells: Mapping[int, object]) -> list[object]:
    """Whatever lies past the last column that is read shares one column, which is reported as ignored."""
    near = {min(column, MOST_COLUMNS + 1): value for column, value in cells.items()}
    return [near.get(column, "") for column in range(1, max(near) + 1)]
