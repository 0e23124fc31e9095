"""Resolved volleys beside `d20`, and the odds of a broadside beside `icepool`."""

import random
from collections import Counter

import d20

from benchmarks.harness import Row, median_of
from bot.model.weapons import WEAPONS
from bot.rules.combat.attacks import direct_fire
from bot.rules.combat.odds import damage_odds
from bot.rules.dice import Dice, fixed_seed
from tests.support import oracle

VOLLEYS = 2000
BROADSIDES = {
    "a frigate": ["beam-2", "beam-1", "beam-1"],
    "a cruiser": ["beam-3", *["beam-2"] * 4, "beam-1", "beam-1", "torpedo"],
    "a dreadnought": [*["beam-3"] * 4, *["beam-2"] * 4, "graser-2", "kgun-3", "torpedo", "torpedo", "salvo-launcher"],
}


def _volleys(seed):
    dice, six_dice = Dice(fixed_seed(seed)), WEAPONS["beam-6"]

    def resolve():
        return [direct_fire(six_dice, 6, 1, dice.faces(turn, "fire", "Huron", "beam-6")).damage for turn in turns]

    turns = range(VOLLEYS)
    theirs = median_of(lambda: [d20.roll("6d6e6").total for _ in turns])
    return Row("Volleys of six dice, beside `d20`", VOLLEYS / median_of(resolve), VOLLEYS / theirs, "a second", "≥ 4×")


def _odds(ship, names, chance):
    distance, screens = chance.uniform(0, 12), chance.randrange(3)
    broadside = [(WEAPONS[name], distance) for name in names]
    # Both start with the single dice ready, cut off at the same re-roll, and add like dice together.
    dice = Counter()
    for count, die in (oracle.rolls(name, distance, screens) for name in names):
        dice[tuple(die.items())] += count
    like = [(count, dict(die)) for die, count in dice.items()]
    ours = median_of(lambda: damage_odds(broadside, screens), 25)
    theirs = median_of(lambda: oracle.total(like).probabilities())
    return Row(f"Odds of damage for {ship}, beside `icepool`", ours, theirs, "µs", "≤ 0.1×")


async def measure(seed):
    yield _volleys(seed)
    chance = random.Random(seed)
    for ship, names in BROADSIDES.items():
        yield _odds(ship, names, chance)
