import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from discord import app_commands

from bot.demo.sandbox.command_line import Vocabulary
from tests.support import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_command_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == await reference.page(), "run scripts/commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_picture_is_shown_and_every_one_shown_exists():
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+\.png)", page.read_text(encoding="utf-8"))}
    assert shown == {path.name for path in (ROOT / "docs" / "images").iterdir()}


async def test_the_manual_and_the_messages_name_only_real_commands_and_options():
    sections = re.findall(r"### `/([a-z ]+)`(.*?)(?=###|\Z)", await reference.page(), re.DOTALL)
    options = {name: set(re.findall(r"^\| \[?`(\w+)`", body, re.MULTILINE)) for name, body in sections}
    groups = {name.split()[0] for name in options if " " in name}
    mentions = [
        (path.name, *mention)
        for path in (*PAGES, *ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py"))
        for mention in re.findall(r"(?:`|^)/([a-z]+)\b( [a-z]+\b)?([^`\n]*)", path.read_text(encoding="utf-8"), re.M)
    ]
    assert len(mentions) > 200
    for where, first, second, rest in mentions:
        name, rest = (first + second, rest) if first in groups else (first, second + rest)
        assert name in options or name in groups, (where, name)
        assert set(re.findall(r"\b([a-z_]+):(?![0-9]{2}\b.*:)", rest)) <= options.get(name, set()), (where, name, rest)


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```\w*\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


async def follow(game, member, lines, upload=None):
    commands = (one for one in game.server.bot.tree.walk_commands() if isinstance(one, app_commands.Command))
    words = Vocabulary(
        {one.qualified_name: one for one in commands}, {"someone": game.red, "someone-else": game.blue}, {}
    )
    for line in lines.splitlines():
        command, options = words.read(line, upload)
        said = await game.do(member, command, **options)
    return said


async def test_a_referees_first_battle_starts_as_written(game):
    assert "turn 1 is open" in await follow(game, game.referee, blocks("referees.md")[0])


async def test_a_battle_of_your_own_is_rolled_with_the_sample_fleet(game):
    await game.ref("campaign create", name="Rim War")
    await follow(game, game.referee, blocks("referees.md")[1])
    await game.ref("side join", side="Blue", player=game.blue)
    await follow(game, game.blue, "/fleet import", ("fleet.csv", blocks("files.md")[1].encode()))
    await game.do(game.blue, "fleet deploy", x=0, y=45)
    await game.ref("battle start")
    assert "`combat`: rolled" in await game.ref("battle set")


def test_the_table_of_examples_is_true():
    rows = re.findall(
        r"^\| `(\S+)` \| (\w+) \| (.*?) \| (\d+) \|", (ROOT / "docs/computer.md").read_text("utf-8"), re.M
    )
    true = []
    for file in ROOT.glob("bot/examples/*.toml"):
        scenario = tomllib.loads(file.read_text(encoding="utf-8"))
        sides = Counter(ship["side"] for ship in scenario["ships"] for _ in range(ship.get("count", 1)))
        ships = ", ".join(f"{side} {count}" for side, count in sorted(sides.items()))
        true.append((file.stem, scenario["rules"], ships, str(scenario["settings"]["last_turn"])))
    assert sorted(rows) == sorted(true)


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]


def test_no_example_sets_a_seed():
    files = [*PAGES, *ROOT.glob("bot/examples/*.toml")]
    assert not [file for file in files if re.search(r"^seed *=", file.read_text(encoding="utf-8"), re.MULTILINE)]


async def test_the_sample_map_starts_a_war(game):
    assert "is posted" in await game.do(game.red, "war open", map=("map.toml", blocks("war.md")[0].encode()))
