"""Michael R. Blair's signature rules: one die per observer, target, mode and turn."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.rules.dice import Dice, target_key
from bot.rules.modifiers import Modifier, Term, flat, summed, terms
from bot.rules.results import SIGNATURE_TABLES, Mode, Result, signature_result
from bot.rules.settings import Settings
from bot.rules.space import Placed, Zone, band, distance_to_segment, range_between
from bot.rules.unit import Ship

MAX_RANGE = 120
AREA_ECM_RANGE = 12
GROUP_RANGE = 6
LOCATED_TOTAL = 6


class Target(NamedTuple):
    ship: Ship
    settings: Settings
    covered: bool = False  # by an area ECM of its side


class Sight(NamedTuple):
    """What depends on both ships."""

    band: int
    clutter: int = 0
    located: bool = False
    fixed: bool = False


def apparent_mass(ship: Ship, settings: Settings) -> int:
    mass = ship.mass if ship.apparent_mass is None else ship.apparent_mass
    return mass >> ship.stealth if settings.stealth_form == "mass" else mass


def _stealth(target: Target) -> int:
    return -target.ship.stealth if target.settings.stealth_form == "modifier" else 0


RANGE: Modifier[Sight] = Modifier("range", "4 − band: +3 to 12 MU … −6 to 120 MU", lambda s: 4 - s.band)
SIGHT: tuple[Modifier[Sight], ...] = (
    Modifier("clutter", "− the penalty of the worst zone on the sight line", lambda s: -s.clutter),
    flat("located by passive sensors", 2, lambda s: s.located, "active"),
    flat("maintaining a fix", 3, lambda s: s.fixed, "active"),
)
OBSERVER: tuple[Modifier[Ship], ...] = (
    flat("enhanced sensors", 1, lambda ship: ship.sensors == "enhanced"),
    flat("superior sensors", 2, lambda ship: ship.sensors == "superior"),
    flat("crack crew", 1, lambda ship: ship.crack_crew),
)
STEALTH: Modifier[Target] = Modifier("stealth", "− its level", _stealth)
TARGET: tuple[Modifier[Target], ...] = (
    Modifier("size", "+1 per full 50 of apparent mass", lambda t: apparent_mass(t.ship, t.settings) // 50),
    Modifier("damage", "+1 per hull row lost", lambda t: t.ship.rows_lost),
    STEALTH,
    flat("running quiet", -2, lambda t: t.ship.is_quiet, "passive"),
    flat("target active", 3, lambda t: t.ship.is_active, "passive"),
    flat("ECM", 2, lambda t: t.ship.working_ecm == "individual", "passive"),
    flat("area ECM", 4, lambda t: t.ship.working_ecm == "area", "passive"),
    flat("fired energy weapons", 1, lambda t: "beam" in t.ship.fired_last_turn, "passive"),
    Modifier("screens", "+ their level", lambda t: t.ship.screens_up, "passive"),
    flat("fired nova or wave gun", 2, lambda t: "nova" in t.ship.fired_last_turn, "passive"),
    flat("ECM or area ECM", -4, lambda t: t.covered or t.ship.working_ecm != "none", "active"),
    flat("partly streamlined", -1, lambda t: t.ship.streamlining == "partial", "active"),
    flat("fully streamlined", -2, lambda t: t.ship.streamlining == "full", "active"),
)


@lru_cache(maxsize=4096)
def sight_modifier(mode: Mode, range_band: int, clutter: int, located: bool, fixed: bool) -> tuple[int, str]:
    sight = Sight(range_band, clutter, located, fixed)
    # Range is spelled out even at zero, so that no working is empty.
    total, working = summed([(RANGE.name, RANGE.value(sight)), *terms(SIGHT, sight, mode)])
    return total, working.removeprefix("; ")


_result = lru_cache(maxsize=1024)(signature_result)


@dataclass(slots=True)
class Echo:
    """A target as every observer finds it, worked out once."""

    ship: Ship
    key: bytes
    x: float
    y: float
    modifier: int
    working: str


def echoes(ships: Iterable[Ship], fleet: Iterable[Ship], mode: Mode, settings: Settings) -> list[Echo]:
    """The echoes of those `ships` that can be seen. `fleet` is their whole side."""
    jammers = [ship for ship in fleet if ship.ecm_on and ship.working_ecm == "area"]
    rows = [row for row in TARGET if row.mode in (None, mode)]
    found = []
    for ship in ships:
        if not ship.destroyed:
            covered = bool(jammers) and any(range_between(ship, jammer) <= AREA_ECM_RANGE for jammer in jammers)
            modifier, working = summed(terms(rows, Target(ship, settings, covered), mode))
            found.append(Echo(ship, target_key(ship.id), ship.x, ship.y, modifier, working))
    return found


# target, range, die, modifier, total, result, working
Roll = tuple[Ship, float, int, int, int, Result, str]


@dataclass(frozen=True, slots=True)
class Watch:
    """What one side's rolls depend on in one turn, besides the two ships."""

    dice: Dice
    turn: int
    zones: Sequence[Zone]
    located: Container[str]  # targets with a passive total of 6+ this turn
    fixes: Mapping[str, int]  # for each target, the mask of observers that had a solution last turn
    adjust: Callable[[Ship, Ship, Mode], list[Term]] | None = None


def rolls(observer: Ship, mode: Mode, targets: Iterable[Echo], watch: Watch) -> Iterator[Roll]:
    """The observer's roll on each target within range."""
    first_face = watch.dice.first_faces(watch.turn, mode, observer.id)
    own_modifier, own_working = summed(terms(OBSERVER, observer, mode))
    origin = x, y = observer.x, observer.y
    zones = sorted(
        (z for z in watch.zones if z.penalty and range_between(z, observer) <= MAX_RANGE + z.radius + 1),
        key=lambda zone: -zone.penalty,
    )
    active, bit, adjust = mode == "active", observer.bit, watch.adjust
    located = fixed = False
    for echo in targets:
        distance = round(math.hypot(echo.x - x, echo.y - y), 2)
        if distance > MAX_RANGE:
            continue
        ship = echo.ship
        clutter = _clutter(zones, origin, (echo.x, echo.y)) if zones else 0
        if active:
            located, fixed = ship.id in watch.located, bool(watch.fixes.get(ship.id, 0) & bit)
        modifier, working = sight_modifier(mode, band(distance), clutter, located, fixed)
        modifier += echo.modifier + own_modifier
        working += echo.working + own_working
        if adjust:
            amount, reasons = summed(adjust(observer, ship, mode))
            modifier += amount
            working += reasons
        die = first_face(echo.key)
        yield ship, distance, die, modifier, die + modifier, _result(mode, die + modifier), working


def clutter_between(zones: Iterable[Zone], one: Placed, other: Placed) -> int:
    return _clutter(sorted(zones, key=lambda zone: -zone.penalty), (one.x, one.y), (other.x, other.y))


def _clutter(worst_first: Sequence[Zone], start: tuple[float, float], end: tuple[float, float]) -> int:
    for zone in worst_first:
        # The allowance keeps a line that just touches from being lost to rounding.
        if distance_to_segment(zone.x, zone.y, start, end) <= zone.radius + 1e-9:
            return zone.penalty
    return 0


def total_modifier(observer: Ship, target: Target, sight: Sight, mode: Mode) -> tuple[int, str]:
    """The modifier and working of a roll that is only supposed."""
    modifier, working = sight_modifier(mode, *sight)
    rest, more = summed([*terms(TARGET, target, mode), *terms(OBSERVER, observer, mode)])
    return modifier + rest, working + more


def could_detect(observer: Ship, target: Ship, settings: Settings) -> bool:
    """Whether a six at the closest range would find the target as it now is."""
    best = max(total_modifier(observer, Target(target, settings), Sight(1), mode)[0] for mode in SIGNATURE_TABLES)
    return 6 + best >= LOCATED_TOTAL
