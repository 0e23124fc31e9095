"""How much an archive may hold, measured before any of it is parsed."""

import json
import re
from collections.abc import Mapping, Sequence, Sized
from itertools import islice

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.model.history import Packed

FILE_BYTES = 10 * limits.MIB  # the most that Discord takes in an upload
PART_BYTES = FILE_BYTES - 64 * 1024
MOST_PARTS = 10
MOST_MEMBERS = 100_000
MOST_OBJECTS = 100_000  # in all the documents
MOST_VALUES = 3_000_000  # in one document. The most crowded battle has about two million.
HISTORY_BYTES = 10 * limits.UNPACKED_BYTES
LOG_BYTES = 2 * limits.UNPACKED_BYTES
HISTORY_RATIO = 30  # a longer history may unpack to this many times its size

# Each matches up to the next of its marks that is outside a string.
_UP_TO = rb'(?:[^"%s]++|"(?:[^"\\]++|\\.)*+"?)*+.?'
_OBJECT, _VALUE = (re.compile(_UP_TO % marks, re.DOTALL) for marks in (b"{", rb",\["))


class TooLarge(Refusal):
    def __init__(self, excess: str) -> None:
        super().__init__(
            f"That campaign is too large for an archive: it has more than {excess}. "
            "The host can copy it with `bogey backup`."
        )


def inflated_size(record: Packed) -> int:
    return int.from_bytes(record.data[-4:], "little")  # gzip ends with it


def at_most(most: int, what: str, items: Sized) -> None:
    if len(items) > most:
        raise Refusal(f"That archive has {len(items):,} {what}, and the limit is {most}. Nothing was restored.")


def check_force(afloat: Sized, contacts: Sized, false_contacts: Sized) -> None:
    at_most(limits.OBJECTS_PER_SIDE, "objects of one side", afloat)
    at_most(limits.FALSE_CONTACTS, "false contacts of one side", false_contacts)
    at_most(limits.FALSE_CONTACTS + limits.SIDES * limits.OBJECTS_PER_SIDE, "contacts of one side", contacts)


def check_format1(document: bytes) -> None:
    """A battle of version 1, before it is converted: there one bit stands for a whole id."""
    battle = json.loads(document)
    at_most(limits.SIDES, "sides", battle["forces"])
    for side, force in battle["forces"].items():
        ledger = battle["ledgers"][side]
        check_force([ship for ship in force["ships"] if not ship["destroyed"]], force["contacts"], ledger["ghosts"])
        if len(set(ledger["tracks"].values())) < len(ledger["tracks"]):
            raise ValueError("two contacts of one object")
        seen = [*force["contacts"].values(), *ledger["sightings"].values()]
        masks = [mask for one in seen for mask in one["locks"].values()]
        masks += [*ledger["misreads"].values(), *ledger["fixes"].values()]
        ids = [*(one["id"] for one in force["ships"] + force["nets"]), *ledger["misreads"]]
        check_bytes(sum(mask.bit_count() for mask in masks) * max(map(len, ids), default=0))


def check_files(sizes: Sequence[int]) -> None:
    if sum(sizes) > MOST_PARTS * FILE_BYTES:
        raise TooLarge(f"{MOST_PARTS} files of {FILE_BYTES // limits.MIB} MiB can hold")


def check_members(data: bytes) -> None:
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:  # each entry of a zip's directory starts so
        raise TooLarge(f"{MOST_MEMBERS:,} records")


def check_history(records: Sequence[Packed]) -> None:
    most = max(HISTORY_BYTES, HISTORY_RATIO * sum(len(record.data) for record in records))
    if sum(map(inflated_size, records)) > most:
        raise TooLarge(f"{most // limits.MIB} MiB of history")


def check_log(size: int) -> None:
    if size > LOG_BYTES:
        raise TooLarge(f"{LOG_BYTES // limits.MIB} MiB of logged actions")


def check_bytes(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise TooLarge(f"{limits.UNPACKED_BYTES // limits.MIB} MiB of ships, battles and commands")


def check_documents(documents: Mapping[str, bytes]) -> None:
    """A few bytes of JSON can cost a thousand once they are parsed."""
    check_bytes(sum(map(len, documents.values())))
    room = MOST_OBJECTS
    for document in documents.values():
        if (room := room - _count(_OBJECT, document, room)) < 0:
            raise TooLarge(f"{MOST_OBJECTS:,} ships, contacts and other entries")
        if _count(_VALUE, document, MOST_VALUES) > MOST_VALUES:
            raise TooLarge(f"{MOST_VALUES:,} values in one document")


def _count(pattern: re.Pattern[bytes], document: bytes, most: int) -> int:
    return sum(1 for _ in islice(pattern.finditer(document), most + 1))
