"""With no referee, a side gains nothing by choosing its moment."""

import re

import pytest

from tests.support.club import ARMED, SHIPS, Club, fleet_of
from tests.support.game import full_text, ship

THREE = [*SHIPS, ship("Green", "Wren", 400, 400, **ARMED)]
SIDES = ["Red", "Blue", "Green"]


@pytest.fixture
async def three(game):
    club = await Club(game).found(*SIDES)
    await club.draft_scenario(ships=THREE)
    return club


async def deadline(club):
    return re.search(r"<t:(\d+)", (await club.do("Red", "turn status")).text)[1]


@pytest.mark.parametrize("concedes_first", [True, False])
async def test_a_battle_left_to_the_computer_goes_on_for_a_side_that_has_conceded(three, concedes_first):
    await three.agree(SIDES, "battle start")
    if concedes_first:
        await three.confirm("Red", "concede")
    for side in ("Blue", "Green"):
        await three.do(side, "side computer", side=side)
    await three.wait(8, SIDES)
    assert await three.turn() == 2
    if not concedes_first:
        await three.confirm("Red", "concede")
    await three.wait(8, SIDES)
    assert await three.turn() == 3


async def test_handing_a_side_over_and_back_wins_no_time(club):
    await club.fight()
    before = await deadline(club)
    await club.wait(6, ["Red", "Blue"])
    await club.do("Blue", "side computer", side="Blue")
    await club.do("Blue", "side computer", side="Blue", level="off")
    assert await deadline(club) == before


@pytest.mark.parametrize("command", ["campaign delete", "campaign referee", "campaign settings"])
async def test_an_agreement_cannot_be_kept_for_a_later_battle(game, club, command):
    options = {"campaign referee": {"user": game.blue}, "campaign settings": {"open_table": True}}
    await club.do("Red", command, **options.get(command, {}))
    assert club.questions("Blue")
    await club.fight()
    assert not club.questions("Blue") and not game.server.bot.directory.campaigns[1].proposals


@pytest.mark.parametrize("command", ["campaign delete", "campaign referee", "campaign settings"])
async def test_an_agreement_cannot_be_kept_for_a_later_turn(game, club, command):
    options = {"campaign referee": {"user": game.blue}, "campaign settings": {"open_table": True}}
    await club.fight()
    await club.do("Red", command, **options.get(command, {}))
    assert club.questions("Blue")
    await club.play_turn()
    assert not club.questions("Blue") and not game.server.bot.directory.campaigns[1].proposals


async def test_no_deadline_is_announced_for_a_battle_that_a_concession_ends(game):
    await game.do(game.referee, "practice", example="three-flags")
    await game.press(game.referee, (await game.do(game.referee, "concede")).messages[0], "Confirm")
    told = "\n".join(map(full_text, game.dms()))
    assert "has ended" in told and "Deadline" not in told


async def test_a_side_that_has_conceded_takes_no_share_of_a_later_concession(three):
    await three.agree(SIDES, "battle start")
    for side in ("Green", "Blue"):
        await three.confirm(side, "concede")
    assert re.search(r"Score: Red [1-9]\d*, \w+ 0, \w+ 0", three.seen_by("Red").replace("*", ""))


async def test_an_undo_says_that_it_takes_back_the_terms_agreed_on_that_turn(club):
    await club.fight()
    await club.play_turn()
    await club.agree(["Red", "Blue"], "battle set", last_turn=5)
    assert "any change to the battle's settings" in await club.do("Blue", "turn undo")
    await club.answer("Red")
    assert "turn 1 of 20" in await club.do("Red", "turn status")


@pytest.mark.parametrize("is_restored", [True, False])
async def test_a_drafts_ships_are_still_made_once_there_is_a_referee(game, club, is_restored):
    await club.do("Blue", "fleet import", file=fleet_of("Marten"))
    await club.draft_scenario()
    if is_restored:
        await club.agree(["Red", "Blue"], "campaign export")
        [archive] = next(post.files for post in reversed(game.posts("Red") + game.dms()) if post.files).items()
        await club.agree(["Red", "Blue"], "campaign delete")
        await game.ref("campaign restore", file=archive)
    else:
        await club.agree(["Red", "Blue"], "campaign referee", user=game.referee)
    await game.ref("battle start")
    truth = await game.ref("referee view")
    assert "Lantern" in truth and "Marten" in truth
    assert "Marten 2" in await game.do(game.blue, "fleet show")


async def test_a_war_charges_the_rest_of_the_price_of_a_ship_that_was_bought_for_less(game):
    club = await Club(game).found(budget=1000, prices="stated")
    await club.do("Blue", "fleet import", file=("fleet.csv", b"name,mass,hull,points\nHulk,77,9,1"))
    await club.agree(["Red", "Blue"], "campaign settings", prices="book")
    await club.do("Red", "fleet import", file=fleet_of("Hulk"))
    assert "the rest comes out of its funds" in await club.do("Red", "war open", points=400)
    await club.answer("Blue")
    for side in ("Red", "Blue"):
        await club.do(side, "ready")
    await club.agree(["Red", "Blue"], "war end")
    assert all(["Funds: 1000 points" in await club.do(side, "fleet show") for side in ("Red", "Blue")])
