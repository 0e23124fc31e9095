"""Whether one weapon can fire at one contact, by what the side knows."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.contact import Contact
from bot.model.design import System, screen_ids
from bot.model.ship import MOST_SCREENS, Ship
from bot.model.ship_parts import Aim
from bot.model.weapons import ARCS, WEAPONS, Arc
from bot.picture.picture import Picture
from bot.picture.places import expected_at
from bot.rules.combat.arcs import arcs_toward
from bot.rules.combat.means import mean_damage
from bot.rules.space import BAND_WIDTH, Placed, Spot, range_between

LONGEST_REACH = max(weapon.reach for weapon in WEAPONS.values()) + BAND_WIDTH


class Firing(NamedTuple):
    ship: Ship
    system: System
    contact: Contact
    range: float  # after a lock's shift; for a salvo or a bolt, to its point
    point: Spot | None = None

    @property
    def expected(self) -> float:
        """Damage, before armour and point defence."""
        return mean_damage(self.system.type, self.range, known_screens(self.contact) or 0)


class RefusedShot(NamedTuple):
    """What a refusal needs in order to name the weapon and its target."""

    ship: str
    weapon: str
    label: str
    point: Spot | None


def known_screens(contact: Contact) -> int | None:
    facts = contact.facts
    if "screens" not in facts:
        return None
    if not (lost := facts.get("disabled")):
        return min(MOST_SCREENS, facts["screens"])
    working = 0 if "screens" in lost else sum(id_ not in lost for id_ in screen_ids(facts["screens"]))
    return min(MOST_SCREENS, working)


def guns(ship: Ship) -> list[System]:
    """Everything that it carries to attack a ship with."""
    return [system for system in ship.design.mounts if system.type.kind]


def singular(typed: str) -> str:
    """A weapon's name as it is compared, so that `Beams` and `torpedoes` are understood."""
    return re.sub("(?<=o)es$|s$", "", fold(typed))


def salvos_left(ship: Ship) -> int:
    return sum(ship.left_in(system) for system in ship.design.mounts if system.kind == "magazine")


def why_silent(picture: Picture, ship: Ship, system: System) -> Illegal | None:
    """Why a weapon can fire at nothing this turn."""
    if ship.shrouded or ship.jumping:
        return Illegal("ship_cannot_fire", ship=ship.name, shrouded=ship.shrouded)
    if system.type.method == "referee" and not picture.board.policy.has_referee:
        return Illegal("weapon_needs_a_referee", weapon=system.type.name)
    if not ship.works(system.id):
        return Illegal("weapon_lost", ship=ship.name, weapon=system.id)
    if system.type.one_shot and not ship.left_in(system):
        return Illegal("weapon_spent", ship=ship.name, weapon=system.id)
    if system.type.uses_a_magazine and not salvos_left(ship):
        return Illegal("no_salvos", ship=ship.name, weapon=system.id)
    if ship.ready_on.get(system.id, 0) > picture.board.turn:
        return Illegal("weapon_not_ready", ship=ship.name, weapon=system.id, is_bolt=system.type.method == "bolt")
    return None


def fires_aft(picture: Picture, ship: Ship) -> bool:
    return picture.board.settings.aft_fire and not ship.signature.spent_thrust


def one_of_each(picture: Picture, ship: Ship, systems: Iterable[System]) -> list[System]:
    """One weapon of each type and set of arcs that can fire. It shows which targets all those like it bear on."""
    return list({(one.type.name, one.arcs): one for one in systems if not why_silent(picture, ship, one)}.values())


def fire_controls(picture: Picture, ship: Ship) -> int | None:
    """How many targets it can take under direct fire; None where there is no limit."""
    return ship.fire_controls if picture.rules.needs_fire_control else None


def lock_shift(picture: Picture, ship: Ship, contact: Contact) -> int:
    """The MU that the ship's lock on the contact adds to the range of direct fire. A very good lock takes some off."""
    lock = contact.lock_of(ship)
    return BAND_WIDTH * picture.rules.band_shift.get(lock, 0) if lock else 0


class LineOfFire:
    """One ship's view of one contact, shared by all its weapons."""

    def __init__(self, picture: Picture, ship: Ship, contact: Contact, point: Spot | None = None) -> None:
        self.picture, self.ship, self.contact, self._point = picture, ship, contact, point
        self.lock = contact.lock_of(ship)
        self.range = max(0, range_between(ship, contact) + lock_shift(picture, ship, contact))
        self.arcs = self._arcs_of(contact)
        self._fault = self._why_not_at_all()

    def _arcs_of(self, place: Placed) -> set[Arc]:
        return arcs_toward(place.x - self.ship.x, place.y - self.ship.y, self.ship.bow)

    def _why_not_at_all(self) -> Illegal | None:
        contact = self.contact
        if contact.destroyed:
            return Illegal("contact_destroyed", label=contact.label)
        if not contact.fresh:
            return Illegal("contact_stale", label=contact.label, seen=contact.seen)
        if fire_controls(self.picture, self.ship) == 0:
            return Illegal("no_fire_control", ship=self.ship.name)
        return None

    def firing(self, system: System) -> Firing | Illegal:
        picture, ship, contact, weapon = self.picture, self.ship, self.contact, system.type
        if fault := why_silent(picture, ship, system) or self._fault:
            return fault
        point, distance, arcs = None, self.range, self.arcs
        if weapon.is_aimed_at_a_point and contact.result != "blip":
            point = self._point or expected_at(picture, contact)
            distance, arcs = range_between(ship, point), self._arcs_of(point)
        elif self.lock is None:
            return Illegal("no_solution", ship=ship.name, label=contact.label, pools=picture.rules.has_pools)
        shot = RefusedShot(ship.name, system.id, contact.label, point)
        if weapon.method != "referee" and distance > weapon.reach:
            shift = 0 if point else round(distance - range_between(ship, contact))
            return Illegal("out_of_range", shot=shot, distance=distance, reach=weapon.reach, shift=shift)
        bearing_on_it = arcs.intersection(system.arcs)
        if not bearing_on_it:
            return Illegal("out_of_arc", shot=shot, arcs=[arc for arc in ARCS if arc in arcs])
        if bearing_on_it == {"A"} and not fires_aft(picture, ship):
            return Illegal("aft_arc", shot=shot, allowed=picture.board.settings.aft_fire)
        return Firing(ship, system, contact, distance, point)

    def firings(self, systems: Iterable[System]) -> list[Firing]:
        """Those that can fire. Weapons that plainly fall short are skipped, as no one wants the reason."""
        tried = (one for one in systems if one.type.reach >= self.range or not one.type.is_direct)
        return [firing for system in tried if isinstance(firing := self.firing(system), Firing)]


def shots_at(picture: Picture, ship: Ship, contact: Contact) -> list[Firing]:
    """Every weapon that Bogey rolls and that can fire at it now."""
    return list(each_shot_at(picture, ship, contact))


def each_shot_at(picture: Picture, ship: Ship, contact: Contact) -> Iterator[Firing]:
    # Even the best lock takes only one band off the range, so weapons that fall short of that are skipped.
    nearest, line = range_between(ship, contact) - BAND_WIDTH, None
    is_held = contact.is_held_by(ship)
    for system in guns(ship):
        weapon = system.type
        if weapon.is_aimed_at_a_point or (is_held and weapon.method != "referee" and nearest <= weapon.reach):
            line = line or LineOfFire(picture, ship, contact)
            if isinstance(firing := line.firing(system), Firing):
                yield firing


def filed(picture: Picture, ship: Ship) -> list[tuple[System, Firing | Illegal]]:
    """Its orders to fire as they now stand, each checked again, in the order of its sheet."""
    lines: dict[Aim, LineOfFire] = {}
    checked: list[tuple[System, Firing | Illegal]] = []
    targets, most = set[str](), fire_controls(picture, ship)
    for system in ship.design.mounts if ship.orders.fire else ():
        if (aim := ship.orders.fire.get(system.id)) is None:
            continue
        if (contact := picture.force.contacts.get(aim.label)) is None:
            checked.append((system, Illegal("target_gone", label=aim.label)))
            continue
        if aim not in lines:
            lines[aim] = LineOfFire(picture, ship, contact, aim.point and Spot(*aim.point))
        firing = lines[aim].firing(system)
        if isinstance(firing, Firing) and not firing.point:
            if most is not None and len(targets | {aim.label}) > most:
                firing = Illegal("too_many_targets", ship=ship.name, most=most, labels=sorted(targets))
            else:
                targets.add(aim.label)
        checked.append((system, firing))
    return checked


def ordered(picture: Picture, ship: Ship) -> list[Firing]:
    return [firing for _, firing in filed(picture, ship) if isinstance(firing, Firing)]
