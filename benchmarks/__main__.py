import argparse
import asyncio
import gc
import importlib
import os
import platform
import secrets

GROUPS = (
    "taps",
    "reports",
    "commands",
    "dice",
    "combat_dice",
    "turns",
    "battles",
    "replay",
    "fights",
    "computer",
    "wins",
    "tactics",
    "navies",
    "meetings",
    "wars",
    "files",
    "images",
    "sheets",
    "tour",
    "neighbours",
    "crowd",
)


async def main():
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; default all")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print(f"Seed {arguments.seed}, Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores")
    for group in arguments.groups or GROUPS:
        module = importlib.import_module(f"benchmarks.{group}")
        gc.collect()
        gc.freeze()  # as `bogey run` does
        print(f"\n{group}\n\n| work | Bogey | baseline | ratio | goal |\n|---|---|---|---|---|")
        async for row in module.measure(arguments.seed):
            print(row, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
