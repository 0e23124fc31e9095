"""The truth of one battle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bot.picture.board import Board
from bot.picture.force import Force, Shot
from bot.picture.picture import Picture
from bot.rules.modifiers import Term
from bot.rules.results import Mode, Result
from bot.rules.unit import Ship


@dataclass(slots=True)
class Sighting:
    """A side's best result on an object this turn."""

    result: Result
    x: float
    y: float
    locks: dict[Result, int] = field(default_factory=dict)


@dataclass(slots=True)
class Ghost:
    """What lies behind a false contact."""

    x: float
    y: float
    course: float
    velocity: float
    appears: int  # the turn


@dataclass(slots=True)
class Grant:
    target: str
    result: Result
    holders: list[str]


@dataclass(slots=True)
class Ledger:
    """The referee's notes on one side: what lies behind its contacts. Objects and ghosts go by id."""

    tracks: dict[str, str] = field(default_factory=dict)  # what started each label
    ghosts: dict[str, Ghost] = field(default_factory=dict)
    labels_dealt: int = 0
    recent_labels: dict[str, str] = field(default_factory=dict)  # by "turn id", to deal again after an undo
    hidden: dict[str, tuple[int, int]] = field(default_factory=dict)  # from and to which turn
    promised: list[Grant] = field(default_factory=list)  # for the next opening

    # From last turn.
    fixes: dict[str, int] = field(default_factory=dict)
    runs: dict[str, dict[str, int]] = field(default_factory=dict)  # by pool, then target

    # This turn.
    sightings: dict[str, Sighting] = field(default_factory=dict)
    covers: dict[str, list[str]] = field(default_factory=dict)  # the other objects in a bogey
    located: list[str] = field(default_factory=list)
    hits: dict[str, list[str]] = field(default_factory=dict)  # by pool
    misreads: dict[str, int] = field(default_factory=dict)  # observers with a total of 0 or less
    ghosts_raised: int = 0
    misread_in_a_scan: bool = False  # kept for the next opening, which raises its false contact
    scans: dict[str, int] = field(default_factory=dict)  # a checksum of each scan's totals

    def is_hidden(self, target: str, turn: int) -> bool:
        span = self.hidden.get(target)
        return span is not None and span[0] <= turn <= span[1]


@dataclass(slots=True)
class Adjustment:
    """A referee's own modifier. A positive one helps the observer."""

    amount: int
    reason: str
    side: str | None = None
    observer: str | None = None
    target: str | None = None
    mode: Mode | None = None
    last_turn: int | None = None


@dataclass(slots=True)
class Battle:
    board: Board
    seed: str = ""
    forces: dict[str, Force] = field(default_factory=dict)
    ledgers: dict[str, Ledger] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    opened_itself_at: float | None = None
    # Removed ships, by id, while a side may still hold them: they must look like any other that was lost.
    departed: dict[str, Ship] = field(default_factory=dict)
    reinforcements: list[Ship] = field(default_factory=list)  # this turn's, as they left the reserve

    def force(self, side: str) -> Force:
        """The side's force, which is made if it has none. Forces keep an order that typing cannot change."""
        if side not in self.forces:
            self.forces = dict(sorted({**self.forces, side: Force(side)}.items()))
            self.ledgers = dict(sorted({**self.ledgers, side: Ledger()}.items()))
        return self.forces[side]

    def picture(self, side: str) -> Picture:
        return Picture(self.board, self.forces.get(side) or Force(side))

    @property
    def ships(self) -> Iterator[Ship]:
        return (ship for force in self.forces.values() for ship in force.ships)

    def by_id(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.ships}

    def enemies_of(self, side: str) -> list[Force]:
        return [force for force in self.forces.values() if force.side != side]

    @property
    def shots(self) -> list[tuple[str, Shot]]:
        return [(force.side, shot) for force in self.forces.values() for shot in force.shots]

    @property
    def adjust(self) -> Callable[[Ship, Ship, Mode | None], list[Term]] | None:
        return self._adjustments_for if self.adjustments else None

    def _adjustments_for(self, observer: Ship, target: Ship, mode: Mode | None) -> list[Term]:
        return [
            (f"referee ({adjustment.reason})", adjustment.amount)
            for adjustment in self.adjustments
            if adjustment.side in (None, observer.side)
            and adjustment.observer in (None, observer.id)
            and adjustment.target in (None, target.id)
            and adjustment.mode in (None, mode)
        ]
