"""A side's view of a whole campaign: its picture of each battle and its reserve, and the ships that it may add."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_id, free_names, split_names
from bot.model.campaign import BattleEntry, Campaign
from bot.model.force import Reserve
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.model.war.header import THE_WAR, WarEntry
from bot.picture.picture import Picture
from bot.rules.shipbuilding.appraisal import revalue

Check = Callable[[Ship, Picture | None], None]  # of a ship, with the battle that it is in
LONGEST_ID = 250  # leaves room for what copies and launches add, so that an export loads again


@dataclass(frozen=True, slots=True)
class Fleet:
    """A battle is chosen by its entry, and is loaded only when its picture is asked for."""

    side: str
    side_name: str
    battles: list[BattleEntry]  # every unfinished one that exists for the side, and a finished one if it may be wanted
    objects_in: Callable[[int], Mapping[str, str]]  # by battle, the names of the side's objects there by id
    picture_of: Callable[[int], Picture]
    reserve: Reserve
    kept: int = 0  # see `places_kept`
    war: WarEntry | None = None  # if the side is in one
    player: int | None = None  # None for a referee or the computer

    def _pictured(self, entries: Iterable[BattleEntry]) -> list[Picture]:
        return [self.picture_of(entry.number) for entry in entries]

    @property
    def _open(self) -> list[BattleEntry]:
        return [entry for entry in self.battles if entry.status != "ended"]

    @property
    def pictures(self) -> list[Picture]:
        return self._pictured(self.battles)

    @property
    def unfinished(self) -> list[Picture]:
        """The unfinished battles in which the side has ships."""
        return self._pictured(entry for entry in self._open if self.objects_in(entry.number))

    @property
    def ships(self) -> list[Ship]:
        return [*(ship for picture in self.unfinished for ship in picture.force.ships), *self.reserve.ships]

    def engagements(self) -> list[BattleEntry]:
        """The battles that an order with no `battle` may mean: the first of these kinds that has any."""
        if self.war:
            meetings = (entry for entry in self.battles if entry.system and self.side in entry.commanders)
            return [entry for entry in meetings if self.player in (None, *entry.commanders[self.side])]
        joined = [entry for entry in self.battles if self.side in entry.sides or self.objects_in(entry.number)]
        return (
            [entry for entry in joined if entry.status == "running"]
            or [entry for entry in joined if entry.status == "setup"]
            or self.drafts()
            or joined
        )

    def engaged(self) -> list[Picture]:
        return self._pictured(self.engagements())

    def drafts(self) -> list[BattleEntry]:
        return [entry for entry in self.battles if entry.status == "setup" and entry.admits(self.side)]

    def picture(self, battle: str | None = None, ships: str | None = None) -> Picture:
        """The battle named, or else the one that holds these ships and squadrons, or else the side's only one."""
        if battle is not None or ships is None or not self.battles[1:]:
            return self._choose(battle, self.engagements())
        holding = self._holding(ships)
        # With a ship that no battle has, any picture gives the right refusal.
        return self._choose(None, holding or self.engagements()[: None if fold(ships) == "all" else 1])

    def _holding(self, typed: str) -> list[BattleEntry]:
        objects = {entry.number: self.objects_in(entry.number) for entry in self._open}
        if exact := [entry for entry in self._open if typed in objects[entry.number].values()]:
            return exact
        names = split_names(typed, (name for here in objects.values() for name in here.values()))
        wanted = {fold(name).removeprefix(prefix) for name in names for prefix in ("", f"{fold(self.side_name)}/")}
        members = {id_ for name, ids in self.reserve.squadrons.items() if fold(name) in wanted for id_ in ids}
        return [
            entry
            for entry in self._open
            if any(id_ in members or fold(name) in wanted for id_, name in objects[entry.number].items())
        ]

    def to_deploy_in(self, battle: str | None) -> Picture:
        admitted = [entry for entry in self._open if entry.admits(self.side)]
        return self._choose(battle, self.drafts() or admitted or self._open[:1])

    def _choose(self, battle: str | None, choices: Sequence[BattleEntry]) -> Picture:
        if battle is not None:
            choices = [entry for entry in self.battles if fold(entry.name) == fold(battle)]
            if not choices and self.war and fold(battle) == THE_WAR:
                raise Illegal("not_for_a_meeting")
            if not choices:
                raise Illegal("no_such_battle", typed=battle, names=[entry.name for entry in self.battles])
        if not choices and self.war and not self.war.is_under_way:
            raise Illegal("war_is_over")
        if not choices:
            raise Illegal("not_commanding") if self.war else Illegal("side_in_no_battle", side=self.side_name)
        if len(choices) > 1:
            raise Illegal("which_battle", names=[entry.name for entry in choices])
        return self.picture_of(choices[0].number)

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
            ship = built(entry, self.side)
            if fold(entry.fields.get("side", self.side_name)) != fold(self.side_name):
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
        original, _ = self.locate(name)
        fields = original.design.to_fields() | {"kind": original.kind}
        fields["points"] = original.design.points if original.states_points else None
        return self.numbered(original.name, fields, wanted, first=2)

    def numbered(self, stem: str, fields: Mapping[str, Any], wanted: int, first: int = 1) -> list[ShipEntry]:
        """Ships of one design, with names such as "Huron 2" that the side does not use yet."""
        if not 1 <= wanted <= limits.OBJECTS_PER_SIDE:
            raise Illegal("bad_count")
        taken = (*(ship.name for ship in self.ships), *self.reserve.squadrons)
        names = free_names(stem[: limits.NAME - 4], {*map(fold, taken)}, first)
        return [ShipEntry("", {**deepcopy(dict(fields)), "name": name}) for name in islice(names, wanted)]


def built(entry: ShipEntry, side: str) -> Ship:
    sensors = "basic" if entry.fields.get("kind", "ship") == "ship" else "none"
    ship = Ship.from_fields(**{"sensors": sensors, **entry.fields, "side": side})
    revalue(ship, {"points": None, **entry.fields})
    return ship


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
    revalue(new, fields)
    if fault := hull_fault(new):
        raise Illegal("about_ship", ship=new.name, why=fault)
    if not new.hull_left and not new.destroyed:
        raise Illegal("no_hull_left", ship=new.name)
    return new


def places_kept(campaign: Campaign, side: str) -> int:
    """With no referee, how many more ships scenarios may give the side. It cannot fill those places itself.

    So whether a scenario fits depends only on what is public, and tells its author nothing of the side's fleet.
    """
    if campaign.policy.has_referee or campaign.policy.is_one_battle or campaign.at_war:
        return 0
    started = (entry for entry in campaign.battles if entry.status != "setup")
    given = sum(name.partition("/")[0] == side for entry in started for name in entry.placed)
    return limits.SCENARIO_SHIPS_UNREFEREED - given
