"""A start that cannot work ends with one line, and uses as few of the day's logins as it can."""

import sqlite3
from contextlib import closing

import pytest

from bot.cli import EXIT_HOST_ERROR
from bot.store.database import APPLICATION_ID
from tests.support.loopback.launcher import refuse_other_hosts
from tests.support.loopback.process import BotProcess


async def failed_start(bot):
    await bot.launch()
    return await bot.exit_status(), "\n".join(bot.log)


async def test_a_bad_token(fake, tmp_path):
    async with BotProcess(fake, tmp_path, token="OTAw.revoked.token") as bot:
        status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (EXIT_HOST_ERROR, 1)
    assert "token" in said and "revoked" not in said
    assert fake.rest.requests.total() == 1


async def test_a_newer_database(fake, bot):
    with closing(sqlite3.connect(bot.database)) as newer:
        newer.executescript(f"CREATE TABLE t (x); PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999")
    before = bot.database.read_bytes()
    status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (EXIT_HOST_ERROR, 1)
    assert "newer" in said
    assert bot.database.read_bytes() == before
    assert not fake.rest.requests


async def test_a_second_process_and_then_a_token_that_is_reset(fake, guild, bot, tmp_path):
    await bot.start()
    async with BotProcess(fake, tmp_path) as second:
        status, said = await failed_start(second)
    assert (status, len(second.log)) == (EXIT_HOST_ERROR, 1)
    assert "Another" in said
    assert fake.rest.requests["GET /users/@me"] == 1
    await fake.do(guild, guild.referee, "campaign create", name="Still here")

    await fake.gateway.drop(code=4004)
    assert await bot.exit_status() == EXIT_HOST_ERROR
    assert "token" in bot.log[-1]
    assert fake.gateway.handshakes == {"identify": 1}


async def test_an_outage_at_discord_is_worth_starting_again(fake, bot):
    fake.rest.fail("GET /users/@me", 503)
    status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (1, 1)
    assert "Cannot reach" in said


async def test_a_gateway_that_is_down_at_the_start(fake, bot):
    fake.gateway.refuses = True
    status, said = await failed_start(bot)
    assert status == 1
    assert "Cannot reach" in bot.log[-1] and "AttributeError" not in said


async def test_commands_that_discord_refuses_are_not_synced_in_a_loop(fake, bot):
    fake.rest.fail("PUT /applications/", 400, code=50035)
    status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (EXIT_HOST_ERROR, 1)
    assert "commands" in said


def test_the_launcher_lets_through_only_loopback():
    refuse_other_hosts("socket.connect", (None, ("127.0.0.1", 80)))
    with pytest.raises(PermissionError):
        refuse_other_hosts("socket.getaddrinfo", ("elsewhere.invalid", 443))
    with pytest.raises(PermissionError):
        refuse_other_hosts("socket.connect", (None, ("elsewhere.invalid", 443)))
