"""How the captain hides, and how it chooses among targets."""

import math

import pytest

from benchmarks.fleets import scenario
from bot.engine.battle.table import picture_of
from bot.model.board import Objective, Zone
from bot.model.contact import Contact
from bot.picture import targets
from bot.simulation.game import start
from tests.computer.test_playing import advance, face_to_face, hand_over

ESCORT = {"mass": 30, "hull": 200, "weapons": ["2x beam-2"]}


@pytest.mark.parametrize(("stealth", "is_active"), [(0, True), (2, False)])
def test_a_stealthy_fleet_stays_silent_while_a_loud_enemy_is_out_of_reach(stealth, is_active):
    world, battle = start(scenario([ESCORT | {"stealth": stealth}], 1, "signature"), {"Blue": "drill"})
    red = battle.forces["Red"]
    while not red.contacts:
        advance(world, 1)
    [lantern] = red.ships
    assert lantern.orders.emissions.get("active", lantern.emissions.active) == is_active


@pytest.mark.parametrize(("penalty", "goes_in"), [(2, True), (0, False)])
def test_a_fleet_that_wins_by_not_being_found_makes_for_clutter(penalty, goes_in):
    plan = scenario([ESCORT], 1, "signature", blue=[ESCORT | {"thrust": 0}], last_turn=12)
    plan.ships[-1].fields |= {"y": 400, "velocity": 0}
    plan.zones = [Zone(name="Dust", x=45, y=-40, radius=15, penalty=penalty)]
    plan.objectives = [Objective(side="Red", goal="hold")]
    world, battle = start(plan, {"Blue": "drill"})
    advance(world, 10)
    lantern = battle.forces["Red"].ships[0]
    assert (math.dist((lantern.x, lantern.y), (45, -40)) <= 15) == goes_in


def test_a_side_remembers_the_damage_that_its_own_fire_has_done():
    world, red = face_to_face({"mass": 200, "hull": 400, "thrust": 0, "weapons": ["8x beam-2"], "sensors": "superior"})
    hand_over(world, "Red")
    advance(world, 3)
    [contact], [blue] = red.contacts.values(), world.battle(1).forces["Blue"].ships
    assert contact.damage_done == blue.condition.hull_lost > 0


def contact(facts=None, **fields):
    return Contact("K1", 0, 20, 1, "solution", facts=facts or {}, **fields)


@pytest.fixture
def picture():
    world, _ = face_to_face(ESCORT)
    return picture_of(world.battle(1), "Red")


def test_a_target_is_taken_to_be_weaker_for_the_damage_done_but_never_dead(picture):
    hulls = [targets.likely_hull(picture, contact({"mass": 100}, damage_done=done)) for done in (0, 10, 500)]
    assert hulls == pytest.approx([36, 26, 11.5])


def test_a_contact_that_moves_like_a_decoy_is_worth_less_until_its_true_mass_is_known(picture):
    trail = [(0, 36), (0, 28)]
    new, drifting, steering = contact(), contact(trail=trail, track=(0, -8)), contact(trail=trail, track=(4, -7))
    assert targets.worth(picture, new) < targets.worth(picture, drifting) < targets.worth(picture, steering)
    assert targets.worth(picture, contact({"mass": 40})) == targets.worth(picture, steering)
