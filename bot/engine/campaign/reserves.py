"""Ships entering and leaving a side's reserve."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.basics import limits
from bot.basics.names import fold, free_id, free_names
from bot.engine.battle.ships import knows_by_name
from bot.engine.campaign.boundary import give
from bot.engine.campaign.lookup import battle_with
from bot.engine.campaign.world import World
from bot.model.actions.ships import FollowRename, Redesign, TakeIn, TakeOff
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.force import Reserve
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship


def id_prefix(world: World, side: str) -> str:
    """What a new ship's id starts with: the side's id, unless another side's ships already use that."""
    if own := world.reserves.get(side, Reserve()).id_prefix:
        return own
    others = [reserve for name, reserve in world.reserves.items() if name != side]
    taken = {id_.partition("/")[0] for reserve in others for id_ in (reserve.id_prefix, *reserve.used_ids)}
    return free_id(side, taken)


def keep_prefix(world: World, side: str) -> None:
    world.reserve(side).id_prefix = id_prefix(world, side)


def commission(world: World, side: str, entries: Sequence[ShipEntry]) -> list[Ship]:
    """Adds new ships to the reserve, for nothing: all of them, or none."""
    sideless = [replace(one, fields={key: to for key, to in one.fields.items() if key != "side"}) for one in entries]
    ships = replace(world.fleet(Seat(side)), kept=0).new_ships(sideless, id_prefix(world, side))
    enlist(world, side, ships)
    return ships


def enlist(world: World, side: str, ships: Sequence[Ship]) -> None:
    keep_prefix(world, side)
    reserve = world.reserve(side)
    reserve.ships += ships
    reserve.used_ids += [ship.id for ship in ships]


def strike_off(world: World, ship: Ship) -> None:
    """Takes a ship out of the reserve, and out of its side's other lists."""
    reserve = world.reserve(ship.side)
    reserve.ships = [other for other in reserve.ships if other.id != ship.id]
    reserve.paid.pop(ship.id, None)
    world.captains.get(ship.side, {}).pop(ship.id, None)
    squadrons = {name: [id_ for id_ in ids if id_ != ship.id] for name, ids in reserve.squadrons.items()}
    reserve.squadrons = {name: ids for name, ids in squadrons.items() if ids}


def renumbered(name: str, taken: set[str]) -> str:
    """A new name for a ship that must give up its own. It is added to `taken`, which holds folded names."""
    new = next(free_names(re.sub(r" \d+$", "", name)[: limits.NAME - 4], taken))
    taken.add(fold(new))
    return new


def redesign(world: World, ship: Ship, new: Ship) -> None:
    """It keeps its id and its place."""
    renaming = FollowRename(id=ship.id, side=ship.side, name=ship.name, new_name=new.name)
    for battle in world.unfinished if new.name != ship.name else ():
        if knows_by_name(battle, renaming):
            give(world, battle, renaming)
    if present := battle_with(world, ship):
        give(world, present, Redesign(ship=new))
    else:
        ship.rebuild(new)


def recall(world: World, battle: Battle, ship: Ship) -> Ship:
    """Takes a ship out of a battle that has not started, and returns it as the reserve has it."""
    give(world, battle, TakeOff(ship=ship.id))
    return world.reserve(ship.side).ships[-1]


def place(world: World, battle: Battle, ships: Sequence[Ship], *, by_own_side: bool = False) -> None:
    """Puts one side's ships on the table where they say they are, from the reserve if need be."""
    reserve, arriving = world.reserve(ships[0].side), {ship.id for ship in ships}
    veterans = [ship.id for ship in reserve.ships if ship.id in arriving and ship.last_battle]
    give(world, battle, TakeIn(ships=list(ships), by_own_side=by_own_side))
    reserve.ships = [ship for ship in reserve.ships if ship.id not in arriving]
    reserve.veterans = list(dict.fromkeys([*reserve.veterans, *veterans]))
