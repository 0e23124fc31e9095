"""With no referee, setting up tells the organiser nothing of what a side has."""

import re

import discord

from tests.games.test_keeping_score import fleet
from tests.support.club import Club
from tests.support.game import scenario, ship
from tests.support.hindrances import HinderedGame


async def organised(game, **options):
    """Its organiser plays Red."""
    said = await game.ref("campaign create", name="Rim War", referee=False)
    await game.ref("battle create", name="Test", sides="Red, Blue", **options)
    for side in ("Red", "Blue"):
        await Club(game).seat(side)
    return said


async def test_the_suggested_example_needs_no_referee(game):
    said = await game.ref("campaign create", name="Rim War", referee=False)
    await game.ref("battle create", name="Meeting", example=re.search("example:([a-z-]+)", said.text)[1])


PROBES = [
    ("battle start", {}),
    ("battle objective", {"side": "Red", "goal": "destroy", "ship": "Nightjar"}),
    ("side captain", {"ship": "Nightjar"}),
    ("side funds", {"side": "Blue"}),
    ("side remove", {"side": "Blue"}),
    ("side add", {"name": "Green"}),
    ("battle set", {"points": 10}),
    ("battle set", {"sides": "Red"}),
    ("battle discard", {}),
    ("battle create", {"name": "A", "scenario": scenario([{"side": "Blue", "name": "Nightjar"}], seed=None)}),
    ("battle create", {"name": "B", "scenario": scenario([ship("Blue", "Nightjar", hull=9)], seed=None)}),
]


async def test_replies_are_the_same_whatever_a_side_has_bought_and_deployed(game):
    replies = []
    for has_ships in (False, True):
        game.public = game.server.guild.create_text_channel(f"table-{has_ships}")
        await game.env.settle()
        await game.ref("campaign create", name=f"War {has_ships}", referee=False)
        await game.ref("battle create", name="Test", sides="Red, Blue")
        await game.ref("campaign settings", budget=500)
        for side in ("Red", "Blue"):
            await Club(game).seat(side)
        if has_ships:
            await game.do(game.blue, "fleet import", file=fleet("Nightjar,10,4,137,"))
            await game.do(game.blue, "fleet deploy", x=45, y=0)
        said = [await game.ask(game.referee, command, **options) for command, options in PROBES]
        replies.append([re.sub("<#[0-9]+>|War [A-Za-z]+", "", one.text) for one in said])
    assert replies[0] == replies[1]


async def test_a_deployment_names_the_weapons_that_cannot_be_fired(game):
    await organised(game)
    await Club(game).agree(["Red", "Blue"], "campaign settings", prices="stated")
    await game.do(game.blue, "fleet import", file=fleet("Pin,10,4,30,needle F; pds"))
    said = await game.do(game.blue, "fleet deploy", x=45, y=0)
    assert "cannot be fired" in said and "needle F" in said and "pds" not in said


async def test_ships_that_a_new_zone_leaves_outside_go_back_to_the_reserve(game):
    await organised(game)
    for player, x in ((game.blue, 45), (game.referee, -45)):
        await game.do(player, "fleet import", file=fleet("Pin,10,4,30,"))
        await game.do(player, "fleet deploy", x=x, y=0)
    await game.ref("battle zone", name="North", x=0, y=90, radius=5, side="Blue")
    assert "off its table: Pin" in game.posts("Blue")[-1].text
    assert "waits for Blue" in await game.ref("battle start")
    assert "no ship in its zone" in await game.refuse(game.blue, "battle start")
    await game.do(game.blue, "fleet deploy", x=0, y=90)
    await game.do(game.blue, "battle start")
    assert "has begun: Red and Blue" in game.posts()[-1].text


async def test_a_manager_of_the_server_cannot_take_it_over(game):
    await organised(game)
    manager = game.server.add_member("manager", discord.Permissions(manage_guild=True))
    assert "You are not in" in await game.refuse(manager, "campaign referee", user=manager)


async def test_only_a_side_hears_that_a_private_message_could_not_be_posted(game):
    await organised(game)
    await game.do(game.blue, "fleet import", file=fleet("Pin,10,4,30,"))
    hindered, heard = HinderedGame(game.server), len(game.server.visible_to(game.referee))
    await hindered.make_owner(game.referee)
    await game.do(game.blue, "side captain", ship="Pin", player=game.blue)
    assert any("go to its players by DM" in dm.text for dm in game.dms(game.blue))
    hindered.close_dms(game.blue)
    await game.do(game.blue, "side captain", ship="Pin")
    assert "my DMs are not reaching you" in await game.do(game.blue, "fleet show")
    assert len(game.server.visible_to(game.referee)) == heard


async def test_whether_a_scenario_fits_does_not_depend_on_a_sides_fleet(game):
    def plan(count):
        return scenario([ship("Red", "Eye", hull=5), ship("Blue", "Gnat", y=900, hull=5, count=count)], seed=None)

    await organised(game)
    await game.do(game.blue, "fleet import", file=fleet("Pin,10,4,30,"))
    assert "150 of those places are kept" in await game.refuse(game.blue, "fleet copy", ship="Pin", count=150)
    await game.do(game.blue, "fleet copy", ship="Pin", count=149)
    await game.ref("battle create", name="A", scenario=plan(148))
    await Club(game).agree(["Red", "Blue"], "battle start", battle="A")
    assert "make 151 for **Blue**" in await game.refuse(game.referee, "battle create", name="B", scenario=plan(3))
    await game.ref("battle create", name="B", scenario=plan(2))


async def test_a_scenarios_ship_takes_its_name_from_an_earlier_one_only_at_the_start(game):
    plan = scenario([ship("Red", "Eye", hull=5), ship("Blue", "T", 90, hull=5)], seed=None)
    await organised(game, scenario=plan)
    bare = scenario([ship("Red", "Bare")], seed=None)
    assert "Raise `hull` to at least 5" in await game.refuse(game.referee, "battle create", name="Next", scenario=bare)
    await game.ref("battle create", name="Next", scenario=plan)
    for command, battle in (("start", "Test"), ("end", "Test"), ("start", "Next")):
        await Club(game).agree(["Red", "Blue"], f"battle {command}", battle=battle)
    assert any("your earlier one is now Eye 2" in post.text for post in game.posts("Red"))
