"""Deadlines and reminders, while the real process is down or cut off from the gateway."""

import asyncio

import pytest

from tests.faults.helpers import begin, copies, deadline_in, needs_linux, status

pytestmark = needs_linux
MINUTE, DAY = 60, 86_400


async def assert_opens_at(fake, guild, bot, deadline, turn):
    await bot.run_until(deadline - MINUTE)
    assert f"turn {turn - 1}" in (await status(fake, guild)).text
    await bot.run_until(deadline)
    await fake.hurry(lambda: bot.turn() == turn)
    await bot.delivered()
    assert copies(fake, guild.public, f"turn {turn} is open") == 1


async def assert_players_get_time(fake, guild, bot):
    """After an outage over the deadline of turn 1."""
    await bot.run_until(fake.clock.now() + 2 * MINUTE)
    deadline = deadline_in(await status(fake, guild))
    assert bot.turn() == 1
    assert deadline > fake.clock.now() + 5 * MINUTE
    await bot.delivered()
    assert copies(fake, guild.public, f"<t:{deadline}") == 1, "everyone is told of the new deadline"
    await fake.do(guild, guild.players[0], "move", ship="Lantern", order="+1")
    await assert_opens_at(fake, guild, bot, deadline, turn=2)


async def test_a_reminder_and_a_deadline_each_come_once_across_restarts(fake, guild, bot):
    await begin(fake, guild, bot)
    red, blue = guild.channel("red"), guild.channel("blue")
    deadline = deadline_in(await fake.do(guild, guild.referee, "turn deadline", when="20m"))
    await fake.do(guild, guild.players[1], "ready")
    await bot.kill()
    await bot.start()
    await bot.run_until(deadline - 6 * MINUTE)
    assert copies(fake, red, "⏰") == 0
    await bot.run_until(deadline - 5 * MINUTE)
    await fake.hurry(lambda: copies(fake, red, "⏰"))
    assert set(map(int, fake.channels.posts[red][-1].body["allowed_mentions"]["users"])) == {*guild.players[::2]}

    await bot.kill()
    await bot.start()
    await assert_opens_at(fake, guild, bot, deadline, turn=2)
    assert [copies(fake, channel, "⏰") for channel in (red, blue)] == [1, 0]


async def test_a_deadline_missed_while_the_process_was_down_waits_for_the_players(fake, guild, bot):
    await begin(fake, guild, bot)
    await fake.do(guild, guild.referee, "turn deadline", every="20m")
    await bot.delivered()
    await bot.kill()
    fake.clock.jump(3 * DAY)
    await bot.start()
    await assert_players_get_time(fake, guild, bot)


@pytest.mark.parametrize("resumable", [True, False])
async def test_no_deadline_rings_while_the_gateway_is_down(fake, guild, bot, resumable):
    await begin(fake, guild, bot)
    await fake.do(guild, guild.referee, "turn deadline", every="20m")
    await bot.delivered()
    fake.gateway.open.clear()
    await fake.gateway.drop(resumable=resumable)
    await bot.idle()
    for _ in range(3):
        fake.clock.jump(DAY)
        await asyncio.sleep(0.1)  # for an alarm to ring, if it is going to
        await bot.idle()
    fake.gateway.open.set()
    await fake.hurry(lambda: fake.gateway.handshakes["resume"] or bot.logged("Ready") == 2)
    await assert_players_get_time(fake, guild, bot)
