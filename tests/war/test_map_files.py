import random
import re
from contextlib import suppress

import pytest

from bot.basics import limits
from bot.basics.errors import Faults, Refusal
from bot.basics.text import unesc
from bot.formats.scenarios import read_scenario
from bot.formats.star_map import read_map, write_map
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.model.war.star_map import PlacedShip
from bot.rules.war.generator import generate
from bot.rules.war.numbers import HOME_INCOME, KEY_INCOME, OTHER_INCOME, SIDE_NAMES

MAP = """seed = 7

[[systems]]
name = "Sol"
x = 0
y = 0
home = "Red"
lanes = ["Vega", "tau  ceti"]

[[systems]]
name = "Vega"
x = 1
y = 1.5
key = true

[[systems]]
name = "Tau Ceti"
x = 1
y = -1
nebula = true
owner = "blue"
lanes = ["VEGA", "Sol"]

[[systems]]
name = "Rigel"
x = 2
y = 0
home = "Blue"
lanes = ["TauCeti"]

[[ships]]
side = "red"
name = "Lantern"
mass = 30
hull = 9
weapons = "2x beam-2"
system = "sol"
force = "First Fleet"
"""
SHIP = '[[ships]]\nside = "Red"\nname = "Kestrel"\nmass = 20\nhull = 6\n'


def system(name, x=9, rest='lanes = ["Vega"]'):
    return f'[[systems]]\nname = "{name}"\nx = {x}\ny = 9\n{rest}\n'


def read(text):
    return read_map(text.encode())


def faults_of(text):
    with pytest.raises(Faults) as refusal:
        read(text)
    return [unesc(fault) for fault in refusal.value.faults]


def test_lanes_run_both_ways_and_names_take_their_own_spelling():
    file = read(MAP)
    assert {name: one.lanes for name, one in file.systems.items()} == {
        "Sol": ["Tau Ceti", "Vega"],
        "Vega": ["Sol", "Tau Ceti"],
        "Tau Ceti": ["Rigel", "Sol", "Vega"],
        "Rigel": ["Tau Ceti"],
    }
    assert (file.seed, file.sides) == (7, ["Red", "Blue"])
    assert file.owners == {"Sol": "Red", "Tau Ceti": "Blue", "Rigel": "Blue"}
    assert [(one.entry.fields["side"], one.system, one.force) for one in file.ships] == [("Red", "Sol", "First Fleet")]


def test_income_goes_by_kind_unless_it_is_given():
    file = read(MAP + system("Mira", rest='income = 0\nlanes = "Vega"'))
    assert [one.income for one in file.systems.values()] == [HOME_INCOME, KEY_INCOME, OTHER_INCOME, HOME_INCOME, 0]


def test_copies_of_a_ship_join_the_force_as_it_was_first_spelled():
    ships = read(MAP + SHIP + 'count = 2\nSystem = "Sol"\nFORCE = "first fleet"').ships
    assert [one.entry.fields["name"] for one in ships] == ["Lantern", "Kestrel 1", "Kestrel 2"]
    assert {one.force for one in ships} == {"First Fleet"}


def test_two_sides_may_have_forces_of_one_name():
    ships = read(MAP + SHIP.replace("Red", "Blue") + 'system = "Rigel"\nforce = "First Fleet"').ships
    assert [one.system for one in ships] == ["Sol", "Rigel"]


@pytest.mark.parametrize("sides", range(2, 7))
def test_a_generated_map_comes_back_the_same(sides):
    file = generate(SIDE_NAMES[:sides], "round trip")
    again = read_map(write_map(file))
    assert again == file
    assert again.sides == file.sides


def test_owners_odd_names_and_damaged_ships_come_back_the_same():
    file = read(MAP + system('天狼 \\"*;\\\\', rest='lanes = ["Vega"]\nincome = 5'))
    ship = Ship.from_fields(**file.ships[0].entry.fields | {"hull_lost": 4, "disabled": ["ftl"], "damaged": ["drive"]})
    fields = {key: value for key, value in ship.to_fields().items() if value is not None}
    file.ships = [PlacedShip(ShipEntry("", fields), "Vega")]
    assert read_map(write_map(file)) == file


FAULTY = {
    "a lane leads to “Vgea”, but no system has that name. Did you mean Vega?": MAP.replace('"VEGA"', '"VEGA", "Vgea"'),
    "System 3 (Tau Ceti): a lane leads to the system itself": MAP.replace('"Sol"]', '"tau ceti"]'),
    "System 5 (VEGA): an earlier system has this name": MAP + system("VEGA", rest=""),
    "same spot as System 5 (Mira)": MAP + system("Mira") + system("Naos", "9.0"),
    "red has a home already": MAP + system("Mira", rest='home = "red"'),
    "homes for 1 side,": MAP.replace('home = "Blue"', "").replace('owner = "blue"', ""),
    "homes for 7 sides": MAP + "".join(system(f"S{n}", n, f'home = "Side {n}"') for n in range(5)),
    "a home cannot be a key": MAP.replace('home = "Red"', 'home = "Red"\nkey = true'),
    "no key system": MAP.replace("key = true", "key = false"),
    "`key` must be yes or no": MAP.replace("key = true", 'key = "perhaps"'),
    "owner is “Green”, but that side has no home": MAP.replace('"blue"', '"Green"'),
    "side is “Redd”, but that side has no home. Did you mean Red?": MAP.replace('"red"', '"Redd"'),
    "so Blue cannot own it": MAP.replace('home = "Red"', 'home = "Red"\nowner = "Blue"'),
    "(Mira): Red cannot reach it without entering": MAP + system("Mira", rest='lanes = ["Rigel"]'),
    "(Mira): no lane leads to it": MAP + system("Mira", rest=""),
    "(Rigel): no lane leads from it": MAP.replace('["TauCeti"]', '["Sol"]'),
    "Ship 1 (Lantern): system is “Mira”, but no system": MAP.replace('"sol"', '"Mira"'),
    "Rigel is another side's home": MAP.replace('"sol"', '"Rigel"'),
    "Ship 2 (Kestrel): system is missing": MAP + SHIP,
    "its force First Fleet is in Sol": MAP + SHIP + 'system = "Vega"\nforce = "FIRST FLEET"',
    "hull is missing": MAP.replace("hull = 9", ""),
    "no FTL drive": MAP + "ftl = false",
    "only ships travel": MAP + 'kind = "fighters"',
    "name may have 24 characters": MAP + system("M" * 25),
    "force may have 24 characters": MAP.replace("First Fleet", "F" * 25),
    "home may have 30 characters": MAP + system("Mira", rest=f'home = "{"G" * 31}"\nlanes = ["Vega"]'),
    "(Vega): y is missing": MAP.replace("y = 1.5", ""),
    "x must be a number": MAP + system("Mira", "nan"),
    "income must be at least 0": MAP.replace("key = true", "key = true\nincome = -1"),
    "“nebla” is not a known field. Did you mean nebula?": MAP.replace("nebula", "nebla"),
    "“forse” is not a known field. Did you mean force?": MAP.replace("force", "forse"),
    "Top of the file: “sed”": MAP.replace("seed", "sed"),
    "It has no systems": "",
}


@pytest.mark.parametrize("words", FAULTY)
def test_one_mistake_is_one_fault(words):
    (fault,) = faults_of(FAULTY[words])
    assert unesc(words) in fault


def test_one_refusal_lists_every_fault():
    text = MAP.replace("key = true", "").replace('"TauCeti"', '"TauCeti", "Nowhere"').replace("hull = 9", "ftl = false")
    assert len(faults_of(text + system("Mira", rest='owner = "Gold"'))) == 6


def test_names_in_a_fault_stay_text():
    with pytest.raises(Faults) as refusal:
        read(MAP + system("@everyone *a*", rest='lanes = ["<@1>"]\nowner = "||b||"'))
    assert not re.search(r"@everyone|<@1|\*a\*|\|\|", str(refusal.value))


def test_the_largest_map_loads_and_a_larger_one_is_refused():
    def with_systems(count):
        return MAP + "".join(system(f"S{number}", number) for number in range(count - 4))

    assert len(read(with_systems(limits.WAR_SYSTEMS)).systems) == limits.WAR_SYSTEMS
    with pytest.raises(Refusal, match="too many systems"):
        read(with_systems(limits.WAR_SYSTEMS + 1))


def test_a_side_has_a_limit_of_ships():
    assert len(read(MAP + f"count = {limits.WAR_SHIPS}").ships) == limits.WAR_SHIPS
    with pytest.raises(Refusal, match=f"limit is {limits.WAR_SHIPS} a side"):
        read(MAP + f"count = {limits.WAR_SHIPS + 1}")


def test_a_file_for_another_command_is_sent_on_to_it():
    with pytest.raises(Refusal, match="a star map, not a scenario"):
        read_scenario(MAP.encode())
    with pytest.raises(Refusal, match="a scenario or a fleet in TOML, not a star map"):
        read(SHIP)


def test_a_mangled_file_gives_a_sound_map_or_a_refusal():
    rng, loaded = random.Random(1), 0
    keys = [*re.findall(r"^(\w+) =", MAP, re.MULTILINE), "income", "count", "ftl", "kind", "systems", "damaged"]
    values = [*re.findall(r"= (.*)", MAP), '""', '" "', "[]", "[[1]]", "[1, true]", "{a = 1}", "-1", "inf", "1e400"]
    values += ["2027-01-02", "9" * 50, "false", '"\\u200d"', '["", "Sol"]']
    for _ in range(1500):
        lines = MAP.splitlines()
        for _ in range(rng.randint(1, 3)):
            at, value = rng.randrange(len(lines)), rng.choice(values)
            changed = f"{lines[at].partition(' =')[0]} = {value}"
            choices = [], [changed], [lines[at], f"{rng.choice(keys)} = {value}"], [rng.choice(lines)], [lines[at][:-1]]
            lines[at : at + 1] = rng.choice(choices)
        file = None
        with suppress(Refusal):
            file = read("\n".join(lines))
        if file:
            loaded += 1
            assert read_map(write_map(file)) == file
            assert all(name in file.systems[far].lanes for name, one in file.systems.items() for far in one.lanes)
    assert 50 < loaded < 1000
