"""Each command that Bogey suggests in a game is typed as it is written, by its reader, where it was shown."""

import ast
import random
import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Type

from bot.basics.errors import Refusal
from bot.demo.sandbox.command_line import Vocabulary
from bot.store.campaigns import CampaignStore
from cogs.declaring import NEEDS_A_SERVER
from tests.games.fights import blue, red
from tests.support.game import full_text
from tests.support.taps import choose, menus
from tests.support.tree import COMMANDS
from tests.support.war import War

HINT = re.compile(r"`(/[a-z][^`]*)`")
WOULD_BE_SAVED = "It would have been saved."
NOT_ALLOWED = re.compile("You are (not )?in |Only a referee|has no referee|a player's command|cannot be done in a DM")


def unknown_options(hint, typed):
    return [name for name in re.findall(r" ([a-z_]+):", hint) if name not in typed.options]


def left_to_fill_in(typed):
    """A bare name leaves its required options for Discord to ask for. So does a hint that ends with an option."""
    blanks = [name for name, text in typed.given if not text]
    return blanks + [option.display_name for option in typed.unused if option.required and (blanks or not typed.given)]


class Reader:
    """Plays at random. A hint is tried on the game as it stands, and what it would change is not saved."""

    def __init__(self, game, monkeypatch, seed):
        self.game, self.monkeypatch, self.dice = game, monkeypatch, random.Random(seed)
        self.read, self.tried, self.faults = set(), set(), []

    async def type(self, member, where, command, **options):
        if where.guild is None:
            return self.game.said(await member.user.slash(command, **options))
        return await self.game.ask(member, command, where=where, **options)

    async def try_hint(self, member, where, hint, line):
        async def refuse(*_):
            raise Refusal(WOULD_BE_SAVED)

        offered = member.available_commands(where) if where.guild else member.user.available_commands()
        vocabulary = Vocabulary({name: COMMANDS[name] for name in offered}, {}, {})
        typed = vocabulary.split(hint)
        if typed is None:
            return None if "on the server" in line else "It is not offered there."
        if unknown := unknown_options(hint, typed):
            return f"It has no option {unknown}."
        blanks = left_to_fill_in(typed)
        try:
            given = {name: vocabulary.value(typed.options[name], text.strip()) for name, text in typed.given if text}
            options = {name: self.guess(typed.options[name]) for name in blanks} | given
            if not blanks:
                _, options = vocabulary.read(hint, None)
        except Refusal as why:
            return str(why)
        with self.monkeypatch.context() as patch:
            for write in ("commit", "create", "delete"):
                patch.setattr(CampaignStore, write, refuse)
            said = await self.type(member, where, typed.command.qualified_name, **options)
        if NEEDS_A_SERVER in said and "on the server" in line.lower():
            return None
        # A guess may well be refused, but not because of who typed it or where.
        is_wrong = NOT_ALLOWED.search(said.text) if blanks else WOULD_BE_SAVED not in said
        return said.text if (said.refused and is_wrong) or "reference" in said else None

    def guess(self, option):
        if option.choices:
            return option.choices[0].value
        others = {Type.user: self.game.blue, Type.channel: self.game.public, Type.attachment: ("a.csv", b"name\n")}
        return (others | {Type.string: "x", Type.boolean: True}).get(option.type, 1)

    async def check(self, member, where, text):
        if f"Type commands on the server, in {self.game.public.mention}" in text:
            where = self.game.public
        for line in text.splitlines():
            for hint in HINT.findall(line):
                if (key := (member.id, where.id, hint, line)) not in self.tried:
                    self.tried.add(key)
                    if fault := await self.try_hint(member, where, hint, line):
                        self.faults.append(f"{member.name}: {hint} in {line!r}: {fault}")

    async def catch_up(self, member, *places):
        for where in places:
            for post in self.game.server.posts(where):
                if (member.id, post.message.id) not in self.read:
                    self.read.add((member.id, post.message.id))
                    await self.check(member, where, full_text(post))

    async def do(self, member, where, command, **options):
        said = await self.type(member, where, command, **options)
        if "Confirm" in said.messages[0].buttons:
            said = await self.game.press(member, said.messages[0], "Confirm")
        await self.check(member, where, said.text)
        return said

    async def give_orders(self, member, where):
        await self.catch_up(member, where)
        [panel] = (await self.do(member, where, "scan", mode="active")).messages
        for label in [label for label in ("Move", "Fire", "Fighters", "More") if label in panel.buttons]:
            [panel] = (await self.game.press(member, panel, label)).messages
            await self.check(member, where, panel.text)
            orders = [(one, menu) for menu, labels in menus(panel).items() for one in labels if "Concede" not in one]
            if orders:
                [panel] = (await choose(self.game, member, panel, *self.dice.choice(orders))).messages
                await self.check(member, where, panel.text)

    def verdict(self, at_least):
        assert not self.faults, "\n".join(self.faults)
        assert len({hint for _, _, hint, _ in self.tried}) >= at_least


@pytest.mark.parametrize("example", ["carrier-strike", "silent-approach"])
async def test_in_a_practice(game, monkeypatch, example):
    reader, dm = Reader(game, monkeypatch, 1), game.red.user.dm_channel
    await reader.do(game.red, game.public, "practice", example=example)
    for _ in range(2):
        await reader.give_orders(game.red, dm)
        await reader.do(game.red, dm, "ready")
    await reader.catch_up(game.red, dm)
    await reader.do(game.red, dm, "concede")
    await reader.catch_up(game.red, dm)
    reader.verdict(4)


async def test_in_a_duel(game, monkeypatch):
    reader = Reader(game, monkeypatch, 2)
    await reader.do(game.red, game.public, "duel", opponent=game.blue, example="long-watch")
    await game.press(game.blue, game.posts()[-1], "Accept")
    await reader.catch_up(game.red, game.public)
    for player in (game.red, game.blue):
        await reader.give_orders(player, player.user.dm_channel)
        await reader.do(player, player.user.dm_channel, "ready")
    await reader.catch_up(game.red, game.red.user.dm_channel)
    await reader.do(game.blue, game.public, "concede")
    await reader.catch_up(game.red, game.red.user.dm_channel)
    reader.verdict(4)


@pytest.mark.parametrize(("combat", "pace"), [("rolled", "sealed"), ("referee", "live")])
async def test_in_a_refereed_campaign(game, monkeypatch, combat, pace):
    reader, referee, desk = Reader(game, monkeypatch, 3), game.referee, game.referee.user.dm_channel
    await game.start(
        [red(["beam-2", "fighters"]), blue(["beam-2"], mass=200)], settings={"combat": combat, "pace": pace}
    )
    home = game.channel("Red")
    await reader.catch_up(referee, desk)
    await reader.give_orders(game.red, home)
    for command, options in [
        ("launch", {"kind": "decoy"}),
        ("fire", {"target": (await game.labels(game.red))[0], "weapon": "beam"}),
        ("withdraw", {}),
        ("move", {"order": "+1"}),
    ]:
        await reader.do(game.red, home, command, ship="Huron", **options)
    for command, options in [("turn next", {}), ("ship destroy", {"ship": "Marten"}), ("battle end", {})]:
        await reader.do(referee, game.public, command, **options)
        await reader.catch_up(referee, desk)
        await reader.catch_up(game.red, home, game.public)
    reader.verdict(10)


@pytest.mark.parametrize(
    ("hint", "fault"),
    [
        ("/ship destroy", "Only a referee"),
        ("/battle set sides:", "Only a referee"),
        ("/fire ship:Huron victim:", "no option"),
        ("/fyre target:", "not offered"),
    ],
)
async def test_a_bad_hint_is_caught_though_it_leaves_something_to_fill_in(game, monkeypatch, hint, fault):
    await game.start([red(["beam-2"]), blue(["beam-2"])])
    assert fault in await Reader(game, monkeypatch, 0).try_hint(game.red, game.channel("Red"), hint, "")


def test_a_hint_names_only_real_options_and_gives_every_required_one():
    """This reaches the refusals too, which a game seldom meets. A hint may end with an option to fill in."""
    vocabulary, hints = Vocabulary(COMMANDS, {}, {}), set()
    for path in (path for package in ("bot", "cogs") for path in (Path(__file__).parents[2] / package).rglob("*.py")):
        texts = (node.value for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Constant))
        hints.update(hint for text in texts if isinstance(text, str) for hint in HINT.findall(text))
    assert len(hints) > 50
    for hint in hints:
        typed = vocabulary.split(hint)
        assert typed and not typed.loose.strip() and not unknown_options(hint, typed), hint
        assert not typed.given or hint.endswith(":") or not any(option.required for option in typed.unused), hint


async def test_in_a_war(game, monkeypatch):
    reader, dm = Reader(game, monkeypatch, 4), game.red.user.dm_channel
    war = War(game)
    await war.open(game.red, game.blue, sides=2, turns=3)
    side = war.campaign.side_of(game.red.id).name
    await reader.catch_up(game.red, game.public, dm)
    await reader.do(game.red, dm, "force move", force="Alpha", to="Sol")
    await war.buy_fleets()
    for command, options in [
        ("war status", {}),
        ("force move", {"force": "Alpha", "to": "Nowhere"}),
        ("force form", {"name": "B", "ships": "Nobody"}),
        ("move", {"ship": "all", "order": "hold"}),
        ("battle end", {}),
        ("rules", {}),
        ("side computer", {"side": side}),
        ("war status", {}),
        ("side computer", {"side": side, "level": "off"}),
    ]:
        await reader.do(game.red, dm, command, **options)
    for _ in range(3):
        await war.end_turn()
        await reader.catch_up(game.red, dm, game.public)
    await reader.do(game.red, dm, "ready")
    reader.verdict(8)
