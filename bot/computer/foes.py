"""What the captain makes of its contacts: how each is armed, and where it will go."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.computer.battery import TYPICAL, TYPICAL_MASS, Battery, battery
from bot.computer.geometry import centre, course, place, points_to_turn, step
from bot.computer.notes import Notes
from bot.model.contact import Contact
from bot.model.ship import Ship
from bot.picture import targets
from bot.picture.picture import Picture
from bot.picture.places import expected_at

FORESIGHT = 2  # moves
FOES_WEIGHED = 3  # by each ship
USUAL_THRUST = 4
USUAL_VELOCITY = 8
PUSHING = 1.2  # what thrusters add to a burn, under vector movement
FLEET_SPREAD = 36  # A contact within this many MU of the middle of them all is taken to move with the rest.
FASTEST = 30  # A contact that seems to move more MU a turn than this is a bogey that has merged or split.
FORGETTING = 0.9  # What earlier turns showed of the enemy's steering keeps this share of its weight each turn.
CLEAR = 18  # MU. A foe that is nearer may turn aside only to bring its guns to bear.
SHEERING = 2  # points off the course that would close with us, at which a foe that is clear of us seems to flee
DOUBT = 0.35  # The enemy is taken to steer at us if it has done so this many times as often as it has not.


class Pose(NamedTuple):
    at: complex
    bow: complex


@dataclass(slots=True)
class Foe:
    contact: Contact
    path: list[Pose]  # now, and after each of the coming moves
    aim: complex  # where a salvo at our nearest ship would be aimed
    mass: float
    hull_left: float
    battery: Battery
    strength: float  # what its battery's damage is multiplied by
    worth: float  # of damage to it
    is_fleeing: bool  # from a war's battle, as it seems

    @property
    def now(self) -> complex:
        return self.path[0].at

    @property
    def next(self) -> complex:
        return self.path[1].at


def nearest(foes: Sequence[Foe], to: complex, most: int) -> list[Foe]:
    """The nearest foes, where one that is worth more as a target counts as nearer than it is."""
    return sorted(foes, key=lambda foe: abs(foe.next - to) / foe.worth)[:most]


def drifted(ship: Ship, moves: int) -> complex:
    return place(ship) + step(ship.motion.course, moves * ship.motion.velocity)


def assess(picture: Picture, notes: Notes) -> list[Foe]:
    """Every contact that may be a ship. Until a scan shows more, it is of our size and has beams to match."""
    lures, foes = _lures(picture), list[Foe]()
    if not (contacts := possible_ships(picture)):
        return foes
    middle = centre(contacts)
    shared_quarry = _quarry(lures, middle)
    for contact in contacts:
        facts = contact.facts
        mass, hull = targets.likely_mass(picture, contact), targets.likely_hull(picture, contact)
        is_known = picture.board.rolled and "systems" in facts
        guns, strength = (tuple(facts["systems"]), 1.0) if is_known else (TYPICAL, mass / TYPICAL_MASS)
        strength *= (contact.count or 1) * (1 - facts.get("rows_lost", 0) / (facts.get("hull_rows", 4) + 1))
        quarry = shared_quarry if abs(place(contact) - middle) < FLEET_SPREAD else _quarry(lures, place(contact))
        motion = _motion(picture, contact, quarry)
        flees = _flees(picture, contact, motion[0], quarry)
        path = _flight(picture, contact, motion, quarry) if flees else _path(picture, notes, contact, motion, quarry)
        foes.append(
            Foe(
                contact,
                path,
                drifted(quarry, 1),
                mass,
                hull,
                battery(guns),
                strength,
                targets.worth(picture, contact),
                flees,
            )
        )
    return foes


def possible_ships(picture: Picture) -> list[Contact]:
    contacts = picture.force.contacts.values()
    return [c for c in contacts if not (c.destroyed or c.part_of) and c.facts.get("kind", "ship") == "ship"]


def _lures(picture: Picture) -> dict[complex, Ship]:
    """What the enemy may take for our ships, by place."""
    return {place(ship): ship for ship in picture.force.afloat if ship.kind in ("ship", "decoy")}


def _quarry(lures: dict[complex, Ship], at: complex) -> Ship:
    """The ship of ours that an enemy there is taken to be chasing, which is the nearest to it."""
    return lures[min(lures, key=lambda lure: abs(lure - at))]


def _flees(picture: Picture, contact: Contact, heading: float, quarry: Ship) -> bool:
    """In a war's battle, a contact that is well clear of us and not closing is taken to be running for its jump."""
    if picture.board.system is None:
        return False
    to_quarry = place(quarry) - place(contact)
    return abs(to_quarry) > CLEAR and abs(points_to_turn(heading, to_quarry, 6)) >= SHEERING


def _flight(picture: Picture, contact: Contact, motion: tuple[float, float], quarry: Ship) -> list[Pose]:
    """Where a fleeing contact is expected to go: it turns away, and spends the rest of its thrust on speed."""
    (heading, velocity), age, at = motion, picture.board.turn - contact.seen, place(contact)
    thrust, path = contact.facts.get("thrust", USUAL_THRUST), [Pose(at, step(heading))]
    for _ in range(age + FORESIGHT):
        turn = points_to_turn(heading, at - place(quarry), thrust // 2)
        heading, velocity = heading + turn, velocity + thrust - abs(turn)
        at += step(heading, velocity)
        path.append(Pose(at, step(heading)))
    return path[age:]


def _path(picture: Picture, notes: Notes, contact: Contact, motion: tuple[float, float], quarry: Ship) -> list[Pose]:
    """Where the contact is expected to go: at its present velocity, and toward its quarry if the enemy chases."""
    (heading, velocity), age = motion, picture.board.turn - contact.seen
    thrust, at, drift = contact.facts.get("thrust", USUAL_THRUST), place(contact), step(heading, velocity)
    agility = thrust if contact.facts.get("advanced_drive") else max(1, thrust // 2)
    agility = max(agility, notes.agility.get(contact.label, 0))
    lure, its_drift = place(quarry), step(quarry.motion.course, quarry.motion.velocity)
    path = [Pose(at, bow := step(heading))]
    for move in range(-age, FORESIGHT):
        to_quarry = lure + move * its_drift - at
        if notes.closed <= DOUBT * notes.held:
            at += drift
        elif picture.board.settings.movement == "vector":
            bow = step(course(to_quarry))
            burn = bow * max(velocity, USUAL_VELOCITY) - drift
            drift += step(course(burn), min(abs(burn), PUSHING * thrust))
            at += drift
        else:
            turn = points_to_turn(heading, to_quarry, agility)
            midway, heading = step(heading + int(turn / 2)), heading + turn
            bow = step(heading)
            at += (midway + bow) * velocity / 2
        path.append(Pose(at, bow))
    return path[age:]


def _motion(picture: Picture, contact: Contact, quarry: Ship) -> tuple[float, float]:
    """The contact's course and velocity. If neither is known, it is taken to be heading for its quarry."""
    at, facts = place(contact), contact.facts
    drift = (place(expected_at(picture, contact)) - at) / (picture.board.turn - contact.seen + 1)
    if abs(drift) > FASTEST or not (contact.track or "course" in facts):
        return course(place(quarry) - at), USUAL_VELOCITY
    return course(drift) if drift else facts.get("course", course(place(quarry) - at)), abs(drift)


def observe(picture: Picture, notes: Notes) -> None:
    """Learns whether the enemy steers at us, and how sharply each contact can turn."""
    lures, before, notes.headings = _lures(picture), notes.headings, {}
    notes.agility = {label: most for label, most in notes.agility.items() if label in picture.force.contacts}
    for contact in (one for one in possible_ships(picture) if one.facts.get("course_turn") == picture.board.turn):
        heading, label, quarry = contact.facts["course"], contact.label, _quarry(lures, place(contact))
        notes.headings[label] = heading, points_to_turn(heading, place(quarry) - place(contact), 6)
        old, wanted = before.get(label, (heading, 0))
        turned = points_to_turn(old, step(heading), 6)
        notes.agility[label] = max(notes.agility.get(label, 0), abs(turned))
        if wanted:
            notes.closed = FORGETTING * notes.closed + (turned * wanted > 0)
            notes.held = FORGETTING * notes.held + (turned * wanted <= 0)
