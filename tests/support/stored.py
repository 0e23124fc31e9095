"""Writes the fixtures of the present format, once for each:  python -m tests.support.stored"""

import asyncio
import itertools
import json
import tempfile
from pathlib import Path
from unittest.mock import patch

import simcord

from bot.demo.server import simulate
from bot.formats.archive import VERSION
from bot.store.database import copy_database, migrations
from tests.support.game import Game, scenario, ship
from tests.support.stored_war import leave_in_mid_battle, wage_on

FIXTURES = Path(__file__).parents[1] / "fixtures"


LAST_ID_BEFORE_THE_SERVER = 1456074443980800022


def ids_as_stored():
    """The fixtures name people by id, so the ids must not depend on how many commands have been given one first."""
    start = simcord.Env.start

    async def start_apart(env):
        with patch.object(env.backend, "snowflake", itertools.count(1000).__next__):
            await start(env)
        while env.backend.snowflake() < LAST_ID_BEFORE_THE_SERVER:
            pass

    return patch.object(simcord.Env, "start", start_apart)


async def _fight(game):
    """A rolled battle in mid-turn, and a duel with a proposal that waits."""
    red, blue, sheet = game.red, game.blue, {"hull": 60, "armour": [3, 2], "sensors": "superior", "active": True}
    ships = [
        ship("Red", "Ark", 0, 0, 120, weapons=["2x fighters", "beam-3", "salvo-launcher", "magazine-3"], **sheet),
        ship("Blue", "Mace", 0, 14, 90, course=6, weapons=["2x beam-2", "kgun-2 F", "2x pds"], **sheet),
        ship("Blue", "Runner", 9, 20, 40, weapons=["pds"], **sheet),
    ]
    objectives = [{"side": "Blue", "goal": "hold"}]
    plan = scenario(ships, settings={"last_turn": 3}, objectives=objectives)
    await game.ref("battle create", name="Fight", scenario=plan)
    await game.ref("battle start")
    await game.do(blue, "squadron form", name="Pair", ships="Mace, Runner")
    for turn in (1, 2):
        if turn == 2:
            await game.ref("turn next", battle="Fight")
        label, other = (await game.labels(red, battle="Fight"))[0], (await game.labels(blue, battle="Fight"))[-1]
        await game.do(red, "fire", ship="Ark", target=label, weapon="missile")
        await game.do(red, "fighters", group="Ark", mission="attack", target=label, count=1)
        await game.do(blue, "fire", ship="Mace", target=other)
        await game.do(blue, "withdraw", ship="Runner")
    await game.do(red, "duel", opponent=blue)
    await game.press(blue, game.posts()[-1], "Accept")
    await red.user.slash("turn next")


async def fight_on(game):
    """The dice of the rolled battle's next two turns, and its result."""
    dice = []
    for _ in range(2):
        await game.ref("turn next", battle="Fight")
        dice += game.dms()[-1].files["combat.csv"].decode().splitlines()
    return {"dice": dice, "result": (await game.confirm("battle end", battle="Fight")).text.splitlines()[1]}


async def _play(game):
    """Leaves something in every part of the store: four battles, a reserve, orders, and a waiting message."""
    red, blue = game.red, game.blue
    await game.start([ship("Red", "Veteran"), ship("Blue", "Wreck", 0, 9)])
    await game.ref("ship damage", ship="Veteran", rows_lost=1, thrust=2, disabled="screens")
    await game.ref("ship destroy", ship="Wreck")
    await game.confirm("battle end")
    await game.do(red, "fleet import", file=("fleet.csv", "name,mass\nÉclair,30\n".encode()))

    ships = [ship("Red", "Veteran", velocity=4), ship("Blue", "Hulk", 0, 30, 400), ship("Blue", "Mote", 2, 30, 5)]
    zones = [{"name": "Belt", "x": 0, "y": 20, "radius": 3, "penalty": 2}]
    await game.ref(
        "battle create", name="Belt", scenario=scenario(ships, settings={"false_contacts": "capped"}, zones=zones)
    )
    await game.ref("battle start")
    await game.ref("side captain", ship="Veteran", player=red)
    await game.ref("referee plant", side="Red", x=9, y=9, velocity=2)
    await game.ref("referee adjust", modifier=1, reason="flare")
    await game.ref("turn next")
    label = (await game.do(red, "scan", mode="active")).labels[0]
    await game.do(red, "fire", ship="Veteran", target=label, weapon="missile")
    await game.do(red, "launch", ship="Veteran", kind="missile", course=12, velocity=18)
    await game.do(red, "move", ship="Veteran", order="S1+1")
    await game.do(blue, "emissions", ship="Hulk", active=True)
    await game.do(blue, "orders write", ship="Mote", toward="Belt", velocity=3)
    await game.ref("turn deadline", when="48h", every="2 days")

    ships = [ship("Red", "Flag"), ship("Red", "Wing", 4, 0), ship("Blue", "Raider", 0, 20, stealth=1)]
    links = [{"side": "Red", "flagship": "Flag", "alternate": "Wing"}]
    await game.ref(
        "battle create", name="Net", scenario=scenario(ships, "pool", settings={"pace": "sealed"}, datalinks=links)
    )
    await game.ref("battle start")
    await game.do(red, "pool allocate", ship="Flag", points=5, net=True, active=True, repeat=True)
    await _fight(game)
    game.env.inject_error("POST", f"/channels/{game.public.id}/messages", status=503, times=1)
    await game.ref("referee announce", text="Still owed")


async def play_on(game, where=None):
    """The rolls of the next turn of each battle."""
    rolls = {}
    for battle in ("Belt", "Net"):
        await game.ref("turn next", where=where, battle=battle)
        rolls[battle] = [row for row in game.rolls() if row["target_side"]]  # on real objects
    return rolls


async def main():
    with tempfile.TemporaryDirectory() as folder, ids_as_stored():
        async with simulate(Path(folder) / "bogey.db") as server:
            game = Game(server)
            await _play(game)
            copy_database(server.config.database, FIXTURES / f"database-{len(migrations())}.sqlite3")
            archive = (await game.ref("campaign export")).files["campaign.zip"]
            (FIXTURES / f"archive-{VERSION}.zip").write_bytes(archive)
            assert await play_on(game) == json.loads((FIXTURES / "next-rolls.json").read_text())
            assert await fight_on(game) == json.loads((FIXTURES / "next-fight.json").read_text())
        async with simulate(Path(folder) / "war.db") as server:
            game = Game(server)
            await leave_in_mid_battle(game)
            copy_database(server.config.database, FIXTURES / f"war-{len(migrations())}.sqlite3")
            (FIXTURES / f"war-{VERSION}.zip").write_bytes((await game.ref("campaign export")).files["campaign.zip"])
            (FIXTURES / f"war-{VERSION}.json").write_text(json.dumps(await wage_on(game), indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
