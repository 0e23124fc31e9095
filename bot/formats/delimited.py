"""CSV and TSV files, whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

from bot.errors import Refusal
from bot.formats.roster import Roster
from bot.formats.sheets import Row, find_header, likeliest, no_header, read_rows
from bot.formats.uploads import decode

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_SPILL = (
    "it has more cells than the header. "
    "Put double quotes around a value that contains the separator, or give the column a heading."
)


def read_delimited(data: bytes, roster: Roster) -> list[str]:
    """Add the file's ships to the roster, and return the notes."""
    text = decode(data, save_as="CSV UTF-8")
    hint = _EXCEL_HINT.match(text)
    lines = list(io.StringIO(text, newline=""))
    misses = []
    bad_quotes = []
    for separator in hint[1] if hint else sorted(_SEPARATORS, key=text[:200].count, reverse=True):
        rows = _rows(lines, separator)
        try:
            header = find_header(rows)
        except Refusal as refusal:  # Quotes look misplaced under the wrong separator.
            bad_quotes.append(refusal)
            continue
        if header and not header.missing:
            return read_rows(header, rows, roster, _SPILL)
        misses.append(header)
    miss = likeliest(misses)
    raise bad_quotes[0] if bad_quotes and not miss else no_header(miss)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = read(lines)
    number = start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quote would swallow the rows below it, so a row of several lines must be exact.
                next(read(lines[start : reader.line_num], strict=True))
            number, start = number + 1, reader.line_num
            if any(cells):
                yield number, cells
    except csv.Error:
        raise Refusal(
            f'Row {number + 1} has a double quote (") that is not closed, or a cell that is far too long.'
        ) from None
