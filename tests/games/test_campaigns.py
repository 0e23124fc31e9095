import json
import re
from pathlib import Path

import discord
import pytest

from tests.games.helpers import HUGE, in_channel, label_of, one, turn
from tests.support.game import scenario, ship

BUILDER_FLEETS = Path(__file__).parents[3] / "shared" / "data" / "builder-fleets.json"
SHEET = "fleet.csv", b"name,mass,thrust\nKite,40,6\nOwl,60,4\n"
SHIPS = [ship("Red", "Gun"), ship("Red", "Mate"), ship("Blue", "T", 0, 20, mass=HUGE)]


async def empty_table(game):
    await game.ref("campaign create", name="Rim War")
    for side, player in (("Red", game.red), ("Blue", game.blue)):
        await game.ref("side add", name=side)
        await game.ref("side join", side=side, player=player)
    await game.ref("battle create", name="Test")


@pytest.mark.skipif(not BUILDER_FLEETS.exists(), reason="the outside test data is absent")
async def test_every_builder_ship_imports_and_fights(game):
    await empty_table(game)
    upload = "fleets.json", BUILDER_FLEETS.read_bytes()
    fleets = json.loads(upload[1])
    assert "fleet" in await game.refuse(game.red, "fleet import", file=upload)
    navies = [f"Navy {number}" for number in range(3, 8)]
    for side in navies:
        await game.ref("side add", name=side)
    for index, (side, fleet) in enumerate(zip(["Red", "Blue", *navies], fleets, strict=True)):
        said = await game.ref("fleet import", file=upload, fleet=fleet["name"], side=side)
        assert f"Added {len(fleet['ships'])} ships" in said
        await game.ref("fleet deploy", x=200 * index, y=0, side=side)
    masses = re.findall(r", mass ([0-9]+)", (await game.ref("ship show")).files["full-text.txt"].decode())
    assert list(map(int, masses)) == [design["mass"] for fleet in fleets for design in fleet["ships"]]
    assert len(masses) == 91
    await game.ref("battle start")


async def test_players_import_copy_and_deploy_inside_their_zone(game):
    await empty_table(game)
    await game.ref("battle zone", name="West", x=-50, y=0, radius=3, side="Red")
    await game.do(game.red, "fleet import", file=SHEET)
    assert "already has" in await game.refuse(game.red, "fleet import", file=SHEET)
    await game.do(game.blue, "fleet import", file=SHEET)
    assert "Kite 2, Kite 3 and Kite 4" in await game.do(game.red, "fleet copy", ship="kite", count=3)
    assert "West" in await game.refuse(game.red, "fleet deploy", x=0, y=0)
    assert "your own side" in await game.refuse(game.red, "fleet deploy", x=-50, y=0, side="Blue")
    said = await game.do(game.red, "fleet deploy", x=-49, y=0, ships="Kite, kite 2,Kite 3, Owl", course=3, velocity=6)
    spots = [(float(x), float(y)) for x, y in re.findall(r"\((\S+), (\S+)\), course 3, velocity 6", said.text)]
    assert len(set(spots)) == 4
    assert all((x + 50) ** 2 + y**2 <= 9 for x, y in spots)
    await game.do(game.blue, "fleet deploy", x=0, y=0)
    assert "1 ship in reserve" in await game.ref("battle start")

    assert "referee" in await game.refuse(game.red, "fleet deploy", x=-50, y=0)
    await game.ref("fleet deploy", x=10, y=10, side="Red")
    assert "Kite 4" in game.posts("Red")[-1].text
    await game.ref("turn next")
    assert len(game.rolls(observer="Kite 4", target_side="Blue")) == 2


async def test_damage_and_losses_carry_into_the_next_battle_and_contacts_do_not(game):
    await game.start(SHIPS)
    label = await label_of(game, "T")
    await game.ref("ship damage", ship="Gun", rows_lost=2, thrust=1, disabled="sensors")
    await game.ref("ship destroy", ship="Mate")
    await game.confirm("battle end")
    assert "has ended" in await game.refuse(game.red, "scan")
    assert await game.labels(game.red) == [label]

    def second(*red):
        places = [{"side": "Red", "name": name} for name in red] + [{"side": "Blue", "name": "T", "y": 40}]
        return {"name": "Second", "scenario": scenario(places, seed=8)}

    assert "destroyed" in await game.refuse(game.referee, "battle create", **second("Gun", "Mate"))
    await game.ref("battle create", **second("Gun"))
    await game.ref("battle start")
    assert "damage +2" in one(game.rolls())["working"]
    assert await game.labels(game.red) == []
    assert await game.labels(game.red, battle="test") == [label]
    assert "map.png" in (await game.do(game.red, "map", battle="Test")).files
    assert "needs thrust 2" in await game.refuse(game.red, "move", ship="Gun", order="+2")

    assert "2 of 4 hull rows lost, thrust down to 1." in await game.ref("ship repair", ship="Gun", systems="sensors")
    assert "firing solution" in await game.do(game.red, "scan")
    await game.ref("ship repair", ship="Gun")
    await game.do(game.red, "move", ship="Gun", order="+4")
    await game.ref("ship repair", ship="Mate")
    assert "Placed" in await game.ref("ship place", ship="Mate", x=0, y=0)


async def test_two_battles_at_once_keep_apart(game):
    await game.start(SHIPS)
    assert "one battle" in await game.refuse(game.referee, "battle create", name="Flank", scenario=scenario(SHIPS))
    flank = scenario([ship("Red", "Scout"), ship("Blue", "Raider", 0, 5)], rules="pool")
    await game.ref("battle create", name="Flank", scenario=flank)
    await game.ref("battle start")
    assert "Which battle" in await game.refuse(game.red, "scan")
    assert "Which battle" in await game.refuse(game.referee, "turn next")
    await game.do(game.red, "scan", ship="Scout")
    assert {row["target"] for row in game.rolls()} == {"Raider"}
    await game.ref("turn next", battle="flank")
    await game.do(game.red, "ready", battle="Test")
    statuses = (await game.do(game.blue, "turn status")).text.split("\n\n")
    assert ["turn 1.\nReady: Red" in statuses[0], "turn 2.\nWaiting for: Red and Blue" in statuses[1]] == [True, True]
    await game.confirm("battle end", battle="Flank")
    assert "Test · turn 1" in await game.do(game.red, "scan")


async def test_one_person_referees_one_campaign_and_plays_in_another(game):
    await game.start(SHIPS)
    other = await in_channel(game, "annex")
    other.referee = game.server.add_member("host", discord.Permissions(manage_guild=True))
    await other.ref("campaign create", name="Core War")
    await other.ref("battle create", name="Test", scenario=scenario([ship("Red", "Lark"), ship("Blue", "Wren")]))
    await other.ref("side join", side="Red", player=game.referee)
    await other.ref("battle start")
    assert "Only a referee" in await other.refuse(game.referee, "turn next")
    fleet = await other.do(game.referee, "fleet show")
    assert "Lark" in fleet and "Gun" not in fleet
    await game.ref("turn next")
    assert (await turn(game), await turn(other)) == (2, 1)
    lobby = await in_channel(game, "lobby")
    assert "Gun" in await lobby.do(game.red, "fleet show")
    assert "several campaigns" in await lobby.refuse(game.referee, "turn status")


async def test_a_referee_alone_plays_both_sides_in_their_channels(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Picket Line", example="picket-line")
    await game.ref("battle start")
    assert "channel" in await game.refuse(game.referee, "scan")
    assert "Marten" in await game.ref("fleet show", where=game.channel("Blue"))
    await game.ref("scan", where=game.channel("Red"), mode="active")
    assert {row["side"] for row in game.rolls(mode="active")} == {"Red"}


async def test_the_pool_example_starts_with_its_net_and_alternate(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Long Watch", example="long-watch")
    assert "could ever detect" not in await game.ref("battle start")
    said = await game.ref("datalink status", where=game.channel("Red"))
    assert "10 points left" in said and "Alternate: Postern" in said


async def test_a_ship_added_with_a_position_goes_into_the_battle_being_set_up(game):
    await game.start(SHIPS)
    await game.ref("battle create", name="Flank")
    assert "Flank · setting up" in await game.ref("ship add", side="Red", name="Scout", mass=8, x=1, y=2)


async def test_players_move_what_they_deployed_but_not_what_the_referee_placed(game):
    await game.set_up(SHIPS)
    assert "only the referee" in await game.refuse(game.red, "fleet deploy", x=9, y=9, ships="Gun")
    await game.do(game.red, "fleet import", file=SHEET)
    await game.do(game.red, "fleet deploy", x=5, y=5)
    assert "(9, 9)" in await game.do(game.red, "fleet deploy", x=9, y=9, ships="Kite")
    await game.ref("ship place", ship="Kite", x=0, y=0)
    assert "only the referee" in await game.refuse(game.red, "fleet deploy", x=9, y=9, ships="Kite")
