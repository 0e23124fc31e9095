"""The fire that Bogey proposes for weapons that have no order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.model.design import System
from bot.model.ship import Ship
from bot.picture import targets
from bot.picture.flights import foreseen
from bot.picture.gunnery import Firing, LineOfFire, fire_controls, guns, lock_shift, one_of_each, ordered
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.rules.combat.flight import BLAST
from bot.rules.space import BAND_WIDTH, range_between, spot_of

OVERKILL = 1.3  # A target is probably dead once this many times its hull is aimed at it.
_SURPLUS_WORTH = 0.1  # Damage beyond that is worth this share of what it would be.
_TARGETS_WEIGHED = 6  # by each ship
_FEW_WEAPONS = 12


def unordered(ship: Ship) -> list[System]:
    return [system for system in guns(ship) if system.type.is_reusable and system.id not in ship.orders.fire]


def endangered(picture: Picture, firing: Firing) -> list[Ship]:
    """Own ships and groups that a bolt would catch, on their present orders."""
    if firing.point is None or firing.system.type.method != "bolt":
        return []
    ships = (ship for ship in picture.force.afloat if not ship.flight)
    near = (s for s in ships if range_between(s, firing.point) <= BLAST + s.motion.velocity + 2 * s.usable_thrust)
    ends = [(ship, spot_of(coming_move(picture, ship)[0].end)) for ship in near]
    ends += [(s if s.flight else replace(s, name=f"{s.name}'s fighters"), end) for s, end in foreseen(picture)]
    return [ship for ship, end in ends if range_between(end, firing.point) <= BLAST]


def direct_targets(ship: Ship, leaving_out: Collection[System] = ()) -> set[str]:
    """The labels of the contacts that the ship is ordered to fire at directly. Each takes a fire control."""
    if not ship.orders.fire:
        return set()
    direct = (one for one in guns(ship) if not one.type.is_aimed_at_a_point and one not in leaving_out)
    return {aim.label for system in direct if (aim := ship.orders.fire.get(system.id))}


def can_take(picture: Picture, ship: Ship, labels: Collection[str]) -> bool:
    """Whether the ship has the fire controls for that many targets."""
    most = fire_controls(picture, ship)
    return most is None or len(labels) <= most


def options(picture: Picture, ship: Ship) -> list[list[Firing]]:
    return list(islice(each_option(picture, ship), _TARGETS_WEIGHED))


def each_option(picture: Picture, ship: Ship) -> Iterator[list[Firing]]:
    """For each target, ships first and then the nearest, its reusable weapons that bear and have no order."""
    held = [c for c in picture.force.contacts.values() if c.is_live and c.is_held_by(ship)]
    if not (held and (systems := unordered(ship))):
        return
    reach, taken = max(system.type.reach for system in systems), direct_targets(ship)
    # A bolt is aimed at a point, which may be nearer than its contact.
    is_direct = all(system.type.is_direct for system in systems)
    # A ship with many weapons has few sorts, which show more quickly that none bears.
    sorts = one_of_each(picture, ship, systems) if len(systems) > _FEW_WEAPONS else None
    for _, distance, label, contact in sorted(
        (targets.is_known_to_be_no_ship(c), range_between(ship, c), c.label, c) for c in held
    ):
        nearest = distance + lock_shift(picture, ship, contact) if is_direct else distance - BAND_WIDTH
        if nearest > reach or not can_take(picture, ship, taken | {label}):
            continue
        line = LineOfFire(picture, ship, contact)
        if (sorts is None or line.firings(sorts)) and (
            bearing := [one for one in line.firings(systems) if not endangered(picture, one)]
        ):
            yield bearing


@dataclass(slots=True)
class _Target:
    worth: float  # of a point of damage
    hull: float  # the damage that would probably destroy it
    possible: float = 0  # the damage to expect if every weapon being planned that bears on it fired
    coming: float = 0  # the damage to expect from the fire that is ordered or planned so far

    @property
    def needs(self) -> float:
        """The damage still to be aimed at it before it is probably dead."""
        return max(0, OVERKILL * self.hull - self.coming)

    def value(self, damage: float) -> float:
        """Fire is worth more at a target that the side can destroy, or nearly, and little once that is likely."""
        useful, share = min(damage, self.needs), min(1, self.possible / self.hull)
        return self.worth * (useful * (0.5 + share) + _SURPLUS_WORTH * (damage - useful))


def plan(picture: Picture, ships: Sequence[Ship]) -> list[Firing]:
    """Orders for the reusable weapons that have none, for a player and for the computer alike.

    Fire gathers on what the side can hurt most, and moves on from a target that is probably dead.
    """
    offers = [(ship, options(picture, ship)) for ship in ships]
    weighed = _weighed(picture, [firings for _, own in offers for firings in own])
    return [firing for ship, own in offers for firing in _plan_for_one(picture, ship, own, weighed)]


def _damage(firings: Sequence[Firing]) -> float:
    return sum(firing.expected for firing in firings)


def _weighed(picture: Picture, offers: Sequence[Sequence[Firing]]) -> dict[str, _Target]:
    """By label. Salvos and bolts that are ordered do not count as coming, as they may well miss."""
    contacts = {firings[0].contact.label: firings[0].contact for firings in offers}
    weighed = {
        label: _Target(targets.worth(picture, contact), targets.likely_hull(picture, contact))
        for label, contact in contacts.items()
    }
    for firings in offers:
        weighed[firings[0].contact.label].possible += _damage(firings)
    for ship in (ship for ship in picture.force.afloat if weighed and ship.orders.fire):
        for firing in ordered(picture, ship):
            if not firing.point and (target := weighed.get(firing.contact.label)):
                target.possible += firing.expected
                target.coming += firing.expected
    return weighed


def _plan_for_one(
    picture: Picture, ship: Ship, offers: Sequence[Sequence[Firing]], weighed: Mapping[str, _Target]
) -> list[Firing]:
    """Adds the fire that it plans to what each target has coming."""
    left = {firings[0].contact.label: list(firings) for firings in offers}
    taken, planned = direct_targets(ship), list[Firing]()
    while left:
        label = max(left, key=lambda label: weighed[label].value(_damage(left[label])))
        elsewhere = [firing for other, firings in left.items() if other != label for firing in firings]
        chosen = _enough(left[label], weighed[label].needs, elsewhere)
        weighed[label].coming += _damage([firing for firing in chosen if not firing.point])
        planned += chosen
        taken.add(label)
        used = {firing.system.id for firing in chosen}
        left = {
            other: free
            for other, firings in left.items()
            if (free := [one for one in firings if one.system.id not in used])
            and can_take(picture, ship, taken | {other})
        }
    return planned


def _enough(firings: Sequence[Firing], needed: float, elsewhere: Sequence[Firing]) -> list[Firing]:
    """The weapons that it takes to do the damage needed, starting with those that are of least use elsewhere."""
    if not needed or not elsewhere:
        return list(firings)

    def best_elsewhere(firing: Firing) -> float:
        return max((other.expected for other in elsewhere if other.system is firing.system), default=0)

    chosen = []
    for firing in sorted(firings, key=best_elsewhere):
        if needed > 0:
            chosen.append(firing)
            needed -= firing.expected
    return chosen
