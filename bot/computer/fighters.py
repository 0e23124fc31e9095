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
FIRST_STRIKE_RANGE = 72  # The captain launches about a turn sooner, so that its groups attack first.
RAIDING_RANGE = ATTACK_RANGE + 0.5  # An enemy group this near to a ship is taken to be attacking it.
TARGETS_WEIGHED = 6
DAMAGE_PER_CRAFT = 0.6  # after point defence
DEFENCE = 0.3  # A target's worth is divided by its mass to this power, as larger ships have more point defence.
# A target's worth is multiplied by each of the next three that applies to it.
BOGEY = 0.5  # A bogey may turn out to be a false contact, or a fighter group.
STALE = 0.4
DOOMED = 0.2  # This applies when the groups already sent should be enough to destroy the target.


def orders(picture: Picture, target_of: Callable[[Ship], Contact | None], *, is_captain: bool) -> Iterator[Fighters]:
    """Groups attack, and with nothing to attack they escort their carrier. An exhausted one flies home by itself."""
    if not picture.board.rolled:
        return
    launch_range = FIRST_STRIKE_RANGE if is_captain else LAUNCH_RANGE
    for ship in (ship for ship in ships(picture) if flights.ready_hangars(picture, ship) and not ship.orders.withdraw):
        if (contact := target_of(ship)) and range_between(ship, contact) <= launch_range:
            yield from if_legal(
                flights.check, picture, Fighters(ship=ship.name, mission="attack", target=contact.label)
            )
    groups = [ship for ship in picture.force.afloat if ship.flight and ship.flight.endurance]
    wards = _wards(picture, groups) if is_captain and groups else {}
    for group in groups:
        if ward := wards.get(group.id):
            mission, target = Mission("escort", ward.id), ward.name
        else:
            mission = Mission("attack", contact.label) if (contact := target_of(group)) else Mission("escort")
            target = mission.target
        if group.flight and group.flight.mission != mission:
            order = Fighters(ship=group.name, mission=mission.kind, target=target or None)
            yield from if_legal(flights.check, picture, order)


def _wards(picture: Picture, groups: list[Ship]) -> dict[str, Ship]:
    """By a group's id, the ship that it is to escort. Each enemy group that is upon a ship is met by one of ours."""
    own, free, wards = ships(picture), list(groups), {}
    for raider in (c for c in picture.force.contacts.values() if c.is_live and c.facts.get("kind") == "fighters"):
        to_raider = partial(range_between, raider)
        if own and free and to_raider(ship := min(own, key=to_raider)) <= RAIDING_RANGE:
            nearest_group = min(free, key=to_raider)
            if to_raider(nearest_group) <= SPEED:
                wards[nearest_group.id] = ship
                free = [group for group in free if group is not nearest_group]
    return wards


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
