"""Exact chances of each result, from the tables that the resolvers use."""

from collections import Counter
from fractions import Fraction

from bot.model.results import Mode, Result
from bot.rules.sensors import pool, signature

Chances = dict[Result, Fraction]
_OUTCOMES = len(pool.RESULTS) - 1  # from this many hits up, the result is the same
_SCALE = 6**_OUTCOMES  # no run of sixes that matters is longer than this


def signature_chances(mode: Mode, modifier: int) -> Chances:
    faces = Counter(signature.result_of(mode, die + modifier) for die in range(1, 7))
    return {result: Fraction(count, 6) for result, count in faces.items()}


def _one_die(reroll_sixes: bool) -> list[int]:
    """The chance of each number of hits below the top result, times `_SCALE`."""
    weights = [0] * _OUTCOMES
    for hits in range(_OUTCOMES):
        for face, scored in pool.HITS.items():
            if reroll_sixes and face == 6:
                weights[hits] += weights[hits - scored] // 6 if hits >= scored else 0
            elif hits == scored:
                weights[hits] += _SCALE // 6
    return weights


_DIE = {reroll: _one_die(reroll) for reroll in (False, True)}


def pool_chances(dice: int, reroll_sixes: bool = False) -> Chances:
    # The first terms of a polynomial's power follow from one another, so the work does not grow with dice.
    die = _DIE[reroll_sixes]
    weights = [die[0] ** dice]
    for hits in range(1, _OUTCOMES):
        total = sum((step * dice - hits + step) * die[step] * weights[hits - step] for step in range(1, hits + 1))
        weights.append(total // (hits * die[0]))
    whole = _SCALE**dice
    weights.append(whole - sum(weights))
    return {result: Fraction(weight, whole) for result, weight in zip(pool.RESULTS, weights, strict=True) if weight}
