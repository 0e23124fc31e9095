import hashlib
import re
from collections import Counter
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import Dice, fixed_seed, fresh_seed, seed_hash
from bot.rules.labels import label

DICE = Dice(fixed_seed(7))
IDS = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=20)


def chi_squared(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_no_face_is_favoured():
    # Long enough to show the bias of taking a byte modulo six. 20.5 is passed once in a thousand.
    assert chi_squared(Counter(islice(DICE.faces(1, "aimed", "a", "b"), 600_000)), 6) < 20.5


def test_the_two_modes_roll_independently():
    passive, active = (DICE.first_faces(1, mode, "a") for mode in ("passive", "active"))
    keys = [str(target) for target in range(7200)]
    assert chi_squared(Counter((passive(key), active(key)) for key in keys), 36) < 66.6


@given(st.integers(1, 10_000), IDS, IDS)
def test_the_quick_first_face_is_the_first_of_the_stream(turn, observer, target):
    quick = DICE.first_faces(turn, "passive", observer)(target)
    assert quick == next(DICE.faces(turn, "passive", observer, target))


def test_every_part_of_the_key_counts():
    keys = [(1, "aimed", "a", "bc"), (2, "aimed", "a", "bc"), (1, "sweep", "a", "bc"), (1, "aimed", "ab", "c")]
    streams = [DICE.faces(*key) for key in (*keys, keys[0])] + [Dice(fixed_seed(8)).faces(*keys[0])]
    thrown = [tuple(islice(stream, 30)) for stream in streams]
    assert thrown[0] == thrown[4]
    assert len(set(thrown)) == 5


def test_a_seed_has_256_fresh_bits_and_a_hash_that_anyone_can_check():
    seed = fresh_seed()
    assert len(bytes.fromhex(seed)) == 32
    assert seed != fresh_seed()
    assert seed_hash(seed) == hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def test_labels_are_never_dealt_twice_and_the_short_ones_come_first():
    labels = [label(DICE, "Red", index) for index in range(3000)]
    assert len(set(labels)) == len(labels)
    assert all(re.fullmatch("[A-Z][1-9]", name) for name in labels[:200])
    assert labels[:5] != [label(DICE, "Blue", index) for index in range(5)]
