"""Setting a battle's deadline."""

from bot.errors import Refusal
from bot.formats import times
from bot.game import deadlines
from bot.game.referee.lookup import running_battle
from bot.game.table import Table
from bot.picture.board import Board, Deadline
from bot.picture.public import BattleNotice
from bot.text import fold, quote

SHORTEST_REPEAT = 300
FURTHEST = 366 * deadlines.DAY


def set_deadline(table: Table, name: str | None, when: str | None, every: str | None, timezone: str | None) -> Board:
    board = running_battle(table, name).board
    if when is None and every is None:
        return board
    if fold(when or "") in ("off", "none", "clear", "never"):
        board.deadline = None
    else:
        zone = times.read_timezone(timezone) if timezone else table.campaign.timezone
        interval = None if every is None else _interval(every)
        at = int(table.now) + (interval or 0) if when is None else times.read_moment(when, table.now, zone)
        if not table.now < at <= table.now + FURTHEST:
            problem = "has passed" if at <= table.now else "is more than a year away"
            raise Refusal(f"{quote(when)} {problem}. Clock times are read in {zone}. {times.EXAMPLES}")
        board.deadline = Deadline(at, interval, at, zone)
        deadlines.arm(board.deadline, at, table.now)
    table.events.append(BattleNotice("deadline", board))
    return board


def _interval(text: str) -> int:
    seconds = times.read_span(text)
    if seconds is None or not SHORTEST_REPEAT <= seconds <= FURTHEST:
        raise Refusal(
            f"`every` must be from 5 minutes to a year, such as `24h`, `2 days` or `weekly`; it is {quote(text)}."
        )
    return seconds
