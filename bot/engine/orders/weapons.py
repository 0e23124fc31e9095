"""Fire and launches."""

from bot.engine.events import CallForReferee, LaunchSeen
from bot.engine.fire import report
from bot.engine.orders import fighting
from bot.engine.placing import show_arrivals
from bot.engine.world import World
from bot.model.campaign import Seat
from bot.model.orders import Fire, Launch
from bot.picture import weapons
from bot.picture.picture import Picture
from bot.picture.receipts import Aimed, Done


def fire(world: World, picture: Picture, order: Fire) -> Done | Aimed:
    picture.board.require_running()
    if picture.board.rolled:
        return fighting.fire(picture, order)
    if order.withdraw:
        shot = weapons.check_withdrawal(picture, order)
        picture.force.shots.remove(shot)
        return Done(picture, shot=shot)
    standing, shot = weapons.declared(picture, order), weapons.check_fire(picture, order)
    if standing is None:
        picture.force.shots.append(shot)
        if not picture.board.sealed:
            battle = world.battle_of(picture)
            world.emit(CallForReferee("fire", battle, report(battle)))
    return Done(picture, shot=standing or shot)


def launch(world: World, picture: Picture, order: Launch) -> Done:
    ship, launched = weapons.check_launch(world.fleet(Seat(picture.side)), picture, order)
    ship.launches += 1
    ship.has_launched_decoy |= order.kind == "decoy"
    picture.force.ships.append(launched)
    battle = world.battle_of(picture)
    world.emit(LaunchSeen(battle, ship, launched))
    show_arrivals(world, battle, [launched])
    return Done(picture, [launched])
