"""One twin game, from its seed to its verdict, and the count of many.

A world is a battle and the commands that are played in it: twin_worlds makes one with sensors alone, and twin_fights
and twin_varieties one with combat. twin_stage plays it and records what Red sees, while twin_earnings works out from
the truth what Red has earned. The twin differs in all else, and is played in the same way.
"""

import math
import random
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import product, zip_longest
from typing import NamedTuple

from tests.support.quick_server import scenes_for_images
from tests.support.tree import ANSWERS, BATTLE_SURFACE, NEW_GAMES
from tests.support.twin_changes import tells_red, twin_of
from tests.support.twin_fights import random_fight, twin_of_fight
from tests.support.twin_varieties import VARIETIES
from tests.support.twin_worlds import random_world, with_secrets

KINDS = list(product(("signature", "pool"), ("live", "sealed")))
FIGHTS = [{"rules": rules, "pace": pace, "movement": how} for how in ("cinematic", "vector") for rules, pace in KINDS]
SETTINGS = [(variety.__name__.replace("_", " "),) for variety in VARIETIES]
SURFACE = {*BATTLE_SURFACE, *(f"/{name}" for name in NEW_GAMES), *(f"[{answer}]" for answer in ANSWERS)}
DRAWN_EVERY = 101  # it shares no factor with the number of kinds, so each kind has its turn


@dataclass
class Verdict:
    discarded: str | None  # the cause
    contacts: bool  # Red rolled a result on a real enemy
    false_contacts: bool
    difference: str | None
    errors: list[str]
    used: set
    compared: int
    events: Counter  # of a fight

    @property
    def valid(self):
        return self.discarded is None


class Roll(NamedTuple):
    step: int
    turn: int
    attempt: str
    rest: tuple


def _rolls(record, wanted):
    """Each roll when it was first made. A repeated scan reaches the referee only if some total has changed."""
    first, openings, previous = {}, [0], None
    for turn in record.turns:
        openings.append(openings[-1] + (turn != previous))
        previous = turn
    for row in filter(wanted, record.rolls):
        attempt = row.get("aim") or row["mode"]
        rest = (openings[row["step"]], *(row.get(key) for key in ("source", "observer", "target", "range", "result")))
        first.setdefault((int(row["turn"]), attempt, rest), row["step"])
    return {Roll(step, *roll) for roll, step in first.items()}


def _parting(world, first, second):
    """The shared step at which the two stop being twins, and why. A false contact is never a cause."""
    earned = [_rolls(record, lambda row: row["target_side"] and tells_red(world, row)) for record in (first, second)]
    partings = [(roll.step, f"{world.rules}: another {roll.attempt} result") for roll in earned[0] ^ earned[1]]
    shared = [step for step in world.steps if not step.secret]
    # Where a fast-forward stops is public by rule. A turn that is held for any other hidden cause is a leak.
    partings += [
        (number, "a fast-forward stopped on another turn")
        for number, (step, one, other) in enumerate(zip(shared, first.turns, second.turns, strict=True), 1)
        if one != other and "until" in step.options
    ]
    partings += [
        (number, cause)
        for number, (one, other) in enumerate(zip(first.earned, second.earned, strict=True), 1)
        for cause in one.keys() | other.keys()
        if one.get(cause) != other.get(cause)
    ]
    return min(partings, default=(math.inf, None))


def _false_contacts(world, first, second, parted):
    """The rolls on false contacts that must match: under `noise`, even those of the step at which the pair parts."""
    if world.rules != "signature" or world.settings.get("false_contacts") != "noise":
        return [], []
    steps = min(parted, len(first.turns))
    last_turn = min(record.turns[steps - 1][0] or 0 for record in (first, second))
    return [
        sorted(
            roll
            for roll in _rolls(record, lambda row: not row["target_side"])
            if roll.step < parted or (roll.step == parted and roll.turn <= last_turn)
        )
        for record in (first, second)
    ]


def first_difference(one, other):
    for mine, theirs in zip_longest(one, other):
        if mine != theirs:
            mine, theirs = repr(mine), repr(theirs)
            at = next(index for index, pair in enumerate(zip_longest(mine, theirs)) if pair[0] != pair[1])
            return "\n".join(f"  {text[:200]}\n    … {text[max(0, at - 200) : at + 300]}" for text in (mine, theirs))
    return None


def judge(world, first, second):
    """Validity rests on the referee's rolls, never on what Red was shown. A discard is compared until it parts."""
    parted, cause = _parting(world, first, second)
    seen = [[entry for entry in record.seen if entry[0] < parted] for record in (first, second)]
    difference = first_difference(*seen) or first_difference(*_false_contacts(world, first, second, parted))
    contacts = any(row["target_side"] and row["result"] not in ("nothing", "false_contact") for row in first.rolls)
    targets = [*(row["target"] for row in first.rolls), *first.results]
    false = any(target.startswith(("false contact", "ghost")) for target in targets)
    first.watch.events["reports with an attached full text"] += sum("full-text.txt" in repr(one) for one in seen[0])
    errors, contacts = first.errors + second.errors, contacts or bool(first.results)
    return Verdict(cause, contacts, false, difference, errors, first.used, len(seen[0]), first.watch.events)


def kind_of(seed, rolled=False):
    kinds = SETTINGS if rolled else KINDS
    return kinds[seed % len(kinds)]


def is_drawn(seed):
    return seed % DRAWN_EVERY == DRAWN_EVERY - 1


def fight_of(rng, seed, focus=()):
    world = VARIETIES[seed % len(VARIETIES)](rng, partial(random_fight, rng, focus, **FIGHTS[seed % len(FIGHTS)]))
    world.steps = with_secrets(rng, world, world.steps)
    return world


async def play_twins(stage, seed, focus=(), rolled=False):
    rng = random.Random(seed)
    world = fight_of(rng, seed, focus) if rolled else random_world(rng, *kind_of(seed), focus)
    with nullcontext() if is_drawn(seed) else scenes_for_images():
        first = await stage.play(world)
        assert any(turn is not None for (turn,) in first.turns), "The battle never started"
        second = await stage.play(twin_of_fight(rng, world, first) if rolled else twin_of(rng, world, first.rolls))
    return judge(world, first, second)


@dataclass
class Tally:
    """Only valid games count towards contacts, images and coverage."""

    counts: Counter = field(default_factory=Counter)  # by kind of game, and what is counted
    discards: Counter = field(default_factory=Counter)  # by cause
    used: Counter = field(default_factory=Counter)
    events: Counter = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    differed: int = 0

    def add(self, seed, verdict, rolled=False):
        kind = kind_of(seed, rolled)
        self.counts[kind, "played"] += 1
        self.counts[kind, "compared" if verdict.valid else "discarded"] += 1
        if verdict.valid:
            self.counts[kind, "with contacts"] += verdict.contacts
            self.counts[kind, "with combat"] += any(event.startswith(("own", "attacks")) for event in verdict.events)
            self.counts[kind, "drawn"] += is_drawn(seed)
            self.counts[kind, "outputs"] += verdict.compared
            self.counts[kind, "with false ones"] += verdict.false_contacts
            self.used.update(verdict.used)
            self.events.update(verdict.events)
        else:
            self.discards[verdict.discarded] += 1
        if verdict.difference:
            self.differed += 1
            self.faults.append(f"Seed {seed}: the twins differ.\n{verdict.difference}")
        self.faults += [f"Seed {seed}: {error}" for error in verdict.errors]

    def merge(self, other):
        self.counts.update(other.counts)
        self.discards.update(other.discards)
        self.used.update(other.used)
        self.events.update(other.events)
        self.faults += other.faults
        self.differed += other.differed

    def total(self, what):
        return sum(self.counts[kind, what] for kind in (*KINDS, *SETTINGS))

    @property
    def uncovered(self):
        return sorted(SURFACE - self.used.keys())
