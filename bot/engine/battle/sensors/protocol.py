"""What the engine asks of a sensor rule set."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Protocol

from bot.model.battle import Battle, Detection, Grant
from bot.model.events import Note
from bot.model.force import Attempt, Force
from bot.model.orders import Allocate, Scan
from bot.model.results import RANK, Result
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.picture.receipts import Scanned
from bot.rules.sensors.tables import SensorTable
from bot.rules.space import Placed


@dataclass(slots=True)
class Results:
    """What some attempts earned one side, by the id of the object."""

    table: SensorTable
    found: dict[str, Detection] = field(default_factory=dict)
    counted: set[str] = field(default_factory=set)  # those on which some result was `count`

    def add(self, target: str, place: Placed, result: Result, holders: Sequence[str] = ()) -> Detection:
        detection = self.found.get(target) or self.found.setdefault(target, Detection(result, place.x, place.y))
        detection.result = better(detection.result, result)
        if lock := self.table.locks.get(result):
            for holder in holders:
                detection.locks[holder] = better(detection.locks.get(holder, lock), lock)
        if result == "count":
            self.counted.add(target)
        return detection


def better(one: Result, other: Result) -> Result:
    return other if RANK[other] > RANK[one] else one


@dataclass(slots=True)
class ScanOutcome:
    """What came of a side's scan."""

    receipt: Scanned
    filed: bool = False  # for the next opening
    rolls: list[Roll] = field(default_factory=list)
    results: dict[str, Results] = field(default_factory=dict)  # by side, as going active lets enemies hear more
    is_first: bool = False  # of its kind this turn, so it is posted even if it finds nothing new
    for_referees: bool = False  # they have not seen these totals
    for_record: bool = False  # nor has the battle's record


class SensorRules(Protocol):
    TABLE: SensorTable

    def prepare(self, battle: Battle, side: str) -> list[Note]:
        """Readies a side for the opening's rolls. Every side is prepared before any rolls."""
        return []

    def open_turn(self, battle: Battle, side: str, results: Results) -> list[Roll]: ...

    def scan(self, battle: Battle, picture: Picture, order: Scan | Allocate) -> ScanOutcome: ...

    def interpret(self, battle: Battle, side: str, counted: Set[str]) -> None:
        """Works out what the side's detections amount to, before its contacts are drawn from them."""
        return

    def note_grant(self, battle: Battle, side: str, grant: Grant) -> None:
        """Does what a real roll with the granted result would have done besides."""

    def public_costs(self, battle: Battle, side: str) -> Callable[[Attempt], int | None] | None:
        """Prices the side's attempts, where the game is played with every object on show."""
        return None

    def dice_to_spot_attackers(self, battle: Battle, force: Force) -> Mapping[str, int] | None:
        """By ship id. None if point defence sees every attacker."""
        return None

    def explain(self, battle: Battle, observer: Ship, target: Ship) -> list[Roll]:
        """The attempts that the observer could make now. Nothing changes."""

    def could_detect(self, battle: Battle, side: str, targets: Sequence[Ship]) -> list[Ship]:
        """Those that the side could find at the closest range, with the best dice."""
