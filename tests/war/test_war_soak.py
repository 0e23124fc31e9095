"""A few small wars of the soak, and proof that its reading of their messages can fail."""

import re

import pytest

from bot.model.war.actions import ReadyForWar
from tests.support.soak_reading import Untrue
from tests.support.soak_war_games import WarTable
from tests.support.soak_war_plans import war_plan_of
from tests.support.soak_war_server import play_war_on_the_server

SMALL = {"sides": 2, "turns": 4, "points": 300}


def more(match):
    return str(int(match[0]) + 1)


# What is rewritten, to what, and the complaint that it must bring.
LIES = {
    "funds": (r"(?<=Funds: )\d+", more, r"\(funds\)"),
    "a force's points": (r"\d+(?= points( ·|\n))", more, r"\(force\)"),
    "a count's turn": (r"(?<=as turn )\d+", more, r"\(coming_count\)"),
    "a score": (r"(?<=Score: Red )\d+", more, r"\(score\)"),
    "a capture left out": ("🚩.*", "", "Not told.*capture"),
    "an ordinary system as a key": (r"(🚩 \w+ took \*\*\w+\*\*)\.", r"\1 (key).", r"\(took\)"),
    "a sighting's ships": (r"(📡 .*\(yours\): )\d+", r"\g<1>99", r"\(sighting\)"),
    "who holds a system": ("You hold", "No side stayed at", r"\(holder\)"),
    "a first fleet in the history": (r"(began with .*\()\d+", r"\g<1>1", r"\(side_began\)"),
    "a battle's fleets in the history": (r"(Battle of .*?\()\d+(?= points\))", r"\g<1>1", r"\((met|came|sent)\)"),
    "the battles won": (r"\d+(?= of \d+ \|)", more, r"\(row\)"),
    "the winning margin": (r"(?<=won the war\*\*, by )\d+", more, r"\(won_the_war\)"),
    "an arrival in a reply": (r"(?<=It is due as turn )\d+", more, r"\(due\)"),
    "a price in a reply": (r"(?<=has paid )\d+", more, r"\(account\)"),
    "losses in the digest": (r"(?<=, lost )\d+(?=\))", more, r"\(meeting\)"),
    "funds in the digest": (r"\d+(?= points to spend)", more, r"\(heading\)"),
    "an id for a name": ("Azure", "Blue", "An id in place of a name"),
    "new words": ("The fleets are on the map", "All is well", "Unknown words"),
}


def refereed_plans(**options):
    return (plan for seed in range(100) if (plan := war_plan_of(seed, **SMALL, **options)).kind == "refereed")


async def test_a_war_with_undos_restarts_and_restores_is_reported_truly_and_goes_the_same_on_the_server(tmp_path):
    def is_interrupted_in_every_way(plan):
        events = WarTable(plan).play(**often).events
        return all(events[f"interruptions: {name}"] for name in often)

    often = {"undo": 2, "restart": 1, "restore": 5}
    plan = next(filter(is_interrupted_in_every_way, refereed_plans(served=True)))
    table = await play_war_on_the_server(plan, tmp_path, **often)

    assert table.verdict.actions and table.witness.sentences["undone"] and table.witness.sentences["row"] == 2


@pytest.mark.parametrize("lie", LIES)
def test_a_planted_lie_is_caught(lie):
    pattern, replacement, complaint = LIES[lie]
    with pytest.raises(Untrue, match=complaint):
        for seed in range(100):
            WarTable(war_plan_of(seed, **SMALL), lambda text: re.sub(pattern, replacement, text)).play()


def test_a_war_that_is_changed_by_no_action_does_not_replay():
    class Doctored(WarTable):
        def act(self, user_id, action):
            if isinstance(action, ReadyForWar) and self.board.turn:
                self.world.war.staffs["Red"].lot += 1
            super().act(user_id, action)

    with pytest.raises(AssertionError, match="does not verify"):
        Doctored(next(refereed_plans())).play(undo=0, stop=0)


def test_a_war_whose_turn_does_not_close_is_found_stuck(monkeypatch):
    monkeypatch.setattr("bot.engine.campaign.war.upkeep._is_everyone_ready", lambda world: False)
    plan = next(plan for seed in range(100) if (plan := war_plan_of(seed, **SMALL)).kind == "game")

    with pytest.raises(AssertionError, match="stuck"):
        WarTable(plan).play(restore=0, stop=0)
