"""Plays whole battles or wars, checks their messages, and replays them. Game i has the seed --seed + i."""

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

from tests.support import soak_digests, soak_replies, soak_results
from tests.support.soak_games import Table
from tests.support.soak_plans import builder_fleets, plan_of, to_cover
from tests.support.soak_reading import every_clause
from tests.support.soak_server import play_on_the_server
from tests.support.soak_war_games import WarTable
from tests.support.soak_war_plans import war_plan_of
from tests.support.soak_war_server import play_war_on_the_server
from tests.support.soak_war_witness import SENTENCES


def _on_the_server(play, plan):
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(play(plan, Path(folder)))


class _Battles:
    name, served = "Battles", 100

    def __init__(self, large):
        self.large, self.options = large, f"--large {large}"
        self.clauses, self.missing = Counter(), to_cover()

    def play(self, seed, served):
        """Returns what it counted."""
        plan = plan_of(seed, all_computers=served, large=seed % self.large == 0)
        table = _on_the_server(play_on_the_server, plan) if served else Table(plan).play()
        self.clauses += table.clauses
        self.missing -= plan.covered
        place, size = "on the server" if served else "with no Discord", "large" if plan.is_large else "small"
        counts = Counter([f"battles {place}", f"{size} battles", f"{size} battles ended {table.ending}", *plan.kinds])
        counts.update(f"{step}s {place}" for step in table.script if step != "turn")
        counts[f"{size} battles' turns"] = table.truth.turn - 1
        counts.update(reports=len(table.reports), clauses=table.clauses.total())
        counts["actions replayed"] = table.replayed
        return counts

    def print_gaps(self):
        known = (*every_clause(), *soak_digests.LINES.names, *soak_replies.LINES.names, *soak_results.LINES.names)
        unmet = [name for name in known if not self.clauses[name]]
        print(f"Clauses that no report, digest, reply or result had: {', '.join(unmet) or 'none'}.")
        print(f"Settings, and designs of the builder's {len(builder_fleets())} fleets, that no battle had:", end=" ")
        print(f"{', '.join(sorted(self.missing)) or 'none'}.")


class _Wars:
    name, served, options = "Wars", 50, "--war"

    def __init__(self):
        self.sentences = Counter()

    def play(self, seed, served):
        """Returns what it counted."""
        plan = war_plan_of(seed, served=served)
        table = _on_the_server(play_war_on_the_server, plan) if served else WarTable(plan).play()
        truth, sentences = table.truth, table.witness.sentences
        self.sentences += sentences
        counts = Counter([f"wars {'on the server' if served else 'with no Discord'}", *plan.kinds]) + table.events
        counts.update([f"wars decided by {table.board.decided_by}"])
        counts.update(turns=truth.turn, battles=len(truth.fights), sentences=sentences.total())
        counts["actions replayed"] = table.verdict.actions
        return counts

    def print_gaps(self):
        print(f"Sentences that no war had: {', '.join(one for one in SENTENCES if not self.sentences[one]) or 'none'}.")


def _arguments():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--war", action="store_true", help="play wars, and not battles")
    parser.add_argument("--games", type=int, default=200, help="battles or wars to play")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first")
    usual = f"default {_Battles.served}, or {_Wars.served} for wars"
    parser.add_argument("--served", type=int, help=f"each seed that this divides goes on the server too ({usual})")
    parser.add_argument(
        "--large", type=int, default=9, help="each battle's seed that this divides has 6 to 12 ships a side"
    )
    arguments = parser.parse_args()
    if arguments.served is None:
        arguments.served = (_Wars if arguments.war else _Battles).served
    if min(arguments.games, arguments.served, arguments.large) < 1:
        parser.error("--games, --served and --large must be 1 or more")
    return arguments


def main():
    arguments = _arguments()
    soak = _Wars() if arguments.war else _Battles(arguments.large)
    logging.getLogger("discord").setLevel(logging.ERROR)
    gc.set_threshold(50_000)
    counts, played, faults = Counter(), 0, 0
    try:
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            try:
                counts += soak.play(seed, served=seed % arguments.served == 0)
            except Exception:
                faults += 1
                print(f"Seed {seed}:\n{traceback.format_exc()}", flush=True)
            played += 1
            if played % 100 == 0:
                print(f"{played} played, {faults} faults", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        print("Stopped early.")
    print(*(f"{count:8}  {kind}" for kind, count in sorted(counts.items())), sep="\n")
    soak.print_gaps()
    print(f"{soak.name}: {played}, in {time.process_time():.0f} s of CPU. With a fault: {faults}.")
    if faults:
        print(f"To play one again: scripts/soak --games 1 --seed SEED --served {arguments.served} {soak.options}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
