"""Fire: filed for Bogey to roll, or declared for the referee to settle."""

from collections.abc import Iterable

from bot.engine.battle.declared_fire import report
from bot.engine.battle.events import CallForReferee
from bot.engine.battle.table import Table
from bot.model.orders import Fire
from bot.model.ship_parts import Aim
from bot.picture import declared_fire, fire_orders
from bot.picture.gunnery import Firing
from bot.picture.picture import Picture
from bot.picture.receipts import Aimed, Done


def fire(_table: Table, picture: Picture, order: Fire) -> Done | Aimed:
    picture.board.require_running()
    if picture.board.rolled:
        return _order_weapons(picture, order)
    if order.withdraw:
        shot = declared_fire.check_withdrawal(picture, order)
        picture.force.shots.remove(shot)
        return Done(picture, shots=[shot])
    standing, shot = declared_fire.declared(picture, order), declared_fire.check_fire(picture, order)
    if standing is None:
        picture.force.shots.append(shot)
    return Done(picture, shots=[standing or shot])


def call_referees(table: Table, picture: Picture) -> None:
    """In live pace declared fire reaches them at once, in one message for the whole order."""
    if not (picture.board.sealed or picture.board.rolled) and any(not shot.reported for shot in picture.force.shots):
        battle = table.battle
        table.emit(CallForReferee("fire", battle, report(battle)))


def _order_weapons(picture: Picture, order: Fire) -> Aimed:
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
