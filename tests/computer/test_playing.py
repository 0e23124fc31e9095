"""What the computer knows, and when it gives its orders."""

import math
import random
from copy import deepcopy

import pytest

from benchmarks.fleets import fleet, scenario
from bot.engine.battle.verdict import outcome
from bot.engine.campaign import computers, upkeep
from bot.engine.campaign.world import World
from bot.model.actions.battles import CreateBattle, OpenTurn, StartBattle
from bot.model.actions.campaigns import Attend, SetComputer
from bot.model.board import Objective, Zone
from bot.model.campaign import Caller, Campaign
from bot.model.contact import Contact
from bot.model.orders import Launch, Move
from bot.model.scenario import Scenario
from bot.model.ship import Ship
from bot.model.ship_parts import Flight, Mission
from bot.simulation.game import start
from tests.support.game import ship

ARMED = {"hull": 14, "weapons": ["3x beam-2"], "velocity": 4}
HOME = Zone(name="Home", x=50, y=0, radius=1, side="Blue")
SHIPS = [ship("Red", "Lantern", **ARMED), ship("Blue", "Marten", y=30, course=6, **ARMED)]


def do(world, action, **named):
    """The computer gives its orders as soon as they are due, and none of them may be refused."""
    assert not [step.fault for step in upkeep.run(world, Caller(**named), action) if step.fault]


def start_by_hand(plan):
    """The computer plays no side yet."""
    world = World(Campaign("War", 0, 0, referees=[]))
    do(world, CreateBattle(name="Test", scenario=plan))
    do(world, StartBattle())
    return world, world.battle(1)


def hand_over(world, side, level="captain"):
    do(world, SetComputer(side=side, level=level))


def advance(world, turns):
    for _ in range(turns):
        do(world, OpenTurn())


def scramble(battle, chance):
    """Changes all that Red has not earned."""
    battle.seed = chance.randbytes(32).hex()
    for one in battle.forces["Blue"].ships:
        one.motion.x, one.motion.y, one.motion.velocity = (chance.randint(0, 40) for _ in range(3))
        one.design.mass, one.design.weapons, one.design.screens = chance.randint(5, 300), ["9x beam-4"], 2
        one.condition.destroyed, one.emissions.active = chance.random() < 0.3, chance.random() < 0.5
    for label in battle.tracks["Red"].objects:
        battle.tracks["Red"].objects[label] = chance.choice(battle.forces["Blue"].ships).id


@pytest.mark.parametrize("level", ["drill", "charge", "captain"])
@pytest.mark.parametrize("rules", ["signature", "pool"])
def test_its_orders_are_the_same_in_worlds_that_differ_in_what_it_has_not_earned(rules, level):
    world, battle = start_by_hand(scenario(fleet(24, 4), 5, rules, pace="sealed"))
    chance, fired = random.Random(1), False
    for _ in range(7):
        twin = deepcopy(world)
        scramble(twin.battles[1], chance)
        hand_over(world, "Blue", "charge")
        for one in (world, twin):
            hand_over(one, "Red", level)
        assert twin.battles[1].forces["Red"] == battle.forces["Red"]
        fired |= any(one.orders.fire for one in battle.forces["Red"].ships)
        for side in ("Red", "Blue"):  # or it would give the next turn's orders before there is a twin
            hand_over(world, side, None)
        advance(world, 1)
    assert fired


def test_it_fires_at_a_decoy_that_it_takes_for_a_ship():
    design = {"mass": 50, "hull": 200, "weapons": ["beam-2"], "complexity": 12}
    world, battle = start_by_hand(scenario([design], 3, "pool", pace="sealed", last_turn=20))
    hand_over(world, "Red")
    do(world, Launch(ship="Blue 0", kind="decoy", course=6, velocity=14), side="Blue")
    do(world, Move(ship="Blue 0", order="-4"), side="Blue")
    lantern, targets = battle.forces["Red"].ships[0], []
    while not targets and not battle.board.decided:
        advance(world, 1)
        targets = [battle.tracks["Red"].objects[aim.label] for aim in lantern.orders.fire.values()]
    assert targets == ["Blue/Blue 0+1.1"]


def test_playing_again_in_the_same_turn_changes_nothing():
    world, battle = start_by_hand(scenario(fleet(1), 1, "pool"))
    before = deepcopy(battle.forces)
    for side in ("Red", "Blue"):
        hand_over(world, side)
    once = deepcopy(battle)
    do(world, Attend())
    assert before != once.forces and once == battle and battle.board.turn == 1


async def test_a_turn_does_not_wait_for_a_side_that_is_handed_to_the_computer(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    await game.do(game.red, "ready")
    await game.ref("side computer", side="Blue")
    assert "turn 2" in game.posts("Red")[-1].text
    await game.do(game.red, "ready")
    assert any("turn 3" in post.text for post in game.posts("Red"))

    await game.ref("side computer", side="Blue", level="off")
    assert "Blue" in await game.do(game.red, "ready")
    assert not any("turn 4" in post.text for post in game.posts("Red"))


async def test_a_battle_of_computers_waits_for_its_referee_and_is_the_same_after_an_undo(game):
    await game.start(SHIPS, settings={"advance": "ready", "pace": "sealed"})
    for side in ("Red", "Blue"):
        await game.ref("side computer", side=side)
    assert not any("turn 2" in post.text for post in game.posts("Red"))
    for _ in range(2):
        await game.ref("turn next")
    first = game.posts("Red")[-1].text
    await game.confirm("turn undo")
    await game.ref("turn next")
    assert "turn 3" in first and game.posts("Red")[-1].text == first


async def test_a_fault_in_the_computer_is_logged_once_and_the_battle_goes_on(game, monkeypatch, caplog):
    await game.start(SHIPS, settings={"advance": "ready"})
    monkeypatch.setattr(computers, "orders_for", lambda *_: [Move(ship="Marten", order="+99")])
    await game.ref("side computer", side="Blue")
    await game.do(game.red, "move", ship="Lantern", order="+1")
    assert caplog.text.count("in the computer's orders") == 1
    await game.do(game.red, "ready")
    assert any("turn 2" in post.text for post in game.posts("Red"))
    caplog.clear()


async def test_it_declares_fire_for_a_referee_to_settle(game):
    await game.start([ship("Red", "Lantern", mass=200), ship("Blue", "Marten", y=10, course=6)])
    await game.ref("side computer", side="Blue")
    assert any("Marten" in dm.text and "beam" in dm.text for dm in game.dms())


def test_it_deploys_what_the_points_allow_inside_its_zone_and_writes_its_orders():
    plan = scenario(fleet(1, 1), 1, "signature", written_orders="required")
    world, battle = start(plan, {})
    reserve = [deepcopy(battle.forces["Blue"].ships[0]) for _ in range(6)]
    for number, one in enumerate(reserve):
        one.id, one.name, one.design.points = f"Blue/{number}", f"Spare, no. {number}", 100
    world.reserve("Blue").ships = reserve
    do(world, CreateBattle(name="Second", scenario=Scenario(settings=plan.settings, zones=[HOME]), points=550))

    second = world.battle(2)
    deployed = second.forces["Blue"].ships
    assert len(deployed) == 5 and all(math.dist((one.x, one.y), (50, 0)) <= 1 for one in deployed)
    do(world, StartBattle(), battle="Second")
    assert second.board.sides == ["Blue"]


def test_it_withdraws_a_cripple_that_cannot_fight_and_keeps_one_that_can():
    cripple = {"mass": 150, "hull": 400, "hull_lost": 300, "thrust": 0}
    world, battle = start(scenario([cripple, cripple | {"weapons": ["beam-4"]}], 1, "signature"), {"Blue": "drill"})
    advance(world, 8)
    assert list(battle.withdrawn) == ["Red/Red 0"]


def test_a_ship_too_slow_to_dodge_a_salvo_leaves_it_to_a_decoy():
    design = {"mass": 150, "hull": 60, "thrust": 2, "weapons": ["3x salvo-rack"]}
    world, battle = start(scenario([design], 1, "signature", movement="vector"), {"Blue": "drill"})
    advance(world, 6)
    [red, *_], [blue] = battle.forces["Red"].ships, battle.forces["Blue"].ships
    assert len(blue.condition.spent) == 3 and red.condition.hull_lost == 0


def face_to_face(*designs):
    """At rest 20 MU apart, as the captain is about to give Red's orders."""
    plan = scenario(designs, 1, "signature")
    for entry in plan.ships:
        entry.fields |= {"y": 20 * (entry.fields["side"] == "Blue"), "velocity": 0, "active": True}
    world, battle = start_by_hand(plan)
    return world, battle.forces["Red"]


def group_at(y, number=1, **flight):
    group = Ship.from_fields(id=f"Red/{number}", side="Red", name=f"Flight {number}", kind="fighters", mass=6, y=y)
    group.flight = Flight(**flight)
    return group


@pytest.mark.parametrize(("y", "fired"), [(-40, {"beam-2", "plasma-bolt-2"}), (17, {"beam-2"})])
def test_it_holds_a_bolt_while_its_fighters_are_in_the_blast_even_if_they_are_to_leave(y, fired):
    world, red = face_to_face({"mass": 200, "hull": 60, "thrust": 0, "weapons": ["plasma-bolt-2", "beam-2"]})
    red.ships.append(group_at(y, endurance=0, mission=Mission("go", point=(0, -50))))
    hand_over(world, "Red")
    assert set(red.ships[0].orders.fire) == fired


def test_it_sends_no_more_fighters_at_a_ship_than_will_destroy_it():
    world, red = face_to_face(*[{"mass": 20, "hull": 6, "sensors": "superior"}] * 2)
    groups = [group_at(0, number) for number in range(4)]
    red.ships += groups
    hand_over(world, "Red")
    assert len({group.flight.mission.target for group in groups}) == 2


@pytest.mark.parametrize(("gap", "escorts"), [(6, 1), (15, 0)])
def test_one_group_turns_back_for_each_enemy_group_that_is_upon_a_ship(gap, escorts):
    world, red = face_to_face({"mass": 200, "hull": 60, "sensors": "superior"})
    [ship], groups = red.ships, [group_at(10, number) for number in range(3)]
    red.ships += groups
    red.contacts["Z9"] = Contact("Z9", ship.x, ship.y + gap, 1, "solution", facts={"kind": "fighters"})
    hand_over(world, "Red")
    assert [group.flight.mission for group in groups].count(Mission("escort", ship.id)) == escorts


def test_under_vector_movement_the_captain_uses_its_thrusters():
    design = {"mass": 100, "hull": 400, "weapons": ["torpedo F", "beam-3 F"]}
    world, battle = start(scenario([design] * 3, 1, "signature", movement="vector"), {"Blue": "drill"})
    moves = []
    for _ in range(12):
        advance(world, 1)
        moves += [ship.orders.move or "" for ship in battle.forces["Red"].ships]
    assert any(move.startswith(("PR", "PS", "PP")) for move in moves)


def test_under_vector_movement_the_captain_keeps_its_fleet_together_and_charge_keeps_moving():
    designs = [{"mass": 100, "hull": 400, "thrust": thrust, "weapons": ["beam-2"]} for thrust in (2, 6)]
    world, battle = start(scenario(designs, 1, "signature", movement="vector"), {"Blue": "charge"})
    advance(world, 3)
    slow, quick = battle.forces["Red"].ships[:2]
    assert abs(slow.y - quick.y) <= 6
    advance(world, 9)
    assert all(one.motion.velocity > 3 or one.signature.spent_thrust for one in battle.forces["Blue"].ships)


def test_it_ends_the_battle_in_a_zone_that_it_must_hold():
    plan = scenario([{"mass": 100, "hull": 400, "weapons": ["beam-2"]}], 1, "signature", last_turn=14)
    plan.zones = [Zone(name="Beacon", x=40, y=0, radius=18)]
    plan.objectives = [Objective(side="Red", goal="hold", zone="Beacon")]
    world, battle = start(plan, {"Blue": "drill"})
    advance(world, 14)
    assert (outcome(battle).winner, outcome(battle).by) == ("Red", "objective")
