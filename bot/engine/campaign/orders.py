"""Takes a side's order to its fleet, or to the battle that it is for."""

import re
from collections.abc import Callable
from typing import Any

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign import fleets, squadrons
from bot.engine.campaign.boundary import give
from bot.engine.campaign.lookup import every_ship
from bot.engine.campaign.world import World
from bot.model import orders
from bot.model.campaign import Seat
from bot.picture.picture import Picture
from bot.picture.receipts import Receipt

HANDLERS: dict[type[orders.Order], Callable[[World, Seat, Any], Receipt]] = {
    **fleets.HANDLERS,
    orders.FormSquadron: squadrons.form,
    orders.DisbandSquadron: squadrons.disband,
}
_LAUNCHED = re.compile(r"(salvo|fighters|decoy|(?P<carrier>.+) flight) [0-9]+")


def picture_for(world: World, seat: Seat, order: orders.Order) -> Picture | None:
    """The picture of the battle that the order is for, or None if the order belongs to no battle."""
    return None if type(order) in HANDLERS else world.fleet(seat).picture(world.caller.battle, order.ship)


def submit(world: World, seat: Seat, order: orders.Order) -> object:
    if (picture := picture_for(world, seat, order)) is None:
        return HANDLERS[type(order)](world, seat, order)
    entry = world.campaign.entry(picture.board.number)
    if picture.is_onlooker:
        raise Illegal("not_its_commander", battle=entry.name)
    receipt = give(world, world.battle(entry.number), order, _seat_in(world, picture, order))
    if isinstance(order, orders.Concede):  # in a war, the computer then flies the side's ships away
        entry.commanders.pop(seat.side, None)
    return receipt


def _seat_in(world: World, picture: Picture, order: orders.Order) -> Seat:
    """A battle's log is published with its reveal, so the seat is given without the side's other ships."""
    here = picture.force.by_id()
    captains = {id_: captain for id_, captain in picture.captains.items() if id_ in here}
    present = {name: [id_ for id_ in ids if id_ in here] for name, ids in picture.squadrons.items()}
    named = fold(order.model_dump_json()) if present else ""
    squadrons_meant = {name: ids for name, ids in present.items() if ids or fold(name) in named}
    can_launch = isinstance(order, orders.Launch | orders.Fighters | orders.OrderSheet)
    elsewhere = _launch_names_elsewhere(world, picture, order) if can_launch else []
    return Seat(picture.side, picture.player, captains, squadrons_meant, elsewhere)


def _launch_names_elsewhere(world: World, picture: Picture, order: orders.Order) -> list[str]:
    """The names that a launch here might be given, and that the side's objects outside this battle have."""
    listed = (one for one in every_ship(world) if one.side == picture.side and one.battle != picture.board.number)
    names, carriers = [fold(one.name) for one in listed], [fold(ship.name) for ship in picture.force.ships]
    if isinstance(order, orders.Launch) and order.name and fold(order.name) in names:
        raise Illegal("own_name_taken", name=order.name)
    found = filter(None, map(_LAUNCHED.fullmatch, names))
    return [one[0] for one in found if any(name.startswith(one["carrier"] or "") for name in carriers)]
