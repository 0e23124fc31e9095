"""What really happens in a war of the soak.

It watches where the ships are and what becomes of them, and works out owners, scores and the winner for itself. It
reads none of the notes and results from which reports are worded.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules import refit
from bot.rules.space import heading
from bot.rules.war import routes, sensors
from bot.rules.war.counts import counts
from bot.rules.war.meetings import LAST_TURN
from bot.rules.war.numbers import CAPTURE_POINTS


class Hull(NamedTuple):
    id: str
    side: str
    name: str
    points: int
    mass: int  # apparent
    ship_class: str
    harm: int  # boxes of hull and armour
    craft_lost: int


class Unit(NamedTuple):
    """A force."""

    side: str
    name: str
    system: str
    ships: list[Hull]
    destination: str | None
    stance: str
    active: bool


def _hull(ship):
    design, condition = ship.design, ship.condition
    harm, craft = condition.hull_lost + sum(condition.armour_lost), sum(refit.craft_lost(ship).values())
    mass = sensors.apparent_mass(ship)
    return Hull(ship.id, ship.side, ship.name, design.value, mass, design.ship_class or "", harm, craft)


def points(hulls):
    return sum(hull.points for hull in hulls)


class Moment:
    """Every side's ships, forces and funds, as they stand."""

    def __init__(self, world):
        war, campaign = world.war, world.campaign
        ships = [ship for reserve in world.reserves.values() for ship in reserve.ships]
        running = [entry for entry in campaign.meetings if entry.status != "ended"]
        ships += [ship for entry in running for ship in world.battle(entry.number).ships]
        self.hulls = {ship.id: _hull(ship) for ship in ships if not ship.destroyed and not ship.expendable}
        self.units = [
            Unit(side, one.name, one.system, afloat, one.destination, one.stance, one.active)
            for side, staff in war.staffs.items()
            for one in staff.forces
            if (afloat := [self.hulls[id_] for id_ in one.ships if id_ in self.hulls])
        ]
        self.places = {hull.id: unit.system for unit in self.units for hull in unit.ships}
        self.funds = {side: war.board.terms.points + world.reserve(side).balance for side in war.staffs}
        self.repairs = {id_: job.paid for staff in war.staffs.values() for id_, job in staff.repairs.items()}
        self.aboard = {side.id: dict(side.aboard) for side in campaign.sides}
        self.computers = list(war.board.computers)

    def fleet(self, side):
        return [hull for hull in self.hulls.values() if hull.side == side]

    def yard(self, side):
        return [hull for hull in self.fleet(side) if hull.id not in self.places]

    def at(self, system, side=None):
        there = (unit for unit in self.units if unit.system == system and side in (None, unit.side))
        return [hull for unit in there for hull in unit.ships]

    def unit(self, side, name):
        return {unit.name: unit for unit in self.units if unit.side == side}[name]


@dataclass
class Fight:
    number: int
    name: str
    system: str
    turn: int
    owner: str | None
    fleets: dict[str, list[Hull]]
    surprises: dict[str, str]  # by side, the one that it had the better contact on
    astern: dict[str, str]  # by side, the one that it started behind, with its guns trained
    ending: str | None = None  # `last_side`, `zone`, or `stopped` by the end of the war
    holder: str | None = None
    conceded: list[str] = field(default_factory=list)
    decoys: dict[str, str] = field(default_factory=dict)  # by id, the side of each that was launched
    decoys_lost: list[str] = field(default_factory=list)  # the side of each that was hit
    after: Moment | None = None

    def lost(self, *sides):
        fleets = (self.fleets[side] for side in sides or self.fleets)
        return [hull for fleet in fleets for hull in fleet if hull.id not in self.after.hulls]

    def survivors(self, side):
        return [hull for hull in self.fleets[side] if hull.id in self.after.hulls]

    def fell_back(self, side):
        return [hull for hull in self.survivors(side) if self.after.places[hull.id] != self.system]

    def refuge(self, side):
        [system] = {self.after.places[hull.id] for hull in self.fell_back(side)}
        return system

    @property
    def hulls(self):
        return [hull for fleet in self.fleets.values() for hull in fleet]

    @property
    def losers(self):
        return [side for side in self.fleets if side != self.holder]


@dataclass
class Turn:
    owners_at_first: dict[str, str]
    opened: Moment  # after the moves, and before the battles
    heard: dict[tuple[str, str], str] = field(default_factory=dict)  # by side and system, what the die gave
    false: dict[tuple[str, str], int | None] = field(default_factory=dict)  # the ships of each false contact
    fights: list[Fight] = field(default_factory=list)
    given: set[str] = field(default_factory=set)  # the systems that the referee has given or taken
    present: set[str] = field(default_factory=set)  # the sides for which a person has done anything
    # The rest is of its close.
    closing: Moment | None = None
    owners: dict[str, str] = field(default_factory=dict)  # before the captures
    captures: list[tuple[str, str, str | None]] = field(default_factory=list)  # the system, the taker and the loser
    gains: dict[str, int] | None = None


def _is_astern(battle, hunter, prey):
    """Of any of the prey's ships that it was given a lock on."""
    marked = {grant.target for grant in battle.tracks[hunter].queued_grants}
    return any(
        (ship.x - target.x) * heading(target.bow)[0] + (ship.y - target.y) * heading(target.bow)[1] < 0
        for target in battle.forces[prey].ships
        if target.id in marked
        for ship in battle.forces[hunter].ships
    )


class WarTruth:
    def __init__(self, world):
        board = world.war.board
        self.terms, self.systems, self.sides = board.terms, board.systems, list(board.sides)
        self.owners = {name: system.home for name, system in board.systems.items() if system.home}
        self.turns = [Turn(dict(self.owners), Moment(world))]
        self.undos = self.rulings = 0
        self.shoppers = set()  # the sides for which a person has bought the first ship
        self.published = None  # the hash of the seed, once anyone has been shown it
        self.is_over = self.is_called_off = False

    @property
    def turn(self):
        return len(self.turns) - 1

    @property
    def fights(self):
        return [fight for turn in self.turns for fight in turn.fights]

    @property
    def running(self):
        return [fight for fight in self.turns[-1].fights if not fight.ending]

    def owned(self, side):
        return [self.systems[name] for name, owner in self.owners.items() if owner == side]

    def scores(self, until=None):
        """After the close of that turn, or now."""
        made = [turn.gains for turn in self.turns[: None if until is None else until + 1] if turn.gains]
        return {side: sum(gains[side] for gains in made) for side in self.sides}

    def heading_of(self, unit):
        """The next system on its way, if it has one."""
        return next(iter(routes.route(self.systems, unit.side, unit.system, unit.destination)), None)

    def result(self):
        """The winners, and what set them apart."""
        end, winners = self.turns[-1].closing, self.sides
        measures = {
            "score": self.scores().get,
            "systems": lambda side: len(self.owned(side)),
            "ships": lambda side: points(end.fleet(side)),
        }
        for decider, measure in measures.items():
            winners = [side for side in winners if measure(side) == max(map(measure, winners))]
            if len(winners) == 1:
                return winners, decider
        return winners, "draw"

    def note_presence(self, side, *, is_buying):
        self.turns[-1].present.add(side)
        if is_buying and not self.turn:
            self.shoppers.add(side)

    def note_closing(self, world):
        """As a turn is about to close, or as the war ends."""
        turn, number = self.turns[-1], self.turn
        self.is_over = world.war.board.status == "ended"
        for fight in self.running:
            assert self.is_called_off, f"The turn closes during the {fight.name}"
            self.note_settled(world, fight.number)
            fight.ending = "stopped"
        turn.closing, turn.owners = Moment(world), dict(self.owners)
        if self.is_called_off or not number:
            return
        assert self.is_over == (number > self.terms.turns), "The war ends on the wrong turn"
        for system in sorted({unit.system for unit in turn.closing.units}):
            able = [side for side in self.sides if points(turn.closing.at(system, side)) >= CAPTURE_POINTS]
            if len(able) == 1 and able[0] != self.owners.get(system):
                turn.captures.append((system, able[0], self.owners.get(system)))
                self.owners[system] = able[0]
        *early, (_, last) = counts(self.terms.turns).items()
        if weight := last if self.is_over else dict(early).get(number):
            turn.gains = {side: weight * sum(one.key for one in self.owned(side)) for side in self.sides}

    def note_opening(self, world):
        war, before, turn = world.war, self.turns[-1].closing, Turn(dict(self.owners), Moment(world))
        self.turns.append(turn)
        turn.heard = {(roll.side, roll.system): roll.result for roll in war.rolls}
        for side, systems in war.fooled.items():
            turn.false |= {(side, system): war.staffs[side].sightings[system].ships for system in systems}
        self._check_moves(before, turn.opened)
        entries = {entry.system: entry for entry in world.campaign.meetings}
        for system in self.systems:
            fleets = {side: hulls for side in self.sides if (hulls := turn.opened.at(system, side))}
            assert (len(fleets) > 1) == (system in entries), f"The battles do not match the fleets at {system}"
            if entry := entries.get(system):
                battle, surprises = world.battle(entry.number), war.meeting(entry.number).surprises
                astern = {side: prey for side, prey in surprises.items() if _is_astern(battle, side, prey)}
                owner = self.owners.get(system)
                turn.fights.append(Fight(entry.number, entry.name, system, self.turn, owner, fleets, surprises, astern))

    def _check_moves(self, before, after):
        for unit in before.units:
            ahead = self.heading_of(unit)
            oncoming = (one for one in before.units if one.side != unit.side and one.system == ahead)
            may_be_held = any(self.heading_of(one) == unit.system for one in oncoming)
            places = {after.places[hull.id] for hull in unit.ships}
            assert places == {ahead or unit.system} or (may_be_held and places == {unit.system}), f"{unit} is astray"

    def note_battle(self, battle):
        """As each of its turns closes, because a decoy that is hit leaves no wreck."""
        [fight] = [one for one in self.running if one.number == battle.board.number]
        fight.decoys |= {one.id: one.side for one in battle.ships if one.kind == "decoy"}

    def note_settled(self, world, number):
        [fight] = [one for one in self.running if one.number == number]
        battle, fight.after = world.battle(number), Moment(world)
        fight.decoys_lost = [side for id_, side in fight.decoys.items() if any(battle.damage_by.get(id_, {}).values())]
        left = [side for side in fight.fleets if fight.after.at(fight.system, side)]
        assert not left[1:], f"{left} are all still at {fight.system}"
        on_the_table = {ship.side for ship in battle.ships if not ship.destroyed and not ship.expendable}
        fight.ending = "zone" if len(on_the_table) > 1 else "last_side"
        assert fight.ending != "zone" or battle.board.turn > LAST_TURN or self.is_called_off, "A battle ends too soon"
        fight.holder = next(iter(left), None)
        fight.conceded = [side for side, force in battle.forces.items() if force.has_yielded]

    def note_gift(self, system, side):
        self.turns[-1].given.add(system)
        self.owners = {name: owner for name, owner in (self.owners | {system: side}).items() if owner}

    def note_undo(self, world):
        self.turns.pop()
        turn, now = self.turns[-1], Moment(world)
        then = turn.closing
        assert (now.units, now.hulls, now.funds) == (then.units, then.hulls, then.funds), "An undo has changed things"
        self.owners, self.undos = dict(turn.owners), self.undos + 1
        turn.closing, turn.captures, turn.gains = None, [], None
