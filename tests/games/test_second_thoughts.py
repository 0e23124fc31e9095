"""A mistake can be taken back, or is asked about first."""

import random
import re

import pytest

from tests.games.helpers import HUGE, label_of, turn
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Gun", velocity=2), ship("Red", "Mate", 9), ship("Blue", "T", 0, 30, mass=HUGE)]


async def press_confirm(game, question):
    return await game.press(game.referee, question.messages[0], "Confirm")


async def card(game, name):
    return (await game.ref("ship show", ship=name)).text


async def test_repair_brings_a_destroyed_ship_back_with_its_damage_and_its_move(game):
    await game.start(SHIPS)
    await game.ref("ship damage", ship="Gun", rows_lost=2, thrust=2, disabled="ecm")
    await game.do(game.red, "move", ship="Gun", order="+2")
    before = await card(game, "Gun")
    await game.ref("ship destroy", ship="Gun")
    await game.ref("ship repair", ship="Gun")
    assert await card(game, "Gun") == before
    await game.ref("turn next")
    assert "(0, 4), course 12, velocity 4" in await card(game, "Gun")
    assert "undamaged" in await game.ref("ship repair", ship="Gun")


@pytest.mark.parametrize("seed", range(8))
async def test_ships_destroyed_and_repaired_in_any_order_leave_all_as_it_was(game, seed):
    dice, names = random.Random(seed), list("ABCDEF")
    fleet = [ship("Red", name, 3 * n, mass=100, sensors="superior") for n, name in enumerate(names)]
    await game.start([*fleet, SHIPS[2]], rules="pool", settings={"pace": ("sealed", "live")[seed % 2]})
    await game.do(game.red, "datalink form", flagship="A", alternate="B", members="C")
    await game.ref("turn next")
    await game.do(game.red, "datalink form", flagship="D", members="E", **({"alternate": "E"} if seed & 2 else {}))
    await game.do(game.red, "datalink join", ship="F", flagship="A")
    await game.do(game.red, "datalink leave", ship="C")
    await game.do(game.red, "pool allocate", ship="A", points=3, net=True)
    for name in dice.sample(names, 3):
        await game.ref("ship damage", ship=name, rows_lost=1)
        await game.do(game.red, "move", ship=name, order="+1")
        await game.do(game.red, "pool allocate", ship=name, points=1)

    async def shown():
        commands = ("fleet show", "pool status", "datalink status", "contacts", "turn status")
        texts = [(await game.do(game.red, command)).text for command in commands]
        preview = await game.ref("turn preview")
        return texts, preview.text, preview.files.get("rolls.csv")

    before = await shown()
    for _ in range(2):
        dead = set()
        for name in dice.sample(names, dice.randint(2, 6), counts=[2] * 6):
            await game.ref("ship repair" if name in dead else "ship destroy", ship=name)
            dead ^= {name}
        for name in dice.sample(sorted(dead), len(dead)):
            await game.ref("ship repair", ship=name)
        assert await shown() == before


async def test_an_example_never_changes_a_ship_of_the_campaign(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("side add", name="Red")
    await game.ref("ship add", side="Red", name="Lantern", mass=33, rows_lost=2, sensors="basic")
    before = await card(game, "Lantern")
    assert "keep their own design" in await game.ref("battle create", name="Test", example="picket-line")
    after = await card(game, "Lantern")
    assert all(words in before and words in after for words in ("ass 33", "basic", "2 of 4"))


async def test_a_scenario_that_changes_a_ship_asks_first_and_lists_the_changes(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("side add", name="Red")
    await game.ref("ship add", side="Red", name="Gun", mass=33, rows_lost=2)
    before = await card(game, "Gun")
    question = await game.ref("battle create", name="Test", scenario=scenario([ship("Red", "gun", rows_lost=0)]))
    assert "`mass` 33 → 50" in question and "`rows_lost` 2 → 0" in question
    assert await card(game, "Gun") == before
    assert "no battle" in await game.ref("turn status")
    assert "is set up" in await press_confirm(game, question)
    assert "ass 50" in await card(game, "Gun")


async def test_an_undo_that_drops_orders_says_which_and_asks_first(game):
    await game.start(SHIPS, settings={"pace": "sealed"})
    await game.ref("turn next")
    await game.do(game.red, "fire", ship="Gun", target=await label_of(game, "T"), weapon="beam")
    await game.do(game.red, "move", ship="Mate", order="+1")
    preview = await game.ref("turn preview")
    assert "fires beam" in preview and "undo" not in preview
    question = await game.ref("turn undo")
    assert "Gun**: its fire" in question and "Mate**: its move `+1`" in question
    assert await turn(game) == 2
    await game.do(game.blue, "move", ship="T", order="+1")
    again = await press_confirm(game, question)
    assert "changed since I asked" in again and "Blue/T**: its move" in again
    await press_confirm(game, again)
    assert await turn(game) == 1


async def test_an_undo_that_drops_a_datalink_asks_first(game):
    await game.start(SHIPS, rules="pool")
    await game.ref("turn next")
    await game.do(game.red, "datalink form", flagship="Gun")
    assert "Mate**: the change to its datalink" in await game.ref("turn undo")


async def test_the_confirm_of_an_undo_takes_back_no_other_turn(game):
    await game.start(SHIPS)
    await game.ref("turn next")
    await game.do(game.red, "move", ship="Gun", order="+1")
    question = await game.ref("turn undo")
    await game.ref("turn next")
    assert "changed since I asked" in await press_confirm(game, question)
    assert await turn(game) == 3


async def test_an_undo_pauses_a_single_deadline(game):
    await game.start(SHIPS)
    await game.ref("turn deadline", when="2h")
    await game.ref("turn next")
    assert "paused" in await game.ref("turn undo")
    await game.env.advance_time(3 * 3600)
    assert "paused" in await game.ref("turn status")
    assert await turn(game) == 1


async def deploying(game):
    await game.set_up(SHIPS[2:] + SHIPS[:1])
    await game.do(game.red, "fleet import", file=("fleet.csv", b"name,mass\nKite,20\nOwl,20\n"))


async def test_deploying_again_changes_only_the_place_and_stacks_no_ships(game):
    await deploying(game)
    await game.do(game.red, "fleet deploy", x=50, y=50, course=3, velocity=6)
    for name in ("Kite", "Owl"):
        await game.do(game.red, "fleet deploy", x=20, y=20, ships=name)
    cards = [await card(game, name) for name in ("Kite", "Owl")]
    assert "(20, 20), course 3, velocity 6" in cards[0]
    assert re.search(r"\([12]\d, [12]\d\), course 3, velocity 6", cards[1]) and "(20, 20)" not in cards[1]


async def test_a_ship_is_not_deployed_on_a_course_that_the_battle_does_not_allow(game):
    await deploying(game)
    await game.ref("ship add", side="Red", name="Drifter", mass=20, course=1.5)
    assert "whole" in await game.refuse(game.red, "fleet deploy", x=20, y=20)
    await game.do(game.red, "fleet deploy", x=20, y=20, course=2)


async def test_a_confirm_does_not_delete_a_later_campaign_of_the_same_name(game):
    await game.ref("campaign create", name="Rim War")
    first, second = [await game.ref("campaign delete") for _ in range(2)]
    await press_confirm(game, first)
    await game.ref("campaign create", name="Rim War")
    assert "been deleted" in await press_confirm(game, second)
    assert "no battle" in await game.ref("turn status")


async def test_a_battle_is_revealed_once_however_often_confirm_is_pressed(game):
    await game.start(SHIPS)
    await game.confirm("battle end")
    first, second = [await game.ref("battle reveal") for _ in range(2)]
    await press_confirm(game, first)
    posts = len(game.posts())
    assert "has been used" in await press_confirm(game, first)
    assert "revealed already" in await press_confirm(game, second)
    assert len(game.posts()) == posts


async def test_a_confirm_does_not_outlast_a_restart(game):
    await game.start(SHIPS)
    question = await game.ref("battle end")
    await game.server.restart()
    assert "Type the command again" in await press_confirm(game, question)
    await game.ref("turn next")


async def test_removing_a_ship_asks_first(game):
    await game.start(SHIPS)
    posts = len(game.posts("Red"))
    question = await game.ref("ship remove", ship="Gun")
    assert "Gun" in await game.do(game.red, "fleet show")
    assert len(game.posts("Red")) == posts
    await press_confirm(game, question)
    assert "Gun" not in await game.do(game.red, "fleet show")


async def test_a_confirm_does_not_remove_a_later_ship_of_the_same_name(game):
    await game.start(SHIPS)
    first, second = [await game.ref("ship remove", ship="Gun") for _ in range(2)]
    await press_confirm(game, first)
    await game.ref("ship add", side="Red", name="Gun", mass=99)
    assert "changed since I asked" in await press_confirm(game, second)
    assert "ass 99" in await card(game, "Gun")
