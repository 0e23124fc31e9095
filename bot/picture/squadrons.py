"""Squadrons: a side's names for several of its ships."""

from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names
from bot.model.orders import FormSquadron
from bot.model.ship import Ship
from bot.picture.fleet import Fleet

MOST = 50


def members(fleet: Fleet, squadron: str) -> list[Ship]:
    ids = fleet.reserve.squadrons.get(squadron, [])
    return [ship for ship in fleet.ships if ship.id in ids and not ship.destroyed]


def find(fleet: Fleet, typed: str) -> str | None:
    return next((name for name in fleet.reserve.squadrons if fold(name) == fold(typed)), None)


def named(fleet: Fleet, typed: str) -> str:
    if name := find(fleet, typed):
        return name
    raise Illegal("no_such_squadron", typed=typed, names=list(fleet.reserve.squadrons))


def check_form(fleet: Fleet, order: FormSquadron) -> list[Ship]:
    afloat = {fold(ship.name): ship for ship in fleet.ships if not ship.destroyed}
    if fold(order.name) == "all" or "," in order.name:
        raise Illegal("bad_squadron_name")
    if any(fold(ship.name) == fold(order.name) for ship in fleet.ships):
        raise Illegal("own_name_taken", name=order.name)
    if len(fleet.reserve.squadrons) >= MOST and not find(fleet, order.name):
        raise Illegal("too_many_squadrons", most=MOST)
    ships: list[Ship] = []
    for name in split_names(order.ships, (ship.name for ship in fleet.ships)):
        if fold(name) in afloat:
            ships.append(afloat[fold(name)])
        elif fold(name) == "all":
            ships += [ship for ship in afloat.values() if ship.kind == "ship"]
        elif squadron := find(fleet, name):
            ships += members(fleet, squadron)
        else:
            raise Illegal("own_ship_destroyed", ship=fleet.locate(name)[0].name)
    if not ships:
        raise Illegal("squadron_needs_ships")
    return list({ship.id: ship for ship in ships}.values())
