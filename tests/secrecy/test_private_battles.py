"""Red and a spectator learn nothing of a private battle between Blue and Green, not even that there is one."""

import random
import zlib
from unittest.mock import patch

import pytest
from discord import AppCommandOptionType as Type

from bot.model.board import FIRST_PRIVATE_NUMBER
from bot.rules.dice import fixed_seed
from tests.support import planted_leaks as leaks
from tests.support.game import scenario, ship
from tests.support.options import Offered, Vocabulary, plausible_value
from tests.support.quick_server import logged_errors, scenes_for_images
from tests.support.tree import COMMANDS, NEW_GAMES, PLAYER_COMMANDS, action_of, suggesting
from tests.support.twin_games import first_difference
from tests.support.twin_screens import Screen
from tests.support.twin_worlds import World

PRIVATE = "Ambush"
PRIVATE_NUMBER = FIRST_PRIVATE_NUMBER + zlib.crc32(b"ambush") % (8 * FIRST_PRIVATE_NUMBER)
ARMED = {"hull": 12, "weapons": ["4x beam-2"], "sensors": "superior", "active": True, "mass": 150}
ROLLED = {"combat": "rolled", "advance": "ready"}
GLANCE = ["standings", "turn status", "games", "help", "contacts"]
# Those that found a game come last, as it would then be the one that typed commands are for.
FOUNDING = {*NEW_GAMES, "war open"}
WHOLE_TREE = sorted(COMMANDS, key=FOUNDING.__contains__)


class Twin:
    """One world. A subclass has a private battle, and moves it on between the things that every world has."""

    def __init__(self, stage, spectator):
        self.stage, self.game, self.seen, self.accepted = stage, stage.game, [], set()
        self.red, self.blue, self.green = (stage.people[side] for side in ("Red", "Blue", "Green"))
        self.screens = {person: Screen(stage, person) for person in (self.red, spectator)}

    async def begin_in_secret(self):
        pass

    async def go_on_in_secret(self):
        pass

    async def end_in_secret(self):
        pass

    async def play(self, commands):
        game, old_games = self.game, [name for name in commands if name not in FOUNDING]
        await self.stage.reset(World("signature", {}, []))
        await game.ref("campaign settings", budget=2000, income=100)
        await self.begin_in_secret()
        await self.walk(self.red, [name for name in old_games if name in PLAYER_COMMANDS])
        await self.open_in_public("Test", "Lantern", "Wraith")
        await self.go_on_in_secret()
        for person in self.screens:
            await self.walk(person, old_games)
        await self.press_every_button()
        await self.end_in_secret()
        await game.ref("turn next", battle="Test")
        await game.confirm("battle end", battle="Test")
        await self.open_in_public("Sequel", "Anvil", "Orca")
        for person in self.screens:
            await self.walk(person, [*GLANCE, *commands[len(old_games) :]])
        return self

    async def open_in_public(self, name, own, enemy):
        ships = [ship("Red", own, **ARMED), ship("Blue", enemy, y=20, **ARMED)]
        await self.game.ref("battle create", name=name, sides="Red, Blue", scenario=scenario(ships, settings=ROLLED))
        await self.game.ref("battle start", battle=name)
        self.look(f"the start of {name}")

    def look(self, after):
        self.seen += [(after, who, *one) for who, screen in enumerate(self.screens.values()) for one in screen.news()]

    def options_of(self, command):
        rng, by_type = random.Random(0), {Type.user: self.blue, Type.channel: self.stage.lobby}
        required = (option for option in COMMANDS[command].parameters if option.required)
        words = Vocabulary(["Lantern"], [PRIVATE])
        values = {one.display_name: by_type.get(one.type) or plausible_value(rng, one, words) for one in required}
        return {name: "Lantern" if isinstance(value, Offered) else value for name, value in values.items()}

    async def walk(self, person, commands):
        """Each command is typed as it is and, if it can be, naming the private battle. So is each suggestion."""
        for command in commands:
            names_one = any(option.display_name == "battle" for option in COMMANDS[command].parameters)
            for named in ({}, {"battle": PRIVATE})[: 1 + names_one]:
                answer = await person.slash(self.game.public, command, **self.options_of(command) | named)
                self.accepted |= set() if self.game.said(answer).refused else {command}
                self.seen.append((command, answer.modal))
                for _, option in suggesting([command]):
                    typed, filled = (PRIVATE[:3] * bool(named), {}) if option == "battle" else ("", named)
                    offers = await person.autocomplete(self.game.public, command, option, typed, **filled)
                    self.seen.append((command, option, named, offers))
        self.look("a walk")

    async def press_every_button(self):
        """Each is pressed as it is, and then with the number that the private battle has or would have."""
        screen = self.screens[self.red]
        for action, control in {action_of(one.fields["custom_id"]): one for one in screen.controls}.items():
            if "options" not in control.fields and action != "confirm":
                parts = control.fields["custom_id"].split(":")
                for number in (parts[4], str(PRIVATE_NUMBER)):
                    answer = await screen.answer(self.red, ":".join([*parts[:4], number, parts[5], self.guild]))
                    self.seen.append((action, answer.form))
                    self.look(f"[{action}] of battle {number}")

    @property
    def guild(self):
        return str(self.stage.server.guild.id)

    async def create_in_secret(self, rules, *ships, **settings):
        plan = scenario(list(ships), rules, settings=settings)
        await self.game.ref("battle create", name=PRIVATE, sides="Blue, Green", private=True, scenario=plan)
        assert self.entry.number == PRIVATE_NUMBER

    @property
    def entry(self):
        [campaign] = self.stage.server.bot.directory.campaigns.values()
        return campaign.find_battle(PRIVATE)

    async def secretly(self, person, command, **options):
        return await self.game.do(person, command, battle=PRIVATE, **options)


class Fought(Twin):
    """It is under way before the public battle, and is fought to a result."""

    async def begin_in_secret(self):
        fleets = ship("Blue", "Asp", **ARMED), ship("Green", "Dirge", y=5, course=6, **ARMED | {"hull": 2})
        await self.create_in_secret("signature", *fleets, **ROLLED)
        await self.secretly(self.game.referee, "battle start")

    async def go_on_in_secret(self):
        await self.secretly(self.game.referee, "turn deadline", when="24h")
        [label] = await self.game.labels(self.blue, battle=PRIVATE)
        await self.secretly(self.blue, "fire", target=label)
        await self.secretly(self.blue, "ready")

    async def end_in_secret(self):
        await self.secretly(self.game.referee, "turn next")
        await self.game.confirm("battle end", battle=PRIVATE)
        assert self.entry.outcome.winner == "Blue"


class Abandoned(Twin):
    """It is set up first and started late. A turn is undone, a side concedes, and it is never ended."""

    async def begin_in_secret(self):
        await self.create_in_secret(
            "pool", ship("Blue", "Ember", **ARMED), ship("Green", "Fang", x=9, **ARMED), **ROLLED
        )
        await self.secretly(self.game.referee, "battle zone", name="Hideout", x=0, y=0, radius=9)

    async def go_on_in_secret(self):
        for command in ("battle start", "turn next", "turn undo"):
            await self.secretly(self.game.referee, command)
        await self.secretly(self.green, "scan")

    async def end_in_secret(self):
        await self.secretly(self.game.referee, "battle set", last_turn=9)
        await self.game.press(self.green, (await self.secretly(self.green, "concede")).messages[0], "Confirm")
        assert any("conceded" in post.text for post in self.game.posts("Blue"))


async def difference(stage, kind, commands):
    """Between this world and one with no private battle, with the commands that were accepted."""
    spectator = stage.server.add_member("spectator")
    with (
        scenes_for_images(),
        logged_errors() as errors,
        patch("bot.rules.dice.fresh_seed", lambda: fixed_seed(1)),
        patch("secrets.choice", min),  # of a new war's name
    ):
        plain, other = [await one(stage, spectator).play(commands) for one in (Twin, kind)]
    assert not errors, errors[0]
    return first_difference(plain.seen, other.seen), plain.accepted


async def test_no_command_suggestion_or_button_shows_that_a_private_battle_was_fought(stage):
    found, accepted = await difference(stage, Fought, WHOLE_TREE)
    assert found is None, found
    assert accepted >= {*GLANCE, *NEW_GAMES, "map", "scan", "fire", "ready", "fleet show"}


async def test_nor_does_a_draft_an_undo_or_a_concession_in_one_show(stage):
    found, accepted = await difference(stage, Abandoned, [*GLANCE, "rules", "map", "fleet deploy"])
    assert found is None, found
    assert accepted >= set(GLANCE)


@pytest.mark.parametrize(
    "plant",
    [leaks.private_news, leaks.private_battle_counted, leaks.private_name_known, leaks.private_result_in_standings],
    ids=lambda plant: plant.__name__,
)
async def test_a_planted_leak_of_a_private_battle_is_caught(plant, stage, monkeypatch):
    plant(monkeypatch)
    found, _ = await difference(stage, Fought, ["turn status"])
    assert found
