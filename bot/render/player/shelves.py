"""The designs that a side can buy: a shelf for each navy of the catalogue, and one for its own."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import counted, nearest, quote
from bot.catalogue import navies
from bot.model.design import Design
from bot.model.fleet_orders import BuyShips
from bot.model.navy import Navy
from bot.model.ship import Ship
from bot.picture.fleet import Fleet
from bot.render.player.suggestions import Offers
from bot.rules.shipbuilding.legality import unstated_value

OWN = "Your side's designs"


def _mark(*names: str) -> str:
    """Stands for a shelf or a design in a button's id, which has no room for its name."""
    return hashlib.blake2b(fold("/".join(names)).encode(), digest_size=6).hexdigest()


class Listing(NamedTuple):
    shelf: str
    name: str
    design: Design
    role: str = ""

    @property
    def mark(self) -> str:
        return _mark(self.shelf, self.name)

    @property
    def shelf_mark(self) -> str:
        return _mark(self.shelf)

    @property
    def sample(self) -> Ship:
        """An undamaged ship of the design, to draw its sheet."""
        return Ship("", "", self.name, "ship", self.design)

    def order(self, count: int = 1, name: str | None = None) -> BuyShips:
        """Unless the design states other points, its ships state none, so their value follows any later change."""
        points = None if self.design.points == unstated_value(self.design) else self.design.points
        return BuyShips(design=self.name, fields=self.design.to_fields() | {"points": points}, count=count, name=name)


class Shelf(NamedTuple):
    name: str
    listings: list[Listing]
    navy: Navy | None = None

    @property
    def mark(self) -> str:
        return _mark(self.name)


def own_shelf(fleet: Fleet) -> Shelf:
    return Shelf(OWN, [Listing(OWN, name, design) for name, design in fleet.reserve.designs.items()])


def shelves(fleet: Fleet) -> list[Shelf]:
    catalogue = [
        Shelf(navy.name, [Listing(navy.name, one.name, one.design, one.role) for one in navy.classes], navy)
        for navy in navies()
    ]
    return [*catalogue, own_shelf(fleet)]


def _every_listing(fleet: Fleet) -> Iterator[Listing]:
    """The side's own come first, so that a typed name means its own design where the catalogue has a namesake."""
    *catalogue, own = shelves(fleet)
    return (listing for shelf in (own, *catalogue) for listing in shelf.listings)


def _as_offered(listing: Listing) -> str:
    return f"{listing.name} · {counted(listing.design.value, 'point')} · {listing.shelf}"


def named(typed: str, fleet: Fleet) -> Listing:
    """A pasted suggestion has the design's price and shelf after its name."""
    listings = list(_every_listing(fleet))
    if found := next((one for one in listings if fold(typed) in (fold(one.name), fold(_as_offered(one)))), None):
        return found
    hint = nearest(typed, (one.name for one in listings))
    raise Refusal(f"There is no design called {quote(typed)}.{hint} `/fleet buy` with no options shows them all.")


def marked(mark: str, fleet: Fleet) -> tuple[Shelf, Listing | None]:
    """What a panel has open. With no mark, that is the first navy."""
    for shelf in shelves(fleet):
        listing = next((one for one in shelf.listings if one.mark == mark), None)
        if listing or mark in ("", shelf.mark):
            return shelf, listing
    raise Refusal("Your side no longer has that design. `/fleet buy` shows what you can buy.")


def shelf_mark(mark: str, fleet: Fleet) -> str:
    return marked(mark, fleet)[0].mark


def offers(fleet: Fleet) -> Offers:
    found: Offers = {}
    for listing in _every_listing(fleet):
        found.setdefault(listing.name, _as_offered(listing))
    return found


def own_offers(fleet: Fleet) -> Offers:
    return {name: name for name in fleet.reserve.designs}
