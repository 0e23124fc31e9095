"""The generated twins catch planted leaks. `scripts/twins --plant` tries those that few games bring out.

Twins cannot show a free probe, a tell or an answer to an onlooker, as each is the same in both worlds.
test_leak_table.py plants those, with all the others.
"""

import random
from itertools import islice

import pytest

from tests.support import planted_leaks as leaks
from tests.support import twin_varieties as varieties
from tests.support.twin_games import fight_of, kind_of, play_twins
from tests.support.twin_worlds import random_world


def has(wanted):
    return lambda world: any(map(wanted, world.steps))


def types(who, command):
    return has(lambda step: (step.who, step.command, step.how) == (who, command, "type"))


# With what brings each leak out: games without it are skipped, to save time.
LEAKS = {
    leaks.wrong_destination: types("referee", "battle start"),
    leaks.confirmation: types("Red", "scan"),
    leaks.side_door: types("Red", "odds"),
    leaks.side_effect: has(lambda step: step.secret and step.command == "scan"),
    leaks.numbering: types("referee", "battle start"),
    leaks.frame: types("Red", "map"),
    leaks.being_seen: types("Red", "contacts"),
    leaks.history: has(lambda step: step.command == "turn undo"),
}
IN_A_FIGHT = {leaks.computer_that_peeks: varieties.as_the_computer, leaks.computer_that_boasts: varieties.practice}
IN_A_FIGHT |= dict.fromkeys([leaks.proposal_overheard, leaks.trial_that_tells], varieties.no_referee)


async def assert_caught(stage, seeds, rolled=False):
    for seed in islice(seeds, 50):
        verdict = await play_twins(stage, seed, rolled=rolled)
        assert not verdict.errors, "the plant crashed, which is not the same as leaking"
        if verdict.difference:
            return
    pytest.fail("The leak went unnoticed.")


@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
async def test_the_twins_catch(plant, quick_stage, monkeypatch):
    plant(monkeypatch)
    seeds = (s for s in range(20_000) if LEAKS[plant](random_world(random.Random(s), *kind_of(s))))
    await assert_caught(quick_stage, seeds)


@pytest.mark.parametrize("plant", IN_A_FIGHT, ids=lambda plant: plant.__name__)
async def test_twin_fights_catch(plant, quick_stage, monkeypatch):
    plant(monkeypatch)
    await assert_caught(quick_stage, varieties.seeds_of(IN_A_FIGHT[plant]), rolled=True)


async def test_twins_with_closed_dms_and_no_referee_catch_a_report_that_goes_astray(stage, monkeypatch):
    leaks.reports_handed_to_the_enemy(monkeypatch)
    seeds, waits = varieties.seeds_of(varieties.duel_with_closed_dms), has(lambda step: step.how == "wait")
    await assert_caught(stage, (s for s in seeds if not waits(fight_of(random.Random(s), s))), rolled=True)
