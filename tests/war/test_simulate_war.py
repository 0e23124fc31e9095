"""`bogey simulate --war`."""

import json

import pytest

from bot.cli import main
from bot.computer.war import STRATEGIES
from bot.computer.war.detachments import Detachment, stations
from bot.model.war.header import WarTerms
from bot.simulation import war_game, war_summary

# Earth is next to the only key. Mars is too far from it to come in time, so these wars have no battle to wait for.
ROAD = ["Earth", "Key", *(f"Stop {number}" for number in range(12)), "Mars"]
EXTRAS = {"Earth": 'home = "Terran"', "Mars": 'home = "Martian"', "Key": "key = true"}
FAR_APART = "".join(
    f'[[systems]]\nname = "{name}"\nx = {x}\ny = 0\nincome = 0\nlanes = {ROAD[x + 1 : x + 2]}\n{EXTRAS.get(name, "")}\n'
    for x, name in enumerate(ROAD)
)
WAGED = war_game.Waged("Red", "score", 0, 4, 1, 6, 3, 8, "Red", 1000, 500)


@pytest.fixture
def run(tmp_path, capsys):
    def simulate(*options, text=None, status=0):
        path = tmp_path / "map.toml"
        path.write_text(text or "", encoding="utf-8")
        assert main(["simulate", *([str(path)] if text else []), *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return simulate


def test_whole_wars_come_out_the_same_on_any_number_of_cores(run):
    options = "--war", "--sides", "2", "--level", "blue=stack", "--games", "2", "--seed", "5", "--json"
    totals = json.loads(run(*options, "--jobs", "1"))
    assert totals == json.loads(run(*options, "--jobs", "2"))
    assert totals["levels"] == {"Red": "captain", "Blue": "stack"}
    assert sum(totals["wins"].values()) + totals["draws"] == totals["games"] == 2
    assert totals["refused"] == 0
    assert totals["battles"] >= totals["surprises"] > 0


def test_a_map_gives_the_seats_their_names_and_the_run_its_seed(run):
    lines = run("--war", "--games", "2", "--rules", "pool", text=f"seed = 9\n{FAR_APART}").splitlines()
    assert lines[0].startswith("2 games, seed 9.")
    assert lines[1].startswith("Terran (captain): 2 wins, 100%")
    assert lines[2].startswith("Martian (captain): 0 wins")
    assert lines[-1] == "No battle was fought in 2 wars."


def test_each_seed_has_its_own_map():
    terms = WarTerms(sides=3, turns=12, points=1000)
    first, again, other = (war_game.start(terms, None, seed).war.board for seed in (1, 1, 2))
    assert first.systems == again.systems != other.systems


def test_a_refused_order_is_counted():
    def invade(picture):
        home = picture.board.home_of("Blue")
        return [Detachment(system, ships, home) for system, ships in stations(picture).items()]

    strategies = {"Red": invade, "Blue": STRATEGIES["turtle"]}
    waged = war_game.play(WarTerms(sides=2, turns=3, points=300), None, strategies, 1)
    assert waged.refused == 3
    totals = war_summary.add_up([waged], {"Red": "captain", "Blue": "turtle"}, 1)
    assert "Orders refused: 3." in war_summary.worded(totals)


def test_the_means_are_for_a_war_and_a_draw_is_no_win():
    quiet = war_game.Waged(None, "draw", 0, 0, 0, 0, None, 0, None, 1000, 0)
    totals = war_summary.add_up([WAGED, quiet], {"Red": "captain", "Blue": "captain"}, 0)
    assert (totals["wins"], totals["draws"], totals["decided_by"]) == ({"Red": 1, "Blue": 0}, 1, {"score": 1})
    assert (totals["battles"], totals["surprises"], totals["ships_lost"]) == (2, 0.5, 3)
    assert (totals["first_battle"], totals["destroyed"]) == (3, 0.25)


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ([], None, "Give a scenario to simulate, or --war."),
        (["first-contact", "--sides", "2"], None, "are for --war"),
        (["first-contact", "--level", "Red=stack"], None, "cannot play a scenario"),
        (["--war", "--level", "Red=drill"], None, "Give one of captain, stack, spread, turtle."),
        (["--war", "--sides", "2", "--level", "Green=stack"], None, "Its sides: Red and Blue."),
        (["--war", "gone.toml"], None, "No such file"),
        (["--war", "--sides", "3"], FAR_APART, "homes for 2 sides, not 3"),
        (["--war"], FAR_APART.replace("key = true", ""), "no key system"),
        (["--war"], "systems = [", "not valid TOML"),
    ],
    ids=["nothing", "sides", "war level", "battle level", "seat", "missing", "homes", "keys", "syntax"],
)
def test_a_fault_is_one_line_that_names_the_cause(run, options, text, cause):
    [line] = run(*options, text=text, status=1).splitlines()
    assert cause in line
