"""The recorder of a command: it reads from the store, and gathers what the command would write."""

import math
from collections.abc import Callable
from functools import partial

from bot.engine.campaign.records import Records
from bot.formats.reveal import Past
from bot.formats.rolls import write_batch
from bot.formats.war_record import WarPast
from bot.formats.zips import pack, unpack
from bot.model.battle import Battle
from bot.model.documents import BATTLE, LOG_ENTRY, WAR, WAR_STATE
from bot.model.history import LogEntry, Logged, Packed
from bot.model.rolls import Roll
from bot.model.war.truth import War, WarState
from bot.store.records import Changes
from bot.store.shelf import Shelf

# More than this many bytes of documents, about 80 ships, are too much to work on in the event loop.
LIGHT = 100_000


class TooHeavy(BaseException):
    """The command must start again in a worker. It is no `Exception`, which would pass for the computer's fault."""


class Recording(Records):
    def __init__(self, shelf: Shelf | None, *, light: bool = False) -> None:
        super().__init__()
        self.shelf, self.changes = shelf, Changes()
        self.loaded: dict[int, bytes] = {}  # the battles and wars that have been read, as they were stored
        self._room: float | None = LIGHT if light else None

    def weigh(self, size: float) -> None:
        if self._room is not None:
            self._room -= size
            if self._room < 0:
                raise TooHeavy

    def _load(self, number: int) -> bytes:
        assert self.shelf is not None
        self.loaded[number] = self.shelf.battle(number)
        self.weigh(len(self.loaded[number]))
        return self.loaded[number]

    def battle(self, number: int) -> Battle:
        return BATTLE.validate_json(self._load(number))

    def war(self, number: int) -> War:
        return WAR.validate_json(self._load(number))

    def _turn(self, number: int, turn: int) -> bytes | None:
        self.weigh(math.inf)
        data = next((kept.data for kept in self.changes.turns if kept[:2] == (number, turn)), None)
        data = data or (self.shelf.turn(number, turn) if self.shelf else None)
        return unpack(data) if data else None

    def earlier(self, number: int, turn: int) -> Battle | None:
        return BATTLE.validate_json(data) if (data := self._turn(number, turn)) else None

    def earlier_war(self, number: int, turn: int) -> WarState | None:
        return WAR_STATE.validate_json(data) if (data := self._turn(number, turn)) else None

    def keep_war(self, state: WarState) -> None:
        self.weigh(math.inf)
        board = state.war.board
        self.changes.turns.append(Packed(board.number, board.turn, pack(WAR_STATE.dump_json(state))))

    def keep_turn(self, battle: Battle) -> None:
        self.weigh(math.inf)
        self.changes.turns.append(Packed(battle.board.number, battle.board.turn, pack(BATTLE.dump_json(battle))))

    def keep_rolls(self, battle: Battle, rolls: list[Roll], *, is_new: bool = True) -> bytes:
        batch = write_batch(battle.board, rolls)
        if rolls and is_new:
            self.changes.rolls.append(Packed(battle.board.number, battle.board.turn, batch))
        return batch

    def keep_entry(self, number: int | None, entry: LogEntry) -> None:
        self.changes.log.append(Logged(number, LOG_ENTRY.dump_json(entry, exclude_defaults=True) + b"\n"))

    def void(self, number: int, turn: int) -> None:
        self.changes.undone.append((number, turn))

    def past(self, battle: Battle) -> Past:
        """All that is stored of a battle, with what this command has added."""
        self.weigh(math.inf)
        assert self.shelf is not None
        number, new = battle.board.number, self.changes
        return Past(
            battle,
            partial(self.earlier, number),
            [*self.shelf.rolls(number), *(batch for batch in new.rolls if batch.battle == number)],
            [*self.shelf.log(number), *(logged for logged in new.log if logged.battle == number)],
            [*self.shelf.audit(number), *(row for row in new.audit if row.battle == number)],
        )

    def war_past(self, war: War, battle: Callable[[int], Battle]) -> WarPast:
        """`battle` gives each of its battles by number, as this command has left it."""
        assert self.shelf is not None
        number = war.board.number
        log = [*self.shelf.log(number), *(logged for logged in self.changes.log if logged.battle == number)]
        return WarPast(war, partial(self.earlier_war, number), log, lambda fought: self.past(battle(fought)))
