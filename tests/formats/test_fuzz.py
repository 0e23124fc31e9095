"""Whatever the bytes, a reader gives valid ships or a refusal that can be sent."""

import csv
import io
import json
import zipfile

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.basics.errors import Refusal
from bot.formats.fleets.reading import read_fleet
from bot.formats.scenarios import read_scenario, write_scenario
from bot.formats.validation import keys_of
from bot.model.scenario import OrdersEntry
from bot.model.spec import ShipSpec
from tests.formats.test_spreadsheets import workbook

seeded = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
SHIP_KEYS = [*keys_of(ShipSpec), "count"]
WORDS = ["", "1", "2,5", "1.234", "1e999", "yes", "none", "=1+1", "drive", "screen", "ecm", "fighters", "²"]
scalars = st.sampled_from(WORDS) | st.text(max_size=5) | st.integers() | st.floats() | st.booleans()
SAMPLES = {
    "csv": b'name,count,mass,sensors,cloak,systems\nA,2,9,basic,no,"a; b"\n',
    "xlsx": workbook(["name", "mass", "class"], ["A", 9, "=1+1"], ["B", 2], merge="C2:C3"),
    "json": b'{"ships": [{"name": "A", "mass": 9, "systems": [{"name": "drive", "thrust": 4}]}]}',
    "toml": b'name = "B"\n[[ships]]\nside = "R"\nname = "A"\nmass = 9\nsystems = ["a"]\n',
}


def tables(keys, leaves):
    nested = st.lists(leaves, max_size=2) | st.dictionaries(st.sampled_from(keys), leaves, max_size=2)
    return st.dictionaries(st.sampled_from(keys), leaves | nested, max_size=3)


def check_fleet(extension, data):
    try:
        fleet = read_fleet(f"fleet.{extension}", data)
    except Refusal as refusal:
        assert str(refusal).encode()
    else:
        assert all(ShipSpec.model_validate({"side": "Red", **ship.fields}).name for ship in fleet.ships)
        assert " ".join(fleet.notes + [ship.where for ship in fleet.ships]).encode()


def splice(data, position, length, junk):
    start = position % len(data)
    return data[:start] + junk + data[start + length :]


@pytest.mark.parametrize("extension", SAMPLES)
@seeded
@given(st.integers(0, 9999), st.integers(0, 9), st.binary(max_size=4) | st.text('",;\n[{=.1').map(str.encode))
def test_damaged_bytes(extension, position, length, junk):
    check_fleet(extension, splice(SAMPLES[extension], position, length, junk))


@pytest.mark.filterwarnings("ignore::UserWarning")
@seeded
@given(st.integers(0, 99), st.integers(0, 9999), st.integers(0, 2), st.text("0129AZ-", max_size=3))
def test_damaged_workbook_parts(part, position, length, junk):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SAMPLES["xlsx"])) as source, zipfile.ZipFile(saved, "w") as copy:
        names = source.namelist()
        for name in names:
            xml = source.read(name)
            is_damaged = name == names[part % len(names)]
            copy.writestr(name, splice(xml, position, length, junk.encode()) if is_damaged else xml)
    check_fleet("xlsx", saved.getvalue())


@seeded
@given(st.lists(st.sampled_from(SHIP_KEYS), max_size=3), st.lists(st.lists(scalars, max_size=4), max_size=3))
def test_odd_cells(columns, rows):
    text = io.StringIO()
    csv.writer(text).writerows([["name", "mass", *columns], *(["A", 1, *row] for row in rows)])
    check_fleet("csv", text.getvalue().encode())


json_values = scalars | st.none() | st.just("\ud800")


@seeded
@given(
    tables(["name", "class", "mass", "hull", "rows", "weapons", "fighters", "ships"], json_values),
    tables(["name", "thrust", "advanced", "level", "area", "class", "mods", "type"], json_values),
    st.sampled_from(["drive", "screen", "sensors", "ecm", "fighters", "decoy"]),
)
def test_odd_designs(ship, details, system):
    check_fleet("json", json.dumps({"mass": 9, "systems": [{"name": system} | details]} | ship).encode())


toml_values = scalars | st.dates()


@seeded
@given(
    st.just({}) | tables(["name", "seed", "rules", "briefing", "settings", "zones", "datalinks"], toml_values),
    st.just({}) | tables(SHIP_KEYS, toml_values),
    st.just({}) | tables(keys_of(OrdersEntry), toml_values),
)
def test_odd_scenarios(top, ship, orders):
    ships = [{"side": "R", "name": "A", "mass": 9} | ship]
    written = [{"side": "R", "ship": "A", "toward": 3, "velocity": 1} | orders]
    data = tomli_w.dumps({"ships": ships, "orders": written} | top).encode()
    check_fleet("toml", data)
    try:
        scenario = read_scenario(data)
    except Refusal as refusal:
        assert str(refusal).encode()
    else:
        assert read_scenario(write_scenario(scenario)) == scenario
