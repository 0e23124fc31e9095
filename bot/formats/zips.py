"""Zip and gzip: written with no timestamp, and opened under a cap if they come from outside."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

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
        _add(archive, files)
    return buffer.getvalue()


def _add(archive: zipfile.ZipFile, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        method = zipfile.ZIP_STORED if name.endswith(".gz") else zipfile.ZIP_DEFLATED
        archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=3)


def zipped_within(most: int, groups: Iterable[Mapping[str, bytes]]) -> Iterator[bytes]:
    """As many zip files of at most that size as the groups need. No group is split, so each must fit in one."""
    sized = ((files, len(zipped(files))) for files in groups)
    group = next(sized, None)
    while group:
        buffer, size = io.BytesIO(), 0
        with zipfile.ZipFile(buffer, "w") as archive:
            while group and (not size or size + group[1] <= most):
                _add(archive, group[0])
                size, group = size + group[1], next(sized, None)
        yield buffer.getvalue()


def unzip(data: bytes, what: str, most: int = limits.UNPACKED_BYTES) -> dict[str, bytes]:
    return {name: read() for name, read in members_of(data, what, most).items()}


def members_of(data: bytes, what: str, most: int) -> dict[str, Callable[[], bytes]]:
    """By name, a function that unpacks each."""

    def read(member: zipfile.ZipInfo) -> bytes:
        with _refusing(what):  # It is read by length, as a member may hold far more than it claims.
            return archive.open(member).read(member.file_size + 1)

    with _refusing(what):
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > most:
            raise Refusal(f"That file unpacks to more than {most // limits.MIB} MiB, which is the limit.")
        if any(member.compress_type not in BOUNDED_METHODS for member in members):
            raise zipfile.BadZipFile
    return {member.filename: partial(read, member) for member in members}


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(f"That is not {what}, or it is damaged.") from None
