"""The captain's fire: the side's fire plan, with salvos aimed ahead and one-shot weapons kept for a good chance."""

from collections.abc import Iterator

from bot.computer.battery import is_loaded
from bot.computer.foes import Foe
from bot.computer.geometry import as_text, spot
from bot.computer.helm import Brief
from bot.computer.legal import ships
from bot.computer.plain_fire import as_planned, fire_weapon
from bot.model.orders import Fire
from bot.model.ship import Ship
from bot.picture import fire_plan, gunnery
from bot.picture.gunnery import Firing, LineOfFire
from bot.picture.picture import Picture
from bot.rules.combat.flight import BLAST
from bot.rules.combat.means import mean_damage
from bot.rules.space import range_between

GOOD_CHANCE = 0.45  # A one-shot weapon is fired once it can do this share of its point-blank damage.


def orders(picture: Picture, briefs: dict[str, Brief]) -> Iterator[Fire]:
    if not any(contact.is_live for contact in picture.force.contacts.values()):
        return
    own = ships(picture)
    for ship in own:
        yield from _missiles(picture, ship, briefs[ship.id].foes)
    yield from _the_plan(picture, own)
    for ship in own:
        yield from _single_shots(picture, ship, briefs[ship.id].foes)


def _the_plan(picture: Picture, own: list[Ship]) -> Iterator[Fire]:
    """A bolt that still has no order was held back as unsafe, and then the plan cannot be accepted whole."""
    if any(gun.type.method == "bolt" and gun.id not in ship.orders.fire for ship in own for gun in ship.design.mounts):
        yield from as_planned(picture, [firing for firing in fire_plan.plan(picture, own) if not firing.point])
    elif any(next(fire_plan.each_option(picture, ship), None) for ship in own):
        yield Fire()


def _missiles(picture: Picture, ship: Ship, foes: list[Foe]) -> Iterator[Fire]:
    if not (launchers := [gun for gun in gunnery.guns(ship) if gun.type.is_aimed_at_a_point and is_loaded(ship, gun)]):
        return
    reach = max(gun.type.reach for gun in launchers)
    near = (foe for foe in foes if range_between(ship, spot(foe.next)) <= reach)
    for foe in (foe for foe in near if foe.contact.track or "course" in foe.contact.facts):
        for firing in LineOfFire(picture, ship, foe.contact, spot(foe.next)).firings(launchers):
            if _is_safe(picture, firing):
                yield from fire_weapon(picture, firing, as_text(foe.next))


def _is_safe(picture: Picture, firing: Firing) -> bool:
    """A bolt must miss our fighters where they are now too, as they stay there if their target dies first."""
    if firing.point is None or firing.system.type.method != "bolt":
        return True
    near = [own for own in picture.force.afloat if own.flight and range_between(own, firing.point) <= BLAST]
    return all(own.kind == "decoy" for own in (*near, *fire_plan.endangered(picture, firing)))


def _single_shots(picture: Picture, ship: Ship, foes: list[Foe]) -> Iterator[Fire]:
    """A damaged ship fires its one-shot weapons at any chance, as it may soon lose them."""
    guns = [
        gun
        for gun in gunnery.guns(ship)
        if gun.type.one_shot and not gun.type.is_aimed_at_a_point and ship.left_in(gun)
    ]
    for foe in foes if guns else ():
        for firing in LineOfFire(picture, ship, foe.contact).firings(guns):
            if ship.condition.hull_lost or firing.expected >= GOOD_CHANCE * mean_damage(firing.system.type, 0, 0):
                yield from fire_weapon(picture, firing)
