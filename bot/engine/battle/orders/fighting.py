"""Fighters, damage control and withdrawal, where Bogey rolls the fight. All are filed for the close."""

from bot.basics.names import fold
from bot.engine.battle.table import Table
from bot.model.orders import Fighters, Repair, Withdraw
from bot.picture import flights, survival
from bot.picture.picture import Picture
from bot.picture.receipts import Done, Tasked


def fighters(_table: Table, picture: Picture, order: Fighters) -> Tasked:
    tasking = flights.check(picture, order)
    elsewhere = [name for name in picture.names_elsewhere if " flight " in fold(name)]
    for group in tasking.groups:
        assert group.flight is not None
        group.flight.mission = tasking.mission
    for ship, hangar in tasking.hangars:
        if order.mission == "land":
            del ship.orders.launches[hangar.id]
        else:
            ship.orders.launches[hangar.id], ship.orders.names_elsewhere = tasking.mission, elsewhere
    return Tasked(picture, tasking)


def repair(_table: Table, picture: Picture, order: Repair) -> Done:
    ship, first = survival.check_repair(picture, order)
    ship.orders.repair_first = first
    return Done(picture, [ship])


def withdraw(_table: Table, picture: Picture, order: Withdraw) -> Done:
    ship = survival.check_withdraw(picture, order)
    ship.orders.withdraw = not order.cancel
    return Done(picture, [ship])
