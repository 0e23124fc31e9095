"""Plays many twin wars for `scripts/twins --war`, and prints their count."""

import asyncio
import gc
import logging
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.tree import WAR_SURFACE
from tests.support.twin_screens import Screen
from tests.support.twin_shortcut import Shortcut
from tests.support.twin_stage import twin_stage
from tests.support.twin_war_map import SIDES
from tests.support.twin_war_script import HOSTS, Plot
from tests.support.twin_war_watchers import USES
from tests.support.twin_wars import WATCHERS, WarTally, play_twin_wars

WARS_PER_BOT = 15  # the simulator keeps every interaction and file, so it is replaced now and then
COLUMNS = ("played", "discarded", "compared", "differed", "outputs")


async def _play(seeds, quick):
    tally, waiting = WarTally(), list(seeds)
    while waiting:
        seed = waiting[0]
        try:
            with tempfile.TemporaryDirectory() as folder:
                async with twin_stage(Path(folder) / "bogey.db", Shortcut if quick else Screen, SIDES) as stage:
                    while waiting:
                        plot = Plot.of(seed := waiting.pop(0))
                        tally.add(plot, await play_twin_wars(stage, plot))
        except Exception:
            tally.faults.append(f"Seed {seed}: the war could not be played.\n{traceback.format_exc()}")
            waiting = [later for later in waiting if later != seed]
    return tally


def _work(quick, seeds):
    logging.getLogger("discord").setLevel(logging.ERROR)
    gc.set_threshold(50_000)
    began = time.process_time()
    return asyncio.run(_play(seeds, quick)), time.process_time() - began


def _print_counts(title, counter):
    print(f"\n{title}")
    for subject in sorted({subject for _, subject in counter}):
        print(f"  {subject:38}" + "".join(f"{counter[name, subject]:12}" for name in WATCHERS))


def _report(tally, quick):
    print(f"{'':28}" + "".join(f"{column:>12}" for column in COLUMNS))
    for name in WATCHERS:
        for host in HOSTS:
            print(f"{f'{name}, {host}':28}" + "".join(f"{tally.counts[name, host, what]:12}" for what in COLUMNS))
        print(f"{f'{name}, all':28}" + "".join(f"{tally.total(name, what):12}" for what in COLUMNS))
    print(f"\n{'':40}" + "".join(f"{name:>12}" for name in WATCHERS))
    _print_counts("Discards by cause. Each pair was compared up to the step at which it parted.", tally.discards)
    _print_counts("The compared pairs that differed in each secret.", tally.hidden)
    _print_counts("What happened in the first war of the compared pairs.", tally.events)
    print(f"\nPairs that compared drawn images, and not their scenes: {0 if quick else tally.total('Red', 'drawn')}.")
    for name in WATCHERS:
        print(f"Uses that {name} tried: {len(USES) - len(tally.untried(name))} of {len(USES)}.")
    print(f"Those of a war that were accepted: {len(WAR_SURFACE) - len(tally.unaccepted)} of {len(WAR_SURFACE)}.")
    print(f"Differences and errors: {len(tally.faults)}.")
    if tally.faults:
        print(
            f"To play one again: scripts/twins --war{' --quick' * quick} --games 1 --seed SEED\n",
            *tally.faults,
            sep="\n",
        )


def run(seeds, jobs, quick):
    """Returns the exit status."""
    tally, cpu = WarTally(), 0.0
    shares = [seeds[start : start + WARS_PER_BOT] for start in range(0, len(seeds), WARS_PER_BOT)]
    with ProcessPoolExecutor(jobs) as pool:
        for part, seconds in pool.map(partial(_work, quick), shares):
            tally.merge(part)
            cpu += seconds
            progress = f"{tally.total('Red', 'played')} played, {len(tally.faults)} faults"
            print(*(fault.splitlines()[0] for fault in part.faults), progress, sep="\n", file=sys.stderr, flush=True)
    _report(tally, quick)
    print(f"CPU for a pair of wars: {cpu / len(seeds):.2f} s.")
    return 1 if tally.faults else 0
