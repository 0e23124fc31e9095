"""The record of a finished war. docs/archives.md gives its layout."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.engine.battle.play import RULES_VERSION as BATTLE_RULES_VERSION
from bot.formats import reveal
from bot.formats.archive_limits import PART_BYTES
from bot.formats.replay import state_hash
from bot.formats.reveal import Past
from bot.formats.rolls import to_csv
from bot.formats.war_rolls import COLUMNS, RollRow, roll_rows
from bot.formats.war_states import Standing, Start, standing_of, write_start
from bot.formats.zips import zipped_within
from bot.model.battle import Battle
from bot.model.documents import LOG_ENTRY
from bot.model.fleet_orders import RemoveDesign, SaveDesigns
from bot.model.history import LogEntry, Logged
from bot.model.values import Prices
from bot.model.war import actions
from bot.model.war.board import Decider
from bot.model.war.header import FIRST_MEETING_NUMBER
from bot.model.war.truth import Meeting, War, WarState

HEADER, START_FILE, LOG, ROLLS = "war.json", "start.json", "actions.jsonl", "war-rolls.csv"
# The first of these decide only when a turn closes. The last two are of designs, which remain their side's secret.
_LEFT_OUT = (
    actions.ReadyForWar, actions.CallWarTurn, actions.SetWarDeadline, actions.RingWar, SaveDesigns, RemoveDesign,
)  # fmt: skip
SOMEONE = 1  # It stands for any player, as a person's orders are held to stricter rules than a referee's.


@dataclass(slots=True)
class WarPast:
    """All that is stored of a war."""

    war: War
    state: Callable[[int], WarState | None]  # as that turn closed or, for the war's present turn, as it ended
    log: list[Logged]
    battle: Callable[[int], Past]  # by number

    def stored(self, turn: int) -> WarState:
        if (state := self.state(turn)) is None:
            raise LookupError(f"Turn {turn} of the war is not stored.")
        return state

    def entries(self) -> list[LogEntry]:
        return list(_entries_of(self.log))


class Fought(BaseModel):
    """A battle that was not undone."""

    name: str
    system: str
    turn: int
    holder: str | None
    lost: dict[str, int]  # by side, in points
    state: str  # a hash of the battle as it ended

    @classmethod
    def of(cls, meeting: Meeting, battle: Battle) -> "Fought":
        return cls(
            name=battle.board.name,
            system=meeting.system,
            turn=meeting.turn,
            holder=meeting.holder,
            lost=meeting.lost,
            state=state_hash(battle),
        )


class WarHeader(BaseModel):
    war: str
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    rules_version: int
    battle_rules_version: int  # 0 if they were not all fought under the one that wrote the record
    names: dict[str, str] = Field(max_length=limits.WAR_SIDES)  # of the sides, by id
    winners: list[str]
    decided_by: Decider | None
    turns: dict[int, Standing] = Field(max_length=limits.WAR_TURNS + 2)
    battles: dict[int, Fought]  # by number
    sha256: dict[str, str]  # of every other file, whichever part it is in


def folder_of(number: int, part: int = 1) -> str:
    return f"battles/{number}/" + (f"part-{part}/" if part > 1 else "")


def _entries_of(log: Iterable[Logged]) -> Iterator[LogEntry]:
    return (LOG_ENTRY.validate_json(line) for logged in log for line in logged.lines.splitlines())


def _to_replay(past: WarPast) -> list[LogEntry]:
    """The entries from the last close of the choice of fleets on, with the turns that were undone since."""
    entries = [one for one in past.entries() if past.war.board.turn and not isinstance(one.action, _LEFT_OUT)]
    starts = (n for n, one in enumerate(entries) if isinstance(one.action, actions.CloseWarTurn) and not one.turn)
    return entries[max(starts, default=0) :]


def _without_people(entries: Iterable[LogEntry]) -> bytes:
    nameless = (
        replace(one, user_id=0, seat=replace(one.seat, player=None if one.seat.player is None else SOMEONE))
        for one in entries
    )
    return b"".join(LOG_ENTRY.dump_json(entry, exclude_defaults=True) + b"\n" for entry in nameless)


def write(past: WarPast, prices: Prices) -> list[bytes]:
    """One zip file, or several that each fit an upload. The header comes last, as it has a hash of all the rest."""
    war, board = past.war, past.war.board
    header = WarHeader(
        war=board.name,
        seed=war.seed,
        seed_hash=board.seed_hash,
        rules_version=war.rules_version,
        battle_rules_version=BATTLE_RULES_VERSION,
        names=board.names,
        winners=board.winners,
        decided_by=board.decided_by,
        turns={},
        battles={},
        sha256={},
    )

    def groups() -> Iterator[dict[str, bytes]]:
        for files in _files(past, prices, header):
            header.sha256 |= {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
            yield files
        yield {HEADER: header.model_dump_json(indent=1).encode()}

    return list(zipped_within(PART_BYTES, groups()))


def _files(past: WarPast, prices: Prices, header: WarHeader) -> Iterator[dict[str, bytes]]:
    entries, rows = _to_replay(past), list[RollRow]()
    log, numbers = _without_people(entries), sorted({number for entry in entries for number in entry.after})
    start = Start(past.stored(0), prices, min(numbers, default=FIRST_MEETING_NUMBER) - FIRST_MEETING_NUMBER)
    for turn in range(past.war.board.turn + 1):
        state = past.stored(turn)
        header.turns[turn] = standing_of(state)
        rows += roll_rows(state.war, header.names)
    yield {START_FILE: write_start(start, log.decode()), LOG: log, ROLLS: to_csv([COLUMNS, *rows])}
    standing = {meeting.number: meeting for meeting in past.war.meetings}
    for number in numbers:
        fought = past.battle(number)
        yield {folder_of(number) + LOG: _without_people(_entries_of(fought.log))}
        if number not in standing:  # Only the log is left of a battle that was undone.
            continue
        header.battles[number] = Fought.of(standing[number], fought.battle)
        header.battle_rules_version *= fought.can_be_replayed
        for part, files in enumerate(reveal.dice_files(reveal.header_of(fought.battle), fought.rolls), 1):
            yield {folder_of(number, part) + name: data for name, data in files.items()}
