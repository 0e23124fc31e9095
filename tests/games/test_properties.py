"""Random play, on the engine."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.campaign import Seat
from tests.support.tabletop import NAMES, Tabletop


def actions(*verbs):
    index = st.integers(0, 3)
    return st.tuples(st.sampled_from(verbs), index, index, st.integers(1, 6), st.booleans(), st.booleans())


SPENDING = ("scan", "scan all", "own", "net", "clear")
LINKING = ("form", "join", "leave", "alternate", "disband")
ORDERS = (*SPENDING, *LINKING, "move", "emit", "fire", "launch")
RULINGS = ("destroy", "repair", "blind", "remove", "place")
RULES, PACES, SEEDS = st.sampled_from(["signature", "pool"]), st.sampled_from(["live", "sealed"]), st.integers(0, 99)


def points_held(force):
    return [pool.points for pool in (*(own.pool for own in force.ships), *force.nets)]


@settings(max_examples=150)
@given(PACES, st.lists(actions(*SPENDING, *LINKING, "destroy", "destroy", "next"), min_size=8, max_size=25))
def test_no_sequence_of_joins_losses_and_allocations_creates_or_overspends_points(pace, sequence):
    top = Tabletop("pool", 1, pace=pace)
    for action in sequence:
        before = top.battle.forces["Red"]
        top.sent = []
        top.act("Red", action)
        force = top.battle.forces["Red"]
        rows = [line.split(b",") for owed in top.sent if owed.file for line in owed.file.splitlines()[1:]]
        spent = sum(int(row[9]) for row in rows if row[1] == b"Red")
        had = sum(ship.design.pool for ship in force.afloat) if action[0] == "next" else sum(points_held(before))
        assert min(points_held(force)) >= 0
        assert sum(points_held(force)) + spent <= had
        linked = [member for net in force.live_nets for member in (*net.members, *net.joining)]
        assert len(linked) == len(set(linked))


@settings(max_examples=40)
@given(RULES, SEEDS, st.booleans(), st.data())
def test_in_sealed_pace_the_order_in_which_sides_type_does_not_matter(rules, seed, blips, data):
    tops = [Tabletop(rules, seed, pace="sealed", blips=blips) for _ in range(2)]
    for _ in range(3):
        typed = {side: data.draw(st.lists(actions(*ORDERS), min_size=2, max_size=5)) for side in NAMES}
        in_turn = [side for side in NAMES for _ in typed[side]]
        for top, order in zip(tops, (in_turn, data.draw(st.permutations(in_turn[::-1]))), strict=True):
            taken = {side: count() for side in NAMES}
            for side in order:
                top.act(side, typed[side][next(taken[side])])
        assert tops[0].next() == tops[1].next()
        assert tops[0].battle == tops[1].battle


@settings(max_examples=80)
@given(RULES, PACES, SEEDS, st.data())
def test_undo_then_next_gives_the_same_turn(rules, pace, seed, data):
    def play_some(*verbs):
        for side, action in data.draw(st.lists(st.tuples(st.sampled_from(list(NAMES)), actions(*verbs)), min_size=4)):
            top.act(side, action)

    top = Tabletop(rules, seed, pace=pace)
    play_some(*ORDERS, *RULINGS, "next", "next")
    messages, forces = top.next(), top.battle.forces
    play_some(*ORDERS, *RULINGS)
    top.undo()
    assert top.next() == messages
    assert top.battle.forces == forces
    fleet = top.load().world.fleet(Seat("Red")).ships
    assert sorted(own.name for own in fleet if own.kind == "ship") == NAMES["Red"]
