"""What autocomplete offers a player: the value, and how it is shown."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from bot.basics.names import fold, split_names
from bot.model.weapons import WeaponKind
from bot.picture.fleet import Fleet
from bot.picture.gunnery import guns, why_silent
from bot.picture.picture import Picture
from bot.render.player.contacts import known_as, level
from bot.rules.combat.damage import is_repairable

Offers = dict[str, str]
USUAL = "usual"  # damage control's own order of jobs


class Typed(NamedTuple):
    """What a command has been given so far."""

    text: str  # in the option that is being typed
    battle: str | None
    ship: str | None


def ships(fleet: Fleet) -> Offers:
    """Those that the caller can give orders to, first."""
    own = [(not p.commands(ship), ship) for p in fleet.unfinished for ship in p.force.afloat]
    return {ship.name: ship.name for _, ship in sorted(own, key=lambda pair: pair[0])}


def squadrons(fleet: Fleet) -> Offers:
    return {name: name for name in fleet.reserve.squadrons}


def several(fleet: Fleet) -> Offers:
    """For an order: `all`, the squadrons that are in a battle, then the ships."""
    own = ships(fleet)
    present = {name: name for name in fleet.reserve.squadrons if any(p.squadron(name) for p in fleet.unfinished)}
    return ({"all": "all"} if len(own) > 1 else {}) | present | own


def goals(picture: Picture) -> Offers:
    labels, places = list(contacts(picture)), list(zones(picture))
    words = [
        "hold",
        "stop",
        *(f"toward {place}" for place in labels + places),
        *(f"away from {label}" for label in labels),
    ]
    return {goal: goal for goal in words}


def every_ship(fleet: Fleet) -> Offers:
    return {ship.name: ship.name for ship in fleet.ships}


def flagships(fleet: Fleet) -> Offers:
    names = [p.force.by_id()[net.flagship].name for p in fleet.unfinished for net in p.force.live_nets]
    return {name: name for name in names}


def contacts(picture: Picture) -> Offers:
    ordered = sorted(picture.force.contacts.values(), key=lambda contact: (not contact.fresh, contact.label))
    return {one.label: " · ".join(filter(None, [one.label, level(one), known_as(one)])) for one in ordered}


def zones(picture: Picture) -> Offers:
    return {zone.name: zone.name for zone in picture.board.zones}


def places(picture: Picture) -> Offers:
    return contacts(picture) | {ship.name: ship.name for ship in picture.force.ships} | zones(picture)


def weapons(picture: Picture, ship: str | None) -> Offers:
    """Kinds, then types, then the weapons of the ship that is named."""
    if not picture.board.rolled:
        return {kind: kind for kind in get_args(WeaponKind)}
    own = [system for one in picture.several(ship) for system in guns(one) if not why_silent(picture, one, system)]
    kinds: Offers = {kind: f"{kind}: all of that kind" for system in own if (kind := system.type.kind)}
    return kinds | {name: name for system in own for name in (system.type.name, system.id if ship else "") if name}


def fighters(fleet: Fleet) -> Offers:
    own = [(p, ship) for p in fleet.unfinished for ship in p.force.afloat]
    carriers = {s.name: s.name for _, s in own if any(system.kind == "hangar" for system in s.design.mounts)}
    return (
        ({"all": "all"} if len(carriers) > 1 else {})
        | carriers
        | {s.name: f"{s.name} · {s.flight.craft} craft" for _, s in own if s.flight}
    )


def repairs(picture: Picture, ship: str | None) -> Offers:
    named = picture.several(ship)
    jobs = {one.id: one.id for own in named for one in own.design.systems if is_repairable(own, one)}
    return jobs | ({USUAL: USUAL} if any(own.orders.repair_first for own in named) else {})


def in_picture(offer: Callable[[Picture], Offers], asked: Typed, fleet: Fleet) -> Offers:
    return offer(fleet.picture(asked.battle, asked.ship))


def of_the_ship(offer: Callable[[Picture, str | None], Offers], asked: Typed, fleet: Fleet) -> Offers:
    return offer(fleet.picture(asked.battle, asked.ship), asked.ship)


def of_the_fleet(offer: Callable[[Fleet], Offers], _asked: Typed, fleet: Fleet) -> Offers:
    return offer(fleet)


def next_in_list(asked: Typed, fleet: Fleet) -> Offers:
    names = [ship.name for ship in fleet.ships if not ship.destroyed]
    done, comma, _ = asked.text.rpartition(",")
    chosen, lead = set(map(fold, split_names(done, names))), f"{done}{comma} ".lstrip()
    return {lead + name: lead + name for name in names if fold(name) not in chosen}


def one_or_several(asked: Typed, fleet: Fleet) -> Offers:
    return next_in_list(asked, fleet) | ships(fleet) if "," in asked.text else several(fleet)


def typed_or_goals(asked: Typed, fleet: Fleet) -> Offers:
    """What is typed comes first, so that a manoeuvre is never swapped for a goal that contains it."""
    return ({asked.text: asked.text} if asked.text.strip() else {}) | in_picture(goals, asked, fleet)


def every_zone(fleet: Fleet) -> Offers:
    return {zone.name: zone.name for one in fleet.pictures if one.board.status != "ended" for zone in one.board.zones}
