"""Whether a side may buy, change, remove or repair ships, and what that costs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.fleet_orders import BuyRepairs, ChangeShip, RemoveShips
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture import pricing
from bot.picture.deployment import require_own_placing, require_points, require_sheets, worth
from bot.picture.fleet import Fleet, changed
from bot.picture.picture import Picture, require_command
from bot.picture.pricing import Findings, Strictness
from bot.picture.receipts import Added, Done
from bot.picture.war import fitness
from bot.rules import refit
from bot.rules.refit import Repairs
from bot.rules.shipbuilding.appraisal import is_redesigned


@dataclass(slots=True)
class Bill(Added):
    """`ships` are those that the order was for."""

    cost: int = 0  # a refund is negative
    funds: int | None = None  # left after it, if the campaign has a budget
    replaced: list[Ship] = field(default_factory=list)
    repairs: list[Repairs] = field(default_factory=list)  # one for each ship
    to_deploy_in: Picture | None = None
    by_referee: bool = False
    at_war: bool = False
    findings: Findings = field(default_factory=Findings)
    given_up: list[Ship] = field(default_factory=list)  # removed, to make room for a suggested fleet


@dataclass(slots=True)
class Deployed(Done):
    findings: Findings = field(default_factory=Findings)
    cost: int = 0  # for ships that were bought for less than their price


@dataclass(slots=True)
class Filed(Added):
    """Each of `ships` shows a design that was saved. None of them was bought."""

    findings: Findings = field(default_factory=Findings)
    lost: list[str] = field(default_factory=list)  # the names of the designs that were replaced or removed


@dataclass(frozen=True, slots=True)
class Shipyard:
    fleet: Fleet
    budget: int | None
    player: int | None  # None for a seat that commands every ship
    captains: Mapping[str, int]
    strictness: Strictness

    def purchase(
        self, entries: Sequence[ShipEntry], id_prefix: str, *, replacing: bool
    ) -> tuple[list[Ship], list[tuple[Ship, Ship]], Findings]:
        """The new ships, each old one that is replaced with what it is to be, and what their check found."""
        names = {fold(entry.fields["name"]) for entry in entries} if replacing else set()
        old = {fold(ship.name): ship for ship in self.fleet.ships if fold(ship.name) in names}
        for ship in old.values():
            self._require_new(*self.fleet.locate(ship.name))
        ships = self.fleet.new_ships(entries, id_prefix, list(old.values()))
        findings = self._check(ships, "add")
        added = [ship for ship in ships if fold(ship.name) not in old]
        for ship in added:
            self.fleet.require_no_squadron(ship.name)
        pairs = [
            (was, replace(ship, id=was.id, orders=was.orders)) for ship in ships if (was := old.get(fold(ship.name)))
        ]
        self._require_fit([ship for _, ship in pairs], added)
        self.fleet.require_funds(self.budget, worth(added) + sum(self.difference(*pair) for pair in pairs))
        return added, pairs, findings

    def change(self, order: ChangeShip) -> tuple[Ship, Ship, Findings]:
        """The ship, what it is to be, and what its check found."""
        ship, picture = self.fleet.locate(order.ship)
        self._require_new(ship, picture)
        new = changed(ship, order.fields)
        self.fleet.require_free_name(new.name, ship)
        findings = self._check([new], "change") if is_redesigned(ship, new) else Findings()
        self._require_fit([new])
        self.fleet.require_funds(self.budget, self.difference(ship, new))
        return ship, new, findings

    def _check(self, ships: Sequence[Ship], route: pricing.Route) -> Findings:
        """A referee's ships may be anything."""
        for ship in ships:
            ship.is_players_design = self.player is not None
        return Findings() if self.player is None else pricing.check(ships, self.strictness, route)

    def difference(self, old: Ship, new: Ship) -> int:
        """A ship that came free brings no refund as it is made cheaper, and costs nothing to put back as it was."""
        paid = self.fleet.reserve.paid.get(old.id, 0)
        return max(0, paid + new.design.value - old.design.value) - max(0, paid)

    def removal(self, order: RemoveShips) -> list[Ship]:
        if ships := self.fleet.several(order.ship, self._require_deployed if order.to_reserve else self._require_new):
            return ships
        raise Illegal("nothing_deployed") if order.to_reserve else Illegal("nothing_to_remove")

    def repairs(self, order: BuyRepairs) -> list[tuple[Ship, Repairs]]:
        def needs(ship: Ship) -> Repairs:
            condition, craft = ship.condition, sum(refit.craft_lost(ship).values())
            armour = sum(condition.armour_lost)
            return Repairs(condition.hull_lost * order.hull, armour * order.armour, craft * order.fighters)

        def check(ship: Ship, picture: Picture | None) -> None:
            require_command(self.player, self.captains, ship)
            if picture and picture.board.status == "running":
                raise Illegal("repair_between_battles", ship=ship.name, battle=picture.board.name)
            if picture and not self.fleet.has_fought(ship, picture):
                require_own_placing(picture, ship)
            if not ship.design.hull:
                raise Illegal("repair_needs_a_sheet", ship=ship.name)
            if not any(needs(ship)):
                raise Illegal("nothing_to_repair", ship=ship.name)

        jobs = [(ship, needs(ship)) for ship in self.fleet.several(order.ship, check)]
        if not jobs:
            raise Illegal("no_ship_to_repair")
        self.fleet.require_funds(self.budget, sum(refit.price(*job) for job in jobs))
        return jobs

    def _require_new(self, ship: Ship, picture: Picture | None) -> None:
        if self.fleet.has_fought(ship, picture):
            raise (
                Illegal("ship_is_on_the_map", ship=ship.name)
                if self.fleet.war
                else Illegal("has_fought", ship=ship.name)
            )
        require_command(self.player, self.captains, ship)
        if picture:
            require_own_placing(picture, ship)

    def _require_deployed(self, ship: Ship, picture: Picture | None) -> None:
        if picture is None:
            raise Illegal("in_reserve_already", ship=ship.name)
        if picture.board.status == "running":
            raise Illegal("recall_after_start", ship=ship.name, battle=picture.board.name)
        require_command(self.player, self.captains, ship)
        require_own_placing(picture, ship)

    def _require_fit(self, ships: Sequence[Ship], added: Sequence[Ship] = ()) -> None:
        """That those which are deployed may stay so, and that all of them could take part in a war if there is one."""
        if self.fleet.war:
            fitness.require_fit([*ships, *added], self.fleet.ships)
        for picture in self.fleet.unfinished:
            present = picture.force.by_id()
            deployed = [ship for ship in ships if ship.id in present]
            require_sheets(picture, deployed)
            require_points(picture, deployed)
