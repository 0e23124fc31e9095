"""Two wars that differ only in secrets, from their seed to a verdict for a side and for a spectator.

twin_war_script plays each, twin_war_others makes its secrets, and twin_war_watchers records what is seen of it.
twin_war_truth says for how long the two are twins.
"""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import zip_longest

from tests.support.quick_server import scenes_for_images
from tests.support.tree import WAR_SURFACE
from tests.support.twin_games import first_difference, is_drawn
from tests.support.twin_war_map import WATCHED
from tests.support.twin_war_script import Performance
from tests.support.twin_war_watchers import USES

WATCHERS = (WATCHED, "spectator")


@dataclass
class Verdict:
    """For one watcher. A pair that is discarded is compared up to the step at which it parts."""

    discarded: str | None  # the cause
    difference: str | None
    compared: int
    hidden: set  # the secrets in which the twins differed while they were compared
    tried: set
    accepted: set


@dataclass
class Pair:
    verdicts: dict[str, Verdict]  # by watcher
    events: Counter  # of the first war
    errors: list[str]

    @property
    def faults(self):
        differed = [f"{name} can tell the twins apart.\n{one.difference}" for name, one in self.verdicts.items()]
        return [
            *(text for text, one in zip(differed, self.verdicts.values(), strict=True) if one.difference),
            *self.errors,
        ]


def _parting(first, second, watcher):
    """The step at which the two stop being twins for this watcher, and why. A false contact is never a cause."""
    for step, pair in enumerate(zip_longest(first.facts, second.facts)):
        if None in pair:
            return step, "the script took another course"
        one, other = (public | (earned if watcher == WATCHED else {}) for public, earned in pair)
        if cause := next((cause for cause in one if one[cause] != other[cause]), None):
            return step, cause
        if one["the turn"][0] == "ended":
            return step, "the war ended"
    return len(first.facts), None


def _judge(first, second, name):
    parted, cause = _parting(first, second, name)
    seen = [[entry for entry in war.watchers[name].seen if entry[0] < parted] for war in (first, second)]
    secrets = zip(first.secrets[:parted], second.secrets[:parted], strict=True)
    hidden = {secret for one, other in secrets for secret in one if one[secret] != other[secret]}
    watcher = first.watchers[name]
    return Verdict(cause, first_difference(*seen), len(seen[0]), hidden, watcher.tried, watcher.accepted)


async def play_twin_wars(stage, plot):
    with nullcontext() if is_drawn(plot.seed) else scenes_for_images():
        first, second = [await Performance(stage, plot, twin).play() for twin in (1, 2)]
    verdicts = {name: _judge(first, second, name) for name in WATCHERS}
    return Pair(verdicts, +first.truth.events, first.errors + second.errors)


@dataclass
class WarTally:
    """Each key starts with the watcher. Only pairs that were compared to their end count towards coverage."""

    counts: Counter = field(default_factory=Counter)  # then the kind of war, and what is counted
    discards: Counter = field(default_factory=Counter)  # then the cause
    hidden: Counter = field(default_factory=Counter)  # then the secret
    tried: Counter = field(default_factory=Counter)  # then the use
    accepted: Counter = field(default_factory=Counter)  # then the use
    events: Counter = field(default_factory=Counter)  # then the event
    faults: list[str] = field(default_factory=list)

    def add(self, plot, pair):
        self.faults += [f"Seed {plot.seed}: {fault}" for fault in pair.faults]
        for name, verdict in pair.verdicts.items():
            counted = {"played": 1, "discarded" if verdict.discarded else "compared": 1, "outputs": verdict.compared}
            counted |= {"differed": bool(verdict.difference), "drawn": is_drawn(plot.seed)}
            self.counts.update({(name, plot.host, what): int(count) for what, count in counted.items()})
            if verdict.discarded:
                self.discards[name, verdict.discarded] += 1
                continue
            self.hidden.update((name, secret) for secret in verdict.hidden)
            self.tried.update((name, use) for use in verdict.tried)
            self.accepted.update((name, use) for use in verdict.accepted)
            self.events.update({(name, event): count for event, count in pair.events.items()})

    def merge(self, other):
        for name in ("counts", "discards", "hidden", "tried", "accepted", "events"):
            getattr(self, name).update(getattr(other, name))
        self.faults += other.faults

    def total(self, watcher, what):
        return sum(count for (name, _, counted), count in self.counts.items() if (name, counted) == (watcher, what))

    def untried(self, watcher):
        return [use for use in USES if not self.tried[watcher, use]]

    @property
    def unaccepted(self):
        """A spectator joins a notice and leaves it, and Red uses the rest."""
        return [use for use in WAR_SURFACE if not any(self.accepted[name, use] for name in WATCHERS)]
