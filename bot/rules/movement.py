"""Cinematic and vector movement: what an order costs, and where it ends."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Refusal
from bot.rules.order_text import Step, read_cinematic, read_vector
from bot.rules.settings import Movement
from bot.rules.space import Point, clock, course_of, heading, nearest_point
from bot.rules.unit import Ship
from bot.text import number

# Points from the bow in which each step moves the ship.
PUSHES = {"PS": 3, "PR": 6, "PP": 9}
_DIRECTIONS = {"MD": 0, **PUSHES}
_ROTATIONS = {"TS": 1, "TP": -1}


class Move(NamedTuple):
    order: str  # in its standard spelling; empty if the ship drifts
    x: float
    y: float
    course: float
    velocity: float
    facing: int | None


def plot(ship: Ship, order: str, movement: Movement) -> Move:
    """Where an order takes the ship. An illegal order is refused."""
    if movement == "vector":
        return vector(ship, read_vector(order))
    turn, change, before, after = read_cinematic(order)
    if before is not None and before != ship.velocity:
        raise Refusal(f"The order starts from velocity {before}, but the ship is at {number(ship.velocity)}.")
    if after is not None and after != ship.velocity + change:
        raise Refusal(f"The order ends on velocity {after}, but it gives {number(ship.velocity + change)}.")
    return cinematic(ship, turn, change)


def sharpest_turn(ship: Ship) -> int:
    thrust = ship.usable_thrust
    return thrust if ship.advanced_drive else min(thrust, max(1, thrust // 2))


def cinematic(ship: Ship, turn: int, change: int) -> Move:
    """`turn` is in points, positive to starboard."""
    points, velocity = abs(turn), ship.velocity + change
    if points + abs(change) > ship.usable_thrust:
        raise Refusal(f"That needs thrust {points + abs(change)}, and the ship has {ship.usable_thrust}.")
    if points > sharpest_turn(ship):
        raise Refusal(f"That is a turn of {points} points, and the ship can turn {sharpest_turn(ship)} at most.")
    if velocity < 0:
        raise Refusal(f"Velocity cannot fall below 0, and the ship is at {number(ship.velocity)}.")
    course = clock(ship.course + turn)
    midway = clock(ship.course + math.copysign(points // 2, turn))
    first_leg = velocity // 2
    x, y = advance(advance((ship.x, ship.y), midway, first_leg), course, velocity - first_leg)
    order = (f"{'S' if turn > 0 else 'P'}{points}" if turn else "") + (f"{change:+d}" if change else "")
    return Move(order, x, y, course, velocity, None)


def vector(ship: Ship, steps: Sequence[Step]) -> Move:
    _check_vector(ship, steps)
    facing = ship.bow
    dx, dy = advance((0, 0), ship.course, ship.velocity)
    if not steps:
        return Move("", ship.x + dx, ship.y + dy, ship.course, ship.velocity, facing)
    for code, amount in steps:
        if code in _ROTATIONS:
            facing = nearest_point(facing + _ROTATIONS[code] * amount)
        else:
            dx, dy = advance((dx, dy), clock(facing + _DIRECTIONS[code]), amount)
    distance = round(math.hypot(dx, dy), 9)
    course = course_of(dx, dy) if distance else ship.course
    order = ",".join(f"{code}{amount}" for code, amount in steps)
    return Move(order, ship.x + dx, ship.y + dy, course, (distance + 0.5) // 1, facing)


def _check_vector(ship: Ship, steps: Sequence[Step]) -> None:
    burn = sum(amount for code, amount in steps if code == "MD")
    rotations = [amount for code, amount in steps if code in _ROTATIONS]
    pushes = [amount for code, amount in steps if code in PUSHES]
    if burn > ship.usable_thrust:
        raise Refusal(f"That burns the main drive for {burn}, and the ship has thrust {ship.usable_thrust}.")
    if len(rotations) > 1 or len(pushes) > 1:
        raise Refusal("A ship may make one rotation and one push in a turn.")
    needed, thrusters = len(rotations) + sum(pushes), ship.usable_thrust // 2
    if needed > thrusters:
        raise Refusal(f"That needs {needed} from the thrusters, and they have {thrusters}: half the thrust.")


def advance(start: Point, course: float, distance: float) -> Point:
    dx, dy = heading(course)
    return start[0] + dx * distance, start[1] + dy * distance
