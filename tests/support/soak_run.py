"""Has the computer play whole battles, and checks each sentence of each report. Battle i has the seed --seed + i."""

import argparse
import asyncio
import gc
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.support.soak_games import Table
from tests.support.soak_plans import plan_of
from tests.support.soak_reading import every_clause
from tests.support.soak_server import play_on_the_server

SERVED_EVERY = 100


def _play(seed, served):
    if not served:
        return Table(plan_of(seed)).play()
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(play_on_the_server(plan_of(seed, all_computers=True), Path(folder)))


def _counts(table, served):
    place = "on the server" if served else "with no Discord"
    counts = Counter([f"battles {place}", f"ended {table.ending}", *table.plan.kinds])
    counts.update(f"{step}s {place}" for step in table.script if step != "turn")
    counts.update({"turns": table.truth.turn - 1, "reports": len(table.reports), "clauses": table.clauses.total()})
    return counts


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="battles to play")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first")
    parser.add_argument(
        "--served", type=int, default=SERVED_EVERY, help="play each seed that this divides on the simulated server too"
    )
    arguments = parser.parse_args()
    if min(arguments.games, arguments.served) < 1:
        parser.error("--games and --served must be 1 or more")
    logging.getLogger("discord").setLevel(logging.ERROR)
    gc.set_threshold(50_000)
    counts, clauses, played, faults = Counter(), Counter(), 0, 0
    try:
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            served = seed % arguments.served == 0
            try:
                table = _play(seed, served)
                counts += _counts(table, served)
                clauses += table.clauses
            except Exception:
                faults += 1
                print(f"Seed {seed}:\n{traceback.format_exc()}", flush=True)
            played += 1
            if played % 100 == 0:
                print(f"{played} played, {faults} faults", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        print("Stopped early.")
    print(*(f"{count:8}  {kind}" for kind, count in sorted(counts.items())), sep="\n")
    print(f"Clauses that no report had: {', '.join(name for name in every_clause() if not clauses[name]) or 'none'}.")
    print(f"Battles: {played}, in {time.process_time():.0f} s of CPU. With a fault: {faults}.")
    if faults:
        print(f"To play one again: scripts/soak --games 1 --seed SEED --served {arguments.served}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
