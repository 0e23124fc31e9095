"""Strategic sensors, and the surprise that they give."""

import pytest

from bot.model.war.actions import SetForce
from bot.rules.war import sensors
from tests.support.war import FREIGHTER, Sandtable, warship


def roll_of(table, side="Red"):
    [roll] = [roll for roll in table.war.rolls if roll.side == side]
    return roll


@pytest.mark.parametrize(
    ("listener", "targets", "place", "working"),
    [
        ({}, [{"mass": 49}], "Rigel", {"running quiet": -2}),
        (
            {"sensors": "enhanced"},
            [{"mass": 30}, {"mass": 70}],
            "Rigel",
            {"enhanced sensors": 1, "size": 2, "running quiet": -2},
        ),
        (
            {"sensors": "superior"},
            [{"mass": 20, "apparent_mass": 150}],
            "Mira",
            {"superior sensors": 2, "size": 3, "running quiet": -2, "nebula": -2},
        ),
        ({}, [{"mass": 20, "stealth": 2}, {"mass": 20, "stealth": 1}], "Rigel", {"stealth": -1, "running quiet": -2}),
    ],
)
def test_the_modifiers_are_those_of_the_table(listener, targets, place, working):
    enemies = [warship("Blue", f"Foe {n}", place, **fields) for n, fields in enumerate(targets)]
    table = Sandtable([warship("Red", "Ear", "Vega", **listener), *enemies])
    assert dict(roll_of(table).working) == working


def test_active_sensors_help_the_listener_and_whoever_listens_to_it():
    table = Sandtable([warship("Red", "Ear", "Vega", "A", mass=20), warship("Blue", "Foe", "Rigel", mass=20)])
    table.do("Red", SetForce(force="A", active=True))
    table.close()
    assert dict(roll_of(table).working) == {"listener active": 3, "running quiet": -2}
    assert dict(roll_of(table, "Blue").working) == {"target active": 3}


def test_a_side_rolls_once_for_a_system_with_its_best_listener():
    ships = [
        warship("Red", "Ear", "Vega"),
        warship("Red", "Owl", "Deneb", sensors="superior"),
        warship("Blue", "Foe", "Rigel"),
    ]
    assert dict(roll_of(Sandtable(ships)).working)["superior sensors"] == 2


def test_each_total_shows_what_it_has_earned_and_no_more():
    found = {}
    for seed in range(12):
        for mass in (100, 300):
            foes = [
                warship("Blue", "Foe", "Rigel", mass=mass, **{"class": "Ox"}),
                warship("Blue", "Imp", "Rigel", mass=44),
            ]
            table = Sandtable([warship("Red", "Ear", "Vega", sensors="superior"), *foes], seed=seed)
            roll, seen = roll_of(table), table.picture("Red").staff.sightings.get("Rigel")
            if roll.result != "nothing":
                found[roll.result] = (seen.ships, seen.sides, seen.sizes, [name for _, name in seen.classes])
    assert found == {
        "bogey": (None, [], None, []),
        "count": (2, [], None, []),
        "sizes": (2, ["Blue"], (1, 0, 1), []),
        "classes": (2, ["Blue"], (1, 0, 1), ["Ox", ""]),
    }
    assert [sensors.result_of(total) for total in (5, 6, 7, 8, 10, 12)] == [
        "nothing",
        "bogey",
        "bogey",
        "count",
        "sizes",
        "classes",
    ]


def test_a_side_counts_the_ships_in_its_own_systems_and_sees_them_go():
    table = Sandtable([warship("Blue", "Imp", "Rigel", "B", points=50, stealth=2)], owners={"Rigel": "Red"})
    assert table.picture("Red").staff.sightings["Rigel"].ships == 1
    table.move("Blue", "B", "Deneb")
    table.close()
    assert "Rigel" not in table.picture("Red").staff.sightings


def test_a_sighting_stays_for_two_more_turns():
    table = Sandtable([warship("Red", "Ear", "Vega", "A"), warship("Blue", "Foe", "Rigel", mass=400, points=50)])
    table.move("Red", "A", "Sol")
    dates = []
    for _ in range(3):
        table.close()
        dates.append(getattr(table.picture("Red").staff.sightings.get("Rigel"), "turn", None))
    assert dates == [1, 1, None]


def meet(red, blue, **plan):
    table = Sandtable(
        [
            warship("Red", "Ark", "Vega", "A", FREIGHTER, **red),
            warship("Blue", "Tern", "Rigel", "B", FREIGHTER, **blue),
        ],
        **plan,
    )
    table.move("Red", "A", "Rigel")
    table.close()
    return table.war.meetings[0].surprises


def test_surprise_goes_to_the_better_contact_when_orders_were_given_whether_it_waited_or_arrived():
    deaf, loud = {"mass": 10, "stealth": 2}, {"mass": 500}
    assert meet(deaf, loud) == {"Red": "Blue"} and meet(loud, deaf) == {"Blue": "Red"} and meet(deaf, deaf) == {}


def test_a_bogey_is_not_enough_for_surprise(monkeypatch):
    deaf, loud = {"mass": 10, "stealth": 2}, {"mass": 500}
    monkeypatch.setattr(sensors, "RESULTS", {6: "bogey"})
    assert meet(deaf, loud) == {}
    monkeypatch.setattr(sensors, "RESULTS", {6: "count"})
    assert meet(deaf, loud) == {"Red": "Blue"}


def test_ships_in_a_sides_own_system_are_at_least_a_count_for_surprise():
    quiet = {"mass": 10, "stealth": 2, "points": 50}
    assert meet(quiet, quiet, owners={"Rigel": "Red"}) == {"Red": "Blue"}


@pytest.mark.parametrize("forces", ["AAA", "ABC"])
def test_splitting_a_fleet_does_not_hide_it_behind_a_ship_from_another_lane(forces):
    loud = [
        warship("Red", f"Ark {number}", "Vega", force, FREIGHTER, mass=500, points=150)
        for number, force in enumerate(forces)
    ]
    unheard = warship("Red", "Moth", "Deneb", "Z", FREIGHTER, mass=10, stealth=2, points=160)
    listener = warship("Blue", "Tern", "Rigel", "B", FREIGHTER, mass=10, stealth=2)
    table = Sandtable([*loud, unheard, listener])
    for force in {*forces, "Z"}:
        table.move("Red", force, "Rigel")
    table.close()
    assert table.war.meetings[0].surprises == {"Blue": "Red"}
