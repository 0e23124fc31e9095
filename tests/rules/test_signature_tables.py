"""Each row of Blair's tables, at its boundaries."""

import random

import pytest

from bot.model.board import Zone
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.model.ship_parts import SignatureState
from bot.rules.dice import Dice, fixed_seed
from bot.rules.sensors import signature
from bot.rules.sensors.clutter import clutter_between
from bot.rules.space import Spot, distance_to_segment

BOTH = ("passive", "active")


def ship(spent_thrust=True, fired=(), launched=False, destroyed=False, **fields):
    made = Ship.from_fields(**{"side": "Blue", "name": "b", "mass": 0, **fields})
    made.signature, made.condition.destroyed = SignatureState(spent_thrust, list(fired), launched), destroyed
    return made


def modifier(mode, distance=48, observer=None, consorts=(), zones=(), located=(), fixes=None, form="modifier", **of):
    """The modifier of one roll, or None if none is made. With nothing given, every row of the table is 0."""
    looker, target = ship(side="Red", id="a", **observer or {}), ship(id="b", y=distance, **of)
    fleet = [target, *(ship(**consort) for consort in consorts)]
    targets = signature.signatures([target], fleet, mode, Settings(stealth_form=form))
    conditions = signature.Conditions(Dice(fixed_seed(1)), 1, zones, located, fixes or {})
    return next((roll.total - roll.faces[0] for roll in signature.rolls(looker, mode, targets, conditions)), None)


@pytest.mark.parametrize(("band", "expected"), list(enumerate([3, 2, 1, 0, -1, -2, -3, -4, -5, -6])))
def test_range(band, expected):
    for distance in (band * 12 + 0.01, band * 12 + 12, band * 12 + 12.004):
        assert [modifier(mode, distance) for mode in BOTH] == [expected, expected]


def test_the_ends_of_the_range_table():
    assert modifier("passive", 0) == 3
    assert [modifier(mode, 120.01) for mode in BOTH] == [None, None]


@pytest.mark.parametrize(
    ("situation", "passive", "active"),
    [
        ({"mass": 49}, 0, 0),
        ({"mass": 50}, 1, 1),
        ({"mass": 99}, 1, 1),
        ({"mass": 250}, 5, 5),
        ({"mass": 10, "apparent_mass": 150}, 3, 3),
        ({"mass": 150, "apparent_mass": 0}, 0, 0),
        ({"rows_lost": 3}, 3, 3),
        ({"stealth": 2, "mass": 200}, 2, 2),
        ({"stealth": 1, "mass": 200, "form": "mass"}, 2, 2),
        ({"stealth": 1, "mass": 199, "form": "mass"}, 1, 1),
        ({"stealth": 2, "mass": 10, "apparent_mass": 200, "form": "mass"}, 1, 1),
        ({"observer": {"sensors": "enhanced"}}, 1, 1),
        ({"observer": {"sensors": "superior"}}, 2, 2),
        ({"observer": {"crack_crew": True}}, 1, 1),
        ({"spent_thrust": False}, -2, 0),
        ({"spent_thrust": False, "launched": True}, 0, 0),
        ({"spent_thrust": False, "fired": ["kinetic", "missile"]}, 0, 0),
        ({"spent_thrust": False, "active": True}, 3, 0),
        ({"spent_thrust": False, "screens": 2}, 2, 0),
        ({"spent_thrust": False, "screens": 2, "screens_on": False}, -2, 0),
        ({"spent_thrust": False, "screens": 2, "disabled": ["screens"]}, -2, 0),
        ({"spent_thrust": False, "ecm": "individual", "ecm_on": True}, 0, -4),
        ({"active": True, "disabled": ["sensors"]}, 0, 0),
        ({"ecm": "individual", "ecm_on": True}, 2, -4),
        ({"ecm": "area", "ecm_on": True}, 4, -4),
        ({"ecm": "area"}, 0, 0),
        ({"ecm": "area", "ecm_on": True, "disabled": ["ecm"]}, 0, 0),
        ({"fired": ["beam"]}, 1, 0),
        ({"fired": ["nova"]}, 2, 0),
        ({"fired": ["beam", "nova"]}, 3, 0),
        ({"streamlining": "partial"}, 0, -1),
        ({"streamlining": "full"}, 0, -2),
        ({"located": {"b"}}, 0, 2),
        ({"fixes": {"b": ["a"]}}, 0, 3),
        ({"fixes": {"b": ["consort"]}}, 0, 0),
        ({"cloak": True, "cloak_on": True}, 0, 0),
        ({"destroyed": True}, None, None),
    ],
    ids=str,
)
def test_modifiers(situation, passive, active):
    assert [modifier(mode, **situation) for mode in BOTH] == [passive, active]


def test_area_ecm_covers_its_side_to_12_mu_once_and_only_its_carrier_is_louder():
    def jammer(x, **more):
        return {"x": x, "y": 48, "ecm": "area", "ecm_on": True, **more}

    assert [modifier(mode, consorts=[jammer(12)]) for mode in BOTH] == [0, -4]
    assert modifier("active", consorts=[jammer(12.01)]) == 0
    assert modifier("active", consorts=[jammer(1, destroyed=True), jammer(1, ecm="individual")]) == 0
    assert modifier("active", consorts=[jammer(1), jammer(2)], ecm="individual", ecm_on=True) == -4


@pytest.mark.parametrize(
    ("circles", "expected"),
    [
        ([(5, 24, 5, 2)], -2),
        ([(5.01, 24, 5, 2)], 0),
        ([(0, 54, 5, 2)], 0),
        ([(0, 0, 1, 3)], -3),
        ([(0, 10, 2, 2), (0, 30, 2, 4), (20, 30, 2, 9)], -4),
        ([(0, 24, 5, 0)], 0),
    ],
)
def test_clutter_is_the_worst_zone_that_the_sight_line_touches(circles, expected):
    zones = [Zone(name="z", x=x, y=y, radius=radius, penalty=penalty) for x, y, radius, penalty in circles]
    assert [modifier(mode, zones=zones) for mode in BOTH] == [expected, expected]


def test_passive_results():
    expected = ["false_contact"] * 2 + ["nothing"] * 5 + ["bogey"] * 2 + ["count"] * 4 + ["solution"] * 3
    assert [signature.result_of("passive", total) for total in range(-1, 15)] == expected


def test_active_results():
    expected = ["false_contact"] * 2 + ["nothing"] * 5 + ["solution", "apparent_mass", "thrust", "true_mass", "design"]
    expected += ["systems"] * 2 + ["everything"] * 2
    assert [signature.result_of("active", total) for total in range(-1, 15)] == expected


def test_clutter_agrees_with_the_distance_from_each_zone_to_the_sight_line():
    chance, found = random.Random(4), set()
    for _ in range(2000):
        start, end, *centres = (Spot(chance.randint(-20, 20), chance.randint(-20, 20)) for _ in range(5))
        zones = [
            Zone(name="z", x=x, y=y, radius=chance.randint(1, 9), penalty=n) for n, (x, y) in enumerate(centres, 1)
        ]
        touched = [z.penalty for z in zones if distance_to_segment(z.x, z.y, start, end) <= z.radius + 1e-9]
        found.add(penalty := clutter_between(zones, start, end))
        assert penalty == max(touched, default=0)
    assert found == {0, 1, 2, 3}


def test_a_zone_that_is_a_point_on_the_sight_line_counts_from_both_ends():
    zones, ends = [Zone(name="z", x=-1.6, y=1.1, radius=0, penalty=5)], [Spot(-5.6, 1.1), Spot(4.5, 1.1)]
    assert clutter_between(zones, *ends) == clutter_between(zones, *reversed(ends)) == 5
