"""Rolled combat: a turn in which every ship fires beside one in which none does, and the order to fire."""

from contextlib import asynccontextmanager
from statistics import median

from benchmarks.commands import baselines
from benchmarks.harness import Row, battle, fleets, timed

SHEET = {"hull": 24, "armour": [4], "fire_controls": 2, "weapons": "beam-3; 2x beam-2; torpedo; 2x pds", "systems": []}
AHEAD = 20  # MU between the fleets


@asynccontextmanager
async def _engaged(seed, each):
    """Two fleets of cruisers in which every ship has a target ahead of it."""
    ships = fleets(seed, each, spread=8, gap=AHEAD, **SHEET, active=True)
    async with battle([one | {"course": 12 if one["side"] == "Red" else 6} for one in ships], seed) as game:
        await game.ref("referee adjust", modifier=20, reason="a solution for every ship")
        await game.ref("turn next")
        yield game


async def _accept_plans(game):
    for player in (game.red, game.blue):
        await game.press(player, (await game.do(player, "fire")).messages[-1], "Accept plan")


async def _turn(seed, ships, rounds):
    """The same turn each time, as it is undone."""
    firing, quiet = [], []
    async with _engaged(seed, ships // 2) as game:
        for _ in range(rounds):
            quiet.append(await timed(game, game.referee, "turn next"))
            await game.ref("turn undo")
            await _accept_plans(game)
            firing.append(await timed(game, game.referee, "turn next"))
            await game.ref("turn undo")
            for player in (game.red, game.blue):
                await game.do(player, "fire", withdraw=True)
    return Row(f"`/turn next` with {ships} ships firing, beside none", median(firing), median(quiet), goal="≤ 1.5×")


async def _order(seed):
    async with _engaged(seed, 6) as game, baselines(game) as beside:
        target, *_ = await game.labels(game.red)
        for _ in range(30):
            await beside.time("fire", target=target)
            await game.do(game.red, "fire", withdraw=True)
    return beside.order_rows("`/fire` for six ships")


async def measure(seed):
    for row in await _order(seed):
        yield row
    yield await _turn(seed, 12, 11)
    yield await _turn(seed, 400, 3)
