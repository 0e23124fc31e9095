"""Kills the real process at random moments of start-up and play, then compares it with a twin that was never killed.

The twin is given every command that was answered, and each one that was cut off but is in the audit log.
Both must end with the same rows, and must have sent the same messages, once each and in the same order.
What one refused, the other must refuse for the same reason. One kill in ten is aimed at a migration.
"""

import argparse
import asyncio
import difflib
import gzip
import json
import os
import random
import re
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bot.model.war.header import FIRST_WAR_NUMBER
from tests.faults import migration_kills, war_kills
from tests.support.game import scenario, ship
from tests.support.loopback.fake import fake_discord, until
from tests.support.loopback.process import BotProcess

RULES = ("signature", "pool")
SHIPS = {"Red": ["Lantern", "Tallow", "Wick"], "Blue": ["Marten", "Stoat", "Ermine"]}
SHEET = {"sensors": "superior", "active": True, "pool": 20, "hull": 200, "armour": [6], "fire_controls": 3}
WEAPONS = ["2x beam-3", "torpedo", "2x pds", "salvo-launcher", "magazine-6", "2x fighters"]
LONGEST_LIFE = 16  # commands, so that a slow machine plays as much as a quick one
LONGEST_START = 0.4  # seconds from opening the database
IN_START_UP = 0.2  # of a game's kills
KILLS_A_GAME = 45
CAMPAIGNS = (*RULES, "war")  # each on a server of its own
WORKER_TOO = 0.3  # of the bot's kills follow that of a worker
# These hold the time at which the twin did something, or whether a player had looked in.
TIMED = {"opened_at", "clocks", "seen_at", "present", "founding_id", "terms"}
TABLES = {
    "campaigns": "SELECT id, reserves, state FROM campaigns ORDER BY id",
    "battles": "SELECT * FROM battles ORDER BY campaign_id, number",
    "turns": "SELECT * FROM turns ORDER BY campaign_id, battle, turn",
    "rolls": "SELECT campaign_id, turn, data FROM rolls ORDER BY campaign_id, id",
    "audit": "SELECT campaign_id, user_id, command, options, turn FROM audit ORDER BY campaign_id, id",
}


def random_command(dice, guild, rules, labels):
    player, side = dice.choice(list(zip(guild.players, SHIPS, strict=True)))
    name = dice.choice(SHIPS[side])
    target = dice.choice(labels[side] or ["K1"])
    look = ("scan", {"mode": dice.choice(["passive", "active"])}) if rules == "signature" else None
    return dice.choice(
        [
            *[(guild.referee, "turn next", {})] * 2,
            (guild.referee, "ship repair", {"ship": name}),
            *[(player, "fire", {"target": target})] * 2,
            (player, "fire", {"target": target, "weapon": "missile"}),
            (
                player,
                "fighters",
                {"group": name, "mission": dice.choice(["attack", "attack", "land"]), "target": target},
            ),
            (guild.referee, "referee announce", {"text": f"Signal {dice.getrandbits(32)}", "side": side}),
            (guild.referee, "ship place", {"ship": name, "x": dice.randint(-12, 12), "y": dice.randint(-12, 12)}),
            (player, "emissions", {"ship": name, "active": dice.random() < 0.5}),
            (player, *(look or ("pool allocate", {"ship": name, "points": dice.randint(4, 20), "target": target}))),
        ]
    )


async def start_battles(fake, bot, seed):
    """One server and one campaign for each rule set, and one for a war."""
    ships = [
        ship(side, name, 5 * n, 15 * row, 200, course=12 - 6 * row, weapons=WEAPONS, **SHEET)
        for row, side in enumerate(SHIPS)
        for n, name in enumerate(SHIPS[side])
    ]
    *guilds, at_war = [fake.add_guild() for _ in CAMPAIGNS]
    await bot.start()
    for guild, rules in zip(guilds, RULES, strict=True):
        await fake.start_battle(guild, scenario(ships, rules, seed))
    await war_kills.start(fake, at_war, seed)
    await bot.delivered()


def was_too_soon(exchange):
    """A command that is typed just as a turn opens is refused, and the twin's turn opens at another time."""
    return exchange.refused and ("opened a moment ago" in exchange.text or "opened just as you typed" in exchange.text)


def refusal(exchange):
    return exchange.text if exchange.refused else None


async def look_in(fake, bot, guild, person):
    """An order that changes nothing is logged only if it is its side's first sign of life in a turn of a war.

    A refusal that only one of the twins meets is such a sign too, so each player looks in before their first order.
    """

    def is_present():
        [(state,)] = bot.query("SELECT state FROM campaigns WHERE id = ?", len(CAMPAIGNS))
        return side in json.loads(state)["campaign"]["wars"][0].get("present", ())

    if guild is list(fake.guilds.values())[-1] and person in guild.players:
        side = list(war_kills.POSTS)[guild.players.index(person)]
        if not is_present():
            await fake.type(guild, person, "turn status")
            await until(is_present)


class Table:
    """One campaign's people, who type one command at a time, and the commands that counted, with any refusal."""

    def __init__(self, number, fake, bot, seed):
        self._number, self._fake, self._bot = number, fake, bot
        self._guild, self._rules = list(fake.guilds.values())[number - 1], CAMPAIGNS[number - 1]
        self._dice = random.Random(f"{seed} {number}")
        self._last = None
        self.history = []

    def _audited(self):
        return self._bot.query("SELECT count(*) FROM audit WHERE campaign_id = ?", self._number)

    def _labels(self):
        [(state,)] = self._bot.query("SELECT state FROM battles WHERE campaign_id = ?", self._number)
        return {side: sorted(force.get("contacts", ())) for side, force in json.loads(state)["forces"].items()}

    def _next_command(self):
        if self._rules == "war":
            return war_kills.random_command(self._dice, self._guild)
        return random_command(self._dice, self._guild, self._rules, self._labels())

    async def play(self, counts):
        while True:
            person, name, options = command = self._next_command()
            await look_in(self._fake, self._bot, self._guild, person)
            audited = self._audited()
            exchange = self._fake.type(self._guild, person, name, **options)
            self._last = command, exchange, audited
            await exchange
            counts["FAULT: commands not acknowledged in 3 s"] += exchange.expired
            self.settle(counts)
            await asyncio.sleep(self._dice.uniform(0, 0.03))

    def settle(self, counts):
        if self._last is None:
            return
        (command, exchange, audited), self._last = self._last, None
        if exchange.answered.is_set():
            counts["commands answered"] += 1
            counts["FAULT: unexpected errors"] += not (exchange.succeeded or exchange.refused)
            counts["orders taken for salvos"] += exchange.succeeded and "weapon" in command[2]
            counts["orders taken for fighters"] += exchange.succeeded and command[1] == "fighters"
            self.history += [] if was_too_soon(exchange) else [(command, refusal(exchange))]
        elif self._audited() != audited:
            counts["commands cut off after their commit"] += 1
            self.history.append((command, None))
        else:
            counts["commands cut off with nothing changed"] += 1


def _timeless(document):
    return json.loads(document, object_hook=lambda fields: {key: fields[key] for key in fields.keys() - TIMED})


async def outcome(fake, bot):
    await bot.delivered()
    rows = {table: bot.query(sql) for table, sql in TABLES.items()}
    for table in ("campaigns", "battles"):
        rows[table] = [(*row, _timeless(state)) for *row, state in rows[table]]
    rows["turns"] = [(*row, _timeless(gzip.decompress(data))) for *row, data in rows["turns"]]
    posts = {
        place: [(re.sub("<t:[0-9]+", "<t", post.text), post.body.get("components"), post.files) for post in posts]
        for place, posts in fake.channels.posts.items()
    }
    return rows, posts


async def answers(counts, more):
    goal = counts["commands answered"] + more
    await until(lambda: counts["commands answered"] >= goal)


async def kill(bot, counts):
    await bot.kill()
    counts.update({"kills": 1, "kills during start-up": int(not bot.logged("Ready"))})
    if errors := bot.logged("ERROR"):
        print(*bot.log, sep="\n")
    counts["FAULT: errors in the log"] += errors


async def play_with_kills(fake, bot, kills, seed, counts):
    """Returns each campaign's commands that must have counted."""
    dice = random.Random(seed)
    fake.rest.latency = 0.01  # so that a kill often falls between a send and its receipt
    tables = [Table(number, fake, bot, seed) for number in range(1, len(CAMPAIGNS) + 1)]
    while counts["kills"] < kills:
        playing = [asyncio.create_task(table.play(counts)) for table in tables]
        await answers(counts, dice.randint(0, LONGEST_LIFE))
        for worker in bot.workers() if dice.random() < WORKER_TOO else ():
            os.kill(worker, signal.SIGKILL)
            counts["workers killed"] += 1
            await answers(counts, dice.randint(0, 4))
        await asyncio.sleep(dice.uniform(0.02, 0.1))
        await kill(bot, counts)
        for task in playing:
            task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
        while counts["kills"] < kills and dice.random() < IN_START_UP:
            await bot.launch_as_far_as_the_database()
            await asyncio.sleep(dice.uniform(0, LONGEST_START))
            await kill(bot, counts)
        # Nothing but the bot opens the file first, so the recovery is its own.
        await bot.start()
        for table in tables:
            table.settle(counts)
        counts["FAULT: failed integrity checks"] += not bot.is_sound()
    counts["turns opened"] += sum(bot.turn(number) for number in range(1, len(RULES) + 1))
    [(state,)] = bot.query("SELECT state FROM campaigns WHERE id = ?", len(CAMPAIGNS))
    war = json.loads(state)["campaign"]
    counts.update({"war turns opened": war["wars"][0]["turn"], "war battles": war["meetings_made"]})
    counts["orders in commanded battles"] += len(
        bot.query("SELECT 1 FROM audit WHERE battle > ? AND command = '/ready'", FIRST_WAR_NUMBER)
    )
    return [table.history for table in tables]


async def replay(fake, twin, histories, counts):
    for guild, history in zip(fake.guilds.values(), histories, strict=True):
        for (person, name, options), refused_with in history:
            await look_in(fake, twin, guild, person)
            exchange = await fake.type(guild, person, name, **options)
            while was_too_soon(exchange):
                exchange = await fake.type(guild, person, name, **options)
            counts["FAULT: refusals unlike the twin's"] += refusal(exchange) != refused_with


async def one_game(folder, kills, seed):
    counts = Counter()
    async with (
        fake_discord() as fake,
        fake_discord() as twin_fake,
        BotProcess(fake, Path(tempfile.mkdtemp(dir=folder)), workers=1) as bot,
        BotProcess(twin_fake, Path(tempfile.mkdtemp(dir=folder))) as twin,
    ):
        await asyncio.gather(start_battles(fake, bot, seed), start_battles(twin_fake, twin, seed))
        await replay(twin_fake, twin, await play_with_kills(fake, bot, kills, seed, counts), counts)
        (rows, posts), (twin_rows, twin_posts) = await outcome(fake, bot), await outcome(twin_fake, twin)
    counts["resends dropped by their nonce"] += fake.channels.resends_dropped
    counts["turns with fire"] += sum("combat.csv" in dict(files) for sent in posts.values() for *_, files in sent)
    counts["messages owed"] += sum(map(len, twin_posts.values()))
    counts["messages arrived"] += sum(map(len, posts.values()))
    counts["FAULT: tables unlike the twin's"] += sum(rows[table] != twin_rows[table] for table in TABLES)
    if rows != twin_rows:
        lines = (json.dumps(one, indent=1, sort_keys=True, default=repr).splitlines() for one in (rows, twin_rows))
        print(*difflib.unified_diff(*lines, f"game {seed}", "its twin", n=12, lineterm=""), sep="\n", flush=True)
    counts["FAULT: channels unlike the twin's"] += sum(posts.get(p) != twin_posts.get(p) for p in posts | twin_posts)
    return counts


async def run(folder, kills, seed):
    """Most of a life is spent waiting for the gateway, so several games are played at once."""
    total, at_once = Counter(), asyncio.Semaphore(5)

    async def job(play, number, its_kills):
        async with at_once:
            total.update(await play(folder, its_kills, seed * 1000 + number))

    in_games = kills - kills // 10
    jobs = [(one_game, min(KILLS_A_GAME, in_games - done)) for done in range(0, in_games, KILLS_A_GAME)]
    jobs += [(migration_kills.run, kills - in_games)] if kills > in_games else []
    await asyncio.gather(*(job(play, number, share) for number, (play, share) in enumerate(jobs)))
    return total


def faults(counts):
    return {name: count for name, count in counts.items() if name.startswith("FAULT") and count}


def main():
    parser = argparse.ArgumentParser(prog="scripts/kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}. It fixes the commands and the delays; what each kill meets varies.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(run(Path(folder), arguments.kills, arguments.seed))
    for name in sorted(counts, key=str.swapcase):
        print(f"{counts[name]:7}  {name}")
    return 1 if faults(counts) else 0


if __name__ == "__main__":
    sys.exit(main())
