"""A goal that is given once is flown until it is reached."""

import math
from random import Random

import pytest

from bot.engine.battle.phases import close_turn
from bot.model.orders import Move
from tests.support.game import ship
from tests.support.tabletop import Tabletop, give


def flown(movement, seed, goal, abreast):
    """Red's ships, once none of them has a goal left."""
    dice = Random(seed)
    motion = {"course": dice.randint(1, 12), "velocity": dice.randint(0, 14)}
    fleet = [ship("Red", f"R{n}", 3 * n, 0, thrust=dice.choice([2, 4, 6]), **motion) for n in range(abreast)]
    table = Tabletop("signature", 1, [*fleet, ship("Blue", "Foe", 5000)], movement=movement, false_contacts="off")
    world = table.load().world
    give(world, "Red", Move(ship="all", order=goal))
    ships = world.battles[1].forces["Red"].ships
    for _ in range(60):
        close_turn(world.battles[1])
        if not any(own.orders.goal for own in ships):
            return ships
    raise AssertionError(f"The goal never ended, with seed {seed}.")


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize("abreast", [1, 3])
def test_ships_fly_to_a_point_and_stop_there(movement, abreast):
    for seed in range(12):
        point = (seed * 17 % 120 - 60, seed * 29 % 140 - 50)
        for own in flown(movement, seed, f"toward {point[0]},{point[1]}", abreast):
            assert own.motion.velocity == 0 and math.dist((own.x, own.y), point) < 9, seed


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_a_turn_a_stop_and_a_flight_are_each_seen_through(movement):
    for seed in range(4):
        assert all(own.motion.velocity == 0 for own in flown(movement, seed, "stop", 2))
        assert all(math.hypot(own.x, own.y + 9) >= 120 for own in flown(movement, seed, "away from 0,-9", 2))
        for own in flown(movement, seed, "course 5", 2):
            assert own.motion.course == pytest.approx(5, abs=0.6) or own.motion.velocity < 2, seed
