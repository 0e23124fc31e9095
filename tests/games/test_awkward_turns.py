"""A turn with odd names, two players at once, and second thoughts."""

from tests.support.game import ship
from tests.support.taps import ARMED, boxes, choose, send_back, sheet, six_a_side, write_sheet
from tests.support.tree import controls_of

FOE = ship("Blue", "Foe", 0, 15, 200, **ARMED)
CARRIER = ARMED | {"weapons": ["beam-2", "fighters"]}


async def join_red(game):
    mate = game.server.add_member("mate")
    await game.ref("side join", side="Red", player=mate)
    return mate


async def test_the_referee_is_told_of_a_launch_that_is_taken_back(game):
    await game.start(six_a_side())
    await game.do(game.red, "launch", ship="Huron", kind="decoy")
    await game.do(game.red, "launch", ship="Huron", cancel=True)
    assert "takes back its launch of Red/Decoy 1" in game.dms()[-1].text


async def test_a_mended_sheet_does_not_undo_a_team_mates_order_unasked(game):
    await game.start(six_a_side())
    refused = await write_sheet(game, game.red, "Huron: P9\nArk: ")
    await game.do(await join_red(game), "move", ship="Ark", order="+2")
    for outcome in ("sending it again replaces them", "is taken"):
        assert "Ark: +2" in await sheet(game, game.red)
        form = await game.red.click(refused.messages[0].message, label="Fix the sheet")
        refused = await send_back(game, game.red, form, "Huron: P1\nArk: ")
        assert outcome in refused


async def test_ready_asks_about_the_ships_of_another_captain(game):
    await game.start([ship("Red", "Huron", **ARMED), ship("Red", "Ark", 2, **ARMED), FOE])
    await game.ref("side captain", ship="Ark", player=await join_red(game))
    fired = await game.do(game.red, "fire", target=(await game.labels(game.red))[0])
    asked = await game.press(game.red, fired.messages[0], "Ready")
    assert "Not ready yet: Ark could fire" in asked and "Fire and ready" not in asked.messages[0].buttons
    assert "Ark could fire" in await game.press(game.red, asked.messages[0], "Ready anyway")


async def test_names_with_colons_and_semicolons_keep_their_meaning_on_a_sheet(game):
    await game.start([*(ship("Red", name, **CARRIER) for name in ("Ark", "Ark: ecm", "Hit; Run")), FOE])
    await game.do(game.red, "fighters", group="Ark", mission="escort", target="Hit; Run")
    await write_sheet(game, game.red, "Ark: launch 1 escort Hit; Run; passive")
    assert (await sheet(game, game.red)).startswith("Ark: launch 1 escort Hit; Run\n")
    assert "**Ark** has no" in await write_sheet(game, game.red, "Ark: ecm")


async def test_the_fleets_menus_mean_the_fleet_though_a_ship_is_called_all(game):
    await game.start([ship("Red", "All", **CARRIER), ship("Red", "Ark", **CARRIER), FOE])
    [panel] = (await game.press(game.red, game.posts("Red")[-1], "Fighters")).messages
    await choose(game, game.red, panel, "Attack")
    assert (await sheet(game, game.red)).count("launch 1 attack") == 2
    [panel] = (await game.press(game.red, panel, "More")).messages
    assert "2 launches" in await choose(game, game.red, panel, "Take back")


async def test_toward_a_contact_though_a_ship_has_its_label_for_a_name(game):
    await game.start([ship("Red", "Huron", **ARMED), ship("Red", "Ark", 0, -90, **ARMED), FOE])
    [label] = await game.labels(game.red)
    meant = await game.do(game.red, "move", ship="Huron", order=f"toward {label}")
    await game.ref("ship set", ship="Ark", name=label)
    assert (await choose(game, game.red, game.posts("Red")[-1], "Toward")).text.count(meant.text.split("`")[1])


async def test_the_plan_for_all_or_for_a_long_list_can_be_taken(game):
    names = [f"{n} {'x' * 55}" for n in range(4)]
    await game.start([*(ship("Red", name, **ARMED) for name in names), FOE])
    assert "Accept plan" in (await game.do(game.red, "fire", ship="all")).messages[0].buttons
    said = await game.do(game.red, "fire", ship=", ".join(names[:3]))
    assert "`/squadron form`" in said
    [panel] = (await game.do(game.red, "fire", ship=names[0] + ", " * 50)).messages
    assert all(len(getattr(item, "placeholder", "") or "") <= 150 for item in controls_of(panel))


async def test_a_line_too_long_for_a_box_is_left_off_the_sheet(game):
    armed = ARMED | {"weapons": ["80x salvo-rack FP/F/FS"]}
    await game.start([ship("Red", "Huron", **armed), ship("Red", "Ark", hull=9), FOE])
    [label] = await game.labels(game.red)
    for number in range(1, 81):
        weapon, aim = f"salvo-rack FP/F/FS #{number}", f"-10.1,{10 + number / 10}"
        await game.do(game.red, "fire", ship="Huron", target=label, weapon=weapon, aim=aim)
    assert boxes(await game.red.slash(game.public, "orders sheet")) == {"box0": "Ark: "}


async def test_a_form_and_each_refused_sheet_outlive_a_restart(game):
    await game.start(six_a_side())
    refused = await write_sheet(game, game.red, "Huron: P9")
    await write_sheet(game, game.red, "Ark: P8")
    form = await game.red.slash(game.public, "orders sheet")
    await game.server.restart()
    assert "is taken" in await send_back(game, game.red, form, "Huron: P1")
    assert boxes(await game.red.click(refused.messages[0].message, label="Fix the sheet")) == {"box0": "Huron: P9"}
