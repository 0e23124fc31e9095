"""An embed or a file names people, as a phone would show a mention there as a number."""

from tests.support.hindrances import VIEW


async def warning_about(battle, member):
    await battle.overwrite(battle.channel("Red"), member, VIEW)
    await battle.tell("Red", "word")
    [warning] = battle.warnings()
    return warning


async def test_a_warning_names_the_person(battle):
    warning = await warning_about(battle, battle.blue)
    assert "**blue-player** can read" in warning and "<@" not in warning


async def test_a_nickname_stays_text(battle):
    rogue = battle.guild.add_member(battle.env.create_user("rogue"), nick="@everyone *<@1>*")
    assert "**@\u200beveryone \\*\\<@\u200b1>\\*** can read" in await warning_about(battle, rogue)


async def test_someone_who_has_left_the_server_is_named(battle):
    await battle.make_owner(battle.blue)
    battle.guild.remove_member(battle.red)
    battle.close_dms(battle.red, 50278)
    await battle.tell("Red", "word")
    assert "**red-player** shares no server" in battle.warnings()[-1]


async def test_a_name_that_cannot_be_looked_up_loses_no_message(battle):
    battle.env.inject_error("GET", "/guilds/*/members/*", times=None)
    assert f"{battle.blue.mention} can read" in await warning_about(battle, battle.blue)


async def test_an_ordinary_turn_looks_no_one_up(battle):
    await battle.ref("side captain", ship="Lantern", player=battle.red)
    await battle.do(battle.red, "fleet show")
    battle.env.http_requests.clear()
    await battle.do(battle.red, "scan", mode="active")
    await battle.do(battle.red, "move", ship="Lantern", order="+1")
    await battle.do(battle.red, "fleet show")
    await battle.do(battle.red, "ready")
    await battle.ref("turn next")
    assert not battle.requests("GET", "")


async def test_replies_and_their_attached_text_name_people(battle):
    await battle.ref("side captain", ship="Lantern", player=battle.red)
    for _ in range(15):
        await battle.tell(None, "word " * 60)
    log = await battle.ref("referee log")
    assert b"referee: /referee announce" in log.files["full-text.txt"] and "<@" not in log
    for member, command in [(battle.referee, "campaign settings"), (battle.red, "fleet show")]:
        said = await battle.do(member, command)
        assert "**red-player**" in said and "<@" not in said
