"""Moves by goal, such as `toward K7`: the autopilot writes each ship's order for one turn."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from bot.basics.errors import Illegal
from bot.basics.names import tidy
from bot.model.contact import label_in
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.places import expected_at, place_meant
from bot.rules import autopilot, movement
from bot.rules.space import Spot, bearing, course_of, range_between, spot_of

_GOAL = re.compile(
    r"(?:(?:towards?|to) )?course (?P<course>1[0-2]|[1-9])|(?P<speed>stop|faster|slower)"
    r"|(?:towards?|to) (?P<toward>.+)|away(?: from)? (?P<away>.+)",
    re.IGNORECASE,
)
FORMATION = 24  # MU. Ships further apart than this steer for themselves.
STAND_OFF = 6  # MU short of a contact, so that it stays in the forward arcs


def is_goal(text: str) -> bool:
    return bool(_GOAL.fullmatch(tidy(text)))


def can_steer(picture: Picture, ship: Ship) -> bool:
    flies_missions = ship.flight and picture.board.rolled
    return not (flies_missions or picture.is_bound(ship) or ship.orders.withdraw or ship.orders.launches)


def orders_for(picture: Picture, ships: Sequence[Ship], text: str) -> dict[str, str]:
    """By ship id. A formation flies as its least agile ship would from its centre, so that it keeps together."""
    goal, system = _GOAL.fullmatch(tidy(text)), picture.board.settings.movement
    assert goal is not None
    typed = goal["toward"] or goal["away"]
    place = _place(picture, typed) if typed else None
    is_chase = bool(goal["toward"]) and label_in(typed) in picture.force.contacts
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


def _place(picture: Picture, typed: str) -> Spot:
    """A ship or a zone may be called K7 too, but a menu's `toward K7` means the contact."""
    if contact := picture.force.contacts.get(label_in(typed)):
        return expected_at(picture, contact)
    ship = picture.find_ship(typed)
    if ship and not ship.destroyed and not picture.board.zone_meant(typed):
        return spot_of(coming_move(picture, ship)[0].end)
    return place_meant(picture, typed)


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
    points_apart = abs((ship.motion.course - leader.motion.course + 6) % 12 - 6)
    return leader.usable_thrust > 0 and points_apart <= 2 and range_between(ship, leader) <= FORMATION


def _guide(formation: Sequence[Ship]) -> Ship:
    slowest = formation[0]
    centre = replace(slowest.motion, x=fmean(ship.x for ship in formation), y=fmean(ship.y for ship in formation))
    design = replace(slowest.design, advanced_drive=all(ship.design.advanced_drive for ship in formation))
    return replace(slowest, motion=centre, design=design)


def _wanted(ship: Ship, goal: re.Match[str], place: Spot | None, stand_off: float) -> WrittenOrders:
    velocity, thrust = ship.motion.velocity, ship.usable_thrust
    if place and goal["toward"]:
        return WrittenOrders("", max(0, range_between(ship, place) - stand_off), goal=(place.x, place.y))
    if place:
        return WrittenOrders("", velocity + thrust, course=course_of(ship.x - place.x, ship.y - place.y))
    if goal["course"]:
        return WrittenOrders("", velocity, course=int(goal["course"]))
    speeds = {"stop": 0, "faster": velocity + thrust, "slower": max(0, velocity - max(1, thrust // 2))}
    return WrittenOrders("", speeds[goal["speed"].lower()])


def _facing(ship: Ship, order: str, place: Spot, system: Movement) -> str:
    """Under vector movement, a rotation that is left over brings the bow to bear."""
    end = movement.plot(ship, order, system).end
    if system == "vector" and end.facing and (points := (bearing(end, place) - end.facing + 6) % 12 - 6):
        with suppress(Illegal):
            return movement.plot(ship, f"{order},{'TS' if points > 0 else 'TP'}{abs(points)}".lstrip(","), system).order
    return order
