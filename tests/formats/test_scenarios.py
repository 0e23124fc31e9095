import pytest

from bot.basics.errors import Faults, Refusal
from bot.formats.fleets.reading import read_fleet
from bot.formats.scenarios import read_scenario, write_scenario
from bot.model.scenario import Scenario, ShipEntry

LANTERN = '[[ships]]\nside = "Red"\nname = "Lantern"\nmass = 60\n'
ORDERS = '[[orders]]\nside = "red"\nship = "LANTERN"\nvelocity = 4\n'
FULL = f'''Name = "Picket Line"
RULES = "Pool"
seed = 9007199254740993
briefing = """Hold  the "line".

Then \\\\ withdraw."""

[Settings]
movement = "Vector"

[[zones]]
name = "The Belt"
x = 0
y = 30
radius = 10

{LANTERN}"Crack Crew" = "yes"
class = "Cruiser"
course = 1.234
systems = "beam; PDS"

[[ships]]
side = "Red"
name = "Wasp"
mass = 6
count = 2

[[datalinks]]
side = "Red"
flagship = "Lantern"
members = ["Lantern", "wasp 2"]

{ORDERS}toward = "the belt"
'''


def faults_of(text, **options):
    with pytest.raises(Faults) as refusal:
        read_scenario(text.encode(), **options)
    return refusal.value.faults


def test_a_scenario_reads_in_any_letter_case():
    scenario = read_scenario(("\ufeff" + FULL.replace("\n", "\r\n")).encode())
    assert (scenario.name, scenario.rules, scenario.seed) == ("Picket Line", "pool", 9007199254740993)
    assert scenario.briefing == 'Hold the "line".\n\nThen \\ withdraw.'
    assert scenario.settings.movement == "vector"
    assert scenario.zones[0].penalty == 0
    assert [ship.fields["name"] for ship in scenario.ships] == ["Lantern", "Wasp 1", "Wasp 2"]
    assert scenario.ships[0].fields == {
        "side": "Red",
        "name": "Lantern",
        "mass": 60,
        "crack_crew": True,
        "ship_class": "Cruiser",
        "course": 1.234,
        "systems": ["beam", "PDS"],
    }


@pytest.mark.parametrize("scenario", [read_scenario(FULL.encode()), Scenario()])
def test_what_is_written_reads_back_equal(scenario):
    assert read_scenario(write_scenario(scenario)) == scenario


def test_unset_values_are_not_written():
    ship = ShipEntry("", {"side": "Red", "name": "Lantern", "mass": 60, "pool": None})
    assert write_scenario(Scenario(ships=[ship])).decode() == LANTERN


@pytest.mark.parametrize(("typed", "text"), [("3", "3"), ("2.5", "2.5"), ("[-1, 2.5]", "-1, 2.5")])
def test_toward_takes_a_course_or_a_point(typed, text):
    assert read_scenario(f"{LANTERN}{ORDERS}toward = {typed}".encode()).orders[0].toward == text


def test_a_ship_that_the_side_has_needs_no_mass():
    text = LANTERN.replace("mass = 60", "rows_lost = 5")
    no_mass, too_damaged = faults_of(text)
    assert "`mass` is missing" in no_mass and "`hull_rows` is only 4" in too_damaged
    scenario = read_scenario(text.encode(), has_ship=lambda *ship: ship == ("Red", "Lantern"))
    assert scenario.ships[0].fields == {"side": "Red", "name": "Lantern", "rows_lost": 5}


def test_every_fault_comes_in_one_refusal():
    zone = '[[zones]]\nname = "Belt"\nx = 0\ny = 0\nradius = 1\n'
    text = (
        f'rules = "signature"\nsede = 1\n[settings]\npace = "slow"\n{zone}{zone}'
        f'{LANTERN}id = "a"\nsensor = "basic"\ncourse = 1.5\n'
        f'{LANTERN}id = "a"\nhull_rows = 2\nrows_lost = 3\n'
        '[[ships]]\nname = "Stray"\nmass = true\n'
        '[[datalinks]]\nside = "Red"\nflagship = "Lanturn"\n'
        '[[orders]]\nside = "Rde"\nship = "Lantern"\ntoward = "Bolt"\n'
    )
    expected = [
        "Did you mean **seed**?",
        "Settings: `pace` must be",
        "Zone 2 (Belt): an earlier zone",
        "Ship 1 (Lantern): “sensor” is not a known field. Did you mean **sensors**?",
        "Ship 2 (Lantern): `rows_lost` is 3",
        "the name “Lantern” is already used by ship 1",
        "the id “a” is already used by ship 1",
        "Ship 3 (Stray): `mass` must be a number",
        "Ship 3 (Stray): `side` is missing",
        "Ship 1 (Lantern): `course` must be a whole number",
        "Datalinks belong to the pool rules",
        "Did you mean **Lantern**?",
        "`velocity` is missing",
        "Did you mean **Red**?",
        "Did you mean **Belt**?",
    ]
    for fault, words in zip(faults_of(text), expected, strict=True):
        assert words in fault


def sides(count, ships):
    return "".join(LANTERN.replace("Red", f"Side {n}") + f"count = {ships}\n" for n in range(count))


REFUSED = [
    ('name = "x"\nseed = \n', "line 2"),
    ('name = "x"\nbriefing = """open\n', "line 2"),
    ("", "empty"),
    ("ships = [1]", "must be a table"),
    (f'briefing = "{"x" * 1001}"', "1000 characters"),
    (f"seed = 0x{'f' * 9000}", "too many digits"),
    (sides(9, 1), "limit is 8"),
    (sides(1, 301), "300 a side"),
    (sides(2, 251), "500 objects"),
    ("".join(f"[[zones]]\nname = {n}\nx = 0\ny = 0\nradius = 1\n" for n in range(51)), "limit is 50"),
    ("a = " + "[" * 100_000, "nested too deeply"),
    ("a." * 100_000 + "a = 1", "nested too deeply"),
    ("".join(f"[t{n}]\n" for n in range(20_000)), "too many entries"),
    ("#" * 3_000_000, "2 MiB"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[case[1] for case in REFUSED])
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_scenario(text.encode())


def test_a_scenario_imports_as_a_fleet_with_a_note_on_the_rest():
    fleet = read_fleet("picket.toml", FULL.encode())
    assert [ship.fields for ship in fleet.ships] == [ship.fields for ship in read_scenario(FULL.encode()).ships]
    assert "“zones”" in fleet.notes[0]
