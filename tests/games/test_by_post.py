"""Reminders, and runs of turns."""

from bot.service.clock import Clock
from tests.support.club import Club
from tests.support.game import scenario, ship
from tests.test_manual import blocks, follow

HOUR = 3600
SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=400)]


async def test_a_reminder_is_answered_in_one_tap_by_a_side_in_two_battles(game):
    await game.start(SHIPS)
    await game.ref("battle create", name="Other", scenario=scenario([ship("Red", "A"), ship("Blue", "B", y=400)]))
    await game.ref("battle start")
    await game.ref("turn deadline", when="4h", battle="Other")
    await game.env.advance_time(3.5 * HOUR)
    await game.press(game.red, game.posts("Red")[-1], "Ready")
    assert "Ready: Red" in await game.ref("turn status", battle="Other")


async def test_no_one_is_reminded_of_a_battle_that_is_decided(game):
    await game.start(SHIPS, settings={"last_turn": 1})
    await game.ref("turn deadline", every="4h")
    await game.ref("turn next")
    await game.env.advance_time(5 * HOUR)
    assert "is not ready" not in game.posts("Red")[-1].text
    assert "is decided" in game.posts()[-1].text and "has passed" not in game.posts()[-1].text


async def test_an_undo_takes_back_a_whole_run_of_turns(game):
    await game.start(SHIPS)
    await game.do(game.red, "orders write", ship="Lantern", toward="12", velocity=8, until_turn=5)
    before = (await game.do(game.red, "fleet show")).text
    for _ in range(2):
        assert "turn 5 is open" in await game.ref("turn next", until="contact")
        assert "turns 2 to 5" in await game.ref("turn undo")
        assert "undone turns 2 to 5" in game.posts("Blue")[-1].text
        assert (await game.do(game.red, "fleet show")).text == before
    await game.ref("turn next")
    assert "opening of turn 2 of" in await game.ref("turn undo")


async def test_a_practice_can_start_before_the_bot_has_heard_from_all_its_servers(game):
    bot = game.server.bot
    bot.clock = Clock(bot, bot.transactions, game.server.config)
    assert "you play" in await game.do(game.red, "practice")


async def test_the_manuals_campaign_with_no_referee_starts_as_written(game):
    club, (founding, start) = Club(game), blocks("no-referee.md")[:2]
    await follow(game, game.referee, founding)
    for member, offer in zip((game.red, game.blue), [post for post in game.posts() if post.buttons], strict=True):
        await game.press(member, offer, "Accept")
    await follow(game, game.red, start)
    await club.answer("Blue")
    await game.press(game.red, club.questions("Red")[-1], "Agree")  # the draft is the organiser's, who has no seat
    assert "has begun" in game.posts()[-1].text


async def test_the_manuals_game_of_a_turn_a_day_runs_as_written(game):
    await game.start(SHIPS)
    await follow(game, game.referee, blocks("turns.md")[0])
    await game.env.advance_time(24 * HOUR)
    assert "turn 2." in await game.ref("turn status")
