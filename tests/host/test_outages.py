"""No deadline rings while no one can play, and players get their time afterwards."""

import re
import shutil

import pytest
from simcord.backend.serializers import guild_create_payload

from tests.support.game import ship

MINUTE, HOUR, DAY = 60, 3600, 86_400
SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


async def status(game):
    """The turn and its deadline."""
    text = (await game.ref("turn status")).text
    due = re.search("<t:([0-9]+):F>", text)
    return int(re.search("turn ([0-9]+)", text)[1]), due and int(due[1])


def everything_said(game):
    return [seen.text for seen in game.server.visible_to(game.referee)]


async def dropped_gateway(game, seconds):
    with game.env._bot_scope():
        game.server.bot.dispatch("disconnect")
    await game.env.advance_time(seconds)
    with game.env._bot_scope():
        game.server.bot.dispatch("resumed")
    await game.env.settle()


async def unavailable_server(game, seconds):
    backend, guild_id = game.env.backend, game.server.guild.id
    backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    await game.env.advance_time(seconds)
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(guild_id)))
    await game.env.settle()


async def stopped_process(game, seconds):
    await game.server.restart(outage=seconds)


async def killed_process(game, seconds):
    """The files are put back as they were before the bot could do anything about stopping."""
    path = game.server.config.database
    kept = {file: shutil.copy(file, f"{file}.kept") for file in (path, path.with_suffix(".db-wal"))}
    await game.server.bot.close()
    for file, copy in kept.items():
        shutil.move(copy, file)
    await game.server.restart(outage=seconds)


each_outage = pytest.mark.parametrize("outage", [dropped_gateway, unavailable_server, stopped_process, killed_process])


@each_outage
async def test_after_a_long_outage_the_turn_is_still_open_and_everyone_is_told_the_new_deadline(game, outage):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="2h")
    _, first = await status(game)
    await outage(game, 7 * HOUR)
    turn, due = await status(game)
    assert turn == 1 and 0 <= due - (game.server.now + 2 * HOUR) < MINUTE
    assert "could not take orders" in game.posts()[-1].text
    assert all(f"<t:{due}:F>" in game.posts(side)[-1].text for side in (None, "Red", "Blue"))
    assert not any("⏰" in text for text in everything_said(game))

    await game.server.run_clock_to(due - 1)
    assert "⏰" in game.posts("Red")[-1].text
    await game.server.run_clock_to(due + 1)
    assert await status(game) == (2, first + 8 * HOUR)


@each_outage
async def test_a_blip_moves_nothing_and_says_nothing(game, outage):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="10m")
    _, due = await status(game)
    for left in (5 * MINUTE, 110):
        await game.server.run_clock_to(due - left)
        said = everything_said(game)
        await outage(game, 20)
        assert (await status(game), everything_said(game)) == ((1, due), said)
    await game.server.run_clock_to(due - 15)
    await outage(game, 20)
    assert await status(game) == (2, None)


async def test_an_outage_that_leaves_time_enough_moves_nothing(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="24h")
    before = await status(game), everything_said(game)
    await stopped_process(game, 5 * HOUR)
    assert (await status(game), everything_said(game)) == before


async def test_an_outage_that_ends_just_before_the_deadline_is_made_up_for(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="24h")
    await stopped_process(game, 23 * HOUR)
    assert 0 <= (await status(game))[1] - (game.server.now + 23 * HOUR) < MINUTE


async def test_a_single_deadline_gets_a_day_after_a_month_away(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="1h")
    await stopped_process(game, 30 * DAY)
    assert 0 <= (await status(game))[1] - (game.server.now + DAY) < MINUTE
