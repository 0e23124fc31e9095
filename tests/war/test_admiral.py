"""The computer's plan for a turn of a war."""

import random
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.basics import limits
from bot.catalogue import navies
from bot.computer.war import STRATEGIES, plan
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.war.upkeep import give_orders
from bot.model.campaign import Caller, Seat
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.scenario import ShipEntry
from bot.model.war.actions import CallWarTurn, FormForce, MoveForce
from bot.model.war.header import WarTerms
from bot.model.war.staff import Sighting
from bot.model.war.star_map import MapFile, PlacedShip, StarSystem
from bot.rules.war.generator import generate
from bot.rules.war.numbers import CAPTURE_POINTS, MOST_FORCES, SIDE_NAMES
from bot.simulation import war_game

CLASSES = {one.name: one.fields for navy in navies() for one in navy.classes}
AWKWARD = ["All", "Alpha", "Bravo", "One", "Two", "One, Two", "Two ,Three", "Alpha · Vega", ","]


def placed(kind, name, system, force=None, side="Red", **fields):
    return PlacedShip(ShipEntry("", {**CLASSES[kind], "side": side, "name": name, **fields}), system, force)


def war_on(file, ships=(), turn=1, funds=0, turns=12):
    """At that turn, with no ships but these."""
    terms = WarTerms(sides=len(file.sides), turns=turns, points=1000)
    world = war_game.start(terms, replace(file, ships=list(ships)), seed=turn)
    world.war.board.status, world.war.board.turn = "running", turn
    world.reserve("Red").balance = funds - terms.points
    return world


def chart(*lanes, keys=("Key",), **incomes):
    """Each lane is two names. `Red` and `Blue` are the homes."""
    pairs, systems = [lane.split() for lane in lanes], {}
    for x, name in enumerate(dict.fromkeys(name for pair in pairs for name in pair)):
        beside = sorted(other for pair in pairs if name in pair for other in pair if other != name)
        home = name if name in SIDE_NAMES else None
        systems[name] = StarSystem(name, x, x % 2, incomes.get(name, 0), beside, home, key=name in keys)
    return MapFile(systems)


def red(world):
    return world.war_picture(Seat("Red"))


def follow(world, level="captain"):
    orders = plan(red(world), STRATEGIES[level])
    assert [step.fault for step in give_orders(world, "Red", orders) if step.fault] == []
    return orders


def bound_for(world):
    """Red's points, by where they will be after one move."""
    picture, found = red(world), {}
    for force in picture.forces:
        step = [*picture.route(force), force.system][0]
        found[step] = found.get(step, 0) + picture.worth_of(force)
    return found


def muddle(seed):
    """Forces as a person might have left them, anywhere and at any time."""
    chance = random.Random(seed)
    file = generate(SIDE_NAMES[: chance.choice([2, 3, 6])], str(seed))
    places = [name for name, system in file.systems.items() if system.home in (None, "Red")]
    titles = chance.sample([*AWKWARD, "Home Fleet", "Raiders", "Force 2"], chance.randint(1, 11))
    stops = chance.sample(places, chance.randint(1, len(places)))
    forces = {title: chance.choice(stops) for title in titles}
    names = [*chance.sample(AWKWARD, chance.choice([0, 5])), *(f"Ship {n}" for n in range(chance.randint(1, 16)))]
    ships = [
        placed(chance.choice(list(CLASSES)), name, forces[title := chance.choice(titles)], title) for name in names
    ]
    turns = chance.choice([3, 12, 60])
    world = war_on(file, ships, chance.randint(1, turns), chance.choice([-20, 0, 60, 400]), turns)
    picture = red(world)
    for ship in picture.ships.values():
        ship.set_hull_lost(chance.randrange(ship.design.hull) * (chance.random() < 0.3))
    for force in picture.forces:
        force.destination = chance.choice([None, *(name for name in places if name != force.system)])
        force.stance, force.active = chance.choice(["fight", "hold", "avoid"]), chance.random() < 0.5
    picture.board.owners |= {name: chance.choice(file.sides) for name in places[1::2] if name != picture.home}
    for name in chance.sample(list(file.systems), 3):
        picture.staff.sightings[name] = Sighting(picture.board.turn - chance.randint(0, 2), "count", 3)
    return world


@pytest.mark.parametrize("level", STRATEGIES)
def test_no_order_is_refused_and_a_plan_that_was_followed_leaves_nothing_to_do(level):
    for seed in range(40 if level == "captain" else 10):
        world = muddle(seed)
        before = len(red(world).forces)
        follow(world, level)
        assert len(red(world).forces) <= max(before, MOST_FORCES), seed
        assert plan(red(world), STRATEGIES[level]) == [], seed


def test_planning_changes_nothing():
    picture = red(muddle(1))
    before = deepcopy(picture)
    assert plan(picture) == plan(before) != []
    assert (picture.board, picture.staff, picture.ships) == (before.board, before.staff, before.ships)


def test_the_names_and_the_order_of_the_systems_decide_nothing():
    def first_moves(rename, order):
        systems = {
            rename(one.name): replace(one, name=rename(one.name), lanes=sorted(map(rename, one.lanes)))
            for one in order(list(file.systems.values()))
        }
        ships = [placed("Mallet", f"Ship {n}", rename(file.systems[home].lanes[0])) for n in range(6)]
        world = war_on(MapFile(systems), ships, turn=5)
        follow(world)
        return {(systems[name].x, systems[name].y): points for name, points in bound_for(world).items()}

    for seed in range(5):
        file = generate(SIDE_NAMES[:4], str(seed))
        home = next(iter(file.systems))
        assert first_moves(str, list) == first_moves(lambda name: name[::-1], reversed)


def test_its_lot_chooses_between_equal_prizes():
    file = chart("Red Left", "Red Right", "Left Key", "Right Key", "Key Far", "Far Blue", Left=30, Right=30)
    picture, chosen = red(war_on(file, [placed("Mallet", "Ship", "Red")])), set()
    for picture.staff.lot in range(12):
        chosen |= {order.to for order in plan(picture)}
    assert chosen == {"Left", "Right"}


def test_it_leaves_its_income_for_a_key_on_the_last_move_before_a_count():
    file = chart("Red Hub", "Hub Key", "Hub Rich", "Key Far", "Far Blue", Rich=30)
    early, late = (war_on(file, [placed("Sledge", "Ship", "Hub")], turn) for turn in (4, 7))
    for world in early, late:
        world.war.staffs["Red"].sightings["Blue"] = Sighting(world.war.board.turn, "classes", 1, ["Blue"])
        world.war.staffs["Red"].sightings["Blue"].classes = [(500, "")]
        follow(world)
    assert (list(bound_for(early)), list(bound_for(late))) == (["Rich"], ["Key"])


@pytest.mark.parametrize(("strong", "weak"), [("Left", "Right"), ("Right", "Left")])
def test_it_attacks_the_key_that_it_has_heard_to_be_weak(strong, weak):
    file = chart("Red Hub", "Hub Left", "Hub Right", "Left Far", "Right Far", "Far Blue", keys=("Left", "Right"))
    world = war_on(file, [placed("Mallet", f"Ship {n}", "Hub") for n in range(3)], turn=12)
    for system, sizes in (strong, (0, 2, 3)), (weak, (2, 0, 0)):
        world.war.staffs["Red"].sightings[system] = Sighting(12, "sizes", sum(sizes), ["Blue"], sizes)
    follow(world)
    bound = bound_for(world)
    assert max(bound, key=bound.get) == weak


def test_a_picket_scouts_loudly_for_a_fleet_that_keeps_silent():
    file = chart("Red Rear", "Rear Hub", "Hub Flank", "Flank Key", "Key Blue")
    fleet = [placed("Gauge", "Picket", "Hub"), *(placed("Crucible", f"Ship {n}", "Rear") for n in range(3))]
    world = war_on(file, fleet, turn=6)
    world.war.staffs["Red"].sightings["Key"] = Sighting(6, "count", 7, ["Blue"])
    follow(world)
    forces = sorted(red(world).forces, key=red(world).worth_of)
    assert red(world).worth_of(forces[0]) < CAPTURE_POINTS
    assert [(force.stance, force.active) for force in (forces[0], forces[-1])] == [("avoid", True), ("fight", False)]


def test_a_force_keeps_the_name_that_a_person_gave_it_and_is_repaired_before_anything_is_bought():
    ships = [placed("Sledge", "Flag", "Key", "Grand Fleet"), placed("Rivet", "Boat", "Key", "Strays")]
    world = war_on(chart("Red Key", "Key Far", "Far Blue"), ships, turn=7, funds=100)
    next(iter(red(world).ships.values())).set_hull_lost(10)
    orders = [order for order in follow(world) if isinstance(order, FormForce | BuyRepairs | BuyShips)]
    assert orders == [FormForce(name="Grand Fleet", ships="Strays"), BuyRepairs(ship="Flag")]


def test_it_buys_up_to_the_limit_on_ships_and_no_further():
    ships = [placed("Rivet", f"Boat {n}", "Red") for n in range(limits.WAR_SHIPS - 2)]
    world = war_on(chart("Red Key", "Key Blue"), ships, funds=5000)
    follow(world)
    assert len(red(world).ships) == limits.WAR_SHIPS


def test_it_gives_no_order_to_a_force_in_a_running_battle():
    ships = [placed("Mallet", f"Ship {n}", "Key", f"Van {n}") for n in range(2)]
    ships += [placed("Mallet", "Spare", "Red", "Rear"), placed("Mallet", "Foe", "Key", side="Blue")]
    world = war_on(chart("Red Near", "Near Key", "Key Blue", Near=30), ships, funds=200)
    side = world.campaign.side_by_id("Red")
    side.computer, side.players, side.aboard = None, [7], {7: "Van 0"}
    world.war.clocks.planned.append("Blue")
    list(run(world, Caller(), CallWarTurn()))
    assert world.war.board.running == ["Key"]
    orders = follow(world)
    assert {order.force for order in orders if isinstance(order, MoveForce)} == {"Rear"}
    assert any(isinstance(order, BuyShips) for order in orders)


def test_it_finds_its_way_on_the_largest_map():
    road = ["Red", *(f"S{n}" for n in range(limits.WAR_SYSTEMS - 2)), "Blue"]
    file = chart(*map(" ".join, pairwise(road)), keys=road[100:-1])
    world = war_on(file, [placed("Mallet", "Ship", "S50")], turns=60)
    follow(world)
    assert list(bound_for(world)) == ["S51"]


@pytest.mark.parametrize(
    ("level", "places"), [("stack", {"Key"}), ("spread", {"Key", "Other", "Rich"}), ("turtle", {"Key", "Other"})]
)
def test_each_plain_level_has_its_one_idea(level, places):
    lanes = "Red Key", "Red Rich", "Rich Other", "Key Far", "Other Far", "Far Third", "Third Blue"
    file = chart(*lanes, keys=("Key", "Other", "Third"))
    world = war_on(file, [placed("Mallet", f"Ship {n}", "Red") for n in range(4)])
    follow(world, level)
    assert {force.destination for force in red(world).forces} - {"Far"} == places
