"""Twins for buttons that the generated ones never reach: a duel's old Start, and those of an onlooker in a war."""

import pytest

from tests.support.game import ship
from tests.support.options import Offered
from tests.support.quick_server import scenes_for_images
from tests.support.taps import write_sheet
from tests.support.twin_games import first_difference, judge
from tests.support.twin_screens import Screen
from tests.support.twin_worlds import Step, World
from tests.support.war import FREIGHTER, SYSTEMS, THIRD_HOME, star_map, warship

SHIPS = [ship("Red", "Lantern", x=-40, hull=9), ship("Blue", "Depot", x=40, hull=9)]


@pytest.fixture(autouse=True)
def _scenes():
    with scenes_for_images():
        yield


def duel_in_which_blue_fields(design, name, y):
    """Red opens its panel, and presses Start there after Blue has changed the terms and asked to begin."""
    steps = [
        Step("Red", "duel", {"opponent": "Blue", "points": 600}),
        Step("Blue", "accept", how="press"),
        Step("Red", "suggest", how="press"),
        Step("Red", "deploy", how="press"),
        Step("Blue", "battle set", {"points": 3000}),
        Step("Blue", "fleet buy", {"design": Offered(design), "name": name}, secret=True),
        Step("Blue", "fleet deploy", {"ships": name, "x": 45, "y": y}, secret=True),
        Step("Blue", "battle start"),
        Step("Red", "start", how="press"),
    ]
    return World("signature", {"combat": "rolled"}, SHIPS, steps, host="points")


async def test_the_question_under_an_old_start_button_tells_nothing_of_the_enemys_fleet(stage):
    one, other = duel_in_which_blue_fields(0, "Wraith", 0), duel_in_which_blue_fields(5, "Orca", 3)
    first, second = await stage.play(one), await stage.play(other)
    verdict = judge(one, first, second)
    assert verdict.valid and not verdict.errors and not first.refused_in_secret + second.refused_in_secret
    assert verdict.difference is None, verdict.difference
    asked = str([entry for entry in first.seen if "press /start" in entry[2]])
    assert "proposes to start" in asked and "up to 3000 points" in asked and "bogey:agree" in asked


async def shown_to_an_onlooker(stage, hidden, blues_orders):
    """Red's mate and Blue command the battle at Rigel. Red looks on, and presses every button that it is given."""
    game, people = stage.game, stage.people
    await stage.reset(World("signature", {}, []))
    screen = Screen(stage)
    ships = [warship(*one, "Alpha", FREIGHTER) for one in (("Red", "Lantern", "Vega"), ("Blue", "Depot", "Deneb"))]
    ships += [warship("Green", "Hulk", "Izar"), warship("Blue", hidden, "Altair", "Beta")]
    await game.confirm("war open", map=star_map(ships, [*SYSTEMS, THIRD_HOME]))
    await game.ref("turn next")
    for who in ("mate", "Blue"):
        await game.do(people[who], "force set", force="Alpha", command=True)
        await game.do(people[who], "force move", force="Alpha", to="Rigel")
    await game.ref("turn next")
    for command, options in blues_orders:
        await game.do(people["Blue"], command, **options)
    [panel] = (await game.do(people["Red"], "contacts", battle="Battle of Rigel")).messages
    assert list(panel.buttons) == ["Map", "Contacts", "Star map"]
    for label in panel.buttons:
        assert not (await game.press(people["Red"], panel, label)).refused
    return list(screen.news())


async def test_an_onlookers_buttons_tell_nothing_of_the_enemys_orders_or_other_ships(stage):
    orders = [("move", {"ship": "Depot", "order": "+1"}), ("launch", {"ship": "Depot", "kind": "decoy"})]
    plain, busy = await shown_to_an_onlooker(stage, "Wraith", []), await shown_to_an_onlooker(stage, "Orca", orders)
    assert not (difference := first_difference(plain, busy)), difference
    assert "bogey:warreturn" in str(plain)


async def hints_for_red(stage, enemy):
    await stage.play(World("signature", {"combat": "rolled"}, [SHIPS[0], enemy], [Step("referee", "battle start")]))
    game, red = stage.game, stage.people["Red"]
    refusal = await write_sheet(game, red, "Lantern: launch fighters")
    return [refusal.text, game.said(await red.user.slash("games")).text]


async def test_the_hints_of_a_sheet_and_of_games_in_a_dm_tell_nothing_of_the_enemy(stage):
    first = await hints_for_red(stage, ship("Blue", "Depot", x=400, hull=9))
    assert first == await hints_for_red(stage, ship("Blue", "Wraith", x=500, hull=20, weapons=["fighters"]))
    assert "Fighters need a mission" in first[0] and "on its server" in first[1]
