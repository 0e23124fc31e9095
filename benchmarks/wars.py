"""A war's presses, requests, closes and memory."""

import asyncio
import math
import pickle
import subprocess
import sys
import time
from random import Random
from statistics import median

from benchmarks.harness import Row, peak_memory, server, stopwatch
from benchmarks.tourist import Tourist
from bot.basics import limits
from bot.engine.campaign.upkeep import run
from bot.model.campaign import Caller
from bot.model.war.actions import CallWarTurn
from bot.rules.war import numbers
from bot.service.jobs import Command
from tests.support.war import War, star_map

SIDES = limits.WAR_SIDES


def wheel(seed, rings):
    """A map of six homes on its rim, with `rings` of 30 systems inside them. Each ring has six keys."""
    chance, systems = Random(seed), []
    for ring in range(rings):
        for spoke in range(30):
            angle, radius = spoke * math.tau / 30, 10 + 3 * ring + chance.random()
            lanes = [f"S{ring}-{(spoke + 1) % 30}", *([f"S{ring - 1}-{spoke}"] if ring else [])]
            place = {"x": round(radius * math.cos(angle), 2), "y": round(radius * math.sin(angle), 2)}
            systems.append({"name": f"S{ring}-{spoke}", **place, "lanes": lanes, "key": spoke % 5 == 2})
    for side, spoke in zip(numbers.SIDE_NAMES, range(0, 30, 5), strict=True):
        angle, radius = spoke * math.tau / 30, 12 + 3 * rings
        place = {"x": round(radius * math.cos(angle), 2), "y": round(radius * math.sin(angle), 2)}
        systems.append({"name": f"{side} Home", **place, "home": side, "lanes": [f"S{rings - 1}-{spoke}"]})
    return star_map(systems=systems, seed=None)


def battles_alone(world):
    """The seconds that the engine spends on the battles of the next close, with nothing stored or worded."""
    trial, seconds = world.trial(), 0
    steps = run(trial, Caller(), CallWarTurn())
    while trial.war.board.turn == world.war.board.turn:
        next(steps)
    while trial.campaign.meetings:
        began = time.perf_counter()
        next(steps)
        seconds += time.perf_counter() - began
    return seconds


async def six_people(game, **terms):
    war = War(game)
    await war.open(*(game.server.add_member(f"player-{seat}") for seat in range(SIDES)), **terms)
    await war.buy_fleets()
    return war


async def _follow_the_plans(war):
    for side in war.players:
        plan = await war.press(side, "Plan")
        if "Accept plan" in plan.messages[0].buttons:
            await war.press(side, "Accept plan", plan)


async def closes(game, war, turns):
    """For each turn: the seconds until all is delivered, those of its battles alone, and the limited requests."""
    found, (*others, last) = [], war.players
    for _ in range(turns):
        await _follow_the_plans(war)
        await war.end_turn(*others)
        [campaign_id] = game.server.bot.directory.campaigns
        alone = await game.server.bot.transactions.look(campaign_id, Command(Caller()), battles_alone, slow=True)
        report, before = war.report(last), len(game.env.http_requests)
        seconds, _ = await stopwatch(war.players[last].user.click(report.message, label="Ready"))
        paths = [request.path for request in game.env.http_requests[before:]]
        found.append((seconds, alone, sum(not path.startswith(("/interactions", "/webhooks")) for path in paths)))
    return found


async def _presses():
    async with server() as game:
        tour, war = Tourist(game), War(game)
        reply = await game.do(game.red, "war open")
        seen = reply.messages[0]
        for action in ("warstart", "suggest", "warready"):
            seen = await tour.tap(game.red, seen, action)
        assert war.turn == 1
        yield Row("From `/war open` alone to turn 1", sum(map(len, tour.times.values())), unit="presses", goal="≤ 3")
        war.players = {war.campaign.side_of(game.red.id).name: game.red}
        [side] = war.players
        for ship in (await war.do(side, "fleet show")).text.split("\n> ")[-2:]:
            await war.do(
                side, "force form", name=f"With {ship.split(',')[0]}"[: limits.FORCE_NAME], ships=ship.split(",")[0]
            )
        await war.end_turn()
        tour, seen = Tourist(game), war.report(side)
        for menu in range(3):
            seen = await tour.tap(game.red, seen, "warorder", nth=menu)
        seen = await tour.tap(game.red, await tour.tap(game.red, seen, "waryard"), "warorder")
        await tour.tap(game.red, seen, "warready")
        assert war.turn == 3
        yield Row(
            "A turn that redirects three forces and buys a ship",
            sum(map(len, tour.times.values())),
            unit="presses",
            goal="≤ 6",
        )


async def _whole_war():
    async with server() as game:
        war = await six_people(game, sides=SIDES)
        found = await closes(game, war, numbers.TURNS - 1)
        header = len(pickle.dumps(war.campaign))
        await _follow_the_plans(war)
        await war.end_turn()
        assert war.campaign.is_over
        return found, header


async def measure(seed):
    async for row in _presses():
        yield row
    found, header = await _whole_war()
    fought = [(seconds, alone) for seconds, alone, _ in found if alone]
    yield Row(
        f"The close of six sides' turn, delivered: mean of {len(fought)} with battles",
        *(sum(part) / len(fought) for part in zip(*fought, strict=True)),
        goal="≤ 1.5×",
    )
    yield Row("The same with no battle", median(seconds for seconds, alone, _ in found if not alone))
    yield Row(
        "Requests under the limit of 50 a second",
        max(count for *_, count in found),
        unit="a turn",
        goal=f"≤ {SIDES + 1}",
    )
    yield Row("An idle war in memory, on its last turn: its campaign's header", header, unit="bytes")
    means = []
    for rings, points in ((1, numbers.POINTS), (9, limits.WAR_POINTS)):
        async with server() as game:
            war = await six_people(game, map=wheel(seed, rings), points=points)
            means.append(sum(seconds for seconds, *_ in await closes(game, war, 8)) / 8)
    yield Row("A close with 276 systems and ten times the points, beside 36 systems", *reversed(means), goal="≤ 12×")
    peak = subprocess.run([sys.executable, "-m", "benchmarks.wars"], capture_output=True, text=True, check=True).stdout
    yield Row("Peak memory of a whole six-sided war, with the simulated server", int(peak), unit="MB", goal="< 250 MB")


if __name__ == "__main__":
    asyncio.run(_whole_war())
    print(peak_memory())
