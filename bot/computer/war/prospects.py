"""What the computer expects to gain by having ships in a system, all in points of ships."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.computer.war.chart import Chart
from bot.computer.war.intelligence import Intelligence, Threat
from bot.picture.war.picture import WarPicture
from bot.rules.war.numbers import CAPTURE_POINTS

STEEPNESS = 3  # The odds of a battle are the ratio of the strengths to this power.
LOSER_LOSES, WINNER_LOSES = 0.8, 0.15  # shares of the loser's strength, and of the weaker side's
CAUTION = 1.3  # how much more it minds a loss of its own than it welcomes one of its enemy's
TURNS_HELD = 4  # for which a system is expected to pay before it changes hands again
SCORE = 0.3  # what a point of score is worth, as a share of the points that a side starts with
EARLY_KEY = 0.05  # the share of its score that a key is worth before the last move, as it may then be left unguarded
PATIENCE = 0.65  # what a gain is worth for each turn that it lies ahead
WHIM = 0.4  # by how much its dice sway the computer's view of each prize, so that it cannot be foreseen
ENVY = 0.6  # With several enemies, what the leader owns is worth this much more.
KEYS_WEIGHED = 8  # the nearest; a large map may have hundreds


def odds(ours: float, threat: Threat) -> float:
    """Of winning, if the enemy is there."""
    return 1 / (1 + math.pow(threat.points / ours, STEEPNESS)) if ours > 0 else 0


class Prize(NamedTuple):
    value: float
    is_ours: bool
    threat: Threat

    def gain(self, ours: float) -> float:
        """What those ships add to the side's chance of owning it, times its value."""
        if ours < 1:
            return 0
        won = self.threat.chance * odds(ours, self.threat)
        return self.value * (won if self.is_ours else 1 - self.threat.chance + won)


def _leaders(picture: WarPicture) -> list[str]:
    """The enemies with the best score, unless all the enemies have the same."""
    scores = {side: score for side, score in picture.board.scores.items() if side != picture.side}
    return [side for side, score in scores.items() if score == max(scores.values()) > min(scores.values())]


class Prospects:
    def __init__(self, chart: Chart, intelligence: Intelligence, stations: Iterable[str]) -> None:
        self.chart, board = chart, chart.picture.board
        steps = {step for system in stations for step in chart.steps(system)}
        keys = chart.nearest(chart.keys, stations)[:KEYS_WEIGHED]
        self.lanes_to_keys = {key: chart.lanes_from([key]) for key in keys}
        self.lanes_to_front = chart.lanes_from(chart.keys)
        # With several enemies, what one of them loses is a gain for the others too.
        self._spite = 1 / (len(board.sides) - 1)
        self._leaders = _leaders(chart.picture)
        self._ships = min(1, 0.1 + chart.turns_left / 3)  # Ships are of no use once the war is over.
        self._score = SCORE * board.terms.points * chart.count_weight
        self.now = {step: Prize(self._value(step), step in chart.ours, intelligence.next_turn(step)) for step in steps}
        self.tie_breaks = {step: chart.luck(step) / 100 for step in steps}
        later = intelligence.at_the_count(self.lanes_to_keys) if chart.spare_moves else {}
        value = self._score * PATIENCE**chart.spare_moves
        self.at_the_count = {key: Prize(value * self._appeal(key), key in chart.ours, later[key]) for key in later}
        wanted = (one.name for one in chart.systems.values() if one.income and not one.home)
        lanes = chart.lanes_from(name for name in wanted if name not in chart.ours)
        usual = sum(one.income for one in chart.systems.values()) / len(chart.systems) * self._turns_paid(1)
        self._onward = {step: 0.3 * usual * PATIENCE ** lanes[step] if step in lanes else 0 for step in steps}

    def _appeal(self, system: str) -> float:
        board = self.chart.picture.board
        is_a_leaders = board.owners.get(system) in self._leaders and system not in self.chart.ours
        return (1 + WHIM * (self.chart.luck(system, board.turn) - 0.5)) * (1 + ENVY * is_a_leaders)

    def _turns_paid(self, delay: int) -> float:
        """Income that comes in the last turns buys ships that reach no key."""
        return max(0.2, min(TURNS_HELD, self.chart.turns_left - 2 - delay))

    def _value(self, name: str) -> float:
        chart, system = self.chart, self.chart.systems[name]
        if system.home:
            return 0
        is_contested = name in chart.ours or name in chart.picture.board.owners
        income = system.income * self._turns_paid(0) * (1 + self._spite * is_contested)
        score = self._score * (EARLY_KEY * PATIENCE**chart.spare_moves if chart.spare_moves else 1) * system.key
        return (income + score) * self._appeal(name)

    def of_step(self, system: str, ours: float, points: int) -> float:
        """For ships of that strength and those points that are there after this move."""
        if not points or ours < 1:
            return 0
        prize = self.now[system]
        threat, wins = prize.threat, odds(ours, prize.threat)
        scratch = WINNER_LOSES * min(ours, threat.points)
        theirs = wins * LOSER_LOSES * threat.points + (1 - wins) * scratch
        lost = wins * scratch + (1 - wins) * LOSER_LOSES * ours
        exchange = threat.chance * self._ships * (theirs * self._spite - CAUTION * lost)
        if points < CAPTURE_POINTS:
            return exchange
        return exchange + prize.gain(ours) + self._onward[system]

    def keys_in_time(self, system: str) -> list[str]:
        """Those that ships which are there after this move can still take for the next count."""
        moves = self.chart.spare_moves
        return [key for key in self.at_the_count if self.lanes_to_keys[key].get(system, moves + 1) <= moves]
