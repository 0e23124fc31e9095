"""Ways to cheat, or to freeze a campaign, that a player with no referee might try. Red is the organiser."""

import io
import json
import zipfile

import pytest

from tests.support.club import DAY, HIDDEN, SHIPS, Club, fleet_of
from tests.support.game import scenario


def seeds_in(archive):
    files = zipfile.ZipFile(io.BytesIO(archive))
    return [json.loads(files.read(name))["seed"] for name in files.namelist() if name == "battles/1.json"]


async def duel(game, **options):
    await game.do(game.red, "duel", opponent=game.blue, **options)
    await game.press(game.blue, game.posts()[-1], "Accept")


async def agree_by_dm(game, member):
    return await game.press(member, [post for post in game.dms(member) if "Agree" in post.buttons][-1], "Agree")


async def test_the_organiser_cannot_take_the_live_seed(game):
    club = Club(game)
    await game.ref("campaign create", name="Rim War", referee=False)
    await club.do("Red", "battle create", name="Test", example="meeting-engagement")
    await club.seat("Red")
    assert "No one plays Blue" in await club.refuse("Red", "battle start")
    assert seeds_in((await club.do("Red", "campaign export")).files["campaign.zip"]) == [""]
    await club.do("Red", "side computer", side="Blue")
    await club.do("Red", "battle start")
    assert "computer's secrets" in await club.refuse("Red", "campaign export")
    assert "no undo to before the start" in await club.refuse("Red", "turn undo")
    await club.do("Red", "side join", side="Blue", player=game.blue)
    assert "took an export" in club.offer().text


async def test_no_one_adds_to_a_scenarios_fleet_and_each_side_sees_it_whole(game, club):
    await club.do("Red", "battle create", name="Test", example="meeting-engagement")
    assert "no ship" in await club.refuse("Red", "fleet copy", ship="Quadrant", count=30)
    await club.do("Red", "fleet import", file=fleet_of("Extra"))
    assert "cannot add to it" in await club.refuse("Red", "fleet deploy", x=0, y=0)
    await club.do("Red", "battle start")
    [asked] = club.questions("Blue")
    assert "Quadrant" in asked.text and b'name = "Quadrant"' in asked.files["scenario.toml"]


async def test_wins_ships_and_income_cannot_be_farmed_from_an_empty_side(game):
    club = await Club(game).found("Red", "Blue", budget=500, income=300)
    await club.do("Red", "side add", name="Dummy")
    await club.draft_scenario("Farm", [SHIPS[0], SHIPS[1] | {"side": "Dummy"}], settings={"last_turn": 1})
    assert "No one plays Dummy" in await club.refuse("Red", "battle start")
    await club.do("Red", "side computer", side="Dummy")
    assert "waits for Blue" in await club.do("Red", "battle start")
    await club.answer("Blue", "Decline")
    assert "No ships yet" in (fleet := await club.do("Red", "fleet show")) and "Funds: 500" in fleet
    assert "No battle has ended" in await club.do("Red", "standings")


async def test_ships_cannot_be_had_free_by_turning_the_budget_off_and_on(game):
    club = await Club(game).found(budget=500)
    assert "waits for Blue" in await club.do("Red", "campaign settings", budget=0)
    await club.answer("Blue")
    await club.do("Red", "fleet import", file=fleet_of("Free"))
    await club.do("Red", "fleet copy", ship="Free", count=19)
    await club.agree(["Red", "Blue"], "campaign settings", budget=500)
    assert "Funds: -" in await club.do("Red", "fleet show")
    await club.do("Red", "battle create", name="Test")
    assert "owes" in await club.refuse("Red", "fleet deploy", x=-45, y=0)
    await club.deploy("Red", "Test", "Free")
    await club.confirm("Red", "fleet remove", ship="all")
    assert "Funds: 500" in await club.do("Red", "fleet show")


async def test_a_proposal_says_who_would_win_and_does_not_outlast_its_turn_or_a_week(game, club):
    await club.fight()
    await club.do("Red", "battle end")
    await club.do("Red", "campaign settings", budget=5000)
    assert "as a draw" in club.questions("Blue")[0].text and "No one would win" in club.questions("Blue")[0].text
    await club.play_turn()
    assert ["budget" in asked.text for asked in club.questions("Blue")] == [True]
    await club.wait(7.1, present=["Red", "Blue"])
    assert not club.questions("Blue") and "not agreed in time" in club.seen_by("Red")
    await club.agree(["Red", "Blue"], "battle end")
    assert "a draw, by agreement" in game.posts()[-1].text


async def test_an_agreed_export_cannot_be_kept_for_later(game, club):
    await club.do("Red", "battle create", name="Test")
    await club.agree(["Red", "Blue"], "battle export")
    await club.do("Blue", "fleet import", file=fleet_of(HIDDEN))
    await club.deploy("Blue", "Test")
    assert not (await club.do("Red", "battle export")).files
    [taken] = [post.files["scenario.toml"] for post in game.posts("Red") if "scenario.toml" in post.files]
    assert HIDDEN.encode() not in taken


async def test_a_side_that_lends_itself_to_the_computer_keeps_its_say_and_takes_itself_back(club):
    await club.fight()
    await club.do("Blue", "side computer", side="Blue")
    await club.play_turn(sides=["Red"])
    for command, options in (("turn undo", {}), ("battle zone", {"name": "Goal", "x": 0, "y": 0, "radius": 5})):
        assert "waits for Blue" in await club.do("Red", command, **options)
    assert "from its players" in await club.do("Blue", "side computer", side="Blue", level="off")


@pytest.mark.parametrize("why", ["an outage", "neither side is there", "it gives orders but is never ready"])
async def test_no_side_is_made_to_concede_without_a_warning(game, club, why):
    await club.fight()
    if why == "an outage":
        await game.server.restart(outage=15 * DAY)
    elif why == "neither side is there":
        await club.wait(15)
        assert all("counts as gone" in club.seen_by(side) for side in ("Red", "Blue"))
        return
    for _ in range(4 * (why != "an outage")):
        await club.wait(4, present=["Red"])
        await club.do("Blue", "move", ship="all", order="hold")
    assert "is not gone" in await club.refuse("Red", "turn forfeit", side="Blue")
    assert "waits for Blue" in await club.do("Red", "campaign delete")


async def test_a_duel_cannot_be_undone_to_its_set_up_or_deleted_alone(game):
    await duel(game)
    assert "no undo to before the start" in await game.refuse(game.red, "turn undo")
    assert "waits for" in await game.do(game.red, "campaign delete")


async def test_an_undo_needs_a_side_that_has_conceded_and_does_not_revive_it(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.fight("Test", "Red", "Blue", "Green")
    await club.play_turn(sides=["Red", "Blue", "Green"])
    await club.confirm("Green", "concede")
    assert "waits for Blue and Green" in await club.do("Red", "turn undo")
    for side in ("Blue", "Green"):
        await club.answer(side)
    assert await club.turn() == 1 and "Conceded: Green" in await club.do("Red", "turn status")


async def test_a_side_deploys_in_its_own_zone_at_a_modest_velocity(club):
    await club.do("Red", "battle create", name="Test")
    await club.do("Red", "fleet import", file=("fleet.csv", b"name,mass,hull,velocity\nDart,77,9,1000\n"))
    assert "12 at most" in await club.refuse("Red", "fleet deploy", x=-45, y=0, velocity=1000)
    assert "12 at most" in await club.refuse("Red", "fleet deploy", x=-45, y=0)
    assert "Red base" in await club.refuse("Red", "fleet deploy", x=55, y=0, velocity=4)
    await club.do("Red", "battle zone", name="Red base", remove=True)
    assert "Red base" in await club.refuse("Red", "fleet deploy", x=70, y=0, velocity=4)
    await club.do("Red", "fleet deploy", x=-45, y=0, velocity=12)


async def test_a_sides_channel_cannot_be_moved_by_another_spelling_of_its_name(game):
    club = await Club(game).found("Red", "Bl\u00e9u")
    spy = game.server.guild.create_text_channel("spy")
    assert "waits for Bl\u00e9u" in await club.do("Red", "side add", name="Ble\u200b\u0301u", channel=spy)
    assert spy.mention not in await club.do("Red", "campaign settings")


async def test_a_silent_bystander_blocks_no_reveal_and_two_sides_can_give_its_seat_away(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.do("Green", "fleet import", file=fleet_of("Heirloom"))
    await club.fight()
    await club.confirm("Blue", "concede")
    await club.agree(["Red", "Blue"], "battle reveal")
    await club.wait(14.1, present=["Red", "Blue"])
    await club.seat("Green", game.red)
    assert "You are not in" in await game.refuse(game.red, "fleet show")
    await club.answer("Blue")
    assert "Heirloom" in await game.do(game.red, "fleet show")
    assert not club.can_read(club.players["Green"], "Green")


async def test_the_standings_count_a_score_that_the_loser_will_not_reveal(game, club):
    await club.fight()
    await club.confirm("Blue", "concede")
    score = next(post.text for post in game.posts() if "Score:" in post.text).split("Red ")[-1].split(",")[0]
    await club.do("Red", "battle reveal")
    await club.answer("Blue", "Decline")
    assert int(score) and f"**Red**: 1 battle, 1 win, {score} points" in await club.do("Red", "standings")


async def test_proposals_about_two_battles_stand_together(game):
    club = await Club(game).found("Red", "Blue", "Green", "Gold")
    await club.fight("One", "Red", "Blue")
    await club.fight("Two", "Green", "Gold")
    await club.do("Red", "turn next")
    await club.do("Green", "turn next")
    for side in ("Blue", "Gold"):
        await club.answer(side)
    assert (await club.turn("One"), await club.turn("Two")) == (2, 2)


async def test_a_third_battle_asks_only_its_own_sides_and_only_to_start(game):
    club = await Club(game).found("Red", "Blue", "Green", "Gold")
    await club.fight("One", "Red", "Blue")
    await club.fight("Two", "Red", "Green")
    await club.draft("Three", "Gold", "Blue")
    await club.do("Gold", "battle zone", name="Belt", x=0, y=0, radius=9, penalty=2)
    assert not any(map(club.questions, club.players))
    await club.do("Gold", "battle start")
    assert [side for side in club.players if club.questions(side)] == ["Blue"]


async def test_an_agreed_reveal_is_of_the_battle_that_was_proposed(club):
    await club.fight()
    await club.confirm("Blue", "concede")
    await club.do("Red", "battle reveal")
    await club.do("Blue", "battle create", name="Next")
    await club.answer("Blue")
    assert f"{HIDDEN} Test" in club.seen_by("Red")


async def test_a_holiday_and_a_stand_in_need_no_other_side(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.fight()
    assert "The computer plays **Blue**" in await club.do("Blue", "side computer", side="Blue")
    await club.seat("Blue", game.red, by="Blue")
    assert HIDDEN in await game.do(game.red, "fleet show")
    assert "The computer now plays **Blue**" in club.seen_by("Green") and not any(map(club.questions, club.players))


async def test_a_duel_that_waits_for_an_agreed_deadline_is_not_idle(game):
    await duel(game)
    await game.do(game.red, "turn deadline", when="40 days")
    await agree_by_dm(game, game.blue)
    await game.env.advance_time(39 * DAY)
    assert "Deadline" in await game.do(game.blue, "turn status")


async def test_finished_games_count_toward_no_limit(game, monkeypatch):
    monkeypatch.setattr("cogs.games.MOST_ON_A_SERVER", 1)
    monkeypatch.setattr("cogs.games.MOST_IN_ALL", 1)
    await game.do(game.red, "practice")
    assert "limit" in await game.refuse(game.blue, "practice")
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    await game.do(game.blue, "practice")


async def test_a_scenario_adds_no_side_once_the_campaign_has_begun(club):
    await club.fight()
    pirates = scenario([SHIPS[0], SHIPS[1] | {"side": "Pirates"}], seed=None)
    assert "a side called Pirates" in await club.refuse("Red", "battle create", name="Next", scenario=pirates)


@pytest.mark.parametrize("is_drafted", [False, True])
async def test_an_undo_does_not_wipe_out_the_points_for_a_ship_that_withdrew(club, is_drafted):
    await club.do("Red", "battle create", name="Test", sides="Red, Blue")
    await club.do("Red", "battle set", last_turn=4)
    for side, names in ("Red", ["Runner", "Stayer"]), ("Blue", ["Foe"]):
        await club.do(side, "fleet import", file=fleet_of(*names))
        await club.deploy(side, "Test")
    await club.agree(["Red", "Blue"], "battle start")
    await club.do("Red", "withdraw", ship="Runner")
    await club.play_turn()
    await club.play_turn()
    if is_drafted:
        await club.do("Red", "battle create", name="Dummy", sides="Red, Blue")
        await club.deploy("Red", "Dummy", "Runner")
    await club.agree(["Red", "Blue"], "turn undo", battle="Test")
    for _ in range(3):
        await club.play_turn()
    assert "**Blue** wins" in club.seen_by("Red")


async def test_with_no_referee_no_refusal_sends_a_player_to_one(club):
    await club.fight()
    assert "referee" not in await club.refuse("Red", "battle set", points=600)
    assert "referee" not in await club.refuse("Red", "side remove", side="Blue")


async def test_an_example_that_is_played_again_has_objectives_for_its_new_ships(game, club):
    for name in ("One", "Two"):
        await club.do("Red", "battle create", name=name, example="meeting-engagement")
        await club.agree(["Red", "Blue"], "battle start")
        objectives = await club.do("Red", "rules", topic="objectives")
        assert "**Meridian**" in objectives and "Meridian 2" not in objectives
        await club.agree(["Red", "Blue"], "battle end")


async def test_a_namesake_in_the_reserve_cannot_take_over_a_scenarios_objective(club):
    await club.draft_scenario(objectives=[{"side": "Red", "goal": "destroy", "ship": "Marten"}])
    await club.do("Red", "battle start")
    await club.do("Blue", "fleet import", file=fleet_of("Marten"))
    await club.do("Blue", "fleet set", ship="Marten", name="Ghost")
    await club.do("Blue", "fleet import", file=fleet_of("Marten"))
    assert "that is done" in await club.answer("Blue")
    assert "destroying **Marten**" in await club.do("Red", "rules", topic="objectives")
