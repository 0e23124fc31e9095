"""Fire that the referee settles."""

from typing import get_args

from bot.basics.errors import Illegal
from bot.model.contact import Contact
from bot.model.force import Shot
from bot.model.orders import Fire
from bot.model.results import Result
from bot.model.ship import Ship
from bot.model.weapons import WeaponKind
from bot.picture.gunnery import singular
from bot.picture.picture import Picture
from bot.rules.space import band, range_between

_OTHER_NAMES: dict[str, WeaponKind] = {"salvo": "missile", "bolt": "plasma"}


def band_to_fire_at(picture: Picture, ship: Ship, contact: Contact, lock: Result) -> int:
    return max(1, band(range_between(ship, contact)) + picture.rules.band_shift.get(lock, 0))


def _parts(picture: Picture, order: Fire) -> tuple[Ship, str, WeaponKind]:
    if order.ship is None or order.target is None or order.weapon is None or order.aim:
        raise Illegal("declare_fire_in_full")
    kinds: dict[str, WeaponKind] = {kind: kind for kind in get_args(WeaponKind)}
    kind = (kinds | _OTHER_NAMES).get(singular(order.weapon))
    if kind is None:
        raise Illegal("unknown_weapon_kind", typed=order.weapon, names=list(kinds))
    return picture.commanded(order.ship), order.target, kind


def declared(picture: Picture, order: Fire) -> Shot | None:
    ship, target, weapon = _parts(picture, order)
    wanted = (ship.id, picture.contact(target).label, weapon)
    return next((shot for shot in picture.force.shots if (shot.ship, shot.target, shot.weapon) == wanted), None)


def check_fire(picture: Picture, order: Fire) -> Shot:
    ship, target, weapon = _parts(picture, order)
    contact = picture.target(target)
    if not contact.fresh:
        raise Illegal("contact_stale", label=contact.label, seen=contact.seen)
    needs_no_lock = weapon == "missile" and not picture.rules.missiles_need_a_lock
    lock = contact.lock_of(ship) or ("bogey" if needs_no_lock else None)
    if lock is None:
        others = [other.name for other in picture.shooters(contact)]
        raise Illegal("no_lock", ship=ship.name, label=contact.label, others=others, pools=picture.rules.has_pools)
    distance = range_between(ship, contact)
    return Shot(ship.id, contact.label, weapon, distance, band_to_fire_at(picture, ship, contact, lock))


def check_withdrawal(picture: Picture, order: Fire) -> Shot:
    shot = declared(picture, order)
    if shot is None:
        ship, target, weapon = _parts(picture, order)
        raise Illegal("no_such_shot", ship=ship.name, weapon=weapon, label=picture.contact(target).label)
    if shot.reported:
        raise Illegal("shot_has_reached_referee")
    return shot
