"""All that one side has and knows in one battle, and its reserve between battles."""

from dataclasses import dataclass, field

from pydantic import JsonValue

from bot.basics.names import free_id
from bot.model.contact import Contact
from bot.model.design import Design
from bot.model.fight import Trace
from bot.model.meeting import Stance
from bot.model.ship import Ship
from bot.model.weapons import WeaponKind


@dataclass(slots=True)
class Net:
    """A datalink. Ships are given by id."""

    id: str  # keys its dice, whoever the flagship is
    flagship: str
    alternate: str | None = None
    members: list[str] = field(default_factory=list)
    joining: list[str] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    points: int = 0
    halved: bool = False
    disbanding: bool = False
    ended: bool = False  # kept until the opening, as its locks last the turn


@dataclass(slots=True)
class Attempt:
    pool: str  # the id of a ship or a net
    points: int
    target: str | None = None  # a label; None for a sweep
    active: bool = False
    repeat: bool = False

    @property
    def key(self) -> tuple[str, str | None]:
        return self.pool, self.target


@dataclass(slots=True)
class Shot:
    ship: str
    target: str
    weapon: WeaponKind
    range: float
    band: int
    reported: bool = False  # the referees have it, so it cannot be withdrawn
    system: str = ""  # in rolled combat, the weapon that Bogey does not roll


@dataclass(slots=True)
class Loss:
    """What a ship's destruction took from its side this turn, so that the referee can take it back."""

    ship: str
    points: int
    net: Net | None  # as it was
    net_points: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    barred: list[str] = field(default_factory=list)  # ships that it stopped from linking again


@dataclass(slots=True)
class Force:
    side: str
    ships: list[Ship] = field(default_factory=list)
    contacts: dict[str, Contact] = field(default_factory=dict)
    nets: list[Net] = field(default_factory=list)
    filed: list[Attempt] = field(default_factory=list)  # for the next opening
    attempted: list[tuple[str, str | None]] = field(default_factory=list)  # this turn
    shots: list[Shot] = field(default_factory=list)  # this turn
    losses: list[Loss] = field(default_factory=list)  # this turn
    unmasked: list[str] = field(default_factory=list)  # labels found to be false since the last report of a turn
    ignored: list[str] = field(default_factory=list)  # labels on which written orders were resumed
    traces: list[Trace] = field(default_factory=list)
    notes: dict[str, JsonValue] = field(default_factory=dict)  # the computer's own, if it plays this side
    from_scenario: list[str] = field(default_factory=list)  # ids of the ships that the battle's scenario made
    outposts: list[str] = field(default_factory=list)  # ids of those that it placed outside the side's zone
    stances: dict[str, Stance] = field(default_factory=dict)  # in a meeting, by ship id
    has_yielded: bool = False  # It has conceded a meeting, so its ships stay on the table until they can get away.

    @property
    def afloat(self) -> list[Ship]:
        return [ship for ship in self.ships if not ship.condition.destroyed]

    @property
    def observers(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.can_look]

    @property
    def live_nets(self) -> list[Net]:
        return [net for net in self.nets if not net.ended]

    def by_id(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.ships}

    def net_of(self, ship: Ship) -> Net | None:
        return next((net for net in self.live_nets if ship.id in net.members or ship.id in net.joining), None)

    def free_id(self, stem: str) -> str:
        return free_id(stem, {ship.id for ship in self.ships} | {net.id for net in self.nets})


@dataclass(slots=True)
class Reserve:
    """A side's ships that are in no unfinished battle, its losses included, and its accounts."""

    ships: list[Ship] = field(default_factory=list)
    used_ids: list[str] = field(default_factory=list)
    squadrons: dict[str, list[str]] = field(default_factory=dict)  # by name, ship ids
    id_prefix: str = ""  # of its ships' ids; the side's id, unless another side's ships have that
    veterans: list[str] = field(default_factory=list)  # ids of ships that had fought when they were last deployed
    balance: int = 0  # income and corrections, less what it has spent; its funds are this and the budget
    paid: dict[str, int] = field(default_factory=dict)  # by ship id, the most that can be refunded
    designs: dict[str, Design] = field(default_factory=dict)  # by name, those that the side has drawn up or imported
    # By unfinished battle, the names of its objects there by id. An order finds its battle here, and loads no other.
    deployed: dict[int, dict[str, str]] = field(default_factory=dict)
