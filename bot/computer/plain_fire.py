"""Plain fire: all that bears, or a declaration for the referee."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.computer.battery import has_no_sheet
from bot.computer.legal import if_legal, ships
from bot.model.contact import Contact
from bot.model.orders import Fire
from bot.model.ship import Ship
from bot.model.weapons import WeaponKind
from bot.picture import declared_fire, fire_orders, fire_plan, gunnery
from bot.picture.picture import Picture
from bot.rules.space import range_between

TARGETS_WEIGHED = 4
UNLISTED_REACH = 24  # MU, of the beams that a ship with no sheet is taken to have


def all_that_bears(picture: Picture) -> Iterator[Fire]:
    if not picture.board.rolled:
        yield from declare(picture)
        return
    yield from as_planned(picture, fire_plan.plan(picture, ships(picture)))
    for ship in ships(picture):
        limited = [one for one in gunnery.guns(ship) if one.type.method != "referee" and not one.type.is_reusable]
        for contact in nearest_targets(picture, ship) if limited else ():
            for firing in gunnery.LineOfFire(picture, ship, contact).firings(limited):
                yield from fire_weapon(picture, firing)


def as_planned(picture: Picture, planned: Sequence[gunnery.Firing]) -> Iterator[Fire]:
    """One order for all of a ship's weapons that bear on a target where the plan uses them all, else one for each."""
    for _, run in groupby(planned, lambda firing: (firing.ship.id, firing.contact.label)):
        firings = list(run)
        ship, contact = firings[0].ship, firings[0].contact
        if len(firings) == len(gunnery.LineOfFire(picture, ship, contact).firings(fire_plan.unordered(ship))):
            yield from if_legal(fire_orders.check, picture, Fire(ship=ship.name, target=contact.label))
        else:
            for firing in firings:
                yield from fire_weapon(picture, firing)


def fire_weapon(picture: Picture, firing: gunnery.Firing, aim: str | None = None) -> Iterator[Fire]:
    """An order for one weapon, unless that weapon has an order already."""
    if firing.system.id not in firing.ship.orders.fire:
        order = Fire(ship=firing.ship.name, target=firing.contact.label, weapon=firing.system.id, aim=aim)
        yield from if_legal(fire_orders.check, picture, order)


def nearest_targets(picture: Picture, ship: Ship) -> list[Contact]:
    live = (c for c in picture.force.contacts.values() if c.is_live and c.facts.get("kind", "ship") == "ship")
    return heapq.nsmallest(TARGETS_WEIGHED, live, key=lambda contact: range_between(ship, contact))


def declare(picture: Picture) -> Iterator[Fire]:
    """For the referee to settle: each kind of weapon at the nearest contact that it bears on."""
    for ship in ships(picture):
        targets: dict[WeaponKind | None, str] = {}
        for contact in (one for one in nearest_targets(picture, ship) if one.lock_of(ship)):
            kinds = [firing.system.type.kind for firing in gunnery.shots_at(picture, ship, contact)]
            if has_no_sheet(ship) and range_between(ship, contact) <= UNLISTED_REACH:
                kinds = ["beam"]
            targets = dict.fromkeys(kinds, contact.label) | targets
        for kind, label in targets.items():
            yield from if_legal(declared_fire.check_fire, picture, Fire(ship=ship.name, target=label, weapon=kind))
