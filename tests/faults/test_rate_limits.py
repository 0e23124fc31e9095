"""The real process, when it has more to ask of Discord than the rate limits allow."""

import asyncio

from tests.faults.helpers import SHIPS, copies, tell_red
from tests.support.game import scenario
from tests.support.loopback import errors


async def test_a_burst_past_the_limits_arrives_once_and_in_order(fake, bot):
    guilds = [fake.add_guild() for _ in range(20)]
    await bot.start()
    for guild in guilds:
        await fake.do(guild, guild.referee, "campaign create", name="Rim War")
    await bot.delivered()
    signals = [f"signal {number}" for number in range(8)]
    for text in signals:
        await asyncio.gather(*(fake.do(guild, guild.referee, "referee announce", text=text) for guild in guilds))
    await bot.delivered()
    for guild in guilds:
        assert [text.splitlines()[-1] for text in fake.texts(guild.public)[1:]] == signals
    assert fake.rest.refusals[errors.RATE_LIMITED] < len(guilds) * len(signals) / 2
    assert not bot.logged("ERROR")


async def test_forty_players_on_a_server_with_an_administrator_role(fake, bot):
    guild = fake.add_guild(players=40)

    def lookups():
        return fake.rest.requests["GET /guilds/{guild}/members/{member}"] + fake.gateway.member_requests

    await bot.start()
    fake.rest.rate_limits.enforced = False  # seating them would take most of a minute
    await fake.set_up_battle(guild, scenario(SHIPS))
    await bot.delivered()
    fake.rest.rate_limits.enforced, before = True, lookups()
    await fake.do(guild, guild.referee, "battle start")
    await bot.delivered()
    assert copies(fake, guild.channel("red"), "turn 1") and copies(fake, guild.channel("blue"), "turn 1")
    assert lookups() - before <= 10

    guild.administrators.add(guild.players[-1])
    assert await tell_red(fake, guild, bot, "the last of Blue is promoted") == {*guild.players[::2]}

    dms = sum(len(fake.texts(player)) for player in guild.players)
    check = fake.type(guild, guild.referee, "campaign check")
    await fake.hurry(check.answered.is_set)
    assert check.succeeded and "<@" not in check.text and "Administrator" in check.text
    assert sum(len(fake.texts(player)) for player in guild.players) - dms <= 10
    assert not bot.logged("ERROR")
