"""Where there is a budget, a limit of points or no referee, a player's ship is legal and is worth its price."""

import re
import shutil
import tomllib

import pytest

from bot.demo.server import simulate
from bot.rules.shipbuilding.prices import price
from tests.support.club import Club
from tests.support.designs import design
from tests.support.game import Game, scenario, ship
from tests.support.shipyard import funds
from tests.support.stored import FIXTURES, ids_as_stored

HURON = price(design(mass=50, hull=14, weapons=["2x beam-2"]))
LEGAL = "fleet.csv", b"name,mass,hull,weapons,points\nHuron,50,14,2x beam-2,1"
ILLEGAL = "fleet.csv", b"name,mass,hull,weapons,points\nHuron,10,2000,100x beam-9,1\nFine,50,14,pds,1"


async def refereed(game, **settings):
    await game.ref("campaign create", name="Rim War")
    await game.ref("side add", name="Red")
    await game.ref("side join", side="Red", player=game.red)
    if settings:
        await game.ref("campaign settings", **settings)


async def test_a_duel_refuses_an_impossible_ship_and_says_how_to_mend_each_fault(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    await game.do(game.red, "fleet import", file=LEGAL)
    before = (await game.do(game.red, "fleet show")).text
    said = await game.refuse(game.red, "fleet set", ship="Huron", hull=2000, weapons="100x beam-9", mass=10, points=1)
    assert "more than its mass of 10" in said and "Write `100x beam-4`" in said
    assert (await game.do(game.red, "fleet show")).text == before


async def test_a_budget_charges_the_price_on_every_route(game):
    await refereed(game, budget=1000)
    said = await game.refuse(game.red, "fleet import", file=ILLEGAL)
    assert "**Huron**:" in said and "Fine" not in said and await funds(game, game.red) == 1000
    assert f"price of {HURON} points, and not at the 1 stated" in await game.do(game.red, "fleet import", file=LEGAL)
    assert "must be legal" in await game.refuse(game.red, "fleet import", file=ILLEGAL, replace=True)

    await game.do(game.red, "fleet set", ship="Huron", points=0)
    assert await funds(game, game.red) == 1000 - HURON
    assert f"costs {100 * HURON} points" in await game.refuse(game.red, "fleet copy", ship="Huron", count=100)

    fittings = {"stealth": 2, "ecm": "area", "sensors": "superior", "screens": 2, "crack_crew": True}
    await game.do(game.red, "fleet set", ship="Huron", **fittings)
    dearer = price(design(mass=50, hull=14, weapons=["2x beam-2"], **fittings))
    assert dearer > HURON and await funds(game, game.red) == 1000 - dearer
    assert "`complexity` from 99 to 4" in await game.do(game.red, "fleet set", ship="Huron", complexity=99)


async def test_a_referees_ships_may_be_anything_and_move_no_funds_but_a_players_copy_is_checked(game):
    await refereed(game, budget=1000)
    await game.ref("ship add", side="Red", name="Station", mass=900)
    assert "No side's funds have changed" in await game.ref("ship set", ship="Station", mass=800)
    assert "Lower `mass` to 300" in await game.refuse(game.red, "fleet copy", ship="Station")
    assert "2400 points" in await game.do(game.red, "fleet set", ship="Station", name="Keep")
    await game.ref("battle create", name="Test")
    await game.do(game.red, "fleet deploy", x=0, y=0)
    assert "No side's funds have changed" in await game.confirm("ship remove", ship="Keep")
    assert await funds(game, game.red) == 1000


async def test_with_no_limit_any_ship_is_let_in_and_is_checked_when_it_deploys_under_one(game):
    await refereed(game)
    said = await game.do(game.red, "fleet import", file=ILLEGAL)
    assert "Not legal" in said and "**Fine**: valued at the 1 stated" in said
    await game.ref("battle create", name="Test")
    await game.do(game.red, "fleet deploy", x=0, y=0)
    await game.ref("battle set", points=100)
    assert "not held to the price list: Red/Huron and Red/Fine" in await game.ref("battle start")
    assert "Nothing was deployed" in await game.refuse(game.red, "fleet deploy", x=0, y=0, ships="all")
    assert "too many" in await game.refuse(game.red, "fleet deploy", x=0, y=0, ships="Fine")
    await game.ref("battle set", points=600)
    assert "and not at the 1 stated" in await game.do(game.red, "fleet deploy", x=0, y=0, ships="Fine")


async def test_a_ship_that_states_no_points_follows_its_design_and_is_exported_with_its_value(game):
    await game.set_up([ship("Red", "Huron"), ship("Blue", "Marten", y=99, mass=20)])
    assert "mass 50, 150 points" in await game.do(game.red, "fleet show")
    await game.ref("ship arm", ship="Huron", hull=14, weapons="2x beam-2")
    assert f"mass 50, {HURON} points" in await game.do(game.red, "fleet show")
    [exported] = (await game.ref("battle export")).files.values()
    assert {one["points"] for one in tomllib.loads(exported.decode())["ships"]} == {HURON, 60}


async def test_with_no_referee_stated_prices_need_every_side_and_leave_no_way_round_the_book(game):
    club = await Club(game).found()
    await club.do("Red", "campaign settings", prices="stated")
    assert "must be legal" in await club.refuse("Red", "fleet import", file=ILLEGAL)
    assert "No design would be checked" in club.questions("Blue")[-1].text
    await club.answer("Blue")
    assert "legal" not in await club.do("Red", "fleet import", file=ILLEGAL)
    await club.do("Red", "battle create", name="Test")
    await club.deploy("Red", "Test")
    await club.agree(("Red", "Blue"), "campaign settings", prices="book")
    assert "Prices did not bind when you deployed" in await club.refuse("Red", "battle start")


async def test_a_players_own_scenario_is_checked_and_priced_and_an_example_is_not(club):
    cheat = scenario([ship("Red", "Hulk", hull=900), ship("Blue", "Marten", hull=9)], seed=None)
    assert "No battle was created" in await club.refuse("Red", "battle create", name="Test", scenario=cheat)
    sheet = {"hull": 14, "weapons": ["2x beam-2"], "points": 1, "tech_level": 50}
    said = await club.draft_scenario(ships=[ship("Red", "Huron", **sheet), ship("Blue", "Marten", y=99, **sheet)])
    assert "`tech_level` from 50 to 10" in said
    await club.do("Red", "battle start")
    shown = tomllib.loads(club.questions("Blue")[-1].files["scenario.toml"].decode())["ships"]
    assert [(one["points"], one["tech_level"]) for one in shown] == [(HURON, 10)] * 2
    await club.answer("Blue")
    assert f"{HURON} points" in await club.do("Red", "fleet show")
    assert "Lowered" not in await club.do("Red", "battle create", name="Example", example="first-contact")


async def test_the_rules_have_the_price_list(game):
    for topic, words in (("prices", "fire control"), ("armaments", "graser-1"), ("designs", "A legal design")):
        assert words in await game.do(game.red, "rules", topic=topic)


async def old_ships_keep_their_value(game):
    """None of the fixtures' ships has a hull, so none is legal."""
    await game.ref("campaign settings", budget=100)
    await game.confirm("battle end", battle="Belt")
    before = (await game.do(game.red, "fleet show")).text
    await game.ref("battle create", name="Priced", points=9000)
    assert "valued" not in await game.do(game.red, "fleet deploy", x=0, y=0, battle="Priced")
    after = (await game.do(game.red, "fleet show")).text
    values = [sorted(re.findall(r"mass (\d+), (\d+) points", text)) for text in (before, after)]
    assert values[0] == values[1] and values[0]
    assert all(int(points) == 3 * int(mass) for mass, points in values[0]) and "Funds: 100 " in after


@pytest.mark.parametrize("version", [1, 2])
async def test_the_ships_of_an_earlier_database_are_never_refused_or_repriced(version, tmp_path):
    with ids_as_stored():
        async with simulate(shutil.copy(FIXTURES / f"database-{version}.sqlite3", tmp_path / "bogey.db")) as server:
            await old_ships_keep_their_value(Game(server))


@pytest.mark.parametrize("version", [1, 2])
async def test_the_ships_of_an_earlier_archive_are_never_refused_or_repriced(version, tmp_path):
    with ids_as_stored():
        async with simulate(tmp_path / "bogey.db") as server:
            game = Game(server)
            await game.ref("campaign restore", file=("old.zip", (FIXTURES / f"archive-{version}.zip").read_bytes()))
            await old_ships_keep_their_value(game)


async def test_a_ship_bought_at_a_stated_value_pays_the_rest_of_its_price_when_deployed(game):
    club = await Club(game).found(budget=300, prices="stated")
    await club.do("Red", "fleet import", file=("f.csv", b"name,mass,hull,points\nAxe,77,9,1\nBow,77,9,1\nCur,77,9,1"))
    await club.agree(["Red", "Blue"], "campaign settings", prices="book")
    await club.do("Red", "battle create", name="Test", sides="Red, Blue")
    assert "less than their price" in await club.refuse("Red", "fleet deploy", x=-45, y=0)
    deployed = await club.deploy("Red", "Test", "Axe")
    price = int(re.search(r"the price of (\d+)", deployed.text)[1])
    assert f"paid {price - 1} points more" in deployed
    assert "paid" not in await club.deploy("Red", "Test", "Axe")
    assert f"Funds: {298 - price} points" in await club.do("Red", "fleet show")
    await club.confirm("Red", "fleet remove", ship="Axe, Bow, Cur")
    assert "Funds: 300 points" in await club.do("Red", "fleet show")


async def test_a_seat_cannot_be_drained_by_selling_its_ships_while_there_is_no_budget(game):
    club = await Club(game).found("Red", budget=500)
    await club.do("Red", "fleet buy", design="Gnat", name="Midge")
    await club.do("Red", "fleet import", file=("f.csv", b"name,mass,hull\nAxe,77,9"))
    await club.do("Red", "campaign settings", budget=0)
    await club.confirm("Red", "fleet remove", ship="Midge")
    await club.do("Red", "fleet set", ship="Axe", mass=20)
    await club.do("Red", "campaign settings", budget=500)
    await club.confirm("Red", "fleet remove", ship="Axe")
    assert "Funds: 500 points" in await club.do("Red", "fleet show")
