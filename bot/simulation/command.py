"""Reads the scenario, shares its games out among the cores, and words the result."""

import json
import os
import signal
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

from rich.console import Console
from rich.progress import track

from bot.basics import limits
from bot.basics.errors import Illegal, Refusal
from bot.basics.names import fold
from bot.basics.text import name_list, quote
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model.scenario import Scenario
from bot.model.values import Level
from bot.picture.deployment import without_hulls
from bot.render.refusals import worded
from bot.simulation import game, summary

# Windows can wait on only about 60 processes at once, and a larger pool hangs there.
MOST_WORKERS = 60


def simulate(
    source: str, games: int, seed: int | None, jobs: int | None, levels: Mapping[str, Level], *, as_json: bool
) -> str:
    try:
        scenario = read_scenario(_read(source))
        playing = _levels_in_play(scenario, levels)
    except (Illegal, Refusal) as why:
        raise Refusal(" ".join(line.removeprefix("- ") for line in worded(why).splitlines())) from None
    seed = (scenario.seed or 0) if seed is None else seed
    console = Console(stderr=True)
    # The workers ignore Ctrl-C, so that this process alone handles it and stops them.
    with Pool(worker_count(jobs, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        results = pool.imap(partial(_play, scenario, playing, seed), range(games))
        bar = track(results, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
        played = list(bar)
    totals = summary.add_up(played, playing, seed)
    return json.dumps(totals) if as_json else summary.worded(totals)


def worker_count(jobs: int | None, games: int) -> int:
    cores = os.cpu_count() or 1
    return min(jobs or cores, cores, games, MOST_WORKERS)


def _play(scenario: Scenario, levels: Mapping[str, Level], seed: int, number: int) -> game.Played:
    return game.play(replace(scenario, seed=Random(f"{seed} {number}").getrandbits(63)), levels)


def _read(source: str) -> bytes:
    path = Path(source)
    try:
        if not (path.is_file() or path.suffix or path.name != source):
            return examples.read(source)
        with path.open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {quote(source)}: {error.strerror}.") from None


def _levels_in_play(scenario: Scenario, levels: Mapping[str, Level]) -> dict[str, Level]:
    """By side. It starts one battle, so that a fault in the scenario is found before any game."""
    _, battle = game.start(scenario, {})
    if bare := without_hulls(battle.ships):
        names = name_list([ship.name for ship in bare])
        raise Refusal(f"A simulation rolls its combat, so every ship needs a `hull`. These have none: {names}.")
    if not battle.board.rolled:
        raise Refusal('A simulation has no referee to settle fire. Remove `combat = "referee"` from the scenario.')
    if len(battle.board.sides) < 2:
        raise Refusal("A simulation needs ships on at least two sides.")
    playing: dict[str, Level] = dict.fromkeys(battle.board.sides, "captain")
    for typed, level in levels.items():
        if (side := next((side for side in playing if fold(side) == fold(typed)), None)) is None:
            raise Refusal(f"The scenario has no side {quote(typed)}. Its sides: {name_list(playing)}.")
        playing[side] = level
    return playing
