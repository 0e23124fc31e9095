"""Random play, on the engine: a simulated server for each example would be too slow."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.orders import submit
from bot.engine.referee import battles, ships, turns
from bot.engine.world import picture_of
from bot.errors import Illegal
from bot.formats.scenarios import read_scenario
from bot.formats.zips import unpack
from bot.model import orders
from bot.model.campaign import Caller, Campaign, Seat
from bot.render.player import contacts, pools
from bot.render.refusals import worded
from bot.store.documents import BATTLE
from bot.store.records import Changes, Documents
from bot.working_copy import WorkingCopy
from tests.support.game import scenario, ship

REFEREE = Caller(1)
NAMES = {"Red": ["R0", "R1", "R2", "R3"], "Blue": ["B0", "B1", "B2", "B3"]}
POOLS = [9, 7, 6, 4]


class Tabletop:
    """Runs each action as the bot does: on a fresh copy of the stored campaign, kept only if it is not refused."""

    def __init__(self, rules, seed, **chosen):
        self.documents = WorkingCopy.founding(Campaign("c", 1, 1, [1]), REFEREE, 0).documents
        self.history, self.sent = {}, []
        fleets = [
            ship(side, name, 7 * index, y, mass=100, pool=POOLS[index], ecm="area", velocity=2)
            for side, y in (("Red", 0), ("Blue", 16))
            for index, name in enumerate(NAMES[side])
        ]
        links = [
            {"side": side, "flagship": own[0], "alternate": own[1], "members": own[:3]} for side, own in NAMES.items()
        ]
        tables = {"datalinks": links} if rules == "pool" else {}
        plan = read_scenario(scenario(fleets, rules, seed, {"false_contacts": "capped", **chosen}, **tables)[1])
        self.run(lambda world: battles.create(world, "b", None, plan))
        self.run(lambda world: battles.start(world, None))

    def load(self):
        return WorkingCopy(self.documents, REFEREE, 0)

    def run(self, action):
        copy = self.load()
        action(copy.world)
        self.keep(copy)

    def keep(self, copy):
        changes, old = copy.finish(), self.documents
        self.sent = changes.messages
        self.history |= {kept.turn: kept for kept in changes.turns}
        stored = old.battles | {row.number: row.state for row in changes.battles}
        self.documents = Documents(changes.campaign or old.campaign, changes.reserves or old.reserves, stored)

    @property
    def battle(self):
        return self.load().world.battles[1]

    def next(self):
        self.run(lambda world: turns.next_turn(world, world.battles[1]))
        return self.sent

    def undo(self):
        earlier = BATTLE.validate_json(unpack(self.history[self.battle.board.turn - 1].data))
        self.run(lambda world: turns.undo(world, world.battles[1], earlier))

    def act(self, side, action):
        verb, own, other, amount, aimed, switch = action
        copy, seat = self.load(), Seat(side)
        world, name, second = copy.world, NAMES[side][own], NAMES[side][other]
        labels = sorted(world.battles[1].forces[side].contacts) or ["none"]
        label = labels[amount % len(labels)]
        target = label if aimed else None
        attempt = {"ship": name, "points": amount, "target": target, "active": switch, "repeat": other == 0}
        order = {
            "scan": orders.Scan(ship=name, mode="active" if switch else "passive", target=target),
            "scan all": orders.Scan(target=target),
            "own": orders.Allocate(**attempt),
            "net": orders.Allocate(**attempt, net=True),
            "clear": orders.ClearPool(ship=name),
            "form": orders.FormNet(ship=name, alternate=second if switch else None, members=None if aimed else second),
            "join": orders.JoinNet(ship=name, flagship=second),
            "leave": orders.LeaveNet(ship=name),
            "alternate": orders.NameAlternate(ship=name),
            "disband": orders.DisbandNet(ship=name),
            "move": orders.Move(ship=name, order=f"S{other}+{amount % 3}"),
            "emit": orders.SetEmissions(ship=name, switches={"active": switch, "ecm_on": aimed}),
            "fire": orders.Fire(ship=name, target=label, weapon="beam" if switch else "missile"),
            "launch": orders.Launch(ship=name, kind="decoy", course=amount, velocity=4),
        }.get(verb)
        rulings = {
            "destroy": lambda: ships.destroy(world, name),
            "repair": lambda: ships.repair(world, name, None, None),
            "blind": lambda: ships.damage(world, name, 1, None, "sensors"),
            "remove": lambda: ships.remove(world, name, True),
            "place": lambda: ships.place(world, name, {"x": amount, "y": 8}, None),
            "next": lambda: turns.next_turn(world, world.battles[1]),
        }
        try:
            submit(world, seat, order) if order else rulings[verb]()
        except Illegal as refusal:
            assert worded(refusal)
            if order:
                assert copy.as_documents() == self.load().as_documents(), "a refused order changes nothing"
                assert copy.changes == Changes(), "and tells nobody"
            return
        picture = picture_of(world.battles[1], side)
        contacts.overview(picture)
        if picture.board.rules == "pool":
            pools.status(picture)
            pools.datalinks(picture)
        self.keep(copy)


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
