"""How quickly the computer plays."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.fleets import fleet, meeting, scenario
from benchmarks.harness import Row, server, timed
from bot.engine.campaign.upkeep import run
from bot.model.actions.battles import OpenTurn
from bot.model.campaign import Caller
from bot.simulation import game

TURNS = 8


async def _turns(seed, rules):
    """Seconds for the first turns of six a side: simulated, and then delivered with the same orders."""
    designs = fleet(seed, 6)
    world, _ = game.start(scenario(designs, seed, rules), {})
    began = time.perf_counter()
    for _ in range(TURNS):
        list(run(world, Caller(), OpenTurn()))
    simulated = time.perf_counter() - began
    async with server() as table:
        await table.ref("campaign create", name="Bench")
        await table.ref("battle create", name="Test", scenario=("meeting.toml", meeting(designs, seed, rules)))
        for side, player in (("Red", table.red), ("Blue", table.blue)):
            await table.ref("side join", side=side, player=player)
            await table.ref("side computer", side=side)
        await table.ref("battle start")
        delivered = sum([await timed(table, table.referee, "turn next") for _ in range(TURNS)])
    return simulated / TURNS, delivered / TURNS


def _orders(seed, rules, size):
    """Seconds for each own object and each contact, and for each own ship alone, once the fleets have met."""
    world, battle = game.start(scenario(fleet(seed, size), seed, rules, pace="sealed"), {})
    times = []
    for _ in range(5):
        steps = run(world, Caller(), OpenTurn())
        next(steps)  # the opening; the computer's orders follow
        things = sum(len(force.afloat) + len(force.contacts) for force in battle.forces.values())
        ships = sum(ship.kind == "ship" and not ship.destroyed for ship in battle.ships)
        began = time.process_time()
        list(steps)
        spent = time.process_time() - began
        times.append((spent / things, spent / ships))
    return [median(column) for column in zip(*times[2:], strict=True)]


def _command(path, jobs):
    began = time.perf_counter()
    arguments = ["simulate", path, "--games", "200", "--jobs", str(jobs)]
    subprocess.run([sys.executable, "-m", "bot", *arguments], check=True, capture_output=True)
    return 200 / (time.perf_counter() - began)


async def measure(seed):
    for rules in ("signature", "pool"):
        simulated, delivered = await _turns(seed, rules)
        yield Row(f"Six a side, a turn simulated beside one delivered, {rules}", simulated, delivered, goal="≤ 0.5×")
        large, small = _orders(seed, rules, 200), _orders(seed, rules, 20)
        yield Row(f"Orders for 200 ships, beside 20, per ship and contact, {rules}", large[0], small[0], "µs", "≤ 1×")
        yield Row(f"The same, per ship alone, {rules}", large[1], small[1], "µs")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "meeting.toml"
        path.write_bytes(meeting(fleet(seed, 4), seed, "signature"))
        two, one = _command(path, 2), _command(path, 1)
    yield Row("`bogey simulate` on two cores, beside one", two, one, "games/s", "≥ 1.8×")
