"""A battle of the soak again, by slash commands on the simulated server. It must go as it did with no Discord."""

import io
import re
from contextlib import redirect_stdout
from unittest.mock import patch

from bot.basics.text import unesc
from bot.cli import main
from tests.support.game import Game, full_text
from tests.support.quick_server import logged_errors, quick_server
from tests.support.soak_games import NAME, Table

_STEPS = "restart", "restore", "undo"


def timeless(text):
    """Times and the ids of channels differ between a game with no Discord and the same game on the server."""
    return re.sub("(<t:|<#)[0-9]+", r"\1", unesc(text))


class Onlooker:
    """Types commands for people, and keeps all that they are sent."""

    def __init__(self, server, players):
        self.server, self.game, self.players = server, Game(server), players
        self.seen = {key: {} for key in players}  # by id, as an undo or a restore takes messages away

    def look(self):
        for key, player in self.players.items():
            for post in self.server.visible_to(player):
                self.seen[key].setdefault(post.message.id, post)

    async def confirmed(self, member, said):
        assert not said.refused, said
        if "Confirm" in said.messages[0].buttons:
            said = await self.game.press(member, said.messages[0], "Confirm")
            assert not said.refused, said
        return said

    async def command(self, name, /, **options):
        said = await self.confirmed(self.game.referee, await self.game.ref(name, **options))
        self.look()
        return said

    async def press_latest(self, member, label):
        post = next(post for post in reversed(self.server.visible_to(member)) if label in post.buttons)
        return await self.confirmed(member, await self.game.press(member, post, label))

    def verify(self, key, path):
        """By the command line, against the hash that this person was shown. `path` has the name of the file."""
        posts = self.seen[key].values()
        path.write_bytes(next(post.files[path.name] for post in posts if path.name in post.files))
        [published] = {found for post in posts for found in re.findall("SHA-256 of the dice seed: `(.+?)`", post.text)}
        with redirect_stdout(io.StringIO()) as printed:
            status = main(["verify", str(path), "--hash", published])
        assert status == 0 and "Replayed from its start" in printed.getvalue(), printed.getvalue()


class _Replay(Onlooker):
    def __init__(self, server, plan):
        super().__init__(server, {side: server.add_member(f"{side.lower()}-admiral") for side in plan.levels})
        self.plan = plan

    async def with_consent(self, name, /, **options):
        """With no referee, everyone who is asked agrees."""
        said = await self.command(name, **options)
        while proposals := max(self.server.bot.directory.campaigns.items())[1].proposals:
            [asked] = proposals
            invited = [player for player in self.players.values() if player.id == asked.invited]
            player, label = (invited[0], "Accept") if invited else (self.players[asked.awaited[0]], "Agree")
            said = await self.press_latest(player, label)
        self.look()
        return said

    async def set_up(self):
        await self.command("campaign create", name=NAME, referee=self.plan.refereed)
        await self.command("campaign settings", prices="stated")  # The soak's random ships are seldom legal.
        for side, name in self.plan.names.items():
            await self.command("side add", name=side)
            if name != side:
                await self.command("side rename", side=side, name=name)
        await self.command("battle create", name=NAME, scenario=("soak.toml", self.plan.scenario))
        for side, name in self.plan.names.items():
            await self.with_consent("side join", side=name, player=self.players[side])
            await self.with_consent("side computer", side=name, level=self.plan.levels[side])
        await self.with_consent("battle start")

    async def step(self, step, turn):
        if step == "restart":
            await self.server.restart()
        elif step == "undo":
            await self.with_consent("turn undo")
        elif step == "restore":
            said = await self.with_consent("campaign export")
            if self.plan.refereed:  # a restored campaign always has a referee, so the other kind would change
                await self.command("campaign delete")
                await self.command("campaign restore", file=("campaign.zip", said.files["campaign.zip"]))
        await self.with_consent("battle start" if (step, turn) == ("undo", 1) else "turn next")

    def compare(self, table):
        for side, posts in self.seen.items():
            texts = (timeless(full_text(post)) for post in posts.values())
            for _, occasion, text in (report for report in table.reports if report[0] == side):
                if occasion != "restored" or self.plan.refereed:
                    assert any(timeless(text) in posted for posted in texts), f"{side} was not sent:\n{text}"
            assert any(table.verdict in post.text for post in posts.values()), f"{side} was not sent the result"


async def play_on_the_server(plan, folder):
    table = Table(plan).play(_STEPS, often=3)
    with patch("bot.rules.dice.fresh_seed", lambda: plan.dice_seed), logged_errors() as errors:
        async with quick_server(folder / "bogey.db") as (server, _):
            replay, turn = _Replay(server, plan), 1
            await replay.set_up()
            for step in table.script:
                await replay.step(step, turn)
                turn += step != "undo"
            if plan.refereed:
                await replay.command("battle end")
            await replay.with_consent("battle reveal")
    assert not errors, errors[0]
    replay.compare(table)
    replay.verify("Red", folder / "reveal.zip")
    return table
