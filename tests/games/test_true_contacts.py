"""What a side is told of its contacts and its own ships is true."""

import random
import re

import pytest

from tests.games.helpers import HUGE, grant, label_of, last_post, one, total, unarmed
from tests.support.game import rolls_in, ship

EYE = ship("Red", "Eye")
BOGEY = 300  # at 30 MU every passive total on a quiet ship of this mass is from 6 to 11


async def counts(game):
    return dict(re.findall(r"\*\*(\w+)\*\*: bogey of (\d+)", (await game.do(game.red, "contacts")).text))


async def test_a_scan_that_makes_no_roll_on_a_bogey_does_not_count_it_again(game):
    await game.start([EYE, ship("Red", "Far", 0, -1200), ship("Blue", "T", 0, 30, mass=BOGEY)])
    await total(game, "T", 9)
    label = one((await game.do(game.red, "scan", ship="Eye")).labels)
    for _ in range(5):
        await game.do(game.blue, "launch", ship="T", kind="missile", course=6, velocity=0)
    await game.do(game.red, "scan", ship="Far", mode="active")
    assert await counts(game) == {label: "1"}
    await game.do(game.red, "scan", ship="Eye")
    assert list((await counts(game)).values()) == ["6"]


async def test_two_contacts_that_close_up_are_merged_and_neither_is_lost(game):
    closing = unarmed("Blue", "B", 18, 30, mass=BOGEY, course=9, velocity=14)
    await game.start([EYE, unarmed("Blue", "A", 0, 30, mass=BOGEY), closing])
    first, second = await label_of(game, "A"), await label_of(game, "B")
    await game.ref("turn next")
    report = last_post(game, "Red")
    assert f"**{second}**: now part of {first}" in report and f"**{first}**: bogey" in report
    assert "Lost" not in report
    await game.ref("turn next")
    assert all(f"**{label}**: bogey" in last_post(game, "Red") for label in (first, second))


async def test_a_contact_stays_fresh_when_a_neighbour_is_heard_in_the_same_turn(game):
    await game.start([EYE, ship("Blue", "Escort", -2, 30, mass=0), unarmed("Blue", "Carrier", 2, 30, mass=BOGEY)])
    label = await label_of(game, "Carrier")
    await total(game, "Escort", 3)  # going active adds 5
    await game.do(game.blue, "scan", ship="Escort", mode="active")
    assert f"**{label}**: now part of" in last_post(game, "Red")
    assert "Lost" not in last_post(game, "Red")
    await game.do(game.red, "fire", ship="Eye", target=label, weapon="missile")


@pytest.mark.parametrize("seed", [2, 3])
async def test_nothing_found_is_called_lost_and_a_count_changes_only_with_a_roll(game, seed):
    rng = random.Random(seed)
    names = [f"T{index}" for index in range(7)]
    crowd = [
        ship("Blue", name, rng.randint(-9, 9), rng.randint(25, 40), rng.choice([50, 150, 300]))
        | {"course": rng.randint(1, 12), "velocity": rng.randint(0, 4)}
        for name in names
    ]
    await game.start([EYE, ship("Red", "Far", 0, -1200), *crowd], seed=seed)
    merged = counted = 0
    for _ in range(4):
        await game.ref("turn next")
        report, truth = last_post(game, "Red"), (await game.ref("referee view")).text
        found = {row["target"] for row in game.rolls(side="Red") if int(row["total"]) >= 6}
        behind = dict(re.findall(r"\*\*([A-Z]\d+)\*\* is Blue/(\w+)", truth))
        assert not found & {behind.get(label) for label in re.findall(r"\*\*(\w+)\*\*: stale", report)}
        merged += report.count("now part of")

        before = await counts(game)
        await game.do(game.blue, "launch", ship=rng.choice(names), kind="missile", course=6, velocity=0)
        await game.ref("ship destroy", ship=names.pop(rng.randrange(len(names))))
        for mode in ("passive", "active"):
            await game.do(game.red, "scan", ship="Far", mode=mode)
        assert await counts(game) == before
        counted += len(before)

        posted = len(game.posts("Red"))
        await game.do(game.blue, "scan", ship=rng.choice(names), mode="active")
        await game.do(game.red, "scan", ship="Eye")
        assert not any("Lost" in post.text for post in game.posts("Red")[posted:])
    assert merged and counted


async def test_a_run_of_turns_does_not_report_the_loss_of_what_it_never_showed(game):
    passing = ship("Blue", "T", -400, 20, mass=HUGE, course=3, velocity=200)
    await game.start([unarmed("Red", "Eye", mass=HUGE), passing])
    await game.do(game.red, "orders write", ship="Eye", toward="12", velocity=0, until_turn=6)
    await game.ref("turn next", until="contact")
    assert "New" in last_post(game, "Blue") and "Lost" not in last_post(game, "Blue")


async def test_better_is_said_only_when_something_is_better(game):
    await game.start([EYE, ship("Red", "Mate"), unarmed("Blue", "T", 0, 30)], rules="pool")
    await grant(game, "T", "hard_lock")
    posted = len(game.posts("Red"))
    await grant(game, "T", "bogey", ship="Mate")
    assert not any("Better" in post.text for post in game.posts("Red")[posted:])
    await grant(game, "T", "compensated", ship="Mate")
    assert "Better" in last_post(game, "Red")


async def test_a_range_just_past_a_band_is_not_rounded_into_it(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 12.04, mass=HUGE)])
    assert "12.04 MU" in game.dms()[-1].text
    label = await grant(game, "T", "solution")
    for said in (
        await game.do(game.red, "contacts"),
        await game.do(game.red, "contacts", contact=label),
        await game.do(game.red, "fire", ship="Eye", target=label, weapon="beam"),
        game.dms()[-1],
        await game.ref("referee explain", ship="Eye", target="T"),
    ):
        assert "12.04 MU" in said.text and "12 MU" not in said.text


async def test_the_digest_counts_every_enemy_and_not_only_those_in_range(game):
    far = [unarmed("Blue", f"Far {index}", 20 * index, 500) for index in range(3)]
    await game.start([EYE, *far, *(unarmed("Blue", f"Near {x}", x, 20, mass=HUGE) for x in (-10, 10))])
    assert "**Red** detects 2 of 5 objects" in game.dms()[-1].text


async def test_emissions_tells_of_a_ship_that_will_go_passive(game):
    await game.start([ship("Red", "Eye", active=True), unarmed("Blue", "T", 0, 500)])
    assert "No change" in await game.do(game.red, "emissions", ship="Eye")
    await game.do(game.red, "orders write", ship="Eye", toward="3", velocity=4, sensors="passive")
    assert "active sensors off" in await game.do(game.red, "emissions", ship="Eye")


async def test_a_ship_that_loses_nothing_is_not_said_to_be_hit(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 500)])
    posted = len(game.posts("Red"))
    await game.ref("ship damage", ship="Eye", rows_lost=0)
    assert len(game.posts("Red")) == posted
    await game.ref("ship damage", ship="Eye", rows_lost=1)
    assert "is hit" in last_post(game, "Red")
    await game.ref("ship damage", ship="Eye", rows_lost=0)
    assert "corrected" in last_post(game, "Red") and "is hit" not in last_post(game, "Red")


async def test_the_map_shows_the_move_that_was_ordered(game):
    await game.start([ship("Red", "Eye", velocity=8), unarmed("Blue", "T", 0, 500)])

    async def drawn(order):
        await game.do(game.red, "move", ship="Eye", order=order)
        return one((await game.do(game.red, "map", radius=30)).files.values())

    straight = one((await game.do(game.red, "map", radius=30)).files.values())
    assert len({straight, await drawn("P2"), await drawn("S2")}) == 3
    assert await drawn("hold") == straight


async def test_scanning_each_contact_in_turn_sends_and_stores_the_rolls_once(game):
    await game.start([EYE, *(unarmed("Blue", f"T{x}", x, 20, mass=HUGE) for x in range(-30, 31, 10))])
    sent, posted = len(game.dms()), len(game.posts("Red"))
    for label in await game.labels(game.red):
        for mode in ("passive", "active"):
            assert label in (await game.do(game.red, "scan", mode=mode, target=label)).labels
    assert (len(game.dms()) - sent, len(game.posts("Red")) - posted) == (2, 2)
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    stored = rolls_in({"rolls.zip": game.posts()[-1].files["reveal.zip"]})
    assert sorted(row["mode"] for row in stored) == ["active"] * 7 + ["passive"] * 7
