from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.basics.errors import Refusal
from bot.formats.time_zones import read_timezone
from bot.formats.times import read_span, read_when

LONDON = ZoneInfo("Europe/London")
# A Wednesday. The clocks go forward here on Sunday the 28th; New York's went on the 14th.
NOW = datetime(2027, 3, 24, 14, 0, tzinfo=LONDON).timestamp()


def read_moment(typed, now, zone):
    return read_when(typed, now, zone).at


def in_london(typed):
    return f"{datetime.fromtimestamp(read_moment(typed, NOW, 'Europe/London'), LONDON):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("24h", 1440),
        ("90 min", 90),
        ("1.5 hours", 90),
        ("1,5h", 90),
        ("1h30m", 90),
        ("1h30", 90),
        ("half an hour", 30),
        ("In 2 Days", 2880),
        ("1 day and 2 hours", 1560),
        ("a week", 10_080),
        ("every day", 1440),
        ("weekly", 10_080),
        ("+3h", 180),
        ("2 hrs from now", 120),
    ],
)
def test_lengths_of_time(typed, minutes):
    assert read_span(typed) == minutes * 60
    assert read_moment(typed, NOW, "Asia/Tokyo") == NOW + minutes * 60


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8pm", "2027-03-24 20:00"),
        ("9am", "2027-03-25 09:00"),
        ("14:00", "2027-03-25 14:00"),
        ("20.30", "2027-03-24 20:30"),
        ("noon", "2027-03-25 12:00"),
        ("12am", "2027-03-25 00:00"),
        ("12pm", "2027-03-25 12:00"),
        ("tonight 9pm", "2027-03-24 21:00"),
        ("this evening at 8pm", "2027-03-24 20:00"),
        ("tonight 9:30", "2027-03-24 21:30"),
        ("tonight 12:30", "2027-03-25 00:30"),
        ("tonight 1am", "2027-03-25 01:00"),
        ("this morning 9:00", "2027-03-24 09:00"),
        ("friday evening 8:00", "2027-03-26 20:00"),
        ("this friday evening 8:00", "2027-03-26 20:00"),
        ("friday night 1:00", "2027-03-27 01:00"),
        ("tomorrow afternoon 12:30", "2027-03-25 12:30"),
        ("3:00 in the afternoon", "2027-03-24 15:00"),
        ("tomorrow morning 8:00", "2027-03-25 08:00"),
        ("5-Apr-27 6:00:00 PM", "2027-04-05 18:00"),
        ("april 5 2027 18:00", "2027-04-05 18:00"),
        ("midnight", "2027-03-25 00:00"),
        ("tonight at midnight", "2027-03-25 00:00"),
        ("friday midnight", "2027-03-27 00:00"),
        ("friday 24:00", "2027-03-27 00:00"),
        ("tomorrow", "2027-03-25 14:00"),
        ("tomorrow 8pm", "2027-03-25 20:00"),
        ("8pm tomorrow", "2027-03-25 20:00"),
        ("the day after tomorrow at 8pm", "2027-03-26 20:00"),
        ("in 2 days at 8pm", "2027-03-26 20:00"),
        ("friday 20:00", "2027-03-26 20:00"),
        ("Friday at 8 p.m.", "2027-03-26 20:00"),
        ("by Fri. 8.05pm", "2027-03-26 20:05"),
        ("friday 20h30", "2027-03-26 20:30"),
        ("8pm on Sat", "2027-03-27 20:00"),
        ("saturday night 9pm", "2027-03-27 21:00"),
        ("wednesday 15:00", "2027-03-24 15:00"),
        ("wednesday 13:00", "2027-03-31 13:00"),
        ("next wednesday 15:00", "2027-03-31 15:00"),
        ("5 April 18:00", "2027-04-05 18:00"),
        ("Monday, April 5th, 6pm", "2027-04-05 18:00"),
        ("5 oct 18:00", "2027-10-05 18:00"),
        ("5 sept 18:00", "2027-09-05 18:00"),
        ("5 jan 18:00", "2028-01-05 18:00"),
        ("25/3 18:00", "2027-03-25 18:00"),
        ("3/25 6pm", "2027-03-25 18:00"),
        ("25.3.2027 18:00", "2027-03-25 18:00"),
        ("2027-04-05 18:00", "2027-04-05 18:00"),
        ("2027-04-05T18:00Z", "2027-04-05 19:00"),
        ("2027-04-05T18:00:00+02:00", "2027-04-05 17:00"),
        ("2027-04-05T18:00-05:00", "2027-04-06 00:00"),
        ("friday 8pm UTC+2", "2027-03-26 18:00"),
        ("8pm CET", "2027-03-24 19:00"),
        ("8pm EST", "2027-03-25 01:00"),
        ("8pm ET", "2027-03-25 00:00"),
        ("8pm Europe/Berlin", "2027-03-24 19:00"),
        ("<t:1806000000:F>", "2027-03-25 18:40"),
    ],
)
def test_moments_as_people_write_them(typed, meant):
    assert in_london(typed) == meant


@pytest.mark.parametrize(
    ("typed", "first", "days"),
    [
        ("20:00 daily", "2027-03-24 20:00", 1),
        ("every day at 8pm", "2027-03-24 20:00", 1),
        ("every evening 8:00", "2027-03-24 20:00", 1),
        ("8pm every 2 days", "2027-03-24 20:00", 2),
        ("every friday 20:00", "2027-03-26 20:00", 7),
        ("fridays 8pm", "2027-03-26 20:00", 7),
        ("friday 20:00, weekly", "2027-03-26 20:00", 7),
        ("daily", "2027-03-25 14:00", 1),
    ],
)
def test_a_repeat_among_the_words(typed, first, days):
    assert (in_london(typed), read_when(typed, NOW, "UTC").every) == (first, days * 86_400)


def test_a_clock_time_follows_summer_time_and_a_length_of_time_does_not():
    assert read_moment("sunday 14:00", NOW, "Europe/London") - NOW == (4 * 24 - 1) * 3600
    assert in_london("4 days") == "2027-03-28 15:00"
    assert in_london("sunday 01:30") == "2027-03-28 02:30"  # that hour is skipped


def test_today_is_the_day_in_the_zone():
    auckland = ZoneInfo("Pacific/Auckland")
    assert (
        read_moment("tomorrow 8pm", NOW, "Pacific/Auckland") == datetime(2027, 3, 26, 20, tzinfo=auckland).timestamp()
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("soon", "time of day"),
        ("friday", "time of day"),
        ("48", "time of day"),
        ("25:00", "time of day"),
        ("13pm", "time of day"),
        ("4/5 18:00", "month and day"),
        ("friday 5 april 18:00", "is a Monday"),
        ("31 february 18:00", "cannot read"),
        ("may 8pm", "cannot read"),
        ("2 weeks ago 8pm", "cannot read"),
        ("friday morning 8pm", "not in the morning"),
        ("tonight 9am", "not in the night"),
        ("2027-25-03 18:00", "cannot read"),
        ("every other friday 8pm", "cannot read"),
        ("8pm IST", "ambiguous.*Asia/Kolkata"),
        ("8pm EST CET", "cannot read"),
        ("8pm Europe/Berlim", "Europe/Berlin"),
    ],
)
def test_what_is_unclear_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        in_london(typed)


def test_time_zones_by_name_or_city():
    assert read_timezone("europe/london") == "Europe/London"
    assert read_timezone("New York") == "America/New_York"
    with pytest.raises(Refusal, match="summer time"):
        read_timezone("GMT+2")  # Etc/GMT+2 is two hours behind


PIECES = """8pm 20:00 24:00 noon midnight next friday tomorrow in 2 999999 days weeks ago
5 may 31/12 0001-01-01 9999-12-31 est +14 , ."""


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split()), max_size=5).map(" ".join))
@example("999999 weeks 8pm")
@example("9999-12-31 midnight")
def test_only_refusals_escape(typed):
    with suppress(Refusal):
        assert isinstance(read_moment(typed, NOW, "Europe/London"), int)
