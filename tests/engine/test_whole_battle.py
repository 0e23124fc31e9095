"""A battle from start to end on the engine alone: orders go in, and events come out."""

import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from bot.basics.errors import Illegal
from bot.engine.battle.events import CallForReferee, Rolled
from bot.engine.battle.orders import submit
from bot.engine.battle.referee import damage, turns
from bot.engine.campaign import battles
from bot.engine.campaign.world import World
from bot.model import orders
from bot.model.campaign import Campaign, Seat
from bot.model.events import BattleNotice
from bot.model.scenario import Scenario, ShipEntry
from bot.model.settings import Settings
from bot.picture.news import Report

RED, BLUE = Seat("Red"), Seat("Blue")
SHIPS = [
    {"side": "Red", "name": "Hunter", "mass": 50, "velocity": 20, "pool": 30},
    {"side": "Blue", "name": "Hulk", "mass": 900, "y": 400},
]


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


def red_report(events):
    return [report for report in of_kind(Report, events) if report.picture.side == "Red"][-1]


@pytest.mark.parametrize("rules", ["signature", "pool"])
def test_a_ship_closes_finds_its_enemy_and_destroys_it(rules):
    events = []
    world = World(Campaign("War", 1, 1, [1]), lambda event: events.append(deepcopy(event)))
    settings = Settings(advance="ready", false_contacts="off")
    battles.create(world, "Duel", rules, Scenario(seed=7, settings=settings, ships=[ShipEntry("", s) for s in SHIPS]))
    battle = battles.start(world, None).battle
    assert not red_report(events).picture.force.contacts

    with pytest.raises(Illegal, match=r"^bad_move$"):
        submit(world, RED, orders.Move(ship="Hunter", order="+5"))
    submit(world, RED, orders.Move(ship="Hunter", order="+4"))
    for _ in range(16):
        submit(world, RED, orders.Ready())
        submit(world, BLUE, orders.Ready())
    submit(world, RED, orders.Scan(mode="active"))

    picture = red_report(events).picture
    [hunter], [contact] = picture.force.ships, picture.force.contacts.values()
    assert (picture.board.turn, hunter.y, contact.y) == (17, 16 * 24, 400)
    assert {contact.label: "new"} in [report.changes for report in of_kind(Report, events)]
    roll = next(roll for roll in reversed(of_kind(Rolled, events)[-1].rolls) if roll.side == "Red")
    assert (roll.source.name, roll.target.name, roll.range, roll.result) == ("Hunter", "Hulk", 16, contact.result)

    submit(world, RED, orders.Fire(ship="Hunter", target=contact.label, weapon="beam"))
    [call] = of_kind(CallForReferee, events)
    [seen] = call.fire
    assert (call.cause, seen.firer.name, [hit.name for hit in seen.objects]) == ("fire", "Hunter", ["Hulk"])

    damage.destroy(world, "Hulk")
    assert red_report(events).changes == {contact.label: "destroyed"}
    turns.next_turn(world, battle)
    battles.end(world, None)
    notices = of_kind(BattleNotice, events)
    assert [notice.kind for notice in notices] == ["created", "started", *["opened"] * 17, "ended"]
    assert notices[-1].board.out == ["Blue"]
    assert [ship.destroyed for seat in (RED, BLUE) for ship in world.fleet(seat).ships] == [False, True]


def test_the_engine_needs_neither_discord_nor_a_database():
    program = """
import sys
from tests.engine.test_whole_battle import test_a_ship_closes_finds_its_enemy_and_destroys_it as play
play("signature")
play("pool")
print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True)
    assert {"bot.engine", "bot.render", "discord", "sqlite3"} & set(output.split()) == {"bot.engine"}
