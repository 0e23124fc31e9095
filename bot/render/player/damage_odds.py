"""The odds of a broadside's damage, as a narrow table."""

import math
from collections.abc import Iterable

from bot.basics.text import number, tally
from bot.model.weapons import WeaponType
from bot.picture.broadside import Broadside
from bot.render.columns import columns
from bot.rules.combat.odds import DamageOdds, damage_odds

_MOST_ROWS = 8
_STEPS = (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200, 500)
_RARE = 0.01


def broadside_odds(broadside: Broadside) -> list[str]:
    shots = broadside.rolled
    at_each = [
        f"{_names(weapon for weapon, its in shots if its == distance)} at {number(distance, 2)} MU"
        for distance in sorted({distance for _, distance in shots})
    ]
    text = [f"{'; '.join(at_each)}.", *_table(broadside)] if shots else []
    if broadside.shift and any(not weapon.is_aimed_at_a_point for weapon, _ in shots):
        longer = "longer" if broadside.shift > 0 else "shorter"
        text.append(f"Your lock makes the range of direct fire {abs(broadside.shift)} MU {longer}, which is counted.")
    if left_out := [weapon for weapon, distance in broadside.shots if (weapon, distance) not in shots]:
        too_far, no_dice = ([one for one in left_out if bool(one.reach) == has] for has in (True, False))
        text += [f"Out of range: {_names(too_far)}."] if too_far else []
        text += [f"Not counted, as I do not roll it as fire at a ship: {_names(no_dice)}."] if no_dice else []
    if any(weapon.is_aimed_at_a_point for weapon, _ in shots):
        text.append("Missiles and bolts count as finding the target, with none shot down.")
    return text


def _names(weapons: Iterable[WeaponType]) -> str:
    return tally(weapon.name for weapon in weapons)


def _table(broadside: Broadside) -> list[str]:
    shots, screened = broadside.rolled, any(weapon.screened for weapon, _ in broadside.rolled)
    levels = broadside.screen_levels if screened else [0]
    each = [damage_odds(shots, level) for level in levels]
    at_least = [dict(enumerate(odds.at_least)) for odds in each]
    return [
        "Damage to a ship, before armour:",
        *columns(
            [
                ["screens", *(levels if screened else ["any"])],
                ["mean", *(f"{odds.mean:.1f}" for odds in each)],
                ["median", *(odds.median for odds in each)],
                *([f"at least {n}", *(_percent(column.get(n, 0)) for column in at_least)] for n in _amounts(each)),
            ]
        ),
    ]


def _amounts(each: list[DamageOdds]) -> list[int]:
    """Round numbers from the nearly certain to the rare."""
    least = max(1, min(sum(chance > 1 - _RARE for chance in odds.at_least) - 1 for odds in each))
    most = max(sum(chance >= _RARE for chance in odds.at_least) - 1 for odds in each)
    step = next(step for step in _STEPS if (most - least) // step < _MOST_ROWS)
    return sorted({least, *range(math.ceil(least / step) * step, most + 1, step)})


def _percent(chance: float) -> str:
    return "<1%" if chance < _RARE else ">99%" if chance > 1 - _RARE else f"{chance:.0%}"
