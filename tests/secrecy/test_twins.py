"""Twin battles look the same to Red. `scripts/twins --games 1 --seed N` plays one of the plain games again."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.tree import PLAYER_SURFACE
from tests.support.twin_games import DRAWN_EVERY, FIGHTS, KINDS, Tally, play_twins


async def test_twins_look_the_same_and_most_are_valid_and_have_contacts(stage):
    seeds = []

    # A seed makes the whole world, so that the long run outside CI shares the generator. It has nothing to shrink.
    @settings(max_examples=10, phases=[Phase.generate])
    @given(st.integers(0, 1 << 32))
    def draw(number):
        seeds.extend(number * len(KINDS) + kind for kind in range(len(KINDS)))

    draw()
    tally = Tally()
    for seed in seeds:
        tally.add(seed, await play_twins(stage, seed))

    assert not tally.faults, "\n".join(tally.faults)
    assert all(tally.counts[kind, "with contacts"] >= 4 for kind in KINDS)
    assert tally.total("discarded") <= 0.2 * len(seeds)
    assert tally.total("with contacts") >= 0.7 * tally.total("compared")


async def test_twin_fights_look_the_same_and_most_are_valid_and_are_fought(stage):
    tally = Tally()
    for seed in range(2 * len(FIGHTS)):
        tally.add(seed, await play_twins(stage, seed, rolled=True), rolled=True)

    assert not tally.faults, "\n".join(tally.faults)
    assert tally.total("compared") >= 10, tally.discards
    assert all(tally.counts[kind, "compared"] for kind in FIGHTS), tally.discards
    assert tally.events["own shots"] >= 30
    met = ["own salvos and bolts", "attacks on it", "deaths"]
    assert all(tally.events[f"{event}, {how}"] for event in met for how in ("seen", "unseen")), tally.events
    assert tally.events["own fighter attacks"] and tally.events["own defence rolls"], tally.events


async def test_twins_cover_every_player_command_suggestion_and_button(stage):
    """If a new one is never accepted, teach tests/support/options.py what to type in it."""
    tally = Tally()
    for seed in range(40):
        rolled = seed % 3 == 1
        # One command of a group may need another, as a squadron must be formed before it is disbanded.
        groups = {use.split()[0] for use in tally.uncovered}
        makers = [use for use in PLAYER_SURFACE if use.endswith(" form") and use.split()[0] in groups]
        tally.add(seed, await play_twins(stage, seed, [*makers, *tally.uncovered], rolled), rolled)
        if not tally.uncovered:
            break
    assert not tally.faults, "\n".join(tally.faults)
    assert not tally.uncovered


@pytest.mark.parametrize(
    ("seed", "rolled"),
    [(DRAWN_EVERY - 1, False), (3 * DRAWN_EVERY - 1, False), (DRAWN_EVERY - 1, True)],
    ids=["signature", "pool", "a fight"],
)
async def test_twins_have_the_same_drawn_images(stage, seed, rolled):
    verdict = await play_twins(stage, seed, rolled=rolled)
    assert verdict.valid and verdict.difference is None
    posts = stage.server.visible_to(stage.server.red)
    assert any(post.files.get("map.png", b"").startswith(b"\x89PNG") for post in posts)
