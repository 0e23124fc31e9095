"""Ship sheets and objectives, from every kind of file."""

import csv
import io
import json
import tomllib
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from bot.formats.fleets.reading import read_fleet
from bot.model.ship import Ship
from bot.rules.combat.damage import crew_boxes
from tests.support.game import scenario, ship

DATA = Path(__file__).parents[3] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.exists(), reason="the outside test data is absent")
SHIPS = [ship("Red", "Gun", hull=9), ship("Blue", "Target", y=10, hull=9)]
HAVEN = [{"name": "The Haven", "x": 0, "y": 90, "radius": 5}]


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return "fleet.csv", text.getvalue().encode()


def design(name="Moth", **more):
    return {"name": name, "mass": 40, "hull": {"points": 11, "rows": 4}, **more}


def upload(document):
    return "ships.json", json.dumps(document).encode()


async def export(game, **options):
    return (await game.ref("battle export", **options)).files["scenario.toml"]


async def exported_ships(game):
    return {one["name"]: one for one in tomllib.loads((await export(game)).decode())["ships"]}


async def imported(game, file):
    """The reply, and the fields of each ship once it is deployed."""
    await game.set_up(SHIPS)
    said = await game.do(game.red, "fleet import", file=file)
    await game.do(game.red, "fleet deploy", x=0, y=-50)
    return said, await exported_ships(game)


async def test_ordinary_spellings_are_stored_in_the_standard_one(game):
    spellings = {
        "2× class-2 beam (F, FS)": ["2x beam-2 F/FS"],
        "Beam 3 FS-F-FP": ["beam-3 FP/F/FS"],
        "pulse torpedo fore; long-range pulse torpedoes": ["torpedo F", "torpedo-long"],
        "SML F, SML-ER F, magazine (4)": ["salvo-launcher F", "salvo-launcher-er F", "magazine-4"],
        "K-gun 3 all; short K1 aft": ["kgun-3", "kgun-1-short A"],
        "3 PDS; pds F; point defense x2": ["6x pds"],
        "B2 port\n2 class 1 beams fore-starboard, aft port": ["beam-2 AP/FP", "2x beam-1 FS/AP"],
        "2 fighter groups; pulser; vapour shroud": ["2x fighters", "pulser-medium", "shroud"],
        "none": [],
    }
    _, ships = await imported(game, sheet(["name", "mass", "weapons"], *([text, 9, text] for text in spellings)))
    assert {text: ships[" ".join(text.split())]["weapons"] for text in spellings} == spellings


async def test_each_bad_weapon_is_named_with_its_row_and_cause(game):
    causes = {
        "bem-2 F; torpdo": ["Did you mean **beam-2**?", "Did you mean **torpedo**?"],
        "beam-2 F/FSS": ["“FSS” is not an arc. Did you mean **FS**?"],
        "beam F": ["needs a number from 1 to 9"],
        "magazine-31": ["needs a number from 1 to 30"],
        "beam-2 FP-FS": ["could be two arcs"],
        "0x pds": ["from 1 to 100"],
        "60x pds; 41x beam-1": ["100 in all"],
    }
    await game.set_up(SHIPS)
    rows = ([f"S{number}", 9, text] for number, text in enumerate(causes, 2))
    said = await game.refuse(game.red, "fleet import", file=sheet(["name", "mass", "weapons"], *rows))
    for number, expected in enumerate(causes.values(), 2):
        lines = [line for line in said.text.splitlines() if f"Row {number} (S{number})" in line]
        assert all(cause in line for cause, line in zip(expected, lines, strict=True))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hull": 9, "hull_lost": 10}, "`hull_lost` is 10, but `hull` is 9"),
        ({"hull_lost": 1}, "no `hull`"),
        ({"armour": "4/2", "armour_lost": "1/3"}, "more than `armour`"),
        ({"hull": 2001}, "at most 2000"),
        ({"armour": "1/1/1/1/1/1/1"}, "6 entries at most"),
        ({"armour": "4/x"}, "whole number"),
        ({"armour": "4-Aug"}, "made a date"),
        ({"armour": "08/04/2027"}, "made a date"),
        ({"weapons": "mkp F", "spent": "mpk"}, "only mkp F can be spent"),
        ({"weapons": "magazine-3", "spent": "magazine-3: 4"}, "a number up to 3"),
        ({"damaged": "hull"}, "only drive and sensors can be damaged"),
    ],
)
async def test_an_impossible_sheet_is_refused_in_a_fleet_and_a_scenario(game, fields, cause):
    await game.set_up(SHIPS)
    file = sheet(["name", "mass", *fields], ["Moth", 9, *fields.values()])
    in_fleet = await game.refuse(game.red, "fleet import", file=file)
    in_scenario = await game.refuse(
        game.referee, "battle create", name="Next", scenario=scenario([ship("Red", "Moth", **fields)])
    )
    assert all(cause in said and "Moth" in said for said in (in_fleet, in_scenario))


async def test_a_spreadsheet_gives_layers_and_is_told_what_will_not_fight(game):
    file = sheet(
        ["name", "mass", "Hull boxes", "Armor", "weapons"],
        ["Moth", 90, 30, "16/10/8/6", "SML F; nova cannon F"],
        ["Gnat", 9, "", "8;4", "beam-1"],
        ["Midge", 9, 2, 0, ""],
    )
    said, ships = await imported(game, file)
    assert [ships[name]["armour"] for name in ("Moth", "Gnat", "Midge")] == [[16, 10, 8, 6], [8, 4], []]
    assert "can settle their fire: nova." in said
    assert "to fire from on Moth." in said
    assert "none is given for Gnat." in said


async def test_the_template_keeps_armour_as_text_and_a_date_is_explained(game):
    await game.set_up(SHIPS)
    book = openpyxl.load_workbook(io.BytesIO((await game.do(game.red, "fleet template")).files["fleet.xlsx"]))
    columns = {cell.value: cell.column_letter for cell in book["Fleet"][1]}
    assert book["Fleet"].column_dimensions[columns["armour"]].number_format == "@"
    assert ("beam-N", "1 to 9", "Bogey") in book["Weapons"].values

    async def sent(armour):
        for key, value in {"name": "Moth", "mass": 9, "armour": armour}.items():
            book["Fleet"][f"{columns[key]}2"] = value
        book.save(saved := io.BytesIO())
        return await game.ask(game.red, "fleet import", file=("fleet.xlsx", saved.getvalue()))

    assert "Row 2 (Moth): `armour` is “2027-08-04”: a spreadsheet has made a date" in await sent(datetime(2027, 8, 4))
    assert "Added 1 ship" in await sent("8/4")


async def test_a_design_brings_its_sheet_and_the_reply_names_the_rest(game):
    moth = design(
        points=210,
        civilian=True,
        flawed=True,
        armour=[[5, 0], [2, 1]],
        systems=[
            *[{"name": "fireControl"}, {"name": "marines"}] * 2,
            {"name": "screen", "advanced": True},
            {"name": "magazine", "id": "m", "modifier": "er", "capacity": 3},
            {"name": "turret", "leftArc": "AS", "numArcs": 3, "weapons": ["t"]},
            *({"name": "hangar", "id": id_} for id_ in "ab"),
        ],
        weapons=[
            {"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3},
            {"name": "kgun", "class": 2, "modifier": "long", "leftArc": "F", "numArcs": 1, "id": "t"},
            {"name": "mkp", "arc": "FS"},
            {"name": "pulser", "range": "undefined", "leftArc": "F", "numArcs": 6},
            {"name": "graser", "heavy": True, "class": 1, "leftArc": "F", "numArcs": 1},
            {"name": "spinalWave"},
        ],
        ordnance=[{"name": "salvoLauncher", "magazine": "m", "leftArc": "FP", "numArcs": 3}, {"name": "missile"}],
        fighters=[{"type": "attack", "hangar": "a", "number": 4}],
        gunboatSquadrons=[{"boats": [{"type": "beam"}]}],
    )
    said, ships = await imported(game, upload(moth))
    expected = {"hull": 11, "armour": [5, 3], "fire_controls": 2, "complexity": 8, "screens": 1, "points": 210}
    assert ships["Moth"].items() >= (expected | {"ftl": False, "civilian": True}).items()
    assert "; ".join(ships["Moth"]["weapons"]) == (
        "magazine-3; beam-2 AP/FP/F; kgun-2-long AS/A/AP; mkp FS; pulser-medium; heavy-graser-1 F; wave-gun F; "
        "salvo-launcher-er FP/F/FS; heavy-missile FP/F/FS; 2x fighters"
    )
    assert ships["Moth"]["spent"] == ["fighters #1: 2", "fighters #2: 6"]
    assert {"2× marines", "gunboat squadron", "advanced screen"} <= set(ships["Moth"]["systems"])
    assert "their fire: heavy-graser-1 and wave-gun." in said
    assert "no effect in play: marines, gunboat squadron and flawed design." in said
    assert "ordinary kind: regenerative armour, advanced screen, turret and attack fighter group." in said
    assert "starts empty, on Moth." in said


async def test_a_designs_bad_arc_or_armour_is_named(game):
    await game.set_up(SHIPS)
    beam = {"name": "beam", "class": 1, "leftArc": "F", "numArcs": 7}
    moth = design(armour=[3], weapons=[beam, beam | {"leftArc": "FPP"}])
    said = await game.refuse(game.red, "fleet import", file=upload(moth))
    assert all(cause in said for cause in ("list of layers", "`numArcs` from 1 to 6", "Did you mean **FP**?"))


@needs_data
def test_every_system_of_the_builders_schema_is_kept():
    lists = json.loads((DATA / "builder-ship.schema.json").read_bytes())["properties"]
    in_fields = {"drive", "ftl", "fireControl", "sensors", "screen", "ecm", "cloakDevice", "cloakField"}
    usual = {"leftArc": "F", "arc": "F", "numArcs": 3, "thrust": 2, "capacity": 2, "id": "a", "class": 1}
    usual |= {"range": "short", "type": "cargo"}
    for key in ("systems", "ordnance", "weapons"):
        for kind in lists[key]["items"].get("anyOf") or lists[key]["items"]["oneOf"]:
            options = {name: one.get("enum", [True]) for name, one in kind["properties"].items()}
            base = {name: usual[name] for name in kind["required"] if name != "name"}
            varied = [{name: value} for name in options.keys() - {"name", "capacity"} for value in options[name]]
            varied = [one for one in varied if not one.keys() & {"leftArc", "numArcs", "arc", "thrust"}]
            for name in set(options["name"]) - in_fields:
                for more in [{}, *varied]:
                    file = read_fleet(*upload(design(**{key: [{"name": name, **base, **more}]})))
                    assert file.ships[0].fields["weapons"] or file.ships[0].fields["systems"], (name, more)


@needs_data
def test_rows_and_crew_boxes_match_the_builders():
    cases, data = (
        json.loads((DATA / "hull-rows.json").read_bytes())["ships"],
        (DATA / "builder-fleets.json").read_bytes(),
    )
    entries = [one for fleet in json.loads(data) for one in read_fleet("a.json", data, fleet["name"]).ships]
    assert len(entries) == 91
    for case, entry in zip(cases, entries, strict=True):
        built = Ship.from_fields(side="Red", **entry.fields).design
        boxes = crew_boxes(built)  # The builder marks the last box once, however many parties go with it.
        assert (built.rows, len(boxes), sorted(set(boxes))) == (case["rows"], case["crew_factor"], case["crew_boxes"])


async def test_an_export_carries_sheets_wear_and_objectives_into_another_campaign(game):
    worn = {
        "hull": 20,
        "hull_lost": 6,
        "rows_lost": 1,
        "armour": [4, 2],
        "armour_lost": [0, 2],
        "fire_controls": 2,
        "weapons": ["70x beam-1 FP/F/FS", "mkp F", "magazine-4", "2x fighters"],
        "damaged": ["drive"],
        "disabled": ["fire control 2", *(f"beam-1 FP/F/FS #{n}" for n in range(2, 71))],
        "spent": ["mkp F: 1", "magazine-4: 3", "fighters #2: 2"],
        "points": 77,
        "ftl": False,
        "civilian": True,
    }
    settings = {"combat": "rolled", "aft_fire": True, "last_turn": 9}
    typed = [
        {"side": "red", "goal": "Reach", "zone": "haven", "within": 12, "ship": "gun"},
        {"side": "Blue", "goal": "destroy", "ship": "red/gun"},
        {"side": "Blue", "goal": "hold"},
    ]
    await game.set_up([ship("Red", "Gun", **worn), SHIPS[1]], settings=settings, zones=HAVEN, objectives=typed)
    first = await export(game)
    document = tomllib.loads(first.decode())
    assert (await exported_ships(game))["Gun"].items() >= worn.items()
    assert document["settings"].items() >= settings.items()
    assert document["objectives"] == [
        {"side": "Red", "goal": "reach", "zone": "The Haven", "within": 12, "ship": "Gun"},
        {"side": "Blue", "goal": "destroy", "ship": "Red/Gun"},
        typed[2],
    ]
    there = {"where": game.server.guild.create_text_channel("elsewhere")}
    await game.ref("campaign create", name="Second", **there)
    await game.ref("battle create", name="Test", scenario=("export.toml", first), **there)
    assert await export(game, **there) == first


async def test_an_export_counts_the_turns_left_and_drops_an_objective_whose_ship_is_gone(game):
    hold = {"side": "Red", "goal": "hold"}
    objectives = [{"side": "Red", "goal": "reach", "zone": "Haven", "ship": "Mate"}, hold]
    ships = [*SHIPS, ship("Red", "Mate", hull=3)]
    await game.start(ships, settings={"last_turn": 9}, zones=HAVEN, objectives=objectives)
    await game.ref("turn next")
    await game.ref("ship destroy", ship="Mate")
    document = tomllib.loads((await export(game)).decode())
    assert (document["settings"]["last_turn"], document["objectives"]) == (8, [hold])


async def test_a_scenario_that_changes_armour_asks_first(game):
    await game.set_up([ship("Red", "Gun", hull=9, armour=[4, 2]), SHIPS[1]])
    await game.confirm("battle end")
    said = await game.ref("battle create", name="Next", scenario=scenario([ship("Red", "Gun", armour=[5])]))
    assert "`armour` 4/2 → 5" in said
    file = scenario([ship("Red", "Gun", spent=["mkp"])])
    assert "nothing that can be spent" in await game.refuse(game.referee, "battle create", name="Next", scenario=file)


async def test_each_bad_objective_is_named_with_its_cause(game):
    causes = [
        ({"side": "Rde", "goal": "destroy", "ship": "Target"}, "no side “Rde”. Did you mean **Red**?"),
        ({"goal": "reach"}, "needs a `zone`"),
        ({"goal": "reach", "zone": "The Havn"}, "Did you mean **The Haven**?"),
        ({"goal": "reach", "zone": "Haven", "ship": "Target"}, "not one of **Red**'s ships"),
        ({"goal": "destroy", "ship": "Gun"}, "names an enemy"),
        ({"goal": "destroy", "ship": "Targt"}, "Did you mean **Target**?"),
        ({"goal": "destroy", "ship": "Target"}, "Write Blue/Target or Green/Target"),
        ({"goal": "destroy", "ship": "Target", "within": 3}, "takes no `within`"),
        ({"goal": "hold"}, "`last_turn`"),
    ]
    await game.ref("campaign create", name="Rim War")
    file = scenario([*SHIPS, ship("Green", "Target")], zones=HAVEN, objectives=[{"side": "Red"} | o for o, _ in causes])
    lines = (await game.refuse(game.referee, "battle create", name="Test", scenario=file)).text.splitlines()[1:]
    for number, (line, (_, cause)) in enumerate(zip(lines, causes, strict=True), 1):
        assert f"Objective {number}: " in line
        assert cause in line
    file = scenario(SHIPS, objectives=[{"side": "Red", "goal": "hold"}] * 17)
    assert "the limit is 16" in await game.refuse(game.referee, "battle create", name="Test", scenario=file)


def placed(owner, **more):
    start = {"position": {"x": 10, "y": 30}, "facing": 2, "speed": 6}
    return {"name": "placeShip", "id": "c1", "owner": owner, "object": design(), **start, **more}


async def test_a_saved_game_gives_sides_sheets_and_places_on_our_axes(game):
    commands = [placed("Red"), placed("Blue", movementMode="vector", course=135), {"name": "moveShip", "id": "c1"}]
    await game.ref("campaign create", name="Rim War")
    said = await game.ref("battle create", name="Test", scenario=upload({"commands": commands}))
    assert "no other object, move or fire" in said
    document = tomllib.loads((await export(game)).decode())
    keys = ("side", "name", "hull", "x", "y", "velocity", "course", "facing")
    assert document["settings"]["movement"] == "vector"
    assert [[one.get(key) for key in keys] for one in document["ships"]] == [
        ["Blue", "Moth", 11, 10, -30, 6, 10.5, 2],
        ["Red", "Moth", 11, 10, -30, 6, 2, None],
    ]


async def test_json_that_is_no_usable_save_is_refused_with_its_cause(game):
    await game.ref("campaign create", name="Rim War")
    for document, cause in [
        ([design()], "`/fleet import`"),
        ({"commands": []}, "No ship has been placed"),
        ({"commands": [placed(None)]}, "Ship 1 (Moth): `side` is missing"),
        ({"commands": [placed("Red", position=None)]}, "Ship 1: has no `position`"),
        ({"commands": [placed("Red", facing=2.5)]}, "`facing` must be a whole number"),
    ]:
        assert cause in await game.refuse(game.referee, "battle create", name="Test", scenario=upload(document))


@needs_data
async def test_the_viewers_introductory_game_starts(game):
    await game.ref("campaign create", name="Rim War")
    save = "intro.ftgame.json", (DATA / "intro-scenario.ftgame.json").read_bytes()
    await game.ref("battle create", name="Test", scenario=save)
    await game.ref("battle start")
    ships = await exported_ships(game)
    for command in json.loads(save[1])["commands"]:
        one, at = ships.pop(command["id"]), command["position"]
        assert (one["side"], one["x"], -one["y"]) == (command["owner"], at["x"], at["y"])
        assert (one["course"], one["hull"]) == (command["facing"], command["object"]["hull"]["points"])
    assert not ships
