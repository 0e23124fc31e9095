"""One battle on the game's own functions, for measurements that play thousands. No other tell_ module imports `bot`."""

from contextlib import suppress
from importlib.resources import files
from typing import NamedTuple

from bot.errors import Refusal
from bot.formats.scenarios import read_scenario
from bot.model.campaign import Caller, Campaign
from cogs.suggestions import battles

REFEREE = Caller(1)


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
    return (files("bot.demo") / "examples" / f"{name}.toml").read_text()


class Tabletop:
    def __init__(self, scenario: bytes):
        self._table = Table(Table.founding(Campaign("c", 1, 1, [1]), REFEREE, 0).documents, REFEREE, 0)
        battles.create(self._table, "b", None, read_scenario(scenario))
        self._battle, _ = battles.start(self._table, None)
        self.sides = self._battle.board.sides

    def next(self, until_contact=False):
        turns.next_turn(self._table, None, until_contact, 1)

    def scan_actively(self, side):
        with suppress(Refusal):
            scans.scan(self._table, self._battle.picture(side), "active", None, None)

    def move(self, side, ship, order):
        with suppress(Refusal):
            helm.order_move(self._battle.picture(side), ship, order)

    def resume(self, side):
        with suppress(Refusal):
            helm.resume_orders(self._battle.picture(side))

    def shown(self, side):
        picture = self._battle.picture(side)
        return Shown(
            picture.board.turn,
            [Own(s.name, s.x, s.y, s.course, s.velocity, bool(s.orders)) for s in picture.force.afloat],
            [
                Contact(c.label, c.x, c.y, c.fresh, c.count, bool(c.part_of), "kind" in c.facts)
                for c in picture.force.contacts.values()
            ],
            list(picture.force.unmasked),
            [(zone.x, zone.y) for zone in picture.board.zones if zone.side not in (None, side)],
        )

    def is_false(self, side, label):
        """The truth, which marks the answers and is never a feature."""
        ledger = self._battle.ledgers[side]
        return ledger.ghost_of(ledger.tracks[label]) is not None
