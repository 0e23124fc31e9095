import json
from pathlib import Path

import pytest

from bot.formats.fleets.reading import read_fleet
from bot.model.ship import Ship
from bot.rules.shipbuilding.legality import faults
from bot.rules.shipbuilding.pool_caps import lowered, lowerings
from bot.rules.shipbuilding.prices import mass_used, parts, price
from tests.support.designs import design

DATA = Path(__file__).parents[3] / "shared" / "data"
BUILDER_FAULTS = {"too_light": "bad_mass", "too_heavy": "bad_mass"}


def outside(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not here")
    return (DATA / name).read_bytes()


def test_prices_masses_and_faults_agree_with_the_ship_builder():
    cases = json.loads(outside("prices.json"))
    assert len(cases) == 268
    for case in cases:
        built = design(**case["ship"])
        found = [BUILDER_FAULTS.get(fault.reason, fault.reason) for fault in faults(built)]
        expected = case["points"], case["mass_used"], [case["fault"]] if case["fault"] else []
        assert (price(built), mass_used(built), found) == expected, case["ship"]["name"]


def test_the_builders_fleets_are_legal_and_only_an_empty_hangar_changes_a_price():
    data = outside("builder-fleets.json")
    entries = [entry for fleet in json.loads(data) for entry in read_fleet("fleets.json", data, fleet["name"]).ships]
    ships = [Ship.from_fields(side="Red", **entry.fields) for entry in entries]
    assert len(ships) == 91 and not any(faults(ship.design, ship.kind) for ship in ships)
    [dearer] = [ship for ship in ships if price(ship.design) != ship.design.points]
    assert price(dearer.design) - dearer.design.points == 18 and dearer.condition.spent


def test_a_breakdown_has_each_part_once():
    frigate = design(mass=30, hull=9, armour=[2], sensors="enhanced", weapons=["2x beam-2 FP/F/FS", "pds"])
    assert parts(frigate) == [
        ("mass 30", 0, 30, 1),
        ("hull box", 9, 18, 9),
        ("armour", 2, 4, 2),
        ("drive 4", 6, 12, 1),
        ("FTL drive", 3, 6, 1),
        ("fire control", 1, 4, 1),
        ("enhanced sensors", 2, 8, 1),
        ("beam-2 FP/F/FS", 4, 12, 2),
        ("pds", 1, 3, 1),
    ]
    assert (mass_used(frigate), price(frigate)) == (28, 97)


@pytest.mark.parametrize(
    ("change", "mass", "points"),
    [
        ({"hull": 21, "hull_rows": 5}, 1, -8),
        ({"hull_rows": 3}, 0, 20),
        ({"armour": [3, 0, 2]}, 5, 14),
        ({"armour": [5], "stealth": 2}, 5, 110),
        ({"streamlining": "full"}, 10, 0),
        ({"thrust": 0}, -20, -40),
        ({"advanced_drive": True}, 0, 20),
        ({"ftl": False}, -10, -20),
        ({"screens": 2}, 10, 30),
        ({"sensors": "superior"}, 4, 16),
        ({"sensors": "none"}, 0, 0),
        ({"ecm": "area"}, 2, 6),
        ({"cloak": True}, 1, 50),
        ({"apparent_mass": 90}, 2, 8),
        ({"apparent_mass": 91}, 4, 16),
        ({"crack_crew": True}, 0, 21),
        ({"weapons": "shroud; adfc"}, 7, 23),
        ({"weapons": "2x fighters"}, 18, 90),
        ({"weapons": "beam-2 F"}, 2, 6),
        ({"weapons": "beam-2 AP/FP/F/FS"}, 3, 9),
        ({"weapons": "beam-2 FP/AP; gatling FS/AS"}, 3.5, 13),
        ({"weapons": "meson FS/AS"}, 3, 12),
        ({"weapons": "3x kgun-1-short"}, 4.5, 18),
        ({"weapons": "kgun-5-short F; kgun-2-long F/FS"}, 14, 56),
        ({"weapons": "plasma-bolt-3 F/FS"}, 12, 36),
        ({"weapons": "salvo-launcher F; magazine-4"}, 11, 33),
        ({"weapons": "salvo-launcher F; salvo-launcher-er F; magazine-4"}, 18, 54),
        ({"weapons": "salvo-rack-er F; magazine-4"}, 13, 39),
        ({"hull_lost": 9, "disabled": ["drive"], "points": 1}, 0, 0),
    ],
    ids=str,
)
def test_what_a_change_adds(change, mass, points):
    plain, changed = design(), design(**change)
    assert (mass_used(changed) - mass_used(plain), price(changed) - price(plain)) == (mass, points)


@pytest.mark.parametrize(
    ("fields", "name", "mass"),
    [
        ({"mass": 25}, "FTL drive", 3),
        ({"mass": 24}, "FTL drive", 2),
        ({"mass": 30, "thrust": 3}, "drive 3", 5),
        ({"mass": 5, "thrust": 1}, "drive 1", 1),
        ({"mass": 20, "screens": 2}, "screen", 6),
    ],
)
def test_a_share_is_rounded_once_with_halves_up_and_has_a_least_mass(fields, name, mass):
    assert {part.name: part.mass for part in parts(design(**fields))}[name] == mass


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, []),
        ({"tech_level": 9, "complexity": 2, "pool": 6, "fire_controls": 0}, []),
        ({"tech_level": 12}, [("tech_level", 12, 10)]),
        ({"complexity": 30, "pool": 9, "fire_controls": 2}, [("complexity", 30, 8), ("pool", 9, 8)]),
        ({"mass": 35, "fire_controls": 3}, [("complexity", 6, 2)]),
        ({"mass": 5}, [("complexity", 6, 1)]),
        ({"mass": 12, "fire_controls": 3}, [("complexity", 6, 2)]),
    ],
)
def test_the_pool_rules_fields_are_lowered_and_never_raised(fields, expected):
    before = design(**fields)
    assert lowerings(before) == expected
    assert lowered(before) == design(**fields | {field: now for field, _, now in expected})
