"""A side's view of a war: the board, its staff and its own ships."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from bot.basics.errors import Illegal
from bot.basics.names import fold, free_names
from bot.model.ship import Ship
from bot.model.war.board import WarBoard
from bot.model.war.staff import BattleResult, Staff, WarForce
from bot.picture.deployment import worth
from bot.picture.fleet import Fleet
from bot.rules.war import routes
from bot.rules.war.numbers import CAPTURE_POINTS

_FORCE_NAMES = "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo"


@dataclass(frozen=True, slots=True)
class WarPicture:
    board: WarBoard
    staff: Staff
    fleet: Fleet
    ships: Mapping[str, Ship]  # by id, those that are afloat, wherever they are
    funds: int
    aboard: dict[int, str]  # by each of the side's players who is aboard a force, its name
    commanders: Mapping[int, list[int]]  # by running battle, the side's players who command in it
    interval_from: float  # the Unix time at which the clock for this turn was started
    player: int | None = None  # None for a referee or the computer

    @property
    def side(self) -> str:
        return self.staff.side

    @property
    def side_name(self) -> str:
        return self.board.name_of(self.side)

    @property
    def home(self) -> str:
        return self.board.home_of(self.side)

    @property
    def forces(self) -> list[WarForce]:
        return [force for force in self.staff.forces if any(id_ in self.ships for id_ in force.ships)]

    def ships_of(self, force: WarForce) -> list[Ship]:
        return [self.ships[id_] for id_ in force.ships if id_ in self.ships]

    def worth_of(self, force: WarForce) -> int:
        return worth(self.ships_of(force))

    def force_of(self, ship: Ship) -> WarForce | None:
        return next((force for force in self.staff.forces if ship.id in force.ships), None)

    @property
    def in_the_yard(self) -> list[Ship]:
        """Those that have been bought, and appear at home as the turn closes."""
        launched = {id_ for force in self.staff.forces for id_ in force.ships}
        return [ship for ship in self.ships.values() if ship.id not in launched]

    def forces_in(self, system: str) -> list[WarForce]:
        return [force for force in self.forces if force.system == system]

    def can_take(self, system: str) -> bool:
        return sum(map(self.worth_of, self.forces_in(system))) >= CAPTURE_POINTS

    def owns(self, system: str) -> bool:
        return self.board.owners.get(system) == self.side

    def has_a_yard(self, system: str) -> bool:
        """Whether it will be the side's own when repairs are made, which is just after the captures."""
        return self.owns(system) or self.can_take(system)

    def is_fighting(self, force: WarForce) -> bool:
        return force.system in self.board.running

    @property
    def battles_now(self) -> list[BattleResult]:
        """Those that began as this turn opened."""
        return [result for result in self.staff.results if result.turn == self.board.turn]

    def route(self, force: WarForce) -> list[str]:
        return routes.route(self.board.systems, self.side, force.system, force.destination)

    def ways_from(self, system: str) -> dict[str, routes.Way]:
        return routes.ways_from(self.board.systems, self.side, system)

    def find_force(self, typed: str) -> WarForce | None:
        """A pasted suggestion has a description after the name."""
        names = fold(typed), fold(typed).partition(" · ")[0]
        return next((force for name in names for force in self.forces if fold(force.name) == name), None)

    def force(self, typed: str) -> WarForce:
        if not (forces := self.forces):
            raise Illegal("no_forces", is_buying=self.board.status == "buying")
        if found := self.find_force(typed):
            return found
        raise Illegal("no_such_force", typed=typed, names=[force.name for force in forces])

    def free_force_names(self) -> Iterator[str]:
        taken = {fold(force.name) for force in self.staff.forces}
        return chain((name for name in _FORCE_NAMES if fold(name) not in taken), free_names("Force", taken))
