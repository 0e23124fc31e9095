import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.basics.errors import Refusal
from bot.formats.deadline import read_deadline
from tests.support.game import ship

SHIPS = [ship("Red", "Gun"), ship("Blue", "Target", y=200)]


async def due(game, zone="UTC"):
    status = await game.ref("turn status")
    stamp = re.search(r"Deadline: <t:(\d+)", status.text)
    return stamp and datetime.fromtimestamp(int(stamp[1]), ZoneInfo(zone))


async def pass_deadline(game):
    await game.server.restart(outage=(await due(game)).timestamp() - game.server.now - 60)
    await game.ref("turn next")


@pytest.mark.parametrize("options", [{"when": "20:00 ET"}, {"when": "20:00", "timezone": "ET"}])
async def test_a_repeat_keeps_to_the_clock_of_the_zone_that_was_typed(game, options):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="18 weeks", **options)
    seen = []
    for _ in range(3):
        seen.append(await due(game, "America/New_York"))
        await pass_deadline(game)
    assert {moment.hour for moment in seen} == {20}
    assert {moment.tzname() for moment in seen} == {"EST", "EDT"}


async def test_an_evening_time_is_after_noon_and_may_carry_its_repeat(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="friday evening 8:00")
    assert f"{await due(game):%a %H:%M}" == "Fri 20:00"
    assert "every day" in await game.ref("turn deadline", when="20:00 daily")


async def test_moving_one_deadline_keeps_the_schedule(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="friday 20:00", every="weekly")
    assert "every week" in await game.ref("turn deadline", when="saturday 10:00")
    assert f"{await due(game):%a %H:%M}" == "Sat 10:00"
    await pass_deadline(game)
    assert f"{await due(game):%a %H:%M}" == "Fri 20:00"


async def test_changing_the_repeat_keeps_this_deadline(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="friday 20:00")
    first = await due(game)
    assert "every week" in await game.ref("turn deadline", every="weekly")
    assert await due(game) == first
    assert "every" not in await game.ref("turn deadline", every="off")
    assert await due(game) == first


async def test_what_has_two_meanings_is_refused(game):
    await game.start(SHIPS)
    for options, reason in [
        ({"when": "20:00 CST"}, "`America/Chicago` or `Asia/Shanghai`"),
        ({"when": "20:00", "timezone": "IST"}, "ambiguous"),
        ({"when": "20:00 daily", "every": "weekly"}, "different repeats"),
        ({"when": "20:00 every 2 minutes"}, "from 5 minutes"),
        ({"when": "off", "every": "daily"}, "only one"),
        ({"timezone": "Berlin"}, "give that too"),
        ({"when": "20:00", "timezone": "UTC+2"}, "summer time"),
    ]:
        assert reason in await game.refuse(game.referee, "turn deadline", **options)
    assert await due(game) is None


async def test_a_deadline_that_has_not_changed_is_not_announced(game):
    await game.start(SHIPS)
    posts = len(game.posts())
    for when in ("off", "friday 20:00", "friday 8pm"):
        await game.ref("turn deadline", when=when)
        await game.env.advance_time(60)
    assert len(game.posts()) == posts + 1


def test_a_repeat_cannot_start_in_the_hour_that_summer_time_skips():
    saturday = datetime(2027, 3, 27, 12, tzinfo=ZoneInfo("UTC")).timestamp()
    with pytest.raises(Refusal, match="clocks go forward"):
        read_deadline(None, "01:30", "daily", None, "Europe/London", saturday)
    assert read_deadline(None, "monday 01:30", "daily", None, "Europe/London", saturday).every == 86_400
