"""Starting a game, hearing that it has begun, and which game a command is for."""

import discord

from bot.delivery.dms import PACE, PER_GROUP
from bot.demo.server import Channel
from tests.support.game import ship
from tests.support.hindrances import HinderedGame

SHIPS = [ship("Red", "Huron"), ship("Blue", "Foe", 90)]


async def by_dm(game, member, command, /, **options):
    return game.said(await member.user.slash(command, **options))


async def challenge(game, opponent, **options):
    await game.do(game.red, "duel", opponent=opponent, **options)
    return game.posts()[-1]


async def concede(game, member):
    await game.press(member, (await game.do(member, "concede")).messages[0], "Confirm")


async def test_an_accepted_challenge_does_not_take_over_the_challengers_commands(game):
    older = await challenge(game, game.referee)
    await game.press(game.blue, await challenge(game, game.blue), "Accept")
    await game.do(game.red, "move", ship="all", order="faster")
    await game.press(game.referee, older, "Accept")
    assert "In **red-player v blue-player**" in await game.do(game.red, "ready")


async def test_a_challenger_with_closed_dms_is_told_where_they_typed(game):
    HinderedGame(game.server).close_dms(game.red)
    await game.press(game.blue, await challenge(game, game.blue), "Accept")
    told = game.posts()[-1]
    assert told.message.content == game.red.mention and "`/games name:red-player v blue-player`" in told.text
    assert "map.png" in (await game.do(game.red, "games", name="red-player v blue-player")).files


async def test_a_report_whose_reply_fails_comes_with_the_next(game):
    HinderedGame(game.server).close_dms(game.red)
    game.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=1)
    assert "map.png" not in (await game.do(game.red, "practice")).files
    assert "map.png" in (await game.do(game.red, "help")).files
    assert "map.png" not in (await game.do(game.red, "help")).files


async def test_a_practice_that_must_wait_for_its_dm_says_so_and_gets_it(game):
    for number in range(PER_GROUP):
        await game.do(game.server.add_member(f"early-{number}"), "practice")
    assert "yours will come in a little while" in await game.do(game.red, "practice")
    await game.env.advance_time(PACE + 1)
    assert any("map.png" in dm.files for dm in game.dms(game.red))


async def test_a_duel_in_a_thread_needs_the_permission_for_threads(game):
    hindered, bot = HinderedGame(game.server), game.server.bot
    made = game.env.backend.create_thread(game.public.id, "Challenges", game.red.id)
    await game.env.settle()
    thread = Channel(game.env, game.server.guild, made)
    await hindered.overwrite(game.public, bot.user, deny=discord.Permissions(send_messages_in_threads=True))
    assert "Send Messages In Threads" in await game.refuse(game.red, "duel", where=thread, opponent=game.blue)
    allowed, denied = discord.Permissions(send_messages_in_threads=True), discord.Permissions(send_messages=True)
    await hindered.overwrite(game.public, bot.user, allow=allowed, deny=denied)
    assert "I have challenged" in await game.do(game.red, "duel", where=thread, opponent=game.blue)


async def test_a_dm_takes_what_it_can_and_sends_the_rest_to_the_server(game):
    assert "duel" not in game.red.user.available_commands()
    assert "Type it on the server" in await by_dm(game, game.referee, "campaign create", name="Rim War")
    assert "On a server" in await by_dm(game, game.red, "practice")
    await game.start(SHIPS)
    assert "only on its server" in await by_dm(game, game.referee, "turn next")
    await game.do(game.red, "practice")
    await by_dm(game, game.red, "ready")
    await game.press(game.red, (await by_dm(game, game.red, "concede")).messages[0], "Confirm")
    assert "you play" in await by_dm(game, game.red, "practice")


async def test_standings_in_a_campaigns_channel_are_that_campaigns(game):
    await game.start(SHIPS)
    spectator = game.server.add_member("spectator")
    await game.do(spectator, "practice")
    assert "Rim War · standings" in await game.do(spectator, "standings")


async def test_games_lists_challenges_and_marks_no_finished_game(game):
    await game.do(game.red, "practice")
    await game.press(game.blue, await challenge(game, game.blue), "Accept")
    await game.do(game.red, "games", name="red-player v blue-player")
    await concede(game, game.red)
    await challenge(game, game.referee)
    listed = await game.do(game.red, "games")
    assert "←" not in listed and "choose another" in listed
    assert "**red-player v referee**: a challenge" in listed and "a challenge" in await game.ref("games")


async def test_games_of_one_name_on_two_servers_are_told_apart(game):
    other = game.env.create_guild("Elsewhere")
    hall, red, blue = (
        other.create_text_channel("hall"),
        other.add_member(game.red.user),
        other.add_member(game.blue.user),
    )
    first = await challenge(game, game.blue)
    await game.do(red, "duel", where=hall, opponent=blue)
    await game.press(game.blue, first, "Accept")
    await game.press(blue, game.server.posts(hall)[-1], "Accept")
    for name in ("red-player v blue-player", "red-player v blue-player 2"):
        assert f"**{name}** ←" in await by_dm(game, game.blue, "games", name=name)


async def play_again(game, member, **chosen):
    opened = await member.user.click(game.dms(member)[-1].message, label="Play again")
    fields = [label["component"] for label in opened.modal["components"]]
    values = {one["custom_id"]: next(o["value"] for o in one["options"] if o["default"]) for one in fields}
    return game.said(await member.user.submit_modal(opened, {key: [one] for key, one in (values | chosen).items()}))


async def test_a_practice_opens_with_its_story_and_can_be_played_again(game):
    await game.do(game.red, "practice", example="picket-line", side="Blue", level="drill")
    _title, story, *_, last = game.dms(game.red)[0].text.splitlines()
    assert "Red holds a picket line" in story and "SHA-256" in last
    await concede(game, game.red)
    assert "**Red** wins, as Blue conceded" in game.dms(game.red)[-1].text
    assert "you play **Blue**, against **Red** (the computer, as `drill`)" in await play_again(game, game.red)
    await concede(game, game.red)
    assert "as `charge`" in await play_again(game, game.red, select0="convoy-run", select1="charge")
    assert "freighters" in game.dms(game.red)[-2].text


async def test_play_again_after_a_duel_is_a_challenge_on_the_same_terms(game):
    await game.press(game.blue, await challenge(game, game.blue, example="picket-line", rules="pool"), "Accept")
    await concede(game, game.blue)
    assert "I have challenged" in await play_again(game, game.blue)
    assert "`picket-line`, under the pool rules" in game.posts()[-1].text
    assert "you play" in await game.press(game.red, game.posts()[-1], "Accept")


async def test_each_example_is_offered_with_a_line_that_can_be_pasted(game):
    [offer] = await game.red.autocomplete(game.public, "practice", "example", "first-c")
    assert offer["name"] == "first-contact · Red has set up a listening post, the Eavesdrop, at the Cairn."
    assert "you play" in await game.do(game.red, "practice", example=offer["name"])


async def test_a_dm_says_where_to_type_a_campaigns_commands(game):
    await game.start(SHIPS)
    assert ": type its commands on its server, in <#" in await by_dm(game, game.red, "games")
    assert "on its server" not in await game.do(game.red, "games")


async def test_someone_in_no_game_is_shown_how_to_start_one(game):
    await game.start(SHIPS)
    stranger = game.server.add_member("stranger")
    assert "`/duel`" in await by_dm(game, stranger, "design edit")
    assert "`/help topic:start`" in await game.refuse(stranger, "design edit")
    assert "design a fleet" in await game.do(stranger, "help", topic="start")
    assert "first start a war" in await game.do(stranger, "help", topic="design")


async def test_a_campaign_made_by_mistake_can_be_made_again(game):
    await game.ref("campaign create", name="Club Night")
    assert "`/campaign delete`" in await game.refuse(game.referee, "campaign create", name="Club Night", referee=False)
    await game.press(game.referee, (await game.ref("campaign delete")).messages[0], "Confirm")
    await game.ref("campaign create", name="Club Night", referee=False)
