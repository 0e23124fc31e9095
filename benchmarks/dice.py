"""Resolved rolls beside `d20`, and exact odds beside `icepool`."""

import d20
import icepool

from benchmarks.harness import Row, fleets, median_of
from bot.model.board import Zone
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.rules.dice import Dice, fixed_seed
from bot.rules.odds import pool_chances
from bot.rules.sensors import signature


def _rolls(seed):
    ships = [Ship.from_fields(**fields, id=fields["name"]) for fields in fleets(seed, 100)]
    red, blue = ships[:100], ships[100:]
    conditions = signature.Conditions(Dice(fixed_seed(seed)), 1, [Zone(name="Belt", x=0, y=20, radius=8, penalty=2)])

    def resolve():
        targets = list(signature.signatures(blue, blue, "passive", Settings()))
        return sum(1 for observer in red for _ in signature.rolls(observer, "passive", targets, conditions))

    count = resolve()
    theirs = median_of(lambda: [d20.roll("1d6+3").total for _ in range(count)], 5)
    return Row("Resolved rolls, beside `d20`", count / median_of(resolve), count / theirs, "a second", "≥ 4×")


def _odds(dice):
    def theirs():
        # A new die each time, as one remembers its sums.
        hits = (dice @ icepool.Die([0, 0, 0, 1, 1, 2])).clip(max_outcome=4)
        return hits.probabilities()

    ours = median_of(lambda: [pool_chances(dice) for _ in range(100)]) / 100
    return Row(f"Odds for {dice} dice, beside `icepool`", ours, median_of(theirs, 25), "µs", "≤ 0.1×")


async def measure(seed):
    yield _rolls(seed)
    for dice in (1, 6, 20):
        yield _odds(dice)
