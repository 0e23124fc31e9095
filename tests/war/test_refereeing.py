"""A war's referee: the truth, corrections, files and archives."""

import csv
import io
import json
import zipfile

import pytest

from bot.formats.star_map import read_map
from tests.support.war import FREIGHTER, War, warship

SHIPS = [warship("Red", "Ark", "Vega", "A", FREIGHTER, hull_lost=2), warship("Blue", "Tern", "Rigel", "B", FREIGHTER)]


async def test_the_referee_gets_the_true_map_and_the_rolls_each_turn(game, war):
    await war.refereed(SHIPS)
    digest = game.dms()[-1]
    assert "**A** at Vega" in digest.text and "**B** at Rigel" in digest.text and "map.png" in digest.files
    rows = list(csv.DictReader(io.StringIO(digest.files["war-rolls.csv"].decode("utf-8-sig"))))
    assert list(rows[0]) == ["turn", "side", "system", "die", "modifier", "total", "result", "working"]
    assert [(row["side"], row["system"], row["modifier"]) for row in rows] == [
        ("Red", "Rigel", "-1"),
        ("Blue", "Vega", "-1"),
    ]
    assert all(int(row["die"]) + int(row["modifier"]) == int(row["total"]) for row in rows)
    as_red = await game.ref("referee view", side="Red")
    assert "**A** at Vega" in as_red and "**B**" not in as_red
    assert "/war place" in await game.ref("help")


async def test_a_preview_shows_the_next_turn_and_changes_nothing(game, war):
    await war.refereed(SHIPS, turns=3)
    await war.do("Red", "force set", force="A", command=True)
    await war.move("Red", "A", "Rigel")
    posts = len(game.posts("Red"))
    assert "**Battle of Rigel**" in await game.ref("turn preview")
    assert war.turn == 1 and len(game.posts("Red")) == posts
    await war.move("Red", "A", "Vega")
    await game.ref("turn next")
    await game.ref("turn next")
    assert "preview" in await game.ref("turn preview") and war.campaign.at_war
    assert "The war ends after that" in await game.ref("turn next") and war.campaign.at_war


async def test_the_referee_moves_forces_gives_systems_and_changes_funds_and_ships(game, war):
    await war.refereed(SHIPS, points=100)
    assert await game.offers(game.referee, "war place", "force", side="Blue") == ["B"]
    await game.ref("war place", side="Blue", force="B", system="mira")
    assert "**B** at Mira" in war.news("Blue") and "Mira" not in war.news("Red")
    assert "no other side can enter" in await game.refuse(
        game.referee, "war place", side="Blue", force="B", system="Sol"
    )
    await game.ref("war give", system="Deneb", side="Red")
    assert "given **Deneb** to **Red**" in game.posts()[-1].text
    await game.ref("side funds", side="Red", add=50)
    await game.ref("ship repair", ship="Ark")
    await game.ref("ship destroy", ship="Tern")
    await game.ref("turn next")
    assert "damaged" not in war.news("Red") and "**Buy** ships" in war.news("Blue")
    for command, options in (
        ("war place", {"side": "Red", "force": "A", "system": "Sol"}),
        ("war export", {}),
        ("war end", {}),
    ):
        assert "referee" in await war.refuse("Red", command, **options)


async def test_the_referee_can_do_without_a_deadline(game, war):
    await war.refereed(SHIPS)
    assert "no deadline" in await game.ref("turn deadline", when="off")
    await game.ref("turn next")
    await war.wait(9)
    assert war.turn == 2


async def test_an_export_is_a_map_file_from_which_a_war_starts_as_things_stood(game, war):
    await war.refereed(SHIPS)
    await game.ref("side rename", side="Red", name="Crimson")
    await war.end_turn("Blue")
    await game.ref("turn next")
    data = (await game.ref("war export")).files["map.toml"]
    file = read_map(data)
    assert file.owners["Vega"] == "Crimson" and file.seed == 7
    assert [(one.system, one.force, one.entry.fields.get("hull_lost", 0)) for one in file.ships] == [
        ("Vega", "A", 2),
        ("Rigel", "B", 0),
    ]
    await game.confirm("war end")
    for name in ("Ark", "Tern"):
        await game.confirm("ship remove", ship=name)
    await game.confirm("war open", map=("map.toml", data))
    assert "**A** at Vega" in await game.do(game.red, "fleet show")


async def archive_in_mid_battle(game, war):
    await war.refereed(SHIPS)
    await war.move("Red", "A", "Rigel")
    await war.end_turn()
    await war.do("Red", "force set", force="A", command=True)
    await game.ref("war place", side="Red", force="A", system="Mira")
    await game.ref("war place", side="Blue", force="B", system="Mira")
    await war.end_turn()
    await war.fight_a_turn("Red")
    [(name, data)] = (await game.ref("campaign export")).files.items()
    await game.confirm("campaign delete")
    return name, data


async def test_a_war_is_restored_with_its_commanded_battle_its_replays_and_its_undo(game, war):
    file = await archive_in_mid_battle(game, war)
    assert "turn 3 of 12" in await game.ref("campaign restore", file=file, name="Again")
    game.channel = lambda side: game.server.guild.channels[f"again-{side.lower()}"]
    await war.wait(9)
    assert war.is_commanding("Red") and "turn 2 of 12" in war.battle_report("Red").text
    await war.fight("Red")
    assert "replay.gif" in (await war.choose("Blue", "Battle of Rigel", await war.press("Blue", "Replay"))).files
    await game.confirm("turn undo")
    await game.confirm("turn undo")
    assert war.turn == 1
    assert (await game.ref("campaign export")).files


@pytest.mark.parametrize(
    "spoil",
    [
        lambda war: war["board"]["systems"].pop("Vega"),
        lambda war: war["board"].update(turn=9),
        lambda war: war["staffs"].pop("Blue"),
        lambda war: war["meetings"].clear(),
        lambda war: war.update(seed="x"),
    ],
)
async def test_an_archive_whose_war_was_altered_is_refused(game, spoil):
    name, data = await archive_in_mid_battle(game, War(game))
    old, spoiled = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(spoiled, "w") as new:
        for member in old.namelist():
            content = old.read(member)
            if member == "battles/990001.json":
                spoil(document := json.loads(content))
                content = json.dumps(document)
            new.writestr(member, content)
    assert "damaged" in await game.refuse(game.referee, "campaign restore", file=(name, spoiled.getvalue()))
