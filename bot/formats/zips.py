"""Zip and gzip: written with no timestamp, and opened under a cap if they come from outside."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from bot.basics import limits
from bot.basics.errors import Refusal

GZIP = 31  # zlib's code for a gzip wrapper, which it writes with no timestamp
# Any other method unpacks without a bound, however little is read.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1, GZIP)


def unpack(data: bytes) -> bytes:
    return zlib.decompress(data, GZIP)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            method = zipfile.ZIP_STORED if name.endswith(".gz") else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=3)
    return buffer.getvalue()


def unzip(data: bytes, what: str, most: int = limits.UNPACKED_BYTES) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > most:
                raise Refusal(f"That file unpacks to more than {most // limits.MIB} MiB, which is the limit.")
            if any(member.compress_type not in BOUNDED_METHODS for member in members):
                raise zipfile.BadZipFile
            # Read by length, as a member may hold far more than it claims.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(f"That is not {what}, or it is damaged.") from None
