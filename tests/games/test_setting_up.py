"""What names a ship or a zone follows it, and each step in setting up can be taken."""

import tomllib

import discord

from tests.games.helpers import HUGE, in_channel, last_post
from tests.games.test_correcting_set_up import confirmed, empty_battle
from tests.games.test_practice_and_duels import duel
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Eye", hull=8), ship("Blue", "T", 0, 20, mass=HUGE, hull=8)]
KILL = {"side": "Red", "goal": "destroy", "ship": "T"}
HAVEN = {"name": "Haven", "x": 0, "y": 50, "radius": 5}


def fleet(*rows):
    return "fleet.csv", "\n".join(["name,mass,hull", *rows]).encode()


async def test_an_objective_follows_its_ship_and_the_start_asks_if_it_is_gone(game):
    await game.set_up([*SHIPS, ship("Blue", "Spare", hull=1)], objectives=[KILL])
    assert "objective 1 already" in await game.refuse(game.referee, "battle objective", **KILL)
    assert "An objective names it" in await game.ref("ship remove", ship="T")
    assert "enemy" not in await game.ref("ship remove", ship="T", to_reserve=True)
    await game.do(game.blue, "fleet set", ship="T", name="U")
    assert "Objective 1: The battle has no ship “U”" in await game.ref("battle start")
    await game.ref("ship place", ship="U", x=0, y=20)
    await game.ref("battle start")
    await game.ref("ship set", ship="U", name="V")
    assert "by destroying **V**" in last_post(game)
    await game.ref("ship destroy", ship="V")
    assert "Red** wins" in await game.confirm("battle end")


async def test_an_objective_goes_with_the_side_of_its_ship_and_keeps_its_last_turn(game):
    await game.set_up(SHIPS, objectives=[KILL], settings={"last_turn": 5})
    await game.ref("side add", name="Green")
    await game.ref("ship add", side="Green", name="G", mass=1, x=1, y=1)
    assert "destroying **G**" in await game.ref("battle objective", **KILL | {"ship": "G"})
    await game.confirm("side remove", side="Blue")
    assert "**T**" not in await game.ref("battle objective", side="Red", goal="hold")
    assert "hold out to the last turn" in await game.refuse(game.referee, "battle set", last_turn=0)


async def test_a_third_sides_namesake_does_not_stand_for_an_objectives_ship(game):
    await game.start([*SHIPS, ship("Green", "G", 90, hull=1)], objectives=[KILL])
    await game.ref("fleet import", side="Green", file=fleet("T,1,1"))
    await game.ref("fleet deploy", side="Green", x=90, y=9)
    await game.ref("ship destroy", ship="Green/T")
    assert not any("decided" in post.text for post in game.posts())
    await game.ref("ship set", ship="Green/T", name="U")
    assert "destroying **T**" in await game.ref("battle objective")


async def test_objectives_and_written_orders_follow_a_zone(game):
    orders = [{"side": "Red", "ship": "Eye", "toward": "Haven", "velocity": 4}]
    zones, reach = (
        [HAVEN | {"side": "Blue"}, HAVEN | {"name": "Rock"}],
        {"side": "Red", "goal": "reach", "zone": "Haven"},
    )
    await game.set_up(SHIPS, zones=zones, orders=orders, objectives=[reach])
    assert "already has a zone" in await game.refuse(game.referee, "battle zone", name="Haven", rename="rock")
    assert "deploys" not in await game.ref("battle zone", name="haven", rename="Port", x=90, side="none")
    assert "into **Port**" in await game.ref("battle objective")
    assert "toward Port" in await game.do(game.red, "orders show")
    await game.ref("battle objective", remove=1)
    await game.ref("battle zone", name="Port", remove=True)
    assert "toward (90, 50)" in await game.do(game.red, "orders show")


async def test_a_side_named_with_a_battle_needs_a_name_that_shows(game):
    await game.ref("campaign create", name="Rim War")
    assert "cannot be a side" in await game.refuse(game.referee, "battle create", name="Test", sides="Red, \u2800")


async def test_a_referee_places_no_ship_of_a_side_that_takes_no_part(game):
    await empty_battle(game)
    await game.ref("side add", name="Green")
    assert "in the reserve" in await game.ref("ship add", side="Green", name="G", mass=1, x=1, y=1)
    assert "Choose another name" in await game.refuse(game.referee, "ship add", side="Green", name="G", mass=1)
    assert "is for Red and Blue" in await game.refuse(game.referee, "ship place", ship="G", x=1, y=1)
    await game.ref("ship arm", ship="G", hull=4)
    assert "Hull" not in await game.ref("ship set", ship="G", clear="hull")


async def test_changing_the_movement_asks_before_it_cancels_moves(game):
    await game.start(SHIPS)
    await game.do(game.red, "move", ship="Eye", order="+2")
    assert "is cancelled" in await game.ref("battle set", movement="vector")
    assert "move `+2`" in await game.do(game.red, "fleet show")
    await game.ref("ship damage", ship="Eye", rows_lost=1, disabled="sensors")
    assert "Before: hull 6/8 · 1 system lost (sensors)" in await game.ref("ship repair", ship="Eye")


async def test_a_discard_takes_the_scenarios_ships_and_no_earlier_question_is_about_the_next_battle(game):
    await game.ref("campaign create", name="Rim War")
    linked = scenario(SHIPS, "pool", datalinks=[{"side": "Red", "flagship": "Eye"}])
    assert "datalinks are left out" in await game.ref("battle create", name="Test", scenario=linked, rules="signature")
    await game.ref("ship remove", ship="T", to_reserve=True)
    questions = [await game.ref(command) for command in ("battle end", "battle discard")]
    await game.confirm("battle discard")
    assert "its scenario made are gone" in last_post(game)
    assert "mass" not in await game.ref("ship show")
    await game.ref("battle create", name="Test")
    for question in questions:
        assert "nothing was done yet" in await game.press(game.referee, question.messages[0], "Confirm")


async def test_a_fleet_is_deployed_and_recalled_by_squadron_or_all_at_once(game):
    await empty_battle(game)
    await game.do(game.red, "fleet import", file=fleet("Ash,10,", "Elm,10,", "Oak,10,"))
    await game.do(game.red, "squadron form", name="Van", ships="Ash, Elm")
    assert "has a squadron" in await game.refuse(game.red, "fleet set", ship="Oak", name="van")
    assert "has a squadron" in await game.refuse(game.red, "fleet import", file=fleet("Van,10,"))
    assert "Oak" not in await game.do(game.red, "fleet deploy", x=0, y=0, ships="van")
    assert (await game.do(game.red, "fleet deploy", x=50, y=50, ships="all")).text.count(", 50)") == 3
    assert "reserve: Ash and Elm." in await game.do(game.red, "fleet remove", ship="Van", to_reserve=True)
    await game.confirm("ship remove", ship="Ash")
    await game.ref("ship place", ship="Elm", x=0, y=0)
    await game.confirm("ship remove", ship="Elm")
    assert "Van" not in await game.do(game.red, "squadron list")


async def test_the_step_after_an_import_is_one_that_works(game):
    await empty_battle(game)
    await game.ref("battle set", combat="rolled")
    assert "Next: `/fleet set` a `hull` for Ash" in await game.do(game.red, "fleet import", file=fleet("Ash,10,"))
    await game.ref("battle set", points=100)
    assert "naming `ships` worth 100" in await game.do(game.red, "fleet import", file=fleet("Elm,90,9"))
    said = await game.ref("fleet import", file=fleet("Oak,10,4"), side="Blue")
    assert "`/fleet deploy` with the `side` **Blue**" in said


async def test_the_steps_for_a_side_of_the_computers_are_the_referees(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Test", sides="Red, Blue")
    assert "has no player" in await game.ref("side computer", side="Blue", level="off")
    await game.ref("side computer", side="Blue")
    await game.ref("ship add", side="Red", name="Eye", mass=10, x=0, y=0)
    said = await game.ref("side join", side="Red", player=game.red)
    assert "Next: for Blue, `/ship add` ships with `x` and `y`, then `/battle start`." in said
    await game.ref("ship add", side="Blue", name="T", mass=10, x=0, y=90)
    assert "has no player" not in await game.ref("battle start")


async def test_a_ship_that_came_free_is_put_back_for_nothing_and_a_scenarios_damage_stays(game):
    await game.set_up([ship("Red", "Cripple", hull=8, hull_lost=5), SHIPS[1]])
    assert "has placed" in await game.refuse(game.red, "fleet repair", ship="Cripple")
    await game.ref("campaign settings", budget=500)
    await game.ref("ship add", side="Red", name="Gift", mass=50)
    for hull, funds in ((5, 500), (33, 500), (34, 498), (5, 500)):
        await game.do(game.red, "fleet set", ship="Gift", hull=hull)
        assert f"Funds: {funds} points" in await game.do(game.red, "fleet show")
    await confirmed(game, game.red, "fleet remove", ship="Gift")
    assert "Funds: 500 points" in await game.do(game.red, "fleet show")
    assert "/fleet set ship:Gift hull:34" in await game.ref("referee log")


async def test_the_public_channel_moves_only_to_one_that_takes_posts(game):
    await game.ref("campaign create", name="Rim War")
    shut = {game.server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = game.server.guild.create_text_channel("shut", overwrites=shut)
    await game.env.settle()
    assert "I lack Send Messages" in await game.refuse(game.referee, "campaign settings", channel=channel)


async def test_fighters_and_decoys_in_flight_load_from_an_export_as_they_were(game):
    await game.start([ship("Red", "CV", hull=20, weapons=["3x fighters"]), ship("Blue", "T", 0, 60, mass=HUGE, hull=8)])
    [label] = await game.labels(game.red)
    await game.do(game.red, "fighters", group="CV", mission="attack", target=label)
    await game.ref("turn next")
    await game.do(game.red, "fighters", group="CV flight 1", mission="escort")
    await game.do(game.red, "fighters", group="CV flight 2", mission="land")
    await game.do(game.red, "launch", ship="CV", kind="decoy", course=3, velocity=2)
    await game.ref("ship damage", ship="CV flight 3", points=2)
    file = (await game.ref("battle export")).files["scenario.toml"]
    assert [one.get("mission") for one in tomllib.loads(file.decode())["flights"]] == ["escort", "land", "go", None]

    other = await in_channel(game, "annex")
    await other.ref("campaign create", name="Copy")
    for old, new, fault in (
        (b'carrier = "CV"', b'carrier = "VC"', "has no ship “VC”"),
        (b'target = "CV"', b"", "`target` is missing"),
        (b'ship = "Decoy 1"', b'ship = "CV"', "its `kind` must be `fighters`"),
    ):
        bad = "s.toml", file.replace(old, new)
        assert fault in await other.refuse(game.referee, "battle create", name="Test", scenario=bad)
    await other.ref("battle create", name="Test", scenario=("s.toml", file))
    await other.ref("battle start")
    assert (await other.ref("battle export")).files["scenario.toml"].endswith(file[file.index(b"[[flights]]") :])
    shown = await other.ref("ship show", ship="CV flight 3")
    assert "4 craft" in shown and "go to (0, 60)" in shown
    await other.confirm("battle end")
    assert "Decoy" not in await other.ref("ship show")
    assert "**CV**: 2 fighters" in await other.ref("fleet repair", side="Red")


async def test_a_deletion_is_announced(game):
    await duel(game, points=400)
    await confirmed(game, game.red, "campaign delete")
    assert "has deleted the duel" in last_post(game) and game.blue.mention in last_post(game)
