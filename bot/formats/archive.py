"""The campaign archive: a zip file of the stored documents. docs/archives.md gives its layout."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from pydantic import BaseModel, FailFast, Field, TypeAdapter, ValidationError

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import grouped, listing, quote
from bot.formats import archive_limits, rolls
from bot.formats.archive_limits import MOST_PARTS, PART_BYTES, inflated_size
from bot.formats.older import format1
from bot.formats.zips import GZIP, pack, unzip, zipped
from bot.model.history import AuditRow, History, Logged, Packed
from bot.model.settings import RuleSet

FORMAT = "bogey-campaign"
VERSION = 3
WHAT = "a campaign archive from `/campaign export`"

# A file's name, and its bytes.
Upload = tuple[str, bytes]

# Plain tuples, as a named one that is too long costs an error for each extra value.
_Row = tuple[int, int | None, str, str, int | None, int | None]
_AUDIT: TypeAdapter[list[_Row]] = TypeAdapter(Annotated[list[_Row], FailFast()])
_MEMBER = re.compile(r"battles/([0-9]{1,7})(?:\.json|/(turns|rolls)/([0-9]{1,9})(?:-[0-9]+)?(?:\.json)?\.gz)")
_LOG = re.compile(r"(?:battles/([0-9]{1,7})/)?actions\.jsonl\.gz")
_MANIFEST_BYTES = 1000
_SMALL_TURN = 500_000  # bytes. A battle as Bogey writes it needs more than this to pass any limit.


class Manifest(BaseModel):
    format: str
    version: int
    records: int | None = None  # of turns, rolls and actions; version 1 does not say
    # These three are in the parts of an archive that was cut up.
    part: int = Field(default=1, ge=1, le=MOST_PARTS)
    parts: int = Field(default=1, ge=1, le=MOST_PARTS)
    sha256: str | None = None  # of the whole


@dataclass(slots=True)
class Archive:
    campaign: bytes
    reserves: bytes
    history: History
    version: int = VERSION


def damaged(why: str) -> Refusal:
    return Refusal(f"That archive is damaged: {why}. Nothing was restored. Export the campaign again.")


def _manifest(**fields: int | str) -> dict[str, bytes]:
    manifest = Manifest.model_validate({"format": FORMAT, "version": VERSION, **fields})
    return {"manifest.json": manifest.model_dump_json(exclude_unset=True).encode()}


def write(archive: Archive) -> list[bytes]:
    """The whole archive, cut into parts if it is too large to upload. It meets the limits that `read` sets."""
    history = archive.history
    documents = {
        "campaign.json": archive.campaign,
        "reserves.json": archive.reserves,
        "audit.json": _AUDIT.dump_json([*history.audit]),
        **{f"battles/{number}.json": state for number, state in history.battles.items()},
    }
    archive_limits.check_documents(documents)
    archive_limits.check_history(history.turns + history.rolls)
    for turn in history.turns:
        if inflated_size(turn) > _SMALL_TURN:
            inflate(turn)  # refuses one that a restore would
    records = {f"battles/{turn.battle}/turns/{turn.turn}.json.gz": turn.data for turn in history.turns}
    records |= {f"battles/{b.battle}/rolls/{b.turn}-{index}.gz": b.data for index, b in enumerate(history.rolls)}
    archive_limits.check_log(sum(len(logged.lines) for logged in history.log))
    for number, log in grouped(history.log, lambda logged: logged.battle).items():
        folder = "" if number is None else f"battles/{number}/"
        records[f"{folder}actions.jsonl.gz"] = pack(b"".join(logged.lines for logged in log))
    whole = zipped(_manifest(records=len(records)) | documents | records)
    archive_limits.check_members(whole)
    if len(whole) <= PART_BYTES:
        return [whole]
    starts, sha256 = range(0, len(whole), PART_BYTES), hashlib.sha256(whole).hexdigest()
    archive_limits.check_files([PART_BYTES] * len(starts))
    return [
        zipped(_manifest(part=part, parts=len(starts), sha256=sha256) | {"piece": whole[start : start + PART_BYTES]})
        for part, start in enumerate(starts, 1)
    ]


def _open(name: str, data: bytes, most: int) -> tuple[Manifest, dict[str, bytes]]:
    archive_limits.check_members(data)
    files = unzip(data, WHAT, most)
    try:
        manifest = Manifest.model_validate_json(files.get("manifest.json", b"")[:_MANIFEST_BYTES])
    except ValidationError:
        manifest = None
    if manifest is None or manifest.format != FORMAT:
        raise Refusal(f"{quote(name)} is not {WHAT}: it has no manifest of one. Upload the zip file as you got it.")
    if manifest.version > VERSION:
        raise Refusal("That archive is from a newer version of Bogey. Ask the host to upgrade.")
    return manifest, files


def _joined(uploads: Sequence[Upload]) -> bytes:
    """The archive that the files are the parts of, in any order."""
    pieces: dict[int, Upload] = {}
    first, again = None, "Nothing was restored. Attach every file of one export, each once."
    for name, data in uploads:
        manifest, files = _open(name, data, limits.UNPACKED_BYTES + PART_BYTES)
        piece = files.get("piece", b"") if manifest.sha256 else data
        if manifest.sha256 and len(piece) > PART_BYTES:
            raise damaged(f"{quote(name)} has been altered")
        manifest.sha256 = manifest.sha256 or hashlib.sha256(data).hexdigest()
        first = first or manifest
        if manifest.sha256 != first.sha256:
            raise Refusal(f"{quote(name)} is from another export than {quote(uploads[0][0])}. {again}")
        if twin := pieces.get(manifest.part):
            raise Refusal(f"Part {manifest.part} is attached twice, as {quote(twin[0])} and {quote(name)}. {again}")
        pieces[manifest.part] = name, piece
    assert first is not None
    if missing := [f"part {part}" for part in range(1, first.parts + 1) if part not in pieces]:
        raise Refusal(
            f"That export has {first.parts} parts, and I am missing {listing(missing)}. Nothing was restored. "
            "Attach them all to one command, as `file`, `file2` and so on."
        )
    whole = b"".join(pieces[part][1] for part in sorted(pieces))
    if hashlib.sha256(whole).hexdigest() != first.sha256:
        raise damaged("one of its parts has been altered")
    return whole


def read(uploads: Sequence[Upload]) -> Archive:
    whole = _joined(uploads)
    manifest, files = _open(uploads[0][0], whole, limits.UNPACKED_BYTES + len(whole))
    history, logs = History({}, [], [], []), list[Packed]()
    for name, content in files.items():
        if match := _MEMBER.fullmatch(name):
            if match[2]:
                records = history.turns if match[2] == "turns" else history.rolls
                records.append(Packed(int(match[1]), int(match[3]), content))
            else:
                history.battles[int(match[1])] = content
        elif match := _LOG.fullmatch(name):
            logs.append(Packed(int(match[1] or 0), 0, content))
    if manifest.records not in (None, len(history.turns + history.rolls + logs)):
        raise damaged("it does not have the records of turns and rolls that its manifest counts")
    archive_limits.check_history(history.turns + history.rolls)
    archive_limits.check_documents({name: data for name, data in files.items() if not name.endswith(".gz")})
    archive_limits.check_log(sum(map(inflated_size, logs)))
    history.log = [Logged(log.battle or None, b"".join(_pieces(log))) for log in logs]
    if manifest.version == 1:
        _check_format1(history)
    try:
        history.audit = [AuditRow(*row) for row in _AUDIT.validate_json(files["audit.json"])]
        return Archive(files["campaign.json"], files["reserves.json"], history, manifest.version)
    except (KeyError, ValidationError):
        raise damaged("a document is missing or unreadable") from None


def _check_format1(history: History) -> None:
    try:
        for document in chain(history.battles.values(), map(inflate, history.turns)):
            archive_limits.check_format1(document)
    except format1.UNREADABLE:
        raise damaged("a document in it is not valid") from None


def inflate(record: Packed) -> bytes:
    archive_limits.check_bytes(inflated_size(record))
    document = b"".join(_pieces(record))
    if len(document) > archive_limits.MOST_OBJECTS:  # a shorter one is within every limit
        archive_limits.check_documents({"turn": document})
    return document


def check_rolls(record: Packed, rules: RuleSet) -> None:
    """Reads a batch that may be too large to hold, as a reveal would."""
    for _ in _pieces(record):
        pass
    try:
        for _ in chain(rolls.read_batch(record.data, rules)[1], rolls.read_fight(record.data)):
            pass
    except rolls.UNREADABLE:
        raise damaged(f"the rolls of turn {record.turn} are unreadable") from None


def _pieces(record: Packed) -> Iterator[bytes]:
    """Stops as soon as the record is longer than it claims."""
    unreadable = damaged(f"the record of turn {record.turn} is unreadable")
    inflater, rest, bytes_left = zlib.decompressobj(GZIP), record.data, inflated_size(record)
    try:
        while bytes_left >= 0 and not inflater.eof and (piece := inflater.decompress(rest, limits.MIB)):
            bytes_left, rest = bytes_left - len(piece), inflater.unconsumed_tail
            yield piece
    except zlib.error:
        raise unreadable from None
    if bytes_left or not inflater.eof or inflater.unused_data:
        raise unreadable
