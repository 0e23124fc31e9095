"""Plays a battle again from its start, its seed and its log, to compare it with its record."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.engine.battle.memory import Memory
from bot.engine.battle.play import play
from bot.engine.battle.table import Table
from bot.formats.rolls import write_batch
from bot.model.battle import Battle
from bot.model.documents import BATTLE, LOG_ENTRY
from bot.model.history import LogEntry, Logged, Packed
from bot.model.rolls import Roll

# The computer's notes are its own, and the rest is the campaign's to change after the end.
NOT_PLAYED: dict[str, Any] = {"board": {"names", "revealed", "private", "kind"}, "forces": {"__all__": {"notes"}}}
_FIRST_OPENING = re.compile(rb'^\{"at":[^,]*,"turn":0,"action":\{"action":"OpenTurn"', re.MULTILINE)


def from_the_start(log: Iterable[Logged]) -> bytes:
    """The entries since the battle was last started."""
    lines = b"".join(logged.lines for logged in log)
    return lines[max((found.start() for found in _FIRST_OPENING.finditer(lines)), default=len(lines)) :]


def rounded(number: str) -> float:
    """For comparing positions, as the last digit of a sine differs between machines."""
    return round(float(number), 6) + 0.0


def state_hash(battle: Battle) -> str:
    return hash_of(BATTLE.dump_json(battle, exclude=NOT_PLAYED, exclude_defaults=True))


def hash_of(document: bytes) -> str:
    state = json.loads(document, parse_float=rounded)
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:32]


class _Evidence(Memory):
    """Also keeps what a record is compared with: the hash of each turn, and the rolls."""

    def __init__(self) -> None:
        super().__init__()
        self.hashes: dict[int, str] = {}
        self.rolls: list[Packed] = []

    def keep_turn(self, battle: Battle) -> None:
        super().keep_turn(battle)
        self.hashes[battle.board.turn] = state_hash(battle)

    def keep_rolls(self, battle: Battle, rolls: list[Roll], *, is_new: bool = True) -> bytes:
        if rolls and is_new:
            self.rolls.append(Packed(battle.board.number, battle.board.turn, write_batch(battle.board, rolls)))
        return b""

    def keep_entry(self, number: int | None, entry: LogEntry) -> None:
        """The record has the log already."""

    def void(self, number: int, turn: int) -> None:
        super().void(number, turn)
        self.hashes = {kept: self.hashes[kept] for _, kept in self.turns}
        self.rolls = [batch for batch in self.rolls if batch.turn < turn]


@dataclass(slots=True)
class Replayed:
    battle: Battle  # at the end
    hashes: dict[int, str]  # by turn, of the battle as that turn closed or, for the last, as it ended
    rolls: list[Packed]
    actions: int
    stuck: bool = False  # the action after those could not be carried out


def replay(start: Battle, log: bytes) -> Replayed:
    evidence, battle, done, stuck = _Evidence(), start, 0, False
    for line in log.splitlines():
        try:
            entry = LOG_ENTRY.validate_json(line)
            if entry.turn != battle.board.turn:
                raise ValueError("the action is of another turn")
            table = Table(battle, evidence, entry.at)
            play(table, entry.seat, entry.action)
        except Exception:  # a record that has been altered can fail in any way
            stuck = True
            break
        battle, done = table.battle, done + 1
    return Replayed(battle, evidence.hashes | {battle.board.turn: state_hash(battle)}, evidence.rolls, done, stuck)
