"""Features that meet: damage and files, undo and other battles, scans and false contacts."""

import pytest

from bot.model.documents import BATTLE
from bot.rules.dice import Dice, fixed_seed
from tests.support.game import scenario, ship

PAIR = [ship("Red", "Eye"), ship("Blue", "Hulk", 0, 10, mass=900)]


async def test_the_longest_id_is_stored_and_exported_and_loads_again(game):
    await game.start([ship("Red", "Eye", id="i" * 300), PAIR[1]])
    await game.do(game.red, "fleet import", file=("a.toml", f'[[ships]]\nname="A"\nmass=1\nid="{"i" * 300}"'.encode()))
    await game.do(game.red, "launch", ship="Eye", kind="decoy", course=3, velocity=1)
    await game.server.restart()
    exported = (await game.ref("battle export")).files["scenario.toml"]
    await game.confirm("battle end")
    assert "Decoy 1" in await game.ref("battle create", name="Again", scenario=("again.toml", exported))


@pytest.mark.parametrize(
    ("typed", "switch"),
    [("Cloaking Device", "cloak"), ("Level-1 Screen", "screens"), ("area ECM", "ecm"), ("SENSORS", "active")],
)
@pytest.mark.parametrize("in_a_file", [False, True])
async def test_a_system_is_out_however_it_is_spelled(game, typed, switch, in_a_file):
    fitted = ship("Red", "Eye", cloak=True, screens=1, ecm="area", disabled=[typed] if in_a_file else [])
    await game.start([fitted, PAIR[1]])
    if not in_a_file:
        await game.ref("ship damage", ship="Eye", rows_lost=0, disabled=typed)
    assert "no working" in await game.refuse(game.red, "emissions", ship="Eye", **{switch: True})
    await game.ref("ship repair", ship="Eye", systems=typed.upper())
    await game.do(game.red, "emissions", ship="Eye", **{switch: True})


async def test_a_false_contact_from_an_active_scan_waits_for_the_opening(game):
    # Passive totals are 5 or more, and active ones 0 or less.
    loud = ship("Blue", "Jammer", 0, 100, mass=1, ecm="area", ecm_on=True, screens=5)
    await game.start([ship("Red", "Eye"), loud], seed=1, settings={"false_contacts": "capped"})
    assert all(next(Dice(fixed_seed(1)).faces(turn, "empty space", "Red", "")) > 1 for turn in (1, 2))
    assert "Red** holds false" not in game.dms()[-1].text
    before = await game.labels(game.red)
    await game.do(game.red, "scan", mode="active")
    assert [row["result"] for row in game.rolls(mode="active")] == ["false_contact"]
    assert await game.labels(game.red) == before
    await game.ref("turn next")
    assert "Red** holds false" in game.dms()[-1].text


async def test_a_run_of_turns_stops_for_the_contact_of_a_side_with_no_orders(game):
    runner = ship("Blue", "Runner", -200, 10, mass=900, course=3, velocity=50, sensors="none")
    orders = [{"side": "Blue", "ship": "Runner", "toward": "course 3", "velocity": 50, "until_turn": 14}]
    await game.start([PAIR[0], runner], orders=orders)
    await game.ref("turn next", until="contact")
    report = game.posts("Red")[-1].text
    assert "turn 3" in report and "firing solution at (-100, 10)" in report and "Lost" not in report
    assert "**Red** has gained a contact" in game.dms()[-1].text


async def test_undo_does_not_bring_back_a_ship_lost_since_in_another_battle(game):
    await game.start([*PAIR, ship("Red", "Spare", 5, 5)])
    await game.ref("turn next")
    await game.ref("ship remove", ship="Spare", to_reserve=True)
    await game.ref("battle create", name="Two", scenario=scenario([ship("Red", "Spare"), ship("Blue", "Other")]))
    await game.ref("battle start")
    await game.ref("ship destroy", ship="Spare")
    await game.confirm("battle end", battle="Two")
    await game.ref("turn undo")
    fleet = (await game.do(game.red, "fleet show")).text
    assert fleet.count("Spare") == 1 and "mass 50: destroyed" in fleet


async def test_a_count_does_not_tell_of_a_death_that_was_not_seen(game):
    dark = [ship("Blue", f"Dark {n}", n, 10, mass=1, stealth=9) for n in (1, 2)]
    far = ship("Blue", "Far", 0, -10, mass=900, stealth=10)
    await game.start([PAIR[0], ship("Blue", "Lead", 0, 10, mass=1, stealth=9), *dark, far])
    await game.ref("referee grant", side="Red", target="Lead", result="count")
    await game.ref("ship destroy", ship="Dark 1")
    await game.do(game.red, "scan", mode="active")
    assert "bogey of 3 objects" in await game.do(game.red, "contacts")


async def test_odds_on_a_contact_use_all_that_was_earned(game):
    await game.start([ship("Red", "Eye", active=True), {**PAIR[1], "stealth": 1, "streamlining": "full"}])
    await game.ref("turn next")
    [label] = await game.labels(game.red)
    said = await game.do(game.red, "odds", target=label)
    assert all(term in said for term in ("maintaining a fix +3", "stealth -1", "fully streamlined -2"))


async def test_the_owner_is_told_between_battles_and_a_captaincy_outlives_an_undo(game):
    await game.start(PAIR)
    await game.ref("turn next")
    await game.ref("side captain", ship="Eye", player=game.red)
    notice = len(game.posts("Red")) - 1
    await game.ref("turn undo")
    assert game.posts("Red")[notice].text.endswith("is the captain of **Eye**.")
    await game.confirm("battle end")
    for command, options, word in (
        ("damage", {"rows_lost": 1}, "hit"),
        ("repair", {}, "repaired"),
        ("destroy", {}, "destroyed"),
    ):
        await game.ref(f"ship {command}", ship="Eye", **options)
        assert word in game.posts("Red")[-1].text


async def test_a_side_that_is_not_in_the_battle_gets_no_blips(game):
    await game.set_up([*PAIR, ship("Green", "Third", 9, 9)], rules="pool", settings={"blips": True})
    await game.ref("ship remove", ship="Eye", to_reserve=True)
    await game.confirm("battle start")
    await game.do(game.blue, "launch", ship="Hulk", kind="decoy", course=3, velocity=1)
    assert await game.labels(game.blue) and not await game.labels(game.red, battle="Test")


async def test_switching_active_sensors_off_reaches_a_filed_attempt(game):
    await game.start(PAIR, rules="pool", settings={"pace": "sealed"})
    await game.do(game.red, "scan", mode="active")
    await game.do(game.red, "emissions", ship="Eye", active=False)
    await game.ref("turn next")
    assert ["observer active" in row["working"] for row in game.rolls(side="Red")] == [False]


async def test_a_restored_open_table_is_announced(game):
    await game.start(PAIR)
    await game.ref("campaign settings", open_table=True)
    archive = ("a.zip", (await game.ref("campaign export")).files["campaign.zip"])
    home = game.server.guild.create_text_channel("again")
    await game.ref("campaign restore", where=home, file=archive)
    assert any("open table" in post.text for post in game.server.posts(home))


async def test_a_command_that_fails_halfway_leaves_nothing_for_the_next(game):
    await game.start(PAIR)
    assert "whole" in await game.refuse(game.referee, "ship place", ship="Eye", x=77, y=0, course=1.5)
    await game.do(game.red, "emissions", ship="Eye", active=True)
    assert "(0, 0)" in await game.do(game.red, "fleet show")


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
async def test_loading_and_dumping_a_battle_changes_no_byte(game, movement):
    await game.start(PAIR, settings={"movement": movement, "false_contacts": "every"})
    await game.ref("ship add", side="Red", name="Late", mass=1, x=90)
    await game.ref("referee plant", side="Red", x=3, y=3)
    await game.do(game.red, "move", ship="Eye", order="+1" if movement == "cinematic" else "MD1")
    await game.ref("turn next")
    await game.do(game.red, "scan", mode="active")
    [(stored,)] = await game.server.bot.database.read("SELECT state FROM battles")
    assert BATTLE.dump_json(BATTLE.validate_json(stored)) == stored


async def test_disabling_a_sensor_jammer_leaves_the_sensors_working(game):
    await game.start([ship("Red", "Eye", systems=["sensor jammer"]), PAIR[1]])
    assert "sensor jammer" in await game.ref("ship damage", ship="Eye", rows_lost=0, disabled="sensor jammer")
    await game.ref("turn next")
    assert game.rolls(side="Red")
    await game.ref("ship damage", ship="Eye", rows_lost=0, disabled="sensors")
    await game.ref("turn next")
    assert not game.rolls(side="Red")
