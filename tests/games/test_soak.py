"""A few battles of the soak, and proof that its reading of reports can fail."""

import re

import pytest

from tests.support.soak_games import Table
from tests.support.soak_plans import plan_of
from tests.support.soak_reading import Untrue
from tests.support.soak_server import play_on_the_server


def more(match):
    return str(int(match[0]) + 1)


# What is rewritten, to what, and the complaint that it must bring.
LIES = {
    "own hull": (r"(?<=hull )\d+(?=/)", more, r"\(hull\)"),
    "damage taken": (r"(?<=: )\d+(?= damage)", more, r"\(attacked\)"),
    "bearing of an attack": (r"(?<=bearing )\d+(?=:)", lambda match: str(int(match[0]) + 2), "Not told"),
    "the most damage done": (r"(?<=up to \*\*)\d+", "0", r"\(effect\)"),
    "dice": (r"(?<=\d `)[1-5]", more, r"\(volley\)"),
    "a shortened report": (r"\d+(?= damage from bearing)", more, r"\(harmed\)"),
    "a kill": (r"(?<=🔥 )\*\*[A-Z]\d+\*\*", r"\g<0> is destroyed", r"\(destroyed\)"),
    "a kill as a jump": (r"(❌ .*)is destroyed", r"\1has left the battle", r"\(left\)"),
    "a loss left out": (r"(☠️.*)is destroyed", r"\1", "Not told: the loss"),
    "a contact's place": (r"(?<= at \()\d+", more, r"\(position\)"),
    "a contact's velocity": (r"(?<=velocity )\d+", more, r"\(motion\)"),
    "a better lock": ("soft lock", "hard lock", r"\(lock\)"),
    "the score": (r"(?<=Score: Red )\d+", more, r"\((score|verdict)\)"),
    "the winner": (r"(?<!decided\.\*\* 🏆 )\*\*Red\*\* wins", "**Blue** wins", r"\(won_"),
    "the winning objective": ("(?<=wins, by )[^.]+", "destroying Red-9", r"\((won_by_objective|verdict)\)"),
    "a missed objective": ("(?<=could have won by )[^.]+", "destroying Red-9", r"\((missed_objective|verdict)\)"),
    "a loss as a concession": ("has no ships left(?=. Score)", "conceded", r"\((won_as_the_last_side|verdict)\)"),
    "a concession as a loss": ("conceded(?=. Score)", "has no ships left", r"\((won_as_the_last_side|verdict)\)"),
    "who is waited for": (r"(?<=waits for \*\*)Blue", "Red", r"\(waited_for\)"),
    "a digest's winner": (r"(?<=decided\.\*\* 🏆 )\*\*Red", "**Blue", r"\(verdict\)"),
    "an id for a name": ("Azure", "Blue", "An id in place of a name"),
    "a standing goal": (r"(Goal of .*: )toward", r"\1away from", r"\(standing_goal\)"),
    "a reply's forecast": (r"(?<=it will be at \()\d+", more, r"\(forecast\)"),
    "a reply's turn": (r"(?<=is ready, on turn )\d+", more, r"\(readied\)"),
    "a digest's damage": (r"(?<= does )\d+", more, r"\(side_total\)"),
    "a digest's roll": (r"(?<=\(active )[1-5]", more, r"\(sensor_roll\)"),
    "new words": ("Still on the picture", "All is well", "Unknown words"),
}


@pytest.mark.parametrize("first", [1, 11])
def test_whole_battles_are_reported_truly_through_undos_restarts_and_restores(first):
    tables = [Table(plan_of(seed)).play(often=2) for seed in range(first, first + 10)]
    assert {"undo", "restart", "restore"} <= {step for table in tables for step in table.script}
    assert all(any(table.clauses[clause] for table in tables) for clause in ("attacked", "effect", "destroyed"))
    assert all(any(table.clauses[clause] for table in tables) for clause in ("forecast_kept", "pair_total"))


def test_a_draw_by_two_objectives_is_reported_truly():
    assert Table(plan_of(1419)).play().clauses["drawn_by_objectives"]


def test_a_large_battle_is_reported_truly():
    table = Table(plan_of(3, large=True)).play()
    assert table.clauses["shortened"] and table.clauses["destroyed"]


async def test_a_battle_goes_the_same_on_the_server_and_its_reveal_verifies(tmp_path):
    table = await play_on_the_server(plan_of(71, all_computers=True), tmp_path)
    assert {"undo", "restart", "restore"} <= set(table.script)


def test_a_battle_that_is_changed_by_no_action_does_not_replay():
    class Doctored(Table):
        def turn(self):
            super().turn()
            self.battle.board.briefing += "!"

    with pytest.raises(AssertionError, match="does not verify"):
        Doctored(plan_of(4)).play(steps=())


@pytest.mark.parametrize("lie", LIES)
def test_a_planted_lie_is_caught(lie):
    pattern, replacement, complaint = LIES[lie]
    with pytest.raises(Untrue, match=complaint):
        for seed in range(40, 80) if lie == "a missed objective" else range(1, 40):
            plan = plan_of(seed, large=lie == "a shortened report")
            table = Table(plan, lambda text: re.sub(pattern, replacement, text))
            table.play(**{"steps": ["concede"], "often": 30} if lie == "a concession as a loss" else {})
