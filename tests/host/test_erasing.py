"""Data is not kept for ever: former servers expire, and the host can erase a server or a person."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.server import simulate
from tests.support.game import Game, ship
from tests.support.hindrances import HinderedGame

HOUR, DAY = 3600, 86_400
SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


@pytest.fixture
async def game(game):
    await game.start(SHIPS)
    return HinderedGame(game.server)


def on_disk(game):
    path = game.server.config.database
    return b"".join(file.read_bytes() for file in (path, path.with_suffix(".db-wal")) if file.exists())


async def remove_bot(game, *, heard=True):
    """Returns what inviting it back needs."""
    if heard:
        game.backend.emit("GUILD_DELETE", {"id": str(game.guild.id)})
        await game.env.settle()
    return game.backend.guilds.pop(game.guild.id)


@pytest.mark.parametrize("heard", [True, False], ids=["online", "offline"])
async def test_a_former_servers_data_is_deleted_after_30_days(game, heard):
    await remove_bot(game, heard=heard)
    if not heard:
        await game.server.restart(outage=40 * DAY)
    await game.server.restart(outage=30 * DAY - HOUR / 2)
    assert b"Rim War" in on_disk(game)
    await game.env.advance_time(HOUR + 60)
    assert b"Rim War" not in on_disk(game) and b"Lantern" not in on_disk(game)


async def test_an_invitation_back_keeps_the_data_and_the_days_start_again(game):
    for _ in range(2):
        guild = await remove_bot(game)
        await game.server.restart(outage=20 * DAY)
        game.backend.guilds[guild.id] = guild
        await game.invite_back()
    await game.server.restart(outage=40 * DAY)
    assert "turn 1" in await game.ref("turn status")


async def test_an_unavailable_server_is_not_a_former_one(game):
    game.backend.emit("GUILD_DELETE", {"id": str(game.guild.id), "unavailable": True})
    for name in ("disconnect", "resumed"):
        with game.env._bot_scope():
            game.server.bot.dispatch(name)
    await game.env.advance_time(31 * DAY)
    assert b"Rim War" in on_disk(game)


async def test_the_last_campaign_is_rotated_out_of_the_backups_too(tmp_path):
    async with simulate(tmp_path / "bogey.db", backups_kept=2, backup_every_hours=1) as server:
        await Game(server).ref("campaign create", name="Rim War")
        await server.env.advance_time(HOUR + 60)
        await Game(server).confirm("campaign delete")
        await server.env.advance_time(3 * HOUR)
    assert [b"Rim War" in file.read_bytes() for file in tmp_path.glob("backups/*")] == [False, False]


async def test_erasing_a_server_asks_first_and_needs_the_bot_stopped(game, bogey):
    server = game.guild.id
    command = [sys.executable, "-m", "bot", "erase", "server", str(server)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    second = subprocess.run(command, input="yes", env=environment, capture_output=True, text=True)
    assert second.returncode == 78 and "Stop it first" in second.stderr
    await game.server.bot.close()
    for typed in ("", "no"):
        status, said = await bogey("erase", "server", server, typed=typed)
        assert status == 1 and "Rim War" in said and "Nothing was erased" in said
    assert "Found nothing" in (await bogey("erase", "server", server + 1, typed="yes"))[1]
    assert "too short" in (await bogey("erase", "person", 14, typed="yes"))[1]
    assert b"Rim War" in on_disk(game)
    assert (await bogey("erase", "server", server, typed="yes"))[0] == 0
    assert b"Rim War" not in on_disk(game)


@pytest.mark.parametrize("who", ["red", "blue", "referee"])
async def test_erasing_a_person_leaves_no_trace_of_their_id_and_the_rest_play_on(game, bogey, who):
    person = getattr(game, who)
    game.close_dms(game.referee)
    game.break_posts(game.channel("Red"), 503)
    await game.ref("side captain", ship="Lantern", player=game.red)
    await game.do(game.red, "scan", mode="active")
    if who == "blue":  # a former player
        await game.do(person, "turn mentions", on=False)
        await game.ref("side leave", player=person)
    await game.server.bot.close()
    traces = str(person.id).encode(), person.id.to_bytes(8)
    assert all(trace in on_disk(game) for trace in traces)
    assert (await bogey("erase", "person", person.id, typed="yes"))[0] == 0
    assert not any(trace in Path("bogey.db").read_bytes() for trace in traces)

    game.fix()
    await game.server.restart()
    assert "You are not in" in await game.refuse(person, "contacts")
    await game.do(game.red if who == "blue" else game.blue, "scan")
    if who == "referee":
        await game.ref("campaign referee", user=game.referee)
    await game.ref("turn next")
    assert "/scan" in await game.ref("referee log")


async def test_erasing_a_person_deletes_the_games_that_bear_their_name(game, bogey):
    await game.do(game.red, "practice")
    await game.do(game.blue, "duel", opponent=game.red)
    await game.server.bot.close()
    assert (await bogey("erase", "person", game.red.id, typed="yes"))[0] == 0
    assert b"red-player" not in Path("bogey.db").read_bytes()
