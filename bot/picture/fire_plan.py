"""The fire that Bogey proposes for weapons that have no order."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from bot.model.design import System
from bot.model.ship import Ship
from bot.picture.flights import foreseen
from bot.picture.gunnery import Firing, LineOfFire, fire_controls, guns, one_of_each
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.rules.combat.flight import BLAST
from bot.rules.space import BAND_WIDTH, range_between, spot_of

_TARGETS_WEIGHED = 6  # by each ship, for a plan
_WORTH = {"decoy": 0.05, "missile": 0.05, "fighters": 0.2}  # of a point of damage, next to one on a ship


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
    """Those that its orders put under direct fire."""
    direct = (one for one in guns(ship) if not one.type.is_aimed_at_a_point and one not in leaving_out)
    return {aim.label for system in direct if (aim := ship.orders.fire.get(system.id))}


def can_take(picture: Picture, ship: Ship, targets: Collection[str]) -> bool:
    most = fire_controls(picture, ship)
    return most is None or len(targets) <= most


def options(picture: Picture, ship: Ship) -> list[list[Firing]]:
    """For each of its nearest targets, ships first, its reusable weapons that bear and have no order."""
    if not (systems := unordered(ship)):
        return []
    reach, sorts = max(system.type.reach for system in systems) + BAND_WIDTH, one_of_each(picture, ship, systems)
    held = (c for c in picture.force.contacts.values() if c.is_held_by(ship) and c.is_live)
    near = ((c.facts.get("kind") in _WORTH, range_between(ship, c), c.label, c) for c in held)
    lines = (LineOfFire(picture, ship, contact) for _, distance, _, contact in sorted(near) if distance <= reach)
    lines = (line for line in lines if line.firings(sorts))
    bearing = ([one for one in line.firings(systems) if not endangered(picture, one)] for line in lines)
    targets = direct_targets(ship)
    takeable = (f for f in bearing if f and can_take(picture, ship, targets | {f[0].contact.label}))
    return list(islice(takeable, _TARGETS_WEIGHED))


def _worth(firings: Sequence[Firing]) -> float:
    return sum(one.expected * _WORTH.get(one.contact.facts.get("kind", "ship"), 1) for one in firings)


def plan(picture: Picture, ships: Sequence[Ship]) -> list[Firing]:
    """Orders for the reusable weapons that have none. Fire gathers on what the side as a whole can hurt most."""
    offers, gathered = [(ship, options(picture, ship)) for ship in ships], Counter[str]()
    for _, own in offers:
        gathered.update({firings[0].contact.label: round(100 * _worth(firings)) for firings in own})
    planned: list[Firing] = []
    for ship, own in offers:
        targets, used = direct_targets(ship), set[str]()
        for firings in sorted(own, key=lambda f: -_worth(f) * gathered[f[0].contact.label]):
            label, free = firings[0].contact.label, [one for one in firings if one.system.id not in used]
            if free and can_take(picture, ship, targets | {label}):
                targets.add(label)
                used.update(one.system.id for one in free)
                planned += free
    return planned
