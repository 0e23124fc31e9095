"""Measures whether false contacts can be told from real ones, and what a stopped fast-forward gives away."""

import argparse
import random
import sys
from collections import defaultdict
from statistics import median

from tests.support.tell_classifier import accuracy, balanced, fit
from tests.support.tell_games import bogeys_of, waits_of

DEPTH = 5
TELLS_GOAL, WAITS_GOAL = 0.75, 2 / 3
FEWEST_GAMES = 200


def tells(seeds):
    """Fits to the first half of the games, and marks on the second."""
    fitting, marking = [], defaultdict(list)
    for index, seed in enumerate(seeds):
        kind, tracks = bogeys_of(seed)
        examples = [(track.features() | track.circumstances(), track.is_false) for track in tracks]
        (fitting if index < len(seeds) / 2 else marking[kind]).extend(examples)
        if tracks:
            own, around = list(tracks[0].features()), list(tracks[0].circumstances())
    rng = random.Random(0)
    fitting = balanced(rng, fitting)
    marked = balanced(rng, [example for examples in marking.values() for example in examples])
    guess = fit(fitting, own, DEPTH)
    right = accuracy(guess, marked)
    print(f"Tells: fitted to {len(fitting)} bogeys and marked on {len(marked)}, half of them false.")
    print(f"  Right {right:.1%} of the time; the goal is under {TELLS_GOAL:.0%}.")
    for kind, examples in sorted(marking.items()):
        if sample := balanced(rng, examples):
            print(f"    {kind}: {accuracy(guess, sample):.1%} of {len(sample)}")
    print(f"  Knowing the circumstances too: {accuracy(fit(fitting, own + around, DEPTH), marked):.1%}.")
    print(f"\n{'feature':30}{'alone':>8}{'median: real':>14}{'false':>8}")
    for name in own + around:
        real, false = (median(features[name] for features, mark in marked if mark == wanted) for wanted in (0, 1))
        print(f"{name:30}{accuracy(fit(fitting, [name], 2), marked):8.1%}{real:14.1f}{false:8.1f}")
    return right < TELLS_GOAL


def waits(seeds):
    by_distance = defaultdict(list)
    for apart, stops in map(waits_of, seeds):
        by_distance[apart] += stops
    print(f"\nWaits: how often a side whose orders stood had been detected; the goal is under {WAITS_GOAL:.1%}.")
    for apart, stops in sorted(by_distance.items()):
        print(f"  {apart} MU apart: {sum(stops)} of {len(stops)} stops, {sum(stops) / len(stops):.1%}")
    return all(sum(stops) < WAITS_GOAL * len(stops) for stops in by_distance.values())


def main():
    parser = argparse.ArgumentParser(prog="scripts/tells", description=__doc__)
    parser.add_argument("only", nargs="?", choices=["tells", "waits"], help="one measurement; else both")
    parser.add_argument("--games", type=int, default=1000, help="games to play for each measurement")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first game")
    arguments = parser.parse_args()
    if arguments.games < FEWEST_GAMES:
        parser.error(f"--games must be {FEWEST_GAMES} or more")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    met = [measure(seeds) for measure in (tells, waits) if arguments.only in (None, measure.__name__)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
