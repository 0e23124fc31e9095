"""A ship's sheet, as its side and the referee are shown it."""

import io

import pytest
from PIL import Image

from tests.support.game import ship

CRUISER = {
    "hull": 15,
    "armour": [3, 2],
    "screens": 1,
    "sensors": "enhanced",
    "weapons": ["2x beam-2 FP/F/FS", "mkp F", "salvo-launcher F", "magazine-4", "fighters", "needle F"],
    "systems": ["Marines"],
}
ENEMY = ship("Blue", "Heron", x=10, hull=9, weapons=["beam-1"])


async def show(game, name="Lance"):
    return await game.do(game.red, "fleet show", ship=name)


def size_of(said):
    return Image.open(io.BytesIO(said.files["sheet.png"])).size


async def test_a_sheet_is_drawn_and_told_in_words(game):
    worn = {
        "hull_lost": 6,
        "armour_lost": [0, 2],
        "disabled": ["beam-2 FP/F/FS #2"],
        "damaged": ["drive"],
        "spent": ["mkp", "magazine-4: 1"],
    }
    await game.start([ship("Red", "Lance", **CRUISER, **worn), ENEMY])
    said = await show(game)
    assert said.messages[0].message.embeds[0].image.url.endswith("sheet.png")
    [attachment] = said.messages[0].message.attachments
    for line in (
        "Hull: 9/15, in rows of 4/4/4/3",
        "Armour, outermost first: 0/2, 3/3",
        "Weapons: 2× beam-2 FP/F/FS; mkp F",
        "Aboard: magazine-4 with 3 salvos; fighters with 6 craft",
        "Lost: beam-2 FP/F/FS #2",
        "Damaged: drive (thrust 2 of 4)",
        "Spent: mkp F",
    ):
        assert line in said and line in attachment.description
    listed = await game.do(game.red, "fleet show")
    assert "hull 9/15 · armour 3/5 · thrust 2/4 · 1 system lost" in listed
    assert not listed.files


async def test_every_loss_changes_the_picture(game):
    losses = [
        {},
        {"hull_lost": 1},
        {"hull_lost": 2},
        {"armour_lost": [1, 0]},
        {"armour_lost": [0, 1]},
        {"disabled": ["beam-2 FP/F/FS #1"]},
        {"disabled": ["beam-2 FP/F/FS #2"]},
        *({"disabled": [name]} for name in ("mkp", "drive", "screens", "ftl", "fire control", "Marines")),
        *({"damaged": [name]} for name in ("drive", "sensors")),
        *({"spent": [name]} for name in ("mkp", "magazine-4: 1", "fighters: 1")),
    ]
    fleet = [ship("Red", f"Hull {n}", y=n, **CRUISER, **loss) for n, loss in enumerate([{}, *losses])]
    await game.start([*fleet, ENEMY])
    bodies = []
    for one in fleet:
        image = Image.open(io.BytesIO((await show(game, one["name"])).files["sheet.png"]))
        bodies.append(image.crop((0, 150, *image.size)).tobytes())  # below the name
    assert bodies[0] == bodies[1]
    assert len(set(bodies)) == len(losses)


async def test_the_referee_sees_the_same_sheet_and_the_enemy_none(game):
    await game.start([ship("Red", "Lance", **CRUISER), ENEMY])
    assert (await game.ref("ship show", ship="Lance")).files == (await show(game)).files
    real, invented = [await game.refuse(game.blue, "fleet show", ship=name) for name in ("Lance", "Dance")]
    assert real.text.replace("Lance", "Dance") == invented.text and "no ship" in real
    barred = await game.refuse(game.blue, "ship show", ship="Lance")
    assert "referee" in barred
    assert not real.files and not barred.files


async def test_a_ship_keeps_its_sheet_in_the_reserve_and_when_destroyed(game):
    await game.start([ship("Red", "Lance", **CRUISER), ship("Red", "Pike", **CRUISER), ENEMY])
    lance, pike = await show(game), await show(game, "Pike")
    assert "Damage:" not in lance
    await game.ref("ship remove", ship="Lance", to_reserve=True)
    reserved = await show(game)
    assert "reserve" in reserved and reserved.files == lance.files
    await game.ref("ship destroy", ship="Pike")
    assert (await show(game, "Pike")).files["sheet.png"] != pike.files["sheet.png"]


async def test_a_ship_with_no_hull_has_no_sheet(game):
    await game.start([ship("Red", "Lance", rows_lost=1), ship("Blue", "Heron")])
    said = await show(game)
    assert "1 of 4 hull rows lost" in said and "Hull:" not in said
    assert not said.files


@pytest.mark.parametrize("name", ["W" * 60, "宇宙戦艦 سفينة Грозный 🚀"])
async def test_the_largest_ship_has_a_sheet_of_bounded_size(game, name):
    arcs = ("F", "FS", "AS", "A", "AP", "FP")
    weapons = [f"{kind}-{n} {arc}" for kind in ("beam", "graser") for n in range(1, 10) for arc in arcs][:100]
    design = {"hull": 2000, "hull_rows": 20, "armour": [2000] * 6, "fire_controls": 20, "screens": 10, "class": name}
    extras = [f"Fitting {n}" for n in range(100)]
    await game.start([ship("Red", name, mass=100_000, weapons=weapons, systems=extras, **design), ENEMY])
    said = await show(game, name)
    assert size_of(said)[1] < 6500 and len(said.files["sheet.png"]) < 400_000
    assert all(weapon in said for weapon in weapons)


async def test_words_that_the_font_lacks_are_left_to_the_message(game, words_written):
    await game.start([ship("Red", "雪風", hull=4, systems=["海兵", "Marines"], **{"class": "Destroyer"}), ENEMY])
    said = await show(game, "雪風")
    assert "雪風" in said and "海兵" in said
    assert {"Destroyer", "• Marines", "• 1 named in the message"} <= set(words_written)
    assert not set("雪風海兵") & set("".join(words_written))


async def test_many_identical_weapons_share_a_symbol(game):
    one, many = (ship("Red", name, hull=4, weapons=[f"{n}x pds"]) for name, n in (("One", 1), ("Many", 100)))
    await game.start([one, many, ENEMY])
    assert size_of(await show(game, "Many")) == size_of(await show(game, "One"))
