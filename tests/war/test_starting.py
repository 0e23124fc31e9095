"""A war's notice, its terms and its first fleets; and a war inside a campaign."""

import pytest

from tests.support.club import Club, fleet_of
from tests.support.taps import menus
from tests.support.war import SYSTEMS, star_map, warship


async def test_alone_it_takes_three_presses_to_the_first_turn_and_nothing_more_is_posted(game, war):
    opened = await game.do(game.red, "war open")
    first = await game.press(game.red, opened.messages[0], "Start")
    fleet = await game.press(game.red, first.messages[0], "Suggest a fleet")
    assert "Turn 1 has opened" in await game.press(game.red, fleet.messages[0], "Ready")
    report = game.dms(game.red)[-1]
    assert "turn 1 of 12" in report.text and "map.png" in report.files and "💡" in report.text
    assert "Deadline" not in report.text and [post.buttons for post in game.posts()] == [[]]


async def test_a_turn_that_redirects_three_forces_and_buys_a_ship_takes_six_presses(war):
    await war.refereed([warship("Red", f"S{n}", "Sol", name) for n, name in enumerate("ABC")])
    said = None
    for label in ("A → Rigel", "B → Mira", "C → Vega"):
        said = await war.choose("Red", label, said)
    said = await war.choose("Red", "Gnat", await war.press("Red", "Buy", said))
    said = await war.press("Red", "Ready", said)
    assert all(
        words in said for words in ("Sol → Vega → Rigel", "Sol → Vega → Mira", "In the yard: Gnat 1", "You are ready")
    )


async def test_friends_join_and_leave_and_only_the_opener_starts(game, war):
    third = game.server.add_member("third")
    await game.do(game.red, "war open", sides=2, turns=6)
    await game.do(game.red, "war open", sides=2, turns=9)
    assert len(game.server.bot.directory.campaigns) == 1 and "9 turns" in war.notice().text
    await game.press(game.blue, war.notice(), "Join")
    assert "its terms are fixed" in await game.refuse(game.red, "war open", turns=4)
    assert "joined already" in await game.press(game.blue, war.notice(), "Join")
    assert "seats are taken" in await game.press(third, war.notice(), "Join")
    assert "who opened this war" in await game.press(game.blue, war.notice(), "Start")
    await game.press(game.blue, war.notice(), "Leave")
    await game.press(third, war.notice(), "Join")
    notice = war.notice()
    await game.press(game.red, notice, "Start")
    assert sorted(player for side in war.campaign.sides for player in side.players) == sorted([game.red.id, third.id])
    assert "The war has begun" in game.posts()[-1].text and "Deadline" in game.dms(third)[-1].text
    assert not game.dms(game.blue)


async def test_seats_are_drawn_by_lot(game, war):
    seats = set()
    for n in range(12):
        await war.open(game.server.add_member(f"p{n}"), sides=6)
        seats |= set(war.players)
    assert len(seats) > 1


async def test_a_notice_lapses_in_three_days_or_goes_with_its_opener(game, war):
    await game.do(game.red, "war open")
    await war.wait(3.1)
    assert not game.server.bot.directory.campaigns and (await game.press(game.blue, war.notice(), "Join")).refused
    await game.do(game.red, "war open")
    await game.press(game.blue, war.notice(), "Join")
    await game.press(game.red, war.notice(), "Leave")
    assert not game.server.bot.directory.campaigns and game.blue.mention in game.posts()[-1].text


async def test_a_person_is_in_three_wars_at_most_and_can_end_one(game, war):
    for _ in range(3):
        await war.open(game.red, sides=2)
    assert "which is the limit" in await game.refuse(game.red, "war open")
    await game.press(game.red, (await game.do(game.red, "war end")).messages[0], "Confirm")
    await game.do(game.red, "war open")


async def test_a_spectator_follows_the_war_where_it_was_opened(game, war):
    await war.open(game.red, game.blue, sides=3)
    await war.buy_fleets()
    watcher = game.server.add_member("watcher")
    assert "shows no forces" in await game.do(watcher, "map") and "score 0" in await game.do(watcher, "standings")
    for command in ("turn status", "war status"):
        assert "turn 1 of 12" in await game.do(watcher, command)
    assert "in no campaign" in await game.refuse(watcher, "contacts")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"every": "5 minutes"}, "from 10 minutes to a week"),
        ({"map": star_map()}, "may not have `seed`"),
        ({"map": star_map([warship("Red", "Ark", "Sol")], seed=None)}, "may not have `seed`"),
        ({"map": star_map(seed=None), "sides": 3}, "homes for 2 sides"),
        ({"map": star_map(systems=[*SYSTEMS, {"name": "Lost", "x": 9, "y": 9, "lanes": ["Nowhere"]}])}, "Nowhere"),
    ],
)
async def test_bad_terms_are_refused_with_nothing_posted(game, options, words):
    assert words in await game.refuse(game.red, "war open", **options)
    assert not game.posts() and not game.server.bot.directory.campaigns


async def test_a_map_file_is_shown_with_the_notice_and_names_the_sides(game, war):
    await war.open(game.red, map=star_map(seed=None))
    assert "map.png" in game.posts()[0].files and [side.name for side in war.campaign.sides] == ["Red", "Blue"]


async def test_no_side_is_ready_with_no_fleet_and_the_computer_buys_for_one_at_the_deadline(game, war):
    await war.open(game.red, game.blue, sides=2)
    idle, keen = war.players
    assert "no ship yet" in await war.refuse(idle, "ready")
    await war.do(keen, "fleet buy", design="Gnat")
    await war.wait(2.01)
    assert "the computer bought its fleet" in war.news(idle) and "**Alpha** at" in war.news(idle)
    assert "1 ship," in war.news(keen) and menus(war.report(keen))


async def test_a_club_goes_to_war_by_consent_and_gets_its_own_ships_and_funds_back(game, war):
    club = await Club(game).found(budget=2000)
    war.players, war.has_channels = club.players, True
    await club.do("Red", "fleet import", file=fleet_of("Ark", "Tern", "Gnat 1"))
    before = await club.do("Red", "fleet show")
    await club.do("Red", "war open", points=340, turns=3)
    assert not war.game.server.bot.directory.campaigns[1].wars and "340 points" in club.questions("Blue")[-1].text
    await club.answer("Blue")
    mustered = await club.do("Red", "fleet show")
    assert "Ark" in mustered and "Tern" in mustered and "Gnat 1" not in mustered
    assert "cannot be changed or sold" in await club.refuse("Red", "fleet remove", ship="Ark")
    assert "made where forces meet" in await club.refuse("Red", "battle create", name="Side show")
    assert "set aside" in await club.refuse("Red", "campaign settings", budget=9000)
    await club.do("Red", "fleet buy", design="Gnat")
    await club.do("Blue", "fleet buy", design="Gnat")
    for side in war.players:
        await club.do(side, "ready")
    for _ in range(3):
        await war.end_turn()
    after = await club.do("Red", "fleet show")
    assert all(f"**{name}**" in after for name in ("Ark", "Tern", "Gnat 1", "Gnat 2"))
    assert "Funds: 1565 points" in before and "Funds: 1855 points" in after  # It is paid for the two that it brought.
    await club.do("Red", "battle create", name="Afterwards")


async def test_a_campaign_needs_two_sides_and_no_unfinished_battle(game):
    await game.ref("campaign create", name="Rim War")
    assert "This one has 0" in await game.refuse(game.referee, "war open")
    await game.ref("battle create", name="First", example="first-contact")
    assert "unfinished: First" in await game.refuse(game.referee, "war open")
