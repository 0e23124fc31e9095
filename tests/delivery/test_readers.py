"""A side's results go to its channel only while no one else can read it."""

import re

import discord
import pytest

from bot.delivery.access import POSTING
from bot.delivery.channels import create_missing
from bot.demo.server import simulate
from tests.support.hindrances import SHIPS, VIEW, HinderedGame, count
from tests.support.taps import boxes, choose


async def enemy_owns_the_server(battle):
    await battle.make_owner(battle.blue)


async def enemy_is_an_administrator(battle):
    await battle.make_administrator(battle.blue)


async def everyone_is_an_administrator(battle):
    battle.backend.edit_role(battle.guild.id, battle.guild.id, {"permissions": 8})
    await battle.env.settle()


async def opened_to_a_role(battle):
    await battle.overwrite(battle.channel("Red"), battle.guild.create_role("Friends"), VIEW)


async def opened_to_everyone(battle):
    await battle.remove_overwrite(battle.channel("Red"), battle.guild.default_role)


async def opened_to_an_onlooker(battle):
    await battle.overwrite(battle.channel("Red"), battle.server.add_member("onlooker"), VIEW)


async def opened_to_the_enemy(battle):
    await battle.overwrite(battle.channel("Red"), battle.blue, VIEW)


async def discord_will_not_say(battle):
    await battle.make_administrator(battle.server.add_member("onlooker"))
    battle.env.inject_error("GET", "/guilds/*/members/*", times=None)


async def its_player_is_shut_out(battle):
    await battle.remove_overwrite(battle.channel("Red"), battle.red)


async def hidden_from_the_bot(battle):
    await battle.remove_overwrite(battle.channel("Red"), battle.server.bot.user)


async def obfuscated(battle):
    """All that Discord shows of a channel that the bot cannot view."""
    ids = {"id": str(battle.channel("Red").id), "guild_id": str(battle.guild.id)}
    shut = {"id": ids["guild_id"], "type": 0, "allow": "0", "deny": str(VIEW.value)}
    masked = {"type": 0, "name": "___hidden___", "position": 0, "permission_overwrites": [shut]}
    battle.backend.emit("CHANNEL_UPDATE", ids | masked)
    await battle.env.settle()


async def the_bot_may_not_attach(battle):
    files = discord.Permissions(attach_files=True)
    await battle.overwrite(battle.channel("Red"), battle.server.bot.user, POSTING & ~files, files)


async def discord_refuses_the_post(battle):
    battle.break_posts(battle.channel("Red"), 403, 50013)


READABLE = [enemy_owns_the_server, enemy_is_an_administrator, opened_to_a_role, opened_to_an_onlooker]
OTHERWISE = [everyone_is_an_administrator, opened_to_everyone, opened_to_the_enemy, discord_will_not_say]
UNUSABLE = [its_player_is_shut_out, hidden_from_the_bot, obfuscated, the_bot_may_not_attach, discord_refuses_the_post]


@pytest.mark.parametrize("mishap", READABLE + OTHERWISE + UNUSABLE)
async def test_results_go_by_dm_and_the_referee_is_told_once(battle, mishap):
    await mishap(battle)
    await battle.tell("Red", "secret one")
    await battle.tell("Red", "secret two")
    assert count(battle.dms(battle.red), "secret") == 2
    assert count(battle.posts("Red"), "secret") == count(battle.server.visible_to(battle.blue), "secret") == 0
    assert len(battle.warnings()) == 1


@pytest.mark.parametrize("mishap", READABLE)
async def test_an_open_table_posts_whoever_can_read(battle, mishap):
    await mishap(battle)
    await battle.ref("campaign settings", open_table=True)
    await battle.tell("Red", "open cards")
    assert count(battle.posts("Red"), "open cards") == 1
    assert not battle.dms(battle.red) and not battle.warnings()


async def test_an_owner_or_administrator_who_is_no_enemy_is_no_reason_for_dms(battle):
    await battle.make_owner(battle.server.add_member("onlooker"))
    await battle.make_administrator(battle.referee)
    await battle.make_administrator(battle.red)
    await battle.tell("Red", "as usual")
    assert count(battle.posts("Red"), "as usual") == 1


async def test_told_once_across_a_restart_and_again_if_it_comes_back(battle):
    role = await battle.make_administrator(battle.blue)
    await battle.tell("Red", "one")
    await battle.server.restart()
    await battle.tell("Red", "two")
    assert len(battle.warnings()) == 1

    battle.backend.remove_member_role(battle.guild.id, battle.blue.id, role.id)
    await battle.tell("Red", "cured")
    assert count(battle.posts("Red"), "cured") == 1
    battle.backend.add_member_role(battle.guild.id, battle.blue.id, role.id)
    await battle.tell("Red", "again")
    assert len(battle.warnings()) == 2


async def test_a_report_by_dm_has_its_map_and_working_buttons(battle):
    await battle.make_owner(battle.blue)
    await battle.ref("turn next")
    [report] = battle.dms(battle.red)
    assert "map.png" in report.files
    assert "map.png" in (await battle.press(battle.red, report, "Map")).files
    assert not (await battle.press(battle.red, report, "Ready")).refused


async def test_a_deleted_channel_is_replaced(battle):
    await battle.delete(battle.channel("Red"))
    await battle.tell("Red", "meanwhile")
    assert count(battle.dms(battle.red), "meanwhile") == len(battle.warnings()) == 1
    await battle.ref("side add", name="Red")
    await battle.tell("Red", "afterwards")
    assert count(battle.posts("Red"), "afterwards") == 1
    assert count(battle.server.visible_to(battle.blue), "afterwards") == 0


async def test_leaving_or_changing_sides_ends_access(battle):
    def readable():
        return {channel.name for channel in battle.server.channels_of(battle.red)}

    await battle.ref("side join", side="Blue", player=battle.red)
    assert readable() == {"table", "rim-war-blue"}
    await battle.ref("side leave", player=battle.red)
    assert readable() == {"table"}
    await battle.ref("turn next")
    assert not battle.dms(battle.red) and not battle.warnings()


async def test_a_leaver_whom_the_bot_cannot_shut_out_reads_nothing_new(battle):
    await battle.ref("side join", side="Red", player=(stayer := battle.server.add_member("stayer")))
    battle.server.grant_bot(POSTING)
    assert "Manage Roles" in await battle.ref("side leave", player=battle.red)
    await battle.tell("Red", "secret")
    assert count(battle.server.visible_to(battle.red), "secret") == 0
    assert count(battle.dms(stayer), "secret") == 1


async def test_the_small_invitation_adopts_a_channel(tmp_path):
    async with simulate(tmp_path / "bogey.db", discord.Permissions(117760)) as server:
        game = HinderedGame(server)
        await game.start(SHIPS)
        assert "map.png" in game.dms(game.red)[0].files and "map.png" in game.dms(game.blue)[0].files
        let_in = discord.PermissionOverwrite(view_channel=True)
        overwrites = {game.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        bunker = game.guild.create_text_channel("bunker", overwrites=overwrites | {game.red: let_in})
        await game.make_owner(game.referee)
        await game.overwrite(bunker, server.bot.user, VIEW)
        assert "gets DMs" not in await game.ref("side add", name="Red", channel=bunker)
        await game.ref("turn next")
        assert len(server.posts(bunker)) == len(game.dms(game.red)) == 1


async def test_a_side_of_over_a_hundred_gets_a_new_channel_within_discords_limit(battle):
    crew = [battle.server.add_member(f"crew-{n}") for n in range(101)]
    campaign = battle.server.bot.directory.campaigns[1]
    campaign.side("Red").players += [member.id for member in crew]
    campaign.side("Red").channel_id = None

    created, _ = await create_missing(battle.server.bot.get_guild(battle.guild.id), campaign)
    creation = [request for request in battle.env.http_requests if request.path.endswith(f"{battle.guild.id}/channels")]
    assert len(creation[-1].json["permission_overwrites"]) == 100
    assert all(created["Red"] in [c.id for c in battle.server.channels_of(member)] for member in crew)


async def test_a_full_category_does_not_stop_a_channel_being_made(game):
    guild = game.server.guild
    category = guild.create_category("Games")
    game.public, *_ = [guild.create_text_channel(f"game-{n}", category=category) for n in range(49)]
    await game.set_up(SHIPS)
    parents = [game.env.backend.get_channel(game.channel(side).id).parent_id for side in ("Red", "Blue")]
    assert parents == [category.id, None]


async def test_a_thread_counts_as_its_channel(battle):
    for channel in (battle.public, battle.channel("Red")):
        battle.backend.create_thread(channel.id, "plans", battle.referee.id)
    await battle.env.settle()
    [in_public], [in_red] = battle.public.threads, battle.channel("Red").threads
    assert "Lantern" in await battle.do(battle.referee, "fleet show", where=in_red)
    await battle.do(battle.referee, "turn next", where=in_public)
    assert "already in use" in await battle.refuse(battle.referee, "campaign create", where=in_public, name="Another")
    assert not battle.server.posts(in_public) and not battle.server.posts(in_red)


async def test_menus_and_the_order_sheet_work_in_a_dm(battle):
    await battle.make_owner(battle.blue)
    await battle.ref("turn next")
    [report], user = battle.dms(battle.red), battle.red.user
    assert "`+4`" in await choose(battle, battle.red, report, "Faster")
    opened = await user.click(report.message, label="Order sheet")
    said = battle.said(await user.submit_modal(opened, {"box0": re.sub(r"\+4|faster", "+2", boxes(opened)["box0"])}))
    assert "velocity 2" in said and "Ready" in said.messages[0].buttons
