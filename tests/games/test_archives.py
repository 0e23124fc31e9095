import gzip
import random
import sqlite3
from contextlib import closing

import pytest

from bot.demo.server import simulate
from tests.games.helpers import HUGE, every_roll, in_channel, one, turn
from tests.support.archives import export, members, zipped
from tests.support.game import Game, ship

SHIPS = [ship("Red", "Gun", velocity=2, pool=30), ship("Red", "=1+1"), ship("Blue", "T", 0, 20, mass=HUGE, velocity=1)]
BOTH_RULES = pytest.mark.parametrize("rules", ["signature", "pool"])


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
    await game.env.advance_time(3700)
    assert (await turn(game), await turn(other)) == (2, 1)
    assert await other.labels(game.red) == await game.labels(game.red)


async def test_after_a_restore_each_side_has_its_report_and_the_turn_is_still_to_play(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", every="1h")
    await game.do(game.blue, "ready")
    labels, other = await game.labels(game.red), await in_channel(game, "annex")
    said = await other.ref("campaign restore", file=("campaign.zip", await export(game)))
    assert "Next: wait for Red to play this turn." in said
    assert "deadline is paused" in said
    red, blue = (one(game.server.posts(game.channel(side, "rim-war-2"))) for side in ("Red", "Blue"))
    assert "turn 1 · Red" in red.text and "turn 1 · Blue" in blue.text
    assert labels and all(label in red.text for label in labels)
    assert "Deadline" not in red.text
    assert not (await game.press(game.red, red, "Ready")).refused
    assert any("Every side is ready" in dm.text for dm in game.dms())


async def test_a_restore_names_the_step_that_comes_next(game):
    async def next_step(channel):
        other = await in_channel(game, channel)
        said = await other.ref("campaign restore", file=("campaign.zip", await export(game)))
        return said.text.splitlines()[-1]

    await game.set_up(SHIPS)
    assert "Next: `/battle start`" in await next_step("one")
    await game.ref("battle start")
    for player in (game.red, game.blue):
        await game.do(player, "ready")
    assert await next_step("two") == "Next: `/turn next`."
    await game.confirm("battle end")
    assert "Next: `/battle create`" in await next_step("three")


def swollen(data):
    """The archive with 11 MB more of rolls, uncompressed."""
    files, rng = members(data), random.Random(1)
    name = next(name for name in files if "/rolls/" in name)
    batch = gzip.decompress(files[name])
    start = b",".join(batch.splitlines()[1].split(b",")[:11])
    rows = b"".join(b"%s,%s\r\n" % (start, rng.randbytes(50_000).hex().encode()) for _ in range(110))
    return zipped(files | {name: gzip.compress(batch + rows, 0)}, stored=True)


async def test_a_large_campaign_is_exported_whole_in_parts_and_restored_only_from_them_all(game):
    await game.start(SHIPS)
    await game.ref("turn next")
    small = await export(game)
    large, copy = await in_channel(game, "large"), await in_channel(game, "copy")
    await large.ref("campaign restore", file=("campaign.zip", swollen(small)))
    said = await large.ref("campaign export")
    first, second = said.files.items()
    assert "in 2 files" in said
    assert all(len(data) <= 10 * 2**20 for _, data in (first, second))

    await large.ref("referee announce", text="Later")
    _, later = (await large.ref("campaign export")).files.items()
    altered = second[0], zipped(members(second[1]) | {"piece": b"other bytes"})
    for files, reason in [
        ({"file": first}, "missing part 2"),
        ({"file": second}, "missing part 1"),
        ({"file": first, "file2": second, "file3": ("again.zip", second[1])}, "Part 2 is attached twice"),
        ({"file": first, "file2": ("later.zip", later[1])}, "“later.zip” is from another export"),
        ({"file": first, "file2": ("small.zip", small)}, "“small.zip” is from another export"),
        ({"file": first, "file2": altered}, "has been altered"),
    ]:
        assert reason in await copy.refuse(game.referee, "campaign restore", **files)

    assert "lacks" not in await copy.ref("campaign restore", file=second, file2=first)
    with closing(sqlite3.connect(game.server.config.database)) as database:
        for table in ("turns", "rolls"):
            query = f"SELECT battle, turn, data FROM {table} WHERE campaign_id = ? ORDER BY rowid"
            original, restored = (database.execute(query, [campaign]).fetchall() for campaign in (2, 3))
            assert len(restored) == 2 and restored == original


async def test_deleting_asks_first_and_leaves_nothing(game):
    await game.start([*SHIPS, ship("Blue", "Nightjar")])
    await game.ref("turn deadline", when="1h")
    question = (await game.ref("campaign delete")).messages[0]
    assert await turn(game) == 1
    await game.press(game.referee, question, "Confirm")
    await game.env.advance_time(7200)
    assert "no campaign" in await game.refuse(game.red, "scan")
    assert "no longer works" in await game.press(game.red, game.posts("Red")[0], "Scan")
    path = game.server.config.database
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        counts = {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in list(tables)}
    assert [counts[name] for name in ("campaigns", "battles", "turns", "rolls", "audit", "outbox")] == [0] * 6
    assert not any(b"Nightjar" in file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
