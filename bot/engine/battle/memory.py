"""A recorder with no database."""

import zlib
from copy import deepcopy

from bot.engine.battle.recorder import Recorder
from bot.model.battle import Battle
from bot.model.documents import BATTLE
from bot.model.history import LogEntry


class Memory(Recorder):
    """Keeps the turns and the log in memory, for a replay or for a campaign that has no database."""

    def __init__(self) -> None:
        super().__init__()
        self.turns: dict[tuple[int, int], bytes] = {}  # compressed, as a long battle has hundreds
        self.log: list[tuple[int | None, LogEntry]] = []

    def earlier(self, number: int, turn: int) -> Battle | None:
        kept = self.turns.get((number, turn))
        return BATTLE.validate_json(zlib.decompress(kept)) if kept else None

    def keep_turn(self, battle: Battle) -> None:
        self.turns[battle.board.number, battle.board.turn] = zlib.compress(BATTLE.dump_json(battle), 1)

    def keep_entry(self, number: int | None, entry: LogEntry) -> None:
        self.log.append((number, deepcopy(entry)))

    def void(self, number: int, turn: int) -> None:
        self.turns = {key: kept for key, kept in self.turns.items() if key[0] != number or key[1] < turn - 1}
