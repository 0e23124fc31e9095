"""Darryl Adams's pool rules: points buy dice, and the dice score as beams do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.modifiers import Modifier, Term, flat, summed, terms
from bot.rules.settings import Settings
from bot.rules.unit import Ship

HITS = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}


class Look(NamedTuple):
    observer: Ship
    target: Ship
    band: int
    run: int  # turns in a row on which this pool has hit the target
    settings: Settings
    active: bool = False  # the observer is, or the flagship whose pool it looks with


def _stealth_gap(look: Look) -> int:
    return max(1, look.target.tech_level - look.observer.tech_level)


def _tracking(look: Look) -> int:
    return -(min(look.run, 1) if look.settings.tracking == "flat" else look.run)


TRACKING: Modifier[Look] = Modifier("tracked", "−1 for each turn in a row with a hit", _tracking)
COST: tuple[Modifier[Look], ...] = (
    Modifier("range", "+1 per band of 12 MU", lambda look: look.band),
    Modifier(
        "basic stealth",
        "+1 per tech level above yours, at least +1",
        lambda look: _stealth_gap(look) if look.target.stealth == 1 else 0,
    ),
    Modifier(
        "radical stealth",
        "+2 per tech level above yours, at least +2",
        lambda look: 2 * _stealth_gap(look) if look.target.stealth >= 2 else 0,
    ),
    flat("cloak", 3, lambda look: look.target.is_cloaked),
    flat("target active", -3, lambda look: look.target.is_active),
    flat("observer active", -2, lambda look: look.active or look.observer.is_active),
    TRACKING,
)


def cost(look: Look, extra: Sequence[Term] = ()) -> tuple[int, str]:
    """The price of the first die, and its working."""
    total, working = summed([*terms(COST, look), *extra])
    return max(1, total), working.removeprefix("; ") + ("; at least 1" if total < 1 else "")


def dice_bought(points: int, first_die: int) -> int:
    return max(0, points - first_die + 1)


def throw(faces: Iterator[int], dice: int, reroll_sixes: bool) -> tuple[list[int], int]:
    """The faces thrown, re-rolls included, and their hits."""
    thrown = []
    while dice:
        thrown.append(next(faces))
        if not (reroll_sixes and thrown[-1] == 6):
            dice -= 1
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


def net_share(ship: Ship) -> int:
    return ship.full_pool // 2


def could_detect(observer: Ship, target: Ship, points: int, settings: Settings) -> bool:
    """Whether these points would buy a die at the closest range, with active sensors."""
    return cost(Look(observer, target, 1, 0, settings, active=True))[0] <= points
