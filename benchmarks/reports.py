"""How long a turn's report is, over whole battles of six a side that the computer plays."""

from statistics import median

import tomli_w

from benchmarks.fleets import clouds, fleet, scenario
from benchmarks.harness import Row
from bot.engine.campaign.upkeep import run
from bot.formats.scenarios import read_scenario
from bot.model.actions.battles import OpenTurn
from bot.model.campaign import Caller
from bot.picture.news import Report
from bot.render.player import reports
from bot.simulation import game

GAMES = 24  # for each rule set
LAST_TURN = 15


def _scenario(seed, rules):
    """Fleets that close from 90 MU take turns with fleets that start within range, each with a carrier."""
    if seed % 2:
        return scenario(fleet(seed, 6), seed, rules, last_turn=LAST_TURN)
    plan = {"rules": rules, "seed": seed, "settings": {"last_turn": LAST_TURN}, "ships": clouds(seed, 6)}
    return read_scenario(tomli_w.dumps(plan).encode())


def _reports(seed, rules):
    world, battle = game.start(_scenario(seed, rules), {})
    posts = []
    while not battle.board.decided:
        for step in run(world, Caller(), OpenTurn()):
            posts += [reports.post(one) for one in step.events if isinstance(one, Report) and one.occasion == "opening"]
    return posts


async def measure(seed):
    for rules in ("signature", "pool"):
        posts = [post for number in range(GAMES) for post in _reports(seed + number, rules)]
        lengths = [len(post.text) for post in posts]
        yield Row(f"The median of {len(posts)} reports, {rules} rules", median(lengths), unit="characters")
        yield Row("The longest", max(lengths), unit="characters", goal="about 1,000")
        yield Row("Shortened, with a file", 100 * sum(bool(post.text_files) for post in posts) / len(posts), unit="%")
