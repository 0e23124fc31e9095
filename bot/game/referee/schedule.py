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
_OFF = ("off", "none", "clear", "never")


def set_deadline(table: Table, name: str | None, when: str | None, every: str | None, timezone: str | None) -> Board:
    board = running_battle(table, name).board
    if when is None and every is None:
        return board
    if fold(when or "") in _OFF:
        board.deadline = None
    else:
        zone = times.read_timezone(timezone) if timezone else None
        board.deadline = _changed(table, board.deadline, when, every, zone)
    table.events.append(BattleNotice("deadline", board))
    return board


def _changed(
    table: Table, old: Deadline | None, when: str | None, every: str | None, zone: str | None
) -> Deadline | None:
    """An option that is left out keeps its part of the old deadline: the moment, or the repeating schedule."""
    interval = None if every is None or fold(every) in _OFF else _interval(times.read_span(every), every)
    if when is not None:
        at, zone, repeat = times.read_when(when, table.now, zone or table.campaign.timezone)
        if not table.now < at <= table.now + FURTHEST:
            problem = "has passed" if at <= table.now else "is more than a year away"
            raise Refusal(f"{quote(when)} {problem}. Clock times are read in {zone}. {times.EXAMPLES}")
        if repeat is not None and every is not None and repeat != interval:
            raise Refusal(f"{quote(when)} and `every` {quote(every)} ask for different repeats. Give only one.")
        new = Deadline(at, interval if repeat is None else _interval(repeat, when), at, zone)
        if old and old.every and every is None and repeat is None:
            new.every, new.anchor, new.timezone = old.every, old.anchor, old.timezone
    elif old and old.at and old.at > table.now and not old.paused:
        at = old.at
        new = Deadline(at, interval, at, zone or old.timezone)
    elif interval:
        at = int(table.now) + interval
        new = Deadline(at, interval, at, zone or table.campaign.timezone)
    else:
        return None
    deadlines.arm(new, at, table.now)
    return new


def _interval(seconds: int | None, typed: str) -> int:
    if seconds is None or not SHORTEST_REPEAT <= seconds <= FURTHEST:
        raise Refusal(
            f"`every` must be from 5 minutes to a year, such as `24h`, `2 days` or `weekly`; it is {quote(typed)}."
        )
    return seconds
