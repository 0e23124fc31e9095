"""Arcs, armour, thresholds, repairs, defence and the score, where no outside case covers them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.ship import Ship
from bot.model.weapons import WEAPONS
from bot.rules.combat import attacks, damage, defence
from bot.rules.combat.arcs import arcs_toward
from bot.rules.combat.attacks import Hit
from bot.rules.combat.score import share
from bot.rules.space import advance

HITS = st.builds(Hit, st.integers(1, 12), st.sampled_from(["ordinary", "semi_piercing", "piercing"]), st.integers(0, 3))


def ship(**fields):
    return Ship.from_fields(**{"side": "Red", "name": "a", "mass": 50, "hull": 16} | fields)


@pytest.mark.parametrize("bow", range(1, 13))
def test_arcs_run_clockwise_from_the_bow_and_a_line_is_in_both(bow):
    clock = ["F", "F FS", "FS", "FS AS", "AS", "AS A", "A", "A AP", "AP", "AP FP", "FP", "FP F"]
    for points, expected in enumerate(clock):
        assert arcs_toward(*advance((0, 0), bow + points, 10), bow) == set(expected.split())
    assert arcs_toward(*advance((0, 0), bow + 0.999, 10), bow) == {"F"}


@given(st.lists(st.integers(0, 8), max_size=4), st.lists(HITS, max_size=8), st.randoms())
def test_every_point_takes_one_box_whatever_the_order(armour, hits, chance):
    left, hull = damage.through_armour(armour, hits)
    assert all(0 <= now <= before for now, before in zip(left, armour, strict=True))
    assert sum(armour) - sum(left) + hull == sum(hit.damage for hit in hits)
    assert damage.through_armour(armour, chance.sample(hits, len(hits))) == (left, hull)


def test_depth_counts_the_layers_that_had_boxes_when_the_phase_began():
    assert damage.through_armour([5, 0], [Hit(2, depth=1)]) == ([5, 0], 2)
    assert damage.through_armour([5, 1], [Hit(2), Hit(2, depth=1)]) == ([2, 0], 0)


def test_a_graser_rolls_a_d3_for_each_point_and_its_reroll_goes_deeper():
    attack = attacks.direct_fire(WEAPONS["graser-1"], 12, 2, iter([6, 4, 5, 2]))
    assert attack.hits == [Hit(3, "semi_piercing", 0), Hit(1, "semi_piercing", 1)]


def test_defence_takes_dice_from_a_bolt_and_stops_a_heavy_missile():
    assert attacks.bolt(WEAPONS["plasma-bolt-3"], iter([1, 6]), 1, 2).hits == [Hit(4)]
    assert attacks.bolt(WEAPONS["plasma-bolt-3"], iter([]), 4, 0).hits == []
    assert attacks.heavy_missile(WEAPONS["heavy-missile"], iter([]), 1).hits == []


@pytest.mark.parametrize(
    ("before", "now", "lost_on"), [(1, 1, None), (0, 1, 6), (1, 2, 5), (1, 3, 3), (0, 3, 2), (0, 5, 2)]
)
def test_several_rows_make_one_harder_check(before, now, lost_on):
    assert damage.threshold(before, now) == lost_on


def test_a_threshold_passes_over_what_is_spent_or_lost_and_basic_sensors():
    worn = ship(weapons=["mkp", "salvo-rack", "pds", "beam-1", "shroud"], spent=["mkp"], disabled=["pds"], screens=1)
    checked = {system.id for system in damage.checked_systems(worn)}
    assert checked == {"drive", "ftl", "screen 1", "fire control 1", "salvo-rack", "beam-1"}


def test_repairs_go_to_what_a_ship_needs_to_fight_and_then_its_heaviest_weapons():
    weapons = ["pds", "beam-1", "beam-2", "torpedo", "pulser-short"]
    lost = [*weapons, "sensors", "screens", "fire control", "drive"]
    wreck = ship(mass=600, weapons=weapons, screens=1, fire_controls=2, disabled=lost)
    order = [system.id for system, _ in damage.jobs(wreck)]
    assert order == ["drive", "fire control 1", "screen 1", "sensors", *reversed(weapons), "fire control 2"]
    wreck.orders.repair_first = "pds"
    assert damage.jobs(wreck)[0][0].id == "pds"


def test_defence_deals_every_pds_then_a_scattergun_each_then_others_up_to_three():
    kinds = ["beam"] * 4 + ["scattergun"] * 3 + ["pds"] * 3
    dealt = defence.deal(list(enumerate(kinds)), ["bolt", "salvo"])
    assert [[kind for _, kind in hand] for hand in dealt] == [
        ["pds", "pds", "scattergun"],
        ["pds", "scattergun", "beam"],
    ]
    assert defence.deal([(0, "beam"), (1, "kgun")], ["bolt"]) == [[]]


@pytest.mark.parametrize(
    ("fields", "percent"),
    [
        ({}, 0),
        ({"armour": [4], "armour_lost": [4]}, 0),
        ({"thrust": 0, "fire_controls": 0, "weapons": ["pds"], "disabled": ["pds"]}, 0),
        ({"weapons": ["beam-1", "phaser"], "disabled": ["beam-1"]}, 0),
        ({"hull_lost": 7}, 25),
        ({"hull_lost": 8}, 50),
        ({"disabled": ["drive"]}, 50),
        ({"disabled": ["fire control"]}, 50),
        ({"weapons": ["beam-1", "mkp", "pds"], "disabled": ["beam-1"]}, 50),
    ],
)
def test_the_share_of_its_points_that_a_ship_gives(fields, percent):
    one = ship(**fields)
    assert share(one, withdrawn=False) == percent
    assert share(one, withdrawn=True) == 100
    one.condition.destroyed = True
    assert share(one, withdrawn=False) == 100
