"""A deadline, from the options of `/turn deadline`."""

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import quote
from bot.engine.battle import deadlines
from bot.formats import times
from bot.formats.time_zones import read_timezone
from bot.model.board import Deadline
from bot.model.policy import DAY

SHORTEST_REPEAT = 300
FURTHEST = 366 * DAY
_OFF = ("off", "none", "clear", "never")


def read_deadline(
    old: Deadline | None, when: str | None, every: str | None, timezone: str | None, home_zone: str, now: float
) -> Deadline | None:
    """An option that is left out keeps its part of the old deadline: the moment, or the repeating schedule."""
    zone = read_timezone(timezone) if timezone else None
    old = None if old and old.usual and (when or every) else old  # no one chose its schedule, so none of it is kept
    interval = None if every is None or fold(every) in _OFF else _interval(times.read_span(every), every)
    if when is None and every is None:
        if zone:
            raise Refusal("`timezone` says how to read `when`, so give that too, such as `friday 20:00`.")
        return old
    if fold(when or "") in _OFF:
        if interval:
            raise Refusal("`when:off` removes the deadline, and `every` repeats it. Give only one.")
        return None
    if when is not None:
        at, zone, repeat, is_skipped = times.read_when(when, now, zone or home_zone)
        if not now < at <= now + FURTHEST:
            problem = "has passed" if at <= now else "is more than a year away"
            raise Refusal(f"{quote(when)} {problem}. Clock times are read in {zone}. {times.EXAMPLES}")
        if repeat is not None and every is not None and repeat != interval:
            raise Refusal(f"{quote(when)} and `every` {quote(every)} ask for different repeats. Give only one.")
        new = Deadline(at, interval if repeat is None else _interval(repeat, when), at, zone)
        if is_skipped and new.every:
            raise Refusal(
                f"The clocks go forward over {quote(when)} that day, so no repeat can start then. Name another day."
            )
        if old and old.every and every is None and repeat is None:
            new.every, new.anchor, new.timezone = old.every, old.anchor, old.timezone
    elif old and old.at and old.at > now and not old.paused:
        at = old.at
        new = Deadline(at, interval, at, zone or old.timezone)
    elif interval:
        at = int(now) + interval
        new = Deadline(at, interval, at, zone or home_zone)
    else:
        return None
    deadlines.arm(new, at, now)
    if old and old.at == at and not old.paused:
        new.remind_at = old.remind_at
    return new


def _interval(seconds: int | None, typed: str) -> int:
    if seconds is None or not SHORTEST_REPEAT <= seconds <= FURTHEST:
        raise Refusal(
            f"A repeat must be from 5 minutes to a year, such as `24h`, `2 days` or `weekly`. You gave {quote(typed)}."
        )
    return seconds
