"""Commands that reach the real process together. It is frozen while they are sent, so neither is first by luck."""

import asyncio
import signal
from contextlib import asynccontextmanager

from tests.faults.helpers import copies, deadline_in, needs_linux
from tests.support.game import LABEL, scenario, ship

pytestmark = needs_linux


@asynccontextmanager
async def frozen(bot):
    bot.process.send_signal(signal.SIGSTOP)
    yield
    await asyncio.sleep(0.1)  # for the fake to write to the socket
    bot.process.send_signal(signal.SIGCONT)


async def one_refusal(exchanges):
    """Of two commands one succeeds. Returns the other's refusal."""
    loser, winner = sorted([await exchange for exchange in exchanges], key=lambda exchange: exchange.succeeded)
    assert winner.succeeded and loser.refused, exchanges
    return loser.text


async def test_commands_at_the_same_moment(fake, guild, bot):
    await bot.start()
    ships = [ship("Red", "Lantern", pool=6), ship("Blue", "Marten", y=10), ship("Blue", "Stoat", x=10)]
    await fake.start_battle(guild, scenario(ships, "pool", settings={"blips": True}))
    reds = guild.players[::2]

    # At different contacts, so that only the lack of points can refuse the second.
    aims = zip(reds, LABEL.findall((await fake.do(guild, reds[0], "contacts")).text), strict=True)
    async with frozen(bot):
        spends = [fake.type(guild, red, "pool allocate", ship="Lantern", points=6, target=aim) for red, aim in aims]
    assert "points" in await one_refusal(spends)
    assert len(bot.query("SELECT 1 FROM audit WHERE command = '/pool allocate'")) == 1

    async with frozen(bot):
        openings = [fake.type(guild, guild.referee, "turn next") for _ in range(2)]
    assert "Turn 2 opened" in await one_refusal(openings)
    assert bot.turn() == 2

    deadline = deadline_in(await fake.do(guild, guild.referee, "turn deadline", when="20m"))
    await bot.run_until(deadline - 50)
    await bot.delivered()
    async with frozen(bot):
        fake.clock.jump(deadline - 0.2 - fake.clock.now())
        opening = fake.type(guild, guild.referee, "turn next")
        fake.clock.jump(0.2)
    await opening
    await fake.do(guild, guild.referee, "turn status")  # waits for the alarm, if that is at work
    await bot.delivered()
    if bot.query("SELECT 1 FROM audit WHERE command = 'deadline' AND turn = 3"):
        assert opening.refused and "Turn 3 opened" in opening.text, opening
    else:
        assert opening.succeeded, opening
    assert bot.turn() == 3
    assert copies(fake, guild.channel("red"), "turn 3") == 1
    assert not bot.logged("ERROR")
