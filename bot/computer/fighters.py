"""Missions for fighter groups."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from bot.computer.foes import Foe, nearest
from bot.computer.geometry import place
from bot.computer.helm import Brief
from bot.computer.legal import if_legal, ships
from bot.model.contact import Contact
from bot.model.orders import Fighters
from bot.model.ship import Ship
from bot.model.ship_parts import Mission
from bot.picture import flights
from bot.picture.picture import Picture
from bot.rules.combat.flight import ATTACK_RANGE, LAUNCH_SPEED, SPEED
from bot.rules.space import range_between

LAUNCH_RANGE = 60
TARGETS_WEIGHED = 6
DAMAGE_PER_CRAFT = 0.6  # after point defence
DEFENCE = 0.3  # A target's worth is divided by its mass to this power, as larger ships have more point defence.
# A target's worth is multiplied by each of the next three that applies to it.
BOGEY = 0.5  # A bogey may turn out to be a false contact, or a fighter group.
STALE = 0.4
DOOMED = 0.2  # This applies when the groups already sent should be enough to destroy the target.


def orders(picture: Picture, target_of: Callable[[Ship], Contact | None]) -> Iterator[Fighters]:
    """Groups attack, and with nothing to attack they escort their carrier. An exhausted one flies home by itself."""
    if not picture.board.rolled:
        return
    for ship in (ship for ship in ships(picture) if flights.ready_hangars(picture, ship) and not ship.orders.withdraw):
        if (contact := target_of(ship)) and range_between(ship, contact) <= LAUNCH_RANGE:
            yield from if_legal(
                flights.check, picture, Fighters(ship=ship.name, mission="attack", target=contact.label)
            )
    for group in picture.force.afloat:
        if group.flight and group.flight.endurance:
            mission = Mission("attack", contact.label) if (contact := target_of(group)) else Mission("escort")
            if group.flight.mission != mission:
                order = Fighters(ship=group.name, mission=mission.kind, target=mission.target or None)
                yield from if_legal(flights.check, picture, order)


def target_picker(foes: list[Foe], briefs: dict[str, Brief]) -> Callable[[Ship], Contact | None]:
    """The captain's choice for each group or carrier in turn: a ship that is surely there, near and weakly defended."""
    coming = defaultdict[str, float](float)

    def worth(ship: Ship, foe: Foe) -> float:
        contact, reach = foe.contact, ATTACK_RANGE + (SPEED if ship.flight else LAUNCH_SPEED)
        turns = 1 + max(0, abs(foe.next - place(ship)) - reach) / SPEED
        share = (1 if contact.facts else BOGEY) * (1 if contact.fresh else STALE)
        share *= DOOMED if coming[contact.label] > foe.hull_left else 1
        return foe.worth * share / turns / math.pow(foe.mass, DEFENCE)

    def pick(ship: Ship) -> Contact | None:
        if not foes or (ship.id in briefs and briefs[ship.id].is_running):  # A launch would cost it its thrust.
            return None
        contact = max(nearest(foes, place(ship), TARGETS_WEIGHED), key=partial(worth, ship)).contact
        craft = ship.flight.craft if ship.flight else sum(map(ship.left_in, ship.working("hangar")))
        coming[contact.label] += DAMAGE_PER_CRAFT * craft
        return contact

    return pick


def is_recovering(picture: Picture, ship: Ship) -> bool:
    """A carrier lands its groups only in a move with no thrust."""
    return bool(flights.free_hangars(ship)) and any(
        group.flight
        and group.flight.mission == Mission("land")
        and range_between(group, ship) <= SPEED
        and flights.home_of(picture, group) is ship
        for group in picture.force.afloat
    )
