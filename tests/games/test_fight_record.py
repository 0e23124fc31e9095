"""What the referee is told of a fight, and what the reveal keeps of it."""

import csv
import io
import json
from collections import Counter

import pytest

from bot.cli import main
from tests.games.helpers import one
from tests.support.archives import members, zipped
from tests.support.game import full_text, ship
from tests.support.melee import combat_rows, open_fire

COLUMNS = [
    "turn",
    "phase",
    "side",
    "source",
    "system",
    "target_side",
    "target",
    "range",
    "needs",
    "faces",
    "damage",
    "result",
    "working",
]
PHASES = {"fire", "threshold", "repair", "dogfight", "defence", "strike"}


async def revealed(game):
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    return members(game.posts()[-1].files["reveal.zip"])


@pytest.fixture
def verify(tmp_path, capsys):
    def run(files):
        (path := tmp_path / "reveal.zip").write_bytes(zipped(files))
        return main(["verify", str(path)]), "".join(capsys.readouterr())

    return run


def with_rows(files, rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return files | {"combat.csv": text.getvalue().encode()}


async def test_one_digest_has_the_fight_as_its_preview_had_it(game):
    await open_fire(game)
    assert "combat.csv" not in game.dms()[-1].files
    preview, before = await game.ref("turn preview"), len(game.dms())
    await game.ref("turn next")
    digest = one(game.dms()[before:])
    assert digest.files.keys() >= {"rolls.csv", "combat.csv"}
    assert digest.files["combat.csv"] == preview.files["combat.csv"]
    rows = combat_rows(digest.files)
    assert list(rows[0]) == COLUMNS and {row["turn"] for row in rows} == {"1"}
    assert "'=Huron" in {row["source"] for row in rows} & {row["target"] for row in rows}
    assert {row["system"] for row in rows if row["phase"] == "fire"} == {"beam-2", "graser-1", "torpedo", "kgun-2"}
    assert {row["mode"] for row in game.rolls()} == {"active", "passive"}

    hits = [row for row in rows if row["phase"] in ("fire", "strike") and row["target"] == "Marten"]
    assert f"=Huron → **Blue/Marten**: {sum(int(row['damage']) for row in hits)} damage" in digest.text
    assert "The fight on turn 1" in digest.text and "Thresholds:" in digest.text
    assert not any("combat.csv" in post.files for side in ("Red", "Blue", None) for post in game.posts(side))


async def test_a_run_of_turns_has_the_repairs_of_each(game):
    wreck = ship("Red", "Hulk", mass=20, hull=9, weapons=["9x beam-1"], disabled=["beam-1"])
    orders = [{"side": "Red", "ship": "Hulk", "toward": "12", "velocity": 1, "until_turn": 4}]
    await game.start([wreck, ship("Blue", "Far", 0, 900, hull=9)], orders=orders)
    await game.ref("turn next", until="contact")
    rows = combat_rows(game.dms()[-1].files)
    assert [(row["turn"], row["phase"]) for row in rows] == [(turn, "repair") for turn in "123"]


async def test_a_large_fight_is_summed_up_briefly_and_a_large_file_comes_apart(game, monkeypatch):
    monkeypatch.setattr("bot.render.referee.digests._SMALL_FILE", 1000)
    sheet = {"hull": 12, "weapons": ["4x beam-2"], "active": True, "sensors": "superior", "mass": 200}
    fleets = (("Red", 0), ("Blue", 9))
    await game.start([ship(side, f"{side} {n}", n / 2, y, **sheet) for side, y in fleets for n in range(20)])
    plan = await game.do(game.red, "fire")
    await game.press(game.red, plan.messages[0], "Accept plan")
    await game.ref("turn next")
    digest, rest = game.dms()[-2:]
    rows = [row for row in combat_rows(rest.files) if row["phase"] == "fire"]
    assert f"**Red** does {sum(int(row['damage']) for row in rows)} damage in 80 attacks" in digest.text
    assert "more pairs" in digest.text and "full-text.txt" not in digest.files


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_verify_recomputes_every_combat_die(game, verify, rules):
    await open_fire(game, rules)
    await game.ref("turn next")
    await game.ref("turn undo")
    await game.ref("turn next")
    told = combat_rows(game.dms()[-1].files)
    await game.ref("ship damage", ship="Stoat", points=50)
    await game.ref("turn next")
    files = await revealed(game)
    rows = combat_rows(files)
    assert [{column: row[column] for column in COLUMNS} for row in rows[: len(told)]] == told
    assert rows[len(told)]["source"] == "Stoat"
    assert {row["phase"] for row in rows} == PHASES
    status, printed = verify(files)
    assert status == 0, printed
    assert int(printed.split()[1]) > sum(len(row["faces"].split()) for row in rows)

    kinds = {(row["phase"], row["system"]): index for index, row in enumerate(rows) if row["faces"]}
    for index in kinds.values():
        row, faces = rows[index], rows[index]["faces"].split()
        changes = [
            {"faces": " ".join([str(int(faces[0]) % 6 + 1), *faces[1:]])},
            {"faces": " ".join(faces[:-1])},
            {"faces": " ".join([*faces, "1"])},
            {"damage": "99"},
        ]
        for change in changes:
            status, printed = verify(with_rows(files, [*rows[:index], row | change, *rows[index + 1 :]]))
            assert status == 1 and "FAILED" in printed, (row, change)


async def test_verify_misses_no_row_of_a_fight(game, verify):
    await open_fire(game)
    await game.ref("turn next")
    files = await revealed(game)
    rows = combat_rows(files)
    without_file = {name: data for name, data in files.items() if name != "combat.csv"}
    header = json.loads(files["battle.json"])
    del header["combat_rows"]
    for forged, fault in [
        (with_rows(files, rows[1:]), f"has {len(rows) - 1} rows of combat dice, and should have {len(rows)}"),
        (with_rows(files, [rows[0], *rows]), f"has {len(rows) + 1} rows of combat dice"),
        (with_rows(files, [rows[1], *rows[1:]]), "is missing a row of combat dice"),
        (with_rows(files, [rows[0] | {"range": "900"}, *rows[1:]]), "combat.csv, line 2, is wrong"),
        (with_rows(files, [rows[0] | {"system": "pike"}, *rows[1:]]), "it has been altered"),
        (without_file, "has 0 rows of combat dice"),
        (files | {"battle.json": json.dumps(header)}, "and should have 0"),
    ]:
        status, printed = verify(forged)
        assert status == 1 and fault in printed


async def test_fire_at_fighters_and_at_nothing_verifies(game, verify):
    gun = ship("Red", "Gun", hull=9, weapons=["6x beam-2", "6x beam-1"], fire_controls=2, active=True)
    await game.start(
        [
            gun,
            ship("Blue", "Gone", 9, 3, hull=9),
            ship("Blue", "Wing", 0, 9, kind="fighters"),
            ship("Blue", "Far", 0, 900, hull=9),
        ]
    )
    for name in ("Wing", "Gone"):
        await game.ref("referee grant", side="Red", target=name, result="solution")
    for label, weapon in zip(await game.labels(game.red), ("beam-2", "beam-1"), strict=True):
        await game.do(game.red, "fire", ship="Gun", target=label, weapon=weapon)
    await game.confirm("ship remove", ship="Gone")
    await game.ref("turn next")
    files = await revealed(game)
    assert Counter(row["target"] for row in combat_rows(files)) == {"Wing": 6, "": 6}
    assert verify(files)[0] == 0


async def test_a_reveal_names_the_result_and_the_fate_of_every_ship(game):
    fleet = [ship("Red", name, 9 * n, hull=10, points=100) for n, name in enumerate(["Whole", "Hurt", "Shy", "Dead"])]
    await game.start([*fleet, ship("Blue", "Far", 0, 900, hull=10)])
    await game.ref("ship damage", ship="Hurt", points=1)
    await game.ref("ship destroy", ship="Dead")
    await game.do(game.red, "withdraw", ship="Shy")
    for _ in range(2):
        await game.ref("turn next")
    await revealed(game)
    truth = full_text(game.posts()[-2])
    assert "**Blue** wins" in truth and "Blue 225" in truth
    assert "- intact: Whole\n- damaged: Hurt\n- withdrew: Shy\n- lost: Dead" in truth
    assert not any("the designs" in post.text for post in game.posts())


async def test_with_no_referee_the_reveal_shows_every_design(game):
    await game.do(game.red, "practice", example="first-contact")
    assert not any("Listening Post, mass" in dm.text for dm in game.dms(game.red))
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    designs = one(full_text(dm) for dm in game.dms(game.red) if "the designs" in dm.text)
    assert all(name in designs for name in ("Halcyon", "Petrel", "Bramble", "Thistle"))
    assert "- Eavesdrop, **84 points**: Listening Post, mass 50, thrust 0, hull " in designs
    assert "torpedo FP/F/FS" in designs and "armour 3" in designs
    assert "**Blue**, which conceded" in one(dm.text for dm in game.dms(game.red) if "replay.gif" in dm.files)
