"""Where the computer supposes the enemy to be, and where it expects to meet them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.computer.war.chart import Chart
from bot.model.war.staff import Sight, Sighting
from bot.rules.war.numbers import CAPTURE_POINTS

POINTS_A_SHIP = 115
POINTS_A_MASS = 3.8
POINTS_BY_SIZE = 100, 240, 430  # of an escort, a cruiser and a capital
POINTS_OF_A_BOGEY = 300
# The better a side's contact on an enemy, the likelier it is to have surprise, and the less that enemy counts for.
BY_SIGHT: dict[Sight, float] = {"nothing": 1.1, "bogey": 1.1, "count": 0.95, "sizes": 0.85, "classes": 0.75}
# Only the two weakest kinds of sighting can be false.
CHANCE_IS_REAL: dict[Sight, float] = {"bogey": 0.7, "count": 0.8, "sizes": 1, "classes": 1}
HIDDEN_FORCES = 3  # among which an enemy is supposed to share the ships that have not been found
UNHEARD = 0.4  # the chance that a force goes unheard across a lane
WEAR = 0.04  # the share of its ships that an enemy loses each turn to third sides
KEY_LURE = 5  # how much more than a plain system a key draws the enemy on the last move before a count


class Threat(NamedTuple):
    chance: float  # that there is an enemy
    points: float  # if there is one


def together(threats: Iterable[Threat]) -> Threat:
    clear, expected = 1.0, 0.0
    for chance, points in threats:
        clear, expected = clear * (1 - chance), expected + chance * points
    return Threat(1 - clear, expected / (1 - clear)) if clear < 1 else Threat(0, 0)


class Intelligence:
    def __init__(self, chart: Chart) -> None:
        self._chart, picture = chart, chart.picture
        board = picture.board
        self._homes = {side: chart.lanes_from([board.home_of(side)]) for side in board.sides if side != picture.side}
        self.forces: dict[str, list[tuple[str, Threat]]] = {}  # by system, with the side of each
        unfound = {side: self._fleet_of(side) for side in self._homes}
        for system, sighting in picture.staff.sightings.items():
            if sighting.turn == board.turn:
                side, points = self._side_of(system, sighting), _points_of(sighting)
                chance = 1 if sighting.sides or picture.owns(system) else CHANCE_IS_REAL[sighting.sight]
                self.forces[system] = [(side, Threat(chance, points * BY_SIGHT[sighting.sight]))]
                unfound[side] -= chance * points
        known = {*self.forces, *chart.occupied, *filter(picture.owns, chart.systems)}
        for side, points in unfound.items():
            for system, threat in self._hidden(side, max(points, CAPTURE_POINTS), known):
                self.forces.setdefault(system, []).append((side, threat))
        coming: dict[str, list[Threat]] = {}
        for system, forces in self.forces.items():
            for side, threat in forces:
                for step, share in self._moves(side, system):
                    coming.setdefault(step, []).append(Threat(threat.chance * share, threat.points))
        self._next_turn = {system: together(threats) for system, threats in coming.items()}

    def next_turn(self, system: str) -> Threat:
        return self._next_turn.get(system, Threat(0, 0))

    def at_the_count(self, lanes_to_keys: Mapping[str, Mapping[str, int]]) -> dict[str, Threat]:
        """Each enemy force is expected at one of the keys that it can reach in time, and mostly at the nearest."""
        moves, coming = self._chart.spare_moves + 1, {key: list[Threat]() for key in lanes_to_keys}
        for system, forces in self.forces.items():
            reached = ((key, lanes.get(system, moves + 1)) for key, lanes in lanes_to_keys.items())
            draws = {key: 1 / (1 + lanes) for key, lanes in reached if lanes <= moves}
            threat, whole = together(threat for _, threat in forces), sum(draws.values()) + 0.2
            for key, draw in draws.items():
                coming[key].append(Threat(threat.chance * draw / whole, threat.points))
        return {key: together(threats) for key, threats in coming.items()}

    def _fleet_of(self, side: str) -> float:
        """What the side can have bought, going by what it owns now, less what it is thought to have lost."""
        picture = self._chart.picture
        board = picture.board
        income = sum(system.income for system in board.owned_by(side))
        bought = board.terms.points + max(0, board.turn - 2) * income * 0.8
        sunk = sum(
            sum(one.destroyed for one in result.learned.values()) / len(result.enemies)
            for result in picture.staff.results
            if side in result.enemies
        )
        worn = (1 - WEAR) ** board.turn if len(board.sides) > 2 else 1
        return max(bought * worn - sunk * POINTS_A_SHIP, bought / 4)

    def _side_of(self, system: str, sighting: Sighting) -> str:
        """If the sighting does not say, the system's owner, or else the enemy whose home is nearest."""
        chart, board = self._chart, self._chart.picture.board

        def distance(side: str) -> float:
            return self._homes[side].get(system, len(chart.systems)) + chart.luck(board.home_of(side))

        owner = [side for side in self._homes if board.owners.get(system) == side]
        return min([side for side in sighting.sides if side in self._homes] or owner or self._homes, key=distance)

    def _hidden(self, side: str, points: float, known: set[str]) -> Iterator[tuple[str, Threat]]:
        chart, picture = self._chart, self._chart.picture
        board = picture.board
        heard = {name for system in chart.occupied for name in chart.systems[system].lanes}
        # A system that has just changed hands, or that had an old sighting, held ships a turn or two ago.
        traces = [system for system in board.taken if board.owners.get(system) == side]
        traces += [system for system, old in picture.staff.sightings.items() if old.turn == board.turn - 1]
        trail = {name for system in traces for name in (system, *chart.systems[system].lanes)}
        odds: dict[str, float] = {}
        for name, lanes in self._homes[side].items():
            system = chart.systems[name]
            if name not in known and lanes < board.turn and system.home in (None, side):
                weight = (2 if system.key else 1) * (2 if name in trail else 1) * (2 if name in board.battles else 1)
                is_near = board.owners.get(name) == side or lanes <= 2
                odds[name] = weight * (UNHEARD if name in heard else 1) * (1 if is_near else 0.5 ** (lanes - 2))
        forces, whole = min(HIDDEN_FORCES, points / CAPTURE_POINTS), sum(odds.values())
        for name, share in odds.items():
            if (chance := min(0.9, forces * share / whole)) > 0.01:
                yield name, Threat(chance, points / forces * BY_SIGHT["nothing"])

    def _moves(self, side: str, start: str) -> Iterator[tuple[str, float]]:
        """Where an enemy force may be after its move, and the chance of each."""
        chart, owners = self._chart, self._chart.picture.board.owners
        lures = {}
        for system in (chart.systems[name] for name in (start, *chart.systems[start].lanes)):
            if system.home in (None, side):
                is_prize = system.income and owners.get(system.name) != side and system.name != start
                key = 1 + KEY_LURE / (1 + chart.spare_moves) ** 2 if system.key else 0
                lures[system.name] = max(key, 2 if is_prize else 0.2 if system.home else 1)
        whole = sum(lures.values())
        return ((name, lure / whole) for name, lure in lures.items())


def _points_of(sighting: Sighting) -> float:
    if sighting.classes:
        return POINTS_A_MASS * sum(mass for mass, _ in sighting.classes)
    if sighting.sizes:
        return sum(count * points for count, points in zip(sighting.sizes, POINTS_BY_SIZE, strict=True))
    return sighting.ships * POINTS_A_SHIP if sighting.ships else POINTS_OF_A_BOGEY
