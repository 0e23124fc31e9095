import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders
from bot.rules import autopilot
from bot.rules.movement import plot

MOVEMENTS = pytest.mark.parametrize("movement", ["cinematic", "vector"])
PLACES = st.integers(-150, 150)


def ships(least_thrust):
    return st.builds(
        lambda **fields: Ship.from_fields(side="Red", name="a", mass=50, **fields),
        thrust=st.integers(least_thrust, 8),
        advanced_drive=st.booleans(),
        course=st.integers(1, 12),
        velocity=st.integers(0, 24),
    )


def step(ship, orders, movement):
    move = autopilot.fly(ship, orders, movement)
    assert plot(ship, move.order, movement) == move  # as if a player had typed it
    ship.trail = [(ship.x, ship.y)]
    ship.motion = move.end
    return move


@MOVEMENTS
@settings(max_examples=300)
@given(st.data(), PLACES, PLACES, st.integers(1, 24), st.sampled_from([None, 5, 20]))
def test_it_arrives_by_legal_moves(movement, data, x, y, velocity, within):
    # Thrusters have half the thrust, so under vector movement thrust 1 cannot steer.
    ship = data.draw(ships(2 if movement == "vector" else 1))
    orders = WrittenOrders(toward="there", goal=(x, y), velocity=velocity, until_within=within)
    overshoot = ship.motion.velocity**2 / ship.design.thrust
    allowed = (
        40 + 2 * (ship.motion.velocity + velocity) / ship.design.thrust + 2 * (math.hypot(x, y) + overshoot) / velocity
    )
    for _ in range(int(allowed)):
        step(ship, orders, movement)
        if autopilot.has_reached(ship, orders):
            return
    pytest.fail(f"still at {ship.x}, {ship.y}")


@MOVEMENTS
@given(ships(0), st.integers(1, 12), st.integers(0, 24))
def test_it_settles_on_a_course_and_then_runs_quiet(movement, ship, course, velocity):
    orders = WrittenOrders(toward="there", course=course, velocity=velocity)
    moves = [step(ship, orders, movement) for _ in range(60)]
    if ship.design.thrust >= 2:
        assert (ship.motion.velocity, moves[-1].order) == (velocity, "")
        assert velocity < 3 or abs((ship.motion.course - course + 6) % 12 - 6) < 0.5


def test_a_ship_already_on_its_way_spends_no_thrust():
    ship = Ship.from_fields(side="Red", name="a", mass=50, x=-150, course=3, velocity=12)
    orders = WrittenOrders(toward="Planet", goal=(0, 0), velocity=12, until_within=20)
    flown = [(step(ship, orders, "cinematic").order, autopilot.has_reached(ship, orders)) for _ in range(11)]
    assert flown == [("", False)] * 10 + [("", True)]
