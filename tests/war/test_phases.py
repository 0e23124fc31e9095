"""The close of a war's turn, through the engine."""

import pytest

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.model.fleet_orders import BuyRepairs, BuyShips, RemoveShips
from bot.model.war.actions import CancelRepairs, FormForce, PlaceForce
from bot.rules.war import numbers
from bot.rules.war.counts import counts
from tests.support.war import CRUISER, FREIGHTER, SYSTEMS, Sandtable, warship

SMALL = numbers.CAPTURE_POINTS - 1
SKIFF = BuyShips(design="Skiff", fields={"mass": 10, "hull": 2, "thrust": 2})


def refusal(table, side, action):
    with pytest.raises(Illegal) as raised:
        table.do(side, action)
    return raised.value.reason


def test_a_force_moves_a_lane_a_turn_and_takes_each_system_a_turn_after_it_arrives():
    table = Sandtable([warship("Red", "Ark", "Sol", "A")])
    table.move("Red", "A", "Rigel")
    seen = []
    for _ in range(3):
        table.close()
        seen.append((table.places("Red")["A"], sorted(one.name for one in table.board.owned_by("Red"))))
    assert seen == [("Vega", ["Sol"]), ("Rigel", ["Sol", "Vega"]), ("Rigel", ["Rigel", "Sol", "Vega"])]
    assert table.picture("Red").forces[0].destination is None


@pytest.mark.parametrize(("points", "taken"), [([SMALL], False), ([SMALL + 1], True), ([50, 50], True)])
def test_a_capture_needs_enough_points_of_all_the_sides_ships_there(points, taken):
    table = Sandtable([warship("Red", f"S{n}", "Vega", f"F{n}", points=value) for n, value in enumerate(points)])
    table.close()
    assert table.picture("Red").owns("Vega") == taken


def test_income_comes_from_what_is_owned_after_the_captures_and_a_key_pays_none():
    table = Sandtable([warship("Red", "Ark", "Vega"), warship("Red", "Tern", "Rigel")])
    table.close()
    assert table.picture("Red").funds == 100 + numbers.HOME_INCOME + numbers.OTHER_INCOME + numbers.KEY_INCOME


@pytest.mark.parametrize(("turns", "when"), [(12, [4, 8, 12]), (3, [1, 2, 3]), (10, [3, 7, 10]), (60, [20, 40, 60])])
def test_the_counts_come_at_the_thirds(turns, when):
    assert list(counts(turns)) == when


def test_a_key_scores_at_each_count_and_the_last_follows_a_last_capture():
    table = Sandtable([warship("Red", "Ark", "Vega", "A")], owners={"Rigel": "Blue"}, turns=6)
    table.close(5)
    first, second, last = numbers.COUNT_WEIGHTS
    assert table.board.scores == {"Red": 0, "Blue": first + second}
    table.move("Red", "A", "Rigel")
    table.close()
    assert table.board.status == "ended" and table.board.scores == {"Red": last, "Blue": first + second}


@pytest.mark.parametrize(
    ("owners", "points", "winners", "decider"),
    [({"Vega": "Red"}, 999, ["Red"], "systems"), ({}, 151, ["Blue"], "ships"), ({}, 150, ["Red", "Blue"], "draw")],
)
def test_a_tie_goes_to_systems_and_then_to_ships(owners, points, winners, decider):
    table = Sandtable([warship("Blue", "Ark", "Altair", points=points)], owners=owners, turns=3)
    table.close(3)
    assert (table.board.winners, table.board.decided_by) == (winners, decider)


def test_no_route_enters_another_sides_home():
    shortcut = {"name": "Izar", "x": 2, "y": -1, "home": "Green", "lanes": ["Sol", "Deneb"]}
    table = Sandtable([warship("Red", "Ark", "Sol", "A")], ("Red", "Blue", "Green"), systems=[*SYSTEMS, shortcut])
    table.move("Red", "A", "Deneb")
    assert table.picture("Red").route(table.picture("Red").force("A")) == ["Vega", "Rigel", "Deneb"]
    with pytest.raises(Illegal, match="home_of_another"):
        table.move("Red", "A", "Izar")


def swap(red_mass, seed=7):
    ships = [
        warship("Red", "Ark", "Vega", "A", FREIGHTER, mass=red_mass),
        warship("Blue", "Tern", "Rigel", "B", FREIGHTER),
    ]
    table = Sandtable(ships, seed=seed)
    table.move("Red", "A", "Deneb")
    table.move("Blue", "B", "Vega")
    table.close()
    return table


def test_of_two_enemies_that_would_swap_places_the_lighter_is_held_and_they_fight_there():
    assert swap(49).board.battles == ["Vega"] and swap(51).board.battles == ["Rigel"]
    assert "held" in [note.kind for note in swap(49).picture("Red").staff.notes]
    assert {swap(50, seed).board.battles[0] for seed in range(8)} == {"Vega", "Rigel"}


def test_a_ship_is_paid_for_now_can_be_taken_back_and_joins_the_force_at_home_before_it_moves():
    table = Sandtable([warship("Red", "Ark", "Sol", "A")])
    table.do("Red", SKIFF)
    assert table.picture("Red").funds < 100
    table.do("Red", RemoveShips(ship="Skiff 1"))
    assert table.picture("Red").funds == 100
    table.do("Red", SKIFF)
    assert refusal(table, "Red", FormForce(name="B", ships="Skiff 1")) == "ship_in_the_yard"
    table.move("Red", "A", "Vega")
    table.close()
    assert len(table.picture("Red").force("A").ships) == 2 and table.places("Red") == {"A": "Vega"}
    assert refusal(table, "Red", RemoveShips(ship="Skiff 1")) == "ship_is_on_the_map"


def test_a_ship_with_no_ftl_drive_is_refused():
    table = Sandtable([])
    assert refusal(table, "Red", SKIFF.model_copy(update={"fields": SKIFF.fields | {"ftl": False}})) == "unfit_for_war"


@pytest.mark.parametrize("then", ["stays", "moves", "cancels"])
def test_paid_repairs_are_made_as_the_turn_closes_or_refunded(then):
    table = Sandtable([warship("Red", "Ark", "Sol", "A", hull_lost=3)])
    table.do("Red", BuyRepairs(ship="all"))
    cost, [ship] = 100 - table.picture("Red").funds, table.picture("Red").ships.values()
    assert cost > 0 and ship.condition.hull_lost == 3
    assert refusal(table, "Red", BuyRepairs(ship="Ark")) == "nothing_left_to_repair"
    if then == "moves":
        table.move("Red", "A", "Vega")
    if then == "cancels":
        table.do("Red", CancelRepairs())
    table.close()
    assert ship.condition.hull_lost == (0 if then == "stays" else 3)
    assert table.picture("Red").funds == 100 + numbers.HOME_INCOME - cost * (then == "stays")


def test_a_ship_is_repaired_only_in_a_system_that_its_side_owns_or_is_taking():
    ships = [warship("Red", "Ark", "Vega", hull_lost=1), warship("Red", "Tern", "Mira", hull_lost=1, points=SMALL)]
    table = Sandtable(ships)
    assert refusal(table, "Red", BuyRepairs(ship="Tern")) == "no_yard_there"
    table.do("Red", BuyRepairs(ship="all"))
    table.close()
    assert [ship.condition.hull_lost for ship in table.picture("Red").ships.values()] == [0, 1]


def test_forces_split_and_merge_within_a_system_up_to_eight():
    ships = [*(warship("Red", f"S{n}", "Sol", "A") for n in range(9)), warship("Red", "Far", "Vega", "Z")]
    table = Sandtable(ships)
    table.move("Red", "A", "Mira")
    for n in range(numbers.MOST_FORCES - 2):
        table.do("Red", FormForce(name=f"F{n}", ships=f"S{n}"))
    assert table.picture("Red").force("F0").destination == "Mira"
    assert refusal(table, "Red", FormForce(name="More", ships="S8")) == "too_many_forces"
    assert refusal(table, "Red", FormForce(name="Z", ships="S8")) == "forces_are_apart"
    table.do("Red", FormForce(name="Renamed", ships="F0"))
    table.do("Red", FormForce(name="a", ships="f1, Renamed"))
    assert list(table.places("Red")) == ["A", "Z", "F2", "F3", "F4", "F5"]
    assert sorted(id_ for force in table.picture("Red").forces for id_ in force.ships) == sorted(
        table.picture("Red").ships
    )


def test_two_sides_that_a_referee_leaves_in_one_system_fight_and_neither_takes_it_first():
    table = Sandtable([warship("Red", "Ark", "Sol", "A", CRUISER), warship("Blue", "Tern", "Altair", "B")])
    for side, force in (("Red", "A"), ("Blue", "B")):
        table.do(None, PlaceForce(side=side, force=force, system="Rigel"))
    table.close()
    assert "Rigel" not in table.board.owners and table.board.battles == ["Rigel"]


def test_a_long_war_keeps_only_a_sides_latest_wrecks():
    table = Sandtable([warship("Red", f"S{n}", "Sol", "A") for n in range(limits.WAR_WRECKS + 2)])
    for ship in table.world.reserve("Red").ships:
        ship.condition.destroyed = True
    table.close()
    assert [ship.name for ship in table.world.reserve("Red").ships] == [f"S{n + 2}" for n in range(limits.WAR_WRECKS)]
