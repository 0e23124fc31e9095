"""The truth of one battle. Nothing that works for a player may import this."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.model.board import Board
from bot.model.force import Force
from bot.model.results import Mode, Result
from bot.model.rolls import Term
from bot.model.scenario import Scenario
from bot.model.ship import Ship
from bot.model.values import Point

FALSE_ID = "ghost "  # how the id of a false contact starts. Ids key the dice, so it cannot change.


@dataclass(slots=True)
class Detection:
    """A side's best result on an object this turn."""

    result: Result
    x: float
    y: float
    locks: dict[str, Result] = field(default_factory=dict)  # by the id of each ship or net that may fire
    granted: bool = False  # the referee gave a result on it


@dataclass(slots=True)
class FalseContact:
    """A formation that is not there, and is rolled for as if it were."""

    x: float
    y: float
    course: float
    velocity: float
    appears: int  # the turn
    formation: list[tuple[int, int, int]] = field(default_factory=lambda: [(0, 0, 100)])  # offset, and mass
    active: bool = False

    def ships(self, own_id: str) -> list[Ship]:
        """Stand-ins, which have no side. The first has the false contact's own id."""
        ships = []
        for index, (dx, dy, mass) in enumerate(self.formation):
            id_ = f"{own_id}/{index}" if index else own_id
            name, place = f"false contact {id_.removeprefix(FALSE_ID)}", {"x": self.x + dx, "y": self.y + dy}
            ships.append(Ship.from_fields(id=id_, side="", name=name, mass=mass, active=self.active, **place))
            ships[-1].signature.spent_thrust = True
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
class Tracks:
    """What lies behind one side's contacts. Objects and false contacts go by id."""

    objects: dict[str, str] = field(default_factory=dict)  # by label, the one that started the contact
    false_contacts: dict[str, FalseContact] = field(default_factory=dict)
    labels_dealt: int = 0
    recent_labels: dict[str, str] = field(default_factory=dict)  # by "turn id", to deal the same again after an undo
    hidden: dict[str, tuple[int, int]] = field(default_factory=dict)  # by the referee, from and to which turn
    queued_grants: list[Grant] = field(default_factory=list)  # for the next opening
    misread_in_a_scan: bool = False  # under `capped`, the next opening raises a false contact for it

    # The rest is for this turn only.
    detections: dict[str, Detection] = field(default_factory=dict)
    hidden_detections: dict[str, Detection] = field(default_factory=dict)  # kept in case the hide is lifted
    bogey_members: dict[str, list[str]] = field(default_factory=dict)  # by the object that starts a bogey, the others
    counted: dict[str, Point] = field(default_factory=dict)  # where each object was when a roll counted it
    located: list[str] = field(default_factory=list)  # objects with a passive total of 6 or more
    hits: dict[str, list[str]] = field(default_factory=dict)  # by pool, the objects that it hit
    misreads: dict[str, list[str]] = field(default_factory=dict)  # by "mode observer", objects with 0 or less
    false_contacts_added: int = 0
    # By "mode observer", checksums of its latest totals. A scan repeats the turn's dice, so only new totals are news.
    totals_sent: dict[str, int] = field(default_factory=dict)  # to the referees
    totals_stored: dict[str, int] = field(default_factory=dict)  # in the battle's record

    def is_hidden(self, target: str, turn: int) -> bool:
        span = self.hidden.get(target)
        return span is not None and span[0] <= turn <= span[1]

    def stand_ins(self, turn: int) -> list[Ship]:
        """The ships of every false contact that has appeared."""
        return [ship for id_, one in self.false_contacts.items() if one.appears <= turn for ship in one.ships(id_)]

    def false_contact_of(self, target: str) -> str | None:
        """The id of the false contact that a target belongs to, if it does."""
        return own_id if (own_id := target.partition("/")[0]) in self.false_contacts else None

    def labels(self) -> dict[str, str]:
        """By the id of the object."""
        return {id_: label for label, id_ in self.objects.items()}

    def label_of(self, target: str) -> str | None:
        return self.labels().get(target)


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
    tracks: dict[str, Tracks] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    told_all_ready: bool = False  # the referees hear that once a turn
    told_last: dict[str, int] = field(default_factory=dict)  # by side, the turn when it was told that all wait for it
    # Removed ships, by id, while a side may still hold them: they must look like any other that was lost.
    departed: dict[str, Ship] = field(default_factory=dict)
    reinforcements: list[Ship] = field(default_factory=list)  # this turn's, as they left the reserve
    withdrawn: dict[str, Ship] = field(default_factory=dict)  # by id, as they left
    damage_by: dict[str, dict[str, int]] = field(default_factory=dict)  # by ship id, then by the side that did it
    met: dict[int, int] = field(default_factory=dict)  # by an objective's index, the turn on which it was met
    # With no referee, a draft creates no ship: its scenario waits here until every side has agreed to the start.
    scenario: Scenario | None = None
    rules_version: int = 0  # under which all of its actions were logged; 0 if they were not
    # In a meeting: the sides in the order that wins a tie, and the points that each has had in the planet's zone.
    precedence: list[str] = field(default_factory=list)
    tally: dict[str, int] = field(default_factory=dict)

    def force(self, side: str) -> Force:
        """The side's force, which is made if it has none. Forces keep an order that typing cannot change."""
        if side not in self.forces:
            self.forces = dict(sorted({**self.forces, side: Force(side)}.items()))
            self.tracks = dict(sorted({**self.tracks, side: Tracks()}.items()))
        return self.forces[side]

    @property
    def ships(self) -> Iterator[Ship]:
        return (ship for force in self.forces.values() for ship in force.ships)

    def by_id(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.ships}

    def enemies_of(self, side: str) -> list[Force]:
        return [force for force in self.forces.values() if force.side != side]

    def note_who_is_out(self) -> None:
        """The missiles and decoys that a side has launched do not keep it in the battle."""
        board = self.board

        def counts(ship: Ship) -> bool:
            return ship.kind == "ship" if board.rolled else not ship.expendable or ship.kind == "fighters"

        board.out = [s for s in board.sides if s in board.conceded or not any(map(counts, self.forces[s].afloat))]

    def adjustments_for(self, observer: Ship, target: Ship, mode: Mode | None) -> tuple[Term, ...]:
        return tuple(
            (f"referee ({adjustment.reason})", adjustment.amount)
            for adjustment in self.adjustments
            if adjustment.side in (None, observer.side)
            and adjustment.observer in (None, observer.id)
            and adjustment.target in (None, target.id)
            and adjustment.mode in (None, mode)
        )
