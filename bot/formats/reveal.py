"""The record of a revealed battle."""

import csv
import hashlib
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.basics.text import cell, uncell
from bot.engine.battle.play import RULES_VERSION
from bot.engine.battle.referee.scenarios import as_scenario
from bot.formats.replay import NOT_PLAYED, from_the_start, state_hash
from bot.formats.rolls import COLUMNS, FIGHT_COLUMNS, read_batch, read_fight, to_csv
from bot.formats.scenarios import write_scenario
from bot.formats.zips import zipped
from bot.model.battle import Battle
from bot.model.documents import BATTLE
from bot.model.history import AuditRow, Logged, Packed
from bot.model.settings import RuleSet

_CHANCE_COLUMNS = ("turn", "kind", "side", "subject", "die")
FIGHT_KEY = ("step", "source_id", "system_id")
BESIDE_THE_DICE = ("commands.csv", "start.toml", "final.toml", "start.json", "actions.jsonl")
_PART_BYTES = 40 * limits.MIB  # of rows, which zip to well under a fifth

# By turn: how many rows there are, and a checksum of who rolled against what.
Tally = dict[int, tuple[int, int]]


class Header(BaseModel):
    battle: str
    rules: RuleSet
    turns: int
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    part: int = Field(default=1, ge=1, le=10_000)
    # Older records have none of these.
    last_part: bool | None = None
    rows: Tally | None = None
    combat_rows: Tally | None = None
    lost_until: int | None = None  # rolls up to this turn may be missing, as an old archive left them out
    # Only a record that can be replayed has these.
    rules_version: int | None = None
    names: dict[str, str] | None = None  # of the sides, by id
    states: dict[int, str] | None = None  # by turn, a hash of the battle as that turn closed, or as it ended
    sha256: dict[str, str] | None = None  # of each file that is no table of dice


@dataclass(slots=True)
class Past:
    """All that is stored of a battle that has ended."""

    battle: Battle
    earlier: Callable[[int], Battle | None]  # as that turn closed
    rolls: Sequence[Packed]
    log: Sequence[Logged]
    commands: Sequence[AuditRow]

    def states(self, turns: Iterable[int]) -> Iterator[Battle]:
        """Those of these turns that are stored, with the sides' present names, and then the end."""
        for state in filter(None, map(self.earlier, turns)):
            state.board.names |= self.battle.board.names
            yield state
        yield self.battle

    @property
    def lost_until(self) -> int:
        """An archive of version 1 left out its oldest history first, so a battle that has its set-up has it all."""
        return next(self.states(range(self.battle.board.turn))).board.turn

    @property
    def can_be_replayed(self) -> bool:
        return self.battle.rules_version == RULES_VERSION


def scenario_of(battle: Battle, names: Mapping[str, str]) -> bytes:
    stored = BATTLE.validate_json(BATTLE.dump_json(battle))  # A replay's course of 6 is 6.0 once it has been stored.
    stored.board.names |= names
    return write_scenario(as_scenario(stored))


def _beside_the_dice(past: Past, header: Header) -> dict[str, bytes]:
    battle, names, start = past.battle, past.battle.board.names, past.earlier(0)
    log = [
        (datetime.fromtimestamp(row.at, UTC).isoformat(), row.turn, row.user_id, cell(row.command), cell(row.options))
        for row in past.commands
        if row.turn  # A command from before the start can name a ship, or a side, that then stayed out of the battle.
    ]
    files = {"commands.csv": to_csv([("time", "turn", "user", "command", "options"), *log])}
    files |= {"start.toml": scenario_of(start, names)} if start else {}
    files["final.toml"] = scenario_of(battle, names)
    if start and past.can_be_replayed:
        files["start.json"] = BATTLE.dump_json(start, exclude={"forces": NOT_PLAYED["forces"]})
        files["actions.jsonl"] = from_the_start(past.log)
        header.rules_version, header.names = RULES_VERSION, names
        header.states = {state.board.turn: state_hash(state) for state in past.states(range(battle.board.turn))}
        header.sha256 = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return files


def count_row(tally: Tally, turn: int | str, *key: str) -> None:
    rows, checksum = tally.get(int(turn), (0, 0))
    tally[int(turn)] = rows + 1, checksum + zlib.crc32("\x1f".join(key).encode())


def write(past: Past) -> Iterator[bytes]:
    """One zip file, or several for a very long battle."""
    header = header_of(past.battle)
    header.lost_until = past.lost_until or None
    extras = _beside_the_dice(past, header)
    for files in dice_files(header, past.rolls):
        yield zipped(files | extras)
        extras = {}


def header_of(battle: Battle) -> Header:
    board = battle.board
    return Header(battle=board.name, rules=board.rules, turns=board.turn, seed=battle.seed, seed_hash=board.seed_hash)


def dice_files(header: Header, rolls: Iterable[Packed]) -> Iterator[dict[str, bytes]]:
    """The header and the tables of dice, for each part."""
    columns = {
        "rolls.csv": [*COLUMNS[header.rules], "observer_id", "target_id"],
        "other-dice.csv": [*_CHANCE_COLUMNS],
        "combat.csv": [*FIGHT_COLUMNS, *FIGHT_KEY],
    }
    part = _Part(columns)
    for batch in rolls:
        for name, row, key in rows_of(batch.data, header.rules):
            if part.size > _PART_BYTES:
                yield part.files(header, last=False)
                part, header.part = _Part(columns), header.part + 1
            part.add(name, row, key)
    yield part.files(header, last=True)


def rows_of(batch: bytes, rules: RuleSet) -> Iterator[tuple[str, Sequence[str], Sequence[str]]]:
    """Each with the name of its file, and the cells that its checksum covers."""
    other_dice, rolls = read_batch(batch, rules)
    for turn, kind, side, subject, face in other_dice:
        key = cell(side), cell(subject)
        yield "other-dice.csv", (str(turn), cell(kind), *key, str(face)), key
    for row, observer, target in rolls:
        key = observer, target
        yield "rolls.csv", (*row[:-1], cell(uncell(row[-1])), *key), key  # the working has referees' reasons in it
    for row, *ids in read_fight(batch):
        cells = [*(cell(uncell(text)) for text in row), *map(cell, ids)]
        yield "combat.csv", cells, fight_key(dict(zip([*FIGHT_COLUMNS, *FIGHT_KEY], cells, strict=True)))


def fight_key(row: dict[str, str]) -> list[str]:
    """With the number of dice, which the rest of the row does not always decide."""
    return [*(row[column] for column in FIGHT_KEY), str(len(row["faces"].split()))]


class _Part:
    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self._texts = {name: io.StringIO() for name in columns}
        self._writers = {name: csv.writer(text) for name, text in self._texts.items()}
        self._rows, self._combat_rows, self.size = Tally(), Tally(), 0
        for name, writer in self._writers.items():
            writer.writerow(columns[name])

    def add(self, name: str, row: Sequence[str], key: Sequence[str]) -> None:
        self._writers[name].writerow(row)
        self.size += len(",".join(row).encode())
        count_row(self._combat_rows if name == "combat.csv" else self._rows, row[0], *key)

    def files(self, header: Header, *, last: bool) -> dict[str, bytes]:
        header.last_part, header.rows, header.combat_rows = last, self._rows, self._combat_rows or None
        tables = {name: text for name, text in self._texts.items() if name != "combat.csv" or self._combat_rows}
        return {"battle.json": header.model_dump_json(indent=2, exclude_none=True).encode()} | {
            name: text.getvalue().encode() for name, text in tables.items()
        }
