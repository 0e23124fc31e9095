import json
from pathlib import Path

import pytest

from bot.basics.errors import Faults, Refusal
from bot.formats.fleets.reading import read_fleet
from bot.model.spec import ShipSpec
from bot.model.weapon_text import read_mount

FLEETS = Path(__file__).parents[3] / "shared" / "data" / "builder-fleets.json"


def design(name="Moth", *systems, **more):
    hull = {"points": 9, "rows": 5, "stealth": "1", "streamlining": "partial"}
    return {"name": name, "class": "Picket", "mass": 30, "hull": hull, "systems": list(systems), **more}


def read(document, fleet=None):
    return read_fleet("ships.json", json.dumps(document).encode(), fleet)


def test_a_design_maps_to_a_ship():
    beams = [{"name": "beam", "class": 2, "leftArc": arc, "id": arc} for arc in ("F", "FP", "AP")]
    ship = design(
        "Moth",
        {"name": "drive", "thrust": 5, "advanced": True},
        {"name": "screen", "level": 2},
        {"name": "screen"},
        {"name": "sensors", "advanced": True},
        {"name": "sensors"},
        {"name": "ecm", "area": True},
        {"name": "cloakField"},
        {"name": "futureGadget"},
        weapons=beams,
        ordnance=[{"name": "salvo", "modifier": "er"}],
        fighters=[{"type": "attack", "mods": ["fast"], "hangar": "h"}],
    )
    assert read(ship).ships[0].fields == {
        "name": "Moth",
        "ship_class": "Picket",
        "mass": 30,
        "hull_rows": 5,
        "stealth": 1,
        "streamlining": "partial",
        "thrust": 5,
        "advanced_drive": True,
        "screens": 3,
        "sensors": "superior",
        "ecm": "area",
        "cloak": True,
        "hull": 9,
        "armour": [],
        "fire_controls": 0,
        "complexity": 4,
        "ftl": False,
        "weapons": ["beam-2 F", "beam-2 FP", "beam-2 AP", "salvo-rack-er FP/F/FS", "fighters"],
        "systems": ["fast attack fighter group", "future gadget"],
    }


def test_a_design_with_no_drive_has_no_thrust():
    assert read(design()).ships[0].fields["thrust"] == 0


def test_notes_ask_for_a_weasels_mass_and_name_the_defaults():
    question, *_, defaults = read(design("Moth", {"name": "decoy", "type": "capital"})).notes
    assert "`apparent_mass` for Moth" in question
    assert "`tech_level` 10" in defaults


def test_repeated_names_are_numbered_without_taking_another_ships_name():
    names = ["Moth", "moth", "Moth 2", "Moth", None, "x" * 60, "x" * 60]
    fleet = read({"name": "Home", "ships": [design(name) for name in names]})
    expected = ["Moth", "moth 3", "Moth 2", "Moth 4", "Picket", "x" * 60, "x" * 57 + "… 2"]
    assert [ship.fields["name"] for ship in fleet.ships] == expected


def test_one_fleet_of_several_is_picked_by_name_or_a_unique_part():
    fleets = [{"name": name, "ships": [design(name)]} for name in ("Home", "Home Guard (HG)", "Raiders")]
    assert read(fleets, "HOME").ships[0].fields["name"] == "Home"
    assert read(fleets, "hg").ships[0].fields["name"] == "Home Guard (HG)"
    for wanted, cause in [(None, "3 fleets.*Raiders"), ("hom", "several"), ("Riaders", "Did you mean")]:
        with pytest.raises(Refusal, match=cause):
            read(fleets, wanted)


def test_faults_name_their_ships():
    with pytest.raises(Faults) as refusal:
        read([design("A", mass=None), design("B", {"name": "drive", "thrust": -1}, weapons=[3]), 7])
    assert refusal.value.faults == [
        "Ship 1 (A): `mass` is missing.",
        "Ship 2 (B): `thrust` must be at least 0; it is “\\-1”.",
        "Ship 2 (B): `weapons` must be a list of systems, each with a `name`.",
        "Ship 3: is not a ship.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"mass": 1,\n}', "line [23]"),
        (b'{"colour": "red"}', "not from the ship builder"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (json.dumps({"ships": [{}] * 301}).encode(), "300 a side"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_fleet("a.json", data)


@pytest.mark.skipif(not FLEETS.exists(), reason="the ship builder's fleets are not here")
def test_every_published_design_reads_with_the_right_fields():
    data = FLEETS.read_bytes()
    checked = 0
    for fleet in json.loads(data):
        for source, entry in zip(fleet["ships"], read_fleet("f.json", data, fleet["name"]).ships, strict=True):
            ship = ShipSpec(side="Red", **entry.fields)
            (drive,) = (system for system in source["systems"] if system["name"] == "drive")
            assert (ship.name, ship.ship_class, ship.mass) == (
                source["name"],
                source["class"],
                source["mass"],
            )
            assert (ship.thrust, ship.advanced_drive) == (drive["thrust"], drive["advanced"])
            assert (ship.hull_rows, ship.stealth) == (source["hull"]["rows"], int(source["hull"]["stealth"]))
            assert ship.screens == sum(system["name"] == "screen" for system in source["systems"])
            assert (ship.hull, ship.points) == (source["hull"]["points"], source["points"])
            assert ship.armour == [ordinary for ordinary, _ in source["armour"]]
            mounts = [read_mount(entry) for entry in ship.weapons]
            others = [one for one in source["systems"] if one["name"] in ("hangar", "magazine", "adfc", "shroud")]
            assert sum(m.number for m in mounts) == len(source["weapons"] + source.get("ordnance", []) + others)
            assert all(mount.type.method != "referee" for mount in mounts)
            assert all(name.endswith(" bay") for name in ship.systems)
            checked += 1
    assert checked == 91
