"""The designs that a side keeps, to buy ships of later."""

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign.world import World
from bot.model.campaign import Seat
from bot.model.fleet_orders import RemoveDesign, SaveDesigns
from bot.picture import pricing
from bot.picture.fleet import built
from bot.picture.shipyard import Filed


def save(world: World, seat: Seat, order: SaveDesigns) -> Filed:
    """A design is checked even where a ship would not be, as it is kept for games in which prices bind."""
    fleet, reserve = world.fleet(seat), world.reserve(seat.side)
    ships = [built(entry, seat.side) for entry in order.file.ships]
    new = {fold(ship.name): ship for ship in ships}
    kept = {name: design for name, design in reserve.designs.items() if fold(name) not in new}
    if len(kept) + len(new) > limits.DESIGNS:
        raise Illegal("too_many_designs", count=len(kept) + len(new))
    if objects := [ship.name for ship in ships if ship.kind != "ship"]:
        raise Illegal("designs_are_of_ships", names=objects)
    findings = pricing.check(ships, "binding" if world.campaign.prices == "book" else "unchecked", "design")
    lost = [name for name, old in reserve.designs.items() if name not in kept and old != new[fold(name)].design]
    reserve.designs = kept | {ship.name: ship.design for ship in new.values()}
    return Filed(fleet.side_name, list(new.values()), findings, lost)


def remove(world: World, seat: Seat, order: RemoveDesign) -> Filed:
    fleet, designs = world.fleet(seat), world.reserve(seat.side).designs
    name = next((name for name in designs if fold(name) == fold(order.design)), None)
    if name is None:
        raise Illegal("no_own_design", typed=order.design, names=list(designs))
    del designs[name]
    return Filed(fleet.side_name, [], lost=[name])
