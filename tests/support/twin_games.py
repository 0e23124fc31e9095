"""One twin game, from its seed to its verdict, and the count of many."""

import random
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import product, zip_longest

from tests.support.quick_server import scenes_for_images
from tests.support.tree import PLAYER_SURFACE
from tests.support.twin_changes import tells_red, twin_of
from tests.support.twin_worlds import random_world

KINDS = list(product(("signature", "pool"), ("live", "sealed")))
DRAWN_EVERY = 101  # it shares no factor with the number of kinds, so each kind has its turn


@dataclass
class Verdict:
    valid: bool
    contacts: bool  # Red rolled a result on a real enemy
    difference: str | None
    errors: list[str]
    used: set
    compared: int


def _earned(world, record):
    """When Red first earned each result. A repeated scan reaches the referee only if some total has changed."""
    first, openings, previous = {}, [0], None
    for turn in record.turns:
        openings.append(openings[-1] + (turn != previous))
        previous = turn
    for row in record.rolls:
        if tells_red(world, row):
            roll = [row.get(key) for key in ("turn", "source", "observer", "target", "mode", "aim", "range", "result")]
            first.setdefault((openings[row["step"]], *roll), row["step"])
    return first


def _first_difference(one, other):
    for mine, theirs in zip_longest(one, other):
        if mine != theirs:
            mine, theirs = repr(mine), repr(theirs)
            at = next(index for index, pair in enumerate(zip_longest(mine, theirs)) if pair[0] != pair[1])
            return "\n".join(f"  {text[:200]}\n    … {text[max(0, at - 200) : at + 300]}" for text in (mine, theirs))
    return None


def judge(world, first, second):
    """Validity rests on the referee's rolls and the public turn number, never on what Red was shown."""
    valid = _earned(world, first) == _earned(world, second) and first.turns == second.turns
    contacts = any(row["target_side"] and row["result"] not in ("nothing", "false_contact") for row in first.rolls)
    difference = _first_difference(first.seen, second.seen) if valid else None
    return Verdict(valid, contacts, difference, first.errors + second.errors, first.used, len(first.seen))


def kind_of(seed):
    return KINDS[seed % len(KINDS)]


def is_drawn(seed):
    return seed % DRAWN_EVERY == DRAWN_EVERY - 1


async def play_twins(stage, seed, focus=()):
    rng = random.Random(seed)
    world = random_world(rng, *kind_of(seed), focus)
    with nullcontext() if is_drawn(seed) else scenes_for_images():
        first = await stage.play(world)
        second = await stage.play(twin_of(rng, world, first.rolls))
    return judge(world, first, second)


@dataclass
class Tally:
    """Only valid games count towards contacts, images and coverage."""

    counts: Counter = field(default_factory=Counter)  # by kind of game, and what is counted
    used: Counter = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, seed, verdict):
        kind = kind_of(seed)
        self.counts[kind, "played"] += 1
        self.counts[kind, "compared" if verdict.valid else "discarded"] += 1
        if verdict.valid:
            self.counts[kind, "with contacts"] += verdict.contacts
            self.counts[kind, "drawn"] += is_drawn(seed)
            self.counts[kind, "outputs"] += verdict.compared
            self.used.update(verdict.used)
        if verdict.difference:
            self.faults.append(f"Seed {seed}: the twins differ.\n{verdict.difference}")
        self.faults += [f"Seed {seed}: {error}" for error in verdict.errors]

    def merge(self, other):
        self.counts.update(other.counts)
        self.used.update(other.used)
        self.faults += other.faults

    def total(self, what):
        return sum(self.counts[kind, what] for kind in KINDS)

    @property
    def uncovered(self):
        return sorted(PLAYER_SURFACE.keys() - self.used.keys())
