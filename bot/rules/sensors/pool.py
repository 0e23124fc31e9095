"""Darryl Adams's pool rules: points buy dice, and the dice score as beams do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.model.results import Result
from bot.model.rolls import Term
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.rules.dice import take
from bot.rules.sensors.tables import Modifier, SensorTable, flat, terms, total_of

HITS = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
RESULTS: tuple[Result, ...] = ("nothing", "bogey", "soft_lock", "hard_lock", "compensated")  # by hits
# One lock serves a whole net, so without a cap on its points a swarm of small ships beats any fleet of equal price.
NET_POINTS, MASS_PER_NET_POINT = 4, 19
TABLE = SensorTable(
    name="pool",
    ladder=RESULTS[1:],
    shows={"soft_lock": ("kind",), "hard_lock": ("course", "velocity", "course_turn", "side", "ship_class")},
    locks={result: result for result in RESULTS[1:]},
    band_shift={"bogey": 2, "soft_lock": 1, "hard_lock": 0, "compensated": -1},
    settings=frozenset({"tracking", "reroll_sixes", "blips", "capped_nets"}),
    has_pools=True,
    has_running_quiet=False,
    missiles_need_a_lock=True,
    needs_fire_control=False,
    shows_in_combat={"compensated": ("screens", "rows_lost", "hull_rows", "damage_turn")},
)


class CostFactors(NamedTuple):
    observer: Ship
    target: Ship
    band: int
    run: int  # turns in a row on which this pool has hit the target
    settings: Settings
    active: bool  # the observer is, or the flagship whose pool it looks with


def _stealth_gap(factors: CostFactors) -> int:
    return max(1, factors.target.design.tech_level - factors.observer.design.tech_level)


TRACKING: Modifier[CostFactors] = Modifier(
    "tracked",
    "−1 for each turn in a row with a hit",
    lambda f: -(min(f.run, 1) if f.settings.tracking == "flat" else f.run),
)
COST: tuple[Modifier[CostFactors], ...] = (
    Modifier("range", "+1 per band of 12 MU", lambda f: f.band),
    Modifier(
        "basic stealth",
        "+1 per tech level above yours, at least +1",
        lambda f: _stealth_gap(f) if f.target.design.stealth == 1 else 0,
    ),
    Modifier(
        "radical stealth",
        "+2 per tech level above yours, at least +2",
        lambda f: 2 * _stealth_gap(f) if f.target.design.stealth >= 2 else 0,
    ),
    flat("cloak", 3, lambda f: f.target.is_cloaked),
    flat("target active", -3, lambda f: f.target.is_loud),
    flat("observer active", -2, lambda f: f.active),
    TRACKING,
)


def cost(factors: CostFactors, extra: tuple[Term, ...] = ()) -> tuple[int, tuple[Term, ...]]:
    """The price of the first die, and its working."""
    working = terms(COST, factors) + extra
    return max(1, total_of(working)), working


def result_of(hits: int, *, is_false: bool = False) -> Result:
    """However well it is scanned, a false contact never shows as more than a bogey."""
    return RESULTS[min(hits, 1 if is_false else len(RESULTS) - 1)]


def dice_bought(points: int, first_die: int) -> int:
    return max(0, points - first_die + 1)


def throw(faces: Iterator[int], dice: int, reroll_sixes: bool) -> tuple[list[int], int]:
    """The faces thrown, re-rolls included, and their hits."""
    thrown = take(faces, dice, reroll_sixes)
    return thrown, sum(HITS[face] for face in thrown)


def share_sweep(points: int, costs: Sequence[int]) -> list[int]:
    """The points that a sweep puts on each target that it can afford. `costs` are cheapest first."""
    shares: list[int] = []
    for first_die in costs:
        if first_die > points:
            break
        shares.append(first_die)
        points -= first_die
    each, odd = divmod(points, len(shares) or 1)
    return [share + each + (index < odd) for index, share in enumerate(shares)]


def net_cap(flagship: Ship) -> int:
    return NET_POINTS + flagship.design.mass // MASS_PER_NET_POINT


def net_shares(flagship: Ship, members: Iterable[Ship], settings: Settings) -> dict[str, int]:
    """What each member gives its net, by id. Once a capped net is full, later members keep their points."""
    shares, room = {}, net_cap(flagship)
    for ship in members:
        shares[ship.id] = min(ship.full_pool // 2, room) if settings.capped_nets else ship.full_pool // 2
        room -= shares[ship.id]
    return shares
