"""Cinematic and vector movement: what an order costs, and where it ends."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.model.ship_parts import Motion
from bot.rules.order_text import Step, read_cinematic, read_vector
from bot.rules.space import advance, clock, course_of, nearest_point

# Points from the bow in which each step moves the ship.
PUSHES = {"PS": 3, "PR": 6, "PP": 9}
_DIRECTIONS = {"MD": 0, **PUSHES}
_ROTATIONS = {"TS": 1, "TP": -1}


class Plot(NamedTuple):
    order: str  # in its standard spelling; empty if the ship drifts
    end: Motion


def plot(ship: Ship, order: str, movement: Movement) -> Plot:
    """Where an order takes the ship. An illegal order is refused."""
    if movement == "vector":
        return vector(ship, read_vector(order))
    turn, change, before, after = read_cinematic(order)
    if before is not None and before != ship.motion.velocity:
        raise Illegal("wrong_start_velocity", typed=before, velocity=ship.motion.velocity)
    if after is not None and after != ship.motion.velocity + change:
        raise Illegal("wrong_end_velocity", typed=after, velocity=ship.motion.velocity + change)
    return cinematic(ship, turn, change)


def as_far_as_able(ship: Ship, order: str, movement: Movement) -> Plot:
    """As much of an order as the ship's thrust allows, the turn first."""
    if movement == "vector":
        return vector(ship, _affordable_steps(ship, read_vector(order)))
    wanted, sharpest = read_cinematic(order), sharpest_turn(ship)
    turn = max(-sharpest, min(sharpest, wanted.turn))
    return cinematic(ship, turn, affordable_change(ship, turn, wanted.change))


def affordable_change(ship: Ship, turn: int, wanted: int) -> int:
    """The change of velocity nearest to `wanted` that the ship can make with the thrust left over from its turn."""
    spare = ship.usable_thrust - abs(turn)
    return max(-spare, -math.floor(ship.motion.velocity), min(spare, wanted))


def _affordable_steps(ship: Ship, steps: Sequence[Step]) -> list[Step]:
    drive, thrusters = ship.usable_thrust, ship.usable_thrust // 2
    for_pushes = max(0, thrusters - sum(code in _ROTATIONS for code, _ in steps))
    taken = []
    for code, wanted in steps:
        if code in _ROTATIONS and not thrusters:
            break  # Without the rotation, the steps after it would send the ship the wrong way.
        amount = wanted if code in _ROTATIONS else min(wanted, for_pushes if code in PUSHES else drive)
        drive -= amount if code == "MD" else 0
        taken += [(code, amount)] if amount else []
    return taken


def sharpest_turn(ship: Ship) -> int:
    thrust = ship.usable_thrust
    return thrust if ship.design.advanced_drive else min(thrust, max(1, thrust // 2))


def cinematic(ship: Ship, turn: int, change: int) -> Plot:
    """`turn` is in points, positive to starboard."""
    points, velocity = abs(turn), ship.motion.velocity + change
    if (points or change) and points + abs(change) > ship.usable_thrust:
        raise Illegal("needs_thrust", needed=points + abs(change), thrust=ship.usable_thrust)
    if points and points > sharpest_turn(ship):
        raise Illegal("turn_too_sharp", points=points, most=sharpest_turn(ship))
    if velocity < 0:
        raise Illegal("negative_velocity", velocity=ship.motion.velocity)
    course = clock(ship.motion.course + turn)
    midway = clock(ship.motion.course + math.copysign(points // 2, turn))
    first_leg = velocity // 2
    x, y = advance(advance((ship.x, ship.y), midway, first_leg), course, velocity - first_leg)
    order = (f"{'S' if turn > 0 else 'P'}{points}" if turn else "") + (f"{change:+d}" if change else "")
    return Plot(order, Motion(x, y, course, velocity))


def vector(ship: Ship, steps: Sequence[Step]) -> Plot:
    _check_vector(ship, steps)
    facing = ship.bow
    dx, dy = advance((0, 0), ship.motion.course, ship.motion.velocity)
    if not steps:
        return Plot("", Motion(ship.x + dx, ship.y + dy, ship.motion.course, ship.motion.velocity, facing))
    for code, amount in steps:
        if code in _ROTATIONS:
            facing = nearest_point(facing + _ROTATIONS[code] * amount)
        else:
            dx, dy = advance((dx, dy), clock(facing + _DIRECTIONS[code]), amount)
    distance = round(math.hypot(dx, dy), 9)
    course = course_of(dx, dy) if distance else ship.motion.course
    order = ",".join(f"{code}{amount}" for code, amount in steps)
    return Plot(order, Motion(ship.x + dx, ship.y + dy, course, (distance + 0.5) // 1, facing))


def _check_vector(ship: Ship, steps: Sequence[Step]) -> None:
    burn = sum(amount for code, amount in steps if code == "MD")
    rotations = [amount for code, amount in steps if code in _ROTATIONS]
    pushes = [amount for code, amount in steps if code in PUSHES]
    if burn > ship.usable_thrust:
        raise Illegal("burn_too_long", burn=burn, thrust=ship.usable_thrust)
    if len(rotations) > 1 or len(pushes) > 1:
        raise Illegal("one_rotation_one_push")
    needed, thrusters = len(rotations) + sum(pushes), ship.usable_thrust // 2
    if needed > thrusters:
        raise Illegal("needs_thrusters", needed=needed, thrusters=thrusters)
