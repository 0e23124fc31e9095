"""Random battles on the simulated server, and the timing of commands in them."""

import random
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from bot.config import Config
from bot.demo.server import simulate
from tests.support.game import Game, ship

WORKERS = Config.model_fields["workers"].default


class Row(NamedTuple):
    work: str
    ours: float
    baseline: float | None = None
    unit: str = "ms"
    goal: str = ""

    def __str__(self):
        def figure(value):
            value *= {"ms": 1e3, "µs": 1e6, "MB": 1e-6}.get(self.unit, 1)
            return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"

        against = (
            f"{figure(self.baseline)} | {float(f'{self.ours / self.baseline:.2g}'):g}×" if self.baseline else " | "
        )
        return f"| {self.work} | {figure(self.ours)} | {against} | {self.goal} |"


def fleets(seed, each, spread=40, gap=40, **fields):
    """Two fleets, in range of each other unless `gap` is wide. They lie still, so every turn is like the first."""
    chance = random.Random(seed)
    return [
        ship(
            side,
            f"{side} {number}",
            round(chance.uniform(-spread, spread), 1),
            round(centre + chance.uniform(-spread, spread) / 2, 1),
            chance.randint(8, 160),
            **{
                "sensors": chance.choice(["basic", "basic", "enhanced", "superior"]),
                "screens": chance.choice([0, 0, 1, 2]),
                "stealth": chance.choice([0, 0, 0, 1]),
                "ecm": chance.choice(["none", "none", "individual"]),
                "systems": ["2× class-2 beam", "3× point defence", "fire control"],
                **fields,
            },
        )
        for side, centre in (("Red", 0), ("Blue", gap))
        for number in range(each)
    ]


@asynccontextmanager
async def server():
    with tempfile.TemporaryDirectory() as folder:
        async with simulate(Path(folder) / "bench.db") as running:
            running.env.settle_timeout = 300
            yield Game(running)


@asynccontextmanager
async def battle(ships, seed, settings=None, **plan):
    async with server() as game:
        await game.start(ships, seed=seed, settings={"false_contacts": "capped", **(settings or {})}, **plan)
        yield game


async def stopwatch(act):
    began = time.perf_counter()
    outcome = await act
    return time.perf_counter() - began, outcome


async def timed_answer(game, act, *, refused=False):
    """Seconds until the reply is sent and all that is owed is delivered, and the answer."""
    seconds, answer = await stopwatch(act)
    said = game.said(answer)
    assert said.refused == refused and "reference" not in said, said
    return seconds, answer


async def timed(game, member, command, /, where=None, **options):
    return (await timed_answer(game, member.slash(where or game.public, command, **options)))[0]


def peak_memory(process="self"):
    """The peak resident size in bytes. Linux only."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024


def median_of(work, times=9):
    def once():
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    work()
    return statistics.median(once() for _ in range(times))
