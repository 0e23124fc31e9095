"""A side's view of a whole campaign: its picture of each battle and its reserve, and the ships that it may add."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_id, free_names, split_names
from bot.model.campaign import Campaign
from bot.model.force import Reserve
from bot.model.scenario import ShipEntry
from bot.model.ship import PER_BATTLE, Ship
from bot.model.spec import WEAR
from bot.picture.picture import Picture

Check = Callable[[Ship, Picture | None], None]  # of a ship, with the battle that it is in
LONGEST_ID = 250  # leaves room for what copies and launches add, so that an export loads again


@dataclass(frozen=True, slots=True)
class Fleet:
    side: str
    pictures: list[Picture]  # every unfinished battle, and a finished one if it may be wanted
    reserve: Reserve
    kept: int = 0  # see `places_kept`

    @property
    def side_name(self) -> str:
        return self.side

    @property
    def unfinished(self) -> list[Picture]:
        return [picture for picture in self.pictures if picture.board.status != "ended"]

    @property
    def ships(self) -> list[Ship]:
        return [*(ship for picture in self.unfinished for ship in picture.force.ships), *self.reserve.ships]

    def engaged(self) -> list[Picture]:
        """The battles that an order with no `battle` may mean: the first of these kinds that has any."""
        joined = [p for p in self.pictures if p.force.ships or self.side in p.board.sides]
        return (
            [picture for picture in joined if picture.board.status == "running"]
            or [picture for picture in joined if picture.board.status == "setup"]
            or self._open_to_it()
            or joined
        )

    def picture(self, battle: str | None = None, ship: str | None = None) -> Picture:
        if battle is None and ship is not None:
            # With a ship that no battle has, any picture gives the right refusal.
            return self._choose(None, ([p for p in self.unfinished if p.find_ship(ship)] or self.engaged())[:1])
        return self._choose(battle, self.engaged())

    def to_deploy_in(self, battle: str | None) -> Picture:
        admitted = [picture for picture in self.unfinished if picture.board.admits(self.side)]
        return self._choose(battle, self._open_to_it() or admitted or self.unfinished[:1])

    def _open_to_it(self) -> list[Picture]:
        return [p for p in self.pictures if p.board.status == "setup" and p.board.admits(self.side)]

    def _choose(self, battle: str | None, choices: Sequence[Picture]) -> Picture:
        if battle is not None:
            choices = [picture for picture in self.pictures if fold(picture.board.name) == fold(battle)]
            if not choices:
                raise Illegal("no_such_battle", typed=battle, names=[p.board.name for p in self.pictures])
        if not choices:
            raise Illegal("side_in_no_battle", side=self.side_name)
        if len(choices) > 1:
            raise Illegal("which_battle", names=[picture.board.name for picture in choices])
        return choices[0]

    def locate(self, name: str) -> tuple[Ship, Picture | None]:
        """One of the side's ships, wherever it is."""
        for picture in self.unfinished:
            if ship := picture.find_ship(name):
                return ship, picture
        for ship in self.reserve.ships:
            if fold(ship.name) == fold(name):
                return ship, None
        raise Illegal("no_own_ship", typed=name, names=[ship.name for ship in self.ships])

    def several(self, typed: str, check: Check) -> list[Ship]:
        """The ships and squadrons named, which must all pass the check; or, for `all`, those that do."""
        names = [ship.name for ship in self.ships]
        means_all, ships = fold(typed) == "all" and "all" not in map(fold, names), {}
        for name in names if means_all else self._spelled_out(typed, names):
            ship, picture = self.locate(name)
            try:
                check(ship, picture)
                ships[ship.id] = ship
            except Illegal:
                if not means_all:
                    raise
        return list(ships.values())

    def _spelled_out(self, typed: str, names: list[str]) -> Iterator[str]:
        squadrons = {fold(name): ids for name, ids in self.reserve.squadrons.items()}
        for name in split_names(typed, names) or [typed]:
            ids = [] if name in names else squadrons.get(fold(name), [])
            yield from [ship.name for ship in self.ships if ship.id in ids and not ship.destroyed] or [name]

    def has_fought(self, ship: Ship, picture: Picture | None) -> bool:
        """`picture` is that of the battle that it is in."""
        if picture is None:
            return ship.last_battle > 0
        return picture.board.status == "running" or ship.id in self.reserve.veterans

    def require_free_name(self, name: str, ship: Ship | None = None) -> None:
        """For that ship, or for a new one."""
        if any(fold(other.name) == fold(name) for other in self.ships if other is not ship):
            raise Illegal("ship_name_taken", side=self.side_name, name=name)
        if ship is None or fold(name) != fold(ship.name):
            self.require_no_squadron(name)

    def require_no_squadron(self, name: str) -> None:
        if fold(name) in map(fold, self.reserve.squadrons):
            raise Illegal("name_of_a_squadron", side=self.side_name, name=name)

    def funds(self, budget: int | None) -> int | None:
        return None if budget is None else budget + self.reserve.balance

    def require_funds(self, budget: int | None, cost: int) -> None:
        if (funds := self.funds(budget)) is not None and cost > max(0, funds):
            raise Illegal("too_dear", side=self.side_name, cost=cost, funds=funds)

    @property
    def afloat(self) -> int:
        return sum(not ship.destroyed for ship in self.ships)

    def has_room(self, more: int) -> bool:
        return self.afloat + more + self.kept <= limits.OBJECTS_PER_SIDE

    def require_room(self, more: int) -> None:
        if not self.has_room(more):
            raise Illegal("too_many_objects", afloat=self.afloat, more=more, kept=self.kept)

    def new_ships(self, entries: Sequence[ShipEntry], id_prefix: str, replacing: Sequence[Ship] = ()) -> list[Ship]:
        """Ships that the side could add. If any cannot be, the refusal lists every fault."""
        self.require_room(len(entries) - len(replacing))
        names = {fold(ship.name) for ship in self.ships} - {fold(ship.name) for ship in replacing}
        used = set(self.reserve.used_ids)
        ships, faults = [], []
        for entry in entries:
            sensors = "basic" if entry.fields.get("kind", "ship") == "ship" else "none"
            ship = Ship.from_fields(**{"sensors": sensors, **entry.fields, "side": self.side})
            if fold(entry.fields.get("side", self.side)) != fold(self.side):
                faults.append((entry.where, Illegal("row_of_another_side", side=self.side_name)))
            elif fold(ship.name) in names:
                faults.append((entry.where, Illegal("row_name_taken", side=self.side_name)))
            elif fault := hull_fault(ship):
                faults.append((entry.where, fault))
            # An id starts with the side, as a clash with another side's would give that ship away. A plus sign is
            # kept for the ids of what ships launch.
            stem = (ship.id or ship.name.replace("+", " ")).removeprefix(f"{self.side}/")
            ship.id = free_id(f"{id_prefix}/{stem}"[:LONGEST_ID], used)
            names.add(fold(ship.name))
            used.add(ship.id)
            ships.append(ship)
        if faults:
            raise Illegal("bad_ships", faults=faults)
        return ships

    def copies(self, name: str, wanted: int) -> list[ShipEntry]:
        """Undamaged ships of one design, numbered after it."""
        if not 1 <= wanted <= limits.OBJECTS_PER_SIDE:
            raise Illegal("bad_count")
        original, _ = self.locate(name)
        left_out = {"id", *WEAR, *PER_BATTLE}
        design = {key: value for key, value in original.to_fields().items() if key not in left_out}
        taken = (*(ship.name for ship in self.ships), *self.reserve.squadrons)
        names = free_names(original.name[: limits.NAME - 4], {*map(fold, taken)})
        return [ShipEntry("", {**design, "name": name}) for name in islice(names, wanted)]


def hull_fault(ship: Ship) -> Illegal | None:
    if ship.condition.rows_lost > ship.design.hull_rows:
        return Illegal("too_many_rows_lost", lost=ship.condition.rows_lost, rows=ship.design.hull_rows)
    if ship.condition.hull_lost > (ship.design.hull or 0) and not ship.destroyed:
        return Illegal("too_much_hull_lost", lost=ship.condition.hull_lost, hull=ship.design.hull or 0)
    if any(lost > boxes for lost, boxes in zip_longest(ship.condition.armour_lost, ship.design.armour, fillvalue=0)):
        return Illegal("too_much_armour_lost")
    return None


def changed(ship: Ship, fields: Mapping[str, Any]) -> Ship:
    """A copy with other values of `ShipSpec`."""
    if not fields:
        raise Illegal("nothing_to_change")
    new = deepcopy(ship)
    new.update(fields)
    if fault := hull_fault(new):
        raise Illegal("about_ship", ship=new.name, why=fault)
    if not new.hull_left and not new.destroyed:
        raise Illegal("no_hull_left", ship=new.name)
    return new


def places_kept(campaign: Campaign, side: str) -> int:
    """With no referee, how many more ships scenarios may give the side. It cannot fill those places itself.

    So whether a scenario fits depends only on what is public, and tells its author nothing of the side's fleet.
    """
    if campaign.refereed or campaign.game:
        return 0
    given = sum(name.partition("/")[0] == side for entry in campaign.battles for name in entry.placed)
    return limits.SCENARIO_SHIPS_UNREFEREED - given
