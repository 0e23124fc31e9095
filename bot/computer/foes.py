"""What the captain makes of its contacts: how each is armed, and where it will go."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.computer import goals
from bot.computer.battery import TYPICAL, TYPICAL_MASS, Battery, battery, listed
from bot.computer.geometry import course, place, points_to_turn, step
from bot.computer.legal import ships
from bot.computer.notes import Notes
from bot.model.contact import Contact
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.picture.places import expected_at

FORESIGHT = 3  # moves
USUAL_TURN = 2  # points
USUAL_VELOCITY = 8
FASTEST = 30  # a longer track is that of a bogey which has merged or split
FORGETTING = 0.9


@dataclass(slots=True)
class Foe:
    contact: Contact
    path: list[tuple[complex, complex]]  # its place and its bow: now, and after each of the coming moves
    velocity: float
    mass: float
    battery: Battery
    strength: float  # what its battery's damage is multiplied by
    worth: float  # of damage to it

    @property
    def now(self) -> complex:
        return self.path[0][0]

    @property
    def next(self) -> complex:
        return self.path[1][0]


def nearest(foes: Sequence[Foe], to: complex, most: int) -> list[Foe]:
    return heapq.nsmallest(most, foes, key=lambda foe: abs(foe.next - to) / foe.worth)


def assess(picture: Picture, notes: Notes) -> list[Foe]:
    """Every contact that may be a ship."""
    own = ships(picture)
    usual_mass = fmean(ship.design.mass for ship in own)
    foes = []
    for contact in _possible_ships(picture):
        facts = contact.facts
        mass = facts.get("mass", facts.get("apparent_mass", usual_mass))
        guns = listed(facts.get("systems", [])) if picture.board.rolled and "systems" in facts else None
        strength = (mass / TYPICAL_MASS if guns is None else 1) * (contact.count or 1)
        strength *= 1 - facts.get("rows_lost", 0) / (facts.get("hull_rows", 4) + 1)
        path, velocity = _path(picture, notes, contact, own)
        armed = battery(TYPICAL if guns is None else guns)
        foes.append(Foe(contact, path, velocity, mass, armed, strength, goals.worth(picture, contact)))
    return foes


def _possible_ships(picture: Picture) -> list[Contact]:
    contacts = picture.force.contacts.values()
    return [c for c in contacts if not (c.destroyed or c.part_of) and c.facts.get("kind", "ship") == "ship"]


def _has_course(picture: Picture, contact: Contact) -> bool:
    return contact.facts.get("course_turn") == picture.board.turn


def _quarry(at: complex, own: Sequence[Ship]) -> Ship:
    return min(own, key=lambda ship: abs(place(ship) - at))


def _path(
    picture: Picture, notes: Notes, contact: Contact, own: Sequence[Ship]
) -> tuple[list[tuple[complex, complex]], float]:
    """It keeps its velocity and, if the enemy has been doing so, turns toward our nearest ship."""
    at, facts, age = place(contact), contact.facts, picture.board.turn - contact.seen
    drift, quarry = (place(expected_at(picture, contact)) - at) / (age + 1), _quarry(at, own)
    if abs(drift) > FASTEST or not (contact.track or "course" in facts):
        drift = step(course(place(quarry) - at), USUAL_VELOCITY)
    heading, velocity = course(drift) if drift else facts.get("course", course(place(quarry) - at)), abs(drift)
    usual = max(1, facts["thrust"] // 2) if "thrust" in facts else USUAL_TURN
    agility = max(notes.agility.get(contact.label, 0), usual) if notes.closed > notes.held else 0
    goal, path = place(quarry), [(at, step(heading))]
    for move in range(age + FORESIGHT):
        turn = points_to_turn(heading, goal - at, agility)
        at += step(heading + int(turn / 2), velocity / 2) + step(heading + turn, velocity / 2)
        heading += turn
        path.append((at, step(heading)))
        goal += step(quarry.motion.course, quarry.motion.velocity) if move >= age else 0
    return path[age:], velocity


def observe(picture: Picture, notes: Notes) -> None:
    """Learns whether the enemy steers at us, and how sharply each contact can turn."""
    own, before, notes.headings = ships(picture), notes.headings, {}
    notes.agility = {label: most for label, most in notes.agility.items() if label in picture.force.contacts}
    for contact in (one for one in _possible_ships(picture) if _has_course(picture, one)):
        heading, label, at = contact.facts["course"], contact.label, place(contact)
        notes.headings[label] = heading, points_to_turn(heading, place(_quarry(at, own)) - at, 6)
        old, wanted = before.get(label, (heading, 0))
        turned = points_to_turn(old, step(heading), 6)
        notes.agility[label] = max(notes.agility.get(label, 0), abs(turned))
        if wanted:
            notes.closed = FORGETTING * notes.closed + (turned * wanted > 0)
            notes.held = FORGETTING * notes.held + (turned * wanted <= 0)
