"""A server's own settings and limits are named as the cause, with their fix."""

import discord
import pytest

from tests.support.hindrances import SHIPS, HinderedGame

COMMANDS = discord.Permissions(use_application_commands=True)


async def problems(battle):
    return [line for line in (await battle.ref("campaign check")).text.splitlines() if line.startswith("❌")]


def only_in(battle, *channels):
    return {battle.guild.id - 1: False} | {channel.id: True for channel in channels}


async def test_a_server_that_requires_2fa(battle):
    newcomer = battle.server.add_member("newcomer")
    await battle.require_2fa()
    for said in [
        await battle.ref("side add", name="Green"),
        await battle.ref("side join", side="Red", player=newcomer),
        await battle.ref("side leave", player=battle.blue),
        await battle.ref("campaign check"),
    ]:
        assert "2FA" in said and "host" in said and "Manage" not in said


async def test_a_server_with_500_channels(battle):
    spare, *_ = [battle.guild.create_text_channel(f"spare-{n}") for n in range(497)]
    await battle.env.settle()
    assert not await problems(battle)
    battle.env.inject_error("POST", "/guilds/*/channels", status=400, code=30013)
    for said in [await battle.ref("side add", name="Green"), await battle.ref("campaign check")]:
        assert "500 channels" in said and "Delete one" in said and "Manage" not in said
    await battle.delete(spare)
    assert "has a private channel" in await battle.ref("side add", name="Green")


async def test_a_refusal_that_is_new_to_the_bot_is_given_in_discords_words(battle):
    battle.env.inject_error("POST", "/guilds/*/channels", status=400, code=50035, message="Name is not allowed")
    assert "Name is not allowed" in await battle.ref("side add", name="Green")


async def test_commands_allowed_only_in_chosen_channels(game):
    game = HinderedGame(game.server)
    await game.set_up(SHIPS)
    game.set_command_permissions(only_in(game, game.public, game.channel("Blue")))
    [problem] = await problems(game)
    assert f"my commands in {game.channel('Red').mention}" in problem and "Integrations" in problem
    assert "Integrations" in await game.ref("side add", name="Green")
    assert "Integrations" in await game.ref("side join", side="Green", player=game.server.add_member("green"))
    game.set_command_permissions(only_in(game, game.public, *map(game.channel, ["Red", "Blue", "Green"])))
    assert not await problems(game)


async def test_a_players_command_that_is_kept_out_is_named_but_not_a_referees(battle):
    for command in ("scan", "referee"):
        battle.set_command_permissions({battle.channel("Red").id: False}, command)
    [problem] = await problems(battle)
    assert f"allow `/scan` in {battle.channel('Red').mention}" in problem


@pytest.mark.parametrize(("has_role", "found"), [(False, 2), (True, 1)])
async def test_commands_allowed_only_to_a_role(battle, has_role, found):
    role = battle.guild.create_role("Gamers")
    for member in [battle.referee, *[battle.red] * has_role]:
        battle.backend.add_member_role(battle.guild.id, member.id, role.id)
    battle.set_command_permissions({battle.guild.id: False, role.id: True})
    assert ["to use my commands" in problem for problem in await problems(battle)] == [True] * found


async def test_the_permission_to_use_commands_given_only_in_chosen_channels(battle):
    everyone = battle.guild.default_role
    held = battle.backend.get_guild(battle.guild.id).roles[everyone.id].permissions
    battle.backend.edit_role(battle.guild.id, everyone.id, {"permissions": held & ~COMMANDS.value})
    await battle.overwrite(battle.public, everyone, COMMANDS)
    assert ["Use Application Commands" in problem for problem in await problems(battle)] == [True, True]
    for side in ("Red", "Blue"):
        await battle.overwrite(battle.channel(side), everyone, COMMANDS, discord.Permissions(view_channel=True))
    assert not await problems(battle)
