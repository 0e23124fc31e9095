"""A war's battles, played on the engine alone."""

from copy import deepcopy
from itertools import combinations, product
from statistics import fmean

import pytest

from benchmarks.meetings import fight, fought, laid_out, party
from bot.basics.errors import Illegal
from bot.engine.battle.memory import Memory
from bot.engine.battle.play import play
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.verdict import outcome
from bot.formats.replay import replay, state_hash
from bot.model.actions.battles import FinishBattle, OpenTurn
from bot.model.campaign import Seat
from bot.model.documents import BATTLE, LOG_ENTRY
from bot.model.meeting import Group
from bot.model.orders import Concede, Withdraw
from bot.picture import legal
from bot.render.player import public, rules
from bot.render.player.receipts import reply
from bot.render.refusals import worded
from bot.rules.space import Spot, bearing, range_between
from bot.rules.war import meetings

FREIGHTER = {"mass": 40, "thrust": 4, "hull": 12, "points": 150}
CRUISER = FREIGHTER | {"fire_controls": 1, "complexity": 8, "weapons": ["3x beam-2"]}
SCOUT = {"mass": 10, "thrust": 6, "hull": 2, "points": 40}
RULE_SETS = pytest.mark.parametrize("rule_set", ["signature", "pool"])


def opened(parties, rule_set="signature"):
    table = Table(laid_out(parties, rule_set))
    play(table, Seat(), OpenTurn())
    return table


def drift_to(table, turn):
    while table.battle.board.turn < turn:
        play(table, Seat(), OpenTurn())


def centre(battle, side):
    ships = battle.forces[side].ships
    return Spot(fmean(ship.x for ship in ships), fmean(ship.y for ship in ships))


def gap(battle, one, other):
    return min(range_between(*pair) for pair in product(battle.forces[one].ships, battle.forces[other].ships))


def park(battle, side, x):
    for ship in battle.forces[side].ships:
        ship.motion.x, ship.motion.y, ship.motion.velocity = x, 0, 0


@RULE_SETS
def test_arrivals_come_in_along_their_lane_and_are_faced(rule_set):
    battle = laid_out([party("Red", [CRUISER] * 3), party("Blue", [CRUISER] * 2, bearing=3)], rule_set)
    assert centre(battle, "Red") == pytest.approx((0, 0))
    assert centre(battle, "Blue") == pytest.approx((meetings.ARRIVAL_RANGE[rule_set], 0))
    assert {(ship.side, ship.bow) for ship in battle.ships} == {("Red", 3), ("Blue", 9)}


def test_the_board_is_the_same_whoever_came_first_by_whatever_lane():
    one = laid_out([party("Red", [CRUISER], "hold"), party("Blue", [CRUISER], bearing=3, surprises="Red")])
    other = laid_out([party("Blue", [SCOUT], "avoid", bearing=7.5), party("Red", [CRUISER] * 4, bearing=1)])
    assert one.board == other.board


@RULE_SETS
def test_surprise_starts_astern_with_a_lock_on_each_ship(rule_set):
    parties = [party("Red", [CRUISER] * 2, surprises="Blue"), party("Blue", [CRUISER] * 3, bearing=2.2)]
    battle = opened(parties, rule_set).battle
    red, blue = centre(battle, "Red"), centre(battle, "Blue")
    assert (range_between(red, blue), bearing(red, blue)) == (meetings.AMBUSH_RANGE[rule_set], 8)
    assert {ship.bow for ship in battle.ships} == {8}
    force = battle.forces["Red"]
    held = [one for one in force.contacts.values() if one.is_firm and all(map(one.lock_of, force.ships))]
    assert len(held) == 3


def test_surprise_falls_on_all_that_came_by_one_lane_however_it_is_split():
    blue = party("Blue", [CRUISER] * 5, bearing=2)
    ships = blue.groups[0].ships
    blue.groups = [Group(ships[:2], "fight", 7), *(Group([ship], "fight", 2) for ship in ships[2:])]
    battle = laid_out([party("Red", [CRUISER] * 2, surprises="Blue"), blue])
    assert [grant.target for grant in battle.tracks["Red"].queued_grants] == [ship.id for ship in ships[2:]]


def test_a_small_or_shy_side_keeps_its_distance_unless_it_is_surprised():
    fleet = party("Red", [CRUISER] * 5, bearing=4)
    for wary in party("Blue", [SCOUT]), party("Blue", [CRUISER] * 2, "avoid", 9, surprises="Red"):
        battle = laid_out([wary, fleet])
        assert gap(battle, "Red", "Blue") == meetings.WARY_RANGE
        assert not battle.tracks["Blue"].queued_grants
    fleet.surprises = "Blue"
    assert gap(laid_out([party("Blue", [SCOUT]), fleet]), "Red", "Blue") == meetings.AMBUSH_RANGE["signature"]


@pytest.mark.parametrize("lane", [None, 5])
@pytest.mark.parametrize("victims", [(None, None, None), ("Blue", "Green", "Red"), (None, "Red", "Red")])
def test_no_two_of_three_sides_start_mixed(lane, victims):
    sides = "Red", "Blue", "Green"
    battle = laid_out(
        [party(side, [CRUISER] * 3, "fight", lane, prey) for side, prey in zip(sides, victims, strict=True)]
    )
    assert min(gap(battle, *pair) for pair in combinations(sides, 2)) > 6


def test_no_ship_jumps_early():
    table = opened([party("Red", [CRUISER]), party("Blue", [CRUISER], bearing=3)])
    drift_to(table, meetings.FIRST_JUMP - 2)
    assert not legal.allows(picture_of(table.battle, "Red"), Withdraw(ship="Red 0"))
    with pytest.raises(Illegal) as refusal:
        play(table, Seat("Red"), Withdraw(ship="all"))
    assert f"can be ordered from turn {meetings.FIRST_JUMP - 1}" in worded(refusal.value)
    drift_to(table, meetings.FIRST_JUMP - 1)
    order = Withdraw(ship="all")
    assert "falls back" in reply(order, play(table, Seat("Red"), order)).text
    drift_to(table, meetings.FIRST_JUMP)
    assert not table.battle.withdrawn
    drift_to(table, meetings.FIRST_JUMP + 1)
    assert (outcome(table.battle).winner, outcome(table.battle).by) == ("Blue", "last_side")


def test_slipping_in_on_the_last_move_does_not_win():
    table = opened([party("Red", [CRUISER] * 3), party("Blue", [CRUISER], bearing=3)])
    battle = table.battle
    park(battle, "Red", -50)
    park(battle, "Blue", meetings.PLANET.radius)
    drift_to(table, meetings.LAST_TURN)
    park(battle, "Red", 0)
    drift_to(table, meetings.LAST_TURN + 1)
    assert battle.tally == {"Red": 450, "Blue": 150 * meetings.COUNTED_TURNS}
    play(table, Seat(), FinishBattle())
    assert (battle.board.outcome.winner, battle.board.outcome.by) == ("Blue", "zone")
    assert "**Blue** holds **Vega**" in public.status(battle.board)
    assert "450" not in repr(battle.board.outcome)


@pytest.mark.parametrize("sides", [("Red", "Blue"), ("Blue", "Red")])
def test_a_tie_goes_to_the_first_party(sides):
    table = opened([party(side, [CRUISER], bearing=lane) for side, lane in zip(sides, (3, 9), strict=True)])
    drift_to(table, meetings.LAST_TURN + 1)
    assert outcome(table.battle).winner == sides[0]


def test_a_side_that_concedes_stays_on_the_table_and_counts_for_nothing():
    table = opened([party("Red", [CRUISER] * 2, "hold"), party("Blue", [CRUISER], bearing=3)])
    battle = table.battle
    park(battle, "Red", 0)
    assert "can be fired on" in reply(Concede(), play(table, Seat("Red"), Concede())).text
    with pytest.raises(Illegal, match="already_conceded"):
        play(table, Seat("Red"), Concede())
    drift_to(table, meetings.LAST_TURN + 1)
    assert list(battle.forces["Red"].stances.values()) == ["avoid"] * 2
    assert (len(battle.forces["Red"].afloat), battle.board.conceded, outcome(battle).winner) == (2, [], "Blue")


def test_the_rules_say_how_a_meeting_is_won():
    board = laid_out([party("Red", [CRUISER]), party("Blue", [CRUISER], bearing=3)], nebula=True).board
    winning = rules.rules(board, "winning").text
    assert "holds **Vega**" in winning
    assert "score" not in winning.lower() + rules.rules(board, None).text.lower()


@RULE_SETS
def test_a_battle_of_three_sides_replays(rule_set):
    parties = [
        party("Red", [CRUISER] * 2),
        party("Blue", [CRUISER] * 2, "hold", 4, surprises="Red"),
        party("Green", [CRUISER], "avoid", 9),
    ]
    start, memory = laid_out(parties, rule_set, nebula=True), Memory()
    battle = fight(Table(deepcopy(start), memory))
    assert battle.damage_by
    log = b"\n".join(LOG_ENTRY.dump_json(entry) for _, entry in memory.log)
    again = replay(BATTLE.validate_json(BATTLE.dump_json(start)), log)
    assert not again.stuck
    assert state_hash(again.battle) == state_hash(battle)
    assert outcome(again.battle) == outcome(battle)


@RULE_SETS
def test_with_no_armed_ship_the_larger_side_holds_the_zone(rule_set):
    battle = fought([party("Red", [FREIGHTER], "hold"), party("Blue", [FREIGHTER] * 2, "hold", 3)], rule_set)
    assert (outcome(battle).winner, outcome(battle).by) == ("Blue", "zone")
    assert battle.tally["Blue"] > battle.tally["Red"] > 0


@RULE_SETS
def test_when_both_sides_run_they_jump_at_once_and_no_one_holds_the_system(rule_set):
    battle = fought([party("Red", [FREIGHTER] * 2, "avoid"), party("Blue", [FREIGHTER], "avoid", 3)], rule_set)
    assert (len(battle.withdrawn), battle.board.turn - 1, outcome(battle).winner) == (3, meetings.FIRST_JUMP, None)


@pytest.mark.parametrize(("stance", "jumps"), [("hold", False), ("fight", True)])
def test_against_hopeless_odds_only_a_force_on_hold_stays(stance, jumps):
    hulks = [FREIGHTER | {"mass": 300, "hull": 90}] * 3
    battle = fought([party("Red", [CRUISER], stance), party("Blue", hulks, "hold", 3)])
    assert bool(battle.withdrawn) == jumps
    assert battle.board.out_of_time != jumps


def test_each_force_of_a_side_follows_its_own_stance():
    red = party("Red", [FREIGHTER] * 2, "hold")
    red.groups.append(Group([red.groups[0].ships.pop()], "avoid", 9))
    battle = fought([red, party("Blue", [FREIGHTER], "hold", 3)])
    assert list(battle.withdrawn) == ["Red-1"]


def test_the_captain_runs_with_a_side_that_has_conceded():
    table = opened([party("Red", [FREIGHTER], "hold"), party("Blue", [FREIGHTER], "hold", 3)])
    play(table, Seat("Red"), Concede())
    assert list(fight(table).withdrawn) == ["Red-0"]


def test_the_captain_chases_a_ship_that_runs_and_is_back_for_the_count():
    runner = FREIGHTER | {"mass": 200, "hull": 400, "ftl": False}
    memory = Memory()
    start = laid_out([party("Red", [CRUISER], "hold"), party("Blue", [runner], "avoid", 3)])
    battle = fight(Table(start, memory))
    turns = (memory.earlier(battle.board.number, turn) for turn in range(1, meetings.LAST_TURN))
    furthest = max(range_between(then.by_id()["Red-0"], meetings.PLANET) for then in turns)
    assert furthest > meetings.PLANET.radius + meetings.VELOCITY
    assert battle.tally["Red"] >= CRUISER["points"] * (meetings.COUNTED_TURNS - 1)
