"""When a deadline falls, and when its reminder does."""

import math
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.model.board import Board, Deadline
from bot.model.events import BattleNotice

DAY = 86_400
LONGEST_WARNING = 6 * 3600


def arm(deadline: Deadline, at: int, now: float) -> None:
    deadline.at, deadline.paused = at, False
    deadline.remind_at = at - int(min(LONGEST_WARNING, (at - now) / 4))


def roll_over(board: Board, now: float) -> None:
    """A new turn gets the next moment on the schedule that leaves it at least half its time."""
    deadline = board.deadline
    if deadline is None or deadline.every is None:
        board.deadline = None
        return
    earliest = now + deadline.every / 2
    periods = max(0, int((earliest - deadline.anchor) // deadline.every) - 1)
    while (at := _on_schedule(deadline, deadline.every, periods)) < earliest:
        periods += 1
    arm(deadline, at, now)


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
