"""Has the computer play whole battles, checks their messages, and replays them. Battle i has the seed --seed + i."""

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

from tests.support import soak_digests, soak_replies
from tests.support.soak_games import Table
from tests.support.soak_plans import builder_fleets, plan_of, to_cover
from tests.support.soak_reading import every_clause
from tests.support.soak_server import play_on_the_server


def _play(seed, served, large):
    plan = plan_of(seed, all_computers=served, large=large)
    if not served:
        return Table(plan).play()
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(play_on_the_server(plan, Path(folder)))


def _counts(table, served):
    place, size = "on the server" if served else "with no Discord", "large" if table.plan.is_large else "small"
    counts = Counter([f"battles {place}", f"{size} battles", f"{size} battles ended {table.ending}", *table.plan.kinds])
    counts.update(f"{step}s {place}" for step in table.script if step != "turn")
    counts[f"{size} battles' turns"] = table.truth.turn - 1
    counts.update({"reports": len(table.reports), "clauses": table.clauses.total(), "actions replayed": table.replayed})
    return counts


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="battles to play")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first")
    parser.add_argument("--served", type=int, default=100, help="each seed that this divides goes on the server too")
    parser.add_argument("--large", type=int, default=9, help="each seed that this divides has 6 to 12 ships a side")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.served, arguments.large) < 1:
        parser.error("--games, --served and --large must be 1 or more")
    logging.getLogger("discord").setLevel(logging.ERROR)
    gc.set_threshold(50_000)
    counts, clauses, missing, played, faults = Counter(), Counter(), to_cover(), 0, 0
    try:
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            served = seed % arguments.served == 0
            try:
                table = _play(seed, served, large=seed % arguments.large == 0)
                counts += _counts(table, served)
                clauses += table.clauses
                missing -= table.plan.covered
            except Exception:
                faults += 1
                print(f"Seed {seed}:\n{traceback.format_exc()}", flush=True)
            played += 1
            if played % 100 == 0:
                print(f"{played} played, {faults} faults", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        print("Stopped early.")
    print(*(f"{count:8}  {kind}" for kind, count in sorted(counts.items())), sep="\n")
    unmet = [
        name for name in (*every_clause(), *soak_digests.LINES.names, *soak_replies.LINES.names) if not clauses[name]
    ]
    print(f"Clauses that no report, digest or reply had: {', '.join(unmet) or 'none'}.")
    print(f"Settings, and designs of the builder's {len(builder_fleets())} fleets, that no battle had:", end=" ")
    print(f"{', '.join(sorted(missing)) or 'none'}.")
    print(f"Battles: {played}, in {time.process_time():.0f} s of CPU. With a fault: {faults}.")
    if faults:
        options = f"--served {arguments.served} --large {arguments.large}"
        print(f"To play one again: scripts/soak --games 1 --seed SEED {options}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
