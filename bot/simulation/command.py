"""Reads the scenario, has its games played, and words the result."""

import json
import os
import pickle
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from bot.basics.errors import Refusal
from bot.basics.text import name_list
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model.scenario import Scenario
from bot.model.values import Level
from bot.picture.deployment import without_hulls
from bot.rules.dice import fixed_seed
from bot.simulation import game, running, summary


def simulate(
    source: str, games: int, seed: int | None, jobs: int | None, levels: Mapping[str, str], *, as_json: bool
) -> str:
    with running.refusals_in_one_line():
        scenario = read_scenario(_read(source))
        playing = _levels_in_play(scenario, levels)
    seed = (scenario.seed or 0) if seed is None else seed
    ready = pickle.dumps(game.set_up(replace(scenario, seed=seed), playing))
    played = list(running.results(partial(_play, ready, playing), games, seed, jobs))
    totals = summary.add_up(played, playing, seed)
    return json.dumps(totals) if as_json else summary.worded(totals)


def _play(ready: bytes, levels: Mapping[str, Level], seed: int) -> game.Played:
    """The games differ only in their dice, so the battle is set up once, and each game plays a copy of it."""
    world, battle = pickle.loads(ready)
    battle.seed = fixed_seed(seed)
    return game.play_out(world, battle, levels)


def _read(source: str) -> bytes:
    path = Path(source)
    # Unlike `Path.is_file`, this does not raise for a name that is too long.
    is_a_file = os.path.isfile(source) or path.suffix or path.name != source  # noqa: PTH113
    return running.read_file(source) if is_a_file else examples.read(source)


def _levels_in_play(scenario: Scenario, levels: Mapping[str, str]) -> dict[str, Level]:
    """By side. It starts one battle, so that a fault in the scenario is found before any game."""
    _, battle = game.start(scenario, {})
    if bare := without_hulls(battle.ships):
        names = name_list([ship.name for ship in bare])
        raise Refusal(f"A simulation rolls its combat, so every ship needs a `hull`. These have none: {names}.")
    if not battle.board.rolled:
        raise Refusal('A simulation has no referee to settle fire. Remove `combat = "referee"` from the scenario.')
    if len(battle.board.sides) < 2:
        raise Refusal("A simulation needs ships on at least two sides.")
    return running.levels_by_side(battle.board.sides, levels, get_args(Level), "scenario")
