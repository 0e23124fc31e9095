"""A start that cannot work ends with one line, and uses as few of the day's logins as it can."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.cli import EXIT_HOST_ERROR
from bot.store.database import APPLICATION_ID
from tests.support.loopback.fake import until
from tests.support.loopback.launcher import refuse_other_hosts
from tests.support.loopback.process import BotProcess
from tests.support.stored import FIXTURES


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


async def test_a_damaged_database(fake, bot):
    damaged = bytearray((FIXTURES / "database-1.sqlite3").read_bytes())
    damaged[8192:12288] = bytes(4096)
    bot.database.write_bytes(damaged)
    status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (EXIT_HOST_ERROR, 1)
    assert "damaged" in said and not fake.rest.requests
    assert bot.database.read_bytes() == damaged


async def test_an_empty_database_that_has_backups(fake, bot, tmp_path):
    bot.database.touch()
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "bogey-20270101T000000Z.db").touch()
    status, said = await failed_start(bot)
    assert (status, len(bot.log)) == (EXIT_HOST_ERROR, 1)
    assert "empty, but it has backups" in said and not fake.rest.requests


async def test_an_outage_at_discord_is_waited_out(fake, guild, bot):
    fake.rest.fail("GET /users/@me", 503)
    fake.gateway.refuses = True
    await bot.launch()
    await fake.hurry(lambda: bot.logged("Trying again") == 2 or bot.process.returncode is not None)
    assert bot.logged("Trying again in 5 s") and bot.logged("gateway. Trying again in 10 s")
    fake.gateway.refuses = False
    await fake.hurry(lambda: bot.logged("Ready"))
    await fake.do(guild, guild.referee, "campaign create", name="At last")
    assert fake.gateway.handshakes == {"identify": 1}


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
async def test_sigterm_ends_the_wait_for_discord(fake, bot):
    fake.rest.fail("GET /users/@me", 503, times=1000)
    await bot.launch()
    await until(lambda: bot.logged("Cannot reach"))
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.exit_status() == 0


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
