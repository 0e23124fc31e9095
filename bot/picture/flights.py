"""Missions for fighter groups, and where each takes its group."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model.design import System
from bot.model.orders import Fighters
from bot.model.ship import Ship
from bot.model.ship_parts import Mission
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.places import expected_at, place_meant
from bot.rules import movement
from bot.rules.combat.flight import ATTACK_RANGE, LAUNCH_SPEED, SEARCH_RANGE, SPEED
from bot.rules.space import Spot, range_between, spot_of, toward


class Tasking(NamedTuple):
    mission: Mission
    groups: list[Ship]  # in flight
    hangars: list[tuple[Ship, System]]  # to launch from or, for `land`, whose launch is called off


def ready_hangars(picture: Picture, ship: Ship) -> list[System]:
    loaded = (one for one in ship.design.mounts if one.kind == "hangar" and ship.left_in(one))
    return [hangar for hangar in loaded if ship.ready_on.get(hangar.id, 0) <= picture.board.turn]


def free_hangars(ship: Ship) -> list[System]:
    return [one for one in ship.design.mounts if one.kind == "hangar" and ship.works(one.id) and not ship.left_in(one)]


def home_of(picture: Picture, group: Ship) -> Ship | None:
    """Its carrier, or else the nearest ship with a free hangar."""
    own = group.flight and group.flight.carrier
    homes = (ship for ship in picture.force.afloat if ship.condition.spent and free_hangars(ship))
    return min(homes, key=lambda ship: (ship.id != own, range_between(ship, group)), default=None)


def goal_of(picture: Picture, group: Ship, mission: Mission) -> Spot | None:
    """Where the mission takes it as the turn closes; None if the mission has lost its object."""
    if mission.point:
        return Spot(*mission.point)
    if mission.kind == "attack":
        contact = picture.force.contacts.get(mission.target)
        return expected_at(picture, contact) if contact and not contact.destroyed else None
    ship = home_of(picture, group) if mission.kind == "land" else picture.force.by_id().get(mission.target)
    return spot_of(coming_move(picture, ship)[0].end) if ship and not ship.destroyed else None


def foreseen(picture: Picture) -> Iterator[tuple[Ship, Spot]]:
    """Where its groups will be after both their moves, if their targets do as expected.

    A group that has yet to launch is given by its carrier.
    """
    for ship in picture.force.afloat:
        missions = [ship.flight.mission] if ship.flight else set(ship.orders.launches.values())
        for mission in missions:
            goal = (mission and goal_of(picture, ship, mission)) or spot_of(ship)
            end = toward(ship, goal, SPEED if ship.flight else LAUNCH_SPEED)
            if mission and mission.kind == "attack" and ATTACK_RANGE < range_between(end, goal) <= SEARCH_RANGE:
                end = toward(goal, end, ATTACK_RANGE)
            yield ship, end


def idle_groups(picture: Picture) -> list[Ship]:
    """The groups that have no mission, and the endurance for one."""
    groups = picture.force.afloat if picture.board.rolled else []
    return [group for group in groups if group.flight and group.flight.endurance and not group.flight.mission]


def blocked_landings(picture: Picture) -> list[tuple[Ship, Ship]]:
    """Each group that would land as this turn closes if its carrier used no thrust, with that carrier."""
    blocked = []
    for group in picture.force.afloat if picture.board.rolled else ():
        if group.flight and group.flight.mission == Mission("land") and (home := home_of(picture, group)):
            drift = movement.plot(home, "", picture.board.settings.movement)
            if coming_move(picture, home)[0].order and range_between(group, drift.end) <= SPEED:
                blocked.append((group, home))
    return blocked


def leader_of(picture: Picture, ship: Ship) -> Ship:
    """The ship whose captain gives this one its orders: a group's carrier while that is afloat, or else itself."""
    carrier = picture.force.by_id().get(ship.flight.carrier) if ship.flight else None
    return carrier if carrier and not carrier.destroyed else ship


def _mission(picture: Picture, order: Fighters, first: Ship) -> Mission:
    if order.mission == "land":
        return Mission("land")
    if order.mission == "escort":
        carrier = picture.force.by_id().get(first.flight.carrier) if first.flight else first
        ship = picture.ship(order.target) if order.target else carrier
        if ship is None or ship.destroyed or ship.flight:
            raise Illegal("escort_needs_a_ship")
        return Mission("escort", ship.id)
    if order.target is None:
        raise Illegal("mission_needs_a_target", mission=order.mission)
    if order.mission == "go":
        x, y = place_meant(picture, order.target)
        return Mission("go", point=(x, y))
    return Mission("attack", picture.target(order.target).label)


def _groups_meant(picture: Picture, typed: str | None, named: list[Ship]) -> list[Ship]:
    """Those named, and those of the carriers named. A group takes orders from its carrier's captain."""
    ids, everyone = {ship.id for ship in named}, picture.means_all(typed)
    meant = []
    for group, flight in ((ship, ship.flight) for ship in picture.force.afloat if ship.flight):
        leader = leader_of(picture, group)
        if picture.commands(leader) if everyone else ids & {group.id, flight.carrier}:
            picture.require_command(leader)
            meant.append(group)
    return meant


def _hangars_meant(picture: Picture, ship: Ship, order: Fighters) -> list[tuple[Ship, System]]:
    if order.mission == "land":
        return [(ship, one) for one in ship.design.mounts if one.id in ship.orders.launches]
    ready = [] if ship.jumping else ready_hangars(picture, ship)
    if ready:
        picture.require_free(ship)  # A launch makes a ship hold its course, which binding orders do not allow.
    return [(ship, one) for one in ready if not (order.count and one.id in ship.orders.launches)]


def check(picture: Picture, order: Fighters) -> Tasking:
    picture.board.require_rolled()
    named, landing = picture.several(order.ship), order.mission == "land"
    groups = _groups_meant(picture, order.ship, named)
    hangars = [pair for ship in named for pair in _hangars_meant(picture, ship, order)]
    served = {ship.id for ship, _ in hangars} | {id_ for g in groups if g.flight for id_ in (g.id, g.flight.carrier)}
    if not (picture.means_all(order.ship) or order.count) and (idle := [s for s in named if s.id not in served]):
        raise Illegal("no_fighters", ship=idle[0].name, landing=landing)
    if order.count and not landing:
        if len(hangars) < order.count:
            raise Illegal("too_few_groups", ready=len(hangars))
        groups, hangars = [], hangars[: order.count]
    if not groups and not hangars:
        raise Illegal("no_fighters", ship=named[0].name if len(named) == 1 else None, landing=landing)
    if landing and not hangars and not any(home_of(picture, group) for group in groups):
        raise Illegal("no_free_hangar")
    if not landing:
        fresh = [group for group in groups if group.flight and group.flight.endurance]
        if not fresh and not hangars:
            raise Illegal("group_exhausted", ship=groups[0].name)
        groups, launching = fresh, sum(len(ship.orders.launches) for ship in picture.force.afloat)
        picture.require_room(launching + sum(one.id not in ship.orders.launches for ship, one in hangars))
    return Tasking(_mission(picture, order, groups[0] if groups else hangars[0][0]), groups, hangars)
