"""Measures a workbook's parts as they unpack, before any XML is parsed."""

import io
import zipfile

from bot import limits
from bot.errors import Refusal
from bot.formats.zips import BOUNDED_METHODS

MOST_PARTS = 1000
# A parser's time and memory follow the number of tags and attributes, not the bytes.
MOST_SHEET_MARKUP = 800_000
MOST_OTHER_MARKUP = 150_000
MOST_OTHER_BYTES = 8 * limits.MIB
_CHUNK = limits.MIB // 4
_TOO_LARGE = f"The workbook is too large once unpacked: the limit is {limits.UNPACKED_BYTES // limits.MIB} MiB."


def too_elaborate() -> Refusal:
    return Refusal(
        "The workbook has far more cells, text or formatting than a fleet needs. "
        "Copy the fleet's rows to a new workbook, or save its sheet as “CSV UTF-8”."
    )


def check_unpacked(data: bytes) -> None:
    unpacked = other_bytes = sheet_markup = other_markup = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise Refusal(_TOO_LARGE)
        if len(parts) > MOST_PARTS:
            raise too_elaborate()
        for part in parts:
            if part.compress_type not in BOUNDED_METHODS:
                raise zipfile.BadZipFile
            # The declared size may be false, and zipfile would stop counting at it.
            part.file_size = limits.UNPACKED_BYTES + 2 * _CHUNK
            with archive.open(part) as stream:
                while chunk := stream.read(_CHUNK):
                    unpacked += len(chunk)
                    markup = chunk.count(b"<") + chunk.count(b"=")
                    if "worksheets/" in part.filename:
                        sheet_markup += markup
                        if len(chunk) == _CHUNK and b"<" not in chunk:  # No cell is this long.
                            raise too_elaborate()
                    else:
                        other_markup += markup
                        other_bytes += len(chunk)
                    if unpacked > limits.UNPACKED_BYTES:
                        raise Refusal(_TOO_LARGE)
                    if (
                        sheet_markup > MOST_SHEET_MARKUP
                        or other_markup > MOST_OTHER_MARKUP
                        or other_bytes > MOST_OTHER_BYTES
                    ):
                        raise too_elaborate()
