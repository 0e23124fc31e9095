"""The real process, when Discord or the machine lets it down. Each start is slow, so a test covers a few faults."""

import asyncio
import os
import signal
import sys

import discord
import pytest

from bot.cli import main
from tests.faults.helpers import SHIPS, begin, copies
from tests.support.game import scenario, ship
from tests.support.loopback.fake import fake_discord, until
from tests.support.loopback.process import BotProcess
from tests.support.loopback.rest import TOKEN
from tests.support.loopback.world import overwrite


async def test_rate_limits_and_server_errors(fake, guild, bot):
    await begin(fake, guild, bot)
    red, blue = guild.channel("red"), guild.channel("blue")
    before = {place: len(fake.channels.posts[place]) for place in (red, blue, guild.public, guild.referee)}
    fake.rest.fail(f"POST /channels/{red}/", 429, times=2)
    fake.rest.fail(f"POST /channels/{blue}/", 502, after_effect=True)
    fake.rest.fail(f"POST /channels/{guild.referee}/", 500)
    await fake.do(guild, guild.referee, "turn next")
    await bot.delivered()
    assert all(len(fake.channels.posts[place]) == count + 1 for place, count in before.items())
    assert all(fake.channels.posts[place][-1].files["map.png"].startswith(b"\x89PNG") for place in (red, guild.referee))
    assert fake.channels.resends_dropped == 1

    # discord.py does not retry a 503, so the outbox must.
    fake.rest.fail(f"POST /channels/{red}/", 503)
    await fake.do(guild, guild.referee, "referee announce", text="first", side="Red")
    await until(lambda: bot.logged(f"Could not reach {red}"))
    await fake.do(guild, guild.referee, "referee announce", text="second", side="Red")
    await bot.delivered()
    assert [text.split()[-1] for text in fake.texts(red)[-2:]] == ["first", "second"]

    fake.rest.fail("POST /interactions/", 502, after_effect=True)
    assert (await fake.do(guild, guild.players[0], "map")).replies[0].files
    assert not bot.logged("ERROR")


async def test_a_dropped_gateway(fake, guild, bot):
    await begin(fake, guild, bot)
    fake.gateway.open.clear()
    await fake.gateway.drop()
    missed = fake.type(guild, guild.referee, "referee announce", text="during the gap")
    fake.gateway.open.set()
    assert (await missed).succeeded
    await bot.delivered()
    assert copies(fake, guild.public, "during the gap") == 1
    assert fake.gateway.handshakes == {"identify": 1, "resume": 1}

    # A change that the bot never hears of, as its session is lost.
    red = guild.channel("red")
    await fake.gateway.drop(resumable=False)
    fake.channels.set_overwrite(red, guild.players[1], overwrite(guild.players[1], view_channel=True))
    await fake.hurry(lambda: bot.logged("Ready") == 2)
    await fake.do(guild, guild.referee, "referee announce", text="for Red alone", side="Red")
    await bot.delivered()
    assert [copies(fake, place, "for Red alone") for place in (red, *guild.players)] == [0, 1, 0, 1]
    assert fake.rest.requests["PUT /applications/{application}/commands"] == 1
    assert fake.gateway.intents == discord.Intents(guilds=True).value


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
async def test_sigterm_during_a_turn_then_a_restored_backup(fake, guild, bot, tmp_path, monkeypatch):
    fleet = [ship(side, f"{side} {n}", n, y) for side, y in (("Red", 0), ("Blue", 30)) for n in range(60)]
    await begin(fake, guild, bot, fleet)
    monkeypatch.setenv("BOGEY_DATABASE", str(bot.database))
    assert main(["backup", str(tmp_path / "turn-1.db")]) == 0
    red = guild.channel("red")
    reports = len(fake.channels.posts[red])

    # Commands start in order, so once the second is answered the first is at work, or done.
    turn = fake.type(guild, guild.referee, "turn next")
    await fake.type(guild, guild.referee, "help", topic="anything")
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.exit_status() == 0
    assert turn.succeeded and not bot.logged("ERROR")
    assert not bot.logged(TOKEN)
    assert not list(tmp_path.glob("bogey.db-*")), "a clean stop leaves one file, which a backup can replace"

    await bot.start()
    await bot.delivered()
    assert (bot.turn(), len(fake.channels.posts[red])) == (2, reports + 1)
    assert fake.rest.requests["PUT /applications/{application}/commands"] == 1
    await until(lambda: list(tmp_path.glob("backups/*.db")))  # on by default
    bot.process.send_signal(signal.SIGINT)
    assert await bot.exit_status() == 0

    (tmp_path / "turn-1.db").replace(bot.database)
    await bot.start()
    assert bot.turn() == 1
    await fake.do(guild, guild.referee, "turn next")
    await bot.delivered()
    assert fake.texts(red)[-1] == fake.texts(red)[-2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk(fake, guild, bot):
    import resource

    def limit_files(size):
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    await begin(fake, guild, bot)
    fake.rest.fail(f"POST /channels/{guild.public}/", 429, times=4)
    fake.rest.latency = 0.1  # so the message is still on its way when the disk fills
    await fake.do(guild, guild.referee, "referee announce", text="just in time")
    limit_files(0)
    await fake.hurry(lambda: copies(fake, guild.public, "just in time"))
    fake.rest.latency = 0

    failed = await fake.type(guild, guild.referee, "turn next")
    assert "disk" in failed.text
    await until(lambda: bot.logged(failed.text.split("`")[1]))
    await fake.do(guild, guild.players[0], "contacts")
    assert bot.turn() == 1

    limit_files(resource.RLIM_INFINITY)
    await fake.do(guild, guild.referee, "turn next")
    await bot.delivered()
    assert bot.turn() == 2 and bot.is_sound()
    assert copies(fake, guild.public, "just in time") == 1
    assert fake.channels.resends_dropped == 0, "a nonce lasts minutes, and a full disk may last days"


async def test_shards(tmp_path):
    async with fake_discord(shards=2) as fake, BotProcess(fake, tmp_path, sharded=True) as bot:
        guilds = [fake.add_guild(), fake.add_guild()]
        await bot.start()
        await asyncio.gather(*(fake.start_battle(guild, scenario(SHIPS)) for guild in guilds))
        await fake.gateway.drop(shard=1)
        await until(lambda: fake.gateway.handshakes["resume"])
        for guild in guilds:
            await fake.do(guild, guild.referee, "referee announce", text="on both shards")
        await bot.delivered()
        assert {fake.gateway.shard_of(guild.id) for guild in guilds} == {0, 1}
        assert [copies(fake, guild.public, "on both shards") for guild in guilds] == [1, 1]
