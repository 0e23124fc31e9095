"""A campaign with no referee: no one reaches the truth, and the sides must agree to what a referee would do."""

import random

import discord
import pytest

from tests.support.game import full_text, scenario, ship
from tests.support.hindrances import HinderedGame
from tests.support.options import Offered, Vocabulary, plausible_value
from tests.support.tree import COMMANDS

DAY = 86_400
ARMED = {"hull": 10, "weapons": ["beam-2"]}
SHIPS = [ship("Red", "Lantern", 0, 0, **ARMED), ship("Blue", "Marten", 0, 400, **ARMED)]
HIDDEN = "Nightjar"
FLEET = "fleet.csv", f"name,mass,hull\n{HIDDEN},77,9\n".encode()


async def set_up(game, **plan):
    """The organiser plays Red. Blue has a ship that no one else has seen."""
    await game.ref("campaign create", name="Rim War", referee=False)
    await game.ref("battle create", name="Test", scenario=scenario(SHIPS, seed=None, **plan))
    await game.ref("side join", side="Red", player=game.referee)
    await game.ref("side join", side="Blue", player=game.blue)
    await game.do(game.blue, "fleet import", file=FLEET)
    await game.do(game.blue, "fleet deploy", x=333, y=444)


async def start(game, **plan):
    await set_up(game, **plan)
    await game.ref("battle start")


def seen_by(game, member):
    return "\n".join(map(full_text, game.server.visible_to(member)))


def proposal(game, side="Blue"):
    return next(post for post in reversed(game.posts(side)) if "Agree" in post.buttons)


async def turn(game):
    return int((await game.do(game.blue, "turn status")).text.split(": turn ")[1].split()[0].rstrip("."))


async def test_it_is_sealed_rolled_and_opens_when_all_are_ready(game):
    await start(game, settings={"pace": "live"})
    begun = next(post.text for post in game.posts() if "has begun" in post.text)
    assert "The scenario placed Blue/Marten and Red/Lantern" in begun and "Turn 20 is the last" in begun
    await game.ref("ready")
    await game.do(game.blue, "ready")
    assert await turn(game) == 2
    assert not game.dms() and HIDDEN not in seen_by(game, game.referee)


async def test_a_seed_a_bare_ship_and_a_live_pace_are_refused(game):
    await game.ref("campaign create", name="Rim War", referee=False)
    assert "may not set `seed`" in await game.refuse(game.referee, "battle create", name="A", scenario=scenario(SHIPS))
    bare = scenario([ship("Red", "Hulk")], seed=None)
    assert "needs a `hull`" in await game.refuse(game.referee, "battle create", name="A", scenario=bare)
    await game.ref("battle create", name="A", scenario=scenario(SHIPS, seed=None))
    assert "`pace` is always `sealed`" in await game.refuse(game.referee, "battle set", pace="live")
    assert "always a `last_turn`" in await game.refuse(game.referee, "battle set", last_turn=0)


@pytest.mark.parametrize("started", [False, True])
async def test_no_command_of_a_referees_shows_a_secret_to_anyone(game, started):
    await (start if started else set_up)(game)
    admin = game.server.add_member("admin", discord.Permissions(administrator=True))
    rng, words, heard = random.Random(5), Vocabulary([], [HIDDEN[:-1], "Marten"]), []
    given = {"side": "Blue", "ship": HIDDEN[:-1], "target": HIDDEN[:-1], "name": "Other", "file": FLEET}
    for name, command in COMMANDS.items():
        if command.extras["role"] != "referee" or name in ("battle start", "battle discard"):
            continue
        for member in (admin, game.referee):
            known = given | {"player": member, "user": member}
            required = [option for option in command.parameters if option.required or option.name in ("ship", "side")]
            options = {o.display_name: known.get(o.name) or plausible_value(rng, o, words) for o in required}
            options = {key: "x" if isinstance(value, Offered) else value for key, value in options.items()}
            said = await game.ask(member, name, **options)
            if said.messages[0].buttons == ["Confirm"]:
                said = await game.press(member, said.messages[0], "Confirm")
            assert not said.files and "reference" not in said, (name, said)
            heard.append(said.text)
            for option in (option for option in command.parameters if option.autocomplete):
                heard += await game.offers(member, name, option.display_name)
            await game.env.advance_time(600)
    everything = "\n".join([*heard, seen_by(game, game.referee)])
    assert HIDDEN not in everything and "(333" not in everything
    assert HIDDEN in await game.do(game.blue, "fleet show")


async def test_a_referees_command_waits_for_the_other_side(game):
    await start(game)
    assert "needs the consent of Blue" in await game.ref("turn next")
    assert await turn(game) == 1
    asked = proposal(game)
    assert asked.message.content == game.blue.mention
    await game.server.restart()
    assert "next turn is open" in await game.press(game.blue, asked, "Agree")
    assert await turn(game) == 2
    assert "has been settled" in await game.press(game.blue, asked, "Agree")
    assert await turn(game) == 2


async def test_a_proposal_can_be_declined_taken_back_or_overtaken(game):
    await start(game)
    await game.ref("battle end")
    await game.press(game.blue, proposal(game), "Decline")
    assert "has declined `/battle end`" in game.posts()[-1].text
    own = await game.do(game.blue, "battle end")
    await game.press(game.blue, own.messages[0], "Decline")
    assert "has been settled" in await game.press(game.referee, proposal(game, "Red"), "Agree")
    await game.ref("turn next")
    await game.ref("ready")
    await game.do(game.blue, "ready")
    assert "about an earlier turn" in await game.press(game.blue, proposal(game), "Agree")
    assert await turn(game) == 2


async def test_an_agreed_undo_does_not_list_anyones_orders(game):
    await start(game)
    await game.ref("ready")
    await game.do(game.blue, "ready")
    await game.do(game.blue, "move", ship=HIDDEN, order="+2")
    await game.do(game.blue, "turn undo")
    said = await game.press(game.referee, proposal(game, "Red"), "Agree")
    assert "is undone" in said and HIDDEN not in said and await turn(game) == 1


async def test_the_organiser_cannot_join_the_enemy_or_become_referee_alone(game):
    await set_up(game)
    for command, options in [
        ("side join", {"side": "Blue", "player": game.referee}),
        ("side leave", {"player": game.blue}),
        ("campaign referee", {"user": game.referee}),
        ("campaign settings", {"open_table": True}),
        ("campaign export", {}),
    ]:
        assert "needs the consent of Blue" in await game.ref(command, **options)
    await game.env.advance_time(20 * DAY)
    assert "needs the consent of Blue" in await game.ref("campaign export")
    assert "can now type it again" in await game.press(game.blue, proposal(game), "Agree")
    assert (await game.ref("campaign export")).files
    assert "needs the consent of Blue" in await game.ref("campaign export")


async def test_a_referee_whom_all_agree_to_gets_the_truth_from_then_on(game):
    await start(game)
    await game.ref("campaign referee", user=game.red)
    await game.press(game.blue, proposal(game), "Agree")
    assert not game.dms(game.red)
    assert HIDDEN in await game.do(game.red, "referee view")


async def test_a_side_that_never_answers_does_not_block_the_campaign_for_ever(game):
    await start(game)
    await game.ref("side computer", side="Blue")
    await game.env.advance_time(13 * DAY)
    assert "needs the consent" in await game.ref("side computer", side="Blue")
    await game.env.advance_time(2 * DAY)
    assert "The computer plays **Blue**" in await game.ref("side computer", side="Blue")
    await game.ref("ready")
    assert await turn(game) == 2


async def test_a_decided_battle_ends_itself_and_all_must_agree_to_reveal_it(game):
    await start(game, settings={"last_turn": 1})
    await game.ref("ready")
    await game.do(game.blue, "ready")
    assert "has ended" in game.posts()[-1].text and "a draw" in game.posts()[-1].text
    assert "turn 1 has closed" in game.posts()[-2].text
    assert "ended on turn 1" in await game.ref("turn status")
    assert "needs the consent of Blue" in await game.ref("battle reveal")
    assert HIDDEN not in seen_by(game, game.referee)
    await game.press(game.blue, proposal(game), "Agree")
    assert HIDDEN in seen_by(game, game.referee)


async def test_a_scenario_cannot_probe_or_alter_a_reserve(game):
    await set_up(game)
    await game.do(game.blue, "fleet copy", ship=HIDDEN)
    replies = []
    for name, guess in (("One", f"{HIDDEN} 2"), ("Two", "Nobody 2")):
        plan = scenario([ship("Blue", guess, hull=1)], seed=None)
        replies.append(
            (await game.ref("battle create", name=name, scenario=plan)).text.replace(guess, "").replace(name, "")
        )
    assert replies[0] == replies[1]
    assert "mass 77" in await game.do(game.blue, "fleet show", ship=f"{HIDDEN} 2 2")


async def play_turn(game):
    await game.do(game.blue, "contacts")
    await game.ref("contacts")
    await game.ref("ready")
    await game.do(game.blue, "ready")


async def add_green(game):
    green = game.server.add_member("green")
    await game.ref("side add", name="Green")
    await game.ref("side join", side="Green", player=green)
    return green


@pytest.mark.parametrize("command", ["side join", "side leave", "side add"])
async def test_silence_never_opens_a_sides_secrets(game, command):
    await set_up(game)
    options = {
        "side join": {"side": "Blue", "player": game.referee},
        "side leave": {"player": game.blue},
        "side add": {"name": "Blue", "channel": game.server.guild.create_text_channel("elsewhere")},
    }[command]
    for _ in range(2):
        assert "needs the consent of Blue" in await game.ref(command, **options)
        await game.env.advance_time(15 * DAY)


async def test_a_side_that_plays_on_is_not_silent(game):
    await start(game)
    await game.ref("side computer", side="Blue", level="drill")
    await game.env.advance_time(13 * DAY)
    await play_turn(game)
    await game.env.advance_time(2 * DAY)
    assert "needs the consent" in await game.ref("side computer", side="Blue", level="drill")


async def test_a_campaign_whose_other_player_has_gone_can_be_deleted(game):
    await set_up(game)
    await game.ref("campaign delete")
    assert "cannot be undone" in proposal(game).text
    await game.env.advance_time(15 * DAY)
    assert "is deleted" in await game.ref("campaign delete")


async def test_consent_to_end_one_battle_does_not_end_the_next(game):
    await start(game, settings={"last_turn": 1})
    await game.ref("battle end")
    asked = proposal(game)
    await play_turn(game)
    await game.ref("battle create", name="Next", scenario=scenario(SHIPS, seed=None))
    assert "earlier turn or battle" in await game.press(game.blue, asked, "Agree")
    assert "being set up" in await game.ref("turn status", battle="Next")


async def test_an_agreed_export_does_not_cover_a_player_seated_since(game):
    await set_up(game)
    await game.ref("campaign export")
    await game.press(game.blue, proposal(game), "Agree")
    await add_green(game)
    assert "needs the consent of Blue and Green" in await game.ref("campaign export")


async def test_asking_for_an_export_is_not_consent_to_the_enemys(game):
    await start(game)
    await game.do(game.blue, "campaign export")
    assert "needs the consent of Blue" in await game.ref("campaign export")


async def test_each_battle_is_ruled_by_those_who_play_it(game):
    await set_up(game)
    green = await add_green(game)
    solo = scenario([ship("Green", "Wren", **ARMED), ship("Pirates", "Rook", 0, 400, **ARMED)], seed=None)
    await game.ref("battle create", name="Solo", scenario=solo, sides="Green, Pirates")
    await game.ref("side computer", side="Pirates")
    await game.ref("battle start", battle="Solo")
    assert "needs the consent of Red and Blue" in await game.do(green, "battle discard", battle="Test")
    assert "needs the consent of Red and Blue" in await game.do(green, "campaign settings", budget=9000)
    assert "next turn is open" in await game.do(green, "turn next")
    assert "`battle` “Solo” needs the consent of Green." in await game.ref("turn next")
    assert "next turn is open" in await game.press(green, proposal(game, "Green"), "Agree")


async def test_no_one_is_asked_to_agree_to_what_cannot_be_done(game):
    await start(game)
    for command, options, why in [
        ("battle set", {"pace": "live"}, "always `sealed`"),
        ("battle start", {}, "already"),
        ("battle discard", {}, "cannot be discarded"),
        ("battle reveal", {}, "/battle end"),
        ("side computer", {"side": "Bleu"}, "“Bleu”"),
        ("turn deadline", {"when": "soonish"}, "soonish"),
        ("turn next", {"until": "contact"}, "needs a referee"),
        ("turn deadline", {"timezone": "Berlin"}, "give that too"),
        ("side leave", {"player": game.red}, "no side"),
        ("side rename", {"side": "Red", "name": "Blue"}, "Blue"),
        ("side remove", {"side": "Blue"}, "**Test**"),
        ("side funds", {"side": "Red", "add": 5}, "budget"),
        ("battle zone", {"name": "Nowhere", "remove": True}, "“Nowhere”"),
        ("battle objective", {"remove": 4}, "4"),
        ("battle create", {"name": "Test"}, "already"),
        ("campaign settings", {"timezone": "Mars"}, "“Mars”"),
        ("battle zone", {"name": "x" * 2000}, "1500 characters"),
    ]:
        assert why in await game.refuse(game.referee, command, **options)
    assert not any("Agree" in post.buttons for post in game.posts("Blue"))


async def test_proposals_cannot_flood_even_if_each_is_taken_back(game):
    await start(game)
    for _ in range(10):
        await game.press(game.referee, (await game.ref("battle end")).messages[0], "Decline")
    assert "10 proposals in an hour" in await game.refuse(game.referee, "battle end")


async def test_funds_change_only_if_all_agree(game):
    await set_up(game)
    await game.ref("campaign settings", budget=900)
    assert "Only a side knows" in await game.ref("side funds", side="Blue")
    assert "needs the consent of Blue" in await game.ref("side funds", side="Red", add=50)
    assert "changed by +50" in await game.press(game.blue, proposal(game), "Agree")


async def test_an_agreement_by_dm_still_respects_the_servers_other_campaigns(game):
    await start(game)
    lounge = game.server.guild.create_text_channel("lounge")
    await HinderedGame(game.server).make_owner(game.referee)
    await game.ref("campaign settings", channel=lounge)
    await game.ref("campaign create", name="Other", where=lounge)
    assert "**Other**" in (said := await game.press(game.blue, game.dms(game.blue)[0], "Agree")) and said.refused


async def test_someone_who_has_left_the_server_is_not_seated_by_an_agreement(game):
    await start(game)
    guest = game.server.add_member("guest")
    await game.ref("side join", side="Red", player=guest)
    game.env.backend.remove_member(game.server.guild.id, guest.id)
    await game.env.settle()
    assert "has left the server" in await game.press(game.blue, proposal(game), "Agree")
    assert "could not be done" in game.posts()[-1].text


@pytest.mark.parametrize("how", ["not ready", "undo", "computer"])
async def test_a_side_that_was_kept_waiting_cannot_be_made_to_concede_at_once(game, how):
    await start(game)
    await play_turn(game)
    await game.env.advance_time(60)
    for member in (game.referee, game.blue) if how == "computer" else ():
        await game.do(member, "side computer", side="Blue")
    if how != "computer":
        await game.do(game.blue, "ready")
    await game.env.advance_time(15 * DAY)
    if how == "not ready":
        await game.press(game.blue, (await game.do(game.blue, "contacts")).messages[0], "Not ready")
    else:
        await (game.ref("turn undo") if how == "undo" else game.ref("side computer", side="Blue", level="off"))
        await game.press(game.blue, proposal(game), "Agree")
    assert "can be made to concede from" in await game.refuse(game.referee, "turn forfeit", side="Blue")


async def test_anyone_can_follow_the_public_status(game):
    await game.start(SHIPS)
    stranger, lounge = game.server.add_member("stranger"), game.server.guild.create_text_channel("lounge")
    for where in (game.public, lounge):
        assert "Waiting for: Red and Blue" in await game.do(stranger, "turn status", where=where)


async def test_a_player_can_opt_out_of_mentions(game):
    await game.start(SHIPS)
    await game.do(game.red, "turn mentions", on=False)
    await game.ref("turn deadline", when="4h")
    await game.env.advance_time(3.5 * 3600)
    assert game.posts("Blue")[-1].message.content == game.blue.mention
    assert "is not ready" in game.posts("Red")[-1].text and not game.posts("Red")[-1].message.content


@pytest.mark.parametrize("why", ["a base", "a budget", "survivors"])
async def test_where_the_players_deploy_they_must_agree_to_the_start(game, why):
    await (start if why == "survivors" else set_up)(game, settings={"last_turn": 1})
    if why == "a base":
        await game.ref("battle zone", name="Home", x=333, y=444, radius=90, side="Blue")
    elif why == "a budget":
        await game.ref("campaign settings", budget=9000)
    else:
        await play_turn(game)
        await game.ref("battle create", name="Next", scenario=scenario(SHIPS, seed=None))
    assert "needs the consent of Blue" in await game.ref("battle start")
    await game.do(game.blue, "battle start")
    assert await turn(game) == 1


async def test_a_side_names_its_own_captains_and_no_one_elses(game):
    await start(game)
    assert "alone" in await game.do(game.blue, "side captain", ship=HIDDEN, player=game.blue)
    assert "no ship" in await game.refuse(game.referee, "side captain", ship=HIDDEN)
    assert HIDDEN not in seen_by(game, game.referee).replace(f"“{HIDDEN}”", "")


async def test_consent_to_a_start_is_for_the_terms_of_that_moment(game):
    await set_up(game)
    await game.do(game.blue, "battle start")
    await game.ref("battle objective", side="Red", goal="hold")
    assert "other terms" in await game.press(game.referee, proposal(game, "Red"), "Agree")
    await game.ref("battle set", points=9000)
    await game.do(game.blue, "battle start")
    await game.ref("battle set", last_turn=1)
    assert "needs the consent of Blue" in await game.ref("battle start")


async def test_the_status_asks_a_side_that_no_message_reaches_and_a_replaced_proposal_is_announced(game):
    await start(game)
    await game.do(game.blue, "battle end")
    await game.ref("turn next")
    assert "has declined `/battle end`" in game.posts()[-1].text
    assert "turn next" not in await game.do(game.red, "turn status")
    assert "needs the consent of Blue" in await game.ref("turn status")
    await game.press(game.blue, (await game.do(game.blue, "turn status")).messages[-1], "Agree")
    assert await turn(game) == 2 and "propose" not in await game.do(game.blue, "turn status")


async def test_a_side_has_until_an_agreed_deadline_unless_it_missed_the_last(game):
    await start(game)
    for player in (game.referee, game.blue):
        await game.do(player, "turn deadline", every="15 days")
    await game.env.advance_time(14.5 * DAY)
    assert "can be made to concede from" in await game.refuse(game.referee, "turn forfeit", side="Blue")
    await game.env.advance_time(DAY)
    assert "can be made to concede" in game.posts("Blue")[-2].text
    assert "Make **Blue** concede" in await game.ref("turn forfeit", side="Blue")
