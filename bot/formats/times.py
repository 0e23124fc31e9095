"""Times and lengths of time, as people write them."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import quote
from bot.formats.time_zones import zone_called

EXAMPLES = "Write it like `24h`, `in 2 days`, `friday 20:00`, `tomorrow 8pm` or `2027-03-05 18:00`."
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = re.compile(
    r"([0-9]{1,6}(?:[.,][0-9]{1,2})?|an?\b|one\b)?\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    r"(?![a-z])[\s,]*(?:and\s)?"
)
_NAMED_SPANS = {"hourly": "1h", "daily": "1d", "weekly": "1w", "half an hour": "30m"}
# Tried in order, because with a date in the same text a dot is more likely to be the date's.
_CLOCKS = (
    re.compile(r"(?<![0-9.:])([0-9]{1,2})(?:[:.]([0-9]{2})(?::[0-9]{2})?)?\s*([ap])\.?m\b\.?"),
    re.compile(r"(?<![0-9:+])([0-9]{1,2})[:h]([0-9]{2})(?::[0-9]{2})?(?![0-9])()"),
    re.compile(r"(?<![0-9.])([0-9]{1,2})\.(00|1[3-9]|[2-5][0-9])(?![0-9.])()"),
)
_PART_OF_DAY = re.compile(r"\b(?:in the )?(?:to(?=night))?(morning|afternoon|evening|night)\b")
_HOURS = {"morning": range(12), "afternoon": range(12, 19), "evening": range(16, 25), "night": range(17, 29)}
_FILLERS = {"at", "on", "by", "the", "of"}
# "Tonight at 1am", typed just after midnight, belongs to the night that began yesterday.
_DAYS_AHEAD = {"": (-1, 0, 1), "yesterday": (-1,), "today": (0,), "tomorrow": (1,), "day after tomorrow": (2,)}
_WEEKDAY = re.compile(r"\b(next )?(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:|s|nes|rs|ur)days?)?\b\.?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_REPEAT = re.compile(rf"\b(?:hourly|daily|weekly)\b|\bevery (?:{_SPAN.pattern})+")


class When(NamedTuple):
    at: int  # Unix time
    zone: str  # whose clock a repeat keeps to
    every: int | None  # seconds, if the text asks for a repeat
    is_skipped: bool = False  # the clocks go forward over that time, so `at` is an hour later on them


def read_span(text: str) -> int | None:
    """A length of time in seconds, or None if the text is not one."""
    typed = fold(text[:100]).removeprefix("in ").removeprefix("every ").removesuffix(" from now").lstrip("+")
    typed = _NAMED_SPANS.get(typed, typed) + ("m" if re.fullmatch("[0-9]+h ?[0-9]{2}", typed) else "")
    parts = list(_SPAN.finditer(typed))
    if not parts or "".join(part[0] for part in parts) != typed:
        return None
    amounts = [float(part[1].replace(",", ".")) if part[1] and part[1][0].isdigit() else 1 for part in parts]
    return round(sum(amount * _SECONDS[part[2][0]] for amount, part in zip(amounts, parts, strict=True)))


def read_when(text: str, now: float, zone_name: str) -> When:
    """A clock time with no zone of its own is in the zone named."""
    every, typed = _take_repeat(re.sub("(?<=[0-9])t(?=[0-9])", " ", fold(text[:100])))
    if (span := read_span(typed) if typed else every) is not None:
        return When(int(now) + span, zone_name, every)
    if stamp := re.fullmatch("<t:([0-9]{1,11})(?::[a-z])?>", typed):
        return When(int(stamp[1]), zone_name, every)
    if typed == "tomorrow":
        tomorrow = datetime.fromtimestamp(now, ZoneInfo(zone_name)) + timedelta(days=1)
        return When(int(tomorrow.timestamp()), zone_name, every)
    since_midnight, rest = _take_clock(typed, text)
    words = [word for word in rest.replace(",", " ").split() if word not in _FILLERS]
    zones = {word: named for word in words if (named := zone_called(word, now))}
    zone, zone_name = next(iter(zones.values()), (ZoneInfo(zone_name), zone_name))
    days = _days_meant(" ".join(word for word in words if word not in zones), datetime.fromtimestamp(now, zone).date())
    if not days or len(zones) > 1:
        raise Refusal(f"I cannot read {quote(text)} as a time. {EXAMPLES} A zone such as `Europe/Berlin` may follow.")
    moments = [datetime.combine(day, time(), zone) + since_midnight for day in days]
    moment = next((moment for moment in moments if moment.timestamp() > now), moments[-1])
    # EST in July is not New York's time, so a repeat keeps the fixed offset, as UTC does.
    is_local = moment.astimezone(ZoneInfo(zone_name)).utcoffset() == moment.utcoffset()
    is_skipped = datetime.fromtimestamp(moment.timestamp(), zone).time() != moment.time()
    return When(int(moment.timestamp()), zone_name if is_local else "UTC", every, is_skipped)


def _take_repeat(typed: str) -> tuple[int | None, str]:
    """The seconds between repeats, and the text without them."""
    if repeat := _REPEAT.search(typed):
        return read_span(repeat[0].strip(", ")), typed.replace(repeat[0], " ", 1).strip(", ")
    rest = re.sub(r"\bevery ", "", typed)
    if (weekday := _WEEKDAY.search(rest)) and (rest != typed or "days" in weekday[0]):
        return _SECONDS["w"], rest
    return (_SECONDS["d"], rest) if rest != typed and _PART_OF_DAY.search(rest) else (None, typed)


def _take_clock(typed: str, text: str) -> tuple[timedelta, str]:
    """The time since the day began, and the other words. Midnight and the night belong to the day that they end."""
    typed = re.sub(r"\b(?:12\s*)?(?:noon|midday)\b", "12pm", re.sub(r"\b(?:12\s*)?midnight\b", "24:00", typed))
    clock = next((match for pattern in _CLOCKS if (match := pattern.search(typed))), None)
    hour, minute, half = (int(clock[1]), int(clock[2] or 0), clock[3]) if clock else (0, 0, "")
    if not clock or minute > 59 or not (1 <= hour <= 12 if half else (hour, minute) <= (24, 0)):
        raise Refusal(f"I cannot read {quote(text)} as a length of time, or find a time of day in it. {EXAMPLES}")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    rest = f"{typed[: clock.start()]} {typed[clock.end() :]}"
    if part := _PART_OF_DAY.search(rest):
        readings = (hour, hour + 24) if half or not 1 <= hour <= 12 else (hour, hour + 12, hour + 24)
        fitting = [reading for reading in readings if reading in _HOURS[part[1]]]
        if not fitting:
            raise Refusal(f"{quote(clock[0])} is not in the {part[1]}. Give the day and the time, as in `friday 8pm`.")
        hour, rest = fitting[0], rest.replace(part[0], " ", 1)
        # "Tonight" must not slip to tomorrow once its hour has passed.
        if (part[0] == "tonight" and hour < 24) or f"this {part[1]}" in typed:
            rest += " today"
    return timedelta(hours=hour, minutes=minute), re.sub(r"\bthis\b", "", rest)


def _days_meant(words: str, today: date) -> list[date]:
    """The days that these words may mean, earliest first."""
    if words in _DAYS_AHEAD:
        return [today + timedelta(days=ahead) for ahead in _DAYS_AHEAD[words]]
    if (span := read_span(words)) is not None:
        days, odd = divmod(span, _SECONDS["d"])
        return [] if odd or days > 36_500 else [today + timedelta(days=days)]
    weekday = _WEEKDAY.search(words)
    if weekday and weekday[0] == words:
        week = (today + timedelta(days=ahead) for ahead in range(1 if weekday[1] else 0, 8))
        return [day for day in week if _WEEKDAYS[day.weekday()] == weekday[2]]
    try:
        day = _read_date(_WEEKDAY.sub("", words).strip(), today)
    except (ValueError, OverflowError):
        return []
    if weekday and _WEEKDAYS[day.weekday()] != weekday[2]:
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Correct the date or the day of the week.")
    return [day]


def _read_date(words: str, today: date) -> date:
    """Such as `2027-04-05`, `25/3` or `april 5th`. Raises ValueError for anything else."""
    parts = re.split("[ ./-]+", re.sub("(?<=[0-9])(?:st|nd|rd|th)", "", words).strip("."))
    is_iso = bool(re.fullmatch("[0-9]{4}", parts[0]))
    first, second, *years = reversed(parts) if is_iso else parts
    months = {name[:length]: n for n, name in enumerate(_MONTHS, 1) for length in (3, 4, len(name))}
    day, month = int(months.get(first, first)), int(months.get(second, second))
    if first in months or (month > 12 and not is_iso):
        day, month = month, day
    elif second not in months and not is_iso and day != month and day <= 12:
        raise Refusal(f"{quote(words)} could be day and month, or month and day. {EXAMPLES}")
    if years:
        [year] = map(int, years)
        if not (year < 100 or 1900 < year < 3000):
            raise ValueError(year)
        return date(year + 2000 if year < 100 else year, month, day)
    # With no year, a date that is long past means next year's.
    is_past = date(2000, month, day) < today.replace(year=2000) - timedelta(days=30)
    return date(today.year + is_past, month, day)
