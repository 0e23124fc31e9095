"""A side's view of one battle, and the checks on the ships and contacts that an order names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names
from bot.model.board import Board
from bot.model.contact import Contact, label_in
from bot.model.force import Attempt, Force
from bot.model.ship import Ship
from bot.rules.sensors.tables import SensorTable


def _commands(player: int | None, captains: Mapping[str, int], ship: Ship) -> bool:
    return player is None or captains.get(ship.id, player) == player


def require_command(player: int | None, captains: Mapping[str, int], ship: Ship) -> Ship:
    """For a ship in a battle or in the reserve."""
    if ship.destroyed:
        raise Illegal("own_ship_destroyed", ship=ship.name)
    if not _commands(player, captains, ship):
        raise Illegal("not_its_captain", ship=ship.name, captain=captains[ship.id])
    return ship


@dataclass(slots=True)
class Picture:
    board: Board
    force: Force
    rules: SensorTable
    # The cost of an attempt's first die, or None if it would cover nothing. There only where `blips` makes it public.
    quote: Callable[[Attempt], int | None] | None = None
    captains: Mapping[str, int] = field(default_factory=dict)  # by ship id
    squadrons: Mapping[str, list[str]] = field(default_factory=dict)
    player: int | None = None  # None for a seat that commands every ship
    names_elsewhere: Sequence[str] = ()  # of the side's ships outside this battle, which a launch must not repeat
    is_onlooker: bool = False  # it is a war's battle, and the player does not command it

    @property
    def side(self) -> str:
        return self.force.side

    @property
    def side_name(self) -> str:
        return self.board.name_of(self.side)

    @property
    def launched(self) -> int:
        return sum(ship.kind != "ship" for ship in self.force.afloat)

    @property
    def most_launched(self) -> int:
        """Its share of the battle's limit, as far as its own limit leaves room beside its ships."""
        ships = len(self.force.afloat) - self.launched
        return min(limits.OBJECTS_PER_SIDE - ships, limits.LAUNCHED // max(1, len(self.board.sides)))

    def has_room(self, more: int) -> bool:
        return self.launched + more <= self.most_launched

    def require_room(self, more: int) -> None:
        if not self.has_room(more):
            raise Illegal("no_room_to_launch", most=self.most_launched, launched=self.launched, more=more)

    def require_taking_part(self) -> None:
        self.board.require_running()
        if self.side not in self.board.sides:
            raise Illegal("side_not_awaited", side=self.side_name, battle=self.board.name)

    def require_not_conceded(self) -> None:
        if self.side in self.board.conceded:
            raise Illegal("already_out", side=self.side_name)

    def require_pools(self) -> None:
        if not self.rules.has_pools:
            raise Illegal("needs_pool_rules", battle=self.board.name, rules=self.rules.name)

    def find_ship(self, name: str) -> Ship | None:
        for ship in self.force.ships:
            if ship.name == name:
                return ship  # an order for a whole side looks each ship up, and folding every name is slow
        names = (fold(name), fold(name).removeprefix(fold(self.side_name) + "/"))
        return next((ship for wanted in names for ship in self.force.ships if fold(ship.name) == wanted), None)

    def ship(self, name: str) -> Ship:
        if ship := self.find_ship(name):
            return ship
        names = [ship.name for ship in self.force.afloat]
        raise Illegal("no_own_ship_in_battle", typed=name, names=names, battle=self.board.name)

    def commands(self, ship: Ship) -> bool:
        return _commands(self.player, self.captains, ship)

    def require_command(self, ship: Ship) -> Ship:
        return require_command(self.player, self.captains, ship)

    def commanded(self, name: str) -> Ship:
        return self.require_command(self.ship(name))

    def squadron(self, name: str) -> list[Ship] | None:
        """Those of its ships that are afloat in this battle."""
        members = next((ids for known, ids in self.squadrons.items() if fold(known) == fold(name)), None)
        return None if members is None else [ship for ship in self.force.afloat if ship.id in members]

    def several(self, typed: str | None) -> list[Ship]:
        """Ships and squadrons, separated by commas, or all the ships that the seat commands."""
        if typed is None or self.means_all(typed):
            return [ship for ship in self.force.afloat if ship.kind == "ship" and self.commands(ship)]
        if ship := self.find_ship(typed):
            return [self.require_command(ship)]
        names = split_names(typed, (ship.name for ship in self.force.ships)) or [typed]
        return list({ship.id: self.require_command(ship) for name in names for ship in self._called(name)}.values())

    def one(self, typed: str | None) -> Ship:
        """For an order that is given to one ship at a time."""
        ships = self.several(typed)
        if len(ships) != 1:
            raise Illegal("one_ship_only")
        return ships[0]

    def _called(self, name: str) -> list[Ship]:
        members = None if self.find_ship(name) else self.squadron(name)
        if members == []:
            raise Illegal("squadron_absent", squadron=name, battle=self.board.name)
        return members or [self.ship(name)]

    def means_all(self, typed: str | None) -> bool:
        return typed is None or (fold(typed) == "all" and not self.find_ship(typed))

    def is_bound(self, ship: Ship) -> bool:
        required = self.board.settings.written_orders == "required"
        return required and self.board.status == "running" and ship.orders.written is not None

    def require_free(self, ship: Ship) -> Ship:
        if self.is_bound(ship):
            raise Illegal("bound_by_orders", ship=ship.name, refereed=self.board.policy.has_referee)
        return ship

    def require_sensors(self, ship: Ship) -> Ship:
        if not ship.can_look:
            raise Illegal("no_sensors", ship=ship.name)
        return ship

    def scanners(self, name: str | None, *, must_be_free: bool) -> list[Ship]:
        """The ships named, or else all of the seat's that can scan."""
        self.board.require_running()
        if not self.means_all(name):
            named = [self.require_sensors(ship) for ship in self.several(name)]
            return [self.require_free(ship) for ship in named] if must_be_free else named
        ships = [ship for ship in self.force.observers if self.commands(ship)]
        if not ships:
            raise Illegal("no_ship_can_scan")
        if must_be_free:
            return [ship for ship in ships if not self.is_bound(ship)] or [self.require_free(ships[0])]
        return ships

    def contact(self, typed: str) -> Contact:
        label = label_in(typed)
        if contact := self.force.contacts.get(label):
            return contact
        if label in self.force.unmasked:
            raise Illegal("contact_was_false", label=label)
        raise Illegal("no_such_contact", labels=sorted(self.force.contacts))

    def target(self, typed: str) -> Contact:
        contact = self.contact(typed)
        if contact.destroyed:
            raise Illegal("contact_destroyed", label=contact.label)
        return contact

    def shooters(self, contact: Contact) -> list[Ship]:
        return [] if contact.destroyed else list(filter(contact.is_held_by, self.force.ships))
