"""Launches that are put on the table at once, and taking a launch back."""

from bot.engine.battle.events import LaunchSeen
from bot.engine.battle.leaving import take_off
from bot.engine.battle.reporting import show_arrivals
from bot.engine.battle.table import Table
from bot.model.orders import Launch, Recall
from bot.picture.launches import check_launch, check_recall
from bot.picture.picture import Picture
from bot.picture.receipts import Done


def launch(table: Table, picture: Picture, order: Launch) -> Done:
    ship, launched = check_launch(picture, order)
    ship.launches += 1
    ship.has_launched_decoy |= order.kind == "decoy"
    picture.force.ships.append(launched)
    battle = table.battle
    battle.departed.pop(launched.id, None)  # if it was launched before, and taken back
    table.emit(LaunchSeen(battle, ship, launched))
    show_arrivals(table, [launched])
    return Done(picture, [launched])


def recall(table: Table, picture: Picture, order: Recall) -> Done:
    ship, launched, hangars = check_recall(picture, order)
    battle = table.battle
    for one in launched:
        take_off(battle, one)
        table.emit(LaunchSeen(battle, ship, one, taken_back=True))
        ship.launches -= 1
        ship.has_launched_decoy &= one.kind != "decoy"
    for hangar in hangars:
        del ship.orders.launches[hangar]
    if ship.flight:
        ship.flight.mission = None
    return Done(picture, [ship], withdrawn=len(launched) + len(hangars))
