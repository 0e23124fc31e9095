"""What the captain makes of its contacts: how each is armed, and where it will go."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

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
DOUBT = 0.6  # an enemy that closes does not always close with the ship that we expect


class Pose(NamedTuple):
    at: complex
    bow: complex


@dataclass(slots=True)
class Foe:
    contact: Contact
    path: list[Pose]  # now, and after each of the coming moves
    aim: complex  # where a salvo at our nearest ship would be aimed
    mass: float
    battery: Battery
    strength: float  # what its battery's damage is multiplied by
    worth: float  # of damage to it

    @property
    def now(self) -> complex:
        return self.path[0].at

    @property
    def next(self) -> complex:
        return self.path[1].at


def nearest(foes: Sequence[Foe], to: complex, most: int) -> list[Foe]:
    return heapq.nsmallest(most, foes, key=lambda foe: abs(foe.next - to) / foe.worth)


def drifted(ship: Ship, moves: int) -> complex:
    return place(ship) + step(ship.motion.course, moves * ship.motion.velocity)


def assess(picture: Picture, notes: Notes) -> list[Foe]:
    """Every contact that may be a ship. Until a scan shows more, it is of our size and has beams to match."""
    usual_mass, lures, foes = fmean(ship.design.mass for ship in ships(picture)), _lures(picture), []
    for contact in _possible_ships(picture):
        facts = contact.facts
        mass = facts.get("mass", facts.get("apparent_mass", usual_mass))
        is_known = picture.board.rolled and "systems" in facts
        guns, strength = (listed(facts["systems"]), 1.0) if is_known else (TYPICAL, mass / TYPICAL_MASS)
        strength *= (contact.count or 1) * (1 - facts.get("rows_lost", 0) / (facts.get("hull_rows", 4) + 1))
        quarry = _quarry(lures, contact)
        path = _path(picture, contact, quarry, _agility(notes, contact))
        foes.append(
            Foe(contact, path, drifted(quarry, 1), mass, battery(guns), strength, goals.worth(picture, contact))
        )
    return foes


def _possible_ships(picture: Picture) -> list[Contact]:
    contacts = picture.force.contacts.values()
    return [c for c in contacts if not (c.destroyed or c.part_of) and c.facts.get("kind", "ship") == "ship"]


def _lures(picture: Picture) -> dict[complex, Ship]:
    """What the enemy may take for our ships, by place."""
    return {place(ship): ship for ship in picture.force.afloat if ship.kind in ("ship", "decoy")}


def _quarry(lures: dict[complex, Ship], contact: Contact) -> Ship:
    at = place(contact)
    return lures[min(lures, key=lambda lure: abs(lure - at))]


def _path(picture: Picture, contact: Contact, quarry: Ship, agility: int) -> list[Pose]:
    """It keeps its velocity, and turns toward its quarry by `agility` points a move."""
    (heading, velocity), age = _motion(picture, contact, quarry), picture.board.turn - contact.seen
    path = [Pose(place(contact), step(heading))]
    for move in range(-age, FORESIGHT):
        turn = points_to_turn(heading, drifted(quarry, move) - path[-1].at, agility)
        midway, heading = step(heading + int(turn / 2)), heading + turn
        path.append(Pose(path[-1].at + (midway + step(heading)) * velocity / 2, step(heading)))
    return path[age:]


def _motion(picture: Picture, contact: Contact, quarry: Ship) -> tuple[float, float]:
    """Its course and velocity. With nothing to go by, it is coming for us."""
    at, facts = place(contact), contact.facts
    drift = (place(expected_at(picture, contact)) - at) / (picture.board.turn - contact.seen + 1)
    if abs(drift) > FASTEST or not (contact.track or "course" in facts):
        return course(place(quarry) - at), USUAL_VELOCITY
    return course(drift) if drift else facts.get("course", course(place(quarry) - at)), abs(drift)


def _agility(notes: Notes, contact: Contact) -> int:
    """Zero if the enemy has been holding its course."""
    usual = max(1, contact.facts["thrust"] // 2) if "thrust" in contact.facts else USUAL_TURN
    usual = contact.facts["thrust"] if contact.facts.get("advanced_drive") else usual
    return max(notes.agility.get(contact.label, 0), usual) if notes.closed > DOUBT * notes.held else 0


def observe(picture: Picture, notes: Notes) -> None:
    """Learns whether the enemy steers at us, and how sharply each contact can turn."""
    lures, before, notes.headings = _lures(picture), notes.headings, {}
    notes.agility = {label: most for label, most in notes.agility.items() if label in picture.force.contacts}
    for contact in (one for one in _possible_ships(picture) if one.facts.get("course_turn") == picture.board.turn):
        heading, label, quarry = contact.facts["course"], contact.label, _quarry(lures, contact)
        notes.headings[label] = heading, points_to_turn(heading, place(quarry) - place(contact), 6)
        old, wanted = before.get(label, (heading, 0))
        turned = points_to_turn(old, step(heading), 6)
        notes.agility[label] = max(notes.agility.get(label, 0), abs(turned))
        if wanted:
            notes.closed = FORGETTING * notes.closed + (turned * wanted > 0)
            notes.held = FORGETTING * notes.held + (turned * wanted <= 0)
