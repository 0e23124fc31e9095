"""Who settles fire, leaving, winning, and what is carried to the next battle."""

import pytest

from tests.games.fights import blue, red, warship
from tests.games.helpers import turn
from tests.support.game import ship

HAVEN = {"name": "Haven", "x": 0, "y": 30, "radius": 2}


async def concede(fight, side):
    asked = await fight.order("concede", side)
    await fight.game.press(getattr(fight.game, side.lower()), asked.messages[0], "Confirm")


async def test_a_battle_is_rolled_if_every_ship_has_a_hull(fight, game):
    await fight.start(red(), blue())
    assert "`combat:rolled`" in game.posts()[-1].text
    await game.ref("ship add", side="Red", name="Bare", mass=10)
    assert "needs a `hull`" in await game.refuse(game.referee, "ship place", ship="Bare", x=0, y=0)


@pytest.mark.parametrize(("enemy", "settings"), [(ship("Blue", "Marten", y=10), {}), (blue(), {"combat": "referee"})])
async def test_otherwise_fire_goes_to_the_referee(fight, game, enemy, settings):
    await fight.start(red("9x beam-3; fighters"), enemy, **settings)
    assert "`combat:referee`" in game.posts()[-1].text
    await fight.fire(ship="Huron", weapon="nova")
    assert "nova" in game.dms()[-1].text
    assert "The referee settles" in await fight.refusal("fighters", group="Huron", mission="escort")
    await fight.next()
    assert await fight.damage() == 0


async def test_a_ship_withdraws_after_a_loud_turn_in_which_it_only_defends(fight):
    await fight.start(red("beam-2; pds"), red(name="Ark", x=20, ftl=False), blue("salvo-rack"))
    assert "has no FTL drive" in await fight.refusal("withdraw", ship="Ark")
    await fight.order("withdraw", ship="Huron")
    await fight.fire("Huron", "Blue", weapon="missile")
    report = await fight.next()
    assert "is charging its FTL drive" in report
    assert "Point defence" in report
    assert "charging its FTL drive" in await fight.cannot_fire(ship="Huron")
    assert "no thrust" in await fight.refusal("move", ship="Huron", order="+1")
    assert "has jumped out, to your reserve" in await fight.next()
    assert "(Huron) has left the battle" in fight.report("Blue")
    assert "Huron" not in await fight.ships()
    assert "reserve" in (await fight.sheet()).lower()
    assert "Red 0, Blue 150" in await fight.end()


async def test_a_ship_that_jumps_is_not_said_to_be_destroyed_when_a_salvo_is_held(fight):
    await fight.start(red("salvo-rack"), blue(), blue(name="Stoat", x=40))
    await fight.order("withdraw", "Blue", ship="Marten")
    await fight.next()
    await fight.fire(weapon="missile")
    report = await fight.next()
    assert "could not use its salvo-rack" in report
    assert "destroyed" not in report


async def test_a_withdrawal_can_be_cancelled_while_the_drive_charges(fight):
    await fight.start(red("beam-2"), blue())
    assert "is not withdrawing" in await fight.refusal("withdraw", ship="Huron", cancel=True)
    await fight.order("withdraw", ship="Huron")
    await fight.next()
    await fight.order("withdraw", ship="Huron", cancel=True)
    await fight.next()
    await fight.fire()


async def test_a_ship_that_loses_its_ftl_drive_stays(fight, game):
    await fight.start(red(mass=1), blue())
    await fight.order("withdraw", ship="Huron")
    await fight.next()
    await game.ref("ship damage", ship="Huron", disabled="ftl")
    assert "has lost its FTL drive, and stays" in await fight.next()
    assert "Huron" in await fight.ships()


async def test_a_ship_that_dies_is_not_said_to_be_charging(fight):
    await fight.start(red(hull=1), blue("salvo-rack"))
    await fight.order("withdraw", ship="Huron")
    await fight.fire("Huron", "Blue", weapon="missile")
    report = await fight.next()
    assert "is destroyed" in report
    assert "charging" not in report


async def test_conceding_is_asked_first_and_decides_a_battle_of_two(fight, game):
    await fight.start(red(points=77), blue())
    await fight.order("concede")
    await fight.order("move", ship="Huron", order="+1")
    await concede(fight, "Red")
    assert "is decided" in game.dms()[-1].text
    assert "out of this battle" in await fight.refusal("move", ship="Huron", order="+1")
    result = await fight.end()
    assert "**Blue** wins" in result
    assert "Red 0, Blue 77" in result


async def test_two_sides_fight_on_when_a_third_concedes(fight, game):
    await fight.start(red("9x beam-3", points=100), blue(), warship("Green", "Newt", 20), advance="ready")
    await game.ref("side join", side="Green", player=game.referee)
    await fight.fire()
    await fight.order("ready", "Blue")
    await game.do(game.referee, "ready")
    await concede(fight, "Red")
    assert await turn(game) == 2
    assert await fight.damage() == 0
    assert set(await fight.ships()) == {"Marten", "Newt"}
    result = await fight.end()
    assert "draw" in result
    assert "Red 0, Blue 50, Green 50" in result


async def test_the_side_that_did_most_damage_takes_the_points(fight):
    await fight.start(red("9x beam-3"), blue("beam-1"), warship("Green", "Newt", 5, 5, hull=1), last_turn=1)
    await fight.fire("Newt")
    await fight.fire("Newt", "Blue")
    assert "is decided" in await fight.next()
    result = await fight.end()
    assert "**Red** wins" in result
    assert "Red 150, Blue 0, Green 0" in result


async def test_mutual_destruction_is_a_draw(fight):
    await fight.start(red("9x beam-3", hull=1, points=5), blue("9x beam-3", hull=1))
    await fight.fire()
    await fight.fire("Huron", "Blue")
    await fight.next()
    assert "draw" in await fight.end()


@pytest.mark.parametrize(
    ("state", "score"),
    [
        ({"armour": [4], "armour_lost": [4]}, 0),
        ({"hull_lost": 1}, 25),
        ({"hull_lost": 100}, 51),
        ({"disabled": ["drive"]}, 51),
        ({"disabled": ["fire control 1"]}, 51),
        ({"disabled": ["beam-2"]}, 51),
    ],
)
async def test_a_ship_gives_up_a_share_of_its_points(fight, state, score):
    await fight.start(red(), blue("beam-2; mkp", points=103, **state))
    result = await fight.end()
    assert f"Red {score}, Blue 0" in result
    assert ("**Red** wins" if score else "draw") in result


async def test_the_last_turn_decides_the_battle_and_the_score_is_secret_until_the_end(fight, game):
    await fight.start(red(), blue(hull_lost=1), last_turn=2)
    assert "decided" not in await fight.next()
    assert "decided" in await fight.next()
    assert "Red 37" in game.dms()[-1].text
    assert not any("Red 37" in post.text for side in (None, "Red", "Blue") for post in game.posts(side))


@pytest.mark.parametrize(("velocity", "winner"), [(12, "Blue"), (13, "Red"), (50, "Red")])
async def test_reaching_a_zone_beats_holding_out(fight, velocity, winner):
    goals = [
        {"side": "Blue", "goal": "hold"},
        {"side": "Red", "goal": "reach", "zone": "Haven", "within": 4, "ship": "Huron"},
    ]
    ships = red(velocity=velocity), red(name="Other", velocity=15), blue(x=50)
    await fight.start(*ships, last_turn=2, tables={"zones": [HAVEN], "objectives": goals})
    await fight.next(2)
    assert f"**{winner}** wins" in await fight.end()


@pytest.mark.parametrize(("velocity", "result"), [(0, "**Red** wins"), (20, "draw")])
async def test_destroying_a_named_ship_wins_unless_another_objective_is_met_with_it(fight, velocity, result):
    goals = [{"side": "Red", "goal": "destroy", "ship": "Marten"}, {"side": "Blue", "goal": "reach", "zone": "Haven"}]
    ships = red("9x beam-3"), blue(hull=1), blue(name="Runner", course=12, velocity=velocity)
    await fight.start(*ships, tables={"zones": [HAVEN], "objectives": goals})
    await fight.fire()
    assert "decided" in await fight.next()
    assert result in await fight.end()


async def test_lost_boxes_and_craft_carry_over_and_magazines_are_filled(fight, game):
    await fight.start(red("salvo-launcher; magazine-1; fighters", armour=[3]), blue())
    await fight.fire(weapon="missile")
    await fight.send("escort")
    await fight.next()
    await game.ref("ship damage", ship="Huron", points=8)
    await game.ref("ship damage", ship="Huron flight 1", points=2)
    await fight.end()
    await game.ref("battle create", name="Next")
    await fight.order("fleet deploy", x=0, y=0)
    await fight.order("fleet deploy", "Blue", x=0, y=10)
    await game.ref("battle start")
    await fight.see_all()
    assert await fight.lost("Huron") == (5, [3])
    await fight.fire(weapon="missile")
    await fight.send("escort")
    assert "launched: 4 craft" in await fight.next()
