"""Finds what a referee names."""

from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Status
from bot.model.ship import Ship


class Located(NamedTuple):
    ship: Ship
    battle: Battle | None  # None in the reserve


def all_ships(world: World) -> list[Located]:
    deployed = [Located(ship, battle) for battle in world.unfinished for ship in battle.ships]
    return deployed + [Located(ship, None) for reserve in world.reserves.values() for ship in reserve.ships]


def _matching(ships: list[Located], name: str) -> list[Located]:
    side, _, rest = name.partition("/")
    qualified = [one for one in ships if fold(one.ship.name) == fold(rest) and fold(one.ship.side) == fold(side)]
    return qualified or [one for one in ships if fold(one.ship.name) == fold(name)]


def _only(ships: list[Located], name: str, *, in_battle: bool) -> Located:
    found = _matching(ships, name)
    if not found:
        raise Illegal("no_such_ship", typed=name, names=[one.ship.name for one in ships], in_battle=in_battle)
    if len(found) > 1:
        raise Illegal("ambiguous_ship", ships=[one.ship for one in found])
    return found[0]


def find_ship(world: World, name: str) -> Located:
    return _only(all_ships(world), name, in_battle=False)


def ship_in(battle: Battle, name: str, side: str | None = None, *, enemy: bool = False) -> Ship:
    """A ship in this battle. Given a side, it is one of that side's, or one of its enemies'."""
    ships = [Located(ship, battle) for ship in battle.ships]
    fitting = [one for one in ships if side is None or (one.ship.side != side) == enemy]
    ship = _only(_matching(fitting, name) or ships, name, in_battle=True).ship
    if side is not None and (ship.side != side) != enemy:
        raise Illegal("ship_of_wrong_side", ship=ship, wanted=None if enemy else side)
    return ship


def find_battle(world: World, name: str | None, *preferred: Status, side: str | None = None) -> Battle:
    """The battle named, or else the only one with the first of these statuses that any has."""
    if name is not None:
        entry = world.campaign.find_battle(name)
        if entry is None:
            raise Illegal("no_such_battle", typed=name, names=[entry.name for entry in world.campaign.battles])
        return world.battles[entry.number]
    here = world.campaign.side_in(world.caller.channel_id)
    # An administrator can type in a side's channel too, and must not learn which battles it has deployed in.
    if here and world.caller.user_id in (*world.campaign.referees, *here.players):
        side = side or here.name
    for status in (*preferred, "running", "setup", "ended"):
        battles = [battle for battle in world.battles.values() if battle.board.status == status]
        battles = [battle for battle in battles if side in battle.forces] or battles
        if len(battles) > 1 and status != "ended":
            raise Illegal("which_battle", names=[battle.board.name for battle in battles])
        if battles:
            return battles[-1]
    raise Illegal("no_battle_yet")


def open_battle(world: World, name: str | None, *preferred: Status) -> Battle:
    battle = find_battle(world, name, *preferred)
    if battle.board.status == "ended":
        raise Illegal("battle_over", battle=battle.board.name)
    return battle


def running_battle(world: World, name: str | None, side: str | None = None) -> Battle:
    battle = find_battle(world, name, side=side)
    battle.board.require_running()
    return battle
