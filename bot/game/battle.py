"""The truth of one battle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bot.picture.board import Board
from bot.picture.force import Force, Shot
from bot.picture.picture import Picture
from bot.rules.modifiers import Term
from bot.rules.results import Mode, Result
from bot.rules.space import Point
from bot.rules.unit import Ship


@dataclass(slots=True)
class Sighting:
    """A side's best result on an object this turn."""

    result: Result
    x: float
    y: float
    locks: dict[Result, int] = field(default_factory=dict)
    granted: bool = False  # the referee gave a result on it


@dataclass(slots=True)
class Ghost:
    """What lies behind a false contact: a formation that is rolled for as if it were there."""

    x: float
    y: float
    course: float
    velocity: float
    appears: int  # the turn
    formation: list[tuple[int, int, int]] = field(default_factory=lambda: [(0, 0, 100)])  # offset, and mass
    active: bool = False

    def ships(self, ghost_id: str) -> list[Ship]:
        """Stand-ins, which have no side. The first has the ghost's own id."""
        ships = []
        for index, (dx, dy, mass) in enumerate(self.formation):
            id_ = f"{ghost_id}/{index}" if index else ghost_id
            ship = Ship(id=id_, side="-", name="-", mass=mass, x=self.x + dx, y=self.y + dy, active=self.active)
            ship.side, ship.name, ship.spent_thrust = "", f"false contact {id_.removeprefix('ghost ')}", True
            ships.append(ship)
        return ships


@dataclass(slots=True)
class Grant:
    """A result that the referee gives. The result `nothing` hides the target for `turns`."""

    target: str
    result: Result
    holders: list[str]  # ids of the ships and nets that may fire with it
    turns: int = 1
    tracked: bool = False  # it passes for one pool's own hit, which starts a run of tracking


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
    withheld: dict[str, Sighting] = field(default_factory=dict)  # results on hidden objects
    covers: dict[str, list[str]] = field(default_factory=dict)  # the other objects in a bogey
    counted: dict[str, Point] = field(default_factory=dict)  # where each object was when a roll counted it
    located: list[str] = field(default_factory=list)
    hits: dict[str, list[str]] = field(default_factory=dict)  # by pool
    misreads: dict[str, int] = field(default_factory=dict)  # observers with a total of 0 or less
    ghosts_raised: int = 0
    misread_in_a_scan: bool = False  # kept for the next opening, which raises its false contact
    scans: dict[str, int] = field(default_factory=dict)  # by mode and observer, the totals that the referees have
    stored: dict[str, int] = field(default_factory=dict)  # the same, for the totals in the battle's record

    @property
    def phantoms(self) -> dict[str, Ship]:
        """The stand-ins of all its false contacts, by id."""
        return {ship.id: ship for id_, ghost in self.ghosts.items() for ship in ghost.ships(id_)}

    def ghost_of(self, target: str) -> str | None:
        """The id of the false contact that a target belongs to, if it does."""
        return ghost_id if (ghost_id := target.partition("/")[0]) in self.ghosts else None

    def label_of(self, target: str) -> str | None:
        return next((label for label, id_ in self.tracks.items() if id_ == target), None)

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
    opened_at: float | None = None  # when this turn was opened, or returned to by an undo
    opened_itself_at: float | None = None
    told_all_ready: bool = False  # the referees hear that once a turn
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

    def note_who_is_out(self) -> None:
        """The missiles and decoys that a side has launched do not keep it in the battle."""
        self.board.out = [
            side
            for side in self.board.sides
            if not any(not ship.expendable or ship.kind == "fighters" for ship in self.picture(side).force.afloat)
        ]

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
