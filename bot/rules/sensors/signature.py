"""Michael R. Blair's signature rules: one die per observer, target, mode and turn."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.model.board import Zone
from bot.model.results import Mode, Result
from bot.model.rolls import Roll, Term
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.rules.dice import Dice
from bot.rules.sensors.clutter import clutter_along, shadows_from
from bot.rules.sensors.tables import Modifier, SensorTable, flat, terms, total_of
from bot.rules.space import band, range_between

MAX_RANGE = 120
AREA_ECM_RANGE = 12
GROUP_RANGE = 6
LOCATED_TOTAL = 6
MASS_PER_SIZE = 50

# The least total for each result. Below the first, it is a false contact.
RESULTS: dict[Mode, dict[int, Result]] = {
    "passive": {1: "nothing", 6: "bogey", 8: "count", 12: "solution"},
    "active": {
        1: "nothing",
        6: "solution",
        7: "apparent_mass",
        8: "thrust",
        9: "true_mass",
        10: "design",
        11: "systems",
        13: "everything",
    },
}
_SOLUTIONS = tuple(RESULTS["active"].values())[1:]
TABLE = SensorTable(
    name="signature",
    ladder=("bogey", "count", *_SOLUTIONS),
    shows={
        "solution": ("kind", "course", "velocity", "course_turn"),
        "apparent_mass": ("apparent_mass",),
        "thrust": ("thrust",),
        "true_mass": ("mass",),
        "design": ("advanced_drive", "screens"),
        "systems": ("systems", "stealth", "streamlining", "side", "ship_class"),
        "everything": ("name", "rows_lost", "hull_rows", "thrust_left", "disabled", "damage_turn"),
    },
    locks=dict.fromkeys(_SOLUTIONS, "solution"),
    band_shift={},
    settings=frozenset({"stealth_form", "false_contacts"}),
    has_pools=False,
    has_running_quiet=True,
    missiles_need_a_lock=False,
    needs_fire_control=True,
    shows_in_combat={},
)


class Target(NamedTuple):
    ship: Ship
    settings: Settings
    covered: bool = False  # by an area ECM of its side


class SightLine(NamedTuple):
    """What depends on both ships."""

    band: int
    clutter: int = 0
    located: bool = False
    fixed: bool = False


def apparent_mass(ship: Ship, settings: Settings) -> int:
    design = ship.design
    mass = design.mass if design.apparent_mass is None else design.apparent_mass
    return mass >> design.stealth if settings.stealth_form == "mass" else mass


def _stealth(target: Target) -> int:
    return -target.ship.design.stealth if target.settings.stealth_form == "modifier" else 0


RANGE: Modifier[SightLine] = Modifier("range", "4 − band: +3 to 12 MU … −6 to 120 MU", lambda s: 4 - s.band)
SIGHT_LINE: tuple[Modifier[SightLine], ...] = (
    Modifier("clutter", "− the penalty of the worst zone on the sight line", lambda s: -s.clutter),
    flat("located by passive sensors", 2, lambda s: s.located, "active"),
    flat("maintaining a fix", 3, lambda s: s.fixed, "active"),
)
OBSERVER: tuple[Modifier[Ship], ...] = (
    flat("enhanced sensors", 1, lambda ship: ship.sensors == "enhanced"),
    flat("superior sensors", 2, lambda ship: ship.sensors == "superior"),
    flat("crack crew", 1, lambda ship: ship.design.crack_crew),
)
STEALTH: Modifier[Target] = Modifier("stealth", "− its level", _stealth)
TARGET: tuple[Modifier[Target], ...] = (
    Modifier("size", "+1 per full 50 of apparent mass", lambda t: apparent_mass(t.ship, t.settings) // MASS_PER_SIZE),
    Modifier("damage", "+1 per hull row lost", lambda t: t.ship.condition.rows_lost),
    STEALTH,
    flat("running quiet", -2, lambda t: t.ship.is_quiet, "passive"),
    flat("target active", 3, lambda t: t.ship.is_loud, "passive"),
    flat("ECM", 2, lambda t: t.ship.working_ecm == "individual", "passive"),
    flat("area ECM", 4, lambda t: t.ship.working_ecm == "area", "passive"),
    flat("fired energy weapons", 1, lambda t: "beam" in t.ship.signature.fired, "passive"),
    Modifier("screens", "+ their level", lambda t: t.ship.screens_up, "passive"),
    flat("fired nova or wave gun", 2, lambda t: "nova" in t.ship.signature.fired, "passive"),
    flat("ECM or area ECM", -4, lambda t: t.covered or t.ship.working_ecm != "none", "active"),
    flat("partly streamlined", -1, lambda t: t.ship.design.streamlining == "partial", "active"),
    flat("fully streamlined", -2, lambda t: t.ship.design.streamlining == "full", "active"),
)


# These two are looked up for each of the 100,000 rolls of a large turn, with few different arguments.
@lru_cache(maxsize=1024)
def result_of(mode: Mode, total: int) -> Result:
    reached = [result for least, result in RESULTS[mode].items() if total >= least]
    return reached[-1] if reached else "false_contact"


@lru_cache(maxsize=4096)
def _sight_line(mode: Mode, range_band: int, clutter: int, located: bool, fixed: bool) -> tuple[int, tuple[Term, ...]]:
    line = SightLine(range_band, clutter, located, fixed)
    # Range is there even at zero, so that no working is empty.
    working = ((RANGE.name, RANGE.value(line)), *terms(SIGHT_LINE, line, mode))
    return total_of(working), working


def working_of(observer: Ship, target: Target, line: SightLine, mode: Mode) -> tuple[Term, ...]:
    """The modifiers of a roll that is only supposed."""
    return _sight_line(mode, *line)[1] + terms(TARGET, target, mode) + terms(OBSERVER, observer, mode)


class Signature(NamedTuple):
    """A target's own modifiers, which are the same for every observer."""

    ship: Ship
    id: str
    x: float
    y: float
    modifier: int
    working: tuple[Term, ...]


def signatures(ships: Iterable[Ship], fleet: Iterable[Ship], mode: Mode, settings: Settings) -> Iterator[Signature]:
    """Of those `ships` that can be seen. `fleet` is their whole side."""
    jammers = [ship for ship in fleet if ship.working_ecm == "area"]
    for ship in (ship for ship in ships if not ship.destroyed):
        covered = bool(jammers) and any(range_between(ship, jammer) <= AREA_ECM_RANGE for jammer in jammers)
        working = terms(TARGET, Target(ship, settings, covered), mode)
        yield Signature(ship, ship.id, ship.x, ship.y, total_of(working), working)


@dataclass(frozen=True, slots=True)
class Conditions:
    """What one side's rolls depend on in one turn, besides the two ships."""

    dice: Dice
    turn: int
    zones: Sequence[Zone]
    located: Container[str] = ()  # targets with a passive total of 6 or more this turn
    fixes: Mapping[str, Container[str]] = field(default_factory=dict)  # by target, who had a solution last turn
    adjustments: Callable[[Ship, Ship, Mode], tuple[Term, ...]] | None = None


def rolls(observer: Ship, mode: Mode, targets: Iterable[Signature], conditions: Conditions) -> Iterator[Roll]:
    """The observer's roll on each target within range."""
    first_face = conditions.dice.first_faces(conditions.turn, mode, observer.id)
    own_working, side, own_id = terms(OBSERVER, observer, mode), observer.side, observer.id
    x, y, adjustments = observer.x, observer.y, conditions.adjustments
    own_modifier, located, fixed = total_of(own_working), False, False
    is_active = mode == "active"
    shadows = shadows_from(observer, conditions.zones, MAX_RANGE)
    for ship, id_, target_x, target_y, its_modifier, its_working in targets:
        dx, dy = target_x - x, target_y - y
        distance = round(math.hypot(dx, dy), 2)
        if distance > MAX_RANGE:
            continue
        clutter = clutter_along(shadows, dx, dy) if shadows else 0
        if is_active:
            located, fixed = id_ in conditions.located, own_id in conditions.fixes.get(id_, ())
        modifier, working = _sight_line(mode, band(distance), clutter, located, fixed)
        working += its_working + own_working
        if adjustments:
            extra = adjustments(observer, ship, mode)
            modifier, working = modifier + total_of(extra), working + extra
        die = first_face(id_)
        total = die + modifier + its_modifier + own_modifier
        result = result_of(mode, total)
        yield Roll(mode, side, (own_id, id_), (die,), total, result, observer, ship, distance, working)
