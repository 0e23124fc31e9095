"""Thresholds, what the loss of each system does, and damage control."""

import re

import pytest

from tests.games.fights import beam_damage, blue, dice, red
from tests.games.helpers import modifier, points

SEED_THAT_TAKES_ALL = 13  # no 1 among the dice of the check
FITTED = {"hull": 40, "screens": 1, "ecm": "individual", "cloak": True, "thrust": 5}


@pytest.mark.parametrize(("before", "more", "needs"), [(0, 10, 6), (10, 10, 5), (20, 10, 4), (0, 20, 4), (0, 30, 2)])
async def test_finished_rows_make_one_check(fight, game, before, more, needs):
    await fight.start(red(hull=40, hull_lost=before), blue())
    await game.ref("ship damage", ship="Huron", points=more - 1)
    assert f"Threshold {needs}+" not in fight.report()
    await game.ref("ship repair", ship="Huron", hull_lost=before)
    await game.ref("ship damage", ship="Huron", points=more)
    assert re.findall(r"Threshold (\d)\+", fight.report()) == [str(needs)]


async def test_fire_that_finishes_a_row_can_take_one_of_many_twins(fight):
    await fight.start(red("20x beam-3"), blue("20x beam-2", hull=400, hull_lost=99, fire_controls=4))
    await fight.fire()
    await fight.next()
    lost = int(re.search(r"Threshold \d\+: .*?(\d+)× beam-2", fight.report("Blue"))[1])
    repaired = "repaired beam-2" in fight.report("Blue")
    assert 0 < lost < 20
    assert f"{20 - lost + repaired}× beam-2" in await fight.fire("Huron", "Blue")


async def test_a_bad_threshold_takes_every_kind_of_system(fight, game):
    stores = "salvo-launcher; magazine-3; salvo-rack; fighters; adfc; mkp"
    await fight.start(red(stores, spent=["mkp"], **FITTED), blue(), seed=SEED_THAT_TAKES_ALL)
    await game.ref("ship damage", ship="Huron", points=30)
    assert (
        "Threshold 2+: thrust halved; sensors down to basic; lost ftl, ecm, cloak, screen, fire control, "
        "salvo-launcher, magazine-3, salvo-rack, hangar, adfc\n"
    ) in fight.report() + "\n"
    assert "thrust 2/5" in fight.report()
    assert "thrust" in await fight.refusal("move", ship="Huron", order="+3")
    assert "lost its FTL drive" in await fight.refusal("withdraw", ship="Huron")
    for switch in ("ecm", "cloak", "screens"):
        assert switch in (await fight.refusal("emissions", ship="Huron", **{switch: True})).text.lower()


async def test_what_a_store_held_is_lost_for_good(fight, game):
    stores = "salvo-launcher; magazine-3; salvo-rack; fighters"
    await fight.start(red(stores, mass=2000, **FITTED), blue(), seed=SEED_THAT_TAKES_ALL)
    await game.ref("ship damage", ship="Huron", points=30)
    await fight.next(8)
    assert (await fight.ships())["Huron"]["disabled"] == ["salvo-rack"]
    assert "no salvo left" in await fight.cannot_fire(weapon="salvo-launcher")
    assert "none that can launch" in await fight.refusal("fighters", group="Huron", mission="escort")


async def test_a_second_loss_stops_the_drive(fight, game):
    await fight.start(red(damaged=["drive"], **FITTED), blue(), seed=SEED_THAT_TAKES_ALL)
    await game.ref("ship damage", ship="Huron", points=30)
    assert "thrust 0/5" in fight.report()


@pytest.mark.parametrize(("lost", "level"), [(["screen 1"], 2), (["screen 1", "screen 3"], 1), (["screens"], 0)])
async def test_a_third_screen_is_a_spare(fight, lost, level):
    await fight.start(red("9x beam-3"), blue(screens=3, disabled=lost))
    await fight.fire()
    report = await fight.next()
    damage = beam_damage(dice(report, "beam-3"), level)
    assert await fight.damage() == damage
    assert f"**{damage}** damage" in report


async def test_damaged_sensors_look_as_basic_ones_do(game):
    await game.start([red(damaged=["sensors"]), red(name="Basic", sensors="basic"), red(name="Sound"), blue()])
    worn, basic, sound = (modifier(game, observer=name, mode="active") for name in ("Huron", "Basic", "Sound"))
    assert worn == basic < sound


async def test_a_lost_fire_control_takes_two_from_the_pool(fight, game):
    await fight.start(red(complexity=8, fire_controls=2, disabled=["fire control 2"]), blue(), rules="pool")
    assert await points(game) == {"Huron": 6}


async def test_a_ship_that_dies_still_fires_but_launches_nothing(fight):
    await fight.start(red("9x beam-3"), blue("9x beam-3; salvo-rack; fighters", hull=1))
    await fight.fire()
    await fight.fire("Huron", "Blue")
    await fight.fire("Huron", "Blue", weapon="missile")
    await fight.send("attack", "Huron", "Marten", "Blue")
    report = await fight.next()
    assert "(Marten) is destroyed" in report
    assert "**Marten** is destroyed" in fight.report("Blue")
    assert await fight.damage("Huron") == beam_damage(dice(fight.report("Blue"), "beam-3")) > 0
    assert not {name for name in await fight.ships() if "flight" in name}


async def test_parties_go_to_jobs_in_order_unless_one_is_named(fight):
    broken = ["beam-1", "beam-3", "screens", "fire control 1", "drive"]
    await fight.start(red("beam-1; beam-3", mass=260, screens=1, disabled=broken), blue())

    async def jobs(**options):
        return re.findall(r"`(.+)`: repaired on (\d)", (await fight.order("repair", ship="Huron", **options)).text)

    usual = ["drive", "fire control 1", "screen 1", "beam-3", "beam-1"]
    assert await jobs() == list(zip(usual, "33331", strict=True))
    assert await jobs(first="beam-1") == list(zip(["beam-1", *usual[:-1]], "33331", strict=True))
    assert (await jobs())[0][0] == "beam-1", "looking at the jobs does not change them"
    assert (await jobs(first="usual"))[0][0] == "drive"
    assert "It can repair drive" in await fight.refusal("repair", ship="Huron", first="ftl")


@pytest.mark.parametrize(("fields", "count"), [({}, 5), ({"civilian": True}, 2), ({"hull_lost": 8}, 3)])
async def test_parties_follow_mass_and_are_lost_with_the_hull(fight, fields, count):
    await fight.start(red(mass=81, hull=18, **fields), blue())
    assert f"has {count} damage control parties" in await fight.order("repair", ship="Huron")


async def test_a_drive_comes_back_a_stage_at_a_time_and_the_hull_does_not(fight):
    await fight.start(red(mass=100, thrust=6, hull_lost=5, disabled=["drive"]), blue())
    repaired = [report for _ in range(12) if "repaired drive" in (report := await fight.next())]
    assert len(repaired) == 2
    assert "hull 195/200 · thrust 3/6" in repaired[0]
    assert "hull 195/200\n" in repaired[1]
