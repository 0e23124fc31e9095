"""Readiness, deadlines, preview and undo."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.games.helpers import HUGE, grant, label_of, last_post, one, turn, unarmed
from tests.support.game import rolls_in, ship

HOUR, DAY = 3600, 86_400
SHIPS = [ship("Red", "Gun", velocity=2), ship("Blue", "T", 0, 30, mass=HUGE)]


async def deadline(game):
    return int(re.search("<t:([0-9]+):F>", (await game.ref("turn status")).text)[1])


def reminders(game, side):
    return sum("⏰" in post.text for post in game.posts(side))


async def test_by_default_the_referee_is_told_when_every_side_is_ready(game):
    await game.start(SHIPS)
    assert "Waiting for Blue" in await game.do(game.red, "ready")
    assert "Ready: Red" in await game.do(game.blue, "turn status")
    dms = len(game.dms())
    await game.do(game.blue, "ready")
    await game.do(game.blue, "ready")
    assert "Every side is ready" in one(game.dms()[dms:]).text
    assert await turn(game) == 1


async def test_the_last_side_to_be_ready_opens_the_turn_unless_there_is_fire(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    await game.do(game.red, "ready")
    await game.do(game.red, "ready", ready=False)
    await game.do(game.blue, "ready")
    assert await turn(game) == 1
    await game.do(game.red, "ready")
    assert "turn 2.\nWaiting for: Red and Blue" in await game.ref("turn status")

    await game.do(game.red, "fire", ship="Gun", target=await label_of(game, "T"), weapon="beam")
    await game.do(game.red, "ready")
    await game.do(game.blue, "ready")
    assert "fires beam" in game.dms()[-1].text
    assert await turn(game) == 2
    await game.ref("turn next")
    assert await turn(game) == 3


async def test_a_deadline_reminds_the_late_once_and_opens_one_turn(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="24h")
    assert "<t:" in last_post(game)
    await game.do(game.red, "ready")
    await game.env.advance_time(DAY - HOUR)
    await game.server.restart()
    await game.env.advance_time(HOUR - 60)
    assert (await turn(game), reminders(game, "Red"), reminders(game, "Blue")) == (1, 0, 1)
    await game.env.advance_time(120)
    assert await turn(game) == 2
    await game.env.advance_time(2 * DAY)
    assert (await turn(game), reminders(game, "Blue")) == (2, 1)


async def test_a_repeating_deadline_can_be_switched_off(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="daily")
    await game.env.advance_time(DAY + 60)
    await game.ref("turn deadline", when="off")
    await game.env.advance_time(2 * DAY)
    assert await turn(game) == 2


async def test_a_repeating_deadline_keeps_its_time_on_the_clock_through_summer_time(game):
    await game.start(SHIPS)
    await game.ref("campaign settings", timezone="london")
    await game.ref("turn deadline", when="friday 20:00", every="weekly")
    offsets = set()
    for _ in range(4):
        due = datetime.fromtimestamp(await deadline(game), ZoneInfo("Europe/London"))
        assert f"{due:%a %H:%M}" == "Fri 20:00"
        offsets.add(due.utcoffset())
        await game.server.restart(outage=91 * DAY)
        await game.ref("turn next")
    assert len(offsets) == 2


async def test_fire_holds_a_deadline_until_the_referee_has_settled_it(game):
    await game.start(SHIPS, settings={"pace": "sealed"})
    await game.ref("turn deadline", every="1h")
    await game.do(game.red, "fire", ship="Gun", target=await label_of(game, "T"), weapon="beam")
    dms = len(game.dms())
    await game.env.advance_time(5 * HOUR)
    assert "fires beam" in one(game.dms()[dms:]).text
    assert await turn(game) == 1
    await game.ref("turn next")
    await game.env.advance_time(1.4 * HOUR)
    assert await turn(game) == 3


async def test_a_bad_deadline_leaves_the_old_one(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="2h")
    due = await deadline(game)
    for wrong, reason in (
        ({"when": "yesterday 8pm"}, "yesterday"),
        ({"when": "2 weeks ago 8pm"}, "ago"),
        ({"when": "400 days"}, "more than a year"),
        ({"every": "1m"}, "from 5 minutes"),
        ({"when": "8pm", "timezone": "Mars"}, "time zone"),
    ):
        assert reason in await game.refuse(game.referee, "turn deadline", **wrong)
    assert await deadline(game) == due


async def test_a_preview_shows_the_next_opening_and_changes_nothing(game):
    await game.start(SHIPS, settings={"false_contacts": "every"})
    await game.do(game.red, "move", ship="Gun", order="S2+2")
    before = (await game.ref("campaign export")).files, len(game.server.visible_to(game.referee))
    preview = await game.ref("turn preview")
    assert before == ((await game.ref("campaign export")).files, len(game.server.visible_to(game.referee)))
    await game.ref("turn next")
    assert rolls_in(preview.files) == game.rolls(turn=2)


async def test_undo_voids_the_turn_restores_the_orders_and_pauses_the_deadline(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="24h")
    await game.do(game.red, "move", ship="Gun", order="+2")
    await game.ref("turn next")
    report = game.posts("Red")[-1]
    await game.ref("ship destroy", ship="T")
    of_turn_two = [post.message.id for post in game.server.visible_to(game.referee) if "turn 2" in post.text]
    await game.confirm("turn undo")
    assert len(of_turn_two) == 6
    assert [post.message.id for post in game.server.visible_to(game.referee) if "Void" in post.text] == of_turn_two
    assert "undone turn 2" in last_post(game) and "paused" in last_post(game)
    assert "move `+2`" in await game.do(game.red, "fleet show")
    await game.env.advance_time(3 * DAY)
    assert await turn(game) == 1
    await game.ref("turn next")
    again = game.posts("Red")[-1]
    assert (again.text.split("Deadline")[0], again.files) == (report.text.split("Deadline")[0], report.files)
    await game.env.advance_time(1.4 * DAY)
    assert await turn(game) == 3


async def test_undo_goes_back_as_far_as_the_set_up(game):
    await game.start(SHIPS, seed=None)
    rolls = game.rolls()
    await game.ref("turn next")
    await game.ref("turn undo")
    assert "/battle start" in await game.ref("turn undo")
    assert "not started" in await game.refuse(game.referee, "turn undo")
    assert await game.labels(game.red) == []
    await game.ref("battle start")
    assert game.rolls() == rolls


async def test_a_label_from_an_undone_turn_goes_to_no_other_object(game):
    await game.start([SHIPS[0], unarmed("Blue", "A", 200), unarmed("Blue", "B", -200)])
    await game.ref("turn next")
    first = await grant(game, "A", "bogey")
    await game.ref("turn undo")
    await game.ref("turn next")
    assert await grant(game, "B", "bogey") != first
    assert await grant(game, "A", "bogey") == first


async def test_undo_sends_reinforcements_back_as_they_came_and_returns_what_was_removed(game):
    await game.start([*SHIPS, ship("Red", "Gone"), ship("Red", "Rested")])
    await game.ref("ship add", side="Red", name="Late", mass=20, rows_lost=1)
    fleet = (await game.ref("ship show")).text
    await game.ref("turn next")
    await game.ref("ship place", ship="Late", x=1, y=1)
    await game.ref("ship destroy", ship="Late")
    await game.confirm("ship remove", ship="Gone")
    await game.ref("ship remove", ship="Rested", to_reserve=True)
    await game.do(game.red, "launch", ship="Gun", kind="decoy", course=1, velocity=1)
    await game.confirm("turn undo")
    assert (await game.ref("ship show")).text == fleet


async def test_undo_leaves_a_ship_that_has_gone_to_another_battle(game):
    await game.start([*SHIPS, ship("Red", "Envoy")])
    await game.ref("turn next")
    await game.ref("ship remove", ship="Envoy", to_reserve=True)
    await game.ref("battle create", name="Other")
    await game.ref("ship place", ship="Envoy", x=0, y=0, battle="Other")
    await game.ref("turn undo")
    assert (await game.ref("ship show")).text.count("Envoy") == 1


async def test_after_an_undo_sealed_fire_is_sealed_again(game):
    await game.start(SHIPS, settings={"pace": "sealed", "advance": "ready"})
    await game.do(game.red, "ready")
    await game.do(game.blue, "ready")
    await game.ref("turn undo")
    shot, dms = {"ship": "Gun", "target": await label_of(game, "T"), "weapon": "beam"}, len(game.dms())
    await game.do(game.red, "fire", **shot)
    await game.do(game.red, "fire", **shot, withdraw=True)
    assert len(game.dms()) == dms


async def test_ten_turns_by_post_with_a_restart_in_each(game):
    ships = [ship("Red", "Gun", 0, -60, velocity=6), ship("Blue", "T", 0, 60, mass=HUGE, course=6, velocity=6)]
    await game.start(ships, settings={"pace": "sealed", "advance": "ready", "false_contacts": "capped"})
    await game.ref("turn deadline", every="24h")
    for number in range(1, 11):
        assert await turn(game) == number
        await game.do(game.red, "move", ship="Gun", order="+1" if number % 2 else "-1")
        await game.do(game.red, "scan", mode="active")
        if number == 8:
            await game.do(game.red, "fire", ship="Gun", target=await label_of(game, "T"), weapon="beam")
        await game.server.restart(outage=HOUR)
        await game.press(game.red, next(post for post in reversed(game.posts("Red")) if post.buttons), "Ready")
        if number % 2:
            await game.do(game.blue, "ready")
        else:
            await game.env.advance_time(await deadline(game) - game.env.now().timestamp() + 60)
        if number == 8:
            await game.ref("ship damage", ship="T", rows_lost=1)
            await game.ref("turn next")
        assert one(game.rolls(mode="active"))["turn"] == str(number + 1)
    assert "(0, 5), course 12, velocity 6" in await game.do(game.red, "fleet show")
    assert "damage +1" in game.rolls(side="Red")[0]["working"]
    assert [sum("map.png" in post.files for post in game.posts(side)) for side in ("Red", "Blue")] == [11, 11]
    assert (reminders(game, "Red"), reminders(game, "Blue")) == (0, 5)
