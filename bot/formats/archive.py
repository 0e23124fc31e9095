"""The campaign archive: a zip file of the stored documents. docs/archives.md gives its layout."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot import limits
from bot.errors import Refusal
from bot.formats.zips import GZIP, unzip, zipped
from bot.store.records import AuditRow, History, Packed

FORMAT = "bogey-campaign"
VERSION = 1
WHAT = "a campaign archive from `/campaign export`"
# Discord takes 10 MiB in an upload.
LARGEST = 10 * limits.MIB - 64 * 1024
HISTORY_BYTES = 10 * limits.UNPACKED_BYTES

_AUDIT = TypeAdapter(list[AuditRow])
_MEMBER = re.compile(r"battles/([0-9]{1,6})(?:\.json|/(turns|rolls)/([0-9]{1,9})(?:-[0-9]+)?(?:\.json)?\.gz)")


class Manifest(BaseModel):
    format: str
    version: int


@dataclass(slots=True)
class Archive:
    campaign: bytes
    reserves: bytes
    history: History


def damaged(why: str) -> Refusal:
    return Refusal(f"That archive is damaged: {why}. Nothing was restored. Export the campaign again.")


def _inflated_size(packed: Packed) -> int:
    return int.from_bytes(packed.data[-4:], "little")  # gzip ends with it


def write(archive: Archive) -> tuple[bytes, int]:
    """The file, and how many old records of turns and rolls had to be left out for it to fit."""
    history = archive.history
    files = {
        "manifest.json": json.dumps({"format": FORMAT, "version": VERSION}).encode(),
        "campaign.json": archive.campaign,
        "reserves.json": archive.reserves,
        "audit.json": _AUDIT.dump_json(history.audit),
        **{f"battles/{number}.json": state for number, state in history.battles.items()},
    }
    records = {f"battles/{turn.battle}/turns/{turn.turn}.json.gz": turn for turn in history.turns}
    records |= {f"battles/{b.battle}/rolls/{b.turn}-{index}.gz": b for index, b in enumerate(history.rolls)}
    room, unpacked = LARGEST - len(zipped(files)), limits.UNPACKED_BYTES - sum(map(len, files.values()))
    if room < 0 or unpacked < 0:
        raise Refusal("This campaign is too large for Discord to carry. Ask the host for `bogey backup`.")
    room, inflated, kept = min(room, unpacked), HISTORY_BYTES, set()
    for name, record in sorted(records.items(), key=lambda item: item[1][:2], reverse=True):
        room -= len(record.data) + 2 * len(name) + 76  # a member's two headers
        inflated -= _inflated_size(record)
        if room < 0 or inflated < 0:
            break
        kept.add(name)
    files |= {name: record.data for name, record in records.items() if name in kept}
    return zipped(files), len(records) - len(kept)


def read(data: bytes) -> Archive:
    files = unzip(data, WHAT)
    try:
        manifest = Manifest.model_validate_json(files.get("manifest.json", b""))
    except ValidationError:
        manifest = None
    if manifest is None or manifest.format != FORMAT:
        raise Refusal(f"That is not {WHAT}: it has no manifest of one. Upload the zip file as you got it.")
    if manifest.version > VERSION:
        raise Refusal("That archive is from a newer version of Bogey. Ask the host to upgrade.")
    try:
        archive = Archive(
            files["campaign.json"],
            files["reserves.json"],
            History({}, [], [], _AUDIT.validate_json(files["audit.json"])),
        )
    except (KeyError, ValidationError):
        raise damaged("a part is missing or unreadable") from None
    history = archive.history
    for name, content in files.items():
        if match := _MEMBER.fullmatch(name):
            if match[2]:
                records = history.turns if match[2] == "turns" else history.rolls
                records.append(Packed(int(match[1]), int(match[3]), content))
            else:
                history.battles[int(match[1])] = content
    if sum(map(_inflated_size, history.turns + history.rolls)) > HISTORY_BYTES:
        raise damaged(f"its history claims more than {HISTORY_BYTES // limits.MIB} MiB, which no export holds")
    return archive


def inflate(record: Packed) -> bytes:
    if _inflated_size(record) > limits.UNPACKED_BYTES:
        raise damaged(f"turn {record.turn} unpacks to more than {limits.UNPACKED_BYTES // limits.MIB} MiB")
    return b"".join(_pieces(record))


def checked_start(record: Packed) -> bytes:
    """Checks the whole of a record that may be too large to hold, and returns its first piece."""
    start = b""
    for piece in _pieces(record):
        start = start or piece
    return start


def _pieces(record: Packed) -> Iterator[bytes]:
    """Stops as soon as the record is longer than it claims."""
    unreadable = damaged(f"the record of turn {record.turn} is unreadable")
    inflater, rest, bytes_left = zlib.decompressobj(GZIP), record.data, _inflated_size(record)
    try:
        while bytes_left >= 0 and not inflater.eof and (piece := inflater.decompress(rest, limits.MIB)):
            bytes_left, rest = bytes_left - len(piece), inflater.unconsumed_tail
            yield piece
    except zlib.error:
        raise unreadable from None
    if bytes_left or not inflater.eof or inflater.unused_data:
        raise unreadable
