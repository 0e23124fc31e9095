"""Twin wars look the same to Red and to a spectator. `scripts/twins --war` plays many more."""

from dataclasses import replace

import pytest

from tests.support import planted_war_leaks as leaks
from tests.support.tree import WAR_SURFACE
from tests.support.twin_war_script import HOSTS, Plot
from tests.support.twin_war_truth import SECRETS
from tests.support.twin_war_watchers import USES
from tests.support.twin_wars import WATCHERS, WarTally, play_twin_wars

PLOTS = [
    Plot(0, "refereed", turns=2, uses=1, falls_silent=True),
    Plot(0, "club", turns=2, uses=1, meets=True, commands=True, others_command=1),
    Plot(0, "of its own", turns=3, uses=1, meets=True, commands=True, to_the_end=True),
]
EVENTS = ["commanded battles between others", "commanded battles of the side", "deadlines", "proposals"]


def still_to_cover(tally):
    """What is to be accepted comes first, as the rest may end Red's turn or spend its funds."""
    untried = {use for name in WATCHERS for use in tally.untried(name)}
    return (*tally.unaccepted, *(use for use in USES if use in untried and use not in WAR_SURFACE))


async def test_twin_wars_look_the_same_whatever_a_side_or_a_spectator_tries(quick_war_stage):
    """It plays on until they have tried everything, and until the twins have differed in each secret."""
    tally = WarTally()
    for seed in range(15):
        plot = replace(PLOTS[seed % len(PLOTS)], seed=seed, focus=still_to_cover(tally)[:110])
        tally.add(plot, await play_twin_wars(quick_war_stage, plot))
        assert not tally.faults, "\n".join(tally.faults)
        missing = [*still_to_cover(tally)]
        missing += [host for name in WATCHERS for host in HOSTS if not tally.counts[name, host, "compared"]]
        missing += [secret for name in WATCHERS for secret in SECRETS if not tally.hidden[name, secret]]
        missing += [event for name in WATCHERS for event in EVENTS if not tally.events[name, event]]
        if not missing:
            return
    pytest.fail(f"These were not covered: {missing}. The discards were {tally.discards}.")


@pytest.mark.parametrize("host", ["club", "of its own"])
async def test_twin_wars_look_the_same_in_channels_and_dms(war_stage, host):
    for seed in range(6):
        pair = await play_twin_wars(war_stage, Plot(seed, host, turns=1, uses=0, others_command=1))
        assert not pair.faults, "\n".join(pair.faults)
        if all(not one.discarded and "who is aboard" in one.hidden for one in pair.verdicts.values()):
            return
    pytest.fail("Every pair was discarded.")


PLANTS = [
    (name, *plant)
    for name, to in zip(WATCHERS, (leaks.TO_A_SIDE, leaks.TO_A_SPECTATOR), strict=True)
    for plant in to.items()
]


@pytest.mark.parametrize(("watcher", "secret", "way"), PLANTS, ids=lambda one: getattr(one, "__name__", one))
async def test_the_twins_catch(watcher, secret, way, quick_war_stage, monkeypatch):
    way(monkeypatch, secret)
    for seed in range(12):
        plot = Plot(seed, HOSTS[seed % len(HOSTS)], turns=1, uses=0, others_command=0, focus=("/force move to:",))
        pair = await play_twin_wars(quick_war_stage, plot)
        assert not pair.errors, "the plant crashed, which is not the same as leaking"
        if pair.verdicts[watcher].difference:
            break
    else:
        pytest.fail("The leak went unnoticed.")
    assert watcher != "Red" or not pair.verdicts["spectator"].difference, "the spectator is shown nothing of Red's"
