"""A command that Discord has shown as failed will be typed again, so it must not have run."""

from tests.faults.helpers import begin, needs_linux, status
from tests.support.loopback import errors

pytestmark = needs_linux


async def test_a_command_replayed_too_late_to_answer_does_not_run(fake, guild, bot):
    await begin(fake, guild, bot)
    report = fake.channels.posts[guild.channel("red")][-1]
    audit = bot.query("SELECT * FROM audit")
    fake.gateway.open.clear()
    await fake.gateway.drop()
    late = [fake.press(guild.players[0], report, "Ready"), fake.type(guild, guild.referee, "turn next")]
    fake.clock.jump(5)
    fake.gateway.open.set()
    await fake.hurry(lambda: fake.gateway.handshakes["resume"])
    await status(fake, guild)
    assert not any(exchange.acknowledged for exchange in late)
    assert bot.query("SELECT * FROM audit") == audit

    await fake.do(guild, guild.referee, "turn next")
    assert bot.turn() == 2
    assert not bot.logged("ERROR")


async def test_a_command_whose_acknowledgement_is_refused_does_not_run(fake, guild, bot):
    """It reached the bot in time, but the answer did not reach Discord in time."""
    await begin(fake, guild, bot)
    fake.rest.fail("POST /interactions/", 404, times=2, code=10062)
    fake.type(guild, guild.referee, "turn next")
    await fake.hurry(lambda: fake.rest.refusals[errors.UNKNOWN_INTERACTION])
    await bot.idle()
    fake.rest.failures.clear()
    await status(fake, guild)
    assert bot.turn() == 1
