"""A campaign stored in format 1, in the middle of a turn of two battles.

Test has signature rules, vector movement, damage, fire, a launch, written orders, a removed ship, a reinforcement and
overrides. Net has sealed pool rules, blips, filed attempts, a deadline, and nets that are halved, forming and ended.
Net's last reports are still waiting. `next-rolls.txt` is what the version that stored it went on to roll.
"""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.demo.server import simulate
from tests.support.archives import members, zipped
from tests.support.game import Game
from tests.support.stored import FIXTURES

STORED = FIXTURES / "format-1"

# A mishap comes after some documents have been converted and before the rest.
INTERRUPTED = """
import os, sys
from bot.cli import main
from bot.formats.older import format1
convert, calls = format1.battle, []
def battle(document):
    calls.append(document)
    if len(calls) == 4:
        {}
    return convert(document)
format1.battle = battle
sys.exit(main(["erase", "campaign", "99"]))
"""


@pytest.fixture
def database(tmp_path):
    return shutil.copy(STORED / "database.sqlite3", tmp_path / "bogey.db")


@pytest.fixture(params=["database", "archive"])
async def opened(request, tmp_path):
    path = request.getfixturevalue("database") if request.param == "database" else tmp_path / "bogey.db"
    async with simulate(path) as server:
        game = Game(server)
        if request.param == "archive":
            await game.ref("campaign restore", file=("campaign.zip", (STORED / "archive.zip").read_bytes()))
        yield game


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return [sql.execute("PRAGMA user_version").fetchone(), *sql.iterdump()]


def alter(path, script):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(script)


def add_a_damaged_campaign(path):
    alter(
        path,
        "INSERT INTO campaigns SELECT 2, CAST(json_set(CAST(state AS TEXT), '$.campaign.guild_id', 5) AS BLOB), "
        "reserves FROM campaigns;"
        "INSERT INTO battles SELECT 2, number, finished, NULL, substr(state, 1, 900) FROM battles;"
        "INSERT INTO turns SELECT 2, battle, turn, substr(data, 1, 90) FROM turns",
    )


def missing(said, *parts):
    return [part for part in parts if part not in said]


async def test_ships_contacts_nets_and_overrides_are_as_they_were(opened):
    game, red = opened, opened.red
    assert not missing(
        await game.do(red, "fleet show"),
        "course 11, velocity 3, facing 10",
        "move `TS1,MD1`",
        "1 of 4 hull rows lost, disabled: screens and Beam 2",
        "thrust down to 1, disabled: sensors and sensor jammer",
        "**Late**",
        "**Decoy 1**",
        "**Flag**, mass 50: destroyed",
    )
    assert not missing(
        await game.do(red, "contacts", battle="Test"),
        "**Hulk**",
        "May fire: Lamp (band 1), Wick (band 2)",
        "firing solution at (9, 9)",
        "last seen on turn 2 at (-9, 9)",
    )
    assert not missing(
        await game.do(red, "datalink status", battle="Net"), "Wing and Tail", "Halved", "next turn: Stray and Waif"
    )
    pools = await game.do(red, "pool status", battle="Net")
    assert (pools.text.count("Filed:"), pools.text.count("repeating")) == (3, 2)
    assert not missing(
        await game.ref("referee view", battle="Test"),
        "**Blue/Shy** is hidden from **Red**",
        "**Red/Wick** is hidden from **Blue** for turn 3",
        "**Blue** gets `solution` on **Red/Deaf**",
        "flare",
    )


async def test_it_plays_on_with_the_same_dice_and_can_be_undone_and_revealed(opened, bogey, tmp_path):
    game, rolls = opened, []
    for battle in ("Test", "Test", "Net", "Net"):
        await game.ref("turn next", battle=battle)
        rolls += [",".join(row.values()) for row in game.rolls() if row["target_side"]]
    assert rolls == (STORED / "next-rolls.txt").read_text().splitlines()

    for _ in range(3):
        asked = (await game.ref("turn undo", battle="Net")).messages[0]
        if "Confirm" in asked.buttons:
            await game.press(game.referee, asked, "Confirm")
    assert "Net · turn 2" in await game.do(game.red, "pool status", battle="Net")
    for battle in ("Test", "Net"):
        await game.confirm("battle end", battle=battle)
        await game.confirm("battle reveal", battle=battle)
        (tmp_path / "reveal.zip").write_bytes(
            [p for p in game.posts() if "reveal.zip" in p.files][-1].files["reveal.zip"]
        )
        status, printed = await bogey("verify", "reveal.zip")
        assert status == 0 and "Every die matches" in printed


async def test_a_system_disabled_under_another_spelling_stays_mended(opened):
    await opened.ref("ship repair", ship="Lamp", systems="screens")
    await opened.ref("ship set", ship="Lamp", mass=61)
    assert "disabled: Beam 2" in await opened.do(opened.red, "fleet show")


async def test_a_waiting_report_arrives_with_its_map_and_working_buttons(database):
    async with simulate(database) as server:
        game = Game(server)
        await server.restart()
        [report] = [dm for dm in game.dms(game.red) if dm.buttons]
        assert "turn 3" in report.text and any(data.startswith(b"\x89PNG") for data in report.files.values())
        assert "Net · turn 3 · Red" in await game.press(game.red, report, "Contacts")
        assert game.rolls(turn=3)


async def test_a_damaged_document_stops_only_its_campaign(database, bogey):
    add_a_damaged_campaign(database)
    status, printed = await bogey("check")
    assert status == 78 and "Campaign 2 is damaged (battle 1, battle 2)" in printed and "Campaign 1" not in printed
    async with simulate(database) as server:
        assert "Lamp" in await Game(server).do(server.red, "fleet show")
    assert len([row for row in contents(database)[1:] if row.startswith('INSERT INTO "battles" VALUES(2,')]) == 2


@pytest.mark.parametrize(("mishap", "status"), [("os._exit(9)", 9), ("raise MemoryError", 78)])
async def test_an_interrupted_migration_loses_nothing(database, bogey, mishap, status):
    before, script = contents(database), INTERRUPTED.format(mishap)
    stopped = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert stopped.returncode == status, stopped.stderr
    assert contents(database) == before
    async with simulate(database) as server:
        assert "Lamp" in await Game(server).do(server.red, "fleet show")
    assert contents(f"{database}.v1.bak") == before


async def test_check_and_backup_leave_it_unmigrated(database, bogey):
    before = contents(database)
    status, printed = await bogey("check")
    assert status == 0 and "is in format 1. The next start will migrate it" in printed
    assert (await bogey("backup", "copy.db"))[0] == 0
    assert contents("copy.db") == contents(database) == before


async def test_erase_names_the_copy_that_the_migration_leaves(database, bogey):
    status, printed = await bogey("erase", "campaign", 1, typed="yes")
    assert status == 0 and "Rim War" in printed and "bogey.db.v1.bak, from before an upgrade" in printed
    assert b"Lamp" not in database.read_bytes()


@pytest.mark.parametrize(
    "document", [b"[" * 5000 + b"]" * 5000, b'{"board": 1}', b"\xff"], ids=["deep", "shape", "bytes"]
)
async def test_a_damaged_archive_is_refused(game, document):
    altered = zipped(members((STORED / "archive.zip").read_bytes()) | {"battles/1.json": document})
    said = await game.refuse(game.referee, "campaign restore", file=("campaign.zip", altered))
    assert "a document in it is not valid" in said
