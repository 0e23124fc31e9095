"""The levels `drill` and `charge`: always active, and firing all that bears."""

from collections.abc import Iterator

from bot.computer import fighters, plain_fire
from bot.computer.foes import USUAL_VELOCITY
from bot.computer.geometry import course, place, points_to_turn
from bot.computer.legal import can_thrust, free_ships, if_legal
from bot.model.orders import Move, Order, Scan, SetEmissions
from bot.model.ship_parts import WrittenOrders
from bot.picture import pools
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.movement import cinematic, sharpest_turn
from bot.rules.space import range_between


def orders(picture: Picture, *, steers: bool) -> Iterator[Order]:
    yield from _stay_active(picture)
    yield from plain_fire.all_that_bears(picture)
    yield from fighters.orders(
        picture, lambda ship: next(iter(plain_fire.nearest_targets(picture, ship)), None), is_captain=False
    )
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
        offset = place(nearest) - place(ship)
        if picture.board.settings.movement == "vector":
            # A ship that kept only its present velocity would stop for good as it turned about.
            velocity = max(ship.motion.velocity, USUAL_VELOCITY)
            plot = autopilot.fly(ship, WrittenOrders("", velocity, course=course(offset)), "vector")
        else:
            plot = cinematic(ship, points_to_turn(ship.motion.course, offset, sharpest_turn(ship)), 0)
        if plot.order:
            yield Move(ship=ship.name, order=plot.order)
