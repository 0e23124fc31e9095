"""Next, preview, reopen and undo."""

from copy import deepcopy
from typing import NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.engine.battle import deadlines
from bot.engine.battle.events import Digest
from bot.engine.battle.referee.terms import drop_side
from bot.engine.battle.table import Table
from bot.engine.battle.turn import open_turns
from bot.model.actions.battles import OpenTurn, ReopenTurn, UndoTurn
from bot.model.battle import Battle
from bot.model.events import BattleNotice


class Undone(NamedTuple):
    battle: Battle  # as it is now
    before: Battle  # as it was
    last_close: Battle  # as the turn before that one closed


def next_turn(table: Table, action: OpenTurn) -> Battle:
    if action.until_contact and not any(ship.orders.written and not ship.destroyed for ship in table.battle.ships):
        raise Illegal("nothing_would_stop_the_run")
    open_turns(table, limits.TURNS_AT_ONCE if action.until_contact else 1)
    return table.battle


def preview(battle: Battle, now: float) -> Digest:
    trial = Table(deepcopy(battle), now=now)
    open_turns(trial)
    return next(event for event in trial.events if isinstance(event, Digest))


def reopen(table: Table, _action: ReopenTurn) -> Battle:
    battle = table.battle
    if not battle.board.closed:
        raise Illegal("turn_not_closed", turn=battle.board.turn)
    _take_orders_again(battle)
    for side in (None, *battle.board.sides):
        table.emit(BattleNotice("reopened", battle.board, side))
    return battle


def _take_orders_again(battle: Battle) -> None:
    board = battle.board
    board.ready, board.closed, battle.told_all_ready = [], False, False
    if board.deadline and board.deadline.remind_at is None:  # it has passed, or is too near to give orders by
        board.deadline.paused = True


def undo(table: Table, _action: UndoTurn) -> Undone:
    """Goes back to the battle as it was just before its last opening, or its last run of them."""
    battle, present = table.battle, table.battle.board
    earlier = table.recorder.earlier(present.number, present.turn - present.opened_at_once)
    last_close = table.recorder.earlier(present.number, present.turn - 1)
    if earlier is None or last_close is None:
        raise Illegal("history_is_missing")
    board = earlier.board
    board.name, board.entrants, board.kind, board.private = (
        present.name,
        present.entrants,
        present.kind,
        present.private,
    )
    for side in {*earlier.forces, *(zone.side for zone in board.zones if zone.side)} - present.names.keys():
        drop_side(earlier, side)
    board.names, board.computers = present.names, [side for side in present.computers if side in board.sides]
    board.deadline, board.opened_at, board.opened_itself = present.deadline or board.deadline, table.now, False
    _take_orders_again(earlier)
    if board.policy.needs_consent:  # no referee is there to restart the clock, or to overrule a concession
        board.conceded = present.conceded
        deadlines.roll_over(board, table.now)
    elif board.deadline:
        board.deadline.paused = True
    if board.status == "setup":
        board.sides, board.computers = [], []
    for side, undone in battle.tracks.items():  # players remember what they saw, so no label is dealt twice
        earlier.force(side)
        earlier.tracks[side].labels_dealt = undone.labels_dealt
        earlier.tracks[side].recent_labels |= undone.recent_labels
    earlier.note_who_is_out()
    table.battle = earlier
    table.recorder.void(board.number, board.turn + 1)
    for audience in (None, *present.sides):
        table.emit(BattleNotice("undone", board, audience, turns=present.turn - board.turn))
    return Undone(earlier, battle, last_close)
