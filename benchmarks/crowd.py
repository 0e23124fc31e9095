"""The real process over loopback, with 10,000 campaigns on as many servers. One is huge, and one floods it."""

import asyncio
import random
import re
import sqlite3
import tempfile
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.files import fleet_files
from benchmarks.fleets import clouds
from benchmarks.harness import WORKERS, Row, peak_memory
from tests.support.game import scenario
from tests.support.loopback.fake import fake_discord
from tests.support.loopback.process import BotProcess
from tests.support.loopback.world import guild_id_of

CAMPAIGNS, SHARDS = 10_000, 5
ORIGINALS = 8  # small campaigns that are set up by commands. The rest are copies, or it would take an hour.
UPLOADERS = 10
COMMANDS_A_SECOND = 40
SECONDS = 30
MIX = (
    *[("move", {"ship": "Red 1", "order": "P1"})] * 6,
    *[("fire", {})] * 3,
    *[("scan", {"mode": "active"})] * 3,
    *[("contacts", {})] * 4,
    *[("ready", {})] * 2,
    ("map", {}),
    ("turn next", {}),
)


def _copy(database, original, guild):
    """Gives a server the other's channels and campaign, with ids of its own."""

    def moved(id_):
        return int(id_) + (guild.id - original.id) * (guild_id_of(int(id_)) == original.id)

    for channel in list(original.channels.values())[1:]:
        overwrites = [one | {"id": str(moved(one["id"]))} for one in channel["permission_overwrites"]]
        guild.new_channel(channel["name"], overwrites)
    query = "SELECT id, state, reserves FROM campaigns WHERE instr(state, ?) LIMIT 1"
    source, state, reserves = database.execute(query, (b'"guild_id":%d,' % original.id,)).fetchone()
    state = re.sub(rb"[0-9]{8,}", lambda found: b"%d" % moved(found[0]), state)
    copy = database.execute("INSERT INTO campaigns (state, reserves) VALUES (?, ?)", (state, reserves)).lastrowid
    database.execute(
        "INSERT INTO battles SELECT ?, number, finished, wake_at, state FROM battles WHERE campaign_id = ?",
        (copy, source),
    )


async def _set_up(fake, bot, seed):
    """Returns the servers: the large battle's, the flooding one, and the rest."""
    guilds = [fake.add_guild(), fake.add_guild(UPLOADERS), *(fake.add_guild() for _ in range(ORIGINALS))]
    await bot.start()
    for number, guild in enumerate(guilds):
        ships = clouds(seed + number, 6 if number else 200)
        if guild is guilds[1]:  # an upload cannot replace a ship that is in a battle
            ships = [ship | {"name": f"Old {ship['name']}"} for ship in ships]
        await fake.start_battle(guild, scenario(ships, seed=seed, settings={"false_contacts": "capped"}))
    await bot.delivered()
    await bot.kill()
    originals = cycle(guilds[2:])
    with closing(sqlite3.connect(bot.database)) as database, database:
        while len(guilds) < CAMPAIGNS:
            guilds.append(fake.add_guild())
            _copy(database, next(originals), guilds[-1])
    await bot.start()
    await bot.idle()  # its workers have loaded
    return guilds


def _uploads(seed):
    """In every format: a fleet that is taken, and one of up to 2 MiB that has too many ships."""
    return [(f"fleet.{kind}", data) for count in (250, 2300) for kind, data in fleet_files(seed, count).items()]


async def _play(fake, guilds, seed):
    """Returns the exchanges of the small campaigns, of the large one, and of the flood."""
    (huge, flooder, *others), chance, files = guilds, random.Random(seed), cycle(_uploads(seed))
    small, large, floods = [], [], {player: [] for player in flooder.players}
    for _ in range(COMMANDS_A_SECOND * SECONDS):
        if not large or large[-1].answered.is_set():
            large.append(fake.type(huge, huge.referee, "turn next"))
        for player, sent in floods.items():
            if not sent or sent[-1].answered.is_set():
                sent.append(fake.type(flooder, player, "fleet import", file=next(files), replace=True))
        guild, (command, options) = chance.choice(others), chance.choice(MIX)
        small.append(
            fake.type(guild, guild.referee if command == "turn next" else guild.players[0], command, **options)
        )
        await asyncio.sleep(1 / COMMANDS_A_SECOND)
    flood = [await exchange for sent in floods.values() for exchange in sent]
    for exchange in (*small, *large):
        await exchange
        assert exchange.succeeded or "opened just as you typed" in exchange.text or not exchange.acknowledged, exchange
    return small, large, flood


def _memory(bot):
    """The sum of each process's own peak, which is more than they ever held at once."""
    return sum(map(peak_memory, [bot.process.pid, *bot.children()]))


async def measure(seed):
    with tempfile.TemporaryDirectory() as folder:
        async with fake_discord(SHARDS) as fake, BotProcess(fake, Path(folder), sharded=True, workers=WORKERS) as bot:
            bot.launcher = "benchmarks.watched"
            guilds = await _set_up(fake, bot, seed)
            yield Row(f"Memory once it is ready, with {len(guilds):,} campaigns", _memory(bot), unit="MB")
            bot.log.clear()
            small, large, flood = await _play(fake, guilds, seed)
            await bot.delivered()
            exchanges = [*small, *large, *flood]
            waits = [exchange.seconds_to_acknowledge for exchange in exchanges if exchange.acknowledged]
            holds = [float(line.split()[1]) for line in bot.log if line.startswith("late ")]
            taken = sum(exchange.succeeded for exchange in flood)
            work = f"{len(exchanges):,} commands, with {len(large)} openings of 400 ships and {len(flood)} uploads"
            yield Row(f"Acknowledging {work} ({taken} taken): median", median(waits))
            yield Row("The slowest", max(waits), goal="< 3,000 ms")
            yield Row("Not acknowledged in time", len(exchanges) - len(waits), unit="commands", goal="0")
            yield Row("The longest that the event loop was held", max(holds, default=0), goal="< 100 ms")
            yield Row("Peak memory, workers included", _memory(bot), unit="MB", goal="< 600 MB")
