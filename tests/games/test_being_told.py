"""People are told what has happened to their battle, and what an act would cost, and it stays true."""

import discord
import pytest

from bot.model.board import Board, Outcome
from bot.render.player.results import result
from tests.games.fights import blue, red
from tests.support.game import ship
from tests.support.hindrances import HinderedGame, count

SHIPS = [ship("Red", "Huron"), ship("Blue", "Foe", 90)]


async def test_a_side_that_is_taken_back_hears_that_the_computer_gave_its_orders(game):
    await game.start([red(), blue()])
    await game.do(game.red, "move", ship="Huron", order="+1")
    await game.ref("side computer", side="Red", level="charge")
    assert "have replaced any given before" in await game.ref("side computer", side="Red", level="off")
    assert "have replaced any given before" in game.posts()[-1].text


async def test_an_undo_asks_before_it_erases_any_of_a_referees_changes(game):
    changes = [
        ("ship set", {"ship": "Huron", "name": "Erie"}, "Red/Erie**: its new name"),
        ("battle set", {"last_turn": 9}, "settings"),
        ("battle zone", {"name": "Reef", "x": 0, "y": 0, "radius": 5}, "zones"),
        ("referee grant", {"side": "Red", "target": "Foe", "result": "bogey"}, "overrides"),
        ("referee adjust", {"modifier": 1, "reason": "luck"}, "modifiers"),
        ("ship add", {"side": "Red", "name": "Tern", "mass": 20, "x": 1, "y": 1}, "Red/Tern**: its arrival"),
        ("ship remove", {"ship": "Ark", "to_reserve": True}, "Red/Ark**: its removal"),
    ]
    await game.start([*SHIPS, ship("Red", "Ark", 3)])
    await game.ref("turn next")
    for made, (command, options, listed) in enumerate(changes, 1):
        await game.ref(command, **options)
        asked = await game.ref("turn undo")
        assert listed in asked and asked.text.count("\n- ") == made and asked.messages[0].buttons == ["Confirm"]


async def test_an_undo_lists_a_datalink_only_if_someone_changed_it(game):
    await game.start([red(hull=1), red(name="Ark", x=2), red(name="Tern", x=4), blue()], rules="pool")
    await game.do(game.red, "datalink form", flagship="Huron", members="Ark")
    await game.ref("turn next")
    await game.ref("ship destroy", ship="Huron")
    assert "datalink" not in await game.ref("turn undo")
    await game.do(game.red, "datalink form", flagship="Tern", members="Tern")
    assert "Red/Tern**: the change to its datalink" in await game.ref("turn undo")


async def test_ending_a_battle_says_that_filed_fire_is_dropped(fight):
    await fight.start(red("beam-2"), blue())
    assert "dropped" not in await fight.game.ref("battle end")
    await fight.fire()
    assert "fire that is ordered this turn is dropped" in await fight.game.ref("battle end")


async def test_a_side_that_loses_with_the_higher_score_is_told_why(game):
    objectives = [{"side": "Blue", "goal": "destroy", "ship": "Huron"}, {"side": "Red", "goal": "hold"}]
    await game.start([red(), red(name="Ark", x=3), blue()], settings={"last_turn": 1}, objectives=objectives)
    await game.ref("ship destroy", ship="Ark")
    await game.ref("turn next")
    await game.confirm("battle end")
    told = game.posts("Blue")[-1].text
    assert "**Red** wins, by holding out to the last turn. Blue could have won by destroying **Huron**." in told
    assert "The score decides only" in told


async def test_a_win_on_points_is_put_down_to_the_score_and_not_to_damage(game):
    await game.start([red(), blue(), blue(name="Tern", x=3)], settings={"last_turn": 1})
    await game.ref("ship destroy", ship="Tern")
    await game.ref("turn next")
    await game.confirm("battle end")
    assert "**Red** wins, on points: it has the best score." in game.posts("Blue")[-1].text


@pytest.mark.parametrize(
    ("winner", "red_score", "words"),
    [("Red", 20, "it has the best score of the sides that are left."), (None, 10, "that are left are equal.")],
)
def test_a_result_on_points_allows_for_a_side_that_is_out_with_a_better_score(winner, red_score, words):
    board = Board(1, "Test", "signature", out=["Green"])
    told = result(Outcome(winner, "score", {"Red": red_score, "Blue": 10, "Green": 90}), board)
    assert words in told and "The score decides only" not in told


async def test_each_side_hears_of_a_concession_and_the_end_and_loses_its_buttons(game):
    await game.set_up([red(), blue()])
    await game.ref("campaign settings", budget=5000, income=300)
    await game.ref("battle start")
    await game.press(game.blue, (await game.do(game.blue, "concede")).messages[0], "Confirm")
    assert "**Blue** has conceded" in game.posts("Red")[-1].text
    await game.confirm("battle end")
    for side in ("Red", "Blue"):
        told = game.posts(side)[-1].text
        assert "**Red** wins, as Blue conceded" in told and "300 points" in told and "systems repaired" in told
        assert not any(post.buttons or "Void" in post.text for post in game.posts(side))


async def test_a_decision_is_withdrawn_and_no_deadline_passes_meanwhile(game):
    await game.start([red(), blue()])
    await game.ref("turn deadline", when="1h")
    await game.ref("ship destroy", ship="Marten")
    await game.env.advance_time(2 * 3600)
    assert "is decided" in game.posts()[-1].text and not count(game.dms(), "deadline has passed")
    await game.ref("ship repair", ship="Marten")
    assert all(count(game.posts(side), "no longer decided") == 1 for side in (None, "Red", "Blue"))
    await game.do(game.blue, "move", ship="Marten", order="+1")


async def test_a_referee_who_plays_is_not_told_to_wait_for_the_referee(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("side add", name="Red")
    await game.ref("side join", side="Red", player=game.referee)
    said = await game.ref("help")
    assert "The referee sets" not in said and "You referee it too" in said and "`/battle create`" in said


async def test_what_only_an_undo_allows_says_so(game):
    await game.start(SHIPS)
    assert "`/turn undo`" in await game.refuse(game.referee, "battle set", rules="pool")
    assert "`/turn undo`" in await game.refuse(game.referee, "side remove", side="Blue")
    await game.ref("turn undo")
    await game.ref("battle set", rules="pool")
    assert "is removed" in await game.confirm("side remove", side="Blue")


async def test_the_check_finds_a_player_who_cannot_read_the_public_channel(game):
    await game.start(SHIPS)
    await HinderedGame(game.server).overwrite(game.public, game.blue, deny=discord.Permissions(view_channel=True))
    said = await game.ref("campaign check")
    assert "1 problem found" in said and "**blue-player**: They cannot read the public channel" in said


async def test_the_last_side_is_told_once_a_turn_that_everyone_waits(game):
    await game.start([*SHIPS, ship("Green", "Third", -90)])
    await game.do(game.red, "ready")
    assert not count(game.posts("Green"), "waits for")
    for turn in (1, 2):
        for ready in (True, False, True):
            await game.do(game.blue, "ready", ready=ready)
        assert count(game.posts("Green"), "Every other side is ready") == turn
        await game.ref("turn next")
        await game.do(game.red, "ready")
