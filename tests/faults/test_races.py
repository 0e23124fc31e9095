"""Commands that reach the real process together. It is frozen while they are sent, so neither is first by luck."""

import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from tests.support.game import LABEL, scenario, ship
from tests.support.loopback.fake import until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs SIGSTOP")


@asynccontextmanager
async def frozen(bot):
    bot.process.send_signal(signal.SIGSTOP)
    yield
    await asyncio.sleep(0.1)  # for the fake to write to the socket
    bot.process.send_signal(signal.SIGCONT)


async def successes(exchanges):
    for exchange in exchanges:
        await exchange
        assert exchange.succeeded or exchange.refused, exchange.text
    return sum(exchange.succeeded for exchange in exchanges)


async def test_commands_at_the_same_moment(fake, guild, bot):
    await bot.start()
    ships = [ship("Red", "Lantern", pool=6), ship("Blue", "Marten", y=10), ship("Blue", "Stoat", x=10)]
    await fake.start_battle(guild, scenario(ships, "pool", settings={"blips": True}))
    reds = guild.players[::2]

    # At different contacts, so that only the lack of points can refuse the second.
    aims = zip(reds, LABEL.findall((await fake.do(guild, reds[0], "contacts")).text), strict=True)
    async with frozen(bot):
        spends = [fake.type(guild, red, "pool allocate", ship="Lantern", points=6, target=aim) for red, aim in aims]
    assert await successes(spends) == 1
    assert len(bot.query("SELECT 1 FROM audit WHERE command = '/pool allocate'")) == 1

    async with frozen(bot):
        openings = [fake.type(guild, guild.referee, "turn next") for _ in range(2)]
    assert await successes(openings) == 1
    assert bot.turn() == 2

    for lead in (3, 6, 12, 60):  # a loaded machine may miss the first
        deadline = int(time.time()) + lead
        if (await fake.type(guild, guild.referee, "turn deadline", when=f"<t:{deadline}>")).succeeded:
            break
    async with frozen(bot):
        await until(lambda: time.time() > deadline)
        opening = fake.type(guild, guild.referee, "turn next", typed_at=datetime.fromtimestamp(deadline - 0.5, UTC))
    by_referee = await successes([opening])
    await fake.do(guild, guild.referee, "turn status")
    await bot.delivered()
    assert bot.turn() == 3
    assert by_referee + len(bot.query("SELECT 1 FROM audit WHERE command = 'deadline' AND turn = 3")) == 1
    assert sum("turn 3" in text for text in fake.texts(guild.channel("red"))) == 1
    assert not bot.logged("ERROR")
