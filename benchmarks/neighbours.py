"""The real process over loopback: a practice on one server, while another plays the heaviest battles that it may."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.fleets import clouds
from benchmarks.harness import WORKERS, Row
from tests.support.game import scenario
from tests.support.loopback.fake import fake_discord
from tests.support.loopback.process import BotProcess

BATTLES, EACH = 2, 250  # campaigns of one battle, and ships a side
PRACTICES, TURNS = 4, 5
PAUSE = 1.2  # seconds between turns, so that Discord's limit for one channel is never what is measured


async def _heavy_campaign(fake, guild, seed):
    where = guild.new_channel(f"war-{seed}", [])
    fake.gateway.emit(guild.id, "CHANNEL_CREATE", where)
    where = int(where["id"])
    await fake.do(guild, guild.referee, "campaign create", where=where, name=f"War {seed}")
    await fake.do(
        guild, guild.referee, "battle create", where=where, name="Test", scenario=scenario(clouds(seed, EACH))
    )
    for side in ("Red", "Blue"):
        await fake.do(guild, guild.referee, "side computer", where=where, side=side)
    await fake.do(guild, guild.referee, "battle start", where=where)
    return where


async def _without_a_pause(fake, guild, where, opened):
    """Each turn is taken back, so that no ship is lost and the work never gets lighter."""
    while True:
        opened.append(await fake.do(guild, guild.referee, "turn next", where=where))
        await fake.do(guild, guild.referee, "turn undo", where=where)


async def _practice_turns(fake, guild, players):
    """Seconds from each `/ready` until its report has come, with the map."""
    times = []
    for player in players:
        await fake.do(guild, player, "practice", example="meeting-engagement")
        posts = fake.channels.posts[player]
        for _ in range(TURNS):
            await asyncio.sleep(PAUSE)
            before, began = len(posts), time.perf_counter()
            await fake.do(guild, player, "ready")
            while len(posts) == before:
                await asyncio.sleep(0.002)
            times.append(time.perf_counter() - began)
    return times


async def measure(seed):
    with tempfile.TemporaryDirectory() as folder:
        async with fake_discord() as fake, BotProcess(fake, Path(folder), workers=WORKERS) as bot:
            busy, quiet = fake.add_guild(), fake.add_guild(2 * PRACTICES)
            bot.launcher = "benchmarks.watched"
            await bot.start()
            places = [await _heavy_campaign(fake, busy, seed + number) for number in range(BATTLES)]
            await bot.delivered()
            await bot.idle()
            idle = await _practice_turns(fake, quiet, quiet.players[:PRACTICES])
            bot.log.clear()
            opened = []
            load = [asyncio.create_task(_without_a_pause(fake, busy, where, opened)) for where in places]
            loaded = await _practice_turns(fake, quiet, quiet.players[PRACTICES:])
            for task in load:
                assert task.cancel(), task.exception()
            work = f"A practice turn while {len(opened)} turns of {2 * EACH} ships are played, beside idle: median"
            yield Row(work, median(loaded), median(idle), goal="≤ 3×")
            yield Row(f"The slowest of {len(loaded)}", max(loaded), max(idle), goal="≤ 3×")
            holds = [float(line.split()[1]) for line in bot.log if line.startswith("late ")]
            yield Row("The longest that the event loop was held", max(holds, default=0), goal="< 100 ms")
