"""How the ships that share a goal fly to it together, and when they have reached it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from bot.basics.errors import Illegal
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.model.ship_parts import Goal, WrittenOrders
from bot.picture.goals import place_of
from bot.picture.picture import Picture
from bot.rules import autopilot, movement
from bot.rules.space import Spot, bearing, course_of, range_between

FORMATION = 24  # MU. Ships further apart than this steer for themselves.
STAND_OFF = 6  # MU. Ships aim this far short of a contact, so that it stays in their forward arcs.
CLEAR = 120  # MU. Ships that are running from something stop speeding up at this range.


def moves_for(picture: Picture, ships: Sequence[Ship], goal: Goal) -> dict[str, str]:
    """By ship id. A formation flies as its least agile ship would from its centre, so that it keeps together."""
    place, system = place_of(picture, goal), picture.board.settings.movement
    is_chase = goal.kind == "toward" and bool(goal.label)
    orders = {}
    for formation in _formations(ships):
        guide = _guide(formation)
        plot = autopilot.fly(guide, _wanted(guide, goal, place, STAND_OFF if is_chase else 0), system)
        keeping_up = WrittenOrders("", plot.end.velocity, course=plot.end.course)
        for ship in formation:
            alike = replace(ship.motion, x=guide.x, y=guide.y) == guide.motion
            order = plot.order if alike else autopilot.fly(ship, keeping_up, system).order
            orders[ship.id] = _facing(ship, order, place, system) if place and is_chase else order
    return orders


def arrived(picture: Picture, ships: Sequence[Ship], goal: Goal) -> list[Ship]:
    """The ships whose last move reached the goal. A contact or a ship moves on, so it is followed and never reached."""
    match goal.kind:
        case "toward":
            there = WrittenOrders("", 0, goal.point)
            return [ship for one in _formations(ships) if autopilot.has_reached(_guide(one), there) for ship in one]
        case "away":
            place = place_of(picture, goal)
            return [ship for ship in ships if place and range_between(ship, place) >= CLEAR]
        case "course":
            return [ship for ship in ships if _is_on_course(picture, ship, goal)]
        case "stop":
            return [ship for ship in ships if ship.motion.velocity < 1]
    return list(ships)  # `faster` and `slower` are done in one move.


def _is_on_course(picture: Picture, ship: Ship, goal: Goal) -> bool:
    """Under vector movement a course is seldom exact, so it is enough that the autopilot would correct no more."""
    return bool(ship.usable_thrust) and not moves_for(picture, [ship], goal)[ship.id]


def _formations(ships: Sequence[Ship]) -> list[list[Ship]]:
    """Ships that are close and on much the same course, the slowest first. One with no thrust holds no other back."""
    formations: list[list[Ship]] = []
    for ship in sorted(ships, key=lambda ship: ship.usable_thrust):
        if formation := next((one for one in formations if _can_follow(ship, one[0])), None):
            formation.append(ship)
        else:
            formations.append([ship])
    return formations


def _can_follow(ship: Ship, leader: Ship) -> bool:
    points_apart = abs(autopilot.points_between(leader.motion.course, ship.motion.course))
    return leader.usable_thrust > 0 and points_apart <= 2 and range_between(ship, leader) <= FORMATION


def _guide(formation: Sequence[Ship]) -> Ship:
    """An imaginary ship at the formation's centre, which is as agile as the least agile of them."""
    slowest = formation[0]
    centre = replace(slowest.motion, x=fmean(ship.x for ship in formation), y=fmean(ship.y for ship in formation))
    before = [ship.trail[-1] if ship.trail else (ship.x, ship.y) for ship in formation]
    trail = [(fmean(x for x, _ in before), fmean(y for _, y in before))]
    design = replace(slowest.design, advanced_drive=all(ship.design.advanced_drive for ship in formation))
    return replace(slowest, motion=centre, design=design, trail=trail)


def _wanted(ship: Ship, goal: Goal, place: Spot | None, stand_off: float) -> WrittenOrders:
    velocity, thrust = ship.motion.velocity, ship.usable_thrust
    if place and goal.kind == "toward":
        return WrittenOrders("", max(0, range_between(ship, place) - stand_off), goal=(place.x, place.y))
    if place:
        return WrittenOrders("", velocity + thrust, course=course_of(ship.x - place.x, ship.y - place.y))
    if goal.kind == "course":
        return WrittenOrders("", velocity, course=goal.course)
    speeds = {"stop": 0, "faster": velocity + thrust, "slower": max(0, velocity - max(1, thrust // 2))}
    return WrittenOrders("", speeds[goal.kind])


def _facing(ship: Ship, order: str, place: Spot, system: Movement) -> str:
    """Under vector movement, a rotation that is left over brings the bow to bear."""
    end = movement.plot(ship, order, system).end
    if system == "vector" and end.facing and (points := (bearing(end, place) - end.facing + 6) % 12 - 6):
        with suppress(Illegal):
            return movement.plot(ship, f"{order},{'TS' if points > 0 else 'TP'}{abs(points)}".lstrip(","), system).order
    return order
