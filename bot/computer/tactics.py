"""Each ship's part in the captain's plan: to fight, to escort, to keep away, or to run for a zone."""

from collections.abc import Iterator

from bot.computer import fighters, goals
from bot.computer.battery import battery_of
from bot.computer.foes import FORESIGHT, Foe, nearest
from bot.computer.geometry import centre, place, step
from bot.computer.helm import Brief, best_move
from bot.computer.legal import can_thrust, free_ships, ships
from bot.model.board import Zone
from bot.model.orders import Move
from bot.model.ship import Ship, WrittenOrders
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.space import BAND_WIDTH, range_between

FOES_WEIGHED = 4
CAUTION = 0.4
SHY = 3.0  # the caution of a ship that must survive, or that cannot fight
ASTERN = 8  # MU behind its target, where a ship is safe from it
SLACK = 6
LEASH = 42  # MU that a guard goes from its post to meet a contact
SAFE_RANGE = 48
RUNNING_VELOCITY = 14
OWN_SHIFT, FOE_SHIFT = -8, 4  # under the pool rules, as it spends its points on few targets


def briefs(picture: Picture, foes: list[Foe], waypoint: complex) -> dict[str, Brief]:
    """By ship id."""
    own = ships(picture)
    wards = [ship for ship in own if goals.is_ward(picture, ship)]
    post = _course_of(wards[0]) if wards else [waypoint] * (FORESIGHT + 1)
    is_tied = wards or goals.zones_to_guard(picture)
    if not any(goals.destination(picture, ward) for ward in wards):
        post = [waypoint] * (FORESIGHT + 1)
    quarry = [foe for foe in foes if not is_tied or abs(foe.path[-1][0] - post[-1]) <= LEASH]
    # A contact that has shown what it is cannot be a false one.
    target = nearest([foe for foe in quarry if foe.contact.facts] or quarry, centre(own), 1)
    station = [at - ASTERN * bow for at, bow in target[0].path] if target else post
    return {ship.id: _brief(picture, ship, foes, station) for ship in own}


def _course_of(ship: Ship) -> list[complex]:
    return [place(ship) + move * step(ship.motion.course, ship.motion.velocity) for move in range(FORESIGHT + 1)]


def _brief(picture: Picture, ship: Ship, foes: list[Foe], station: list[complex]) -> Brief:
    battery, near = battery_of(picture, ship), nearest(foes, place(ship), FOES_WEIGHED)
    brief = Brief(battery, near, CAUTION, station, SLACK)
    if picture.rules.has_pools:
        brief.own_shift, brief.foe_shift = OWN_SHIFT, FOE_SHIFT
    if not battery.peak or goals.is_hunted(picture, ship):
        brief.caution, brief.slack = SHY, 2 * BAND_WIDTH
        if near:
            away = (place(ship) - near[0].now) / (abs(place(ship) - near[0].now) or 1)
            brief.station, brief.slack = [at + SAFE_RANGE * away for at, _ in near[0].path], SLACK
    return brief


def moves(picture: Picture, briefs: dict[str, Brief]) -> Iterator[Move]:
    system = picture.board.settings.movement
    for ship in filter(can_thrust, free_ships(picture)):
        if way := goals.destination(picture, ship):
            order = _run(picture, ship, *way)
        elif fighters.is_recovering(picture, ship):
            order = ""
        else:
            order = best_move(ship, system, briefs[ship.id])
        if order != (ship.orders.move or ""):
            yield Move(ship=ship.name, order=order)


def _run(picture: Picture, ship: Ship, zone: Zone, within: float) -> str:
    """As fast as it can still steer into the zone, and fast enough to be there in time."""
    settings = picture.board.settings
    turns = max(1, settings.last_turn - picture.board.turn - 1) if settings.last_turn else None
    velocity = max(RUNNING_VELOCITY, 2 * within, range_between(ship, zone) / turns if turns else 0)
    orders = WrittenOrders("", velocity, (zone.x, zone.y), until_within=velocity / 2)
    return autopilot.fly(ship, orders, settings.movement).order
