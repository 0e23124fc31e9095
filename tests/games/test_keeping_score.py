"""Sides and points for a battle, standings, budgets and repairs."""

from tests.games.test_correcting_set_up import confirmed, empty_battle, restored
from tests.support.game import ship

ARMED = [ship("Red", "Gun", hull=10, points=100), ship("Blue", "T", 0, 200, hull=10, points=80)]


def fleet(*rows):
    return "fleet.csv", "\n".join(["name,mass,hull,points,weapons", *rows]).encode()


async def funds(game, member):
    return int((await game.do(member, "fleet show")).text.split("Funds: ")[1].split()[0])


async def test_only_the_named_sides_deploy_and_only_up_to_the_points(game):
    await empty_battle(game, points=250)
    await game.ref("side add", name="Green")
    assert "no side called" in await game.refuse(game.referee, "battle create", name="B", sides="Red, Gren")
    await game.ref("fleet import", side="Green", file=fleet("Leaf,10,4,10,"))
    assert "is for Red and Blue" in await game.refuse(game.referee, "fleet deploy", side="Green", x=0, y=0)
    await game.do(game.red, "fleet import", file=fleet("A,50,8,100,", "B,50,8,100,", "C,50,8,100,"))
    assert "300: 50 too many" in await game.refuse(game.red, "fleet deploy", x=0, y=0)
    assert "200 of 250" in await game.do(game.red, "fleet deploy", x=0, y=0, ships="A, B")
    await game.do(game.red, "fleet deploy", x=9, y=9, ships="A")
    assert "2 too many" in await game.refuse(game.red, "fleet set", ship="A", hull=34)
    await game.ref("battle set", points=150)
    assert "has deployed 200 points" in await game.ref("battle start")
    await game.confirm("battle set", sides="Blue, Green")
    assert "Reserve" in (shown := await game.do(game.red, "fleet show")) and "setting up" not in shown


async def test_standings_count_points_as_soon_as_a_battle_ends(game):
    await game.start(ARMED)
    onlooker = game.server.add_member("onlooker")
    assert "No battle has ended" in await game.do(onlooker, "standings")
    await game.ref("ship destroy", ship="T")
    await game.confirm("battle end")
    assert "**Red**: 1 battle, 1 win, 80 points" in await game.do(onlooker, "standings")
    assert "**Red**: 1 battle, 1 win, 80 points" in await (await restored(game)).do(onlooker, "standings")


async def test_a_budget_pays_for_ships_and_a_lost_one_stays_paid_for(game):
    await empty_battle(game)
    assert "no budget" in await game.refuse(game.referee, "campaign settings", income=5)
    await game.ref("campaign settings", budget=500, income=40)
    refusal = await game.refuse(game.red, "fleet import", file=fleet("A,200,38,400,", "B,100,18,200,"))
    assert "costs 600 points, and **Red** has 500: 100 short" in refusal
    assert "has 300 left" in await game.do(game.red, "fleet import", file=fleet("A,100,18,200,"))
    assert "100 short" in await game.refuse(game.red, "fleet copy", ship="A", count=2)
    await game.do(game.red, "fleet copy", ship="A")
    assert "2 short" in await game.refuse(game.red, "fleet set", ship="A 2", hull=69)
    await game.do(game.red, "fleet set", ship="A 2", mass=10, hull=5)
    assert await funds(game, game.red) == 270
    await confirmed(game, game.red, "fleet remove", ship="A 2")
    await game.ref("ship add", side="Red", name="Gift", mass=100)
    await confirmed(game, game.red, "fleet remove", ship="Gift")
    assert (await funds(game, game.red), await funds(game, game.blue)) == (300, 500)

    await game.do(game.red, "fleet deploy", x=0, y=0)
    await game.ref("ship add", side="Blue", name="T", mass=10, x=0, y=90)
    await game.ref("battle start")
    await game.ref("ship destroy", ship="A")
    await game.confirm("battle end")
    assert "has been in a battle" in await game.refuse(game.red, "fleet remove", ship="A")
    assert await funds(game, game.red) == 340
    assert "Only a referee" in await game.refuse(game.blue, "side funds", side="Red")
    assert "has 333 points" in await game.ref("side funds", side="Red", add=-7)
    assert not any("333" in post.text for post in [*game.posts(), *game.posts("Blue")])


async def test_systems_are_mended_for_nothing_and_hull_armour_and_fighters_are_bought(game):
    design = {"hull": 16, "armour": 4, "points": 200, "weapons": ["fighters", "salvo-launcher F", "magazine-4"]}
    wear = {"hull_lost": 5, "armour_lost": 1, "spent": ["fighters: 2", "magazine-4: 3"], "disabled": ["sensors"]}
    await game.start(
        [ship("Red", "Ark", **design, **wear), ship("Red", "Runner", hull=4, disabled=["sensors"]), *ARMED]
    )
    await game.ref("campaign settings", budget=30)
    assert "between battles" in await game.refuse(game.red, "fleet repair", ship="Ark")
    await game.do(game.red, "withdraw", ship="Runner")
    for _ in range(2):
        await game.ref("turn next")
    for name in ("Ark", "Runner"):
        await game.ref("ship damage", ship=name, disabled="drive")
    await game.confirm("battle end")
    assert "Lost" not in await game.do(game.red, "fleet show", ship="Runner")
    card = await game.do(game.red, "fleet show", ship="Ark")
    assert "Lost" not in card and "hull 11/16" in card and "with 4 salvos" in card
    # Six of 20 boxes, at half of 200 points, and a third of a group at 3%.
    assert "costs 32 points, and **Red** has 30" in await game.refuse(game.red, "fleet repair")
    await confirmed(game, game.red, "fleet repair", ship="Ark", only="hull")
    assert await funds(game, game.red) == 5
    await game.ref("side funds", side="Red", add=2)
    assert "1 armour box and 2 fighters" in await confirmed(game, game.red, "fleet repair")
    assert "lost nothing" in await game.refuse(game.red, "fleet repair", ship="Ark")
    assert "50%" in await game.do(game.red, "rules", topic="repairs")


async def test_damage_that_a_referee_entered_carries_over(game):
    await game.start([ship("Red", "Old"), ship("Blue", "T", 0, 200)])
    await game.ref("ship damage", ship="Old", rows_lost=1, disabled="sensors")
    await game.confirm("battle end")
    assert "disabled: sensors" in await game.do(game.red, "fleet show")
    assert "/ship repair" in await game.refuse(game.red, "fleet repair", ship="Old")
