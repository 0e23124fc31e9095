"""Fighter groups: launching, flying, finding their targets, dogfights and landing."""

import math
from collections import Counter
from collections.abc import Iterable

from bot.basics.errors import Illegal
from bot.basics.names import fold, free_names
from bot.engine.battle.closing import DOGFIGHT_PHASE, Attacker, Closing, Throw
from bot.engine.battle.combat.damage import apply_hits, take_hits
from bot.engine.battle.contacts import extended
from bot.engine.battle.leaving import take_off
from bot.engine.battle.table import picture_of
from bot.model.design import System
from bot.model.fight import Held, Sortie
from bot.model.ship import Ship
from bot.model.ship_parts import Flight, Mission, Motion
from bot.picture import flights
from bot.picture.picture import Picture
from bot.rules.combat import defence
from bot.rules.combat.attacks import Hit
from bot.rules.combat.flight import ATTACK_RANGE, GROUP_MASS, LAUNCH_SPEED, SEARCH_RANGE, SPEED
from bot.rules.space import Placed, Spot, course_of, nearest_point, range_between, spot_of, toward

_LAND = Mission("land")
_LONGEST_STEM = 48  # leaves room in a name for " flight 99"


def _groups(ships: Iterable[Ship]) -> list[tuple[Ship, Flight]]:
    return [(ship, ship.flight) for ship in ships if ship.flight and not ship.destroyed]


def launch_and_fly(close: Closing) -> None:
    for picture in close.pictures():
        flying = [(group, flight, SPEED) for group, flight in _groups(picture.force.ships)]
        for ship in [ship for ship in picture.force.afloat if ship.orders.launches]:
            flying += [(group, flight, LAUNCH_SPEED) for group, flight in _groups(_launch_all(close, picture, ship))]
        for group, flight, speed in flying:
            group.trail = extended(group.trail, group)
            _fly(group, toward(group, _goal(close, picture, group, flight) or group, speed))


def _goal(close: Closing, picture: Picture, group: Ship, flight: Flight) -> Spot | None:
    """Where the group's mission takes it. If its target or the ship that it escorts is gone, the mission ends."""
    goal = flight.mission and flights.goal_of(picture, group, flight.mission)
    if goal is None and flight.mission and flight.mission != _LAND:
        flight.mission = None
        close.tell(group.side, Sortie(group, "idle"))
    return goal


def review_missions(close: Closing) -> None:
    """Ends the missions that have lost their target as the turn opens, so that the side can give others at once."""
    for picture in close.pictures():
        for group, flight in _groups(picture.force.ships):
            _goal(close, picture, group, flight)


def _launch_all(close: Closing, picture: Picture, ship: Ship) -> list[Ship]:
    ready, launched = {hangar.id: hangar for hangar in flights.ready_hangars(picture, ship)}, []
    for id_, mission in sorted(ship.orders.launches.items()):
        if id_ in ready:
            launched.append(_launch(picture, ship, ready[id_], mission))
            close.tell(ship.side, Sortie(launched[-1], "launched"))
        else:
            close.tell(ship.side, Held(ship, id_, Illegal("weapon_lost", ship=ship.name, weapon=id_)))
    return launched


def _launch(picture: Picture, ship: Ship, hangar: System, mission: Mission) -> Ship:
    force = picture.force
    ship.launches += 1
    taken = {*(fold(own.name) for own in force.ships), *map(fold, ship.orders.names_elsewhere)}
    name = next(free_names(f"{ship.name[:_LONGEST_STEM]} flight", taken, first=1))
    id_ = force.free_id(f"{ship.id}+{picture.board.turn}.{hangar.id}")
    design = {"mass": GROUP_MASS, "thrust": 0, "sensors": "none", "tech_level": ship.design.tech_level}
    group = Ship.from_fields(id=id_, side=ship.side, name=name, kind="fighters", x=ship.x, y=ship.y, **design)
    group.expendable, group.flight = True, Flight(ship.id, ship.left_in(hangar), mission=mission)
    ship.use_up(hangar, group.flight.craft)
    force.ships.append(group)
    return group


def _fly(group: Ship, to: Placed) -> None:
    """A group may fly twice in a turn, so its course and velocity are measured from where it began the turn."""
    (x, y), old = group.trail[-1], group.motion
    distance = round(math.hypot(to.x - x, to.y - y))
    group.motion = Motion(
        to.x, to.y, nearest_point(course_of(to.x - x, to.y - y)) if distance else old.course, distance
    )
    group.signature.spent_thrust = bool(distance)


def close_in(close: Closing) -> None:
    battle, ships = close.battle, close.battle.by_id()
    found: list[tuple[Ship, Flight, Ship]] = []
    for group, flight in _groups(battle.ships):
        if flight.mission and flight.mission.kind == "attack":
            label = flight.mission.target
            target = ships.get(battle.tracks[group.side].objects.get(label, ""))
            if target and not target.destroyed and range_between(group, target) <= SEARCH_RANGE:
                found.append((group, flight, target))
            else:
                close.tell(group.side, _not_found(close, group, flight.mission))
    spots = {target.id: spot_of(target) for _, _, target in found}  # a target may itself be closing in
    for group, flight, target in found:
        _attack(close, group, flight, target, spots[target.id])


def _not_found(close: Closing, group: Ship, mission: Mission) -> Sortie:
    """The choice of note depends only on where the side expects the target, so it cannot give away where it is."""
    goal = flights.goal_of(picture_of(close.battle, group.side), group, mission)
    is_far = goal is not None and range_between(group, goal) > SEARCH_RANGE
    return Sortie(group, "on_its_way" if is_far else "nothing", mission.target)


def _attack(close: Closing, group: Ship, flight: Flight, target: Ship, at: Placed) -> None:
    contact = close.contact_on(group.side, target)
    assert contact is not None
    if (gap := range_between(group, at) - ATTACK_RANGE) > 0:
        _fly(group, toward(group, at, gap))
        flight.endurance -= 1
    close.tell(group.side, Sortie(group, "found", contact.label))
    close.sighted.append((group.side, target))
    if flight.endurance:
        origin = Spot(*group.trail[-1])
        close.attackers.append(Attacker("fighters", group, None, origin, spot_of(group), contact, [target]))


def dogfights(close: Closing) -> None:
    """An escort takes one attacking group, and a group that is attacked fights back."""
    escorts: dict[str, list[Ship]] = {}
    for group, flight in _groups(close.battle.ships):
        if flight.mission and flight.mission.kind == "escort" and flight.endurance:
            escorts.setdefault(flight.mission.target, []).append(group)
    foes: dict[str, tuple[Ship, Ship]] = {}
    covered: dict[str, str] = {}  # by an escort's id, the name of the ship that it fights for
    for attacker in sorted((a for a in close.attackers if a.threat == "fighters"), key=lambda a: a.point):
        [target] = attacker.targets
        near = (one for one in escorts.get(target.id, ()) if range_between(one, target) <= ATTACK_RANGE)
        if foe := target if target.flight else next((one for one in near if one.id not in foes), None):
            foes[attacker.source.id] = attacker.source, foe
            foes.setdefault(foe.id, (foe, attacker.source))
            if foe is not target:
                covered[foe.id] = target.name
    close.attackers = [attacker for attacker in close.attackers if attacker.source.id not in foes]
    for group, foe in foes.values():
        _fire_on(close, group, foe, covered.get(group.id, ""))
    apply_hits(close, DOGFIGHT_PHASE)


def _fire_on(close: Closing, group: Ship, foe: Ship, covered: str) -> None:
    flight, throw = group.flight, Throw(DOGFIGHT_PHASE, "dogfight", group, "fighters")
    assert flight is not None
    faces, kills = defence.throw(
        defence.DOGFIGHT if flight.endurance else defence.EXHAUSTED, close.faces(throw), flight.craft
    )
    flight.endurance = max(0, flight.endurance - 1)
    close.record(throw, faces, "hit" if kills else "miss", total=kills, target=foe, distance=range_between(group, foe))
    close.tell(group.side, Sortie(group, "dogfight", covered, faces=faces, count=kills))
    take_hits(close, foe, [Hit(kills)], group, "fighters", Spot(*group.trail[-1]))


def land(close: Closing) -> None:
    """A group that has no endurance left turns for home."""
    for picture in close.pictures():
        landed = Counter[str]()
        for group, flight in _groups(picture.force.ships):
            if flight.endurance and flight.mission != _LAND:
                continue
            if (home := flights.home_of(picture, group)) is None:
                if flight.mission:
                    close.tell(group.side, Sortie(group, "homeless"))
                flight.mission = None
            elif flight.mission != _LAND:
                flight.mission = _LAND
                close.tell(group.side, Sortie(group, "exhausted"))
            elif range_between(group, home) == 0:
                landed[home.id] += _touch_down(close, group, flight, home, landed[home.id])


def _touch_down(close: Closing, group: Ship, flight: Flight, home: Ship, landed: int) -> bool:
    hangars = sum(system.kind == "hangar" for system in home.design.mounts)
    if home.signature.spent_thrust or 2 * landed >= hangars:
        close.tell(group.side, Sortie(group, "thrusting" if home.signature.spent_thrust else "queued", home.name))
        return False
    home.ready_on[stow(home, flight).id] = close.battle.board.turn + 2
    take_off(close.battle, group)
    close.tell(group.side, Sortie(group, "landed", home.name))
    return True


def stow(home: Ship, flight: Flight) -> System:
    hangar = flights.free_hangars(home)[0]
    home.use_up(hangar, -flight.craft)
    return hangar


def recover(picture: Picture) -> None:
    """As a battle ends, the groups that were launched go back into whatever hangars are free."""
    for group, flight in _groups(picture.force.ships):
        if group.expendable and flight.carrier and (home := flights.home_of(picture, group)):
            stow(home, flight)
