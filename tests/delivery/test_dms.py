"""New DMs are opened a few at a time, and each refusal is given its true cause."""

import pytest

from tests.support.hindrances import count

HOUR = 3600
CAUSES = {50007: "closed their DMs", 50278: "shares no server", 40003: "too fast", 20026: "quarantined"}


def causes_in(text):
    return [code for code, words in CAUSES.items() if words in text]


def opened(battle):
    return len(battle.requests("POST", "/users/@me/channels"))


@pytest.fixture
async def crew(battle):
    """Twelve players on Red, which gets DMs."""
    crew = [battle.server.add_member(f"crew-{n}") for n in range(11)]
    for player in crew:
        await battle.ref("side join", side="Red", player=player)
    await battle.make_owner(battle.blue)
    battle.env.http_requests.clear()
    return [battle.red, *crew]


async def test_new_dms_are_paced_and_all_arrive_in_order(battle, crew):
    for word in ("first", "second"):
        await battle.tell("Red", word)
    assert opened(battle) == 5
    await battle.env.advance_time(20)
    assert opened(battle) == 10
    await battle.env.advance_time(20)
    assert all([seen.text.split()[-1] for seen in battle.dms(player)] == ["first", "second"] for player in crew)
    await battle.tell("Red", "at once")
    assert all(count(battle.dms(player), "at once") for player in crew)
    assert len(battle.warnings()) == 1


async def test_pacing_neither_repeats_a_closed_dm_nor_holds_up_a_referee(battle, crew):
    battle.close_dms(battle.red)
    await battle.tell("Red", "word")
    await battle.ref("campaign referee", user=(deputy := battle.server.add_member("deputy")))
    await battle.ref("turn next")
    assert count(battle.dms(deputy), "turn 2")
    await battle.env.advance_time(40)
    assert count(battle.dms(crew[-1]), "word") == battle.attempts(battle.red.user.dm_channel) == 1


@pytest.mark.parametrize("code", CAUSES)
async def test_each_refusal_has_its_own_cause_and_is_seldom_retried(battle, code):
    await battle.make_owner(battle.blue)
    battle.close_dms(battle.red, code)
    await battle.tell("Red", "waited")
    assert causes_in("".join(battle.warnings())) == [code]
    assert causes_in((await battle.ref("campaign check")).text) == [code]
    await battle.env.advance_time(HOUR)
    assert battle.attempts(battle.red.user.dm_channel) <= 10 and len(battle.warnings()) == 2
    battle.fix()
    await battle.env.advance_time(2 * HOUR)
    assert count(battle.dms(battle.red), "waited") == 1


@pytest.mark.parametrize("code", [40003, 20026])
async def test_when_discord_objects_to_the_bot_it_stops_opening_dms_and_says_so_once(battle, crew, code):
    battle.env.inject_error("POST", "/users/@me/channels", status=403, code=code, times=None)
    await battle.tell("Red", "waited")
    await battle.env.advance_time(600)
    assert opened(battle) <= 5
    assert sum(CAUSES[code] in warning for warning in battle.warnings()) == 1
    battle.fix()
    await battle.env.advance_time(HOUR)
    assert all(count(battle.dms(player), "waited") == 1 for player in crew)


async def test_a_check_sends_five_dms_and_the_next_goes_on_to_others(battle):
    people = [battle.referee, battle.red, battle.blue, *await battle.add_players(10)]

    def tested():
        return [person for person in people if count(battle.dms(person), "checking")]

    report = await battle.ref("campaign check")
    assert len(tested()) == 5 and battle.referee in tested()
    assert "did not test DMs to 8 people" in report and "All is well" not in report
    await battle.ref("campaign check")
    assert len(tested()) == 6
    for _ in range(2):
        await battle.env.advance_time(60)
        await battle.ref("campaign check")
    assert tested() == people


async def test_a_check_first_tests_those_who_depend_on_dms(battle):
    await battle.add_players(10)
    await battle.delete(battle.channel("Blue"))
    battle.close_dms(battle.blue)
    assert causes_in((await battle.ref("campaign check")).text) == [50007]


@pytest.mark.parametrize("code", CAUSES)
async def test_the_inbox_says_why_a_referees_dms_wait(battle, code):
    battle.close_dms(battle.referee, code)
    await battle.ref("turn next")
    assert causes_in((await battle.ref("referee inbox")).text) == [code]
