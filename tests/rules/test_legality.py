from dataclasses import replace
from itertools import combinations

import pytest

from bot.model.weapon_text import Mount, in_order
from bot.model.weapons import ARCS, WEAPONS
from bot.rules.shipbuilding.legality import Fault, faults, unstated_value
from bot.rules.shipbuilding.prices import price
from tests.support.designs import design


@pytest.mark.parametrize(
    "fields",
    [
        {"mass": 5, "hull": 1, "hull_rows": 3},
        {"mass": 300, "hull": 30, "hull_rows": 6},
        {"hull": 69},
        {"stealth": 2, "apparent_mass": 101},
        {"weapons": "2x plasma-bolt-1 F; beam-3 A/AP/FP/F; kgun-1"},
    ],
    ids=str,
)
def test_a_design_on_the_limit_is_legal(fields):
    assert faults(design(**fields)) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"mass": 4, "hull": 1}, Fault("too_light", 4, 5)),
        ({"mass": 301, "hull": 31}, Fault("too_heavy", 301, 300)),
        ({"hull": 72}, Fault("over_mass", 103, 100, mass_needed=104)),
        ({"thrust": 20}, Fault("over_mass", 131, 100)),
        ({"mass": 101, "hull": 10}, Fault("low_hull", 10, 11)),
        ({"hull": None}, Fault("low_hull", 0, 10)),
        ({"hull_rows": 2}, Fault("too_few_rows", 2, 3)),
        ({"hull_rows": 7}, Fault("too_many_rows", 7, 6)),
        ({"stealth": 3}, Fault("too_much_stealth", 3, 2)),
        ({"apparent_mass": 100}, Fault("weasel_too_small", 100, 101)),
        ({"weapons": "nova F"}, Fault("not_rolled", part="nova F")),
        ({"weapons": "2x beam-9 F"}, Fault("class_not_sold", 9, 4, "2x beam-9 F", "2x beam-4 F")),
        ({"weapons": "torpedo"}, Fault("too_many_arcs", 6, 3, "torpedo", "torpedo FP/F/FS")),
        ({"weapons": "kgun-3 AS/A"}, Fault("too_many_arcs", 2, 1, "kgun-3 AS/A", "kgun-3 AS")),
        ({"weapons": "beam-3 F/A"}, Fault("split_arcs", part="beam-3 F/A", instead="beam-3 F/FS")),
        ({"weapons": "3x plasma-bolt-1 F"}, Fault("too_many_bolts", 3, 2, mass_needed=101)),
    ],
    ids=str,
)
def test_each_fault_says_how_far_over_it_is(fields, fault):
    assert faults(design(**fields)) == [fault]


def test_every_fault_is_listed_at_once():
    monster = design(mass=10, hull=2000, stealth=5, weapons="100x beam-9")
    reasons = [fault.reason for fault in faults(monster, "decoy")]
    assert reasons == ["not_a_ship", "over_mass", "too_much_stealth", "class_not_sold"]


@pytest.mark.parametrize("thrust", [0, 3, 8, 14])
@pytest.mark.parametrize("hull", [4, 9, 25])
def test_the_mass_needed_is_the_least_that_makes_the_design_legal(thrust, hull):
    cramped = design(mass=10, thrust=thrust, hull=hull, screens=2, weapons="2x beam-3 F")
    [fault] = faults(cramped)
    legal = (mass for mass in range(10, 301) if not faults(replace(cramped, mass=mass)))
    assert fault.mass_needed == next(legal, None)


def test_whatever_is_offered_in_place_of_a_weapon_is_legal():
    every_arcs = [in_order(list(arcs)) for width in range(1, 7) for arcs in combinations(ARCS, width)]
    rolled = [weapon for weapon in WEAPONS.values() if weapon.kind and weapon.method != "referee"]
    hull = design()
    entries = [Mount(1, weapon, arcs).entry for weapon in rolled for arcs in every_arcs]
    offers = {fault.instead for entry in entries for fault in faults(replace(hull, weapons=[entry]))}
    assert len(offers) > 100
    assert [offer for offer in offers if faults(replace(hull, weapons=[offer]))] == []


def test_a_ship_that_states_no_points_is_worth_its_price_only_if_it_is_legal():
    assert unstated_value(design()) == price(design()) == 204
    assert unstated_value(design(hull=None)) == unstated_value(design(), "decoy") == 300
