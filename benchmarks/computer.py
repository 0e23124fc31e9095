"""How well and how quickly the computer plays."""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.fleets import fleet, meeting, scenario
from benchmarks.harness import Row, server, timed
from bot.engine.computers import play_sides
from bot.engine.turn import open_turns
from bot.simulation import game
from tests.support.soak_plans import builder_fleets

GAMES = 100  # for each row
TURNS = 8


def wins(fleets, seed, rules, opponent, **settings):
    """The captain's share of the games, and the orders refused. Seats and paces take turns."""
    won = refused = 0
    for number, designs in enumerate(fleets):
        captain, other = ("Red", "Blue") if number % 2 else ("Blue", "Red")
        pace = "sealed" if number % 4 < 2 else "live"
        played = game.play(scenario(designs, seed + number, rules, pace=pace, **settings), {other: opponent})
        won, refused = won + (played.outcome.winner == captain), refused + played.refused
    return won / len(fleets), refused


def _drawn(seed):
    """Three to six designs from one of the ship builder's fleets of warships."""
    chance = random.Random(seed)
    designs = chance.choice([one for one in builder_fleets() if all(ship.fields["fire_controls"] for ship in one)])
    return [chance.choice(designs).fields for _ in range(chance.randint(3, 6))]


def win_rates(seed):
    kinds = {"generated": fleet} | ({"the builder's": _drawn} if builder_fleets() else {})
    for kind, movement, rules in itertools.product(kinds, ("cinematic", "vector"), ("signature", "pool")):
        fleets = [kinds[kind](seed + number) for number in range(GAMES)]
        for opponent, goal in (("drill", 90), ("charge", 80)):
            share, refused = wins(fleets, seed, rules, opponent, movement=movement)
            work = f"Against `{opponent}`: {kind} fleets, {movement}, {rules}, {GAMES} games, {refused} orders refused"
            yield Row(work, 100 * share, unit="% won", goal=f"≥ {goal}%")


async def _turns(seed, rules):
    """Seconds for the first turns of six a side: simulated, and then delivered with the same orders."""
    designs = fleet(seed, 6)
    world, battle = game.start(scenario(designs, seed, rules), {})
    began = time.perf_counter()
    for _ in range(TURNS):
        play_sides(world)
        open_turns(world, battle)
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
    for _ in range(6):
        things = sum(len(force.afloat) + len(force.contacts) for force in battle.forces.values())
        ships = sum(ship.kind == "ship" and not ship.destroyed for ship in battle.ships)
        began = time.process_time()
        play_sides(world)
        spent = time.process_time() - began
        times.append((spent / things, spent / ships))
        open_turns(world, battle)
    return [median(column) for column in zip(*times[3:], strict=True)]


def _command(path, jobs):
    began = time.perf_counter()
    arguments = ["simulate", path, "--games", "200", "--jobs", str(jobs)]
    subprocess.run([sys.executable, "-m", "bot", *arguments], check=True, capture_output=True)
    return 200 / (time.perf_counter() - began)


async def measure(seed):
    for row in win_rates(seed):
        yield row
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
