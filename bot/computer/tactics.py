"""Each ship's part in the captain's plan: to fight, to escort, to keep away, or to run for a zone."""

import math
from collections.abc import Iterator

from bot.computer import emissions, fighters, planet, stances
from bot.computer.battery import battery_of
from bot.computer.foes import FOES_WEIGHED, FORESIGHT, Foe, drifted, nearest
from bot.computer.geometry import centre, course, place, step
from bot.computer.helm import Brief, Planned, best_move
from bot.computer.legal import can_thrust, free_ships, ships
from bot.computer.notes import Notes
from bot.model.board import Zone
from bot.model.orders import Move
from bot.model.ship import Ship
from bot.model.ship_parts import WrittenOrders
from bot.picture import objectives
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.space import range_between, toward

CAUTION = 1.25  # the cost of damage taken, next to the worth of damage done, for a ship of `USUAL_BOXES`
USUAL_BOXES = 16
FRAILTY = 0.3  # This sets how steeply caution rises for a ship that has fewer boxes than that.
PATIENCE = 8  # turns of stalemate, after which its caution falls
IMPATIENCE = 0.7  # Once its patience has run out, a ship's caution is multiplied by this each turn.
SHY = 3.0  # the caution of a ship that must survive, or that cannot fight
CRUISE = 8
FIGHTING_VELOCITY = 6  # A slow ship turns inside a fast one.
OVERTAKING = 6  # MU a turn faster than what it follows
ASTERN = 3  # MU behind its target, where a ship is safe from it
SLACK = 6
LEASH = 42  # MU that a guard goes from its post to meet a contact
RETURN_TURNS = 5  # before the last, when it goes back to a zone that it must hold
SAFE_RANGE = 48
LANDING_RANGE = 36  # A carrier that has a foe within this many MU keeps manoeuvring rather than land its fighters.
RUNNING_VELOCITY = 14
RUNNING_URGE = 12
HOMING_URGE = 6
FAR = 200  # MU to the station of a ship that runs away, which it never reaches
DASH_TURNS = 3  # from its zone, at which a ship flies straight for it whatever is in the way
CHASING = 3  # A ship's urge is multiplied by this when the fleet's target flees.
VAN = 15  # MU that an escort keeps ahead of a ship that runs for a zone
# Under the pool rules, these are the MU that our locks and the enemy's are expected to add to a range.
OWN_SHIFT, FOE_SHIFT = -10, -2
CLOAK_SHIFT = 4  # MU that a cloak adds to the enemy's range, by spoiling its locks
_MOVES = range(FORESIGHT + 1)


def briefs(picture: Picture, notes: Notes, foes: list[Foe], waypoint: complex) -> dict[str, Brief]:
    """By ship id. The fleet makes for one contact, but an escort or a guard will not be drawn far from its post."""
    own = stances.staying(picture, notes) or ships(picture)
    escort = _escort_post(picture, foes)
    post, quarry = escort or [waypoint for _ in _MOVES], foes
    lies_low = emissions.lies_low(picture) and not escort
    hides = picture.rules.has_running_quiet and (lies_low or emissions.can_ambush(picture))
    is_due_back = objectives.zone_to_hold(picture) and _turns_left(picture) <= RETURN_TURNS
    if notes.is_homing or is_due_back or (lies_low and not picture.force.traces):
        quarry = []
    elif escort or objectives.zones_to_guard(picture) or objectives.zone_to_hold(picture):
        quarry = [foe for foe in foes if abs(foe.path[-1].at - post[-1]) <= LEASH]
    # A contact that has shown what it is cannot be a false one.
    target = nearest([foe for foe in quarry if foe.contact.facts] or quarry, centre(own), 1)
    station = [at - ASTERN * bow for at, bow in target[0].path] if target else post
    gap, pace = station[1] - centre(own), station[1] - station[0]
    receding = (pace * gap.conjugate()).real / (abs(gap) + 1) if target else abs(pace)
    cruise = max(FIGHTING_VELOCITY if target else CRUISE, receding + OVERTAKING)
    made = {ship.id: _brief(picture, notes, ship, foes, station, cruise) for ship in ships(picture)}
    for ship in ships(picture) if hides and not picture.force.traces else ():
        made[ship.id].is_hiding = not ship.is_active
    for brief in made.values() if target and target[0].is_fleeing else ():
        if brief.battery.peak and not brief.is_running:
            brief.cruise, brief.urge = math.inf, CHASING * brief.urge
    return made


def _escort_post(picture: Picture, foes: list[Foe]) -> list[complex] | None:
    """Ahead of a ship that runs for a zone, or between the enemy and a ship that has only to survive."""
    if not picture.board.objectives:
        return None
    for ship in ships(picture):
        if way := objectives.destination(picture, ship):
            return [drifted(ship, move) + step(course(place(way[0]) - place(ship)), VAN) for move in _MOVES]
    for ship in ships(picture) if foes and objectives.wins_by_waiting(picture) else ():
        if objectives.is_hunted(picture, ship):
            ahead = step(course(nearest(foes, place(ship), 1)[0].now - place(ship)), VAN)
            return [drifted(ship, move) + ahead for move in _MOVES]
    return None


def _brief(picture: Picture, notes: Notes, ship: Ship, foes: list[Foe], station: list[complex], cruise: float) -> Brief:
    battery, near, here = battery_of(picture, ship), nearest(foes, place(ship), FOES_WEIGHED), place(ship)
    waited = notes.stalemate - PATIENCE if notes.stalemate > PATIENCE and not objectives.wins_by_waiting(picture) else 0
    frailty = (USUAL_BOXES / (ship.hull_left + sum(ship.armour_left) + 2)) ** FRAILTY
    brief = Brief(battery, near, CAUTION * frailty * IMPATIENCE**waited, station, SLACK, cruise, battery.peak + 1)
    if picture.rules.has_pools:
        brief.own_shift, brief.foe_shift = OWN_SHIFT, FOE_SHIFT + CLOAK_SHIFT * ship.is_cloaked
    if stances.runs(picture, notes, ship):
        brief.is_running, brief.caution, brief.cruise, brief.urge = True, SHY, math.inf, RUNNING_URGE
        brief.station = [here + step(_way_out(notes, ship, near), FAR) for _ in _MOVES]
    elif notes.is_homing:
        brief.prizes, brief.urge = planet.prizes(picture, ship), max(brief.urge, HOMING_URGE)
    elif way := objectives.destination(picture, ship):
        brief.goal, brief.cruise, brief.urge = way[0], _running_velocity(picture, ship, *way), RUNNING_URGE
        brief.station = [place(toward(ship, way[0], (move + 1) * brief.cruise)) for move in _MOVES]
    elif objectives.is_hunted(picture, ship) or not battery.peak:
        brief.caution = SHY
        if near:
            away = step(course(here - near[0].now), SAFE_RANGE)
            brief.station, brief.cruise = [pose.at + away for pose in near[0].path], math.inf
    return brief


def _way_out(notes: Notes, ship: Ship, foes: list[Foe]) -> float:
    """The course away from its foes, the nearest above all; else from where they last were, or from the planet."""
    here = place(ship)
    threats = [foe.now for foe in foes] or [complex(*notes.waypoint) if notes.waypoint else planet.CENTRE]
    return course(sum((here - at) / (1 + abs(here - at)) ** 2 for at in threats))


def moves(picture: Picture, briefs: dict[str, Brief]) -> Iterator[Move]:
    """The sturdiest ship chooses first, so that the others can count on it to draw fire."""
    system, planned = picture.board.settings.movement, Planned()
    for ship in sorted(filter(can_thrust, free_ships(picture)), key=lambda ship: -ship.hull_left):
        brief = briefs[ship.id]
        if brief.goal and _can_dash(picture, ship, brief.goal, brief):
            dash = WrittenOrders("", brief.cruise, (brief.goal.x, brief.goal.y), until_within=brief.cruise)
            order = autopilot.fly(ship, dash, system).order
        elif not brief.is_running and fighters.is_recovering(picture, ship) and _is_clear(ship, brief, LANDING_RANGE):
            order = ""
        else:
            order = best_move(ship, system, brief, planned)
        if ship.orders.goal or order != (ship.orders.move or ""):
            yield Move(ship=ship.name, order=order)


def _turns_left(picture: Picture) -> float:
    return (picture.board.settings.last_turn or math.inf) - picture.board.turn


def _needed_velocity(picture: Picture, ship: Ship, zone: Zone) -> float:
    """The velocity that brings the ship to the zone with a turn to spare."""
    return range_between(ship, zone) / max(1, _turns_left(picture))


def _running_velocity(picture: Picture, ship: Ship, zone: Zone, within: float) -> float:
    """How fast a ship runs for a zone. It keeps pace with its escort, unless the enemy is racing for a zone too."""
    escorted = any(own.design.weapons and not objectives.is_decisive(picture, own) for own in ships(picture))
    usual = CRUISE if escorted and not objectives.zones_to_guard(picture) else max(RUNNING_VELOCITY, 3 * within)
    return max(usual, 1.2 * _needed_velocity(picture, ship, zone))


def _is_clear(ship: Ship, brief: Brief, distance: float) -> bool:
    return all(abs(foe.next - place(ship)) > distance for foe in brief.foes)


def _can_dash(picture: Picture, ship: Ship, zone: Zone, brief: Brief) -> bool:
    """Whether to fly straight for the zone: the way is clear, the zone is near, or time is running out."""
    is_clear = _is_clear(ship, brief, SAFE_RANGE)
    is_near = range_between(ship, zone) <= DASH_TURNS * max(CRUISE, ship.motion.velocity)
    return is_clear or is_near or _needed_velocity(picture, ship, zone) > ship.motion.velocity + ship.usable_thrust
