"""The truth reaches referees by DM, or waits."""

import discord
import pytest

from tests.support.hindrances import VIEW


def truths(messages):
    return [seen.message.embeds[0].title for seen in messages if "🔒" in seen.text]


@pytest.mark.parametrize("code", [50007, 50278, 40003, 20026])
async def test_closed_dms_wait_in_the_inbox_and_arrive_when_opened(battle, code):
    before = len(battle.dms())
    battle.close_dms(battle.referee, code)
    await battle.ref("turn next")
    assert "/referee inbox" in await battle.ref("turn next")
    assert len(battle.dms()) == before
    assert not truths(battle.server.visible_to(battle.red) + battle.server.visible_to(battle.blue))

    inbox = await battle.ref("referee inbox")
    assert len(truths(inbox.messages)) == 2 and {"rolls.csv", "map.png"} <= inbox.files.keys()
    assert "Only a referee" in await battle.refuse(battle.red, "referee inbox")

    battle.fix()
    await battle.env.advance_time(3600)
    assert truths(battle.dms()[before:]) == truths(inbox.messages)
    assert not truths((await battle.ref("referee inbox")).messages)
    assert "/referee inbox" not in await battle.ref("turn status")


async def test_the_inbox_is_paged_and_can_be_cleared(battle):
    before = len(battle.dms())
    battle.close_dms(battle.referee)
    for _ in range(7):
        await battle.ref("turn next")
    pages = [truths((await battle.ref("referee inbox", page=page)).messages) for page in (1, 2)]
    assert [len(page) for page in pages] == [5, 2] and len({*pages[0], *pages[1]}) == 7
    assert "from 1 to 2" in await battle.refuse(battle.referee, "referee inbox", page=3)
    await battle.confirm("referee inbox", clear=True)
    battle.fix()
    await battle.ref("turn next")
    assert len(battle.dms()) == before + 1


async def test_one_unreachable_referee_holds_up_no_other(battle):
    deputy = battle.server.add_member("deputy")
    await battle.ref("campaign referee", user=deputy)
    battle.close_dms(deputy)
    for _ in range(3):
        await battle.ref("turn next")
    assert len(truths(battle.dms())) == 4
    assert not truths((await battle.ref("referee inbox")).messages)
    assert len(truths((await battle.do(deputy, "referee inbox")).messages)) == 3

    battle.fix()
    await battle.server.restart()
    assert truths(battle.dms(deputy)) == truths(battle.dms())[1:]


async def test_a_removed_referee_gets_nothing_that_was_waiting(battle):
    deputy = battle.server.add_member("deputy")
    await battle.ref("campaign referee", user=deputy)
    battle.close_dms(deputy)
    await battle.ref("turn next")
    await battle.ref("campaign referee", user=deputy, remove=True)
    battle.fix()
    await battle.server.restart()
    assert not battle.dms(deputy)
    assert [channel.name for channel in battle.server.channels_of(deputy)] == ["table"]
    assert not await battle.server.bot.outbox.store.audiences()


async def test_a_manager_takes_over_only_when_every_referee_has_left(battle):
    manager = battle.server.add_member("manager", discord.Permissions(manage_guild=True))
    assert "Only a referee" in await battle.refuse(manager, "campaign referee", user=manager)
    battle.guild.remove_member(battle.referee)
    battle.close_dms(battle.referee, 50278)
    await battle.do(battle.red, "scan", mode="active")
    assert "Only a referee" in await battle.refuse(battle.red, "campaign referee", user=battle.red)

    await battle.do(manager, "campaign referee", user=manager)
    assert manager.mention in battle.posts()[-1].text
    assert len(truths(battle.dms(manager))) == 1
    assert "**referee**: They have left" in await battle.do(manager, "campaign check")
    await battle.do(manager, "campaign referee", user=battle.referee.user, remove=True)
    await battle.do(manager, "turn next")
    assert not battle.warnings(manager)


@pytest.mark.parametrize("code", [50007, 50278])
async def test_a_player_with_closed_dms_still_plays_and_the_referee_is_told(battle, code):
    await battle.make_owner(battle.blue)
    battle.close_dms(battle.red, code)
    for _ in range(3):
        await battle.ref("turn next")
    assert sum("red-player" in warning for warning in battle.warnings()) == 1
    assert "turn 4" in await battle.do(battle.red, "contacts")
    battle.fix()
    await battle.env.advance_time(3600)
    assert len(battle.dms(battle.red)) == 3


async def test_the_check_finds_nothing_wrong_on_a_good_server(battle):
    assert "❌" not in await battle.ref("campaign check")
    assert "Only a referee" in await battle.refuse(battle.red, "campaign check")


async def test_the_check_names_every_problem(battle):
    onlooker = battle.server.add_member("onlooker")
    await battle.overwrite(battle.channel("Red"), onlooker, VIEW)
    await battle.delete(battle.channel("Blue"))
    await battle.overwrite(battle.public, battle.server.bot.user, deny=discord.Permissions(embed_links=True))
    battle.server.grant_bot(discord.Permissions(117760))
    battle.close_dms(battle.red)
    battle.guild.remove_member(battle.blue)
    report = await battle.ref("campaign check")
    problems = [line for line in report.text.splitlines() if line.startswith("❌")]
    clues = ["Manage Roles", "Embed Links", "onlooker", "deleted", "red-player", "blue-player"]
    assert all(clue in problem for clue, problem in zip(clues, problems, strict=True))
