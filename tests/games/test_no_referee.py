"""A campaign with no referee: no one reaches the truth, and the sides must agree to what a referee would do."""

import random

import discord
import pytest

from tests.support.game import full_text, scenario, ship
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
    return int((await game.do(game.blue, "turn status")).text.split(": turn ")[1].split(".")[0])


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
            await game.env.advance_time(61)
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
    assert "less than a minute" in await game.refuse(game.referee, "battle end")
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
        await game.env.advance_time(61)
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
