"""Deadlines, and sides that stay away."""

import pytest


@pytest.fixture
async def pair(game, war):
    await war.open(game.red, game.blue, sides=3, every="24h")
    await war.buy_fleets()
    return list(war.players)


async def test_a_silent_side_is_reminded_warned_played_by_the_computer_and_comes_back_with_an_order(game, war, pair):
    silent, keen = pair
    await war.end_turn(keen)
    await war.wait(0.8)
    assert "is not ready" in war.inbox(silent)[-1].text and "is not ready" not in war.seen_by(keen)
    await war.wait(0.21)
    assert war.turn == 2 and "did nothing last turn" in war.news(silent) and "did nothing" not in war.seen_by(keen)
    await war.end_turn(keen)
    await war.wait(1.01)
    assert "Give any order to take it back" in war.news(silent) and "away for two turns" in war.seen_by(keen)
    await war.end_turn(keen)
    assert war.turn == 4
    await war.press(silent, "Map")
    assert silent in (await war.do(keen, "turn status")).text.split("The computer plays")[1]
    await war.choose(silent, "Alpha →")
    await war.end_turn(keen)
    assert war.turn == 4 and f"**{silent}** is back" in game.posts()[-1].text


async def test_any_press_counts_as_being_there_and_standing_orders_carry_on(war, pair):
    looker, keen = pair
    await war.choose(looker, "Alpha →")
    for _ in range(3):
        await war.press(looker, "Contacts")
        await war.end_turn(keen)
        await war.wait(1.01)
    assert war.turn == 4 and "did nothing" not in war.seen_by(looker) and "reached" in war.seen_by(looker)


async def test_the_war_pauses_when_no_person_would_be_left_and_goes_on_when_one_is_back(game, war, pair):
    await war.wait(9)
    assert war.turn == 2 and "the war has paused" in game.posts()[-1].text
    await war.do(pair[0], "map")
    assert "the war goes on" in game.posts()[-1].text
    await war.wait(0.9)
    assert war.turn == 2
    await war.wait(0.2)
    assert war.turn == 3


async def test_a_side_hands_itself_to_the_computer_and_a_war_with_no_person_does_not_run_away(war, pair):
    for side in pair:
        await war.do(side, "side computer", side=side)
    await war.wait(5)
    assert war.turn == 1
    assert "It waits for" in await war.do(pair[0], "side computer", side=pair[1], level="off")
    await war.do(pair[0], "side computer", side=pair[0], level="off")
    await war.end_turn(pair[0])
    assert war.turn == 2


async def test_a_stand_in_needs_no_other_sides_consent_and_there_is_no_forfeit_or_undo(game, war, pair):
    side, friend = pair[0], game.server.add_member("friend")
    await war.do(side, "side join", side=side, player=friend)
    await game.press(friend, next(post for post in reversed(game.posts()) if "Accept" in post.buttons), "Accept")
    assert "Alpha" in await game.do(friend, "war status")
    assert "not for a war" in await war.refuse(side, "turn forfeit", side=pair[1])
    assert "no referee" in await war.refuse(side, "turn undo") and "no referee" in await war.refuse(side, "turn next")


async def test_a_button_or_a_ready_meant_for_the_last_turn_does_not_land_on_the_next(war, pair):
    old = war.report(pair[0])
    await war.end_turn(pair[1])
    await war.wait(1.0001)
    assert "is from turn 1" in await war.game.press(war.players[pair[0]], old, "Ready")


async def test_the_deadline_changes_only_by_consent(game, war, pair):
    await war.do(pair[0], "turn deadline", when="1h")
    await war.wait(0.1)
    assert war.turn == 1
    await war.do(pair[0], "turn deadline", when="2h")
    await game.press(war.players[pair[1]], war.inbox(pair[1])[-1], "Agree")
    await war.wait(0.1)
    assert war.turn == 2


async def test_taking_a_side_back_does_not_close_the_turn_before_its_orders(game, war):
    await war.open(game.red)
    await war.buy_fleets()
    [side] = war.players
    await war.do(side, "side computer", side=side)
    await war.do(side, "ready")
    await war.do(side, "side computer", side=side, level="off")
    assert war.turn == 1
