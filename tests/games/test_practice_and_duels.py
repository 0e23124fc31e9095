"""Games that any member can start: no referee, no channels."""

import discord
import pytest

from tests.support.game import full_text
from tests.support.hindrances import HinderedGame
from tests.support.taps import menus

DAY = 86_400
SECRETS = (".csv", "scenario.toml")


async def by_dm(game, member, command, /, **options):
    return game.said(await member.user.slash(command, **options))


def dm_text(game, member):
    return "\n".join(map(full_text, game.dms(member)))


async def challenge(game, **options):
    await game.do(game.red, "duel", opponent=game.blue, **options)
    return game.posts()[-1]


async def duel(game, **options):
    return await game.press(game.blue, await challenge(game, **options), "Accept")


async def turn_of(game, member):
    return (await game.do(member, "turn status")).text.split(": turn ")[1].split()[0].rstrip(".")


async def test_a_practice_starts_at_once_by_dm_and_makes_no_channel(game):
    channels = set(game.server.guild.channels)
    said = await game.do(game.red, "practice")
    assert "against" in said and "the computer, as `captain`" in said
    assert set(game.server.guild.channels) == channels and not game.posts()
    report = next(dm for dm in game.dms(game.red) if "Ready" in dm.buttons)
    assert report.message.id == game.dms(game.red)[-1].message.id  # after the briefing, so its buttons are at hand
    assert "no channels to check" in await game.refuse(game.red, "campaign check")
    assert "💡" in report.text and "map.png" in report.files
    await game.press(game.red, report, "Ready")
    assert await turn_of(game, game.red) == "2"
    assert "turn 2" in await by_dm(game, game.red, "contacts")


@pytest.mark.parametrize("level", ["drill", "charge", "captain"])
async def test_a_practice_ends_itself_and_is_revealed(game, level):
    await game.do(game.red, "practice", level=level)
    for _ in range(21):
        if "has ended" in dm_text(game, game.red):
            break
        assert not [name for dm in game.dms(game.red) for name in dm.files if name.endswith(SECRETS)]
        await by_dm(game, game.red, "ready")
    assert "Score:" in dm_text(game, game.red)
    assert {"replay.gif", "reveal.zip"} <= {name for dm in game.dms(game.red) for name in dm.files}
    assert "referee ends" not in dm_text(game, game.red)


async def test_each_lesson_is_given_once_over_all_of_a_members_practices(game):
    await game.do(game.red, "practice", level="charge")
    await game.do(game.red, "ready")
    await game.press(game.red, (await game.do(game.red, "practice", example="long-watch")).messages[0], "Confirm")
    lessons = [line for line in dm_text(game, game.red).splitlines() if line.startswith("💡")]
    assert len(lessons) == len(set(lessons)) == 3
    assert len(game.server.bot.directory.games) == 1


async def test_the_lesson_on_sensors_can_be_followed(game):
    await game.do(game.red, "practice", level="drill")
    for _ in range(2):
        await game.press(game.red, next(dm for dm in reversed(game.dms(game.red)) if "Ready" in dm.buttons), "Ready")
    report = next(dm for dm in game.dms(game.red) if "**More**, then *Active sensors on*" in dm.text)
    more = await game.press(game.red, game.dms(game.red)[-1], "More")
    assert "More" in report.buttons and "Active sensors on" in menus(more.messages[0])["Order the fleet…"]


async def test_a_mistyped_practice_leaves_the_old_one(game):
    await game.do(game.red, "practice")
    await game.do(game.red, "ready")
    assert "no side “Gren”" in await game.refuse(game.red, "practice", side="Gren")
    assert "no example" in await game.refuse(game.red, "practice", example="nowhere")
    assert "Delete it, and start another?" in await game.do(game.red, "practice")
    assert await turn_of(game, game.red) == "2"
    assert "Delete it, and start another?" in await by_dm(game, game.red, "practice")


async def test_practices_cannot_flood(game):
    await game.do(game.red, "practice")
    for _ in range(5):
        await game.press(game.red, (await game.do(game.red, "practice")).messages[0], "Confirm")
    assert "6 games in an hour" in await game.refuse(game.red, "practice")


async def test_someone_with_closed_dms_plays_from_the_replies(game):
    HinderedGame(game.server).close_dms(game.red)
    started = await game.do(game.red, "practice")
    report = next(message for message in started.messages if "map.png" in message.files)
    assert "turn 2" in game.said(await game.red.click(report.message, label="Ready"))
    assert "turn 2 ·" not in (await game.do(game.red, "turn status"))
    assert not game.dms(game.red)


async def test_a_practice_does_not_take_over_a_campaign(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Picket", example="picket-line")
    await game.ref("side join", side="Red", player=game.red)
    await game.ref("battle start")
    assert "here they are for **Rim War**" in await game.do(game.red, "practice")
    assert "In **Rim War**" in await game.do(game.red, "fleet show")
    await game.do(game.blue, "practice")
    lounge = game.server.guild.create_text_channel("lounge")
    assert "Picket" in await game.do(game.red, "contacts")
    assert "blue-player's practice" in await game.do(game.blue, "contacts")
    assert "red-player's practice" in await game.do(game.red, "contacts", where=lounge)
    assert "**Rim War** ← " in await game.do(game.red, "games", name="rim war", where=lounge)
    assert "Picket" in await game.do(game.red, "contacts", where=lounge)
    assert "practice" in await by_dm(game, game.red, "contacts")


async def test_an_idle_game_is_deleted_after_a_warning_unless_it_is_played(game):
    await game.do(game.red, "practice")
    await game.do(game.blue, "practice")
    await game.env.advance_time(28 * DAY)
    assert dm_text(game, game.red).count("has been idle") == 1
    await game.do(game.blue, "ready")
    await game.env.advance_time(4 * DAY)
    assert "in no campaign" in await game.refuse(game.red, "contacts")
    assert await turn_of(game, game.blue) == "2"


async def test_a_duel_needs_another_person_who_accepts_once(game):
    assert "needs another person" in await game.refuse(game.red, "duel", opponent=game.red)
    posted = await challenge(game)
    assert posted.message.content == game.blue.mention and not game.dms(game.blue)
    assert "has not answered" in await game.refuse(game.red, "duel", opponent=game.blue)
    for other in (game.red, game.referee):
        assert "That challenge is for" in await game.press(other, posted, "Accept")
    await game.server.restart()
    assert "you play" in await game.press(game.blue, posted, "Accept")
    assert "accepted already" in await game.press(game.blue, posted, "Accept")
    await game.do(game.red, "ready")
    assert await turn_of(game, game.red) == "1"
    await by_dm(game, game.blue, "ready")
    assert await turn_of(game, game.red) == "2"


@pytest.mark.parametrize("ending", ["declined", "taken back", "lapsed"])
async def test_a_challenge_that_is_not_accepted_goes_away(game, ending):
    posted = await challenge(game)
    if ending == "lapsed":
        await game.env.advance_time(3 * DAY + 3600)
    else:
        assert "is off" in await game.press(game.blue if ending == "declined" else game.red, posted, "Decline")
        assert f"has {ending} the duel" in game.posts()[-1].text
    assert "has lapsed" in await game.press(game.blue, posted, "Accept")
    assert not game.server.bot.directory.campaigns


async def test_three_duels_at_most_and_each_reply_says_which(game):
    for _ in range(3):
        await duel(game)
    assert "3 duels" in await game.refuse(game.red, "duel", opponent=game.blue)
    assert "In **red-player v blue-player 3**" in await game.do(game.blue, "turn status")
    assert "In **red-player v blue-player**" in await game.do(game.red, "ready")
    await game.do(game.red, "games", name="red-player v blue-player 2")
    assert "Ready:" not in await game.do(game.red, "turn status")
    await game.press(game.red, next(dm for dm in game.dms(game.red) if "Map" in dm.buttons), "Map")
    assert "In **red-player v blue-player**" in await game.do(game.red, "turn status")
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    assert "wins, as Blue conceded" in dm_text(game, game.blue)
    assert "In **red-player v blue-player**" in await game.refuse(game.red, "ready")
    assert "I have challenged" in await game.do(game.red, "duel", opponent=game.blue)


async def test_a_duel_for_points_starts_when_both_have_deployed_in_secret(game):
    await duel(game, points=400)
    assert "a fleet of up to 400 points" in dm_text(game, game.red)
    names = await game.offers(game.red, "fleet show", "ship")
    assert names == await game.offers(game.blue, "fleet show", "ship")
    assert "400" in await game.refuse(game.red, "fleet deploy", x=-45, y=0)
    heard = dm_text(game, game.blue)
    await game.do(game.red, "fleet deploy", x=-45, y=0, ships=names[-1], course=3, velocity=8)
    assert dm_text(game, game.blue) == heard
    await game.do(game.blue, "fleet deploy", x=45, y=0, ships=names[-1], course=9, velocity=8)
    assert "waits for Blue" in await game.do(game.red, "battle start")
    await game.do(game.red, "fleet remove", ship=names[-1], to_reserve=True)
    assert "**Red** has no fleet" in await game.press(game.blue, game.dms(game.blue)[-1], "Agree")
    await game.do(game.blue, "battle start")
    assert "Your side has no ship" in await game.refuse(game.red, "battle start")
    await game.do(game.red, "fleet deploy", x=-45, y=0, ships=names[-1])
    await game.do(game.red, "battle start")
    assert await turn_of(game, game.red) == "1"


async def test_a_silent_duellist_can_be_made_to_concede_after_two_weeks(game):
    await duel(game)
    sides = await game.offers(game.red, "turn forfeit", "side")
    assert "is not gone" in await game.refuse(game.red, "turn forfeit", side=sides[1])
    assert "your own side" in await game.refuse(game.blue, "turn forfeit", side=sides[1])
    for _ in range(3):
        await game.env.advance_time(5 * DAY)
        await game.do(game.red, "contacts")
    await game.press(game.red, (await game.do(game.red, "turn forfeit", side=sides[1])).messages[0], "Confirm")
    assert f"**{sides[0]}** wins" in dm_text(game, game.blue)


async def test_an_owner_of_the_server_gets_nothing_from_a_duel(game):
    owner = game.server.add_member("owner", discord.Permissions(administrator=True))
    await duel(game)
    for command, options in {"referee view": {}, "campaign export": {}, "campaign referee": {"user": owner}}.items():
        assert "in no campaign" in await game.refuse(owner, command, **options)
    assert not game.dms(owner)


async def test_a_form_does_not_swallow_reports_that_wait(game):
    HinderedGame(game.server).close_dms(game.red)
    await duel(game)
    assert (await game.red.slash(game.public, "orders sheet")).modal
    assert "has begun" in await game.do(game.red, "turn status")


async def test_someone_whose_dms_fail_can_still_type_in_them(game):
    HinderedGame(game.server).close_dms(game.red)
    await duel(game)
    assert "has begun" in await by_dm(game, game.red, "turn status")


async def test_a_game_ends_when_only_the_computer_is_left_in_it(game):
    assert len(await game.offers(game.red, "practice", "side", example="three-flags")) == 3
    await game.do(game.red, "practice", example="three-flags")
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    assert "replay.gif" in {name for dm in game.dms(game.red) for name in dm.files}
    assert game.dms(game.red)[-1].buttons == ["Play again"]


async def test_a_game_cannot_lose_its_battle_or_its_opponent(game):
    await duel(game, points=400)
    assert "`/campaign delete` calls it off" in await game.refuse(game.red, "battle end")
    await game.do(game.red, "practice")
    assert "no player to take it over" in await game.refuse(game.red, "side computer", side="Red", level="off")


async def test_a_challenge_is_posted_only_where_its_opponent_can_read_it(game):
    hindered = HinderedGame(game.server)
    await hindered.overwrite(game.public, game.blue, deny=discord.Permissions(view_channel=True))
    assert f"cannot read {game.public.mention}" in await game.refuse(game.red, "duel", opponent=game.blue)


async def test_a_practice_is_exported_only_once_it_is_over(game):
    await game.do(game.red, "practice")
    for command in ("campaign export", "battle export"):
        assert "the computer's secrets" in await game.refuse(game.red, command)
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    assert (await game.do(game.red, "battle export")).files


@pytest.mark.parametrize(("blue_velocity", "result"), [(0, "**Red** wins, by being the only side"), (12, "a draw")])
async def test_in_a_duel_for_points_a_fleet_that_waits_loses_to_one_that_closes(game, blue_velocity, result):
    await duel(game, points=400)
    assert "only side with a ship in **The Beacon**" in dm_text(game, game.blue)
    name = (await game.offers(game.red, "fleet show", "ship"))[-1]
    await game.do(game.red, "fleet deploy", x=-35, y=0, ships=name, course=3, velocity=12)
    await game.do(game.blue, "fleet deploy", x=35, y=0, ships=name, course=9, velocity=blue_velocity)
    for command, options in [
        ("battle set", {"last_turn": 2}),
        ("battle start", {}),
        *[("contacts", {}), ("ready", {})] * 2,
    ]:
        for player in (game.red, game.blue):
            await game.do(player, command, **options)
    assert result in dm_text(game, game.blue)
