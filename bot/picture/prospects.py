"""What is still worth a side's doing this turn."""

from bot.basics.errors import Illegal
from bot.model.contact import Contact
from bot.model.orders import Scan
from bot.model.ship import Ship
from bot.picture import fire_plan, pools
from bot.picture.declared_fire import band_to_fire_at
from bot.picture.gunnery import each_shot_at, guns
from bot.picture.picture import Picture
from bot.rules.space import band

_USUAL_REACH = 48  # A weapon that Bogey does not roll is taken to reach this many MU, as few reach further.


def _reaches(picture: Picture, ship: Ship, contact: Contact) -> bool:
    lock = contact.lock_of(ship)
    reach = max((system.type.reach or _USUAL_REACH for system in guns(ship)), default=_USUAL_REACH)
    return lock is not None and band_to_fire_at(picture, ship, contact, lock) <= band(reach)


def _can_fire(picture: Picture, ship: Ship, contact: Contact) -> bool:
    if not picture.board.rolled:
        return not contact.destroyed and _reaches(picture, ship, contact)
    return any(each_shot_at(picture, ship, contact))


def may_fire(picture: Picture, contact: Contact) -> list[Ship]:
    return [ship for ship in picture.force.afloat if _can_fire(picture, ship, contact)]


def live_contacts(picture: Picture) -> list[Contact]:
    return [contact for contact in picture.force.contacts.values() if contact.is_live and not contact.part_of]


def has_fire_to_order(picture: Picture) -> bool:
    fired = {shot.ship for shot in picture.force.shots}
    own = [ship for ship in picture.force.afloat if picture.commands(ship)]
    if any(ship.orders.fire and fire_plan.options(picture, ship) for ship in own):
        return True
    idle = [ship for ship in own if not ship.orders.fire and ship.id not in fired]
    return any(_can_fire(picture, ship, contact) for contact in live_contacts(picture) for ship in idle)


def free_ships(picture: Picture) -> list[Ship]:
    return [ship for ship in picture.force.afloat if picture.commands(ship) and not picture.is_bound(ship)]


def can_move(picture: Picture) -> bool:
    steered = (ship for ship in free_ships(picture) if not (ship.flight and picture.board.rolled))
    return any(ship.usable_thrust and not (ship.orders.withdraw or ship.orders.launches) for ship in steered)


def can_go_active(picture: Picture) -> bool:
    """Whether some ship could still make an active scan. This is only asked under the signature rules."""
    lookers = (ship for ship in free_ships(picture) if ship.can_look)
    return any(not (pools.will_be_active(picture.force, s) if picture.board.sealed else s.is_active) for s in lookers)


def can_spend(picture: Picture, target: str | None = None) -> bool:
    """Whether some pool has the points for a sweep, or for an attempt at that contact."""
    try:
        return bool(pools.check_scan(picture, Scan(target=target)))
    except Illegal:
        return False
