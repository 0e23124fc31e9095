"""The generated twins catch a planted leak of each kind that twins can show.

Twins cannot show a free probe or an answer to an onlooker, as both are the same in both worlds.
test_leak_table.py plants those, with all the others.
"""

import random
from itertools import count, islice

import pytest

from tests.support import planted_leaks as leaks
from tests.support.twin_games import kind_of, play_twins
from tests.support.twin_worlds import ENEMY_NAMES, random_world


def types(who, command):
    return lambda step: (step.who, step.command, step.how) == (who, command, "type")


# With the step that brings each leak out: games without one are skipped, to save time.
LEAKS = {
    leaks.wrong_destination: types("referee", "battle start"),
    leaks.confirmation: types("Red", "scan"),
    leaks.error: lambda step: step.who == "Red" and step.how == "type" and step.options.get("ship") in ENEMY_NAMES,
    leaks.side_door: types("Red", "odds"),
    leaks.side_effect: lambda step: step.secret and step.command == "scan",
    leaks.numbering: types("referee", "battle start"),
    leaks.hints: lambda step: step.how == "suggest" and step.options == {"ship": ""},
    leaks.frame: types("Red", "map"),
    leaks.being_seen: types("Red", "contacts"),
    leaks.limit: types("Red", "launch"),
    leaks.rare_message: lambda step: step.command == "ship place" and not step.secret,
    leaks.history: types("referee", "turn undo"),
}


@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
async def test_the_twins_catch(plant, stage, monkeypatch):
    plant(monkeypatch)
    seeds = (s for s in count() if any(map(LEAKS[plant], random_world(random.Random(s), *kind_of(s)).steps)))
    for seed in islice(seeds, 100):
        verdict = await play_twins(stage, seed)
        assert not verdict.errors, "the plant crashed, which is not the same as leaking"
        if verdict.difference:
            return
    pytest.fail("The leak went unnoticed.")
