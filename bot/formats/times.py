"""Times and time zones, as people write them."""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import Refusal
from bot.text import fold, nearest, quote

EXAMPLES = "Write it like `24h`, `in 2 days`, `friday 20:00`, `tomorrow 8pm` or `2027-03-05 18:00`."
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = re.compile(
    r"([0-9]{1,6}(?:[.,][0-9]{1,2})?|an?\b|one\b)?\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    r"(?![a-z])[\s,]*(?:and\s)?"
)
_NAMED = {"hourly": "1h", "daily": "1d", "weekly": "1w"}
_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![0-9./:-])([0-9]{1,2})[./-]([0-9]{1,2})(?![0-9:])")
_CLOCK_TIME = re.compile(r"[0-9]:[0-9]{2}|[0-9]\s*[ap]\.?m\b|noon|midnight")
_WEEKDAY = re.compile(r"\b(?:next |this |on )?(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b,?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


@cache
def timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_timezone(text: str) -> str:
    wanted = fold(text).replace(" ", "_")
    for name in timezones():
        if name.casefold() == wanted:
            return name
    by_city = [name for name in timezones() if name.casefold().endswith(f"/{wanted}")]
    if by_city and not wanted.startswith("gmt"):  # Etc/GMT+2 is two hours behind, which no one means
        return by_city[0]
    raise Refusal(f"I know no time zone {quote(text)}.{nearest(text, timezones())} Give one such as `Europe/London`.")


def read_span(text: str) -> int | None:
    """A length of time in seconds, or None if the text is not one."""
    typed = fold(text[:100]).removeprefix("in ").removeprefix("every ").removesuffix(" from now").lstrip("+")
    typed = _NAMED.get(typed, typed)
    parts = list(_SPAN.finditer(typed))
    if not parts or "".join(part[0] for part in parts) != typed:
        return None
    amounts = [float(part[1].replace(",", ".")) if part[1] and part[1][0].isdigit() else 1 for part in parts]
    return round(sum(amount * _SECONDS[part[2][0]] for amount, part in zip(amounts, parts, strict=True)))


def read_moment(text: str, now: float, timezone: str) -> int:
    """A moment as Unix time. A clock time with no zone of its own is in `timezone`."""
    if (span := read_span(text)) is not None:
        return int(now) + span
    typed = fold(text[:100]).replace("tonight", "today")
    if stamp := _STAMP.fullmatch(typed):
        return int(stamp[1])
    if (
        (date := _DAY_OR_MONTH_FIRST.search(typed))
        and int(date[1]) != int(date[2])
        and max(map(int, date.groups())) <= 12
    ):
        raise Refusal(f"{quote(date[0])} could be day and month, or month and day. {EXAMPLES}")
    if not _CLOCK_TIME.search(typed) and typed != "tomorrow":
        raise Refusal(f"I cannot read {quote(text)} as a length of time, and it has no time of day. {EXAMPLES}")
    moment = _read_calendar(typed, now, ZoneInfo(timezone))
    if moment is None:
        raise Refusal(f"I cannot read {quote(text)} as a time. {EXAMPLES}")
    return int(moment.timestamp())


def _read_calendar(typed: str, now: float, zone: ZoneInfo) -> datetime | None:
    # Imported here because it takes a third of a second, and most campaigns never need it.
    import dateparser

    def parse(words: str, base: datetime) -> datetime | None:
        try:
            parsed = dateparser.parse(words, languages=["en"], settings={"RELATIVE_BASE": base.replace(tzinfo=None)})
        except (ValueError, OverflowError):
            return None
        if parsed is None or abs(parsed.year - base.year) > 100:
            return None
        return parsed.replace(tzinfo=parsed.tzinfo or zone)

    today = datetime.fromtimestamp(now, zone)
    weekday = _WEEKDAY.search(typed)
    typed = _WEEKDAY.sub("", typed).strip()
    first, second = parse(typed, today), parse(typed, today + timedelta(days=1))
    if first is None or second is None or typed.startswith(("today", "tomorrow", "yesterday")):
        return first
    if first.date() == second.date():
        # It names a date. With no year, one that is long past means next year's.
        next_year = parse(typed, today + timedelta(days=365))
        return next_year if first < today - timedelta(days=30) else first
    # It names only a time of day: take the next one, on the right weekday if it names that too.
    days = (first + timedelta(days=ahead) for ahead in range(-1, 9))
    return next(
        day for day in days if day.timestamp() > now and (not weekday or _WEEKDAYS[day.weekday()] == weekday[1])
    )
