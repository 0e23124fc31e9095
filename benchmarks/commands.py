"""Orders and scans, each beside a bare discord.py command on the same simulated server."""

import io
from contextlib import asynccontextmanager
from statistics import median

import aiosqlite
import discord

from benchmarks.harness import Row, battle, fleets, timed, timed_answer


def _like(message, files):
    """What it takes to send that message again."""
    view = discord.ui.View.from_message(message, timeout=None)
    view.stop()
    attached = [discord.File(io.BytesIO(data), name) for name, data in files.items()]
    return {"content": message.content, "embeds": message.embeds, "files": attached, "view": view}


class Baselines:
    """Times a command, then one that commits a row and says a word, then one that commits and sends the same."""

    def __init__(self, game, database):
        self._game, self._database, self._sent = game, database, []
        self._places = [game.referee.user.dm_channel, game.channel("Red"), game.channel("Blue")]
        self.ours, self.bare, self.same, self.messages = [], [], [], []

    async def bare_order(self, interaction: discord.Interaction, ship: str):
        await self._commit(ship)
        await interaction.response.send_message(ship, ephemeral=True)

    async def same_messages(self, interaction: discord.Interaction, ship: str):
        await self._commit(ship)
        reply, *posts = self._sent
        await interaction.response.send_message(ephemeral=True, **_like(reply.message, reply.files))
        for post in posts:
            channel = interaction.client.get_partial_messageable(post.message.channel.id)
            await channel.send(**_like(post.message, post.files))

    async def _commit(self, ship):
        await self._database.execute("INSERT INTO log VALUES (?)", (ship,))
        await self._database.commit()

    async def time(self, command, /, **options):
        game = self._game
        counts = [(place, len(place.history())) for place in self._places]
        seconds, answer = await timed_answer(game, game.red.slash(game.public, command, **options))
        posts = [post for place, count in counts for post in game.server.posts(place)[count:]]
        self._sent = [*game.said(answer).messages, *posts]
        self.ours.append(seconds)
        self.messages.append(len(self._sent))
        self.bare.append(await timed(game, game.red, "bare_order", ship="Red 1"))
        self.same.append(await timed(game, game.red, "same_messages", ship="Red 1"))

    def order_rows(self, work):
        yield Row(f"{work}, beside a bare command", median(self.ours), median(self.bare), goal="≤ 3×")
        yield Row("The same, beside one that sends the same buttons", median(self.ours), median(self.same))

    def scan_row(self, work):
        work = f"{work}, beside a command that sends the same {median(self.messages):.0f} messages"
        return Row(work, median(self.ours), median(self.same), goal="≤ 3×")


@asynccontextmanager
async def baselines(game):
    async with aiosqlite.connect(game.server.config.database.with_name("bare.db")) as database:
        await database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (ship)")
        beside, tree = Baselines(game, database), game.server.bot.tree
        for callback in (beside.bare_order, beside.same_messages):
            tree.add_command(discord.app_commands.Command(name=callback.__name__, description="…", callback=callback))
        await tree.sync()
        yield beside


async def _with_each_ship(seed, each, rules, command, options):
    """About 30 uses. A ship has one on each turn, so every scan sends its DM."""
    async with battle(fleets(seed, each), seed, rules=rules) as game, baselines(game) as beside:
        for turn in range(-(-30 // each)):
            for number in range(each):
                await beside.time(command, ship=f"Red {number}", **options(turn))
            await game.ref("turn next")
    return beside


async def measure(seed):
    for each in (6, 20):
        for command, options in (("emissions", lambda t: {"active": t % 2 == 0}), ("move", lambda _: {"order": "P1"})):
            beside = await _with_each_ship(seed, each, "signature", command, options)
            for row in beside.order_rows(f"`/{command}`, {each} a side"):
                yield row
        for mode in ("passive", "active"):
            beside = await _with_each_ship(seed, each, "signature", "scan", lambda _, mode=mode: {"mode": mode})
            yield beside.scan_row(f"`/scan`, {mode}, {each} a side")
        beside = await _with_each_ship(seed, each, "pool", "pool allocate", lambda _: {"points": 6})
        yield beside.scan_row(f"`/pool allocate`, {each} a side")

    ships = fleets(seed, 200)[150:]
    link = {"side": "Red", "flagship": "Red 150"}
    async with battle(ships, seed, rules="pool", datalinks=[link]) as game:
        times = []
        for _ in range(3):
            times.append(await timed(game, game.red, "pool allocate", ship="Red 150", points=150, net=True))
            await game.ref("turn next")
        yield Row("A sweep by a net of 50 against 200", median(times))
