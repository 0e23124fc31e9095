"""With no referee, absence has a warning and an end, and no one's absence stops the rest."""

import pytest

from tests.support.club import DAY, HIDDEN, Club


async def test_a_side_is_gone_after_fourteen_days_the_last_three_after_a_dated_warning(game, club):
    await club.fight()
    await club.wait(10.9, present=["Red"])
    assert "<t:" not in await club.refuse("Red", "turn forfeit", side="Blue")
    await club.wait(0.2)
    [warning] = [post for post in game.posts("Blue") if "counts as gone" in post.text]
    assert warning.message.content == game.blue.mention and "<t:" in warning.text
    await club.wait(2.8)
    assert "has been warned" in await club.refuse("Red", "turn forfeit", side="Blue")
    await club.wait(0.2)
    assert "**Blue** is gone" in club.seen_by("Red")
    await club.confirm("Red", "turn forfeit", side="Blue")
    assert "**Red**: 1 battle, 1 win" in await club.do("Red", "standings")


@pytest.mark.parametrize("how", ["a look", "a refused order", "a purchase"])
async def test_anything_that_a_player_does_counts_as_being_there(game, club, how):
    await club.fight()
    await club.wait(15, present=["Red"])
    if how == "a refused order":
        assert "Nobody" in await club.refuse("Blue", "move", ship="Nobody", order="+1")
    else:
        await club.do("Blue", "map" if how == "a look" else "fleet copy", ship=f"{HIDDEN} Test")
    assert "**Blue** is back" in game.posts()[-1].text
    assert "is not gone" in await club.refuse("Red", "turn forfeit", side="Blue")


async def test_the_time_for_which_the_bot_is_offline_does_not_count(game, club):
    await club.fight()
    await club.wait(8, present=["Red"])
    await game.server.restart(outage=14 * DAY)
    assert "is not gone" in await club.refuse("Red", "turn forfeit", side="Blue")
    await club.wait(5.8, present=["Red"])
    assert "has been warned" in await club.refuse("Red", "turn forfeit", side="Blue")
    await club.wait(0.3)
    assert "Make **Blue** concede" in await club.do("Red", "turn forfeit", side="Blue")


async def test_a_turn_has_a_week_and_the_deadlines_pause_while_everyone_is_away(game, club):
    await club.fight()
    await club.wait(7.1, present=["Blue"])
    assert await club.turn() == 2
    await club.wait(30)
    assert await club.turn() == 3
    assert "paused until a player is back" in await game.do(game.red, "turn status")
    await club.do("Red", "contacts")
    await club.wait(6.9, present=["Red"])
    assert await club.turn() == 3
    await club.wait(0.2)
    assert await club.turn() == 4


async def test_an_agreed_deadline_gives_way_to_the_usual_one(club):
    await club.fight()
    await club.agree(["Red", "Blue"], "turn deadline", when="2h")
    await club.wait(1, present=["Red"])
    assert await club.turn() == 2
    await club.wait(7, present=["Red"])
    assert await club.turn() == 3


async def test_a_side_has_until_a_long_agreed_deadline(club):
    await club.fight()
    await club.agree(["Red", "Blue"], "turn deadline", when="20 days")
    await club.wait(15, present=["Red"])
    assert "until the deadline that was agreed" in await club.refuse("Red", "turn forfeit", side="Blue")


async def test_a_side_that_is_gone_blocks_nothing_but_its_secrets(game, club):
    await club.fight()
    await club.wait(14.1, present=["Red"])
    for command, options in [
        ("battle export", {}),
        ("campaign export", {}),
        ("campaign referee", {"user": game.red}),
        ("campaign settings", {"open_table": True}),
        ("side join", {"side": "Blue", "player": game.referee}),
    ]:
        assert "waits for Blue" in await club.do("Red", command, **options)
    assert "two other sides" in await club.refuse("Red", "side join", side="Blue", player=game.red)
    assert "`budget`: 900" in await club.do("Red", "campaign settings", budget=900)
    assert "is deleted" in await club.confirm("Red", "campaign delete")


async def test_a_side_that_is_gone_can_be_handed_to_the_computer_which_then_holds_the_terms_for_it(club):
    await club.fight()
    await club.wait(14.1, present=["Red"])
    assert "The computer plays **Blue**" in await club.do("Red", "side computer", side="Blue")
    assert "waits for Blue" in await club.do("Red", "campaign settings", budget=900)


async def test_a_side_whose_last_player_leaves_is_gone_at_once_and_keeps_its_secrets(game, club):
    await club.fight()
    assert "gone at once" in await club.do("Blue", "side leave", player=game.blue)
    await club.confirm("Blue", "side leave", player=game.blue)
    await club.confirm("Red", "turn forfeit", side="Blue")
    for command in ("battle reveal", "campaign export"):
        assert "no player left" in await club.refuse("Red", command)
    await club.seat("Blue")
    assert HIDDEN in await club.do("Blue", "fleet show") and HIDDEN not in club.seen_by("Red")


async def test_five_sides_play_on_past_a_holiday_a_vanishing_and_a_side_that_declines_everything(game):
    club = await Club(game).found("Red", "Blue", "Green", "Gold", "Grey", budget=2000, income=100)
    steady = ["Red", "Blue", "Grey"]
    for name, sides in (("One", ("Red", "Blue")), ("Two", ("Red", "Green")), ("Three", ("Blue", "Gold"))):
        club.agreements, asked = 0, {side: len(club.questions(side)) for side in club.players}
        await club.fight(name, *sides, last_turn=3)
        assert club.agreements == 2 and asked == {side: len(club.questions(side)) for side in club.players}
    assert "proposal" not in club.seen_by("Grey").partition("plays for **Grey**")[2].replace("offers", "")

    await club.do("Green", "side computer", side="Green")  # Green goes on holiday, and Gold is never seen again.
    await club.do("Red", "campaign settings", income=500)
    await club.answer("Grey", "Decline")
    await club.do("Red", "battle create", name="Four", sides="Red, Grey")
    await club.do("Red", "fleet copy", ship="Red One")
    await club.deploy("Red", "Four")
    await club.do("Red", "battle start", battle="Four")
    await club.answer("Grey", "Decline")

    await club.play_turn("One")
    await club.confirm("Red", "concede", battle="One")
    for _ in range(3):
        await club.play_turn("Two", ["Red"])
    await club.wait(14.2, present=steady)
    assert await club.turn("Three") == 3
    await club.confirm("Blue", "turn forfeit", side="Gold")
    await club.agree(["Blue", "Red"], "battle reveal", battle="One")
    await club.do("Green", "side computer", side="Green", level="off")
    await club.fight("Five", "Green", "Blue")

    value = game.server.bot.directory.campaigns[1].entry(1).outcome.scores["Blue"]
    assert value > 0
    assert (await game.do(game.red, "standings")).text.splitlines()[1:6] == [
        f"**Blue**: 2 battles, 2 wins, {2 * value} points",
        "**Green**: 1 battle, 0 wins, 1 draw, 0 points",
        "**Red**: 2 battles, 0 wins, 1 draw, 0 points",
        "**Gold**: 1 battle, 0 wins, 0 points",
        "**Grey**: 0 battles, 0 wins, 0 points",
    ]
    assert f"Funds: {2000 - 3 * value + 2 * 100} points" in await club.do("Blue", "fleet show")
