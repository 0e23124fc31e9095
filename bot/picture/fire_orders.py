"""From `/fire`, with any of its parts left out, to the weapons that it gives orders to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from bot.basics.errors import Illegal
from bot.model.contact import Contact, label_in
from bot.model.design import System
from bot.model.orders import Fire
from bot.model.ship import Ship
from bot.model.weapon_text import read_mount
from bot.model.weapons import WeaponKind
from bot.picture.fire_plan import can_take, direct_targets, endangered, plan, unordered
from bot.picture.gunnery import Firing, LineOfFire, fire_controls, guns, salvos_left, singular
from bot.picture.picture import Picture
from bot.picture.places import place_meant
from bot.rules.space import Spot, range_between


def weapons_named(ship: Ship, typed: str) -> list[System]:
    """One weapon by its id, or all of a type, of a kind such as `missile`, or of a family such as `salvo`."""
    wanted, mounts = singular(typed), ship.design.mounts
    if wanted in get_args(WeaponKind):
        return [system for system in mounts if system.type.kind == wanted]
    if found := ship.systems_named(typed):
        return [system for system in found if system in mounts]
    with suppress(Illegal):
        if found := ship.systems_named(read_mount(typed).text):
            return [system for system in found if system in mounts]
    return [gun for gun in guns(ship) if wanted.isalpha() and wanted in gun.type.name.split("-")]


def _chosen(ship: Ship, order: Fire) -> list[System]:
    if ship.flight:
        raise Illegal("groups_fly_missions", ship=ship.name)
    if order.weapon is not None:
        named = weapons_named(ship, order.weapon)
        if not named:
            raise Illegal("no_such_weapon", ship=ship.name, typed=order.weapon, names=[s.id for s in guns(ship)])
        if not any(system.type.kind for system in named):
            raise Illegal("not_a_gun", weapon=named[0].text, system=named[0].kind)
        systems = [system for system in named if system.type.kind]
    else:
        systems = [one for one in guns(ship) if one.type.is_aimed_at_a_point] if order.aim else unordered(ship)
    if order.aim and not any(system.type.is_aimed_at_a_point for system in systems):
        raise Illegal("aim_is_for_missiles", ship=ship.name)
    if not systems:
        raise Illegal("nothing_left_to_fire", ship=ship.name, armed=bool(guns(ship)), ordered=bool(ship.orders.fire))
    return systems


def _by_one_ship(picture: Picture, ship: Ship, contact: Contact, order: Fire, point: Spot | None) -> list[Firing]:
    line, systems = LineOfFire(picture, ship, contact, point), _chosen(ship, order)
    firings = line.firings(systems)
    if not firings:
        fault = line.firing(max(systems, key=lambda system: (ship.works(system.id), system.type.reach)))
        assert isinstance(fault, Illegal)
        raise fault
    if order.weapon is None and not (firings := [one for one in firings if not endangered(picture, one)]):
        raise Illegal("bolt_would_hit_friends", ship=ship.name)
    others = direct_targets(ship, [firing.system for firing in firings]) - {contact.label}
    if not can_take(picture, ship, {*others, contact.label}) and any(firing.point is None for firing in firings):
        raise Illegal("too_many_targets", ship=ship.name, most=fire_controls(picture, ship), labels=sorted(others))
    if not (firings := _loaded(ship, firings)):
        raise Illegal("salvos_all_ordered", ship=ship.name)
    return firings


def _loaded(ship: Ship, firings: Sequence[Firing]) -> list[Firing]:
    """The firings, less any launcher for which the ship's other orders leave no salvo."""
    given = [firing.system for firing in firings if firing.system.type.uses_a_magazine]
    others = [s for s in guns(ship) if s.type.uses_a_magazine and s.id in ship.orders.fire and s not in given]
    empty = given[max(0, salvos_left(ship) - len(others)) :]
    return [firing for firing in firings if firing.system not in empty]


def _free_to_fire(picture: Picture, ship: Ship, contact: Contact) -> list[Firing]:
    bearing = LineOfFire(picture, ship, contact).firings(one for one in guns(ship) if one.id not in ship.orders.fire)
    has_control = can_take(picture, ship, {*direct_targets(ship), contact.label})
    return _loaded(ship, [firing for firing in bearing if firing.point or has_control])


def check(picture: Picture, order: Fire) -> list[Firing]:
    """Ships that are named must all be able to fire. Otherwise those that can, do."""
    picture.board.require_running()
    ships = picture.several(order.ship)
    if order.target is None:
        if order.weapon or order.aim:
            raise Illegal("fire_needs_a_target")
        if planned := plan(picture, ships):
            return planned
        raise Illegal("nothing_to_plan", ordered=any(ship.orders.fire for ship in ships))
    contact, point = picture.target(order.target), place_meant(picture, order.aim) if order.aim else None
    firings, faults = list[Firing](), list[tuple[Ship, Illegal]]()
    for ship in ships:
        try:
            firings += _by_one_ship(picture, ship, contact, order, point)
        except Illegal as why:
            faults.append((ship, why))
    if firings and (picture.means_all(order.ship) or not faults):
        return firings
    if not faults:
        raise Illegal("nothing_to_plan", ordered=False)
    _, fault = min(faults, key=lambda one: (one[1].reason == "no_such_weapon", range_between(one[0], contact)))
    # This is a generator, so that the list is made only if the refusal is shown. A menu may meet hundreds of refusals.
    can = ((own.name, one.system.id) for own in picture.several(None) for one in _free_to_fire(picture, own, contact))
    raise Illegal("cannot_fire", why=fault, label=contact.label, can=can, by_several=len(ships) > 1)


def to_withdraw(picture: Picture, order: Fire) -> list[tuple[Ship, System]]:
    picture.board.require_running()
    label = order.target and label_in(order.target)
    found = [
        (ship, system)
        for ship in picture.several(order.ship)
        for system in (weapons_named(ship, order.weapon) if order.weapon else guns(ship))
        if (aim := ship.orders.fire.get(system.id)) and label in (None, aim.label)
    ]
    if not found:
        raise Illegal("no_fire_to_withdraw")
    return found
