"""A club with no referee plays one thing after another."""

import pytest

from bot.delivery.addressing import SIDE
from tests.support.club import Club, fleet_of
from tests.support.war import FREIGHTER, War, warship


async def test_a_side_that_stays_out_agrees_to_an_example_without_deploying(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.do("Red", "battle create", name="Test", example="meeting-engagement")
    await club.agree(["Red", "Blue", "Green"], "battle start")
    assert await club.turn() == 1


async def test_a_side_that_stays_out_agrees_to_a_battle_against_the_computer(game):
    club = await Club(game).found("Red", "Blue", "Green")
    for side in ("Red", "Green"):
        await club.do(side, "fleet import", file=fleet_of("Hulk"))
    await club.do("Green", "side computer", side="Green")
    await club.do("Red", "battle create", name="Test", sides="Red, Green")
    await club.deploy("Red", "Test")
    await club.agree(["Red", "Blue", "Green"], "battle start")
    assert await club.turn() == 1


async def test_an_example_starts_again_only_when_its_first_battle_has_ended(club):
    await club.do("Red", "battle create", name="One", example="convoy-run")
    await club.agree(["Red", "Blue"], "battle start")
    await club.do("Red", "battle create", name="Test", example="convoy-run")
    assert "when that one has ended" in await club.refuse("Red", "battle start")
    await club.agree(["Red", "Blue"], "battle end", battle="One")
    await club.agree(["Red", "Blue"], "battle start")
    assert await club.turn() == 1


async def test_a_fighting_ship_that_gives_up_its_name_is_not_said_to_be_changed_by_a_referee(club):
    await club.do("Red", "battle create", name="One", sides="Red, Blue")
    for side, name in ("Red", "Lantern"), ("Blue", "Foe"):
        await club.do(side, "fleet import", file=fleet_of(name))
        await club.deploy(side, "One")
    await club.agree(["Red", "Blue"], "battle start")
    await club.draft_scenario()
    await club.agree(["Red", "Blue"], "battle start")
    assert "is now Lantern 2" in club.seen_by("Red") and "The referee has" not in club.seen_by("Red")


async def test_an_example_says_which_name_it_needs_and_the_way_to_it_works(club):
    await club.fight()
    await club.do("Blue", "side rename", side="Blue", name="Navy")
    assert "a side called Blue" in await club.refuse("Red", "battle create", name="Two", example="picket-line")
    await club.do("Blue", "side rename", side="Navy", name="Blue")
    await club.do("Red", "battle create", name="Two", example="picket-line")


async def test_standings_keep_each_wars_winner_under_its_present_name(game):
    war = await War(game).refereed(
        [warship("Red", "Ark 1", "Rigel", "A", FREIGHTER), warship("Blue", "Tern", "Altair", "B", FREIGHTER)], turns=3
    )
    await game.ref("turn next")
    await game.ref("turn next")
    await game.confirm("turn next")
    await game.ref("side rename", side="Red", name="Navy")
    assert "**Navy**: score" in await game.ref("standings")
    await game.confirm("war open", points=100)
    assert "War 1 was won by Navy." in await game.ref("standings")
    await game.ref("side funds", side="Navy", add=200)
    await war.do("Red", "fleet import", file=fleet_of("Ark 1"), where=game.channel("Navy"))
    await game.ref("turn next")
    await game.confirm("war end")
    fleet = await game.ref("ship show")
    assert "Ark 2" in fleet and "Ark 1 2" not in fleet


async def test_nothing_is_left_waiting_for_a_side_that_agreed_to_its_own_removal(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.agree(["Red", "Blue", "Green"], "side remove", side="Green")
    [campaign] = game.server.bot.directory.campaigns
    assert not await game.server.bot.outbox.store.waiting(campaign, SIDE + "Green", 0, -1)


@pytest.mark.parametrize(
    ("state", "power"),
    [("idle", "change the terms"), ("fighting", "make it concede"), ("lent", "change a deadline without")],
)
async def test_the_notice_that_a_side_is_gone_offers_only_what_can_be_done(club, state, power):
    if state != "idle":
        await club.fight()
    if state == "lent":
        await club.do("Blue", "side computer", side="Blue")
    await club.wait(16, present=["Red"])
    assert f"**Blue** is gone. The others may {power}" in club.seen_by("Red")


async def test_a_side_that_has_conceded_gets_no_draw_and_once_gone_holds_no_one_up(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.fight("Test", "Red", "Blue", "Green")
    await club.confirm("Green", "concede")
    await club.do("Green", "side computer", side="Green")
    await club.wait(16, present=["Red", "Blue"])
    await club.agree(["Red", "Blue"], "battle end")
    standings = await club.do("Red", "standings")
    assert "**Red**: 1 battle, 0 wins, 1 draw" in standings and "**Green**: 1 battle, 0 wins, 0 points" in standings


async def test_a_side_outside_the_battle_is_not_told_that_there_is_none(game):
    club = await Club(game).found("Red", "Blue", "Green")
    assert "Try `/battle create name:First`" in await club.refuse("Green", "battle start")
    await club.fight("Test", "Red", "Blue")
    assert "Your side is in no battle now" in await club.do("Green", "help")


async def test_a_computer_side_with_no_ships_is_not_told_to_deploy(game):
    club = await Club(game).found()
    await club.do("Blue", "side computer", side="Blue")
    await club.do("Red", "battle create", name="Test")
    await club.do("Red", "fleet import", file=fleet_of("Hulk"))
    await club.deploy("Red", "Test")
    await club.do("Red", "battle start")
    assert "The computer has no ships of **Blue**" in await club.answer("Blue")
