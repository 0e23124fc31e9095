"""With no referee, a side is bound only by terms that it has been shown. Red is the organiser."""

from tests.support.archives import members
from tests.support.club import HIDDEN, Club


async def test_a_side_that_proposes_a_start_is_shown_what_another_side_changed(club):
    await club.draft("Test", "Blue", "Red")
    await club.do("Red", "battle zone", name="Prize", x=-45, y=0, radius=30)
    await club.do("Red", "battle objective", side="Red", goal="reach", zone="Prize")
    assert "waits for Red and Blue" in await club.do("Blue", "battle start")
    assert "**Red** wins by bringing any ship into **Prize**" in club.questions("Blue")[-1].text
    assert "waits for Blue" in await club.answer("Red")
    assert "that is done" in await club.answer("Blue")


async def test_a_side_that_proposes_a_start_is_shown_another_sides_scenario(club):
    await club.draft_scenario()
    await club.do("Blue", "battle start")
    assert b'name = "Lantern"' in club.questions("Blue")[-1].files["scenario.toml"]
    assert "waits for Blue" in await club.do("Red", "battle start")
    assert "that is done" in await club.do("Blue", "battle start")


async def test_a_duellist_is_shown_the_terms_that_the_other_changed(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    await game.do(game.red, "battle set", last_turn=1)
    await game.do(game.blue, "fleet deploy", ships="Plumb", x=45, y=0)
    assert "waits for Red and Blue" in await game.do(game.blue, "battle start")
    assert "Turn 1 is the last" in [post for post in game.dms(game.blue) if "Agree" in post.buttons][-1].text


async def test_a_proposal_that_names_a_side_lapses_when_the_name_could_pass_to_another(club):
    await club.fight()
    await club.agree(["Red", "Blue"], "battle zone", name="Prize", x=0, y=0, radius=100)
    await club.do("Red", "battle objective", side="Blue", goal="reach", zone="Prize")
    await club.do("Blue", "side rename", side="Blue", name="Azure")
    assert not club.questions("Azure") and "has lapsed" in club.seen_by("Blue")


async def test_an_export_with_no_secrets_does_not_void_another_sides_offer_of_a_seat(game):
    club = await Club(game).found()
    await club.do("Red", "battle create", name="Alone", sides="Red")
    await club.do("Blue", "side join", side="Blue", player=game.red)
    offer = club.offer()
    await club.do("Red", "battle export")
    assert "took an export" not in club.offer().text
    await game.press(game.red, offer, "Accept")
    assert club.can_read(game.red, "Blue")


async def test_a_duellist_cannot_be_shut_out_of_the_duels_terms(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    await game.do(game.red, "battle set", sides="Red")
    await game.do(game.blue, "battle set", sides="Red, Blue")
    await game.do(game.blue, "fleet deploy", ships="Plumb", x=45, y=0)


async def test_a_long_holiday_does_not_let_the_enemy_change_or_win_the_battle(club):
    await club.fight()
    await club.do("Blue", "side computer", side="Blue")
    await club.wait(16, present=["Red"])
    assert "is gone" in club.seen_by("Red")
    for command, options in (
        ("side computer", {"side": "Blue", "level": "off"}),
        ("side computer", {"side": "Blue", "level": "drill"}),
        ("battle zone", {"name": "Prize", "x": 0, "y": 0, "radius": 500}),
        ("battle end", {}),
    ):
        assert "waits for Blue" in await club.do("Red", command, **options)
    assert "Blue" in await club.refuse("Red", "turn forfeit", side="Blue")
    assert await club.turn() == 2  # Only the turn in which Blue handed over had a deadline.
    await club.play_turn(sides=["Red"])
    assert await club.turn() == 3


async def test_another_sides_draft_does_not_take_the_commands_meant_for_a_running_battle(game):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.fight()
    await club.do("Green", "battle create", name="Decoy", sides="Red, Blue")
    for command, options in (
        ("battle set", {"last_turn": 5}),
        ("battle zone", {"name": "Z", "x": 0, "y": 0, "radius": 5}),
    ):
        assert "Which battle?" in await club.refuse("Red", command, **options)
        assert "waits for Blue" in await club.do("Red", command, battle="Test", **options)
    assert "Decoy" in await club.do("Green", "battle set", last_turn=5)


async def test_a_newcomer_is_told_of_the_income_that_a_side_has_had(game):
    club = await Club(game).found(budget=1000, income=300)
    await club.fight()
    await club.confirm("Blue", "concede")
    await club.do("Red", "side join", side="Red", player=game.red)
    assert club.offer().text.count("+300 points so far from income") == 2


async def test_a_long_holiday_does_not_let_the_enemy_delete_the_campaign_or_take_funds(game):
    club = await Club(game).found(budget=1000)
    await club.fight()
    await club.do("Blue", "side computer", side="Blue")
    await club.wait(16, present=["Red"])
    assert "waits for Blue" in await club.do("Red", "campaign delete")
    assert "waits for Blue" in await club.do("Red", "side funds", side="Blue", add=-500)


async def test_a_reveal_has_nothing_of_a_side_that_was_dropped_from_the_draft(game):
    club = await Club(game).found("Red", "Green", "Blue")
    await club.draft("Test", "Red", "Green", "Blue")
    await club.do("Red", "battle set", sides="Red, Green")
    await club.do("Red", "battle start")
    await club.answer("Green")
    await club.confirm("Green", "concede")
    await club.agree(["Red", "Green"], "battle reveal")
    record = members(game.posts()[-1].files["reveal.zip"])
    assert b"/concede" in record["commands.csv"] and not any(HIDDEN.encode() in data for data in record.values())


async def test_a_start_button_shows_terms_that_have_changed_and_does_not_agree_to_them(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    await game.do(game.blue, "fleet deploy", ships="Plumb", x=45, y=0)
    panel = await game.do(game.blue, "fleet buy")
    await game.do(game.red, "battle set", points=3000)
    bought = await game.do(game.red, "fleet buy", design="Mallet")
    await game.press(game.red, bought.messages[0], "Deploy")
    await game.do(game.red, "battle start")
    asked = await game.press(game.blue, panel.messages[0], "Start")
    assert "up to 3000 points" in asked and "It waits for Blue" in asked
    assert "that is done" in await game.press(game.blue, asked.messages[0], "Agree")


async def test_a_deadline_cannot_be_agreed_when_little_of_it_is_left(club):
    await club.fight()
    await club.do("Red", "turn deadline", when="every 24h")
    await club.wait(0.49)
    assert "Agree" in (await club.do("Blue", "turn status")).messages[-1].buttons
    await club.wait(0.02)
    assert "Agree" not in (await club.do("Blue", "turn status")).messages[-1].buttons
    assert "You propose" in await club.do("Blue", "turn deadline", when="every 24h")
