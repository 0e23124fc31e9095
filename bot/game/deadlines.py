"""When a deadline falls, and when its reminder does."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.picture.board import Board, Deadline
from bot.picture.public import Reminder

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


def remind(board: Board) -> list[Reminder]:
    assert board.deadline is not None
    board.deadline.remind_at = None
    return [Reminder(board, side) for side in board.not_ready]
