"""Whether equal points make an even fight: between navies, between sizes of ship, and with each sensor fitting.

Run it with `python -m benchmarks.navies --games 200`. Captains play both sides, under cinematic movement.
"""

import argparse
import itertools
import random
import secrets
from collections import Counter
from functools import partial

from benchmarks.fleets import scenario
from benchmarks.harness import Row
from benchmarks.warships import fitted_warship, squadron, warship
from bot.catalogue import navies
from bot.rules.shipbuilding.navies import suggest_fleet
from bot.simulation import game
from bot.simulation.summary import margin

GAMES = 100  # for each pair of fleets
RULES = ("signature", "pool")
# Each game draws its points, so that no figure rests on what one limit happens to buy.
NAVY_POINTS = range(400, 1501, 50)
SQUADRON_POINTS = range(560, 801, 10)
# Caps rise in steps with mass, so the best size changes with the points. Every size can be built in both ranges.
SIZE_POINTS = (range(560, 851, 10), range(860, 1151, 10))
SIZES = (16, 8, 4, 2, 1)  # the number of ships that share the points
SQUADRON = 4  # ships, in the trial of a fitting
# What each ship of a squadron is fitted with. One area ECM covers its neighbours, and one weasel is enough to lie.
FITTINGS = {
    "enhanced sensors": [{"sensors": "enhanced"}] * SQUADRON,
    "superior sensors": [{"sensors": "superior"}] * SQUADRON,
    "crack crew": [{"crack_crew": True}] * SQUADRON,
    "stealth 1": [{"stealth": 1}] * SQUADRON,
    "stealth 2": [{"stealth": 2}] * SQUADRON,
    "partial streamlining": [{"streamlining": "partial"}] * SQUADRON,
    "full streamlining": [{"streamlining": "full"}] * SQUADRON,
    "ECM": [{"ecm": "individual"}] * SQUADRON,
    "one area ECM": [{}, {"ecm": "area"}, {}, {}],
    "cloak": [{"cloak": True}] * SQUADRON,
    "one weasel": [{}, {"apparent_mass": 150}, {}, {}],
}


def contest(first, second, limits, rules, games, seed):
    """Counts the games that `first` won, lost and drew. Each is a function from points to a fleet."""
    chance, results = random.Random(seed), Counter()
    for number in range(games):
        points, pace = chance.choice(limits), "sealed" if number % 4 < 2 else "live"
        (seat, red, blue) = ("Red", first, second) if number % 2 else ("Blue", second, first)
        settings = {"pace": pace, "capped_nets": True}
        played = game.play(scenario(red(points), chance.getrandbits(63), rules, blue=blue(points), **settings), {})
        winner = played.outcome.winner
        results.update({"drawn" if winner is None else "won" if winner == seat else "lost": 1})
        results["refused"] += played.refused
    return results


def _row(work, results, goal=""):
    games = results["won"] + results["lost"] + results["drawn"]
    work += f": {games} games, {results['lost'] / games:.0%} lost, {results['refused']} orders refused"
    return Row(work, 100 * results["won"] / games, unit=f"± {margin(results['won'], games):.0%} won", goal=goal)


def _navy_fleet(navy, points):
    """The dearest ships take the middle of the line."""
    ships = [dict(one.fields) for one in suggest_fleet(navy, points)]
    return [*reversed(ships[1::2]), *ships[::2]]


def navy_rows(rules, games, seed):
    for one, other in itertools.combinations(navies(), 2):
        work = f"{one.name} against {other.name}, {rules}"
        fleets = partial(_navy_fleet, one), partial(_navy_fleet, other)
        yield _row(work, contest(*fleets, NAVY_POINTS, rules, games, f"{seed} {work}"), "≤ 60% won or lost")


def _line(ships, rules, points):
    return squadron(points, [partial(fitted_warship, rules=rules, ships=ships, place=place) for place in range(ships)])


def size_rows(rules, games, seed):
    overall = {ships: Counter() for ships in SIZES}
    for limits in SIZE_POINTS:
        terms, in_range = f"{limits[0]} to {limits[-1]} points, {rules}", {ships: Counter() for ships in SIZES}
        for one, other in itertools.combinations(SIZES, 2):
            work = f"{one} against {other}, {terms}"
            fleets = partial(_line, one, rules), partial(_line, other, rules)
            results = contest(*fleets, limits, rules, games, f"{seed} {work}")
            in_range[one].update(results)
            in_range[other].update({**results, "won": results["lost"], "lost": results["won"]})
            yield _row(work, results)
        for ships, results in in_range.items():
            overall[ships].update(results)
            yield _row(f"{ships} against every other size, {terms}", results)
    for ships, results in overall.items():
        yield _row(f"{ships} against every other size, {rules}", results, "< 65%")


def fitting_rows(rules, games, seed):
    """A fitting is worth its price if the squadron that pays for it wins as often as it loses."""
    for name, fittings in FITTINGS.items():
        work = f"With {name} against without, {rules}"
        fitted = partial(squadron, builders=[partial(warship, **fitting) for fitting in fittings])
        fleets = fitted, partial(squadron, builders=[warship] * SQUADRON)
        yield _row(work, contest(*fleets, SQUADRON_POINTS, rules, games, f"{seed} {work}"))


TRIALS = {"navies": navy_rows, "sizes": size_rows, "fittings": fitting_rows}


def rows(trials, rule_sets, games, seed):
    for trial, rules in itertools.product(trials, rule_sets):
        yield from TRIALS[trial](rules, games, seed)


async def measure(seed):
    for row in rows(TRIALS, RULES, GAMES, seed):
        yield row


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.navies", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help=f"for each pair of fleets; default {GAMES}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=TRIALS, help="default all")
    parser.add_argument("--rules", nargs="+", choices=RULES, default=RULES, help="default both")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    print(f"Seed {arguments.seed}. Margins are at 95% confidence.\n\n| work | result | goal |\n|---|---|---|")
    for row in rows(arguments.trials, arguments.rules, arguments.games, arguments.seed):
        print(f"| {row.work} | {row.ours:.0f}% {row.unit} | {row.goal} |", flush=True)


if __name__ == "__main__":
    main()
