"""Zip files from outside, opened under a cap on their unpacked size."""

import io
import zipfile
import zlib

from bot import limits
from bot.errors import Refusal


def unzip(data: bytes, what: str, most: int = limits.UNPACKED_BYTES) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > most:
                raise Refusal(f"That file unpacks to more than {most // limits.MIB} MiB, which is the limit.")
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise zipfile.BadZipFile  # other methods unpack without a bound
            # Read by length, as a member may hold far more than it claims.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(f"That is not {what}, or it is damaged.") from None
