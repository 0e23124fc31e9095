"""Every command, suggestion and control, tried in a war by people with no right to Red's secrets or to the truth."""

import random
import re
from typing import get_args

import discord
import pytest
from discord import AppCommandOptionType as Type

from bot.delivery.controls import tag
from bot.model.documents import BATTLE, RESERVES, ROSTER, WAR
from bot.render.player.war.choices import Choice, Verb
from tests.support.options import Offered, Vocabulary, plausible_value
from tests.support.quick_server import contents, scenes_for_images
from tests.support.tree import COMMANDS, LOBBY, NEW_GAMES, OF_A_WARS_TURN, PLAYER_COMMANDS, suggesting
from tests.support.war_under_way import war_under_way

# The intruders type Lantern and Alpha, so an echo of those proves nothing. They type none of these.
SECRETS = re.compile("Nightjar|Quillon|Zephyrine|Rearguard|Outriders")
BATTLE_NAME = "Battle of Rigel"
OPEN_TO_ALL = {"help", "rules", "odds", "fleet template", "standings", "games", "turn status", "war status", "map"}
FOUNDING = {*NEW_GAMES, "campaign create", "campaign restore"}
NO_RIGHT = "You are not in|Only (a|the) referee|another side"


@pytest.fixture(autouse=True)
def _scenes():
    with scenes_for_images():
        yield


async def intruder(stage, role):
    """The person, and the channel that they try."""
    server, game = stage.server, stage.game
    await war_under_way(stage)
    if role == "enemy":
        return game.blue, server.public
    if role == "administrator":
        return server.add_member(role, discord.Permissions(administrator=True)), stage.channels["Red"]
    person = server.add_member(role)
    await game.ref("side join", side="Red", player=person)
    await game.do(person, "force set", force="Rearguard", command=True)
    await game.ref("side leave", player=person)
    return person, server.public


def aimed_at_red(stage, person, command, *, all_options):
    named = {"side": "Red", "battle": BATTLE_NAME, "force": "Alpha", "to": "Deneb", "system": "Deneb"}
    named |= {"centre": "Rigel", "topic": "war", "name": "Mine", "result": "everything"}
    by_type = {Type.user: person, Type.channel: stage.lobby}
    rng, options = random.Random(0), {}
    for option in (option for option in COMMANDS[command].parameters if option.required or all_options):
        value = named.get(option.display_name) or by_type.get(option.type)
        value = value or plausible_value(rng, option, Vocabulary(["Lantern"], ["Lantern"]))
        options[option.display_name] = "Lantern" if isinstance(value, Offered) else value
    return options


def attempts(stage, person, commands):
    return [
        (name, aimed_at_red(stage, person, name, all_options=every)) for name in commands for every in (False, True)
    ]


def assert_no_secret(said):
    assert not SECRETS.search(said.text + "".join(data.decode("latin-1") for data in said.files.values())), said


def reds_things(stage):
    read = stage.connection.execute
    roster, reserves = read("SELECT state, reserves FROM campaigns").fetchone()
    campaign, states = ROSTER.validate_json(roster).campaign, dict(read("SELECT number, state FROM battles"))
    war, [entry] = WAR.validate_json(states[campaign.war.number]), campaign.meetings
    board, battle = war.board, BATTLE.validate_json(states[entry.number])
    public = board.turn, board.owners, board.deadline, "Red" in board.ready
    return campaign.side("Red"), RESERVES.validate_json(reserves)["Red"], war.staffs["Red"], entry, battle, public


@pytest.mark.parametrize("role", ["former player", "administrator"])
async def test_an_outsider_is_refused_every_command_and_offered_nothing_secret(stage, role):
    game, (person, where) = stage.game, await intruder(stage, role)
    before = contents(stage.connection)
    # An outsider's `/war open` founds a game of its own.
    for command, options in attempts(stage, person, sorted(COMMANDS.keys() - FOUNDING - {"war open"})):
        said = await game.ask(person, command, where=where, **options)
        assert_no_secret(said)
        is_incomplete = said.text.startswith("⚠️ Give ") and len(options) < len(COMMANDS[command].parameters)
        assert command in OPEN_TO_ALL or (said.refused and re.search(NO_RIGHT, said.text)) or is_incomplete, command
    for command, option in suggesting(COMMANDS):
        offers = await game.offers(person, command, option, where=where)
        assert not re.search(f"{SECRETS.pattern}|Lantern|Alpha|{BATTLE_NAME}", str(offers)), (command, option)
    assert contents(stage.connection) == before


async def test_an_enemy_can_neither_see_nor_order_red(stage):
    game, (person, where) = stage.game, await intruder(stage, "enemy")
    reds = reds_things(stage)
    for command, options in attempts(stage, person, sorted(COMMANDS.keys() - FOUNDING)):
        said = await game.ask(person, command, where=where, **options)
        assert_no_secret(said)
        assert command in PLAYER_COMMANDS or re.search(NO_RIGHT, said.text), (command, said)
        assert options.get("side") != "Red" or said.refused, (command, said)
        assert reds_things(stage) == reds, command
    assert "Rearguard" in await game.offers(game.referee, "war place", "force", side="Red")
    for command, option in suggesting(COMMANDS):
        others = {parameter.display_name for parameter in COMMANDS[command].parameters} - {option}
        filled = {key: value for key, value in (("side", "Red"), ("battle", BATTLE_NAME)) if key in others}
        for typed in ({}, filled) if filled else ({},):
            offers = await game.offers(person, command, option, **typed)
            assert not re.search(f"{SECRETS.pattern}|{BATTLE_NAME}", str(offers)), (command, option)
    assert not [post.text for post in stage.server.visible_to(person) if SECRETS.search(post.text)]


class Forger:
    """Presses a control that has been copied to the public channel, as if a side's channel had been opened."""

    def __init__(self, stage):
        self.stage, self.backend = stage, stage.server.env.backend
        [self.campaign] = stage.server.bot.directory.campaigns.values()

    async def press(self, person, action, side, choice=None):
        war, server = self.campaign.war, self.stage.server
        custom_id = f"bogey:{action}:{tag(self.campaign.name)}:{tag(side)}:{war.number}:{war.turn}"
        value = choice and choice.option("").value
        control = {"type": 3, "options": [{"label": "A choice", "value": value}]} if value else {"type": 2, "style": 2}
        rows = [{"type": 1, "components": [control | {"custom_id": custom_id, "label": "A copy"}]}]
        self.backend.create_message(server.public.id, self.backend.bot_user.id, "A copy", components=rows)
        await server.env.settle()
        message = server.public.history()[-1]
        using = (
            person.select(message, [value], custom_id=custom_id)
            if value
            else person.click(message, custom_id=custom_id)
        )
        return self.stage.game.said(await using)


CONTROLS = [(action, None) for action in sorted(OF_A_WARS_TURN - {"warorder"})]
CONTROLS += [("warorder", Choice(verb, "Alpha", "Deneb")) for verb in get_args(Verb)]


@pytest.mark.parametrize("role", ["former player", "enemy"])
async def test_every_control_of_a_war_refuses_the_wrong_person(stage, role):
    (person, _), forger = await intruder(stage, role), Forger(stage)
    await stage.game.ask(person, "war status")  # A side's first press of a turn would note that it is there.
    before = contents(stage.connection)
    for action, choice in CONTROLS:
        said = await forger.press(person, action, "Red", choice)
        assert said.refused and re.search(NO_RIGHT, said.text), said
        assert_no_secret(said)
    for action in sorted(LOBBY):
        assert "has started" in await forger.press(person, action, "")
    assert contents(stage.connection) == before
    for action, choice in CONTROLS if role == "enemy" else ():
        said = await forger.press(stage.game.red, action, "Red", choice)
        assert not re.search(f"{NO_RIGHT}|no longer works|war that is over", said.text), said


async def test_a_battle_is_replayed_only_for_its_own_sides(stage):
    await war_under_way(stage)
    forger, game = Forger(stage), stage.game
    [running] = forger.campaign.meetings
    over, unknown = (Choice("replay", str(running.number + offset)) for offset in (-1, 9))
    assert "replay.gif" in (await forger.press(game.red, "warorder", "Red", over)).files
    nonsense = await forger.press(game.blue, "warorder", "Blue", unknown)
    for choice in (over, Choice("replay", str(running.number))):
        assert nonsense.refused and (await forger.press(game.blue, "warorder", "Blue", choice)).text == nonsense.text
