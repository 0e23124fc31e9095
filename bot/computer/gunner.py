"""The captain's fire: gathered on what matters, with salvos led and single shots kept for a good chance."""

from collections import Counter
from collections.abc import Iterator

from bot.computer.foes import Foe
from bot.computer.geometry import as_text, spot
from bot.computer.helm import Brief
from bot.computer.legal import if_legal, ships
from bot.computer.plain_fire import fire_weapon
from bot.model.orders import Fire
from bot.model.ship import Ship
from bot.picture import fire_orders, fire_plan, gunnery
from bot.picture.gunnery import Firing, LineOfFire
from bot.picture.picture import Picture
from bot.rules.combat.flight import BLAST
from bot.rules.combat.means import mean_damage
from bot.rules.space import range_between

OVERKILL = 1.3  # times a target's hull, past which it has enough damage coming
GOOD_CHANCE = 0.6  # of the damage that it would do point-blank
SCRAPS = 0.1  # the worth of fire at what is not a ship, or at one that has enough coming


def orders(picture: Picture, foes: list[Foe], briefs: dict[str, Brief]) -> Iterator[Fire]:
    for ship in ships(picture):
        yield from _missiles(picture, ship, briefs[ship.id].foes)
    yield from _direct_fire(picture, {foe.contact.label: foe for foe in foes})
    for ship in ships(picture):
        yield from _single_shots(picture, ship, briefs[ship.id].foes)


def _missiles(picture: Picture, ship: Ship, foes: list[Foe]) -> Iterator[Fire]:
    launchers = [gun for gun in gunnery.guns(ship) if gun.type.is_aimed_at_a_point]
    for foe in (foe for foe in foes if launchers and (foe.contact.track or "course" in foe.contact.facts)):
        for firing in LineOfFire(picture, ship, foe.contact, spot(foe.next)).firings(launchers):
            if _is_safe(picture, firing):
                yield from fire_weapon(picture, firing, as_text(foe.next))


def _is_safe(picture: Picture, firing: Firing) -> bool:
    """A bolt must miss our fighters where they are now too, as they stay there if their target dies first."""
    if firing.point is None or firing.system.type.method != "bolt":
        return True
    near = [own for own in picture.force.afloat if own.flight and range_between(own, firing.point) <= BLAST]
    return all(own.kind == "decoy" for own in (*near, *fire_plan.endangered(picture, firing)))


def _direct_fire(picture: Picture, foes: dict[str, Foe]) -> Iterator[Fire]:
    offers = [(ship, fire_plan.options(picture, ship)) for ship in ships(picture)]
    possible, coming = Counter[str](), Counter[str]()
    for firings in (firings for _, own in offers for firings in own):
        possible[firings[0].contact.label] += round(_damage(firings))

    def worth(firings: list[Firing]) -> float:
        """More for a target that the side can take a large share of this turn."""
        label = firings[0].contact.label
        if (foe := foes.get(label)) is None or coming[label] > OVERKILL * foe.hull_left:
            return SCRAPS * _damage(firings)
        return _damage(firings) * foe.worth * (0.5 + min(1, (possible[label] + coming[label]) / foe.hull_left))

    for ship, own in offers:
        for firings in sorted(own, key=worth, reverse=True):
            free, label = [one for one in firings if one.system.id not in ship.orders.fire], firings[0].contact.label
            if any(one.point for one in free):  # a bolt that was held back, which an order for all would fire
                for firing in (one for one in free if not one.point):
                    yield from fire_weapon(picture, firing)
            elif free:
                yield from if_legal(fire_orders.check, picture, Fire(ship=ship.name, target=label))
            coming[label] += round(_damage([one for one in free if one.system.id in ship.orders.fire]))


def _damage(firings: list[Firing]) -> float:
    return sum(firing.expected for firing in firings)


def _single_shots(picture: Picture, ship: Ship, foes: list[Foe]) -> Iterator[Fire]:
    """A ship that is being hit uses them while it still has them."""
    guns = [gun for gun in gunnery.guns(ship) if gun.type.one_shot and not gun.type.is_aimed_at_a_point]
    for foe in foes if guns else ():
        for firing in LineOfFire(picture, ship, foe.contact).firings(guns):
            if ship.condition.hull_lost or firing.expected >= GOOD_CHANCE * mean_damage(firing.system.type, 0, 0):
                yield from fire_weapon(picture, firing)
