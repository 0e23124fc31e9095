"""Twin battles look the same to Red. `scripts/twins --games 1 --seed N` plays one again; a fight needs `--rolled`."""

from itertools import islice

import pytest

from tests.support import twin_varieties as varieties
from tests.support.tree import BATTLE_SURFACE
from tests.support.twin_games import DRAWN_EVERY, KINDS, SETTINGS, Tally, play_twins


def to_cover(tally):
    """One command of a group may need another, as a squadron must be formed before it is disbanded."""
    wanted = [use for use in tally.uncovered if use in BATTLE_SURFACE]
    groups = {use.split()[0] for use in wanted}
    return [*(use for use in BATTLE_SURFACE if use.endswith(" form") and use.split()[0] in groups), *wanted]


def fights_for(tally, skipped):
    needs = {"/practice": varieties.practice} | dict.fromkeys(["/fleet repair", "/fleet set"], varieties.budget)
    shipyard = ["/design remove", "/design remove name:", "[buy]", "[scrap]", "[deploy]", "[start]", "[rework]"]
    needs |= dict.fromkeys(shipyard, varieties.duel_for_points)
    variety = next((needs[use] for use in tally.uncovered if use in needs), varieties.duel)
    return islice(varieties.seeds_of(variety), skipped + 1, None)


async def test_twins_look_the_same_and_most_are_valid_and_have_contacts(stage):
    tally = Tally()
    for seed in range(len(KINDS)):
        tally.add(seed, await play_twins(stage, seed))
    assert not tally.faults, "\n".join(tally.faults)
    assert tally.total("with contacts") >= len(KINDS) / 2


async def test_twins_look_the_same_in_every_setting_and_cover_all_that_a_player_can_use(quick_stage):
    """If a new command is never accepted, teach tests/support/options.py what to type in it."""
    tally = Tally()
    for seed in range(len(SETTINGS)):
        tally.add(seed, await play_twins(quick_stage, seed, rolled=True), rolled=True)
    assert not tally.faults, "\n".join(tally.faults)
    assert tally.total("with combat") >= len(SETTINGS) / 2, tally.discards
    met = ["own salvos and bolts", "attacks on it", "deaths"]
    assert all(tally.events[f"{event}, {how}"] for event in met for how in ("seen", "unseen")), tally.events
    assert all(tally.events[f"own {event}"] for event in ("shots", "fighter attacks", "defence rolls")), tally.events
    proposals = ["made", "agreed", "declined", "refused by their trial", "made, between others"]
    assert all(tally.events[f"proposals {fate}"] for fate in proposals), tally.events

    for number in range(60):
        rolled = number % 5 == 0 or not to_cover(tally)
        seed = next(fights_for(tally, number)) if rolled else number
        tally.add(seed, await play_twins(quick_stage, seed, to_cover(tally), rolled), rolled)
        if not tally.uncovered:
            break
    assert not tally.faults, "\n".join(tally.faults)
    assert not tally.uncovered


BY_DM = [varieties.closed_dms, varieties.practice, varieties.no_referee_and_closed_dms, varieties.duel_with_closed_dms]
BY_DM += [varieties.duel_for_points]


@pytest.mark.parametrize("variety", BY_DM, ids=lambda variety: variety.__name__)
async def test_twin_fights_look_the_same_by_dm(stage, variety):
    for seed in islice(varieties.seeds_of(variety), 10):
        verdict = await play_twins(stage, seed, rolled=True)
        assert not verdict.difference and not verdict.errors, verdict
        if verdict.valid:
            return
    pytest.fail("Every pair was discarded.")


async def test_twins_have_the_same_drawn_images(stage):
    verdict = await play_twins(stage, DRAWN_EVERY - 1)
    assert verdict.valid and verdict.difference is None
    posts = stage.server.visible_to(stage.server.red)
    assert any(post.files.get("map.png", b"").startswith(b"\x89PNG") for post in posts)
