"""What really happens in the battles of a war that people command, kept as the soak of battles keeps it."""

import re
from functools import cached_property

from bot.engine.battle.table import picture_of
from bot.picture import gunnery
from tests.support.soak_reading import Reading
from tests.support.soak_replies import check_forecasts
from tests.support.soak_truth import Truth


class OrderReading(Reading):
    """The reply to one order. `aims` is the fire that stood before it, by each ship's id."""

    def __init__(self, truth, side, order, aims):
        super().__init__(truth, side, {}, is_opening=False)
        self.order, self.aims = order, aims
        self.net = None  # the one that was named last

    def own(self, names):
        """A war's ships are named for their classes. A long list ends by saying how many more there are."""
        by_name = {ship.name: ship for ship in self.force.ships}
        return [by_name[name] for name in re.split(", | and ", re.sub(r" and \d+ more$", "", names))]

    @cached_property
    def picture(self):
        return picture_of(self.battle, self.side)

    @cached_property
    def firings(self):
        """All the fire that stands."""
        return [one for ship in self.force.afloat for one in gunnery.ordered(self.picture, ship)]

    @property
    def new_firings(self):
        return [
            one
            for one in self.firings
            if self.aims[one.ship.id].get(one.system.id) != one.ship.orders.fire[one.system.id]
        ]


class Commanded:
    """`met` counts the forecasts that are kept. Battles that no one commands have no replies, and are not copied."""

    def __init__(self, met):
        self.met, self.truths, self.turns = met, {}, {}
        self.given = None  # for the order that is being given: its battle's truth, its side, and the fire before it

    def _truth_of(self, battle):
        """The first look at a new turn checks what the replies of the last one foretold."""
        number, turn = battle.board.number, battle.board.turn
        if not turn:  # After an undo, another battle may have this number.
            self.truths[number], self.turns[number] = Truth(), 0
        truth = self.truths[number]
        truth.battle = battle
        if turn > self.turns[number]:
            self.turns[number] = turn
            self.met.update(check_forecasts(truth))
        return truth

    def note_closing(self, world, battle):
        if world.campaign.entry(battle.board.number).commanders:
            self._truth_of(battle).note_closing(battle)

    def note_order(self, world, person):
        """Before it is carried out."""
        side = world.campaign.side_of(person).id
        [entry] = [one for one in world.campaign.meetings if person in one.commanders.get(side, ())]
        battle = world.battle(entry.number)
        aims = {ship.id: dict(ship.orders.fire) for ship in battle.forces[side].ships}
        self.given = self._truth_of(battle), side, aims

    def reading(self, order):
        truth, side, aims = self.given
        return OrderReading(truth, side, order, aims)
