"""A side's view of one battle, and the checks on what a player names.

Players' commands are refused here, where there is nothing hidden for a refusal to depend on.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.picture.board import Board
from bot.picture.contact import Contact, label_in
from bot.picture.force import Force
from bot.rules.settings import RuleSet
from bot.rules.unit import Ship
from bot.text import bold, fold, name_list, nearest, quote


@dataclass(slots=True)
class Picture:
    board: Board
    force: Force
    captains: Mapping[str, int] = field(default_factory=dict)  # by ship id
    player: int | None = None  # None for a referee, who commands every ship

    @property
    def side(self) -> str:
        return self.force.side

    def require_turn(self, turn: int) -> None:
        self.board.require_running()
        if turn != self.board.turn:
            raise Refusal(f"That button is from turn {turn}, and it is turn {self.board.turn}. Use the latest report.")

    def mark_ready(self, ready: bool) -> None:
        self.board.require_running()
        board = self.board
        if self.side not in board.sides:
            raise Refusal(f"{bold(self.side)} is not in {bold(board.name)}, so no turn waits for it.")
        board.ready = [side for side in board.sides if (ready if side == self.side else side in board.ready)]

    def require_rules(self, rules: RuleSet) -> None:
        if self.board.rules != rules:
            raise Refusal(
                f"That command belongs to the {rules} rules, and {bold(self.board.name)} uses the "
                f"{self.board.rules} rules. Use `/scan`; `/rules` explains them."
            )

    def find_ship(self, name: str) -> Ship | None:
        wanted = fold(name)
        prefix = fold(self.side) + "/"
        for candidate in (wanted, wanted.removeprefix(prefix)):
            for ship in self.force.ships:
                if fold(ship.name) == candidate:
                    return ship
        return None

    def ship(self, name: str) -> Ship:
        if ship := self.find_ship(name):
            return ship
        names = [ship.name for ship in self.force.afloat]
        hint = nearest(name, names) or (f" Yours: {name_list(names)}." if names else "")
        raise Refusal(f"Your side has no ship called {quote(name)} in {bold(self.board.name)}.{hint}")

    def commands(self, ship: Ship) -> bool:
        return self.player is None or self.captains.get(ship.id, self.player) == self.player

    def require_command(self, ship: Ship) -> Ship:
        self.board.require_open()
        if ship.destroyed:
            raise Refusal(f"{bold(ship.name)} is destroyed. Choose another ship.")
        if not self.commands(ship):
            raise Refusal(f"{bold(ship.name)} takes orders from its captain, <@{self.captains[ship.id]}>, alone.")
        return ship

    def commanded(self, name: str) -> Ship:
        return self.require_command(self.ship(name))

    def is_bound(self, ship: Ship) -> bool:
        required = self.board.settings.written_orders == "required"
        return required and self.board.status == "running" and ship.orders is not None

    def require_free(self, ship: Ship) -> Ship:
        if self.is_bound(ship):
            raise Refusal(
                f"{bold(ship.name)} is bound by its written orders until a trigger is met or your side "
                "has a contact. `/orders show` lists them."
            )
        return ship

    def require_sensors(self, ship: Ship) -> Ship:
        if not ship.can_look:
            raise Refusal(f"{bold(ship.name)} has no working sensors. Choose another ship.")
        return ship

    def lookouts(self, name: str | None, *, giving_orders: bool) -> list[Ship]:
        """The ship named, or else all of the caller's that can scan."""
        self.board.require_running()
        if name is not None:
            ships = [self.require_sensors(self.commanded(name))]
        else:
            ships = [ship for ship in self.force.observers if self.commands(ship)]
        if not ships:
            raise Refusal("You command no ship with working sensors. `/fleet show` lists your side's ships.")
        if giving_orders:
            return [ship for ship in ships if not self.is_bound(ship)] or [self.require_free(ships[0])]
        return ships

    def contact(self, label: str) -> Contact:
        if contact := self.force.contacts.get(label_in(label)):
            return contact
        if label_in(label) in self.force.unmasked:
            raise Refusal(f"{bold(label_in(label))} was a false contact, and is off the picture. See `/contacts`.")
        labels = sorted(self.force.contacts)
        hint = f"Your contacts: {name_list(labels, 20)}." if labels else "It has no contacts; try `/scan`."
        raise Refusal(f"Your side has no contact with that label. {hint}")

    def shooters(self, contact: Contact) -> list[Ship]:
        if not contact.locks or contact.destroyed:
            return []
        return [ship for ship in self.force.ships if contact.lock_of(ship)]
