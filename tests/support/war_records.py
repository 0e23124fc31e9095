"""Wars that the computer plays through the engine alone, with all that the bot would store of them."""

from dataclasses import replace

from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.formats.star_map import read_map
from bot.model.campaign import Caller, Campaign, Side
from bot.model.war.actions import CallWarTurn, OpenWar
from bot.model.war.header import WarTerms
from bot.service.recording import Recording
from tests.support.war import star_map


class _EmptyShelf:
    """Nothing is committed, so the recording holds it all."""

    def turn(self, battle, turn):
        return None

    def rolls(self, battle):
        return []

    log = audit = rolls


class Waged:
    """A refereed war on the small map, in which no side gives an order unless it is told to."""

    def __init__(self, ships, turns=3, ids=("Red", "Blue"), names=None, seed=7, **places):
        sides = [Side(id_, id_, players=[number]) for number, id_ in enumerate(ids, 2)]
        self.world = World(Campaign("Rim War", 0, 0, [1], sides), Recording(_EmptyShelf()))
        file = replace(read_map(star_map(ships, **places)[1]), seed=seed)
        self.do(OpenWar(terms=WarTerms(sides=len(ids), turns=turns, points=100), file=file))
        for side, name in zip(sides, names or ids, strict=True):
            side.name = name

    def do(self, action, side=None):
        for step in run(self.world, Caller(1, side=side and self.world.campaign.name_of(side)), action):
            assert step.fault is None
        changes = self.world.recorder.changes
        while changes.undone:  # The store drops these as it commits.
            number, turn = changes.undone.pop()
            changes.turns = [kept for kept in changes.turns if kept.battle != number or kept.turn < turn - 1]

    def close(self, turns=1):
        for _ in range(turns):
            self.do(CallWarTurn())

    @property
    def past(self):
        return self.world.recorder.war_past(self.world.war, self.world.battle)
