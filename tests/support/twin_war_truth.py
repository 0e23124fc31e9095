"""What the truth of a war says that each watcher may know. It never reads what they were shown, or a side's staff."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.engine.war import meetings
from bot.engine.war.sensors import by_system
from bot.model.war.staff import SIGHTS
from bot.rules.war.sensors import LARGEST_CRUISER, LARGEST_ESCORT, apparent_mass
from bot.service.working_copy import WorkingCopy
from tests.support.twin_war_map import OTHERS, WATCHED

SECRETS = ("forces", "places", "designs", "funds", "orders", "stances", "who is aboard", "who fought", "results")


def _earned(ships, sight):
    """The rows of the table of sightings, as far down as this one goes."""
    masses = [apparent_mass(ship) for ship in ships]
    sizes = sorted((mass > LARGEST_ESCORT) + (mass > LARGEST_CRUISER) for mass in masses)
    classes = sorted((mass, ship.design.ship_class or "") for mass, ship in zip(masses, ships, strict=True))
    return ["something", len(ships), (sorted({ship.side for ship in ships}), sizes), classes][: SIGHTS.index(sight)]


class Truth:
    def __init__(self):
        self.world = self.war = None  # as the last command that changed anything left it
        self.events = Counter()
        self._sightings, self._battles, self._held, self._closes = [], [], [], []

    @contextmanager
    def watching(self):
        encounters, finish = meetings.encounters, WorkingCopy.finish

        def encountered(theatre, *held):
            found = list(encounters(theatre, *held))
            self._closes.append(self._read_close(theatre, found))
            return found

        def finished(working):
            changes = finish(working)
            if working.world.campaign.wars:
                self.world, self.war = working.world, working.world.war
                self._keep_closes()
            return changes

        with patch.object(meetings, "encounters", encountered), patch.object(WorkingCopy, "finish", finished):
            yield

    def forget_trials(self):
        """A preview closes a copy of the turn, which no one has lived through."""
        self._closes = []

    def _keep_closes(self):
        for sightings, battles, held, events in self._closes:
            self._sightings, self._battles = [*self._sightings, sightings], [*self._battles, battles]
            self._held = [*self._held, held]
            self.events.update(events)
        self._closes = []

    def _read_close(self, theatre, encounters):
        war, sightings, held, events = theatre.war, {}, [], Counter()
        rolled = {roll.system: roll.result for roll in war.rolls if roll.side == WATCHED}
        for system, there in by_system(theatre).items():
            held += [(system, one.force.name) for one in there if one.side == WATCHED]
            if ships := [ship for one in there if one.side != WATCHED for ship in one.ships]:
                least = "count" if war.board.owners.get(system) == WATCHED else "nothing"
                sight = max(rolled.get(system, "nothing"), least, key=SIGHTS.index)
                sightings |= {system: _earned(ships, sight)} if sight != "nothing" else {}
                events[f"sightings: {sight}"] += system in rolled or sight != "nothing"
        events["sightings: false"] += len(war.fooled.get(WATCHED, ()))
        # The twin battles test what a battle tells, so here a side has earned a battle only if it starts the same.
        own = [repr((one.system, one.parties)) for one in encounters if WATCHED in one.refuges]
        events["battles of the side"] += len(own)
        events["battles between others"] += len(encounters) - len(own)
        return sightings, own, held, events

    def public(self):
        """By the cause of a discard."""
        if self.world is None:
            return {}
        board = self.war.board
        return {
            "the turn": (board.status, board.turn),
            "who owns a system": (dict(board.owners), dict(board.scores)),
            "who is ready": list(board.ready),
            "who is absent": list(board.absent),
            "where a battle began": sorted(one.system for one in self.war.meetings if one.turn == board.turn),
            "where a battle is running": sorted(one.system for one in self.war.meetings if not one.is_over),
        }

    def earned(self):
        """By the watched side, and by the cause of a discard."""
        return {"a sighting": self._sightings, "a battle of the side": self._battles, "a held force": self._held}

    def secrets(self):
        """Those of the other sides, so that a test can show that twins do differ in each."""
        if self.world is None or not self.war.staffs:
            return dict.fromkeys(SECRETS)
        forces = [(side, force) for side in OTHERS for force in self.war.staffs[side].forces]
        theirs = [one for one in self.war.meetings if WATCHED not in one.points]
        found = [
            [(side, force.name, len(force.ships)) for side, force in forces],
            sorted({(side, force.system) for side, force in forces}),
            sorted({(side, repr(ship.design)) for side in OTHERS for ship in self.world.reserve(side).ships}),
            [self.world.reserve(side).balance for side in OTHERS],
            [(side, force.destination) for side, force in forces if force.destination],
            [(side, force.stance) for side, force in forces if force.stance != "fight"],
            [side for side in OTHERS if self.world.campaign.side_by_id(side).aboard],
            [sorted(one.points) for one in theirs],
            [(one.holder, sum(one.lost.values())) for one in theirs if one.is_over],
        ]
        return dict(zip(SECRETS, found, strict=True))
