"""The terms that a practice explains, and the help for them."""

import re

import pytest

TERMS = {
    "MU": r"\bMU\b",
    "Bearing": "bearing",
    "Course": "course",
    "P1-3": r"`[PS]\d",
    "Loud": "loud",
    "Running quiet": "running quiet",
    "Stale": "stale",
    "Screens": "screens",
    "Up to": r"up to \*\*",
    "Threshold": "Threshold",
    "Arcs": r"\barcs\b",
    "PDS": r"\bpds\b",
    "Fire control": "fire control",
    "Range": "May fire",
}


async def test_a_practice_explains_each_term_once_and_no_later_than_its_first_use(game):
    await game.do(game.red, "practice", level="charge")
    await game.do(game.red, "emissions", ship="all", active=True)
    for _ in range(8):
        await game.ask(game.red, "fire", ship="all", target=next(iter(await game.labels(game.red)), "none"))
        if (await game.ask(game.red, "ready")).refused:
            break
    reports = [dm.text for dm in game.dms(game.red) if "map.png" in dm.files]
    for term, use in TERMS.items():
        explained = [n for n, text in enumerate(reports) if f"📖 **{term}**:" in text]
        used = [n for n, text in enumerate(reports) if re.search(use, re.sub("📖.*", "", text))]
        assert len(explained) <= 1 and (not used or (explained and explained[0] <= used[0])), term
    assert all(f"**{term}**" in reports[0] for term in ("MU", "Course", "P1-3", "Running quiet"))


async def test_a_practice_teaches_the_three_ways_to_look(game):
    await game.do(game.red, "practice", level="drill")
    for _ in range(3):
        await game.do(game.red, "ready")
    lessons = [line for dm in game.dms(game.red) for line in dm.text.splitlines() if line.startswith("💡")]
    assert any(all(name in one for name in ("**Scan**", "**Active scan**", "*Active sensors on*")) for one in lessons)


async def test_help_and_rules_answer_to_each_term(game):
    for term in TERMS:
        assert f"**{term}**:" in await game.do(game.red, "help", topic=term.lower())
        await game.do(game.red, "rules", topic=term)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("deadline", "`/turn deadline when:24h`"),
        ("undo", "The dice do not change"),
        ("export", "`/campaign restore`"),
        ("rule sets", "**Signature**"),
        ("active scan", "*Active sensors on*"),
    ],
)
async def test_help_has_a_topic_for(game, topic, words):
    assert words in await game.do(game.red, "help", topic=topic)


async def test_the_commands_in_the_help_on_deadlines_work_as_written(game):
    await game.start([{"side": side, "name": "A", "mass": 50, "x": 0, "y": 0} for side in ("Red", "Blue")])
    hints = re.findall(r"`/turn deadline (.+?)`", (await game.ref("help", topic="deadlines")).text)
    assert len(hints) == 3
    for hint in hints:
        await game.ref("turn deadline", **dict(option.split(":", 1) for option in hint.split()))
