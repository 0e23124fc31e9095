"""The CPU time of `bogey simulate`, beside that of another checkout, such as a release, on the same scenario files.

Run it with `python -m benchmarks.simulation PATH`. The two take turns, so that a busy machine slows both alike.
"""

import argparse
import os
import resource
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.fleets import fleet, meeting

HERE = Path(__file__).parents[1]


def scenarios(checkout, folder, seed):
    """The other checkout's examples, as this one can read them too, and six ships a side under each rule set."""
    yield from sorted(checkout.glob("bot/**/examples/*.toml"))
    for rules in ("signature", "pool"):
        (path := folder / f"six-a-side-{rules}.toml").write_bytes(meeting(fleet(seed, 6), seed, rules))
        yield path


def cpu_seconds(checkout, path, games, seed):
    """Of the whole command, with its start-up and its worker."""
    options = ["--games", str(games), "--seed", str(seed), "--jobs", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "bot", "simulate", path, *options],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        check=True,
        capture_output=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _row(work, times):
    ours, theirs, our_start, their_start = times
    ratios = theirs / ours, (theirs - their_start) / (ours - our_start)
    return f"| {work} | {ours:.1f} s | {theirs:.1f} s | {ratios[0]:.2f}× | {ratios[1]:.2f}× |"


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulation", description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--games", type=int, default=200, help="of each scenario; default 200")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("--games must be at least 2")
    if not (arguments.checkout / "bot").is_dir():
        parser.error(f"{arguments.checkout} is not a checkout of Bogey")
    print(f"Seed {arguments.seed}, {arguments.games} games each.\n")
    print("| scenario | here | there | faster by | after the first game |\n|---|---|---|---|---|")
    rows, there = [], arguments.checkout.resolve()
    runs = [(games, checkout) for games in (arguments.games, 1) for checkout in (HERE, there)]
    with tempfile.TemporaryDirectory() as folder:
        for path in scenarios(there, Path(folder), arguments.seed):
            rows.append([cpu_seconds(checkout, path, games, arguments.seed) for games, checkout in runs])
            print(_row(f"`{path.stem}`", rows[-1]), flush=True)
    print(_row("all", [sum(column) for column in zip(*rows, strict=True)]))


if __name__ == "__main__":
    main()
