"""Times and time zones, as people write them."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import Refusal
from bot.text import fold, nearest, quote

EXAMPLES = "Write it like `24h`, `in 2 days`, `friday 20:00`, `tomorrow 8pm` or `2027-03-05 18:00`."
_FURTHEST_DAYS = 36_500
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = re.compile(
    r"([0-9]{1,6}(?:[.,][0-9]{1,2})?|an?\b|one\b)?\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    r"(?![a-z])[\s,]*(?:and\s)?"
)
_NAMED = {"hourly": "1h", "daily": "1d", "weekly": "1w", "half an hour": "30m"}
_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_ISO_SEPARATOR = re.compile(r"(?<=[0-9])t(?=[0-9])")
# In order: with a date in the same text, a dot is more likely to be the date's.
_CLOCKS = (
    re.compile(r"(?<![0-9.:])([0-9]{1,2})(?:[:.]([0-9]{2}))?\s*([ap])\.?m\b\.?"),
    re.compile(r"(?<![0-9:+])([0-9]{1,2})[:h]([0-9]{2})(?::[0-9]{2})?(?![0-9])()"),
    re.compile(r"(?<![0-9.])([0-9]{1,2})\.(00|1[3-9]|[2-5][0-9])(?![0-9.])()"),
)
_NAMED_CLOCK = re.compile(r"\b(?:12\s*)?(noon|midday|midnight)\b")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?")
# These follow summer time, where an abbreviation such as EST is a fixed offset.
_REGIONS = {"et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver", "pt": "America/Los_Angeles"}
_FILLERS = {"at", "on", "by", "the", "of", "this"}
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "evening": 0, "tomorrow": 1, "day after tomorrow": 2}
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![0-9./-])([0-9]{1,2})[./-]([0-9]{1,2})(?![0-9])")
_WEEKDAY = re.compile(
    r"\b(next )?(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?"
    r"(?: (?:morning|afternoon|evening|night))?"
)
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
    typed = _NAMED.get(typed, typed) + ("m" if re.fullmatch("[0-9]+h ?[0-9]{2}", typed) else "")
    parts = list(_SPAN.finditer(typed))
    if not parts or "".join(part[0] for part in parts) != typed:
        return None
    amounts = [float(part[1].replace(",", ".")) if part[1] and part[1][0].isdigit() else 1 for part in parts]
    return round(sum(amount * _SECONDS[part[2][0]] for amount, part in zip(amounts, parts, strict=True)))


def read_moment(text: str, now: float, zone_name: str) -> int:
    """A moment as Unix time. A clock time with no zone of its own is in the zone named."""
    if (span := read_span(text)) is not None:
        return int(now) + span
    typed = _ISO_SEPARATOR.sub(" ", fold(text[:100]))
    if stamp := _STAMP.fullmatch(typed):
        return int(stamp[1])
    if typed == "tomorrow":
        return int((datetime.fromtimestamp(now, ZoneInfo(zone_name)) + timedelta(days=1)).timestamp())
    since_midnight, rest = _take_clock(typed)
    if since_midnight is None:
        raise Refusal(f"I cannot read {quote(text)} as a length of time, or find a time of day in it. {EXAMPLES}")
    words = [word for word in rest.replace(",", " ").split() if word not in _FILLERS]
    zones = {word: zone for word in words if (zone := _zone_called(word))}
    zone = next(iter(zones.values()), ZoneInfo(zone_name))
    days = _days_meant(" ".join(word for word in words if word not in zones), datetime.fromtimestamp(now, zone).date())
    if not days or len(zones) > 1:
        raise Refusal(f"I cannot read {quote(text)} as a time. {EXAMPLES}")
    moments = [int((datetime.combine(day, time(), zone) + since_midnight).timestamp()) for day in days]
    return next((moment for moment in moments if moment > now), moments[-1])


def _take_clock(typed: str) -> tuple[timedelta | None, str]:
    """The time of day, and the text without it. Midnight ends its day, as it does in a deadline."""
    if named := _NAMED_CLOCK.search(typed):
        return timedelta(hours=24 if named[1] == "midnight" else 12), typed.replace(named[0], " ", 1)
    clock = next((match for pattern in _CLOCKS if (match := pattern.search(typed))), None)
    if clock is None:
        return None, typed
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if minute > 59 or not (1 <= hour <= 12 if half else (hour, minute) <= (24, 0)):
        return None, typed
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return timedelta(hours=hour, minutes=minute), f"{typed[: clock.start()]} {typed[clock.end() :]}"


def _zone_called(word: str) -> tzinfo | None:
    if offset := _OFFSET.fullmatch(word):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(shift if offset[1] == "+" else -shift)
    if word in _REGIONS or re.fullmatch("[a-z]+/[a-z_/-]+", word):
        return ZoneInfo(_REGIONS.get(word) or read_timezone(word))
    if re.fullmatch("z|utc|[a-z]{2,3}t", word) and word not in ("next", "sat"):
        parsed = _parse(f"12:00 {word}", date(2000, 1, 1))
        return parsed.tzinfo if parsed else None
    return None


def _days_meant(words: str, today: date) -> list[date]:
    """The days that these words may mean, earliest first."""
    if not words:
        return [today, today + timedelta(days=1)]
    if words in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[words])]
    if (span := read_span(words)) is not None:
        days, odd = divmod(span, _SECONDS["d"])
        return [] if odd or days > _FURTHEST_DAYS else [today + timedelta(days=days)]
    weekday = _WEEKDAY.search(words)
    if weekday and weekday[0] == words:
        week = (today + timedelta(days=ahead) for ahead in range(1 if weekday[1] else 0, 8))
        return [day for day in week if _WEEKDAYS[day.weekday()] == weekday[2]]
    day = _date_written(_WEEKDAY.sub("", words).strip(), today)
    if day and weekday and _WEEKDAYS[day.weekday()] != weekday[2]:
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Correct the date or the day of the week.")
    return [day] if day else []


def _date_written(words: str, today: date) -> date | None:
    numbers = _DAY_OR_MONTH_FIRST.search(words)
    if numbers and int(numbers[1]) != int(numbers[2]) and max(map(int, numbers.groups())) <= 12:
        raise Refusal(f"{quote(numbers[0])} could be day and month, or month and day. {EXAMPLES}")
    parsed = _parse(words, today) if re.search("[0-9]", words) else None
    if parsed and parsed.date() < today - timedelta(days=30):
        # With no year, a date that is long past means next year's.
        parsed = _parse(words, today + timedelta(days=365))
    return parsed.date() if parsed and abs((parsed.date() - today).days) <= _FURTHEST_DAYS else None


def _parse(words: str, today: date) -> datetime | None:
    # Imported here because it takes a third of a second, and most campaigns never need it.
    import dateparser

    base = datetime.combine(today, time())
    try:
        return dateparser.parse(words, languages=["en"], settings={"RELATIVE_BASE": base, "PARSERS": ["absolute-time"]})
    except (ValueError, OverflowError):
        return None
