"""What any version has stored must open whole, and play on with the same dice."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.demo.server import simulate
from bot.formats.verify import verify
from bot.model.documents import BATTLE, RESERVES, ROSTER
from tests.support.game import Game
from tests.support.stored import FIXTURES, fight_on, play_on
from tests.support.stored_club import club_plays_on, renamed_play_on
from tests.support.stored_war import wage_on

NEXT_ROLLS = json.loads((FIXTURES / "next-rolls.json").read_text())
CLUB = json.loads((FIXTURES / "club-2.json").read_text())


def holds(now, stored):
    """Later versions may add fields, and drop none."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


async def check_and_play_on(game, version):
    fleet = await game.do(game.red, "fleet show")
    assert all(part in fleet for part in ("Éclair", "1 of 4 hull rows lost", "move `S1+1`", "Salvo 1", "Captain"))
    assert "mass 50: destroyed" in await game.do(game.blue, "fleet show")
    assert "ended on turn 1" in await game.do(game.red, "contacts", battle="Test")
    assert "reason:flare" in await game.ref("referee log", entries=100)
    assert await play_on(game) == NEXT_ROLLS
    await game.ref("turn undo", battle="Belt")
    await game.confirm("turn undo", battle="Belt")
    assert "turn 1." in await game.ref("turn status", battle="Belt")
    if version >= 2:
        assert "Pair" in await game.do(game.blue, "squadron list")
        assert await fight_on(game) == json.loads((FIXTURES / "next-fight.json").read_text())


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("database-*.sqlite3")), ids=lambda path: path.stem)
async def test_a_stored_database_opens_whole_and_plays_on(fixture, tmp_path):
    path = shutil.copy(fixture, tmp_path / "bogey.db")
    # The simulated server deals its ids in the same order every time, so these are the same people.
    async with simulate(path) as server:
        with closing(sqlite3.connect(path)) as sql:
            for model, query in (
                (ROSTER, "state FROM campaigns"),
                (RESERVES, "reserves FROM campaigns"),
                (BATTLE, "state FROM battles"),
            ):
                for (stored,) in sql.execute(f"SELECT {query}").fetchall():
                    assert holds(
                        json.loads(model.dump_json(model.validate_json(stored), by_alias=True)), json.loads(stored)
                    )
        game = Game(server)
        await server.restart()
        assert "Still owed" in game.posts()[-1].text
        assert "every 2 days" in await game.ref("turn status", battle="Belt")
        await check_and_play_on(game, version := int(fixture.stem[-1]))
        if version == 2:
            for member in (game.red, game.blue):
                assert any("`/turn next` has lapsed" in dm.text for dm in game.dms(member))
            assert "Deadline" in game.said(await game.red.user.slash("turn status"))
            await game.red.user.slash("turn next")
        if version >= 2:
            assert "that is done" in game.said(await game.blue.user.slash("turn next"))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("archive-*.zip")), ids=lambda path: path.stem)
async def test_a_stored_archive_restores_whole_and_plays_on(path, game):
    await game.ref("campaign restore", file=("campaign.zip", path.read_bytes()))
    await check_and_play_on(game, int(path.stem[-1]))


async def _check_the_renamed(game, where):
    reveal, facts = await renamed_play_on(game, where)
    assert facts == CLUB["renamed"] and any("replay.gif" in post.files for post in game.server.posts(where))
    verdict = verify(reveal.files["reveal.zip"])
    assert verdict.dice and not verdict.faults and verdict.actions is None
    zones = await game.ref("rules", where=where, battle="New", topic="zones")
    assert "Silver" in zones and "Gold" not in zones


async def test_a_club_of_format_2_keeps_its_funds_standings_games_and_renamed_sides(tmp_path):
    async with simulate(path := shutil.copy(FIXTURES / "club-2.sqlite3", tmp_path / "bogey.db")) as server:
        game, old = Game(server), server.guild.create_text_channel("old")
        with closing(sqlite3.connect(path)) as sql, sql:  # the second channel has another id on this server
            moved = "json_set(CAST(state AS TEXT), '$.campaign.channel_id', ?)"
            sql.execute(f"UPDATE campaigns SET state = CAST({moved} AS BLOB) WHERE id = 1", (old.id,))
        await server.restart()
        assert await club_plays_on(game) == CLUB["club"]
        assert any("`/campaign settings` has lapsed" in dm.text for dm in game.dms(game.blue))
        await _check_the_renamed(game, old)
        await game.red.user.slash("ready")
        assert "turn 2" in game.dms(game.red)[-1].text.lower()


async def test_an_archive_of_version_2_keeps_its_renamed_sides(game):
    await game.ref("campaign restore", file=("campaign.zip", (FIXTURES / "renamed-2.zip").read_bytes()))
    await _check_the_renamed(game, game.public)


async def test_a_stored_war_plays_on_from_the_middle_of_a_commanded_battle(tmp_path):
    async with simulate(shutil.copy(FIXTURES / "war-3.sqlite3", tmp_path / "bogey.db")) as server:
        assert await wage_on(Game(server)) == json.loads((FIXTURES / "war-3.json").read_text())


async def test_an_archived_war_plays_on_from_the_middle_of_a_commanded_battle(game):
    await game.ref("campaign restore", file=("campaign.zip", (FIXTURES / "war-3.zip").read_bytes()))
    assert await wage_on(game) == json.loads((FIXTURES / "war-3.json").read_text())
