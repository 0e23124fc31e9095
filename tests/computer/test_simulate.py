"""`bogey simulate`, and through it how the computer plays whole battles."""

import json

import pytest
import tomli_w

from benchmarks.fleets import fleet, meeting
from bot.cli import main
from tests.support.game import ship

ARMED = {"hull": 14, "weapons": ["3x beam-2"], "sensors": "enhanced"}
FREIGHTER = {"hull": 6, "civilian": True, "thrust": 4, "ftl": False}


@pytest.fixture
def run(tmp_path, capsys):
    def simulate(scenario, *options, status=0):
        path = tmp_path / "scenario.toml"
        path.write_bytes(scenario if isinstance(scenario, bytes) else tomli_w.dumps(scenario).encode())
        assert main(["simulate", str(path), "--jobs", "1", *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return simulate


@pytest.fixture
def totals(run):
    return lambda scenario, games, *options: json.loads(run(scenario, "--games", str(games), "--json", *options))


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize("pace", ["live", "sealed"])
@pytest.mark.parametrize("rules", ["signature", "pool"])
def test_every_level_fights_with_every_kind_of_weapon_and_no_order_is_refused(totals, rules, pace, movement):
    carrier = {"mass": 120, "hull": 30, "ecm": "area", "cloak": True, "screens": 1, "fire_controls": 2}
    carrier["weapons"] = ["2x fighters", "salvo-launcher", "magazine-2", "plasma-bolt-1", "shroud", "nova F", "mkp"]
    settings = {"pace": pace, "movement": movement, "written_orders": "required", "blips": pace == "live"}
    for seed, level in enumerate(["drill", "charge"]):
        scenario = meeting([carrier, *fleet(seed, 2)], seed, rules, last_turn=12, **settings)
        result = totals(scenario, 1, "--level", f"red={level}")
        assert result["refused"] == 0 and sum(result["losses"].values()) > 0
        assert result["levels"] == {"Red": level, "Blue": "captain"}


@pytest.mark.parametrize("rules", ["signature", "pool"])
@pytest.mark.parametrize("level", ["drill", "charge"])
def test_the_captain_beats_an_equal_fleet_at_a_lower_level(totals, rules, level):
    designs = [{"mass": 60, "hull": 16, "weapons": ["3x beam-2 FP/F/FS", "beam-1"]}] * 3
    assert totals(meeting(designs, 1, rules), 12, "--level", f"Red={level}")["wins"]["Blue"] >= 10


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(totals):
    scenario = meeting(fleet(3, 2), 1, "signature")
    one, two, other = totals(scenario, 4), totals(scenario, 4, "--jobs", "2"), totals(scenario, 4, "--seed", "2")
    assert one == two and one != other | {"seed": 1}
    assert sum(one["wins"].values()) + one["draws"] == one["games"] == 4


def test_fleets_that_never_meet_draw_after_twenty_turns(run):
    said = run({"ships": [ship("Red", "A", **ARMED), ship("Blue", "B", y=9000, **ARMED)]}, "--games", "2")
    assert "Red (captain): 0 wins, 0% ± 38%" in said and "Draws: 2" in said
    assert "Length: 20.0 turns" in said and "No contact at all: 2 games" in said


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_the_captain_turns_round_to_reach_a_zone(totals, movement):
    scenario = {
        "settings": {"movement": movement},
        "ships": [ship("Red", "Cargo", velocity=8, **FREIGHTER), ship("Blue", "B", y=9000, **ARMED)],
        "zones": [{"name": "Haven", "x": 37, "y": -70, "radius": 3}],
        "objectives": [{"side": "Red", "goal": "reach", "zone": "Haven"}],
    }
    assert totals(scenario, 1)["wins"]["Red"] == 1


def test_a_hunted_ship_is_caught_if_it_drifts_and_keeps_away_under_a_captain(totals):
    scenario = {
        "settings": {"last_turn": 10},
        "ships": [
            ship("Red", "Cargo", mass=150, velocity=4, **FREIGHTER),
            ship("Red", "Escort", x=4, velocity=4, **ARMED),
            ship("Blue", "Raider", y=70, course=6, velocity=8, active=True, **ARMED),
        ],
        "objectives": [{"side": "Blue", "goal": "destroy", "ship": "Cargo"}, {"side": "Red", "goal": "hold"}],
    }
    assert totals(scenario, 16, "--level", "Red=drill")["wins"]["Blue"] > 8
    assert totals(scenario, 16)["wins"]["Red"] >= 11


@pytest.mark.parametrize(
    ("scenario", "options", "cause"),
    [
        (b"ships = [", [], "not valid TOML"),
        ({"ships": [ship("Red", "A", thrust=-1), ship("Blue", "B", hull="lots")]}, [], "thrust"),
        ({"ships": [ship("Red", "A", **ARMED), ship("Blue", "Bare")]}, [], "These have none: Bare."),
        ({"ships": [ship("Red", "A", **ARMED)]}, [], "at least two sides"),
        (meeting(fleet(1), 1, "pool", combat="referee"), [], "no referee to settle fire"),
        (meeting(fleet(1), 1, "pool"), ["--level", "Green=drill"], "no side “Green”. Its sides: Red and Blue."),
    ],
    ids=["syntax", "values", "hulls", "sides", "referee", "level"],
)
def test_a_fault_is_one_line_that_names_the_cause(run, scenario, options, cause):
    [line] = run(scenario, *options, status=1).splitlines()
    assert cause in line


@pytest.mark.parametrize(("name", "cause"), [("gone.toml", "No such file"), ("convoy", "convoy-run")])
def test_a_missing_scenario_is_named(capsys, name, cause):
    assert main(["simulate", name]) == 1
    assert cause in capsys.readouterr().err
