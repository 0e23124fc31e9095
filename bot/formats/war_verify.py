"""`bogey verify`, for a war: checks every die of its record, and replays the war with its battles."""

import csv
import hashlib
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, takewhile, zip_longest

from pydantic import ValidationError

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import counted, listing, quote, uncell
from bot.engine.battle.play import RULES_VERSION as BATTLE_RULES_VERSION
from bot.engine.war.meetings import battle_seed
from bot.engine.war.phases import RULES_VERSION
from bot.engine.war.sensors import listening_die
from bot.formats import archive_limits, war_checks
from bot.formats.rolls import to_csv
from bot.formats.verify import Part, check_dice, compare_dice, seed_faults
from bot.formats.war_record import HEADER, ROLLS, START_FILE, Fought, WarHeader, folder_of
from bot.formats.war_replay import Settled, Stuck, WarReplay
from bot.formats.war_rolls import COLUMNS
from bot.formats.war_states import START
from bot.formats.zips import members_of
from bot.rules.dice import seed_hash

WHAT = "the record of a war"
_ALTERED = f"That is not {WHAT}, or it has been altered."
_TABLES = "battle.json", "rolls.csv", "other-dice.csv", "combat.csv"
_Files = dict[str, Callable[[], bytes]]


@dataclass(slots=True)
class WarVerdict:
    header: WarHeader
    dice: int = 0
    actions: int | None = None  # that were replayed; None if the record cannot be replayed by this version
    faults: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.header.war


def _members(data: bytes) -> _Files:
    if data.count(b"PK\x01\x02") > archive_limits.MOST_MEMBERS:  # Each entry of a zip's directory starts so.
        raise Refusal(f"That file has more than {archive_limits.MOST_MEMBERS:,} members, which is the limit.")
    return members_of(data, "the record of a battle or a war", limits.RECORD_BYTES)


def is_of_a_war(data: bytes) -> bool:
    """Whether it is any part of a war's record."""
    names = _members(data)
    return HEADER in names or ROLLS in names or any(name.endswith("/battle.json") for name in names)


def verify_war(parts: Sequence[bytes], published_hash: str | None = None) -> WarVerdict:
    """Checks that the files are the whole record, and every die. Then replays the war, if this version can."""
    files = _joined(parts)
    try:
        verdict = WarVerdict(WarHeader.model_validate_json(_document(files, HEADER)))
    except ValidationError:
        raise Refusal(_ALTERED) from None
    header, faults = verdict.header, verdict.faults
    if missing := [name for name in (START_FILE, ROLLS, *header.sha256) if name not in files]:
        raise _incomplete(missing[0])
    faults += seed_faults(header.seed, header.seed_hash, published_hash)
    hashes = {name: hashlib.sha256(read()).hexdigest() for name, read in files.items() if name != HEADER}
    faults += [f"{name} has been altered." for name in hashes if hashes[name] != header.sha256.get(name)]
    try:
        _check_listening(verdict, files[ROLLS]())
        for number, fought in header.battles.items():
            dice, _ = check_dice(
                _parts_of(files, number), seed_hash(battle_seed(header.seed, fought.turn, fought.system))
            )
            verdict.dice += dice.dice
            faults += [f"{fought.name}: {fault}" for fault in dice.faults]
    except (Refusal, LookupError, ValueError, TypeError, csv.Error):
        raise Refusal(_ALTERED) from None
    if (header.rules_version, header.battle_rules_version) == (RULES_VERSION, BATTLE_RULES_VERSION) and not faults:
        _replay(verdict, files)
    return verdict


def _incomplete(name: str) -> Refusal:
    return Refusal(f"That record has no {quote(name)}. If it came in several files, give them all.")


def _joined(parts: Sequence[bytes]) -> _Files:
    files: _Files = {}
    for members in map(_members, parts):
        if twice := members.keys() & files.keys():
            raise Refusal(f"Two of those files have {quote(min(twice))}. Give each file of one record once.")
        files |= members
    if HEADER not in files:
        raise _incomplete(HEADER)
    return files


def _document(files: _Files, name: str) -> bytes:
    """It is measured before it is parsed, as a few bytes of JSON can cost a thousand."""
    document = files[name]()
    try:
        archive_limits.check_documents({name: document})
    except archive_limits.TooLarge:
        raise Refusal(f"That record's {name} is larger than that of any war.") from None
    return document


def _parts_of(files: _Files, number: int) -> list[Part]:
    def read(folder: str) -> dict[str, bytes]:
        return {name: files[folder + name]() for name in _TABLES if folder + name in files}

    folders = (folder_of(number, part) for part in count(1))
    return [partial(read, folder) for folder in takewhile(lambda folder: folder + _TABLES[0] in files, folders)]


def _check_listening(verdict: WarVerdict, table: bytes) -> None:
    header, reader = verdict.header, csv.DictReader(io.StringIO(table.decode("utf-8-sig"), newline=""))
    ids = {name: side for side, name in header.names.items()}
    for row in reader:
        die = listening_die(header.seed, int(row["turn"]), ids[uncell(row["side"])], uncell(row["system"]))
        verdict.dice += 1
        if (int(row["die"]), int(row["total"])) != (die, die + int(row["modifier"])):
            verdict.faults.append(f"{ROLLS}, line {reader.line_num}, is wrong: the seed gives {die}.")


def _replay(verdict: WarVerdict, files: _Files) -> None:
    header, faults, document = verdict.header, verdict.faults, _document(files, START_FILE)
    try:
        start = START.validate_json(document)
        replay = WarReplay(start, header.names, lambda name: files[name]())
        war_checks.check_war(start.state.war, replay.world.campaign.require_war())
    except Exception:  # A record that has been altered can fail in any way.
        faults.append(f"The war cannot be replayed from its {START_FILE}.")
        return
    war = start.state.war
    if (war.seed, war.board.seed_hash, war.board.turn) != (header.seed, header.seed_hash, 0):
        faults.append(f"{START_FILE} is not the start of the war that {HEADER} describes.")
        return
    try:
        for settled in replay.play():
            faults += _battle_faults(header, files, settled)
    except Stuck as place:
        faults.append(f"{place}, cannot be carried out.")
        return
    verdict.actions = replay.actions
    faults += _war_faults(header, files, replay)


def _differing(stated: dict[str, object], found: dict[str, object]) -> str:
    """A hash differs whenever anything else does, so it is named only if nothing else is."""
    names = [name for name in stated if stated[name] != found[name]]
    return listing([name for name in names if name != "state"] or names)


def _battle_faults(header: WarHeader, files: _Files, settled: Settled) -> Iterator[str]:
    meeting, battle, rolls = settled
    if (stated := header.battles.get(meeting.number)) is None:  # It was undone later, or is missed at the end.
        return
    battle.board.name = stated.name
    if wrong := _differing(dict(stated), dict(Fought.of(meeting, battle))):
        yield f"{stated.name}: the replay parts from the record, in its {wrong}."
    parts = _parts_of(files, meeting.number)
    yield from (f"{stated.name}: {fault}" for fault in compare_dice(rolls, battle.board.rules, parts))


def _war_faults(header: WarHeader, files: _Files, replay: WarReplay) -> Iterator[str]:
    war, standings = replay.world.war, replay.evidence.standings
    if war.board.status != "ended" or standings.keys() != header.turns.keys():
        yield f"The replay does not end as the record does: it stops on turn {war.board.turn}."
        return
    for turn in sorted(standings):
        if wrong := _differing(dict(header.turns[turn]), dict(standings[turn])):
            yield f"The replay parts from the record on turn {turn}, in its {wrong}."
            break
    if (war.board.winners, war.board.decided_by, war.board.names) != (header.winners, header.decided_by, header.names):
        yield "The replay has another result than the record."
    if {meeting.number for meeting in war.meetings} != header.battles.keys():
        yield f"The record does not list the {counted(len(war.meetings), 'battle')} of the replay."
    due = to_csv([COLUMNS, *(row for turn in sorted(standings) for row in replay.evidence.rows[turn])])
    pairs = enumerate(zip_longest(due.splitlines(), files[ROLLS]().splitlines()), 1)
    if line := next((line for line, (one, other) in pairs if one != other), None):
        yield f"{ROLLS}, line {line}, is not what the replay gives."
