"""Every mistake in setting up can be put right."""

import json
import re

import pytest

from bot.formats.verify import verify
from tests.games.helpers import HUGE, in_channel, one
from tests.support.archives import export, members
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Eye"), ship("Blue", "T", 0, 20, mass=HUGE)]
ZONES = [{"name": "North", "x": 0, "y": 100, "radius": 10, "side": "Blue"}]


def sheet(*rows):
    return "fleet.csv", "\n".join(["name,mass", *rows]).encode()


async def confirmed(game, member, command, **options):
    said = await game.press(member, (await game.do(member, command, **options)).messages[0], "Confirm")
    assert not said.refused and "reference" not in said, said
    return said


async def empty_battle(game, **options):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Test", sides="Red, Blue", **options)
    await game.ref("side join", side="Red", player=game.red)
    return await game.ref("side join", side="Blue", player=game.blue)


async def restored(game, name="copy"):
    archive, other = await export(game), await in_channel(game, name)
    await other.ref("campaign restore", file=("campaign.zip", archive), name=name)
    return other


async def test_a_misspelt_side_is_renamed_everywhere(game):
    await game.ref("campaign create", name="Rim War")
    plan = scenario(
        [ship("Red", "Eye"), ship("Bleu", "T", 0, 100)],
        zones=[ZONES[0] | {"side": "Bleu"}],
        objectives=[{"side": "Red", "goal": "destroy", "ship": "Bleu/T"}],
    )
    await game.ref("battle create", name="Test", scenario=plan)
    await game.ref("side join", side="Bleu", player=game.blue)
    await game.ref("side captain", ship="T", player=game.blue)
    assert "already a side" in await game.refuse(game.referee, "side rename", side="Bleu", name="red")
    await game.ref("side rename", side="bleu", name="Blue")
    await game.ref("battle start")
    assert "turn 1" in game.posts("Blue")[-1].text
    assert "Captain" in await game.do(game.blue, "fleet show")
    exported = (await game.ref("battle export")).files["scenario.toml"].decode()
    assert 'side = "Bleu"' not in exported and 'ship = "Blue/T"' in exported
    await game.ref("side rename", side="Blue", name="Navy")
    await game.ref("turn undo")
    await game.ref("battle start")
    assert "Navy" in await game.ref("turn status")


async def test_a_side_renamed_after_a_battle_keeps_its_past_from_the_next_to_take_the_name(game):
    await game.start(SHIPS, settings={"last_turn": 5})
    await game.ref("turn next")
    labels = await game.labels(game.red)
    await game.confirm("battle end")
    await game.ref("side rename", side="Red", name="Crimson")
    assert await game.labels(game.red) == labels != []
    assert "Crimson" in await game.do(game.red, "standings")

    newcomer = game.server.add_member("newcomer")
    await game.ref("side add", name="Red")
    await game.ref("side join", side="Red", player=newcomer)
    assert "in no battle" in await game.refuse(newcomer, "contacts")
    await game.ref("ship add", side="Red", name="Eye", mass=10)
    await game.confirm("battle reveal")
    record = one(data for post in game.posts() for name, data in post.files.items() if name.endswith(".zip"))
    assert verify(record).faults == []
    assert b'side = "Crimson"' in members(record)["start.toml"]

    await game.ref(
        "battle create", name="Next", scenario=scenario([ship("Red", "Eye", mass=10), ship("Crimson", "Eye")])
    )
    ids = [line for line in (await game.ref("battle export")).files["scenario.toml"].splitlines() if line[:3] == b"id "]
    assert len(set(ids)) == 2
    assert "Crimson" in await (await restored(game)).ref("ship show")


async def test_messages_that_wait_for_a_side_follow_its_name_and_go_with_it(game):
    await game.set_up([*SHIPS, ship("Gren", "Leaf"), ship("Grey", "Ash")])
    for side, name in (("Gren", "Leaf"), ("Grey", "Ash")):
        await game.server.bot.get_channel(game.channel(side).id).delete()
        await game.ref("referee announce", side=side, text=f"Word for {name}")
    await game.ref("side rename", side="Gren", name="Green")
    await game.confirm("side remove", side="Grey")
    await game.ref("side add", name="Grey")
    await game.ref("side add", name="Green")
    assert "Word for Leaf" in one(game.posts("Green")).text
    assert game.posts("Grey") == []


async def test_a_side_is_removed_with_its_ships_unless_it_has_fought(game):
    await game.set_up([*SHIPS, ship("Bleu", "Stray", 0, 100)], zones=[ZONES[0] | {"side": "Bleu"}])
    assert "Stray" in await game.ref("side remove", side="Bleu")
    assert "Stray" in await game.ref("ship show")
    await game.confirm("side remove", side="Bleu")
    assert "Stray" not in await game.ref("ship show")
    await game.ref("battle start")
    assert "Bleu" not in await game.ref("turn status")
    assert "has taken part in **Test**" in await game.refuse(game.referee, "side remove", side="Blue")


async def test_an_undo_does_not_bring_back_a_side_that_stood_by(game):
    await game.start(SHIPS, zones=[ZONES[0] | {"side": "Gren"}, {**ZONES[0], "name": "Gone", "side": "Grey"}])
    await game.ref("side rename", side="Gren", name="Green")
    await game.confirm("side remove", side="Grey")
    other = await restored(game)
    await other.ref("turn undo")
    exported = (await other.ref("battle export")).files["scenario.toml"].decode()
    assert '"Green"' in exported and "Grey" not in exported


async def test_a_campaign_is_renamed_and_the_turn_gets_working_buttons(game):
    await game.start(SHIPS)
    other = await in_channel(game, "other")
    await other.ref("campaign create", name="Taken")
    assert "already has a campaign" in await game.refuse(game.referee, "campaign settings", name="taken")
    await game.ref("campaign settings", name="Core War")
    report = game.server.posts(game.channel("Red", "core-war"))[-1]
    assert "Contacts" in report.buttons
    assert (await game.press(game.red, report, "Contacts")).labels


async def test_a_battles_name_and_rules_change_before_the_start(game):
    await game.set_up(SHIPS, rules="pool", datalinks=[{"side": "Red", "flagship": "Eye"}])
    assert "datalink" in await game.ref("battle set", rules="signature")
    await game.confirm("battle set", rules="signature", name="Trial")
    await game.ref("battle start", battle="Trial")
    assert "signature" in await game.ref("turn status")
    assert "has started" in await game.refuse(game.referee, "battle set", rules="pool")
    assert "/battle end" in await game.refuse(game.referee, "battle discard")


async def test_a_discarded_battle_frees_its_name_and_takes_only_its_own_ships(game):
    await game.set_up(SHIPS)
    await game.do(game.red, "fleet import", file=sheet("Mine,10"))
    await game.do(game.red, "fleet deploy", x=5, y=5)
    await game.ref("battle create", name="Later")
    await game.confirm("battle discard", battle="Test")
    fleet = await game.do(game.red, "fleet show")
    assert "Mine" in fleet and "Eye" not in fleet
    assert await game.offers(game.referee, "battle start", "battle") == ["Later"]
    await game.do(game.red, "fleet set", ship="Mine", mass=12)
    await game.ref("battle create", name="Test", scenario=scenario(SHIPS))
    await game.ref("battle start", battle="Test")
    again = await restored(await restored(game), "again")
    assert "turn 1" in await again.ref("turn status", battle="Test")


async def test_a_reveal_has_nothing_of_a_discarded_battle(game):
    await game.set_up(SHIPS)
    await game.do(game.red, "fleet import", file=sheet("Secret,10"))
    await game.do(game.red, "fleet deploy", x=5, y=5, ships="Secret")
    await game.confirm("battle discard")
    await game.ref("battle create", name="Test", scenario=scenario(SHIPS))
    await game.ref("battle start")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    log = members(game.posts()[-1].files["reveal.zip"])["commands.csv"]
    assert b"/battle start" in log and b"Secret" not in log


async def test_following_each_next_step_leads_to_a_battle(game):
    def step(said):
        return re.findall("`/([a-z ]+)", said.text.split("Next:")[1])[0].strip()

    await game.ref("campaign create", name="Rim War")
    assert step(await game.ref("battle create", name="Test")) == "side add"
    assert step(await game.ref("side add", name="Red")) == "side add"
    assert step(await game.ref("side add", name="Blue")) == "side join"
    assert step(await game.ref("side join", side="Red", player=game.red)) == "side join"
    assert step(await game.ref("side join", side="Blue", player=game.blue)) == "fleet buy"
    for player in (game.red, game.blue):
        assert step(await game.do(player, "fleet buy", design="Rivet")) == "fleet deploy"
        await game.do(player, "fleet deploy", x=0, y=0)
    assert step(await game.ref("side join", side="Blue", player=game.blue)) == "battle start"
    assert step(await game.ref("battle start")) == "turn next"
    assert step(await game.do(game.red, "fleet import", file=sheet("Late,10"))) == "fleet show"


async def test_a_ship_changes_sides_but_not_in_a_running_battle(game):
    await game.set_up([*SHIPS, ship("Red", "Turncoat", 7, 8, apparent_mass=90)])
    assert "apparent mass" not in await game.ref("ship set", ship="Turncoat", clear="apparent_mass")
    assert "already has a ship" in await game.refuse(game.referee, "ship set", ship="Turncoat", side="Blue", name="T")
    await game.ref("ship set", ship="Turncoat", side="blue")
    assert "(7, 8)" in await game.do(game.blue, "fleet show", ship="Turncoat")
    assert "Turncoat" not in await game.do(game.red, "fleet show")
    await game.ref("battle start")
    await game.ref("turn next")
    assert "to_reserve" in await game.refuse(game.referee, "ship set", ship="Turncoat", side="Red")
    await game.ref("ship remove", ship="Turncoat", to_reserve=True)
    await game.ref("ship set", ship="Turncoat", side="Red")
    await game.ref("ship place", ship="Turncoat", x=1, y=1)
    await game.ref("turn undo")
    assert (await game.ref("ship show")).text.count("Turncoat") == 1


async def test_the_referee_rewrites_orders_that_bind_a_ship(game):
    ships = [ship("Red", "Eye"), ship("Blue", "T", 0, 900)]
    orders = [{"side": one["side"], "ship": one["name"], "toward": "course 3", "velocity": 2} for one in ships]
    await game.start(ships, settings={"written_orders": "required"}, orders=orders)
    assert "/ship orders" in await game.refuse(game.red, "orders write", ship="Eye", toward="course 9", velocity=1)
    assert "cannot head" in await game.refuse(game.referee, "ship orders", ship="Eye", toward="nowhere", velocity=1)
    assert "course 3" in await game.do(game.red, "orders show")
    await game.ref("ship orders", ship="Eye", toward="course 9", velocity=1)
    shown = await game.do(game.red, "orders show")
    assert "course 9" in shown and "bound" in shown


async def test_a_player_corrects_removes_and_recalls_ships_until_they_have_fought(game):
    await game.set_up(SHIPS)
    await game.do(game.red, "fleet import", file=sheet("Huron,10", "Ojibwe,20", "Spare,30"))
    await game.do(game.red, "fleet deploy", x=5, y=5, ships="Huron, Ojibwe")
    assert "mass 15" in await game.do(game.red, "fleet set", ship="Huron", mass=15, armour="4/2", hull=8, weapons="pds")
    assert "referee has placed" in await game.refuse(game.red, "fleet set", ship="Eye", mass=1)
    assert "no ship called" in await game.refuse(game.red, "fleet set", ship="T", mass=1)
    assert "replace:True" in await game.refuse(game.red, "fleet import", file=sheet("Huron,17"))
    assert "Replaced: Huron" in await game.do(game.red, "fleet import", file=sheet("Huron,17"), replace=True)
    card = await game.do(game.red, "fleet show", ship="Huron")
    assert "mass 17" in card and "(5, 5)" in card
    await game.do(game.red, "fleet remove", ship="Ojibwe", to_reserve=True)
    await confirmed(game, game.red, "fleet remove", ship="Ojibwe, Spare")
    assert "Ojibwe" not in await game.do(game.red, "fleet show")
    await game.ref("battle start")
    assert "has started" in await game.refuse(game.red, "fleet remove", ship="Huron", to_reserve=True)
    await game.confirm("battle end")
    await game.ref("battle create", name="Next")
    assert "has been in a battle" in await game.refuse(game.red, "fleet set", ship="Huron", mass=1)
    await game.do(game.red, "fleet deploy", x=0, y=0)
    assert "has been in a battle" in await game.refuse(game.red, "fleet import", file=sheet("Huron,1"), replace=True)
    await game.do(game.red, "fleet remove", ship="all", to_reserve=True)
    assert "has been in a battle" in await game.refuse(game.red, "fleet remove", ship="Huron")


async def test_some_ships_of_a_builder_fleet_are_picked(game):
    await empty_battle(game)
    designs = [{"name": name, "mass": 20, "hull": {"points": 4, "rows": 4}} for name in ("Ash", "Elm", "Oak")]
    file = "fleet.json", json.dumps({"name": "Wood", "ships": designs}).encode()
    assert "Ash, Elm and Oak" in await game.refuse(game.red, "fleet import", file=file, ships="Yew")
    assert "2 ships to the reserve of **Red**: Ash and Oak" in await game.do(
        game.red, "fleet import", file=file, ships="oak, ash"
    )


async def test_the_start_asks_about_a_side_that_has_not_deployed_and_a_ship_outside_its_zone(game):
    assert "/battle start" not in await empty_battle(game)
    await game.ref("ship add", side="Red", name="Eye", mass=10, x=0, y=0)
    assert "**Blue** has not deployed" in await game.ref("battle start")
    await game.ref("ship add", side="Blue", name="T", mass=10, x=0, y=50)
    await game.ref("battle zone", **ZONES[0])
    assert "Blue/T" in await game.ref("battle start")
    assert "being set up" in await game.ref("turn status")
    assert "turn 1 is open" in await game.confirm("battle start")


async def test_a_scenario_may_place_its_own_ships_outside_their_zone(game):
    assert "turn 1 is open" in await game.start(SHIPS, zones=ZONES)


async def test_a_side_with_no_zone_cannot_deploy_in_an_enemys(game):
    await game.set_up(SHIPS, zones=ZONES)
    await game.do(game.red, "fleet import", file=sheet(*(f"S{n},10" for n in range(9))))
    assert "where **Blue** deploys" in await game.refuse(game.red, "fleet deploy", x=0, y=95)
    await game.do(game.red, "fleet deploy", x=0, y=89)
    assert "turn 1 is open" in await game.ref("battle start")


async def test_the_next_step_for_survivors_is_to_deploy_them(game):
    await game.start(SHIPS)
    await game.confirm("battle end")
    step = (await game.ref("battle create", name="Next")).text.split("Next:")[1]
    assert "/fleet deploy" in step and "/ship add" not in step and "/battle start" not in step


@pytest.mark.parametrize(
    ("command", "option", "file", "words"),
    [
        (
            "battle create",
            "scenario",
            ("f.json", b'{"ships": [{"mass": 5}]}'),
            "builder's JSON, not a scenario. `/fleet import`",
        ),
        ("battle create", "scenario", sheet("Huron,10"), "spreadsheet of ships, not a scenario. `/fleet import`"),
        ("fleet import", "file", ("g.json", b'{"commands": []}'), "ftGameViewer, not a fleet. `/battle create"),
        ("campaign restore", "file", scenario([]), "in TOML, not a campaign archive"),
    ],
)
async def test_a_file_of_the_wrong_kind_is_named(game, command, option, file, words):
    if command != "campaign restore":
        await game.ref("campaign create", name="Rim War")
    named = {"name": "Test"} if command == "battle create" else {}
    assert words in await game.refuse(game.referee, command, **{option: file}, **named)


async def test_bogeys_own_files_are_named_when_they_come_back_to_the_wrong_command(game):
    await game.set_up(SHIPS)
    workbook = one((await game.do(game.red, "fleet template")).files.items())
    assert "Excel workbook" in await game.refuse(game.referee, "battle create", name="B", scenario=workbook)
    assert "/campaign restore" in await game.refuse(game.red, "fleet import", file=("c.zip", await export(game)))
