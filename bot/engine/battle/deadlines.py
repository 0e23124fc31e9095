"""When a deadline falls, and when its reminder does."""

import math
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.basics.errors import Illegal
from bot.engine.battle.table import Table
from bot.model.actions.battles import PauseBattle, ResumeDeadline, SetDeadline
from bot.model.board import Board, Deadline
from bot.model.events import BattleNotice
from bot.model.policy import DAY

LONGEST_WARNING = 6 * 3600


def arm(deadline: Deadline, at: int, now: float) -> None:
    deadline.at, deadline.paused = at, False
    deadline.remind_at = at - int(min(LONGEST_WARNING, (at - now) / 4))


def roll_over(board: Board, now: float) -> None:
    """A new turn gets the next moment on the schedule that leaves it at least half its time."""
    deadline = board.deadline
    if deadline is None or deadline.every is None or deadline.usual:
        board.deadline = _usual(board, now)
        return
    earliest = now + deadline.every / 2
    periods = max(0, int((earliest - deadline.anchor) // deadline.every) - 1)
    while (at := _on_schedule(deadline, deadline.every, periods)) < earliest:
        periods += 1
    arm(deadline, at, now)


def _usual(board: Board, now: float) -> Deadline | None:
    """Between people with no referee, a turn always has a deadline, or one side could hold up the rest for good."""
    length = board.policy.turn_length
    if length is None or board.status != "running" or len(set(board.sides) - set(board.computers)) < 2:
        return None
    deadline = Deadline(None, length, int(now) + length, usual=True)
    arm(deadline, deadline.anchor, now)
    return deadline


def keep_usual(table: Table) -> None:
    """Gives the turn the usual deadline, or takes it away, as people come and go."""
    board, usual = table.battle.board, _usual(table.battle.board, table.now)
    if (board.deadline is None and usual) or (board.deadline and board.deadline.usual and not usual):
        board.deadline = usual
        table.emit(BattleNotice("deadline", board))


def set_deadline(table: Table, action: SetDeadline) -> Board:
    board, wanted = table.battle.board, action.deadline
    if wanted and (wanted.at or 0) <= table.now:
        raise Illegal("deadline_has_passed")
    if wanted != board.deadline:
        board.deadline = replace(wanted) if wanted else _usual(board, table.now)
        table.emit(BattleNotice("deadline", board))
    return board


def resume(table: Table, _action: ResumeDeadline) -> None:
    roll_over(table.battle.board, table.now)
    table.emit(BattleNotice("deadline", table.battle.board))


def _on_schedule(deadline: Deadline, every: int, periods: int) -> int:
    if every % DAY:
        return deadline.anchor + every * periods
    # Whole days keep the time on the clock when summer time starts or ends.
    local = datetime.fromtimestamp(deadline.anchor, ZoneInfo(deadline.timezone))
    return int((local + timedelta(seconds=every * periods)).timestamp())


def allow_for_outage(board: Board, since: float, now: float) -> list[BattleNotice]:
    """Leaves the players at least as long as the outage lasted.

    They are owed no more than a whole interval (a day, if it does not repeat), or what they had left if that is more.
    """
    deadline, at = board.deadline, board.due_at
    if deadline is None or at is None:
        return []
    owed = min(now - since, max(deadline.every or DAY, at - since))
    if at >= now + owed:
        return []
    arm(deadline, math.ceil((now + owed) / 60) * 60, now)
    return [BattleNotice("outage", board, side) for side in (None, *board.sides)]


def pause(table: Table, _action: PauseBattle) -> None:
    board = table.battle.board
    board.opened_at = 0  # no command can have been typed before it opened
    if board.deadline:
        board.deadline.paused = True
