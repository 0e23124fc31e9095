"""The order sheet."""

from tests.support.game import ship
from tests.support.taps import boxes, choose, send_back, sheet, six_a_side, write_sheet


async def test_a_sheet_shows_the_orders_that_it_gave_and_withdraws_those_deleted(game):
    await game.start(
        six_a_side(weapons=["2x beam-2", "salvo-rack", "2x fighters", "shroud"], screens=1, ecm="individual")
    )
    label, blank = (await game.labels(game.red))[0], await sheet(game, game.red)
    written = [
        f"Huron: P2+2; fire {label}; ecm",
        f"Ark: fire {label} with salvo-rack 1 at 3,15; active",
        f"Tern: launch 1 attack {label}; launch 1 escort Huron; active",
        "Skua: hold; active; screens off; shroud",
        "Petrel: active; withdraw",
        "Gannet: active",
    ]
    said = await write_sheet(game, game.red, "\n".join(written).replace("salvo-rack 1", "salvo-rack").lower())
    assert "The sheet is taken" in said and "damage" in said and "Gannet" not in said
    assert (await sheet(game, game.red)).replace("salvo-rack at", "salvo-rack 1 at").splitlines() == written
    assert "nothing was changed" in await write_sheet(game, game.red, None)

    await write_sheet(game, game.red, "Tern: launch 1 escort Huron")
    assert "Tern: launch 1 escort Huron\nSkua: hold" in await sheet(game, game.red)
    assert "both `withdraw` and `stay`" in await write_sheet(game, game.red, "Petrel: withdraw; stay")
    for line in ("Tern: launch fighters", "Tern: +1; Launch"):
        assert "Fighters need a mission" in await write_sheet(game, game.red, line)
    assert "The sheet is taken" in await write_sheet(game, game.red, "Tern: launch escort")
    assert "A line is for one ship" in await write_sheet(game, game.red, "all: fire")
    await write_sheet(game, game.red, "Tern: land\nPetrel: stay")
    assert "Tern: \nSkua: hold; active; screens off; shroud\nPetrel: \n" in await sheet(game, game.red)
    await write_sheet(game, game.red, blank)
    assert await sheet(game, game.red) == blank


async def test_a_bad_sheet_is_refused_whole_and_can_be_mended(game):
    await game.start(six_a_side())
    before = await sheet(game, game.red)
    text = "Huron: +1\nArk: P9\n\nTren: +1\nSkua: fire Z99\nhuron: +2\nPetrel +1\nGannet: +1; actve"
    said = await write_sheet(game, game.red, text)
    assert said.refused and said.files["orders.txt"].decode() == text
    causes = [
        "2, **Ark**, “P9”: That needs thrust 9",
        "4: Your side has no ship called “Tren”",
        "5, **Skua**, “fire Z99”: Your side has no contact",
    ]
    causes += ["6, **Huron**: It has an earlier line", "7: “Petrel +1” needs", "8, **Gannet**: Both “"]
    assert all(
        line.startswith(f"- Line {cause}") for line, cause in zip(said.text.splitlines()[1:], causes, strict=True)
    )
    assert await sheet(game, game.red) == before

    reopened = await game.red.click(said.messages[0].message, label="Fix the sheet")
    assert boxes(reopened) == {"box0": text}
    assert "is taken" in await send_back(game, game.red, reopened, "Huron: toward 40,40\nArk: toward 40,40")
    assert "Huron: toward 40,40\nArk: toward 40,40" in await sheet(game, game.red)


async def test_a_sheet_that_is_out_of_date_changes_nothing(game):
    await game.start(six_a_side())
    opened = await game.red.slash(game.public, "orders sheet")
    await game.do(game.red, "move", ship="Ark", order="+1")
    assert "changed while that sheet was open" in await send_back(game, game.red, opened)
    assert "Ark: +1" in await sheet(game, game.red)

    opened = await game.red.slash(game.public, "orders sheet")
    await game.ref("turn next")
    said = await send_back(game, game.red, opened, "Huron: +3")
    assert "That sheet is from turn 1" in said and "+3" not in await sheet(game, game.red)
    assert "Fix the sheet" in said.messages[0].buttons


async def test_a_sheet_has_only_the_ships_that_the_player_commands(game):
    await game.start(six_a_side())
    mate = game.server.add_member("mate")
    await game.ref("side join", side="Red", player=mate)
    await game.ref("side captain", ship="Ark", player=mate)
    assert "Ark" not in await sheet(game, game.red)
    assert "takes orders from its captain" in await write_sheet(game, game.red, "Ark: +1")


async def test_the_largest_side_gets_its_sheet_in_pages_that_fit(game):
    names = [f"{n:03}: " + "x" * 55 for n in range(300)]
    await game.start(
        [
            *(ship("Red", name, n, sensors="none") for n, name in enumerate(names)),
            ship("Blue", "Foe", 5000, sensors="none"),
        ]
    )
    [pages] = (await game.do(game.red, "orders sheet")).messages
    [second] = (await choose(game, game.red, pages, "Page 2")).messages
    opened = [await game.red.click(panel.message, label="Open the page") for panel in (pages, second)]
    texts = [text for form in opened for text in boxes(form).values()]
    assert all(len(boxes(form)) <= 5 for form in opened) and max(map(len, texts)) < 3000
    assert "\n".join(texts).splitlines() == [f"{name}: " for name in names]
    said = await send_back(game, game.red, opened[1], f"{names[-1]}: +2")
    assert "velocity 2" in said
