"""What autocomplete offers a player: the value, and how it is shown."""

from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.render.player.contacts import level

Offers = dict[str, str]


def ships(fleet: Fleet) -> Offers:
    """Those that the caller can give orders to, first."""
    own = [(not p.commands(ship), ship) for p in fleet.unfinished for ship in p.force.afloat]
    return {ship.name: ship.name for _, ship in sorted(own, key=lambda pair: pair[0])}


def every_ship(fleet: Fleet) -> Offers:
    return {ship.name: ship.name for ship in fleet.ships}


def flagships(fleet: Fleet) -> Offers:
    names = [p.force.by_id()[net.flagship].name for p in fleet.unfinished for net in p.force.live_nets]
    return {name: name for name in names}


def contacts(picture: Picture) -> Offers:
    ordered = sorted(picture.force.contacts.values(), key=lambda contact: (not contact.fresh, contact.label))
    return {contact.label: f"{contact.label} · {level(contact)}" for contact in ordered}


def zones(picture: Picture) -> Offers:
    return {zone.name: zone.name for zone in picture.board.zones}


def places(picture: Picture) -> Offers:
    return contacts(picture) | {ship.name: ship.name for ship in picture.force.ships} | zones(picture)
