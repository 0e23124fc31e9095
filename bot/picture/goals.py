"""Goals, such as `toward K7`: reading them, writing them, and finding the place that each is about."""

import re
from typing import cast

from bot.basics.errors import Illegal
from bot.basics.names import tidy
from bot.model.contact import label_in
from bot.model.orders import Move
from bot.model.ship import Ship
from bot.model.ship_parts import Goal, GoalKind
from bot.picture.moves import coming_move, ship_to_move, why_no_thrust
from bot.picture.picture import Picture
from bot.picture.places import expected_at, place_meant, point_in, point_text, rounded
from bot.rules.space import Spot, spot_of

_GOAL = re.compile(
    r"(?:(?:towards?|to) )?course (?P<course>1[0-2]|[1-9])|(?P<speed>stop|faster|slower)"
    r"|(?:towards?|to) (?P<toward>.+)|away(?: from)? (?P<away>.+)",
    re.IGNORECASE,
)


def is_goal(text: str) -> bool:
    return bool(_GOAL.fullmatch(tidy(text)))


def takes_a_goal(picture: Picture, ship: Ship) -> bool:
    """A carrier that is launching does: it holds its course for that move, and steers from the next."""
    flies_missions = ship.flight and picture.board.rolled
    return not (flies_missions or picture.is_bound(ship) or ship.orders.withdraw)


def can_steer(picture: Picture, ship: Ship) -> bool:
    return takes_a_goal(picture, ship) and not ship.orders.launches


def read(picture: Picture, text: str) -> Goal:
    """The text must have passed `is_goal`."""
    match = _GOAL.fullmatch(tidy(text))
    assert match is not None
    if match["course"]:
        return Goal("course", course=int(match["course"]))
    if match["speed"]:
        return Goal(cast(GoalKind, match["speed"].lower()))
    kind: GoalKind = "toward" if match["toward"] else "away"
    typed = match[kind]
    # A ship or a zone may be called K7 too, but a menu's `toward K7` means the contact, so contacts come first.
    if label_in(typed) in picture.force.contacts:
        return Goal(kind, label=label_in(typed))
    ship = None if picture.board.zone_meant(typed) or point_in(typed) else picture.find_ship(typed)
    if ship and not ship.destroyed:
        return Goal(kind, ship=ship.id)
    x, y = place_meant(picture, typed)
    return Goal(kind, point=(x, y))


def check(picture: Picture, order: Move) -> tuple[Ship, Goal]:
    ship, goal = ship_to_move(picture, order), read(picture, order.order or "")
    if ship.orders.withdraw:
        raise Illegal("about_ship", ship=ship.name, why=why_no_thrust(ship))
    if goal.ship == ship.id:
        raise Illegal("goal_is_itself", ship=ship.name)
    if goal.label:
        picture.target(goal.label)
    return ship, goal


def words(picture: Picture, goal: Goal) -> str:
    """The goal as a player would type it."""
    if goal.kind in ("toward", "away"):
        return f"{'toward' if goal.kind == 'toward' else 'away from'} {place_name(picture, goal)}"
    return f"course {goal.course}" if goal.kind == "course" else goal.kind


def place_name(picture: Picture, goal: Goal) -> str:
    if goal.point:
        smallest_first = sorted(picture.board.zones, key=lambda zone: zone.radius)
        zones = (zone.name for zone in smallest_first if rounded(zone) == goal.point)
        # A zone's name is used only if it reads back as that zone, and not as a contact or a course.
        names = (name for name in zones if read(picture, f"toward {name}").point == goal.point)
        return next(names, point_text(goal.point))
    ship = picture.force.by_id().get(goal.ship)
    return goal.label or (ship.name if ship else "a ship that has gone")


def place_of(picture: Picture, goal: Goal) -> Spot | None:
    """Where the object of `toward` or `away` will be after the coming move; None if the side has lost it."""
    if goal.point:
        return Spot(*goal.point)
    if contact := picture.force.contacts.get(goal.label):
        return None if contact.destroyed else expected_at(picture, contact)
    ship = picture.force.by_id().get(goal.ship) if goal.ship else None
    return spot_of(coming_move(picture, ship)[0].end) if ship and not ship.destroyed else None


def is_lost(picture: Picture, goal: Goal) -> bool:
    return goal.kind in ("toward", "away") and place_of(picture, goal) is None


def standing(picture: Picture) -> dict[Goal, list[Ship]]:
    """The side's goals, each with the ships that have it."""
    found: dict[Goal, list[Ship]] = {}
    for ship in picture.force.ships:
        if ship.orders.goal and not ship.destroyed:
            found.setdefault(ship.orders.goal, []).append(ship)
    return found
