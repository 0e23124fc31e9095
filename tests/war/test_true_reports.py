"""A war's reports and history claim no more than is so, even in its rarer moments."""

import pytest

from bot.engine.campaign.upkeep import run
from bot.model.campaign import Caller
from bot.model.war.actions import CallWarTurn, EndWar, GiveSystem, MoveForce, PlaceForce, RingWar, SetForce
from bot.model.war.staff import BattleResult, Learned, WarNote
from bot.picture.war.news import WarReport
from bot.render.player.war import reports
from bot.render.referee.war.history import history
from tests.support.war import FREIGHTER, SYSTEMS, THIRD_HOME, Sandtable, star_map, warship
from tests.support.war_records import Waged

# No ship here has a weapon, so no test depends on the dice of a battle.
UNARMED = [
    warship("Red", "Lamb", "Vega", "Flock", FREIGHTER),
    warship("Red", "Ewe", "Vega", "Flock", FREIGHTER),
    warship("Blue", "Ox", "Rigel", "Herd", FREIGHTER),
]


def report_in(events, side):
    event = next(one for one in events if isinstance(one, WarReport) and one.picture.side == side)
    return reports.report(event).text


def command_a_battle(table):
    table.do("Red", SetForce(force="Flock", command=True))
    table.move("Red", "Flock", "Rigel")
    return table.do(None, CallWarTurn())


def test_a_ship_that_was_only_missed_is_not_damaged():
    table = Sandtable(UNARMED)
    command_a_battle(table)
    battle = table.world.battle(table.war.meetings[0].number)
    battle.damage_by = {ship.id: {"Blue": int(ship.name == "Ewe")} for ship in battle.forces["Red"].ships}
    table.close()

    assert table.picture("Red").staff.results[0].damaged == ["Ewe"]


@pytest.mark.parametrize(
    ("kills", "words"),
    [
        ([{}], "1 ship or decoy."),
        ([{"apparent_mass": 50}, {}], "2 ships or decoys."),
        ([{"mass": 50}, {"ship_class": "Tug"}], "2 ships (Tug, and 1 of unknown class)."),
        ([{"ship_class": "Tug"}, {}], "1 ship (Tug), and 1 more that may have been a decoy."),
    ],
)
def test_a_kill_that_may_have_been_a_decoy_is_not_called_a_ship(kills, words):
    learned = {f"A{n}": Learned({"kind": "ship", **facts}, destroyed=True) for n, facts in enumerate(kills)}
    result = BattleResult(1, "Battle of Rigel", "Rigel", 1, ["Blue"], is_over=True, learned=learned)

    assert reports.battle(Sandtable(UNARMED).picture("Red"), result)[1].endswith(f"Seen destroyed: {words}")


def test_a_ship_that_was_found_twice_is_not_counted_twice():
    learned = {label: Learned({"kind": "ship", "ship_class": "Tug"}) for label in ("A1", "B2")}
    result = BattleResult(1, "Battle of Rigel", "Rigel", 1, ["Blue"], is_over=True, learned=learned)

    assert reports.battle(Sandtable(UNARMED).picture("Red"), result)[1].endswith("Classes seen: Tug.")


def test_a_commander_is_told_a_round_allowance_when_the_turn_opens_between_two_seconds():
    table = Sandtable(UNARMED)
    table.world.now = 100.4

    assert "once it has waited 16 hours in all" in report_in(command_a_battle(table), "Red")


def test_ships_that_were_heard_where_others_then_fought_are_said_to_be_from_before():
    table = Sandtable(UNARMED, ("Red", "Blue", "Green"))
    table.do(None, PlaceForce(side="Blue", force="Herd", system="Deneb"))
    table.do(None, GiveSystem(system="Rigel", side="Green"))
    table.move("Red", "Flock", "Rigel")
    table.move("Blue", "Herd", "Rigel")
    [line] = [line for line in report_in(table.do(None, CallWarTurn()), "Green").splitlines() if "(yours)" in line]

    assert line.startswith("📡 **Rigel**") and line.endswith(", before the fighting")


def test_the_last_report_has_no_deadline_and_threatens_nothing():
    table = Sandtable(UNARMED, turns=3)
    table.close(2)
    table.world.now = table.board.due_at
    text = report_in((event for step in run(table.world, Caller(), RingWar()) for event in step.events), "Red")

    assert "Your side did nothing last turn" in text and "That was the last turn." in text
    assert "Deadline" not in text and "After another such turn" not in text


def test_a_side_is_not_advised_of_what_can_no_longer_happen():
    table = Sandtable(UNARMED)
    picture = table.picture("Red")
    picture.staff.notes = [WarNote("warned"), WarNote("ashore", "Van")]
    advice = "After another such turn", "puts you aboard another"
    assert all(words in reports.report(WarReport(picture)).text for words in advice)

    picture.staff.forces, table.board.computers = [], ["Red"]
    assert not any(words in reports.report(WarReport(picture)).text for words in advice)


async def test_a_war_played_alone_publishes_its_seeds_hash_at_the_start(war, game):
    await war.open(game.red, turns=3, points=100, map=star_map(seed=None))
    [first] = game.dms(game.red)
    await game.press(game.red, (await game.do(game.red, "war end")).messages[0], "Confirm")

    published = first.text.rpartition("SHA-256 of the dice seed: ")[2]
    assert f"published at the start: {published}" in game.dms(game.red)[-2].text


@pytest.mark.parametrize("points", [60, 120])
def test_a_victor_has_too_little_left_only_by_what_the_battle_left_it(points):
    waged = Waged([warship("Red", "Lamb", "Vega", "Flock", FREIGHTER, points=points), UNARMED[2] | {"system": "Deneb"}])
    waged.close()
    for side, force, stance in (("Red", "Flock", "hold"), ("Blue", "Herd", "avoid")):
        waged.do(SetForce(force=force, stance=stance), side)
        waged.do(MoveForce(force=force, to="Rigel"), side)
    waged.close()
    waged.do(PlaceForce(side="Red", force="Flock", system="Sol"))
    waged.close(2)

    assert ("too little left there" in history(waged.past)) == (points == 60)


def test_prizes_from_two_sides_are_told_apart():
    ships = [warship("Red", name, name, name, FREIGHTER) for name in ("Vega", "Mira")]
    ids, systems = ("Red", "Blue", "Green"), [*SYSTEMS, THIRD_HOME]
    waged = Waged(ships, ids=ids, systems=systems, owners={"Vega": "Blue", "Mira": "Green"})
    waged.close(2)
    waged.do(EndWar())

    assert "Red took Mira from Green, and Vega from Blue." in history(waged.past)


def test_a_system_that_is_given_during_the_last_battles_and_then_captured_changes_hands_twice():
    waged = Waged([*UNARMED, warship("Blue", "Bull", "Mira", "Guard", FREIGHTER)])
    waged.close(3)
    waged.do(MoveForce(force="Flock", to="Rigel"), "Red")
    waged.world.campaign.side("Red").aboard = {2: "Flock"}
    waged.close()
    waged.do(GiveSystem(system="Mira", side="Red"))
    waged.close()

    last = history(waged.past).partition("## The last battles")[2]
    assert "The referee gave Mira to Red." in last and "Blue took Mira from Red" in last
