"""Time zones, as people write them."""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import nearest, quote

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?")
_ABBREVIATIONS = {
    "UTC": "utc gmt z",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst",
    "Europe/Dublin": "ist",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Jerusalem": "ist idt",
    "Asia/Riyadh": "ast",
    "Asia/Kolkata": "ist",
    "Asia/Dhaka": "bst",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "cst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aet aest aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}


@cache
def timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_timezone(text: str) -> str:
    """The full name of a zone that is given by its name, its city or its abbreviation."""
    wanted = fold(text).replace(" ", "_")
    names = [name for name in timezones() if name.casefold() == wanted]
    if not wanted.startswith("gmt"):  # Etc/GMT+2 is two hours behind, which no one means.
        names += [name for name in timezones() if name.casefold().endswith(f"/{wanted}")]
    if found := _abbreviated(wanted) or next(iter(names), None):
        return found
    if _OFFSET.fullmatch(wanted):
        raise Refusal(f"{quote(text)} would not follow summer time. Give a city with that clock, such as `Berlin`.")
    raise Refusal(f"I know no time zone {quote(text)}.{nearest(text, timezones())} Give one such as `Europe/London`.")


def _abbreviated(word: str) -> str | None:
    names = [name for name, abbreviations in _ABBREVIATIONS.items() if word in abbreviations.split()]
    if len(names) > 1:
        choices = " or ".join(f"`{name}`" for name in names)
        raise Refusal(f"{word.upper()} is ambiguous: it names several time zones. Write the one you mean: {choices}.")
    return names[0] if names else None


def zone_called(word: str, now: float) -> tuple[tzinfo, str] | None:
    """The zone in which to read the clock, and the name of the region that uses it."""
    if offset := _OFFSET.fullmatch(word):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(shift if offset[1] == "+" else -shift), "UTC"
    if not (_abbreviated(word) or re.fullmatch("[a-z]+/[a-z_/-]+", word)):
        return None
    region = ZoneInfo(read_timezone(word))
    # An abbreviation for one season, such as EST, is that season's offset all year.
    seasons = [datetime(date.fromtimestamp(now).year, month, 1, tzinfo=region) for month in (1, 7)]
    offsets = [season.utcoffset() for season in seasons if season.tzname() == word.upper()]
    return timezone(offsets[0] or timedelta()) if offsets else region, region.key
