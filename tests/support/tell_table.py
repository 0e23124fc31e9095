"""One battle on the engine alone, for measurements that play thousands. No other tell_ module imports `bot`."""

from contextlib import suppress
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.battle.table import picture_of
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model import orders
from bot.model.actions.battles import CreateBattle, OpenTurn, StartBattle
from bot.model.campaign import Caller, Campaign


class Own(NamedTuple):
    name: str
    x: float
    y: float
    course: float
    velocity: float
    has_orders: bool


class Contact(NamedTuple):
    label: str
    x: float
    y: float
    fresh: bool
    count: int | None
    merged: bool
    solved: bool


class Shown(NamedTuple):
    """What a side's report says."""

    turn: int
    ships: list[Own]
    contacts: list[Contact]
    unmasked: list[str]
    enemy_zones: list[tuple[float, float]]


def example(name):
    return examples.read(name).decode()


class Tabletop:
    def __init__(self, scenario: bytes):
        self._world = World(Campaign("c", 1, 1, [1]))
        self._run(CreateBattle(name="b", scenario=read_scenario(scenario)))
        self._run(StartBattle())
        self._battle = self._world.battle(1)
        self.sides = self._battle.board.sides

    def _run(self, action, side=None):
        list(run(self._world, Caller(1, side=side), action))

    def next(self, until_contact=False):
        self._run(OpenTurn(until_contact=until_contact))

    def _try(self, side, order):
        with suppress(Illegal):
            self._run(order, side)

    def scan_actively(self, side):
        self._try(side, orders.Scan(mode="active"))

    def move(self, side, ship, order):
        self._try(side, orders.Move(ship=ship, order=order))

    def resume(self, side):
        self._try(side, orders.ResumeOrders())

    def shown(self, side):
        picture = picture_of(self._battle, side)
        return Shown(
            picture.board.turn,
            [
                Own(s.name, s.x, s.y, s.motion.course, s.motion.velocity, bool(s.orders.written))
                for s in picture.force.afloat
            ],
            [
                Contact(c.label, c.x, c.y, c.fresh, c.count, bool(c.part_of), "kind" in c.facts)
                for c in picture.force.contacts.values()
            ],
            list(picture.force.unmasked),
            [(zone.x, zone.y) for zone in picture.board.zones if zone.side not in (None, side)],
        )

    def is_false(self, side, label):
        """The truth, which marks the answers and is never a feature."""
        tracks = self._battle.tracks[side]
        return tracks.false_contact_of(tracks.objects[label]) is not None
