"""Finds the ship that a referee names."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.battle import Battle
from bot.model.ship import Ship
from bot.model.values import NameOf


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def name(self) -> str: ...


One = TypeVar("One", bound=Named)


def _matching(ships: Sequence[One], typed: str, name_of: NameOf) -> list[One]:
    side, _, rest = typed.partition("/")
    qualified = [one for one in ships if fold(one.name) == fold(rest) and fold(name_of(one.side)) == fold(side)]
    return qualified or [one for one in ships if fold(one.name) == fold(typed)]


def only(ships: Sequence[One], typed: str, name_of: NameOf, *, in_battle: bool) -> One:
    found = _matching(ships, typed, name_of)
    if not found:
        raise Illegal("no_such_ship", typed=typed, names=[one.name for one in ships], in_battle=in_battle)
    if len(found) > 1:
        raise Illegal("ambiguous_ship", names=[f"{name_of(one.side)}/{one.name}" for one in found])
    return found[0]


def ship_in(battle: Battle, typed: str, side: str | None = None, *, enemy: bool = False) -> Ship:
    """A ship in this battle. Given a side, it is one of that side's, or one of its enemies'."""
    ships, name_of = list(battle.ships), battle.board.name_of
    fitting = [ship for ship in ships if side is None or (ship.side != side) == enemy]
    ship = only(_matching(fitting, typed, name_of) or ships, typed, name_of, in_battle=True)
    if side is not None and (ship.side != side) != enemy:
        wanted = None if enemy else name_of(side)
        raise Illegal("ship_of_wrong_side", ship=ship.name, side=name_of(ship.side), wanted=wanted)
    return ship
