"""The real process with 1,000 campaigns, over loopback, while one of them opens turns of 400 ships."""

import asyncio
import random
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import Row, fleets, peak_memory
from tests.support.game import scenario
from tests.support.loopback.fake import fake_discord
from tests.support.loopback.process import BotProcess

CAMPAIGNS = 1000
COMMANDS_A_SECOND = 40
SECONDS = 30
MIX = (
    *[("move", {"ship": "Red 1", "order": "P1"})] * 8,
    *[("scan", {"mode": "active"})] * 4,
    *[("contacts", {})] * 4,
    *[("ready", {})] * 2,
    ("map", {}),
    ("turn next", {}),
)


async def _set_up(fake, guilds, seed):
    async def start(share):
        for guild in share:
            each = 200 if guild is guilds[0] else 5
            plan = scenario(fleets(seed + guild.id, each), seed=seed, settings={"false_contacts": "capped"})
            await fake.start_battle(guild, plan)

    await asyncio.gather(*(start(guilds[n::4]) for n in range(4)))


async def _play(fake, guilds, seed):
    """Returns the small campaigns' exchanges, and the large one's."""
    chance, small, large = random.Random(seed), [], []
    for _ in range(COMMANDS_A_SECOND * SECONDS):
        if not large or large[-1].answered.is_set():
            large.append(fake.type(guilds[0], guilds[0].referee, "turn next"))
        guild, (command, options) = chance.choice(guilds[1:]), chance.choice(MIX)
        small.append(
            fake.type(guild, guild.referee if command == "turn next" else guild.players[0], command, **options)
        )
        await asyncio.sleep(1 / COMMANDS_A_SECOND)
    for exchange in (*small, *large):
        assert (await exchange).succeeded or "opened just as you typed" in exchange.text, exchange.text
    return small, large


async def measure(seed):
    with tempfile.TemporaryDirectory() as folder:
        async with fake_discord() as fake, BotProcess(fake, Path(folder)) as bot:
            bot.launcher = "benchmarks.watched"
            guilds = [fake.add_guild() for _ in range(CAMPAIGNS)]
            await bot.start()
            fake.rest.rate_limits.enforced = False  # or the set-up alone would take five minutes
            await _set_up(fake, guilds, seed)
            await bot.delivered()
            fake.rest.rate_limits.enforced = True
            bot.log.clear()
            small, large = await _play(fake, guilds, seed)
            await bot.delivered()
            waits = [exchange.seconds_to_acknowledge for exchange in (*small, *large)]
            holds = [float(line.split()[1]) for line in bot.log if line.startswith("late ")]
            yield Row(
                f"Acknowledging {len(waits):,} commands, {len(large)} of them 400-ship openings: median", median(waits)
            )
            yield Row("The slowest", max(waits), goal="< 3,000 ms")
            yield Row("The longest that the event loop was held", max(holds, default=0), goal="< 100 ms")
            yield Row("Peak memory, set-up included", peak_memory(bot.process.pid), unit="MB", goal="< 300 MB")
