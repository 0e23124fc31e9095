"""Orders for a fight that Bogey rolls. All are filed, and can be changed until the turn closes."""

from collections.abc import Iterable

from bot.engine.world import World
from bot.model.campaign import Seat
from bot.model.orders import Fighters, Fire, Repair, Withdraw
from bot.model.ship import Aim
from bot.names import fold
from bot.picture import fire_orders, flights, survival
from bot.picture.gunnery import Firing
from bot.picture.picture import Picture
from bot.picture.receipts import Aimed, Done, Tasked


def fire(picture: Picture, order: Fire) -> Aimed:
    if order.withdraw:
        withdrawn = fire_orders.to_withdraw(picture, order)
        for ship, system in withdrawn:
            del ship.orders.fire[system.id]
        return Aimed(picture, withdrawn=withdrawn)
    firings = fire_orders.check(picture, order)
    file_fire(firings, at_points=bool(order.aim))
    return Aimed(picture, firings)


def file_fire(firings: Iterable[Firing], *, at_points: bool = False) -> None:
    """Unless it is aimed at a point, a salvo or a bolt follows its contact until it is launched."""
    for ship, system, contact, _, point in firings:
        ship.orders.fire[system.id] = Aim(contact.label, (point.x, point.y) if point and at_points else None)


def fighters(world: World, picture: Picture, order: Fighters) -> Tasked:
    fleet, here = world.fleet(Seat(picture.side)), picture.force.by_id()
    tasking = flights.check(fleet, picture, order)
    elsewhere = [ship.name for ship in fleet.ships if ship.id not in here and " flight " in fold(ship.name)]
    for group in tasking.groups:
        assert group.flight is not None
        group.flight.mission = tasking.mission
    for ship, hangar in tasking.hangars:
        if order.mission == "land":
            del ship.orders.launches[hangar.id]
        else:
            ship.orders.launches[hangar.id], ship.orders.names_elsewhere = tasking.mission, elsewhere
    return Tasked(picture, tasking)


def repair(_world: World, picture: Picture, order: Repair) -> Done:
    ship, first = survival.check_repair(picture, order)
    ship.orders.repair_first = first
    return Done(picture, [ship])


def withdraw(_world: World, picture: Picture, order: Withdraw) -> Done:
    ship = survival.check_withdraw(picture, order)
    ship.orders.withdraw = not order.cancel
    return Done(picture, [ship])
