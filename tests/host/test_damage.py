"""Damage to the database is found, and stops no more than it must."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.demo.server import simulate
from tests.support.game import Game, ship

SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


async def spoil(game, change):
    await game.server.bot.close()
    with closing(sqlite3.connect(game.server.config.database)) as sql, sql:
        sql.execute(f"UPDATE {change} WHERE rowid = 1")
    await game.server.restart()


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ("campaigns SET state = x'00ff'", "roster"),
        ("campaigns SET reserves = CAST('[]' AS BLOB)", "reserves"),
        ("battles SET state = substr(state, 1, 99)", "battle 1"),
    ],
)
async def test_a_bad_row_stops_only_its_campaign(game, bogey, caplog, change, part):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="1h")
    other = game.server.guild.create_text_channel("other")
    await game.ref("campaign create", where=other, name="Sound")
    await spoil(game, change)
    assert f"Campaign 1 is damaged ({part})" in caplog.text
    caplog.clear()

    for member, command in ((game.red, "contacts"), (game.referee, "battle start"), (game.referee, "turn status")):
        assert "damaged. Ask the bot's host to look at campaign 1" in await game.refuse(member, command)
    await game.ref("battle create", where=other, name="Goes on")
    await game.env.advance_time(7200)
    status, said = await bogey("check")
    assert status == 78 and f"Campaign 1 is damaged ({part})" in said and "Campaign 2" not in said

    await game.server.bot.close()
    assert (await bogey("erase", "campaign", 1, typed="yes"))[0] == (await bogey("check"))[0] == 0
    await game.server.restart()
    assert "Goes on" in await game.ref("turn status")


async def test_check_reads_finished_battles_which_stop_no_play(game, bogey):
    await game.start(SHIPS)
    await game.confirm("battle end")
    await game.ref("battle create", name="Next")
    await spoil(game, "battles SET state = x''")
    assert "Next" in await game.ref("turn status")
    assert "damaged (battle 1)" in (await bogey("check"))[1]


async def test_backups_of_a_damaged_campaign_push_out_no_sound_one(tmp_path):
    async with simulate(tmp_path / "bogey.db", backups_kept=1, backup_every_hours=1) as server:
        game = Game(server)
        await game.start(SHIPS)
        await game.env.advance_time(3700)
        [sound] = tmp_path.glob("backups/*")
        await spoil(game, "battles SET state = x''")
        await game.env.advance_time(7300)
    assert sound.exists() and len(list(tmp_path.glob("backups/*"))) > 1


@pytest.mark.parametrize("state", ["empty", "missing"])
async def test_a_lost_database_brings_a_question_and_both_answers_work(game, bogey, state):
    await game.start(SHIPS)
    newest = Path("backups/bogey-20270102T000000Z.db")
    for backup in (newest, "backups/bogey-20270101T000000Z.db"):
        await bogey("backup", backup)
    await game.server.bot.close()
    Path("bogey.db").unlink()
    if state == "empty":
        Path("bogey.db").touch()
    status, said = await bogey("check")
    assert status == 78 and f"is {state}, but it has backups" in said and f"copy {newest} to bogey.db" in said

    Path("backups").rename("old")
    assert (await bogey("check"))[0] == 0
    Path("old").rename("backups")
    shutil.copy(newest, "bogey.db")
    assert (await bogey("check"))[0] == 0
    await game.server.restart()
    assert "turn 1" in await game.ref("turn status")
