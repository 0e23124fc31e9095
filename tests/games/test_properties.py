"""Random play, on the game's own functions: a simulated server for each example would be too slow."""

from contextlib import suppress
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.delivery.addressing import address
from bot.errors import Refusal
from bot.formats.scenarios import read_scenario
from bot.model.campaign import Caller, Campaign
from bot.picture import nets, pools
from bot.render.player import contacts
from bot.render.player import pools as pool_words
from bot.render.player.suggestions import ships
from bot.store.records import Documents
from cogs.suggestions import battles
from tests.support.game import scenario, ship

REFEREE = Caller(1)
NAMES = {"Red": ["R0", "R1", "R2", "R3"], "Blue": ["B0", "B1", "B2", "B3"]}
POOLS = [9, 7, 6, 4]


class Tabletop:
    """Runs each action as the bot does: on a fresh copy of the stored campaign, kept only if it is not refused."""

    def __init__(self, rules, seed, **chosen):
        self.documents = Table.founding(Campaign("c", 1, 1, [1]), REFEREE, 0).documents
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
        self.run(lambda table: battles.create(table, "b", None, plan))
        self.run(lambda table: battles.start(table, None))

    def run(self, action):
        table = Table(self.documents, REFEREE, 0)
        outcome, changes, old = action(table), table.changes(), self.documents
        self.sent = [owed for event in table.events for owed in address(event, "c")]
        self.history |= {kept.turn: kept for kept in changes.turns}
        stored = old.battles | {row.number: row.state for row in changes.battles}
        self.documents = Documents(changes.campaign or old.campaign, changes.reserves or old.reserves, stored)
        return outcome

    @property
    def battle(self):
        return Table(self.documents, REFEREE, 0).battle(1)

    def next(self):
        self.run(lambda table: turns.next_turn(table, None, False, 0))
        return self.sent

    def undo(self):
        self.run(lambda table: turns.undo(table, table.battle(1), [self.history[table.battle(1).board.turn - 1]]))

    def act(self, side, action):
        verb, own, other, amount, aimed, switch = action

        def typed(table):
            picture = table.holdings(side).picture()
            name, second, labels = NAMES[side][own], NAMES[side][other], sorted(picture.force.contacts) or ["none"]
            label = labels[amount % len(labels)]
            target = label if aimed else None
            {
                "scan": lambda: scans.scan(table, picture, "active" if switch else "passive", name, target),
                "scan all": lambda: scans.scan(table, picture, "passive", None, target),
                "own": lambda: scans.allocate(table, picture, name, amount, False, target, switch, other == 0),
                "net": lambda: scans.allocate(table, picture, name, amount, True, target, switch, other == 0),
                "clear": lambda: pools.clear(picture, name),
                "form": lambda: nets.form(picture, name, second if switch else None, None if aimed else [second]),
                "join": lambda: nets.join(picture, name, second),
                "leave": lambda: nets.leave(picture, name),
                "alternate": lambda: nets.name_alternate(picture, name),
                "disband": lambda: nets.disband(picture, name),
                "move": lambda: helm.order_move(picture, name, f"S{other}+{amount % 3}"),
                "emit": lambda: helm.set_emissions(picture, name, {"active": switch, "ecm_on": aimed}),
                "fire": lambda: play.declare_fire(table, picture, name, label, "beam" if switch else "missile"),
                "launch": lambda: play.launch(table, picture, name, "decoy", {"course": amount, "velocity": 4}),
                "destroy": lambda: ships.destroy(table, name),
                "repair": lambda: ships.repair(table, name, None, None),
                "blind": lambda: ships.damage(table, name, 1, None, "sensors"),
                "remove": lambda: ships.remove(table, name, True),
                "place": lambda: ships.place(table, name, {"x": amount, "y": 8}, None),
                "next": lambda: turns.next_turn(table, None, False, 0),
            }[verb]()
            contacts.overview(picture)
            if picture.board.rules == "pool":
                pool_words.status(picture)
                pool_words.datalinks(picture)

        with suppress(Refusal):
            self.run(typed)


def actions(*verbs):
    index = st.integers(0, 3)
    return st.tuples(st.sampled_from(verbs), index, index, st.integers(1, 6), st.booleans(), st.booleans())


SPENDING = ("scan", "scan all", "own", "net", "clear")
LINKING = ("form", "join", "leave", "alternate", "disband")
ORDERS = (*SPENDING, *LINKING, "move", "emit", "fire", "launch")
RULINGS = ("destroy", "repair", "blind", "remove", "place")
RULES, PACES, SEEDS = st.sampled_from(["signature", "pool"]), st.sampled_from(["live", "sealed"]), st.integers(0, 99)


def points_held(force):
    return [pool.points for pool in (*force.ships, *force.nets)]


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
        had = sum(ship.pool for ship in force.afloat) if action[0] == "next" else sum(points_held(before))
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
    fleet = Table(top.documents, REFEREE, 0).holdings("Red").ships
    assert sorted(own.name for own in fleet if own.kind == "ship") == NAMES["Red"]
