"""Finds what a referee names."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.game.battle import Battle
from bot.game.table import Table
from bot.picture.board import Status
from bot.rules.unit import Ship
from bot.text import bold, fold, name_list, nearest, quote


class Located(NamedTuple):
    ship: Ship
    battle: Battle | None  # None in the reserve


def all_ships(table: Table) -> list[Located]:
    deployed = [Located(ship, battle) for battle in table.unfinished for ship in battle.ships]
    return deployed + [Located(ship, None) for reserve in table.reserves.values() for ship in reserve.ships]


def matching(ships: list[Located], name: str) -> list[Located]:
    side, _, rest = name.partition("/")
    qualified = [one for one in ships if fold(one.ship.name) == fold(rest) and fold(one.ship.side) == fold(side)]
    return qualified or [one for one in ships if fold(one.ship.name) == fold(name)]


def find_ship(table: Table, name: str, among: list[Located] | None = None) -> Located:
    ships = all_ships(table) if among is None else among
    found = matching(ships, name)
    if not found:
        hint = nearest(name, (one.ship.name for one in ships)) or " `/ship show` lists them."
        raise Refusal(f"There is no ship called {quote(name)}{'' if among is None else ' in that battle'}.{hint}")
    if len(found) > 1:
        choices = name_list((f"{one.ship.side}/{one.ship.name}" for one in found), last="or")
        raise Refusal(f"Several sides have a ship of that name. Write {choices}.")
    return found[0]


def ship_in(table: Table, battle: Battle, name: str, side: str | None = None, *, enemy: bool = False) -> Ship:
    """A ship in this battle. Given a side, it is one of that side's, or one of its enemies'."""
    ships = [Located(ship, battle) for ship in battle.ships]
    fitting = [one for one in ships if side is None or (one.ship.side != side) == enemy]
    ship = find_ship(table, name, matching(fitting, name) or ships).ship
    if side is not None and (ship.side != side) != enemy:
        needed = "an enemy's ship" if enemy else f"a ship of {bold(side)}"
        raise Refusal(f"{bold(ship.name)} belongs to {bold(ship.side)}. Name {needed}.")
    return ship


def running_battle_of(table: Table, name: str) -> Battle:
    battle = find_ship(table, name).battle
    if battle is None:
        raise Refusal(f"{quote(name)} is in the reserve. Put it in a battle with `/ship place`.")
    battle.board.require_running()
    return battle


def find_battle(table: Table, name: str | None, *preferred: Status, side: str | None = None) -> Battle:
    """The battle named, or else the only one with the first of these statuses that any has."""
    if name is not None:
        entry = table.campaign.find_battle(name)
        if entry is None:
            known = [entry.name for entry in table.campaign.battles]
            raise Refusal(f"There is no battle called {quote(name)}.{nearest(name, known)}")
        return table.battle(entry.number)
    here = table.campaign.side_in(table.caller.channel_id)
    side = side or (here.name if here else None)
    for status in (*preferred, "running", "setup", "ended"):
        battles = [battle for battle in table.battles if battle.board.status == status]
        battles = [battle for battle in battles if side in battle.forces] or battles
        if len(battles) > 1 and status != "ended":
            names = name_list((battle.board.name for battle in battles), last="or")
            raise Refusal(f"Which battle? Add the option `battle`: {names}.")
        if battles:
            return battles[-1]
    raise Refusal("There is no battle yet. Try `/battle create name:Picket Line example:picket-line`.")


def open_battle(table: Table, name: str | None, *preferred: Status) -> Battle:
    battle = find_battle(table, name, *preferred)
    if battle.board.status == "ended":
        raise Refusal(f"{bold(battle.board.name)} has ended. Set up the next with `/battle create`.")
    return battle


def running_battle(table: Table, name: str | None, side: str | None = None) -> Battle:
    battle = find_battle(table, name, side=side)
    battle.board.require_running()
    return battle
