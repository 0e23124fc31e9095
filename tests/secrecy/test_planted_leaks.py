"""The generated twins catch a planted leak of each kind that twins can show.

Twins cannot show a free probe, a tell or an answer to an onlooker, as each is the same in both worlds.
test_leak_table.py plants those, with all the others.
"""

import math
import random
from itertools import islice

import pytest

from tests.support import planted_leaks as leaks
from tests.support.twin_games import kind_of, play_twins
from tests.support.twin_worlds import ENEMY_NAMES, is_far, random_world


def has(wanted):
    return lambda world: any(map(wanted, world.steps))


def types(who, command):
    return has(lambda step: (step.who, step.command, step.how) == (who, command, "type"))


def is_faint(ship):
    """Red is likely to misread it, and never to find it."""
    return not is_far(ship) and math.hypot(ship["x"], ship["y"]) > 45 and ship["mass"] < 50 and ship["stealth"]


# With what brings each leak out: games without it are skipped, to save time.
LEAKS = {
    leaks.wrong_destination: types("referee", "battle start"),
    leaks.confirmation: types("Red", "scan"),
    leaks.error: has(lambda step: step.who == "Red" and step.how == "type" and step.options.get("ship") in ENEMY_NAMES),
    leaks.side_door: types("Red", "odds"),
    leaks.side_effect: has(lambda step: step.secret and step.command == "scan"),
    leaks.numbering: types("referee", "battle start"),
    leaks.hints: has(lambda step: step.how == "suggest" and step.options == {"ship": ""}),
    leaks.frame: types("Red", "map"),
    leaks.being_seen: types("Red", "contacts"),
    leaks.limit: types("Red", "launch"),
    leaks.rare_message: has(lambda step: step.command == "ship place" and not step.secret),
    leaks.history: has(lambda step: step.command == "turn undo"),
    leaks.rate: lambda world: world.settings.get("false_contacts") == "noise" and any(map(is_faint, world.ships)),
    leaks.wait: lambda world: world.settings["advance"] == "ready",
}


@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
async def test_the_twins_catch(plant, stage, monkeypatch):
    plant(monkeypatch)
    seeds = (s for s in range(20_000) if LEAKS[plant](random_world(random.Random(s), *kind_of(s))))
    for seed in islice(seeds, 100):
        verdict = await play_twins(stage, seed)
        assert not verdict.errors, "the plant crashed, which is not the same as leaking"
        if verdict.difference:
            return
    pytest.fail("The leak went unnoticed.")
