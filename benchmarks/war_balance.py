"""Whether a war is a good game: fair seats, comebacks, no single trick, plenty of fighting, and sensors that matter.

Run it with `python -m benchmarks.war_balance --games 200`. Every war has a map of its own, and the usual terms.
"""

import argparse
import secrets
import statistics
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from benchmarks import war_scripts
from benchmarks.harness import Row
from bot.computer.war import STRATEGIES, Strategy
from bot.engine.war import sensors
from bot.model.war.header import WarTerms
from bot.rules.war.numbers import POINTS, SIDE_NAMES, TURNS
from bot.simulation import running, war_game
from bot.simulation.summary import Z, margin

GAMES = 20  # for each trial, in `scripts/bench`
CAPTAIN = STRATEGIES["captain"]


class Rival(NamedTuple):
    """One side plays like this, and captains play the rest."""

    words: str
    strategy: Strategy
    most: float | None  # the share of two-sided wars that it may win; None for no more than its fair share
    is_deaf: bool = False


RIVALS = {
    "stack": Rival("`stack`", STRATEGIES["stack"], 0.2),
    "turtle": Rival("`turtle`", STRATEGIES["turtle"], 0.2),
    "spread": Rival("`spread`", STRATEGIES["spread"], 0.3),
    "deaf": Rival("a captain with no sensor rolls", CAPTAIN, 0.35, is_deaf=True),
    "always": Rival("a captain that is always `active`", war_scripts.always_active, 0.47),
    "never": Rival("a captain that is never `active`", war_scripts.never_active, 0.47),
    "blockade": Rival("a blockade of the enemy's home", war_scripts.blockade, None),
    "sleeper": Rival("a fleet that hides at home until the last count", war_scripts.sleeper, None),
    "hunter": Rival("a captain that hunts whatever it hears", war_scripts.hunter, None),
}
TRIALS = "captains", *RIVALS


def _deafened(side):
    """The side listens across no lane. It still counts the ships in its own systems, and its battles are as usual."""
    listen = sensors.best_listening
    return patch.object(sensors, "best_listening", lambda picture: {} if picture.side == side else listen(picture))


def wage(trial, terms, seed):
    """The rival's seat, which is drawn by lot, and the war."""
    seat, strategies = SIDE_NAMES[seed % terms.sides], dict.fromkeys(SIDE_NAMES[: terms.sides], CAPTAIN)
    if rival := RIVALS.get(trial):
        strategies[seat] = rival.strategy
    with _deafened(seat) if rival and rival.is_deaf else nullcontext():
        return seat, war_game.play(terms, None, strategies, seed)


def _verdict(value, error, low, high):
    """A goal is met, or missed, only if the whole of the margin is on one side of it."""
    if low <= value - error and value + error <= high:
        return "met"
    return "missed" if value + error < low or high < value - error else "unsure"


def _row(work, value, error, goal, low=-1, high=2):
    return Row(work, 100 * value, unit=f"% ± {100 * error:.0f}", goal=f"{goal}: {_verdict(value, error, low, high)}")


def _share(work, outcomes, goal, **bounds):
    return _row(
        f"{work}, of {len(outcomes)}",
        statistics.fmean(outcomes or [0]),
        margin(sum(outcomes), len(outcomes)),
        goal,
        **bounds,
    )


def _ratio(work, pairs, goal, **bounds):
    """Of two sums. The battles of one war are not independent, so the margin takes each war as one observation."""
    whole = sum(of for _, of in pairs) or 1
    ratio = sum(part for part, _ in pairs) / whole
    error = Z * sum((part - ratio * of) ** 2 for part, of in pairs) ** 0.5 / whole
    return _row(work, ratio, error, goal, **bounds)


def _among_captains(wars, terms):
    won = [war for war in wars if war.winner]
    for seat in SIDE_NAMES[: terms.sides]:
        wins, fair = sum(war.winner == seat for war in won), 1 / terms.sides
        share, error = wins / max(1, len(won)), margin(wins, len(won))
        goal = f"{fair:.0%}, within the margin: {'met' if abs(share - fair) <= error else 'missed'}"
        yield Row(f"{seat} wins, of {len(won)}", 100 * share, unit=f"% ± {100 * error:.0f}", goal=goal)
    most = 0.75 if terms.sides == 2 else 0.4
    led = [war.winner == war.first_leader for war in wars if war.first_leader]
    yield _share("the sole leader at the first count wins", led, f"under {most:.0%}", high=most)
    early = [(war.first_battle or terms.turns) <= 4 for war in wars]
    yield _share("a battle by turn 4", early, "90% or more", low=0.9)
    fights = [(war.fights, terms.sides * terms.turns) for war in wars]
    yield _ratio("turns in which a side fights", fights, "50% or more", low=0.5)
    losses = [(war.points_lost, war.points_fielded) for war in wars]
    yield _ratio("points destroyed", losses, "40% to 70%", low=0.4, high=0.7)
    even = [(war.battles - war.surprises, war.battles) for war in wars]
    yield _ratio("battles with no surprise", even, "a third or more", low=1 / 3)


def rows(trial, terms, games, seed, jobs):
    played = list(running.results(partial(wage, trial, terms), games, seed, jobs))
    wars = [war for _, war in played]
    if rival := RIVALS.get(trial):
        most = rival.most if rival.most and terms.sides == 2 else 1 / terms.sides
        # With two sides a draw counts against the captain, whose goal is to win.
        wins = [war.winner == seat or (terms.sides == 2 and not war.winner) for seat, war in played]
        yield _share(f"{rival.words} wins", wins, f"under {most:.0%}", high=most)
    else:
        yield from _among_captains(wars, terms)
    yield Row(f"orders refused in {games} wars", sum(war.refused for war in wars), unit="", goal="0")


async def measure(seed):
    for trial in TRIALS:
        for row in rows(trial, WarTerms(sides=2, turns=TURNS, points=POINTS), GAMES, seed, None):
            yield row


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.war_balance", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help=f"for each trial; default {GAMES}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=TRIALS, help="default all")
    parser.add_argument("--sides", type=int, choices=range(2, len(SIDE_NAMES) + 1), default=2, help="default 2")
    parser.add_argument("--jobs", type=int, help="the most cores to use; default all")
    arguments = parser.parse_args()
    if arguments.games < 1 or (arguments.jobs is not None and arguments.jobs < 1):
        parser.error("--games and --jobs must be at least 1")
    terms = WarTerms(sides=arguments.sides, turns=TURNS, points=POINTS)
    print(f"Seed {arguments.seed}, {terms.sides} sides. Margins are at 95% confidence.\n")
    print("| work | result | goal |\n|---|---|---|")
    for trial in arguments.trials:
        for row in rows(trial, terms, arguments.games, arguments.seed, arguments.jobs):
            print(f"| {row.work} | {row.ours:.0f}{row.unit} | {row.goal} |", flush=True)


if __name__ == "__main__":
    main()
