"""A refereed campaign of two battles on the engine alone: actions go in, and events come out."""

import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from bot.basics.errors import Illegal
from bot.engine.battle.events import CallForReferee, Digest
from bot.engine.battle.memory import Memory
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.model import orders
from bot.model.actions import battles, campaigns, ships
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.events import BattleNotice
from bot.model.scenario import Scenario, ShipEntry
from bot.model.settings import Settings
from bot.picture.news import Report

REFEREE, RED, BLUE = 1, 2, 3
BUDGET, INCOME = 1000, 150
SHIPS = [
    {"side": "Red", "name": "Hunter", "mass": 50, "velocity": 20, "pool": 30, "hull": 40, "weapons": ["6x beam-3"]},
    {"side": "Blue", "name": "Hulk", "mass": 900, "y": 400, "points": 700},
]


class War:
    def __init__(self):
        self.world, self.events = World(Campaign("War", 1, 1, [REFEREE]), Memory()), []

    def do(self, user_id, action):
        for step in run(self.world, Caller(user_id), action):
            assert step.fault is None
            self.events += deepcopy(step.events)

    def end_turn(self):
        for player in (RED, BLUE):
            self.do(player, orders.Ready())

    def of_kind(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def red_report(self):
        return [report for report in self.of_kind(Report) if report.picture.side == "Red"][-1]

    def fleet(self, side):
        return self.world.fleet(Seat(side))

    def funds(self):
        return [self.fleet(side).funds(BUDGET) for side in ("Red", "Blue")]


def hunt(war, rules):
    """A ship closes and finds its enemy, and the referee settles its fire."""
    settings = Settings(advance="ready", false_contacts="off", combat="referee", last_turn=30)
    scenario = Scenario(seed=7, settings=settings, ships=[ShipEntry("", ship) for ship in SHIPS])
    war.do(REFEREE, battles.CreateBattle(name="Hunt", rules=rules, scenario=scenario))
    war.do(REFEREE, battles.StartBattle())
    assert not war.red_report().picture.force.contacts

    with pytest.raises(Illegal, match=r"^bad_move$"):
        war.do(RED, orders.Move(ship="Hunter", order="+5"))
    with pytest.raises(Illegal, match=r"^not_a_referee$"):
        war.do(RED, ships.DestroyShip(ship="Hulk"))
    war.do(RED, orders.Move(ship="Hunter", order="+4"))
    for _ in range(16):
        war.end_turn()
    war.do(RED, orders.Scan(mode="active"))

    picture = war.red_report().picture
    [hunter], [contact] = picture.force.ships, picture.force.contacts.values()
    assert (picture.board.turn, hunter.y, contact.y) == (17, 16 * 24, 400)
    assert {contact.label: "new"} in [report.changes for report in war.of_kind(Report)]
    roll = next(roll for roll in reversed(war.of_kind(Digest)[-1].rolls) if roll.side == "Red")
    assert (roll.source.name, roll.target.name, roll.range, roll.result) == ("Hunter", "Hulk", 16, contact.result)

    war.do(RED, orders.Fire(ship="Hunter", target=contact.label, weapon="beam"))
    [call] = war.of_kind(CallForReferee)
    [seen] = call.fire
    assert (call.cause, seen.firer.name, [hit.name for hit in seen.objects]) == ("fire", "Hunter", ["Hulk"])

    war.do(REFEREE, ships.DamageShip(ship="Hunter", rows_lost=1))
    war.do(REFEREE, ships.DestroyShip(ship="Hulk"))
    assert war.red_report().changes == {contact.label: "destroyed"}
    war.do(REFEREE, battles.OpenTurn())
    war.do(REFEREE, battles.EndBattle())
    notices = [notice for notice in war.of_kind(BattleNotice) if notice.side is None]
    assert [notice.kind for notice in notices] == ["created", "started", *["opened"] * 16, "decided", "opened", "ended"]
    assert notices[-1].board.out == ["Blue"]
    to_sides = [(notice.kind, notice.side) for notice in war.of_kind(BattleNotice) if notice.side]
    assert to_sides == [("ended", "Red"), ("ended", "Blue")]


def ambush(war, rules):
    """The survivor meets a new ship, and Bogey rolls the fight. Its first turn of fire is undone and played again."""
    settings = Settings(advance="ready", false_contacts="off", combat="rolled")
    tender = ShipEntry("", {"side": "Blue", "name": "Tender", "mass": 300, "hull": 30, "y": 6, "points": 200})
    scenario = Scenario(seed=8, settings=settings, ships=[tender])
    war.do(REFEREE, battles.CreateBattle(name="Ambush", rules=rules, scenario=scenario))
    war.do(RED, orders.Deploy(where=orders.Placement(x=0, y=0, course=12, velocity=0)))
    war.do(REFEREE, battles.StartBattle())
    [hunter] = war.red_report().picture.force.ships
    assert (hunter.name, hunter.condition.rows_lost, hunter.hull_left) == ("Hunter", 1, 30)

    def fire():
        war.do(RED, orders.Scan(mode="active"))
        war.do(RED, orders.Fire())
        war.end_turn()
        return deepcopy(war.world.battle(2).forces)

    after = fire()
    assert 0 < after["Blue"].ships[0].hull_left < 30
    war.do(REFEREE, battles.UndoTurn())
    battle = war.world.battle(2)
    assert (battle.board.turn, battle.forces["Blue"].ships[0].hull_left) == (1, 30)
    war.end_turn()
    assert battle.forces == after
    while not battle.board.decided:
        assert battle.board.turn < 10
        fire()
    war.do(REFEREE, battles.EndBattle())


@pytest.mark.parametrize("rules", ["signature", "pool"])
def test_a_campaign_carries_ships_damage_income_and_results_from_one_battle_to_the_next(rules):
    war = War()
    for side, player in (("Red", RED), ("Blue", BLUE)):
        war.do(REFEREE, campaigns.AddSide(side=side))
        war.do(REFEREE, campaigns.JoinSide(side=side, player=player))
    war.do(REFEREE, campaigns.ChangeCampaign(budget=BUDGET, income=INCOME))

    hunt(war, rules)
    assert [ship.destroyed for side in ("Red", "Blue") for ship in war.fleet(side).ships] == [False, True]
    assert war.funds() == [BUDGET + INCOME] * 2

    ambush(war, rules)
    fates = {ship.name: ship.destroyed for side in ("Red", "Blue") for ship in war.fleet(side).ships}
    assert fates == {"Hunter": False, "Hulk": True, "Tender": True}
    assert war.funds() == [BUDGET + 2 * INCOME] * 2
    results = [(one.name, one.outcome.winner, one.outcome.scores["Red"]) for one in war.world.campaign.battles]
    assert results == [("Hunt", "Red", 700), ("Ambush", "Red", 200)]
    assert {number for number, entry in war.world.recorder.log if isinstance(entry.action, orders.Fire)} == {1, 2}


def test_the_engine_needs_neither_discord_nor_a_database():
    program = """
import sys
from tests.engine import test_whole_battle as tests
for rules in ("signature", "pool"):
    tests.test_a_campaign_carries_ships_damage_income_and_results_from_one_battle_to_the_next(rules)
print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True)
    loaded = {"bot.engine", "bot.render", "bot.store", "discord", "sqlite3"} & set(output.split())
    assert loaded == {"bot.engine"}
