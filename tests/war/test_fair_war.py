"""What a player might try in a war to gain by anything but playing, and second thoughts."""

import pytest

from tests.support.club import Club, fleet_of
from tests.support.war import DAY, FREIGHTER, star_map, warship

FACING = [warship("Red", "Ark", "Vega", "A", FREIGHTER), warship("Blue", "Tern", "Rigel", "B", FREIGHTER)]


async def confirmed(game, member, command, **options):
    return await game.press(member, (await game.do(member, command, **options)).messages[0], "Confirm")


async def test_a_newcomer_is_told_of_the_ships_that_a_side_gained_in_a_war(game):
    club = await Club(game).found("Red", budget=500)
    await club.do("Red", "side add", name="Dummy")
    await club.confirm("Red", "war open", points=5000)
    await club.do("Red", "fleet buy", design="Gnat", count=10)
    funds = int((await club.do("Red", "fleet show")).text.split("Funds: ")[1].split()[0])
    await club.do("Red", "ready")
    await club.confirm("Red", "war end")
    await club.do("Red", "side join", side="Dummy", player=game.blue)
    assert f"+{5000 - funds} points so far" in club.offer().text


async def test_a_players_illegal_design_stays_out_and_a_war_that_is_called_off_changes_nothing(game):
    await game.ref("campaign create", name="Rim War")
    for side in ("Red", "Blue"):
        await game.ref("side add", name=side)
    await game.ref("side join", side="Red", player=game.red)
    await game.do(game.red, "fleet import", file=("f.csv", b"name,mass,hull,points\nMonster,50,200,1\nTiny,20,4,1\n"))
    await game.confirm("war open", points=100)
    fleet = await game.do(game.red, "fleet show")
    assert "Monster" not in fleet and "Tiny, 1 point" not in fleet and "Tiny" in fleet
    assert "Set aside until the war ends: 1 ship" in game.posts("Red")[-1].text
    await game.confirm("war end")
    assert "Removed: Monster and Tiny" in await confirmed(game, game.red, "fleet remove", ship="Monster, Tiny")


async def test_a_side_that_is_gone_keeps_its_reserve_out_of_a_war_that_it_did_not_agree_to(game):
    club = await Club(game).found()
    await club.do("Blue", "fleet import", file=fleet_of("Nightjar"))
    await club.wait(16, present=["Red"])
    await club.confirm("Red", "war open")
    assert "Nightjar" not in await club.do("Blue", "fleet show")
    await club.agree(["Red", "Blue"], "war end")
    assert "Nightjar" in await club.do("Blue", "fleet show")


async def test_no_one_takes_a_second_seat_or_leaves_a_war_with_no_person(game, war):
    await war.open(game.red, sides=2)
    [own], [other] = war.players, {"Red", "Blue"} - {*war.players}
    assert "knows another side's secrets" in await war.refuse(own, "side join", side=other, player=game.red)
    assert "only person" in await war.refuse(own, "side leave", player=game.red)


async def test_with_a_referee_a_side_hands_itself_over_and_the_way_back_works_as_written(war):
    await war.refereed(FACING)
    await war.do("Red", "side computer", side="Red")
    assert "`/side computer side:Red level:off` takes it back" in await war.do("Red", "war status")
    assert "Only a referee" in await war.refuse("Red", "side computer", side="Blue")
    await war.do("Red", "side computer", side="Red", level="off")
    assert "Next: move your forces" in await war.do("Red", "war status")


async def test_a_referee_who_plays_can_command(game, war):
    await war.refereed(FACING)
    await game.ref("side join", side="Red", player=game.referee)
    await game.ref("force set", force="A", command=True)
    await game.ref("force move", force="A", to="Rigel")
    await game.ref("turn next")
    assert war.campaign.is_commanding(game.referee.id)


async def meet(war):
    await war.do("Red", "force set", force="A", command=True)
    await war.move("Red", "A", "Rigel")
    await war.end_turn()


async def test_a_commander_is_told_the_allowance_of_the_deadline_as_it_now_is(game, war):
    await war.refereed(FACING)
    await meet(war)
    await game.env.advance_time(DAY / 2)
    await game.ref("turn deadline", when="6h")
    assert "waited 2 hours in all" in await war.do("Red", "war status")
    assert "no deadline of their own" in await game.refuse(
        game.referee, "turn deadline", battle="Battle of Rigel", when="1h"
    )


async def test_a_ready_that_was_meant_for_a_battle_does_not_end_the_wars_turn_unasked(war):
    await war.refereed(FACING)
    await meet(war)
    assert "**A** fighting at Rigel" in await war.do("Red", "fleet show", battle="war")
    await war.end_turn("Blue")
    await war.wait(1)
    asked = await war.do("Red", "ready")
    assert war.turn == 2
    await war.press("Red", "Confirm", asked)
    assert war.turn == 3


async def test_an_undo_puts_a_commander_back_aboard_a_force_that_was_lost(game, war):
    await war.refereed(FACING)
    await meet(war)
    await game.ref("ship destroy", ship="Ark")
    await game.confirm("turn undo")
    assert "you are aboard" in await war.do("Red", "war status")


async def test_someone_who_has_joined_can_see_the_notice_and_its_map(game, war):
    await game.do(game.red, "war open", map=star_map(seed=None))
    await game.press(game.blue, war.notice(), "Join")
    assert "map.png" in war.notice().files and "waits for its opener" in await game.do(game.blue, "games")
    assert "has not started yet" in await game.refuse(game.blue, "standings")
    assert "Leave" in (await game.do(game.blue, "war status")).messages[0].buttons


async def test_the_first_turns_suggest_button_does_not_spend_a_later_turns_funds(game, war):
    first = await war.open(game.red, sides=2)
    await war.buy_fleets()
    assert "earlier turn" in await game.press(game.red, first.messages[0], "Suggest a fleet")


async def test_a_war_calls_off_a_draft_that_no_one_else_may_discard(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.do("Green", "battle create", name="Roadblock", sides="Green")
    assert "Only the sides" in await club.refuse("Red", "battle discard", battle="Roadblock")
    await club.do("Red", "war open")
    assert "calls off Roadblock" in club.questions("Green")[-1].text
    await club.answer("Green")
    assert "that is done" in await club.answer("Blue")


@pytest.mark.parametrize("sells_first", [False, True])
async def test_selling_a_fleet_just_before_a_war_gains_nothing(game, sells_first):
    club = await Club(game).found("Red", budget=500)
    await club.do("Red", "side add", name="Dummy")
    await club.do("Red", "fleet buy", design="Gnat", name="Midge")
    if sells_first:
        await club.confirm("Red", "fleet remove", ship="Midge")
    assert "The computer plays Dummy" in await club.do("Red", "war open")
    await club.confirm("Red", "war open")
    if sells_first:
        await club.do("Red", "fleet buy", design="Gnat", name="Midge")
    await club.do("Red", "ready")
    await club.confirm("Red", "war end")
    fleet = await club.do("Red", "fleet show")
    assert "Midge" in fleet and "Funds: 500 points" in fleet


async def test_an_offer_of_a_seat_from_before_a_war_can_be_taken_up_during_it(game):
    club, newcomer = await Club(game).found(), game.server.add_member("green")
    await club.do("Red", "side add", name="Green")
    await club.do("Red", "side join", side="Green", player=newcomer)
    await club.agree(["Red", "Blue"], "war open")
    assert "waits for Blue, until" in await game.press(newcomer, club.offer(), "Accept")
    assert "that is done" in await club.answer("Blue")


async def test_a_side_that_is_gone_does_not_hold_up_the_consent_of_a_war(game):
    club = await Club(game).found()
    await club.agree(["Red", "Blue"], "war open", every="7 days")
    await club.wait(8, present=["Red"])
    assert "waits for Blue" in await club.do("Red", "war end")
    await club.wait(8, present=["Red"])
    assert "is gone. The others may change the deadline, end the war" in club.seen_by("Red")
    assert "The war has ended" in await club.confirm("Red", "war end")


async def test_after_a_war_its_buttons_buy_nothing_and_the_status_gives_its_result(game):
    club = await Club(game).found()
    await club.agree(["Red", "Blue"], "war open")
    report = next(post for post in game.posts("Blue") if "Suggest a fleet" in post.buttons)
    await club.agree(["Red", "Blue"], "war end")
    assert "war that has ended" in await game.press(game.blue, report, "Suggest a fleet")
    assert "ended early" in await club.do("Blue", "turn status") and "war is over" in await club.do("Blue", "help")


async def test_a_datalink_is_capped_in_a_wars_battle(war):
    await war.refereed(FACING, rules="pool")
    await war.do("Red", "force set", force="A", command=True)
    await war.do("Red", "force move", force="A", to="Rigel")
    await war.end_turn()
    assert "`capped_nets`: true" in await war.do("Red", "rules", topic="settings")


async def test_no_side_is_asked_to_agree_to_a_seat_that_cannot_be_taken(game, war):
    await war.open(game.red, game.blue, sides=2)
    guest, offers = game.server.add_member("guest"), []
    for side in war.players:
        await war.do(side, "side join", side=side, player=guest)
        offers.append(next(post for post in reversed([*game.posts(), *game.dms(guest)]) if "Accept" in post.buttons))
    await game.press(guest, offers[1], "Accept")
    assert "cannot take this seat" in await game.press(guest, offers[0], "Accept")


async def test_a_side_that_sells_its_whole_fleet_is_no_longer_ready(war):
    await war.refereed(begin=False)
    for side in ("Red", "Blue"):
        await war.do(side, "fleet buy", design="Mallet")
    await war.do("Red", "ready")
    await war.do("Red", "fleet remove", ship="all")
    await war.do("Blue", "ready")
    assert war.turn == 0


async def test_the_shipyard_does_not_call_new_ships_the_whole_fleet_and_a_squadron_can_become_a_force(game, war):
    await war.refereed([warship("Red", name, "Sol", "A") for name in ("Ann", "Bob", "Cub")], begin=False)
    assert "**Bought so far**: 1 ship" in await war.do("Red", "fleet buy", design="Mallet")
    await game.ref("turn next")
    await war.do("Red", "squadron form", name="Pack", ships="Ann, Bob")
    assert "**Van** at Sol · 2 ships" in await war.do("Red", "force form", name="Van", ships="pack")
