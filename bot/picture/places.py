"""Points as players type them, and where a contact will be."""

import re

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.contact import Contact, label_in
from bot.model.values import Point
from bot.picture.picture import Picture
from bot.rules.space import Placed, Spot, advance

DECIMAL = r"([-+]?[0-9]{1,6}(?:\.[0-9]{1,9})?)"
_POINT = re.compile(rf"\(?\s*(?:x\s*[=:]?\s*)?{DECIMAL}\s*[,; ]\s*(?:y\s*[=:]?\s*)?{DECIMAL}\s*\)?")


def point_in(typed: str) -> Spot | None:
    match = _POINT.fullmatch(fold(typed).replace("−", "-"))
    return Spot(float(match[1]), float(match[2])) if match else None


def rounded(place: Placed) -> Spot:
    """Orders keep their points to two decimal places, so that the order sheet can show them exactly."""
    return Spot(round(place.x, 2), round(place.y, 2))


def point_text(point: Point) -> str:
    return ",".join(f"{value:.10g}" for value in rounded(Spot(*point)))


def place_meant(picture: Picture, typed: str) -> Spot:
    """A point, a zone, or where a contact will be."""
    if zone := picture.board.zone_meant(typed):
        return rounded(zone)
    if contact := picture.force.contacts.get(label_in(typed)):
        return rounded(expected_at(picture, contact))
    if point := point_in(typed):
        return rounded(point)
    raise Illegal("unknown_place", typed=typed, names=[zone.name for zone in picture.board.zones])


def expected_at(picture: Picture, contact: Contact, ahead: int = 1) -> Spot:
    """Where the contact will be after so many moves, by its known course and velocity or its newer track."""
    facts, step = contact.facts, contact.track
    if "course" in facts and (step is None or facts["course_turn"] == contact.seen):
        step = advance((0, 0), facts["course"], facts["velocity"])
    (dx, dy), moves = step or (0, 0), picture.board.turn - contact.seen + ahead
    return Spot(contact.x + moves * dx, contact.y + moves * dy)
