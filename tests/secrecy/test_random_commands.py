"""Random people type random commands. Nothing crashes, nothing is answered in public, and nothing is half done."""

import asyncio
import random
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.basics.errors import Refusal
from bot.engine.campaign import upkeep
from bot.service.transactions import Transactions
from tests.support.crowd import Crowd
from tests.support.game import ship
from tests.support.quick_server import logged_errors, scenes_for_images
from tests.support.tree import COMMANDS, OF_A_WARS_TURN, SHOPPING, WAR_COMMANDS
from tests.support.twin_games import kind_of
from tests.support.twin_stage import twin_stage
from tests.support.twin_worlds import Step, World, random_world
from tests.support.war_under_way import war_under_way

SEEDS = st.integers(0, 1 << 32)
TEXTS = st.lists(st.text(min_size=1), min_size=1, max_size=3)


class RandomCommands(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.held = asyncio.Runner(), AsyncExitStack()

    @initialize(seed=SEEDS)
    def set_up(self, seed):
        # One stream for the whole run: Hypothesis often repeats a value, which would repeat the commands.
        self.rng = random.Random(seed)
        folder = Path(self.held.enter_context(tempfile.TemporaryDirectory()))
        self.held.enter_context(scenes_for_images())
        errors = self.held.enter_context(logged_errors())
        stage = self.runner.run(self.held.enter_async_context(twin_stage(folder / "bogey.db")))
        world = random_world(self.rng, *kind_of(seed))
        world.steps = [Step("referee", "battle start")] if self.rng.random() < 0.8 else []
        self.runner.run(stage.play(world))
        self.crowd = Crowd(stage, world, errors)

    @rule(texts=TEXTS, button=st.booleans(), seconds=st.sampled_from([0, 0, 0, 60, 7300]))
    def act(self, texts, button, seconds):
        """One rule, as Hypothesis switches rules off at random and a run needs its commands."""
        for _ in range(6):
            self.runner.run(self.crowd.type(self.rng, texts))
        self.runner.run(self.crowd.press(self.rng, texts) if button else self.crowd.suggest(self.rng, texts))
        if self.rng.random() < 0.2:
            self.runner.run(self.crowd.browse(self.rng, texts, "fleet buy"))
        self.runner.run(self.crowd.wait(seconds))

    @invariant()
    def the_store_is_sound(self):
        self.crowd.check_the_store()

    def teardown(self):
        with self.runner:
            self.runner.run(self.held.aclose())


TestRandomCommands = RandomCommands.TestCase
TestRandomCommands.settings = settings(max_examples=3, stateful_step_count=15, phases=[Phase.generate])


async def test_the_crowd_uses_every_control_of_the_shipyard(stage):
    rng, ships = random.Random(0), [ship("Red", "Lantern", hull=9), ship("Blue", "Wraith", x=40, hull=9)]
    steps = [Step("Red", "duel", {"opponent": "Blue", "points": 900}), Step("Blue", "accept", how="press")]
    world = World("signature", {"combat": "rolled"}, ships, steps, host="points")
    with scenes_for_images(), logged_errors() as errors:
        await stage.play(world)
        crowd = Crowd(stage, world, errors)
        for _ in range(100):
            await crowd.browse(rng, ["?"], "fleet buy")
            crowd.check_the_store()
            if crowd.pressed >= SHOPPING:
                return
    pytest.fail(f"It never pressed {SHOPPING - crowd.pressed}.")


async def test_the_crowd_types_at_a_war(stage):
    rng = random.Random(0)
    with scenes_for_images(), logged_errors() as errors:
        crowd = Crowd(stage, await war_under_way(stage), errors)
        # It cannot open a war where there is one, and seldom ends one.
        missing = [name for name in WAR_COMMANDS if name not in ("war open", "war end")]
        for round_ in range(60):
            for commands in (*[COMMANDS] * 4, missing or WAR_COMMANDS, missing or WAR_COMMANDS):
                await crowd.type(rng, ["?", "Rigel", "Alpha, Alpha"], commands)
            await crowd.suggest(rng, ["?"])
            await crowd.press(rng, ["?"])
            await crowd.wait(rng.choice([0, 0, 60, 7300]))
            crowd.check_the_store()
            if not (missing := [name for name in missing if name not in crowd.accepted]) and round_ >= 15:
                return
    pytest.fail(f"It never had {missing} accepted.")


async def test_the_crowd_uses_every_control_of_a_wars_turn(stage):
    rng = random.Random(0)
    with scenes_for_images(), logged_errors() as errors:
        crowd = Crowd(stage, await war_under_way(stage), errors)
        for _ in range(100):
            if "warreturn" in crowd.pressed:
                await crowd.browse(rng, ["?"], "war status")
            else:  # It is under a commander's battle, which a second press might hand over.
                await crowd.browse(rng, ["?"], "contacts", presses=1)
            crowd.check_the_store()
            if crowd.pressed >= OF_A_WARS_TURN:
                return
    pytest.fail(f"It never pressed {OF_A_WARS_TURN - crowd.pressed}.")


async def crash(act, transactions, session, command, action):
    raise KeyError


async def refuse_after_saving(act, transactions, session, command, action):
    await act(transactions, session, command, action)
    raise Refusal("No.")


async def put_a_ship_in_two_places(act, transactions, session, command, action):
    def run(world, *arguments):
        world.reserve("Red").ships.append(next(world.battle(1).ships))
        return upkeep.run(world, *arguments)

    with patch("bot.service.jobs.run", run):
        return await act(transactions, session, command, action)


@pytest.mark.parametrize("fault", [crash, refuse_after_saving, put_a_ship_in_two_places])
async def test_the_crowd_notices_a_planted_fault(fault, stage, monkeypatch):
    rng, act = random.Random(0), Transactions.act
    world = random_world(rng, *kind_of(0))
    with scenes_for_images(), logged_errors() as errors:
        await stage.play(world)
        crowd = Crowd(stage, world, errors)
        monkeypatch.setattr(Transactions, "act", lambda *arguments, **_: fault(act, *arguments))
        with pytest.raises(AssertionError):
            for _ in range(100):
                await crowd.type(rng, ["?"])
                crowd.check_the_store()
