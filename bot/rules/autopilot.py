"""Flies written orders. Every move goes through the same checks as a typed one."""

import math

from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders
from bot.model.values import Point
from bot.rules.movement import PUSHES, Plot, affordable_change, cinematic, sharpest_turn, vector
from bot.rules.order_text import Step
from bot.rules.space import advance, clock, course_of, distance_to_segment, heading

ARRIVED = 2  # MU. Twelve courses and whole velocities cannot always do better.
_WORTH_A_BURN = 0.6  # MU a turn. A smaller correction is not worth ending a quiet run.


def fly(ship: Ship, orders: WrittenOrders, movement: Movement) -> Plot:
    distance = math.inf
    course = orders.course or ship.motion.course
    if orders.goal is not None:
        dx, dy = orders.goal[0] - ship.x, orders.goal[1] - ship.y
        distance, course = math.hypot(dx, dy), course_of(dx, dy)
    speed = orders.velocity
    if reach(orders) < speed / 2:
        # At full speed the ship could overshoot the goal between two turns, so it brakes as it comes near.
        speed = min(speed, distance, max(1, math.sqrt(max(ship.usable_thrust, 1) * distance)))
    if movement == "vector":
        return _fly_vector(ship, course, speed)
    return _fly_cinematic(ship, course, speed, distance)


def reach(orders: WrittenOrders) -> float:
    return max(orders.until_within or 0, ARRIVED)


def has_reached(ship: Ship, orders: WrittenOrders) -> bool:
    """Whether the last move came within reach of the goal, even in passing."""
    if orders.goal is None:
        return False
    here = (ship.x, ship.y)
    closest = distance_to_segment(*orders.goal, ship.trail[-1] if ship.trail else here, here)
    return round(closest, 2) <= reach(orders)


def points_between(start: float, end: float) -> float:
    """Points to turn, the short way round; positive is to starboard."""
    return (end - start + 6) % 12 - 6


def _fly_cinematic(ship: Ship, course: float, speed: float, distance: float) -> Plot:
    thrust, sharpest = ship.usable_thrust, sharpest_turn(ship)
    offset = points_between(ship.motion.course, course)
    # The ship turns only when it is over half a point off course, or it would weave between two courses.
    wanted = round(offset) if abs(offset) > 0.6 else 0
    turn = max(-sharpest, min(sharpest, wanted))
    if wanted:
        speed = min(speed, distance)
    if abs(wanted) > sharpest > 0:
        # A ship that is too fast would circle a goal inside its turning circle for ever, so it slows down.
        widest_circle = distance / (2 * math.sin(min(abs(offset), 3) * math.pi / 6))
        turning_speed = widest_circle * math.sin(min(sharpest, 6) * math.pi / 12)
        speed = min(speed, turning_speed, ship.motion.velocity if abs(offset) > 3 else speed)
    if abs(turn) == thrust and ship.motion.velocity > speed + 1:
        turn = int(turn / 2)  # A full turn would leave no thrust to brake with.
    return cinematic(ship, turn, affordable_change(ship, turn, round(speed - ship.motion.velocity)))


def _fly_vector(ship: Ship, course: float, speed: float) -> Plot:
    needed = advance(advance((0, 0), course, speed), ship.motion.course, -ship.motion.velocity)
    thrusters = ship.usable_thrust // 2
    best: list[Step] = []
    least_error = math.hypot(*needed) - _WORTH_A_BURN
    for rotation in sorted(range(-5, 7), key=abs) if thrusters else [0]:
        facing = clock(ship.bow + rotation)
        burn, left = _along(needed, facing, ship.usable_thrust)
        for code, points in PUSHES.items():
            push, error = _along(left, clock(facing + points), thrusters - bool(rotation))
            if math.hypot(*error) < least_error - 1e-9:
                least_error = math.hypot(*error)
                steps = [("TS" if rotation > 0 else "TP", abs(rotation)), ("MD", burn), (code, push)]
                best = [step for step in steps if step[1]]
    return vector(ship, best)


def _along(needed: Point, course: float, most: int) -> tuple[int, Point]:
    """The whole thrust along a course that helps most, and what is then still needed."""
    dx, dy = heading(course)
    amount = max(0, min(most, round(needed[0] * dx + needed[1] * dy)))
    return amount, advance(needed, course, -amount)
