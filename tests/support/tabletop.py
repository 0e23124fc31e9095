"""A battle played on the engine: a simulated server for each example would be too slow."""

from contextlib import suppress

from bot.basics.errors import Illegal
from bot.engine.battle.orders import submit
from bot.engine.battle.referee import damage, turns
from bot.engine.battle.table import picture_of
from bot.engine.campaign import battles, ships
from bot.formats.scenarios import read_scenario
from bot.formats.zips import unpack
from bot.model import orders
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.documents import BATTLE
from bot.render.player import contacts, pools
from bot.render.refusals import worded
from bot.service.working_copy import WorkingCopy
from bot.store.records import Changes, Documents
from tests.support.game import scenario, ship

REFEREE = Caller(1)
NAMES = {"Red": ["R0", "R1", "R2", "R3"], "Blue": ["B0", "B1", "B2", "B3"]}
POOLS = [9, 7, 6, 4]


class Tabletop:
    """Runs each action as the bot does: on a fresh copy of the stored campaign, kept only if it is not refused."""

    def __init__(self, rules, seed, fleets=None, **chosen):
        self.documents = WorkingCopy.founding(Campaign("c", 1, 1, [1]), REFEREE, 0).documents
        self.history, self.sent = {}, []
        fleets = fleets or [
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
        name, second = NAMES[side][own], NAMES[side][other]
        labels = sorted(self.battle.forces[side].contacts) or ["none"]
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
            "destroy": lambda world: damage.destroy(world, name),
            "repair": lambda world: damage.repair(world, name, None, None),
            "blind": lambda world: damage.enter(world, name, 1, None, "sensors"),
            "remove": lambda world: ships.remove(world, name, True),
            "place": lambda world: ships.place(world, name, {"x": amount, "y": 8}, None),
            "next": lambda world: turns.next_turn(world, world.battles[1]),
        }
        if order:
            self.order(side, order)
        else:
            with suppress(Illegal):
                self.run(rulings[verb])

    def order(self, side, order):
        """Whether it was accepted."""
        copy = self.load()
        try:
            submit(copy.world, Seat(side), order)
        except Illegal as refusal:
            assert worded(refusal)
            assert copy.as_documents() == self.load().as_documents(), "a refused order changes nothing"
            assert copy.changes == Changes(), "and tells nobody"
            return False
        picture = picture_of(copy.world.battles[1], side)
        contacts.overview(picture)
        if picture.board.rules == "pool":
            pools.status(picture)
            pools.datalinks(picture)
        self.keep(copy)
        return True
