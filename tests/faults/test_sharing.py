"""A campaign that waits for a rate limit must not hold up another's messages."""

from tests.faults.helpers import SHIPS, copies
from tests.support.game import scenario
from tests.support.loopback.fake import until
from tests.support.loopback.rate_limits import ROUTES


async def set_up(fake, bot, guilds):
    await bot.start()
    fake.rest.rate_limits.enforced = False
    for guild in guilds:
        await fake.start_battle(guild, scenario(SHIPS))
    await bot.delivered()


async def test_channels_at_their_rate_limit_hold_up_no_other(fake, bot, monkeypatch):
    quiet, *busy = guilds = [fake.add_guild() for _ in range(5)]
    await set_up(fake, bot, guilds)
    monkeypatch.setitem(ROUTES, "POST /channels/{channel}/messages", (1, 3600))
    fake.rest.rate_limits.enforced = True
    for text in ("goes out", "is held"):
        for guild in busy:
            for where in ({}, {"side": "Red"}, {"side": "Blue"}):
                await fake.do(guild, guild.referee, "referee announce", text=text, **where)
        await until(lambda: sum(copies(fake, place, "goes out") for place in list(fake.channels.posts)) == 12)
    await fake.do(quiet, quiet.referee, "referee announce", text="quiet")
    await until(lambda: copies(fake, quiet.public, "quiet"))
    assert not any(copies(fake, place, "is held") for place in fake.channels.posts)
    await bot.kill()  # a clean stop would wait for the held messages


async def test_a_large_server_does_not_use_up_the_gateways_lookups(fake, bot):
    quiet, busy = guilds = [fake.add_guild(players=12) for _ in range(2)]
    await set_up(fake, bot, guilds)
    for number in range(130):
        await fake.do(busy, busy.referee, "referee announce", text=f"signal {number}", side="Red")
    before = fake.gateway.member_requests
    await fake.do(quiet, quiet.referee, "referee announce", text="quiet", side="Red")
    await until(lambda: copies(fake, quiet.channel("red"), "quiet") or bot.logged("ratelimited"))
    assert not bot.logged("ratelimited") and fake.gateway.member_requests > before
    await bot.kill()
