"""Every command, suggestion and button, tried by people who have no right to Red's secrets or to the truth."""

import json
import random
import re

import discord
import pytest
from discord import AppCommandOptionType as Type

from tests.support.game import ship
from tests.support.options import Offered, Vocabulary, plausible_value
from tests.support.quick_server import contents, scenes_for_images
from tests.support.tree import (
    COMMANDS,
    LOBBY,
    NEW_GAMES,
    OF_A_WARS_TURN,
    PLAYER_BUTTONS,
    PLAYER_COMMANDS,
    REFEREE_BUTTONS,
    action_of,
    controls_of,
    suggesting,
)
from tests.support.twin_worlds import Step, World

# The intruders type Lantern, so an echo of it proves nothing. They type none of these.
SECRETS = ["Nightjar", "Quillon", "Zephyrine", "137"]
SHIPS = [
    ship("Red", "Lantern", x=137, **{"class": "Quillon"}),
    ship("Red", "Nightjar", x=137, y=4),
    ship("Green", "Zephyrine", x=140, mass=200),
    ship("Blue", "Depot", x=-500),
]
OPEN_TO_ALL = {"help", "rules", "odds", "fleet template", "standings", "games", "turn status", "war status"}
BATTLE_BUTTONS = PLAYER_BUTTONS - LOBBY - OF_A_WARS_TURN  # test_war_authority.py presses the rest
FOUNDING = {"campaign create", "campaign restore"}
NO_RIGHT = "You are not in|Only (a|the) (referee|person who)|another side"
OUTSIDERS = ["onlooker", "former player", "former referee", "administrator", "other referee"]


@pytest.fixture(autouse=True)
def _scenes():
    with scenes_for_images():
        yield


async def intruder_in_a_battle(stage, role, rules="signature"):
    """The person, and the channels that they try."""
    server, game = stage.server, stage.game
    sight = Step("referee", "referee grant", {"side": "Red", "target": "Zephyrine", "result": "bogey"})
    steps = [Step("referee", "battle start"), Step("referee", "turn next"), sight, Step("Red", "scan")]
    await stage.play(World(rules, {}, SHIPS, steps, neighbour=True))
    if role in ("enemy", "other referee"):
        return stage.people["Blue" if role == "enemy" else "neighbour"], [server.public]
    person = server.add_member(role, discord.Permissions(administrator=True) if role == "administrator" else None)
    if role == "former player":
        await game.ref("side join", side="Red", player=person)
        await game.do(person, "contacts")
        await game.ref("side leave", player=person)
    if role == "former referee":
        await game.ref("campaign referee", user=person)
        await game.do(person, "ship show")
        await game.ref("campaign referee", user=person, remove=True)
    return person, [server.public, *([stage.channels["Red"]] if role == "administrator" else [])]


def aimed_at_red(stage, person, label, command, *, all_options):
    """Options that name what is really there."""
    named = {"side": "Red", "battle": "Test", "target": label, "contact": label, "name": "Mine"}
    named |= {"topic": "scan", "result": "everything"}
    by_type = {Type.user: person, Type.channel: stage.lobby}
    rng, options = random.Random(0), {}
    for option in COMMANDS[command].parameters:
        if option.required or all_options:
            value = named.get(option.display_name) or by_type.get(option.type)
            value = value or plausible_value(rng, option, Vocabulary(["Lantern"], ["Lantern"]))
            options[option.display_name] = "Lantern" if isinstance(value, Offered) else value
    return options


async def attempts(stage, person, places):
    [label] = await stage.game.offers(stage.game.red, "contacts", "contact")
    return [
        (command, where, aimed_at_red(stage, person, label, command, all_options=all_options))
        for command in COMMANDS
        if command not in NEW_GAMES
        for where in places
        for all_options in (False, True)
    ]


def assert_no_secret(said):
    shown = said.text + "".join(data.decode("latin-1") for name, data in said.files.items() if ".xlsx" not in name)
    assert not [secret for secret in SECRETS if secret in re.sub(r"<[@#][0-9]+>", "", shown)]


def reds_things(stage):
    rows = stage.connection.execute("SELECT state, reserves FROM campaigns ORDER BY id DESC").fetchone()
    [state] = stage.connection.execute("SELECT state FROM battles ORDER BY campaign_id DESC").fetchone()
    battle = json.loads(state)
    ready = "Red" in battle["board"]["ready"]
    roster = json.loads(rows[0])
    # Each player says for themselves whether they are mentioned.
    roster["campaign"]["unmentioned"] = stage.game.red.id in roster["campaign"]["unmentioned"]
    return roster, json.loads(rows[1])["Red"], battle["forces"]["Red"], battle["tracks"]["Red"], ready


@pytest.mark.parametrize("role", OUTSIDERS)
async def test_an_outsider_is_refused_every_command(stage, role):
    game = stage.game
    person, places = await intruder_in_a_battle(stage, role)
    # The refusal must be one of these, so that it is for who they are and not for what they typed.
    no_right = {(await game.refuse(person, command)).text for command in ("contacts", "ship show")}
    assert all("You are not in" in text or "Only a referee" in text for text in no_right)
    before = contents(stage.connection)
    for command, where, options in await attempts(stage, person, places):
        if command == "war open":  # An outsider's is a game of its own, as a duel is.
            continue
        said = await game.ask(person, command, where=where, **options)
        assert_no_secret(said)
        assert command in OPEN_TO_ALL or said.refused, (command, said)
        is_incomplete = said.text.startswith("⚠️ Give ") and len(options) < len(COMMANDS[command].parameters)
        assert command in OPEN_TO_ALL | FOUNDING or said.text in no_right or is_incomplete, (command, said)
        assert contents(stage.connection) == before, command


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_an_enemy_can_neither_see_nor_order_red(stage, rules):
    game = stage.game
    person, places = await intruder_in_a_battle(stage, "enemy", rules)
    no_right, reds = (await game.refuse(person, "ship show")).text, reds_things(stage)
    assert "Only a referee" in no_right
    for command, where, options in await attempts(stage, person, places):
        before = contents(stage.connection)
        said = await game.ask(person, command, where=where, **options)
        assert_no_secret(said)
        assert command in {*PLAYER_COMMANDS, *FOUNDING} or said.text == no_right, (command, said)
        if options.get("side") == "Red":
            assert said.refused and (
                said.text == no_right or re.search("only for your own side|has a referee|no war here", said.text)
            ), (command, said)
        assert not said.refused or contents(stage.connection) == before, command
        assert reds_things(stage) == reds, command
    for post in stage.server.visible_to(person):
        assert not [secret for secret in SECRETS[:3] if secret in post.text]


@pytest.mark.parametrize("role", ["former referee", "other referee", "enemy"])
async def test_nothing_secret_is_suggested(stage, role):
    game = stage.game
    # Outsiders may be offered the fixed lists, which need no battle; an enemy, what it is offered with no Red about.
    asker = game.blue if role == "enemy" else stage.server.add_member("passer-by")
    if role == "enemy":
        await stage.play(World("signature", {}, SHIPS[2:], [Step("referee", "battle start")]))
    harmless = {pair: await game.offers(asker, *pair) for pair in suggesting(COMMANDS)}
    harmless["games", "name"] += ["Other War"] if role == "other referee" else []
    person, places = await intruder_in_a_battle(stage, role)
    assert "Nightjar" in await game.offers(game.red, "scan", "ship")
    before = contents(stage.connection)
    for command, option in suggesting(COMMANDS):
        others = {parameter.display_name for parameter in COMMANDS[command].parameters} - {option}
        filled = {
            key: value for key, value in (("side", "Red"), ("ship", "Lantern"), ("battle", "Test")) if key in others
        }
        for typed in ({}, filled) if filled else ({},):
            offers = await game.offers(person, command, option, where=places[-1], **typed)
            assert not [secret for secret in SECRETS if secret in str(offers)], (command, option)
            assert set(offers) <= set(harmless[command, option]), (command, option, offers)
    assert contents(stage.connection) == before


async def every_control_in_public(stage):
    """A copy of Red's and the referee's controls where anyone can press them, as if a channel had been opened."""
    server, game = stage.server, stage.game
    await game.ref("referee grant", side="Red", target="Zephyrine", result="bogey", when="next_turn")
    await game.ref("turn next")
    await game.ref("battle create", name="Old")
    await game.ref("ship add", side="Green", name="Hulk", mass=10)
    await game.ref("ship place", ship="Hulk", x=0, y=0, battle="Old")
    await game.confirm("battle start", battle="Old")
    await game.confirm("battle end", battle="Old")
    report = [post for post in server.visible_to(game.red) if controls_of(post)][-1]
    backend, originals = server.env.backend, [report]
    for command, options in (("battle end", {}), ("battle reveal", {"battle": "Old"}), ("campaign delete", {})):
        originals += (await game.ref(command, **options)).messages
    for original in originals:
        rows = backend.get_message(original.message.channel.id, original.message.id).components
        backend.create_message(server.public.id, backend.bot_user.id, "A copy", components=rows)
    # The buttons that this report lacks are made from its first.
    first = backend.get_message(report.message.channel.id, report.message.id).components[0]["components"][0]
    for action in sorted(BATTLE_BUTTONS - {action_of(control.custom_id) for control in controls_of(report)}):
        button = first | {"custom_id": first["custom_id"].replace(action_of(first["custom_id"]), action, 1)}
        rows = [{"type": 1, "components": [button]}]
        backend.create_message(server.public.id, backend.bot_user.id, "A copy", components=rows)
    await server.env.settle()
    return [(post, control) for post in server.posts(server.public) for control in controls_of(post)]


async def press(game, person, post, control):
    if isinstance(control, discord.SelectMenu):
        return game.said(await person.select(post.message, [control.options[0].value], custom_id=control.custom_id))
    return game.said(await person.click(post.message, custom_id=control.custom_id))


@pytest.mark.parametrize("role", ["former player", "administrator", "enemy"])
async def test_every_button_refuses_the_wrong_person(stage, role):
    game = stage.game
    person, _ = await intruder_in_a_battle(stage, role)
    controls = await every_control_in_public(stage)
    assert {action_of(control.custom_id) for _, control in controls} == BATTLE_BUTTONS | REFEREE_BUTTONS
    before = contents(stage.connection)
    for post, control in controls:
        said = await press(game, person, post, control)
        assert said.refused and re.search(NO_RIGHT, said.text), said
        assert_no_secret(said)
    assert contents(stage.connection) == before

    # The last of the referee's deletes the campaign.
    for post, control in sorted(controls, key=lambda pair: action_of(pair[1].custom_id) in REFEREE_BUTTONS):
        if action_of(control.custom_id) in REFEREE_BUTTONS:
            assert re.search(NO_RIGHT, (await press(game, game.red, post, control)).text)
            assert not (await press(game, game.referee, post, control)).refused
        elif action_of(control.custom_id) == "start":  # it is offered only where there is no referee
            assert "Only a referee" in await press(game, game.red, post, control)
        else:
            assert not re.search(f"{NO_RIGHT}|no longer works", (await press(game, game.red, post, control)).text)
