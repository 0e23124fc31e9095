"""Orders and scans, each beside a bare discord.py command on the same simulated server."""

import io
from contextlib import asynccontextmanager
from statistics import median

import aiosqlite
import discord

from benchmarks.harness import Row, battle, fleets, timed


@asynccontextmanager
async def bare_commands(game):
    bot = game.server.bot
    async with aiosqlite.connect(game.server.config.database.with_name("bare.db")) as database:
        await database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (ship)")

        async def commit(ship):
            await database.execute("INSERT INTO log VALUES (?)", (ship,))
            await database.commit()

        @bot.tree.command()
        async def bare_order(interaction: discord.Interaction, ship: str):
            await commit(ship)
            await interaction.response.send_message(ship, ephemeral=True)

        @bot.tree.command()
        async def bare_scan(interaction: discord.Interaction, ship: str):
            await commit(ship)
            await interaction.response.send_message(ship, ephemeral=True)
            await referee.send(ship, file=discord.File(io.BytesIO(b"1,2,3\n" * 400), "rolls.csv"))
            await channel.send(embed=discord.Embed(description=ship))

        referee = bot.get_partial_messageable(game.referee.user.dm_channel.id)
        channel = bot.get_partial_messageable(game.channel("Red").id)
        await bot.tree.sync()
        yield


async def _beside(game, work, command, baseline, options, goal):
    """Alternates the two, with each of 20 ships on each of 5 turns, so every scan posts and sends its DM."""
    ours, bare, requests = [], [], []
    for turn in range(5):
        for number in range(20):
            before = len(game.env.http_requests)
            ours.append(await timed(game, game.red, command, ship=f"Red {number}", **options(turn)))
            requests.append(len(game.env.http_requests) - before)
            bare.append(await timed(game, game.red, baseline, ship=f"Red {number}"))
        await game.ref("turn next")
    return Row(f"{work}, 20 a side; requests: {median(requests):.0f}", median(ours), median(bare), goal=goal)


async def measure(seed):
    async with battle(fleets(seed, 20), seed) as game, bare_commands(game):
        yield await _beside(game, "`/emissions`", "emissions", "bare_order", lambda t: {"active": t == 1}, "≤ 3×")
        yield await _beside(game, "`/move`", "move", "bare_order", lambda _: {"order": "P1"}, "≤ 3×")
        yield await _beside(game, "`/scan`, passive", "scan", "bare_scan", lambda _: {}, "≤ 3×")
        yield await _beside(game, "`/scan`, active", "scan", "bare_scan", lambda _: {"mode": "active"}, "≤ 3×")
    async with battle(fleets(seed, 20), seed, rules="pool") as game, bare_commands(game):
        yield await _beside(game, "`/pool allocate`", "pool allocate", "bare_scan", lambda _: {"points": 6}, "≤ 3×")

    ships = fleets(seed, 200)[150:]
    link = {"side": "Red", "flagship": "Red 150"}
    async with battle(ships, seed, rules="pool", datalinks=[link]) as game:
        times = []
        for _ in range(7):
            times.append(await timed(game, game.red, "pool allocate", ship="Red 150", points=150, net=True))
            await game.ref("turn next")
        yield Row("A sweep by a net of 50 against 200", median(times))
