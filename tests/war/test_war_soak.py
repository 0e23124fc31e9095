"""A few small wars of the soak, and proof that its reading of their messages can fail."""

import re
from dataclasses import replace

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
LIES_IN_THE_LOBBY = {
    "who starts the war": (r"(?<=It begins when <@)\d+", more, r"\(begins_when\)"),
    "the empty seats": (r"\d(?= seats? left)", more, r"\(seats_left\)"),
    "the players left out": (r"Playing: [^.]+\. ", "", "Not told.*players"),
    "leaving as joining": ("You have left", "You have joined", r"\(joined_or_left\)"),
    "the funds in the reply to Start": (r"(?s)(?<=for up to )\d+(?=.*Your reports come by DM)", more, r"\(budget\)"),
    "new words": ("takes this back.", r"\g<0> All is well.", "Unknown words: All is well"),
}
LIES_TO_A_COMMANDER = {
    "a forecast": (r"(?<=it will be at \()\d+", more, r"\(forecast\)"),
    "the turn": (r"(?<=is ready, on turn )\d+", more, r"\(readied\)"),
    "a switch": ("(?<=opening: active sensors )on", "off", r"\(switched\)"),
    "the damage to expect": (r"(?<=: about )\d+", more, r"\(expected\)"),
    "a weapon's dice": (r"\d(?= di(c?)e\))", more, r"\(weapons_aimed\)"),
    "new words": ("takes back all your fire.", r"\g<0> All is well.", "Unknown words: Filed.*All is well"),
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


@pytest.mark.parametrize("lie", LIES_IN_THE_LOBBY)
def test_a_lie_in_the_lobby_is_caught(lie):
    pattern, replacement, complaint = LIES_IN_THE_LOBBY[lie]
    plans = (war_plan_of(seed, **SMALL) for seed in range(100))
    with pytest.raises(Untrue, match=complaint):
        for plan in (plan for plan in plans if plan.kind == "game"):
            WarTable(plan, lambda text: re.sub(pattern, replacement, text)).set_up()


@pytest.fixture(scope="module")
def commanded_plan():
    """A war that is told truly, in which a commander gives every kind of order that is lied about."""
    for plan in refereed_plans():
        plan = replace(plan, people={id_: replace(one, commands=True) for id_, one in plan.people.items()})
        sentences = WarTable(plan).play().witness.sentences
        if all(sentences[name] for name in ("forecast_kept", "switched", "weapons_aimed")):
            return plan
    pytest.fail("No commander has moved, switched and fired")


@pytest.mark.parametrize("lie", LIES_TO_A_COMMANDER)
def test_a_lie_to_a_commander_is_caught(commanded_plan, lie):
    pattern, replacement, complaint = LIES_TO_A_COMMANDER[lie]
    with pytest.raises(Untrue, match=complaint):
        WarTable(commanded_plan, lambda text: re.sub(pattern, replacement, text)).play()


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
