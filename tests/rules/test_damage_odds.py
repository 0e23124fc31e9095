"""The odds of damage against an independent library, and the resolver's dice against the odds."""

import random
from collections import Counter
from itertools import accumulate, zip_longest

import pytest

from bot.model.weapons import WEAPONS
from bot.rules.combat import attacks
from bot.rules.combat.means import mean_damage
from bot.rules.combat.odds import damage_odds
from bot.rules.dice import Dice, fixed_seed
from tests.support import oracle

ROLLED = [name for name, weapon in WEAPONS.items() if weapon.method not in (None, "referee")]
SAMPLES = 4000


@pytest.mark.parametrize("screens", range(3))
def test_the_mean_damage_of_every_weapon_on_both_sides_of_each_bands_edge(screens):
    for name in ROLLED:
        weapon = WEAPONS[name]
        for distance in (0, *(edge + past for edge, _ in weapon.bands for past in (0, 0.01))):
            count, die = oracle.rolls(name, distance, screens)
            expected = pytest.approx(count * float(die.mean()), abs=1e-7)
            assert mean_damage(weapon, distance, screens) == expected, (name, distance)
            assert damage_odds([(weapon, distance)], screens).mean == expected, (name, distance)


@pytest.mark.parametrize("seed", range(12))
def test_the_chance_of_each_amount_from_a_mixed_broadside(seed):
    chance, screens = random.Random(seed), seed % 3
    names = chance.sample([name for name in ROLLED if WEAPONS[name].rating <= 3], 4)
    shots = [(name, chance.uniform(0, 26)) for name in (*names, names[0])]
    expected = oracle.total(oracle.rolls(name, distance, screens) for name, distance in shots)
    odds = damage_odds([(WEAPONS[name], distance) for name, distance in shots], screens)
    theirs = [float(expected.probability(damage)) for damage in range(expected.max_outcome() + 1)]
    assert max(abs(one - other) for one, other in zip_longest(odds.chances, theirs, fillvalue=0)) < 1e-9
    assert odds.median == expected.median_low()


def test_the_largest_broadside_loses_no_precision():
    odds = damage_odds([(WEAPONS["graser-9"], 0)] * 100, 0)
    assert sum(odds.chances) == pytest.approx(1, abs=1e-9)
    assert odds.mean == pytest.approx(900 * 0.8 * 2, abs=1e-5)


def resolved(weapon, screens, faces):
    if weapon.method == "salvo":
        return attacks.salvo(faces, 0)
    if weapon.method == "heavy":
        return attacks.heavy_missile(weapon, faces, 0)
    if weapon.method == "bolt":
        return attacks.bolt(weapon, faces, 0, screens)
    return attacks.direct_fire(weapon, 11, screens, faces)


@pytest.mark.parametrize("screens", range(3))
@pytest.mark.parametrize(
    "name",
    ["beam-3", "graser-2", "submunition", "torpedo", "kgun-3", "mkp", "salvo-rack", "heavy-missile", "plasma-bolt-2"],
)
def test_rolled_damage_follows_the_odds(name, screens):
    dice, weapon = Dice(fixed_seed(screens)), WEAPONS[name]
    seen = Counter(resolved(weapon, screens, dice.faces(turn, "fire", "a", name)).damage for turn in range(SAMPLES))
    chances = damage_odds([(weapon, 11)], screens).chances
    assert all(chances[damage] for damage in seen)
    gaps = accumulate(seen[damage] / SAMPLES - chance for damage, chance in enumerate(chances))
    assert max(map(abs, gaps)) < 1.95 / SAMPLES**0.5  # Kolmogorov's bound, passed once in a thousand
