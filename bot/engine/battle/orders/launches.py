"""Launches that are put on the table at once, and taking a launch back."""

from bot.engine.battle.leaving import take_off
from bot.engine.campaign.placing import show_arrivals
from bot.engine.campaign.world import World
from bot.engine.events import LaunchSeen
from bot.model.orders import Launch, Recall
from bot.picture.launches import check_launch, check_recall
from bot.picture.picture import Picture
from bot.picture.receipts import Done


def launch(world: World, picture: Picture, order: Launch) -> Done:
    ship, launched = check_launch(picture, order)
    ship.launches += 1
    ship.has_launched_decoy |= order.kind == "decoy"
    picture.force.ships.append(launched)
    battle = world.battle_of(picture)
    battle.departed.pop(launched.id, None)  # if it was launched before, and taken back
    world.emit(LaunchSeen(battle, ship, launched))
    show_arrivals(world, battle, [launched])
    return Done(picture, [launched])


def recall(world: World, picture: Picture, order: Recall) -> Done:
    ship, launched, hangars = check_recall(picture, order)
    battle = world.battle_of(picture)
    for one in launched:
        take_off(battle, one)
        world.emit(LaunchSeen(battle, ship, one, taken_back=True))
        ship.launches -= 1
        ship.has_launched_decoy &= one.kind != "decoy"
    for hangar in hangars:
        del ship.orders.launches[hangar]
    if ship.flight:
        ship.flight.mission = None
    return Done(picture, [ship], withdrawn=len(launched) + len(hangars))
