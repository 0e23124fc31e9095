"""Writes the fixtures of the present format, once for each:  python -m tests.support.stored"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.demo.server import simulate
from bot.formats.archive import VERSION
from bot.store.database import copy_database, migrations
from tests.support.game import Game, scenario, ship

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def _play(game):
    """Leaves something in every part of the store: three battles, a reserve, orders, and a waiting message."""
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
    with tempfile.TemporaryDirectory() as folder:
        async with simulate(Path(folder) / "bogey.db") as server:
            game = Game(server)
            await _play(game)
            copy_database(server.config.database, FIXTURES / f"database-{len(migrations())}.sqlite3")
            archive = (await game.ref("campaign export")).files["campaign.zip"]
            (FIXTURES / f"archive-{VERSION}.zip").write_bytes(archive)
            (FIXTURES / "next-rolls.json").write_text(json.dumps(await play_on(game), indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
