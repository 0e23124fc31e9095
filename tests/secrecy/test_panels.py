"""Twins for what the generated ones seldom or never reach: a panel's edits, a menu's follow-up, and Play again."""

from dataclasses import replace

import pytest

from tests.support import planted_leaks as leaks
from tests.support.game import ship
from tests.support.quick_server import scenes_for_images
from tests.support.twin_games import first_difference, judge
from tests.support.twin_worlds import Step, World

OWN = [ship("Red", "Lantern", hull=9, weapons=["fighters"]), ship("Red", "Anvil", y=-4, hull=9, weapons=["fighters"])]
WRAITH = ship("Blue", "Wraith", x=500, hull=9)
ORCA = WRAITH | {"hull": 14, "weapons": ["beam-2"]}


@pytest.fixture(autouse=True)
def _scenes():
    with scenes_for_images():
        yield


def press(action, choice=0):
    return Step("Red", action, {"choice": choice}, "press")


async def twins_that_press(stage, *actions):
    steps = [Step("referee", "battle start"), *map(press, actions)]
    one, other = (World("signature", {"combat": "rolled"}, [*OWN, enemy], steps) for enemy in (WRAITH, ORCA))
    first = await stage.play(one)
    verdict = judge(one, first, await stage.play(other))
    assert verdict.valid and not verdict.errors and verdict.used >= {f"[{action}]" for action in actions}, verdict
    return first.seen, verdict.difference


async def test_each_edit_of_a_panel_is_compared(stage):
    seen, difference = await twins_that_press(stage, "ships", "card", "fighters", "carrier", "mission", "ships")
    assert difference is None
    assert [change for _, _, after, change, *_ in seen if "press" in after] == ["new", *["edited, 1 from the end"] * 5]


@pytest.mark.parametrize("actions", [("ships", "card"), ("fighters", "carrier"), ("goal",)], ids="-".join)
async def test_a_leak_in_an_edit_or_in_the_follow_up_to_a_menu_is_caught(stage, monkeypatch, actions):
    leaks.press_that_tells(monkeypatch, actions[-1])
    _, difference = await twins_that_press(stage, *actions)
    assert "boxes about" in difference


OPENINGS = {
    "practice": ([Step("Red", "practice", {"level": "drill"})], "you play"),
    "duel": ([Step("Red", "duel", {"opponent": "Blue"}), Step("Blue", "accept", how="press")], "I have challenged"),
}


async def after_play_again(stage, host, enemy):
    """The end of a game reveals it, so only what comes after that can be compared."""
    opening, told = OPENINGS[host]
    steps = [*opening, Step("Red", "concede", how="confirm"), press("again", 1)]
    world = World("signature", {"combat": "rolled"}, [*OWN, enemy], steps, tables={"briefing": "War."})
    record = await stage.play(replace(world, host=host))
    seen = [entry for entry in record.seen if entry[0] == len(steps) or entry[1] == "[again]"]
    assert not record.errors and "[again]" in record.used and told in str(seen), record
    return seen


@pytest.mark.parametrize("host", OPENINGS)
async def test_play_again_tells_nothing_of_the_next_games_enemy(stage, host):
    assert not first_difference(*[await after_play_again(stage, host, enemy) for enemy in (WRAITH, ORCA)])
