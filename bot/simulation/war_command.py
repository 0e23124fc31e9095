"""Reads the map and the terms, has the wars played, and words the result."""

import json
from collections.abc import Mapping
from functools import partial

from bot.basics.errors import Refusal
from bot.computer.war import STRATEGIES
from bot.formats.star_map import read_map
from bot.model.settings import RuleSet
from bot.model.war.header import WarTerms
from bot.model.war.star_map import MapFile
from bot.rules.war.numbers import POINTS, SIDES, TURNS
from bot.simulation import running, war_game, war_summary


def simulate(
    source: str | None,
    sides: int | None,
    rules: RuleSet | None,
    games: int,
    seed: int | None,
    jobs: int | None,
    levels: Mapping[str, str],
    *,
    as_json: bool,
) -> str:
    with running.refusals_in_one_line():
        file = None if source is None else read_map(running.read_file(source))
        terms = WarTerms(sides=_sides(file, sides), turns=TURNS, points=POINTS, rules=rules or "signature")
        playing = running.levels_by_side(war_game.sides_of(terms, file), levels, STRATEGIES, "war")
        war_game.start(terms, file, 0)  # A fault in the map's ships is then found before any game.
    if seed is None:
        seed = (file.seed if file else None) or 0
    play = partial(war_game.play, terms, file, {side: STRATEGIES[level] for side, level in playing.items()})
    totals = war_summary.add_up(running.results(play, games, seed, jobs), playing, seed)
    return json.dumps(totals) if as_json else war_summary.worded(totals)


def _sides(file: MapFile | None, wanted: int | None) -> int:
    if file and wanted not in (None, len(file.sides)):
        raise Refusal(f"The map has homes for {len(file.sides)} sides, not {wanted}. Leave out `--sides`.")
    return len(file.sides) if file else wanted or SIDES
