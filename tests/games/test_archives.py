import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot.demo.server import simulate
from bot.errors import Refusal
from bot.formats.reveal import verify
from tests.games.helpers import HUGE, every_roll, in_channel, label_of, last_post, one, turn
from tests.support.game import Game, rolls_in, ship

SHIPS = [ship("Red", "Gun", velocity=2, pool=30), ship("Red", "=1+1"), ship("Blue", "T", 0, 20, mass=HUGE, velocity=1)]
BOTH_RULES = pytest.mark.parametrize("rules", ["signature", "pool"])


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


async def export(game):
    return one((await game.ref("campaign export")).files.values())


async def play_on(game, campaign="rim-war"):
    """What Red is sent, and what is rolled, in two more turns and an undo."""
    red = game.channel("Red", campaign)
    posts, rolls = len(game.server.posts(red)), len(every_roll(game))
    await game.ref("turn undo")
    for _ in range(2):
        await game.ref("turn next")
        await game.ref("scan", where=red, mode="active")
    return [(post.text, post.files) for post in game.server.posts(red)[posts:]], every_roll(game)[rolls:]


@BOTH_RULES
async def test_a_campaign_restored_on_another_server_plays_the_same_turns(tmp_path, rules):
    async with simulate(tmp_path / "old.db") as server:
        game = Game(server)
        await game.start(SHIPS, rules=rules, seed=None, settings={"false_contacts": "capped"})
        await game.do(game.red, "scan")
        await game.do(game.red, "move", ship="Gun", order="S1+1")
        await game.ref("turn next")
        archive, played = await export(game), await play_on(game)
    async with simulate(tmp_path / "new.db") as server:
        game = Game(server)
        await game.ref("campaign restore", file=("campaign.zip", archive))
        assert await play_on(game) == played


async def test_a_restored_campaign_is_a_paused_copy_with_new_channels(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="1h")
    upload, other = ("campaign.zip", await export(game)), await in_channel(game, "annex")
    assert "in use" in await game.refuse(game.referee, "campaign restore", file=upload)
    assert "Manage Server" in await other.refuse(game.red, "campaign restore", file=upload)
    await other.ref("campaign restore", file=upload)
    assert game.server.posts(game.channel("Red", "rim-war-2")) == []
    await game.env.advance_time(3700)
    assert (await turn(game), await turn(other)) == (2, 1)
    assert await other.labels(game.red) == await game.labels(game.red)


async def test_a_bad_archive_restores_nothing(game):
    await game.start(SHIPS)
    good, other = await export(game), await in_channel(game, "annex")
    files = members(good)
    manifest, battle = json.loads(files["manifest.json"]), json.loads(files["battles/1.json"])
    history = one(name for name in files if "/turns/" in name)
    rolls = one(name for name in files if "/rolls/" in name)

    def changed(name, content):
        return zipped(files | {name: content if isinstance(content, bytes) else json.dumps(content)})

    for data, reason in [
        (b"not a zip", "not a campaign archive"),
        (good[: len(good) // 2], "damaged"),
        (zipped({"notes.txt": b""}), "not a campaign archive"),
        (changed("manifest.json", manifest | {"version": manifest["version"] + 1}), "newer version"),
        (zipped({name: data for name, data in files.items() if name != "battles/1.json"}), "damaged"),
        (changed("campaign.json", b"{"), "damaged"),
        (changed("battles/1.json", battle | {"seed": "xyz"}), "damaged"),
        (changed("battles/1.json", battle | {"ledgers": {}}), "damaged"),
        (changed(history, files[history][:-20]), "damaged"),
        (changed(history, gzip.compress(b"{}")), "damaged"),
        (changed(rolls, gzip.compress(b"no rolls")), "damaged"),
        (changed("padding", bytes(50 * 1024 * 1024)), "50 MiB"),
    ]:
        assert reason in await other.refuse(game.referee, "campaign restore", file=("campaign.zip", data))
    assert len(game.server.bot.directory.campaigns) == 1


async def test_deleting_asks_first_and_leaves_nothing(game):
    await game.start([*SHIPS, ship("Blue", "Nightjar")])
    await game.ref("turn deadline", when="1h")
    question = (await game.ref("campaign delete")).messages[0]
    assert await turn(game) == 1
    await game.press(game.referee, question, "Confirm")
    await game.env.advance_time(7200)
    await game.refuse(game.red, "scan")
    assert (await game.press(game.red, game.posts("Red")[0], "Scan")).refused
    path = game.server.config.database
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        counts = {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in list(tables)}
    assert [counts[name] for name in ("campaigns", "battles", "turns", "rolls", "audit", "outbox")] == [0] * 6
    assert not any(b"Nightjar" in file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


@BOTH_RULES
async def test_a_revealed_battle_can_be_verified_and_a_changed_die_is_caught(game, rules):
    links = [{"side": "Red", "flagship": "Gun"}] * (rules == "pool")
    settings = {"false_contacts": "capped", "reroll_sixes": True}
    await game.start(SHIPS, rules=rules, seed=None, settings=settings, datalinks=links)
    published = last_post(game).split("`")[1]
    await game.do(game.red, "scan", mode="active")
    await game.ref("ship set", ship="Gun", name="Renamed")
    await game.ref("turn next")
    await game.do(game.red, "scan")
    await game.ref("turn undo")
    await game.ref("turn next")
    await game.ref("referee grant", side="Red", target="T", result="bogey")
    await game.do(game.red, "scan", target=await label_of(game, "T"))
    assert "not over" in await game.refuse(game.referee, "battle reveal")
    await game.confirm("battle end")
    await game.confirm("battle reveal")

    shown = {name: data for post in game.posts() for name, data in post.files.items()}
    assert shown["replay.gif"].startswith(b"GIF")
    verdict, files = verify(shown["reveal.zip"], published), members(shown["reveal.zip"])
    rows = rolls_in(files)
    assert verdict.faults == []
    assert verdict.dice >= len(rows)
    assert {row["turn"] for row in rows} == {"1", "2"}
    assert verdict.header.seed in last_post(game)
    assert b"/scan" in files["commands.csv"]
    assert verify(shown["reveal.zip"], "0" * 64).faults

    header, first, *rest = files["rolls.csv"].decode().splitlines()
    cells, column = first.split(","), header.split(",").index("die" if rules == "signature" else "faces")
    cells[column] = str(int(cells[column][0]) % 6 + 1) + cells[column][1:]
    forged = files | {"rolls.csv": "\n".join([header, ",".join(cells), *rest])}
    assert "line 2" in one(verify(zipped(forged)).faults)
    with pytest.raises(Refusal):
        verify(zipped({"rolls.csv": files["rolls.csv"]}))
