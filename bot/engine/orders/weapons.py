"""Fire and launches."""

from bot.engine.events import CallForReferee, LaunchSeen
from bot.engine.fire import report
from bot.engine.leaving import take_off
from bot.engine.orders import fighting
from bot.engine.placing import show_arrivals
from bot.engine.world import World
from bot.model.campaign import Seat
from bot.model.orders import Fire, Launch, Recall
from bot.picture import weapons
from bot.picture.picture import Picture
from bot.picture.receipts import Aimed, Done


def fire(_world: World, picture: Picture, order: Fire) -> Done | Aimed:
    picture.board.require_running()
    if picture.board.rolled:
        return fighting.fire(picture, order)
    if order.withdraw:
        shot = weapons.check_withdrawal(picture, order)
        picture.force.shots.remove(shot)
        return Done(picture, shots=[shot])
    standing, shot = weapons.declared(picture, order), weapons.check_fire(picture, order)
    if standing is None:
        picture.force.shots.append(shot)
    return Done(picture, shots=[standing or shot])


def call_referees(world: World, picture: Picture) -> None:
    """In live pace declared fire reaches them at once, in one message for the whole order."""
    if not (picture.board.sealed or picture.board.rolled) and any(not shot.reported for shot in picture.force.shots):
        battle = world.battle_of(picture)
        world.emit(CallForReferee("fire", battle, report(battle)))


def launch(world: World, picture: Picture, order: Launch) -> Done:
    ship, launched = weapons.check_launch(world.fleet(Seat(picture.side)), picture, order)
    ship.launches += 1
    ship.has_launched_decoy |= order.kind == "decoy"
    picture.force.ships.append(launched)
    battle = world.battle_of(picture)
    battle.departed.pop(launched.id, None)  # if it was launched before, and taken back
    world.emit(LaunchSeen(battle, ship, launched))
    show_arrivals(world, battle, [launched])
    return Done(picture, [launched])


def recall(world: World, picture: Picture, order: Recall) -> Done:
    ship, launched, hangars = weapons.check_recall(picture, order)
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
