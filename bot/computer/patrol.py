"""Where the captain takes its fleet when it has no contact."""

from bot.computer import planet, stances
from bot.computer.battery import battery_of
from bot.computer.foes import Foe, nearest
from bot.computer.geometry import BOWS, centre, place, spot
from bot.computer.legal import ships
from bot.computer.notes import Notes
from bot.picture import objectives
from bot.picture.picture import Picture
from bot.rules.war.meetings import FIRST_JUMP

FIRST_LEG = 72  # MU
LEG = 36
LANE = 60  # MU that a fleet at the planet first goes up the lane that it faces, to catch an enemy that turns back
ARRIVED = 14
COVER_RANGE = 48  # MU that a fleet will go to hide in clutter
PICKET = 18  # MU in front of a zone that it guards


def waypoint(picture: Picture, notes: Notes, foes: list[Foe]) -> complex:
    """Where the enemy was last heading, or may be expected, and then a spiral outward from there."""
    own = ships(picture)
    here, home = centre(own), objectives.enemy_home(picture)
    if foes:
        notes.waypoint, notes.legs = spot(nearest(foes, here, 1)[0].path[-1].at), 0
        notes.last_contact = picture.board.turn
    if picture.board.system:
        return _in_a_meeting(picture, notes, foes)
    if notes.waypoint is None:
        notes.waypoint = spot(place(home) if home else here + FIRST_LEG * BOWS[own[0].bow])
    goal = complex(*notes.waypoint)
    if zones := objectives.zones_to_guard(picture):
        zone = min(map(place, zones), key=lambda zone: abs(zone - goal))
        return zone + (goal - zone) * PICKET / max(PICKET, abs(goal - zone))
    if held := objectives.zone_to_hold(picture):
        return place(held)
    if objectives.wins_by_waiting(picture):
        return _cover(picture, here)
    if not foes and abs(goal - here) < ARRIVED:
        notes.legs += 1
        goal += LEG * notes.legs * BOWS[(own[0].bow + 4) % 12]
        notes.waypoint = spot(goal)
    return goal


def _cover(picture: Picture, here: complex) -> complex:
    """Where a fleet waits that wins by not being found: in the nearest clutter, or else where it is."""
    zones = (zone for zone in picture.board.zones if zone.penalty and not picture.rules.has_pools)
    near = [place(zone) for zone in zones if abs(place(zone) - here) <= zone.radius + COVER_RANGE]
    return min(near, key=lambda at: abs(at - here), default=here)


def _in_a_meeting(picture: Picture, notes: Notes, foes: list[Foe]) -> complex:
    """It looks for the enemy only while that enemy cannot yet have jumped, and is otherwise bound for the planet."""
    own = stances.staying(picture, notes)
    is_a_rout = picture.board.turn < FIRST_JUMP and bool(foes) and all(foe.is_fleeing for foe in foes)
    can_chase = any(battery_of(picture, ship).peak or ship.working("hangar") for ship in own)
    notes.is_homing |= bool(own) and (not can_chase or (not is_a_rout and planet.is_due(picture, own)))
    if picture.board.turn == 1 and notes.waypoint is None and own and abs(centre(own) - planet.CENTRE) < ARRIVED:
        notes.waypoint = spot(planet.CENTRE + LANE * BOWS[own[0].bow])
    if notes.is_homing or notes.waypoint is None or picture.board.turn > FIRST_JUMP:
        return planet.CENTRE
    return complex(*notes.waypoint)
