"""Checking the record of a battle, beside playing that battle as `bogey simulate` does."""

import tempfile
from pathlib import Path

from benchmarks.fleets import fleet, scenario
from benchmarks.harness import Row, median_of
from bot.formats.verify import verify
from bot.model.actions import battles, campaigns
from bot.model.campaign import Campaign
from bot.simulation import game
from tests.support.desk import desk_at

REFEREE = 1


async def _record(plan, turns):
    with tempfile.TemporaryDirectory() as folder:
        async with desk_at(Path(folder) / "bench.db") as desk:
            await desk.found(Campaign("Bench", 1, 1, [REFEREE]), REFEREE)
            for action in (
                battles.CreateBattle(name="Test", scenario=plan),
                *(campaigns.SetComputer(side=side, level="captain") for side in ("Red", "Blue")),
                battles.StartBattle(),
                *[battles.OpenTurn()] * turns,
                battles.EndBattle(),
                battles.RevealBattle(),
            ):
                await desk.act(REFEREE, action)
            return desk.sent[-1].file


async def measure(seed):
    for each in (6, 60):
        for rules in ("signature", "pool"):
            plan = scenario(fleet(seed, each), seed, rules, last_turn=12)
            turns = game.play(plan, {}).turns
            record = await _record(plan, turns)
            assert (verdict := verify(record)).actions and not verdict.faults
            checked = median_of(lambda record=record: verify(record), 3)
            played = median_of(lambda plan=plan: game.play(plan, {}), 3)
            yield Row(f"`bogey verify` of {turns} turns, {each} a side, {rules}", checked, played, goal="≤ 1×")
