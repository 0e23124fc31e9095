"""Each row of Adams's tables, and his dice against an independent library."""

import math
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.board import Board
from bot.model.contact import Contact
from bot.model.force import Force
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.picture.declared_fire import band_to_fire_at
from bot.picture.picture import Picture
from bot.rules.dice import Dice, fixed_seed
from bot.rules.odds import pool_chances, signature_chances
from bot.rules.sensors import pool

RESULTS = ["nothing", "bogey", "soft_lock", "hard_lock", "compensated"]


def cost(band=5, run=0, tracking="cumulative", observer=None, **target):
    ships = (
        Ship.from_fields(side="Red", name="a", mass=0, **observer or {}),
        Ship.from_fields(side="Blue", name="b", mass=0, **target),
    )
    return pool.cost(pool.CostFactors(*ships, band, run, Settings(tracking=tracking), ships[0].is_active))[0]


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({"band": 1}, 1),
        ({"band": 20}, 20),
        ({"tech_level": 15}, 5),
        ({"stealth": 1, "tech_level": 8}, 6),
        ({"stealth": 1, "tech_level": 11}, 6),
        ({"stealth": 1, "tech_level": 13}, 8),
        ({"stealth": 2, "tech_level": 10}, 7),
        ({"stealth": 2, "tech_level": 12}, 9),
        ({"stealth": 3, "tech_level": 12}, 9),
        ({"cloak": True, "cloak_on": True}, 8),
        ({"cloak": True}, 5),
        ({"cloak": True, "cloak_on": True, "disabled": ["cloak"]}, 5),
        ({"active": True}, 2),
        ({"observer": {"active": True}}, 3),
        ({"run": 3}, 2),
        ({"run": 3, "tracking": "flat"}, 4),
        ({"band": 1, "active": True, "run": 2}, 1),
    ],
    ids=str,
)
def test_cost_of_the_first_die(situation, expected):
    assert cost(**situation) == expected


def test_points_buy_dice():
    assert [pool.dice_bought(points, 4) for points in range(1, 7)] == [0, 0, 0, 1, 2, 3]


def test_dice_score_as_beams():
    assert [pool.throw(iter([face]), 1, False)[1] for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]
    assert pool.throw(iter([6, 6, 4, 1, 5]), 2, True) == ([6, 6, 4, 1], 5)


def firing_band(band, lock):
    picture = Picture(Board(1, "b", "pool"), Force("Red"), pool.TABLE, {})
    firer = Ship.from_fields(side="Red", name="a", mass=0)
    return band_to_fire_at(picture, firer, Contact("A1", 0, 12 * band, 1, lock), lock)


def test_hits_give_locks_that_shift_the_band():
    assert [pool.result_of(hits) for hits in range(6)] == [*RESULTS, "compensated"]
    assert [firing_band(3, lock) for lock in RESULTS[1:]] == [5, 4, 3, 2]
    assert firing_band(1, "compensated") == 1


def test_a_sweep_buys_one_die_on_each_and_deals_out_the_rest():
    assert pool.share_sweep(9, [1, 3, 6]) == [4, 5]
    assert pool.share_sweep(2, [3]) == []


@given(st.integers(1, 60), st.lists(st.integers(1, 12), max_size=12).map(sorted))
def test_a_sweep_spends_exactly_its_points(points, costs):
    shares = pool.share_sweep(points, costs)
    assert sum(shares) == (points if costs and costs[0] <= points else 0)
    assert all(share >= first_die for share, first_die in zip(shares, costs, strict=False))


def exact(dice, reroll_sixes):
    six = 2 + icepool.Again if reroll_sixes else 2
    hits = dice @ icepool.Die([0, 0, 0, 1, 1, six], again_depth=3)  # deeper sixes are past the top result
    capped = hits.map(lambda total: min(total, 4))
    return {RESULTS[total]: Fraction(ways, capped.denominator()) for total, ways in capped.items()}


@pytest.mark.parametrize("reroll_sixes", [False, True])
def test_odds_are_exact(reroll_sixes):
    for dice in (0, 1, 2, 3, 4, 7, 20):
        assert pool_chances(dice, reroll_sixes) == exact(dice, reroll_sixes)


@pytest.mark.parametrize("reroll_sixes", [False, True])
@pytest.mark.parametrize("dice", [1, 4])
def test_real_dice_agree_with_the_odds(dice, reroll_sixes):
    keyed, throws = Dice(fixed_seed(3)), 8000
    streams = (keyed.faces(turn, "aimed", "a", "b") for turn in range(throws))
    seen = Counter(pool.result_of(pool.throw(stream, dice, reroll_sixes)[1]) for stream in streams)
    chances = exact(dice, reroll_sixes)
    assert seen.keys() == chances.keys()
    for result, chance in chances.items():
        assert abs(seen[result] - throws * chance) < 4 * math.sqrt(throws * chance * (1 - chance))


def test_signature_odds():
    assert signature_chances("passive", 3) == dict.fromkeys(["nothing", "bogey", "count"], Fraction(1, 3))
    assert signature_chances("active", -6) == {"false_contact": 1}
