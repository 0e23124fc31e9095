"""`/fleet import` in each format, beside the library's bare parse of the same file."""

import csv
import io
import json
import random
import tomllib
from functools import partial
from statistics import median

import openpyxl
import tomli_w

from benchmarks.harness import Row, fleets, median_of, server, timed
from bot.formats.fleets.reading import read_fleet


def _design(ship, chance):
    """As the ship builder saves it."""
    weapons = [
        {"name": "beam", "class": chance.randint(1, 3), "leftArc": "FP", "numArcs": 3, "id": f"w{n}"}
        for n in range(1 + ship["mass"] // 12)
    ]
    systems = [{"name": "drive", "thrust": chance.randint(2, 8), "advanced": False, "id": "d"}]
    systems += [{"name": "fireControl", "id": f"f{n}"} for n in range(1 + ship["mass"] // 50)]
    hull = {"points": ship["mass"] // 3, "rows": 4, "stealth": str(ship["stealth"]), "streamlining": "none"}
    return {"name": ship["name"], "class": "Cruiser", "mass": ship["mass"], "hull": hull} | {
        "systems": systems,
        "weapons": weapons,
    }


def fleet_files(seed, count):
    ships = [{k: v for k, v in ship.items() if k not in ("side", "x", "y")} for ship in fleets(seed, count)[:count]]
    rows = [list(ships[0]), *([*list(ship.values())[:-1], "; ".join(ship["systems"])] for ship in ships)]

    def delimited(delimiter):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        return text.getvalue().encode()

    book, packed, chance = openpyxl.Workbook(), io.BytesIO(), random.Random(seed)
    for row in rows:
        book.active.append(row)
    book.save(packed)
    return {
        "json": json.dumps({"name": "Fleet", "ships": [_design(ship, chance) for ship in ships]}).encode(),
        "csv": delimited(","),
        "tsv": delimited("\t"),
        "xlsx": packed.getvalue(),
        "toml": tomli_w.dumps({"ships": ships}).encode(),
    }


BARE = {
    "json": json.loads,
    "csv": lambda data: list(csv.DictReader(io.StringIO(data.decode()))),
    "tsv": lambda data: list(csv.DictReader(io.StringIO(data.decode()), delimiter="\t")),
    "xlsx": lambda data: list(openpyxl.load_workbook(io.BytesIO(data), read_only=True).active.values),
    "toml": lambda data: tomllib.loads(data.decode()),
}


async def _import(game, name, data):
    where = game.server.guild.create_text_channel(f"c{len(game.server.guild.channels)}")
    await game.ref("campaign create", where=where, name=where.name)
    await game.ref("side add", where=where, name="Red")
    return await timed(game, game.referee, "fleet import", where=where, side="Red", file=(name, data))


async def measure(seed):
    async with server() as game:
        for count in (10, 300):
            for kind, data in fleet_files(seed, count).items():
                name, bare = f"fleet.{kind}", median_of(partial(BARE[kind], data))
                whole = median([await _import(game, name, data) for _ in range(5)])
                yield Row(f"`/fleet import`, {count} ships, {kind}", whole, bare)
                if count == 300:
                    yield Row("The same, reading and checking alone", median_of(partial(read_fleet, name, data)), bare)
