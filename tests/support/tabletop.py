"""A battle played on the engine: a simulated server for each example would be too slow."""

from contextlib import suppress

from bot.basics.errors import Illegal
from bot.engine.battle.table import picture_of
from bot.engine.campaign.upkeep import run
from bot.formats.scenarios import read_scenario
from bot.model import orders
from bot.model.actions import ships
from bot.model.actions.battles import CreateBattle, OpenTurn, StartBattle, UndoTurn
from bot.model.campaign import Caller, Campaign
from bot.render.player import contacts, pools
from bot.render.refusals import worded
from bot.service.working_copy import documents_of
from bot.store.records import Changes
from tests.support.game import scenario, ship
from tests.support.ledger import Ledger

REFEREE = Caller(1)
NAMES = {"Red": ["R0", "R1", "R2", "R3"], "Blue": ["B0", "B1", "B2", "B3"]}
POOLS = [9, 7, 6, 4]


def give(world, side, order):
    """For a test that keeps one world in memory, and has no use for its events."""
    list(run(world, REFEREE._replace(side=side), order))


class Tabletop:
    """Runs each action as the bot does: on a fresh copy of the stored campaign, kept only if it is not refused."""

    def __init__(self, rules, seed, fleets=None, **chosen):
        self.ledger, self.sent = Ledger(documents_of(Campaign("c", 1, 1, [1]))), []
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
        self.run(CreateBattle(name="b", scenario=plan))
        self.run(StartBattle())

    def load(self):
        return self.ledger.open()

    def run(self, action, copy=None, side=None):
        copy = copy or self.load()
        for step in run(copy.world, REFEREE._replace(side=side), action):
            for event in step.events:
                copy.take(event)
        self.sent = self.ledger.commit(copy)

    @property
    def battle(self):
        return self.load().world.battle(1)

    def next(self):
        self.run(OpenTurn())
        return self.sent

    def undo(self):
        self.run(UndoTurn())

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
            "destroy": ships.DestroyShip(ship=name),
            "repair": ships.RepairShip(ship=name),
            "blind": ships.DamageShip(ship=name, rows_lost=1, disabled="sensors"),
            "remove": ships.RemoveShip(ship=name, to_reserve=True),
            "place": ships.PlaceShip(ship=name, fields={"x": amount, "y": 8}),
            "next": OpenTurn(),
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
            self.run(order, copy, side)
        except Illegal as refusal:
            assert worded(refusal)
            copy.world.battle(1)
            assert copy.as_documents() == self.ledger.documents, "a refused order changes nothing"
            assert copy.changes == Changes() and not copy.world.events, "and is neither logged nor told"
            return False
        picture = picture_of(copy.world.battles[1], side)
        contacts.overview(picture)
        if picture.board.rules == "pool":
            pools.status(picture)
            pools.datalinks(picture)
        return True
