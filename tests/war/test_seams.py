"""Where the star map meets the battle, through slash commands and buttons."""

import pytest

from tests.support.game import Said, full_text
from tests.support.war import DAY, FREIGHTER, warship

BIG = {"mass": 120, "hull": 40, "weapons": ["12x beam-2"], "fire_controls": 3, "thrust": 6, "points": 500}
BIG |= {"sensors": "superior"}
HULK = {"mass": 300, "hull": 1, "thrust": 0, "points": 120}  # easy to hear, to catch and to kill
FACING = [warship("Red", "Ark", "Vega", "A"), warship("Blue", "Tern", "Rigel", "B")]
PEACEFUL = [warship("Red", "Ark", "Vega", "A", FREIGHTER), warship("Blue", "Tern", "Rigel", "B", FREIGHTER)]


async def attack(war, *commanders):
    for side in commanders:
        await war.do(side, "force set", force="A" if side == "Red" else "B", command=True)
    await war.move("Red", "A", "Rigel")
    await war.end_turn()


async def test_a_battle_that_no_one_commands_is_over_as_the_turn_opens_in_one_report(game, war):
    await war.refereed([warship("Red", "Ark", "Vega", "A", BIG), warship("Blue", "Tern", "Rigel", "B", HULK)])
    before = [len(game.posts(side)) for side in ("Red", "Blue", None)]
    await attack(war)
    assert [len(game.posts(side)) for side in ("Red", "Blue", None)] == [count + 1 for count in before]
    assert "You hold **Rigel**. You lost no ship." in war.news("Red") and "Seen destroyed: 1 ship" in war.news("Red")
    assert "Red holds **Rigel**. Lost: Tern." in war.news("Blue")
    assert "Fighting at **Rigel**" in game.posts()[-1].text and "Tern" not in war.seen_by("Red")
    assert (await war.press("Red", "Replay")).files["replay.gif"].startswith(b"GIF")
    assert not war.campaign.battles and "No battle" not in await war.do("Red", "standings")


async def test_one_side_fights_two_battles_in_a_turn_and_commands_one(war):
    more = [warship("Red", "Skua", "Vega", "C", BIG), warship("Blue", "Imp", "Mira", "D", HULK)]
    await war.refereed([*PEACEFUL, *more])
    await war.move("Red", "C", "Mira")
    await attack(war, "Red")
    assert "You hold **Mira**" in war.news("Red") and "commands this battle" in war.news("Red")
    assert "still being fought, by the computer for your side" in war.news("Blue")
    assert "Skua" not in await war.do("Red", "move", ship="all", order="+1")
    await war.move("Red", "C", "Deneb")
    assert "You do not command" in await war.refuse("Blue", "move", ship="Tern", order="+1", battle="Battle of Rigel")
    await war.fight("Red")
    assert all(
        "**Battle of Rigel**" in war.news(side) and "Battle of Mira" not in war.news(side) for side in war.players
    )
    assert "**C** at Mira → Deneb" in war.news("Red")


async def test_three_sides_fight_one_battle_and_two_fall_back(war):
    ships = [warship("Red", "Ark", "Vega", "A", FREIGHTER), warship("Green", "Imp", "Izar", "G", FREIGHTER)]
    await war.refereed([*ships, warship("Blue", "Tern", "Rigel", "B", FREIGHTER, points=900)], ("Red", "Blue", "Green"))
    await war.do("Blue", "force set", force="B", stance="hold")
    await war.move("Green", "G", "Rigel")
    await attack(war)
    assert "against Red and Green" in war.news("Blue") and "You hold **Rigel**" in war.news("Blue")
    assert "fell back to **Vega**" in war.news("Red") and "fell back to **Izar**" in war.news("Green")


async def test_when_both_sides_run_no_one_stays_and_the_owner_keeps_the_system(war):
    await war.refereed(PEACEFUL)
    await war.do("Red", "force set", force="A", stance="avoid")
    await war.do("Blue", "force set", force="B", stance="avoid")
    await war.move("Red", "A", "Deneb")
    await war.end_turn()
    assert "No side stayed at **Rigel**" in war.news("Red") and "**A** at Vega ·" in war.news("Red")
    assert "**B** at Altair" in war.news("Blue")
    await war.end_turn()
    assert "**Blue**: score 0 · 2 systems, 1 key" in await war.do("Red", "standings")


async def test_with_no_armed_ship_the_battle_ends_and_a_tie_goes_to_the_side_that_was_there_first(war):
    await war.refereed(PEACEFUL)
    for side, force in (("Red", "A"), ("Blue", "B")):
        await war.do(side, "force set", force=force, stance="hold")
    await attack(war)
    assert "You hold **Rigel**. You lost no ship." in war.news("Blue") and "fell back to **Vega**" in war.news("Red")


async def test_a_side_with_no_ships_left_plays_on_and_builds_again(war):
    await war.refereed(
        [warship("Red", "Ark", "Vega", "A", BIG), warship("Blue", "Tern", "Rigel", "B", HULK)], points=100
    )
    await attack(war)
    assert "**Buy** ships as your funds allow" in war.news("Blue") and "Forces" not in war.report("Blue").buttons
    assert "no force on the map" in await war.refuse("Blue", "force move", force="B", to="Deneb")
    bought = await war.choose("Blue", "Gnat", await war.press("Blue", "Buy"))
    assert "In the yard: Gnat 1" in bought
    await war.end_turn()
    assert "Gnat 1 joined **Alpha** at **Altair**" in war.news("Blue")


async def test_a_commander_whose_force_dies_is_told_and_is_back_on_the_star_map(war):
    await war.refereed([warship("Red", "Ark", "Vega", "A", BIG), warship("Blue", "Tern", "Rigel", "B", HULK)])
    await attack(war, "Blue")
    await war.fight("Blue")
    assert "Lost: Tern." in war.news("Blue") and "**B** is gone, so no player is aboard it" in war.news("Blue")
    assert "a battle that you command" in await war.refuse("Blue", "move", ship="all", order="hold")
    await war.end_turn()
    assert war.turn == 3


async def test_a_commander_fights_on_with_the_sides_other_ships_when_their_own_force_dies(game, war):
    await war.refereed([*PEACEFUL, warship("Blue", "Imp", "Rigel", "C", FREIGHTER)])
    await attack(war, "Blue")
    await game.ref("ship destroy", ship="Tern")
    assert "Imp" in await war.do("Blue", "move", ship="Imp", order="-1")
    await war.fight("Blue")
    assert "Lost: Tern." in war.news("Blue") and "**C** at" in war.news("Blue")


async def test_the_turn_waits_for_a_commanded_battle_and_closes_as_it_ends(game, war):
    await war.refereed(PEACEFUL)
    await attack(war, "Red", "Blue")
    await war.end_turn()
    assert war.turn == 2 and "Waiting for: the battle at **Rigel**" in await game.do(game.referee, "turn status")
    assert "Battle of Rigel · turn 1" in await war.do("Red", "map")
    assert "Rim War · turn 2" in await war.do("Red", "map", battle="war")
    assert "must wait until the battle ends" in await war.refuse("Red", "force form", name="X", ships="Ark")
    for command in ("battle end", "battle export", "turn undo", "battle reveal"):
        assert "not for a war" in await game.refuse(game.referee, command, battle="Battle of Rigel")
    await war.fight("Red", "Blue")
    assert war.turn == 3


async def test_a_commanded_battle_outlasts_a_restart_and_the_outage_is_not_held_against_anyone(game, war):
    await war.refereed(PEACEFUL, every="24h")
    await attack(war, "Red")
    await war.fight_a_turn("Red")
    await war.wait(0.3)
    await game.server.restart(outage=2 * DAY)
    await war.wait(0.02)
    assert war.turn == 2 and war.is_commanding("Red") and "I was offline" in game.posts()[-1].text
    await war.fight_a_turn("Red")
    assert "turn 3 of 12" in war.battle_report("Red").text
    await war.wait(0.02)
    assert not war.is_commanding("Red") and "for a third of the turn's time" in war.seen_by("Red")
    await war.wait(0.7)
    assert war.turn == 3


async def test_a_commanders_clock_runs_only_while_the_battle_waits_for_them(war):
    await war.refereed(PEACEFUL, every="24h")
    await attack(war, "Red", "Blue")
    await war.fight_a_turn("Red")
    await war.wait(0.32)
    assert war.is_commanding("Blue") and "takes it over for your side <t:" in await war.do("Blue", "turn status")
    await war.wait(0.02)
    assert war.is_commanding("Red") and not war.is_commanding("Blue")
    assert "turn 2 of 12" in war.battle_report("Red").text


async def test_everyone_is_replaced_at_three_quarters_of_the_interval(war):
    await war.refereed(
        [*PEACEFUL, warship("Green", "Imp", "Izar", "G", FREIGHTER)], ("Red", "Blue", "Green"), every="24h"
    )
    await war.do("Green", "force set", force="G", command=True)
    await war.move("Green", "G", "Rigel")
    await attack(war, "Red", "Blue")
    for slow in war.players:
        for side in war.players.keys() - {slow}:
            await war.fight_a_turn(side)
        await war.wait(0.24)
        await war.fight_a_turn(slow)
    assert all(map(war.is_commanding, war.players))
    await war.wait(0.04)
    assert not war.campaign.meetings and war.turn == 2 and "three quarters" in war.seen_by("Green")


async def test_a_commander_can_hand_over_or_concede_and_is_asked_first(war):
    await war.refereed(PEACEFUL)
    await attack(war, "Red", "Blue")
    fighting = Said([war.battle_report("Red")])
    assert "**A** fighting at Rigel" in await war.press("Red", "Star map", fighting)
    asked = await war.press("Red", "Hand over the battle", fighting)
    assert war.is_commanding("Red")
    await war.press("Red", "Confirm", asked)
    assert not war.is_commanding("Red") and "You do not command" in await war.refuse(
        "Red", "move", ship="Ark", order="+1", battle="Battle of Rigel"
    )
    await war.press("Blue", "Confirm", await war.do("Blue", "concede"))
    assert not war.campaign.meetings and "1 ship fell back to **Altair**" in war.news("Blue")
    assert "a battle that you command" in await war.refuse("Blue", "concede")


@pytest.mark.parametrize("concedes", [False, True])
async def test_a_player_who_no_longer_commands_is_offered_no_orders_for_the_battle(war, concedes):
    await war.refereed(PEACEFUL)
    await attack(war, "Red", "Blue")
    fighting = Said([war.battle_report("Red")])
    asked = await (war.do("Red", "concede") if concedes else war.press("Red", "Hand over the battle", fighting))
    done, looking = await war.press("Red", "Confirm", asked), await war.do("Red", "contacts", battle="Battle of Rigel")
    assert "Fire" not in done.messages[0].buttons
    assert list(looking.messages[0].buttons) == ["Map", "Contacts", "Star map"]
    assert "**A** fighting at Rigel" in await war.press("Red", "Star map", looking)


async def test_a_battle_on_the_last_turn_is_commanded_in_one_more_interval_and_decides_the_war(game, war):
    ships = [warship("Red", "Ark", "Vega", "A", BIG), warship("Blue", "Tern", "Rigel", "B", HULK, points=50)]
    await war.refereed(ships, turns=3, every="24h")
    await war.end_turn()
    await war.end_turn()
    await attack(war, "Red")
    assert war.campaign.at_war and "takes no more orders" in await war.refuse("Blue", "ready")
    await war.wait(0.4)
    assert not war.campaign.at_war
    assert any("**Red** wins the war" in full_text(post) for post in game.posts())


async def test_an_undo_discards_the_battles_and_the_same_orders_fight_them_again(game, war):
    await war.refereed(FACING)
    fleets = [(await war.do(side, "fleet show")).text for side in war.players]
    await attack(war)
    first = war.report("Red")
    asked = await game.ref("turn undo")
    assert "discards Battle of Rigel" in asked
    await game.press(game.referee, asked.messages[0], "Confirm")
    assert war.turn == 1 and (await war.do("Blue", "fleet show")).text == fleets[1]
    assert any("Void" in post.text and "Battle of Rigel" in post.text for post in game.posts("Red"))
    assert "**A** at Vega → Rigel" in war.news("Red") and "Replay" not in war.report("Red").buttons
    await game.ref("turn next")
    assert war.news("Red").text.split("Deadline")[0] == first.text.split("Deadline")[0]


async def test_an_undo_during_a_commanded_battle_gives_every_ship_back_once(game, war):
    await war.refereed(PEACEFUL)
    await attack(war, "Red")
    await war.fight_a_turn("Red")
    await game.confirm("turn undo")
    assert not war.campaign.meetings and (await war.do("Red", "fleet show")).text.count("Ark") == 1
    await war.wait(5)
    assert war.turn == 1
    await game.ref("turn next")
    assert war.is_commanding("Red") and "turn 1 of 12" in war.battle_report("Red").text
