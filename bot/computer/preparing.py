"""Before the start: deployment, and the written orders that a battle may require."""

import math
from collections.abc import Iterator

from bot.computer.geometry import as_text, place, spot, step
from bot.computer.legal import free_ships
from bot.model.orders import Deploy, Order, Placement, WriteOrders
from bot.model.ship import Ship
from bot.picture import deployment
from bot.picture.fleet import Fleet
from bot.picture.objectives import landmark
from bot.picture.picture import Picture
from bot.rules.space import bearing

VELOCITY = 8
WRITTEN_TURNS = 8  # after which it takes over, even with no contact


def orders(fleet: Fleet, picture: Picture) -> Iterator[Order]:
    yield from _deploy(fleet, picture)
    if picture.board.settings.written_orders == "required":
        goal = landmark(picture)
        for ship in free_ships(picture):
            toward = as_text(place(goal)) if goal else f"course {ship.bow}"
            velocity = ship.motion.velocity or VELOCITY
            yield WriteOrders(ship=ship.name, toward=toward, velocity=velocity, until_turn=WRITTEN_TURNS)


def _pick(fleet: Fleet, picture: Picture) -> Iterator[Ship]:
    """The dearest ships that the battle's points allow."""
    board, left = picture.board, picture.board.points or math.inf
    for ship in sorted(fleet.reserve.ships, key=lambda ship: -ship.design.value):
        if not ship.destroyed and ship.design.value <= left and not (board.rolled and deployment.without_hulls([ship])):
            left -= ship.design.value
            yield ship


def _deploy(fleet: Fleet, picture: Picture) -> Iterator[Order]:
    """Once only, so that a referee can take ships off again."""
    board, force = picture.board, picture.force
    zone = next((zone for zone in board.zones if zone.side == picture.side), None)
    if zone is None or force.ships or "deployed" in force.notes or not board.admits(picture.side):
        return
    if not (picked := list(_pick(fleet, picture))):
        return
    force.notes["deployed"] = True
    goal = landmark(picture)
    course = bearing(zone, goal) if goal else 12
    abreast = step(course + 3, min(deployment.SPACING, 2 * zone.radius / len(picked)))
    for index, ship in enumerate(picked):
        x, y = spot(place(zone) + abreast * (index - (len(picked) - 1) / 2))
        yield Deploy(where=Placement(x=x, y=y, course=course, velocity=VELOCITY), ships=ship.name)
