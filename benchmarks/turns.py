"""Openings: fifty at once beside one at a time. Then turn 500 beside turn 5."""

import io
import json
import zipfile
import zlib
from statistics import median

from benchmarks.harness import Row, battle, fleets, median_of, timed
from tests.support.game import scenario
from tests.support.quick_server import scenes_for_images


async def _approach(seed, at_once):
    ships = fleets(seed, 20, gap=3000, velocity=12)
    orders = [{"side": s["side"], "ship": s["name"], "toward": "0, 1500", "velocity": 12} for s in ships]
    async with battle(ships, seed, orders=orders) as game:
        if at_once:
            return await timed(game, game.referee, "turn next", until="contact")
        return sum([await timed(game, game.referee, "turn next") for _ in range(50)])


async def _routine(game, where):
    """One turn's commands, undone afterwards so that the battle stays on its turn."""
    red, referee = game.red, game.referee
    steps = [
        (referee, "turn next", {}),
        (red, "move", {"ship": "Red 1", "order": "P1"}),
        (red, "scan", {"ship": "Red 2", "mode": "active"}),
        (red, "contacts", {}),
        (red, "fire", {}),
        (red, "map", {}),
        (referee, "referee log", {}),
        (referee, "turn undo", {}),
    ]
    return {command: await timed(game, who, command, where=where, **options) for who, command, options in steps}


def _bare_parse(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as members:
        for name in members.namelist():
            data = zlib.decompress(members.read(name), 31) if name.endswith(".gz") else members.read(name)
            for document in data.splitlines() if ".jsonl" in name else [data] * (".json" in name):
                json.loads(document)


async def _long_campaign(seed):
    ships = fleets(seed, 10)
    async with battle(ships, seed) as game:
        young = game.server.guild.create_text_channel("young")
        await game.ref("campaign create", where=young, name="Young")
        plan = scenario(ships, seed=seed, settings={"false_contacts": "capped"})
        await game.ref("battle create", where=young, name="Test", scenario=plan)
        await game.ref("side join", where=young, side="Red", player=game.red)
        await game.ref("side join", where=young, side="Blue", player=game.blue)
        await game.ref("battle start", where=young)
        with scenes_for_images():  # only to get there sooner
            for where in [young] * 3 + [game.public] * 498:
                await game.ref("turn next", where=where)
        rounds = [(await _routine(game, game.public), await _routine(game, young)) for _ in range(15)]
        for command in rounds[0][0]:
            late, early = (median(pair[index][command] for pair in rounds) for index in (0, 1))
            yield Row(f"`/{command}` on turn 500, beside turn 5", late, early, goal="≤ 1.2×")

        archive = (await game.ref("campaign export")).files["campaign.zip"]
        bare = median_of(lambda: _bare_parse(archive), 3)
        export = median([await timed(game, game.referee, "campaign export") for _ in range(3)])
        yield Row(f"`/campaign export` of 500 turns, {len(archive) / 1e6:.1f} MB", export, bare, goal="≤ 3×")
        homes = [game.server.guild.create_text_channel(f"copy-{n}") for n in range(3)]
        times = [await timed(game, game.referee, "campaign restore", where=h, file=("a.zip", archive)) for h in homes]
        yield Row("`/campaign restore` of 500 turns", median(times), bare, goal="≤ 3×")


async def measure(seed):
    at_once, singly = await _approach(seed, True), await _approach(seed, False)
    yield Row("50 turns of approach, 40 ships, beside 50 openings", at_once, singly)
    async for row in _long_campaign(seed):
        yield row
