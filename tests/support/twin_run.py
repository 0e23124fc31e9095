"""Plays many twin games, outside CI. Game i has the seed --seed + i, and needs nothing else to be played again."""

import argparse
import asyncio
import gc
import logging
import os
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from tests.support import planted_leaks, twin_war_run
from tests.support.twin_games import DRAWN_EVERY, KINDS, SETTINGS, SURFACE, Tally, play_twins
from tests.support.twin_screens import Screen
from tests.support.twin_shortcut import Shortcut
from tests.support.twin_stage import twin_stage

GAMES_PER_BOT = 50  # the simulator keeps every interaction and file, so it is replaced now and then
# tests/secrecy shows these in twins that are built by hand, as generated ones take too long to meet them.
PLANTS = ("error", "hints", "limit", "rare_message", "rate", "wait")
PLANTS += ("true_damage", "hidden_firer", "unseen_death", "salvo_that_hit", "fighters_look_closer")
PLANTS += ("refusal_to_fire", "suggested_target", "true_odds")
COLUMNS = ("played", "discarded", "compared", "with contacts", "with false ones", "with combat", "drawn", "outputs")


async def _play(seeds, rolled, quick, until_a_fault=False):
    tally, waiting = Tally(), list(seeds)
    while waiting:
        seed = waiting[0]
        try:
            with tempfile.TemporaryDirectory() as folder:
                async with twin_stage(Path(folder) / "bogey.db", Shortcut if quick else Screen) as stage:
                    while waiting:
                        seed = waiting.pop(0)
                        tally.add(seed, await play_twins(stage, seed, rolled=rolled), rolled)
                        if until_a_fault and tally.faults:
                            return tally
        except Exception:
            tally.faults.append(f"Seed {seed}: the game could not be played.\n{traceback.format_exc()}")
            waiting = [] if until_a_fault else [later for later in waiting if later != seed]
    return tally


def _work(rolled, quick, seeds, until_a_fault=False):
    logging.getLogger("discord").setLevel(logging.ERROR)
    gc.set_threshold(50_000)
    began = time.process_time()
    return asyncio.run(_play(seeds, rolled, quick, until_a_fault)), time.process_time() - began


def _hunt(plant, rolled, quick, seeds):
    """Plays until a planted leak is caught."""
    getattr(planted_leaks, plant)(pytest.MonkeyPatch())
    tally, _ = _work(rolled, quick, seeds, until_a_fault=True)
    print(*tally.faults, sep="\n")
    caught = tally.differed == len(tally.faults) == 1  # an error is no catch, though its reference differs
    print(f"The leak was {'caught' if caught else 'not caught'} in {tally.total('played')} games.")
    return 0 if caught else 1


def _report(tally, cpu, games, rolled, quick):
    columns = [column for column in COLUMNS if column != "drawn" or not quick]
    print(f"{'':30}" + "".join(f"{column:>16}" for column in columns))
    for kind in SETTINGS if rolled else KINDS:
        print(f"{', '.join(kind):30}" + "".join(f"{tally.counts[kind, column]:16}" for column in columns))
    print(f"{'all':30}" + "".join(f"{tally.total(column):16}" for column in columns))
    print("\nDiscards by cause. Each pair was compared up to the step at which it parted.")
    for cause, count in tally.discards.most_common():
        print(f"{count:8}  {cause}")
    if rolled:
        print("\nWhat Red did and met in the first world of the compared pairs.")
        print(*(f"{count:8}  {event}" for event, count in sorted(tally.events.items())), sep="\n")
    drawn = "No game" if quick else f"One game in {DRAWN_EVERY}"
    print(f"\n{drawn} compares drawn images; the others compare the scenes that they are drawn from.")
    print(f"CPU for a pair of worlds: {cpu / games:.3f} s.")
    covered = len(SURFACE) - len(tally.uncovered)
    print(f"Commands, suggestions and buttons that were used and not refused: {covered} of {len(SURFACE)}.")
    if tally.uncovered:
        print(f"Not covered: {', '.join(tally.uncovered)}")
    else:
        rarest = min(sorted(SURFACE), key=tally.used.__getitem__)
        print(f"The rarest, {rarest}, was in {tally.used[rarest]} compared games.")
    print(f"Pairs that differed: {tally.differed}. Errors: {len(tally.faults) - tally.differed}.")
    if tally.faults:
        print(
            f"To play one again: scripts/twins{' --rolled' * rolled}{' --quick' * quick} --games 1 --seed SEED\n",
            *tally.faults,
            sep="\n",
        )


def main():
    parser = argparse.ArgumentParser(prog="scripts/twins", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="pairs of worlds to play")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first game")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--rolled", action="store_true", help="play fights with rolled combat")
    parser.add_argument("--war", action="store_true", help="play wars, for a side and for a spectator")
    parser.add_argument("--quick", action="store_true", help="skip Discord and delivery")
    parser.add_argument("--plant", choices=PLANTS, help="plant a leak, and stop at the first game that catches it")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.jobs) < 1:
        parser.error("--games and --jobs must be 1 or more")
    if arguments.war and (arguments.rolled or arguments.plant):
        parser.error("--rolled and --plant are for battles, and cannot go with --war")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    if arguments.war:
        return twin_war_run.run(seeds, arguments.jobs, arguments.quick)
    if arguments.plant:
        return _hunt(arguments.plant, arguments.rolled, arguments.quick, seeds)
    tally, cpu = Tally(), 0.0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for part, seconds in pool.map(
            partial(_work, arguments.rolled, arguments.quick),
            [seeds[i : i + GAMES_PER_BOT] for i in range(0, len(seeds), GAMES_PER_BOT)],
        ):
            tally.merge(part)
            cpu += seconds
            progress = f"{tally.total('played')} played, {len(tally.faults)} faults"
            print(*(fault.splitlines()[0] for fault in part.faults), progress, sep="\n", file=sys.stderr, flush=True)
    _report(tally, cpu, arguments.games, arguments.rolled, arguments.quick)
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main())
