"""Playing by buttons and menus alone."""

import pytest

from tests.support.game import ship
from tests.support.taps import ARMED, boxes, choose, menus, select, send_back, sheet, six_a_side

AUTOMATIC = {"advance": "ready"}


def report(game, side="Red"):
    return next(post for post in reversed(game.posts(side)) if "Move" in post.buttons)


async def press(game, label, seen=None):
    return await game.press(game.red, seen or report(game), label)


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_fleet_fights_a_turn_in_three_presses(game, rules):
    await game.start(six_a_side(gap=10), rules=rules, settings=AUTOMATIC)
    for player, side in ((game.red, "Red"), (game.blue, "Blue")):
        [seen] = (await game.press(player, report(game, side), "Scan")).messages
        moved = await choose(game, player, seen, "Toward")
        assert moved.text.count("course") == 6 and "damage" in moved
        assert "Fire is ordered" in await game.press(player, moved.messages[0], "Fire and ready")
    assert "turn 2" in report(game).text and "Damage:" in await game.do(game.red, "fleet show")


async def test_each_ship_gets_its_own_order_in_three_presses(game):
    await game.start(six_a_side())
    opened = await game.red.click(report(game).message, label="Order sheet")
    text = "\n".join(f"{line}; +{n % 4}; fire" for n, line in enumerate(boxes(opened)["box0"].splitlines()))
    taken = await send_back(game, game.red, opened, text)
    assert "is ready" in await press(game, "Ready", taken.messages[0])
    assert (await sheet(game, game.red)).count("fire") >= 6


async def test_the_ready_button_lets_the_last_side_fire_first(game):
    await game.start(six_a_side(), settings=AUTOMATIC)
    assert "could fire 12 weapons that got no order" in await game.do(game.blue, "ready")
    asked = await press(game, "Ready")
    assert "Huron, Ark" in asked and "damage" in asked and "turn 1" in report(game).text
    said = await press(game, "Ready anyway", asked.messages[0])
    assert "Every side is ready" in said and "turn 2" in report(game).text
    assert "Damage:" not in await game.do(game.blue, "fleet show")
    assert "turn 2" in await press(game, "Fire", said.messages[0])


async def test_fire_offers_only_what_bears(game):
    foes = [ship("Blue", "Ahead", 0, 20, 200, **ARMED), ship("Blue", "Far", 0, 50, 200, **ARMED)]
    await game.start([ship("Red", "Huron", **ARMED | {"weapons": ["beam-2 F", "salvo-rack F"]}), *foes])
    near, _far = await game.labels(game.red)
    [panel] = (await press(game, "Fire")).messages
    assert menus(panel)["Fire with the fleet at…"] == [near, f"{near} with salvo-rack"]
    assert "salvo-rack at" in await choose(game, game.red, panel, f"{near} with")
    [panel] = (await press(game, "Fire")).messages
    [own] = (await choose(game, game.red, panel, "Huron")).messages
    assert "map.png" in own.files, "one ship's panel shows its arcs"
    assert "holds salvo-rack" in await choose(game, game.red, own, "Hold fire")


@pytest.mark.parametrize(("rules", "combat"), [("signature", "rolled"), ("pool", "rolled"), ("pool", "referee")])
async def test_every_option_of_every_menu_is_accepted(game, rules, combat):
    kit = {"weapons": ["beam-2", "heavy-missile", "fighters", "shroud"], "screens": 1, "damaged": ["drive"]}
    fleet = [
        ship("Red", "Huron", 0, 0, 100, **ARMED | kit),
        ship("Red", "Ark", 3, 0, **ARMED),
        ship("Blue", "Foe", 0, 15, 200, **ARMED),
    ]
    await game.start(fleet, rules=rules, settings={"combat": combat, "pace": "sealed"})
    await game.ref("turn next")
    tried = set()
    buttons = ["Move", "Fire", "More", *["Fighters"] * (combat == "rolled")]
    for button, of_one_ship in ((button, one) for button in buttons for one in (False, True)):
        while True:
            [panel] = (await press(game, button)).messages
            if of_one_ship:
                [panel] = (await choose(game, game.red, panel, "Huron", "Choose")).messages
            offered = [
                (menu, label)
                for menu, labels in menus(panel).items()
                for label in labels
                if not menu.startswith("Choose")
            ]
            if not (fresh := [option for option in offered if option not in tried]):
                break
            tried.add(fresh[0])
            said = await choose(game, game.red, panel, fresh[0][1], fresh[0][0])
            assert not said.refused and "reference" not in said, fresh[0]
    wanted = ["Launch a decoy", "Take back", "Concede", "Screens off", "Stop"]
    wanted += ["Shroud on", "Withdraw", "Stay", "Attack", "Land", "Repair drive"] * (combat == "rolled")
    wanted += ["Aim all points", "Form a datalink"] * (rules == "pool")
    assert [words for words in wanted if not any(label.startswith(words) for _, label in tried)] == []


async def test_conceding_from_the_menu_asks_first(game):
    await game.start(six_a_side())
    asked = await choose(game, game.red, (await press(game, "More")).messages[0], "Concede")
    assert "cannot be undone" in asked
    assert "has conceded" in await press(game, "Confirm", asked.messages[0])


async def test_active_scan_asks_which_ships(game):
    await game.start([ship("Red", "Huron"), ship("Red", "Ark"), ship("Blue", "Foe", 90)])
    [asked] = (await press(game, "Active scan")).messages
    assert "ctive sensors on" not in await game.do(game.red, "fleet show")
    assert "Active scan by Ark." in await choose(game, game.red, asked, "Ark")
    [asked] = (await press(game, "Active scan")).messages
    assert "Active scan by Huron and Ark." in await press(game, "Go active with every ship", asked)


async def test_old_or_borrowed_controls_change_nothing(game):
    await game.start(six_a_side())
    old = report(game)
    await game.ref("turn next")
    before = await sheet(game, game.red)
    for label in ("Move", "Fire", "Ready", "Order sheet", "More", "Active scan"):
        assert "is from turn 1, and it is turn 2" in await press(game, label, old)
    assert "is from turn 1" in await choose(game, game.red, old, "Faster")
    await game.ref("side join", side="Blue", player=game.red)
    await game.ref("side join", side="Red", player=game.blue)
    assert await sheet(game, game.blue) == before
    reply = await game.do(game.blue, "emissions", ship="Ark", active=False)
    await game.ref("side join", side="Blue", player=game.blue)
    assert "another side" in await choose(game, game.blue, reply.messages[0], "Faster")


async def test_a_long_list_of_ships_goes_on(game):
    await game.start([*(ship("Red", f"Ship {n}", n) for n in range(30)), ship("Blue", "Foe", 900)])
    [first] = (await press(game, "Move")).messages
    [second] = game.said(await select(game.red, first, "Other ships")).messages
    [last] = (await choose(game, game.red, second, "Ship 29")).messages
    assert "**Ship 29**, `+4`" in await choose(game, game.red, last, "Faster")
    [second] = (await choose(game, game.red, (await press(game, "Active scan")).messages[0], "Other ships")).messages
    assert "Active scan by Ship 29." in await choose(game, game.red, second, "Ship 29")


async def test_long_replies_bring_the_buttons_and_a_second_ready_changes_nothing(game):
    await game.start(six_a_side())
    for command, options in {"help": {}, "rules": {}, "odds": {"range": 9}}.items():
        [seen] = (await game.do(game.red, command, **options)).messages
        assert "Ready" in seen.buttons, command
    assert "(Foe " in await press(game, "Fire", seen), "a plan names the targets that the side knows"
    await press(game, "Ready anyway", (await press(game, "Ready")).messages[0])
    assert "**Red** is ready" in await press(game, "Ready")


async def test_a_refusal_and_any_other_reply_carry_the_buttons_of_the_players_own_turn(game):
    await game.start(six_a_side())
    [old] = game.posts("Red")[-1:]
    await game.ref("turn next")
    replies = [
        await game.refuse(game.red, "move", ship="all", order="sideways"),
        await game.press(game.red, old, "Ready"),
        *[await game.do(game.red, command) for command in ("turn status", "fleet show", "standings")],
        await game.do(game.red, "help", topic="fire"),
    ]
    assert all("Move" in reply.messages[-1].buttons for reply in replies)
    assert not (await game.ref("turn status")).messages[-1].buttons
    assert "turn 2" in (await game.press(game.red, replies[1].messages[-1], "Move")).text.lower()
