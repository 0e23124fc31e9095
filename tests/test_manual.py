import re
from pathlib import Path

import pytest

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


def test_no_example_sets_a_seed():
    files = [*PAGES, *ROOT.glob("bot/demo/examples/*.toml")]
    assert not [file for file in files if re.search(r"^seed *=", file.read_text(encoding="utf-8"), re.MULTILINE)]
