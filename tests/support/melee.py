"""A fight in which every kind of combat die is rolled."""

import csv
import io

from tests.support.game import ship

_SHEET = {"sensors": "superior", "active": True, "hull": 24, "armour": [3], "fire_controls": 3, "pool": 20}
_ARMS = ["3x beam-2", "torpedo", "2x pds", "beam-1", "salvo-launcher", "magazine-4"]
SHIPS = [
    ship("Red", "=Huron", 0, 0, 200, weapons=[*_ARMS, "graser-1", "plasma-bolt-2"], **_SHEET),
    ship("Red", "Ark", -8, -3, 200, weapons=["2x fighters", "3x pds"], **_SHEET | {"hull": 90}),
    ship("Blue", "Marten", 0, 11, 200, course=6, screens=1, weapons=[*_ARMS, "kgun-2", "fighters"], **_SHEET),
    ship(
        "Blue", "Stoat", 9, 14, 200, course=6, weapons=["mkp", "heavy-missile", "scattergun"], **_SHEET | {"hull": 90}
    ),
]


def combat_rows(files):
    return list(csv.DictReader(io.StringIO(files["combat.csv"].decode())))


async def label_of(game, side, name):
    """By where the ship stands, as none of them moves."""
    x, y = next((one["x"], one["y"]) for one in SHIPS if one["name"] == name)
    said = await game.do(side, "contacts")
    return next(label for label in said.labels if f"({x}, {y})" in said.text.split(f"**{label}**:")[1].split("\n")[0])


async def open_fire(game, rules="signature", **plan):
    """Starts the battle, and files the first turn's orders."""
    await game.start(SHIPS, rules=rules, **plan)
    for side in (game.red, game.blue) if rules == "pool" else ():
        await game.do(side, "scan")
    marten, huron = await label_of(game, game.red, "Marten"), await label_of(game, game.blue, "=Huron")
    for side, name, target, weapons in (
        (game.red, "=Huron", marten, ["beam-2", "graser-1", "torpedo", "salvo-launcher", "plasma-bolt-2"]),
        (game.blue, "Marten", huron, ["beam-2", "kgun-2", "salvo-launcher"]),
        (game.blue, "Stoat", huron, ["heavy-missile"]),
    ):
        for weapon in weapons:
            await game.do(side, "fire", ship=name, target=target, weapon=weapon)
    await game.do(game.red, "fighters", group="Ark", mission="attack", target=await label_of(game, game.red, "Stoat"))
    await game.do(game.blue, "fighters", group="Marten", mission="escort", target="Stoat")
