"""The levels `drill` and `charge`: always active, and firing all that bears."""

from collections.abc import Iterator

from bot.computer import fighters, guns
from bot.computer.legal import can_thrust, free_ships, if_legal
from bot.model.orders import Move, Order, Scan, SetEmissions
from bot.model.ship import WrittenOrders
from bot.picture import pools
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.movement import cinematic, sharpest_turn
from bot.rules.space import course_of, range_between


def orders(fleet: Fleet, picture: Picture, *, steers: bool) -> Iterator[Order]:
    yield from _stay_active(picture)
    yield from guns.all_that_bears(picture)
    yield from fighters.orders(fleet, picture)
    if steers:
        yield from _steer(picture)


def _stay_active(picture: Picture) -> Iterator[Order]:
    lookouts = [ship for ship in free_ships(picture) if ship.can_look]
    for ship in lookouts:
        if not ship.emissions.active:
            yield SetEmissions(ship=ship.name, switches={"active": True})
    if picture.board.sealed or not lookouts:
        return
    if picture.rules.has_pools:
        yield from if_legal(pools.check_scan, picture, Scan(mode="active"))
    elif not all(ship.is_active for ship in lookouts):
        yield Scan(mode="active")


def _steer(picture: Picture) -> Iterator[Order]:
    contacts = [contact for contact in picture.force.contacts.values() if not contact.destroyed]
    for ship in filter(can_thrust, free_ships(picture)) if contacts else ():
        nearest = min(contacts, key=lambda contact: (not contact.fresh, range_between(ship, contact)))
        course = course_of(nearest.x - ship.x, nearest.y - ship.y)
        if picture.board.settings.movement == "vector":
            plot = autopilot.fly(ship, WrittenOrders("", ship.motion.velocity, course=course), "vector")
        else:
            points, most = round((course - ship.motion.course + 6) % 12 - 6), sharpest_turn(ship)
            plot = cinematic(ship, max(-most, min(most, points)), 0)
        if plot.order:
            yield Move(ship=ship.name, order=plot.order)
