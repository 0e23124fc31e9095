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
    deadline = board.deadline
    if deadline is None or deadline.every is None or deadline.usual:
        board.deadline = usual_for(board, now)
    else:
        keep_to_schedule(deadline, now)


def keep_to_schedule(deadline: Deadline, now: float) -> None:
    """Moves a repeating deadline to the next moment on its schedule that leaves at least half of its interval."""
    assert deadline.every is not None
    earliest = now + deadline.every / 2
    periods = max(0, int((earliest - deadline.anchor) // deadline.every) - 1)
    while (at := _on_schedule(deadline, deadline.every, periods)) < earliest:
        periods += 1
    arm(deadline, at, now)


def usual_for(board: Board, now: float) -> Deadline | None:
    """Between people with no referee, a turn always has a deadline, or one side could hold up the rest for good.

    A person who is out still waits for the battle to end, even if only the computer is left to play it.
    """
    length, people = board.policy.turn_length, set(board.sides) - set(board.computers)
    can_be_held_up = len(people) > 1 or not people.isdisjoint(board.out)
    return whole_interval(length, now) if length and board.status == "running" and can_be_held_up else None


def whole_interval(length: int, now: float) -> Deadline:
    deadline = Deadline(None, length, int(now) + length, usual=True)
    arm(deadline, deadline.anchor, now)
    return deadline


def keep_usual(table: Table) -> None:
    """Gives the turn the usual deadline once it needs one, and takes it away only when there is a referee.

    A side could otherwise restart the deadline by handing itself to the computer and taking itself back.
    """
    board, usual = table.battle.board, usual_for(table.battle.board, table.now)
    if (board.deadline is None and usual) or (board.deadline and board.deadline.usual and board.policy.has_referee):
        board.deadline = usual
        table.emit(BattleNotice("deadline", board))


def set_deadline(table: Table, action: SetDeadline) -> Board:
    board, wanted = table.battle.board, action.deadline
    if wanted and (wanted.at or 0) <= table.now:
        raise Illegal("deadline_has_passed")
    if wanted != board.deadline:
        board.deadline = replace(wanted) if wanted else usual_for(board, table.now)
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
    is_moved = board.deadline is not None and extend_for_outage(board.deadline, since, now)
    return [BattleNotice("outage", board, side) for side in (None, *board.sides) if is_moved]


def extend_for_outage(deadline: Deadline, since: float, now: float) -> bool:
    """Leaves the players at least as long as the outage lasted. Returns whether that moves the deadline.

    They are owed no more than a whole interval (a day, if it does not repeat), or what they had left if that is more.
    """
    if (at := deadline.at) is None or deadline.paused:
        return False
    owed = min(now - since, max(deadline.every or DAY, at - since))
    if at >= now + owed:
        return False
    arm(deadline, math.ceil((now + owed) / 60) * 60, now)
    return True


def pause(table: Table, _action: PauseBattle) -> None:
    board = table.battle.board
    board.opened_at = 0  # no command can have been typed before it opened
    if board.deadline:
        board.deadline.paused = True
