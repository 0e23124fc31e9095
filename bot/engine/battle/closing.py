"""What the phases of one close share, and what comes of them."""

from bisect import insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.battle.events import FireSeen
from bot.engine.battle.table import picture_of
from bot.model.battle import Battle
from bot.model.contact import Contact
from bot.model.design import System
from bot.model.events import Note
from bot.model.fight import Trace
from bot.model.rolls import FightKind, FightRoll, Roll
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.rules.combat.attacks import Hit
from bot.rules.combat.defence import Threat
from bot.rules.dice import Dice
from bot.rules.space import Spot

# Part of the key of each die in a fight, so these numbers must never change.
FIRE_PHASE, DAMAGE_PHASE, DOGFIGHT_PHASE, DEFENCE_PHASE, STRIKE_PHASE = 1, 2, 5, 6, 7


class Throw(NamedTuple):
    """All that keys the dice of a fight, besides the turn. The target is never part of it."""

    phase: int
    kind: FightKind
    source: Ship
    system: str


@dataclass(slots=True, eq=False)
class Attacker:
    """A salvo, a missile, a bolt or a fighter group, on its way in."""

    threat: Threat
    source: Ship  # the launcher, or the group
    system: System | None
    origin: Spot
    point: Spot
    contact: Contact
    targets: list[Ship] = field(default_factory=list)
    kills: int = 0  # by the defence


class Closing:
    def __init__(self, battle: Battle) -> None:
        self.battle, self._dice = battle, Dice(battle.seed)
        self.notes: dict[str, list[Note]] = {side: [] for side in battle.forces}
        self.rolls: list[Roll] = []
        self.hits: dict[str, list[Hit]] = {}  # by ship id, until the phase's damage is applied
        self.attackers: list[Attacker] = []
        self.unsettled: list[FireSeen] = []  # for the referee
        self.sighted: list[tuple[str, Ship]] = []  # by the fighters of a side
        self.left: list[Ship] = []  # for their reserves
        self._pictures = {side: picture_of(battle, side) for side in battle.forces}  # each is a view, and so stays true
        self._labels = {side: tracks.labels() for side, tracks in battle.tracks.items()}

    def pictures(self) -> Iterable[Picture]:
        return self._pictures.values()

    def picture(self, side: str) -> Picture:
        return self._pictures[side]

    def tell(self, side: str, *notes: Note) -> None:
        self.notes[side] += notes

    def trace(self, side: str, trace: Trace) -> None:
        """Kept sorted, as the order of the enemy's ships is a secret."""
        if trace not in (traces := self.battle.forces[side].traces):
            insort(traces, trace)

    def contact_on(self, side: str, ship: Ship) -> Contact | None:
        """As the side held it in the closing turn."""
        return self.battle.forces[side].contacts.get(self._labels[side].get(ship.id, ""))

    def faces(self, throw: Throw) -> Iterator[int]:
        return self._dice.faces(self.battle.board.turn, f"{throw.phase} {throw.kind}", throw.source.id, throw.system)

    def record(
        self,
        throw: Throw,
        faces: list[int],
        outcome: str,
        *,
        total: int = 0,
        needs: int | None = None,
        target: Ship | None = None,
        distance: float = 0,
        working: str = "",
    ) -> None:
        phase, kind, source, system = throw
        fight = FightRoll(self.battle.board.turn, phase, system.partition(" #")[0], needs, outcome, working)
        key = source.id, system
        self.rolls.append(
            Roll(kind, source.side, key, tuple(faces), total, "nothing", source, target, distance, fight=fight)
        )
