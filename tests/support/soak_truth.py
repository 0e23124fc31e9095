"""What really happened in a battle, gathered from its states and rolls, and never from what a side was told."""

import math
import re
from collections import Counter

from bot.model.documents import BATTLE
from bot.model.results import RANK


def distance(one, other):
    return math.hypot(one.x - other.x, one.y - other.y)


def bears(origin, target, clock):
    """On the line between two points of the clock, either will do; and on one spot, any."""
    angle = math.degrees(math.atan2(target.x - origin.x, target.y - origin.y))
    return abs((angle - 30 * clock + 180) % 360 - 180) <= 15.001 + math.degrees(
        0.01 / (distance(origin, target) or 1e-9)
    )


def passed_within(ship, earlier, x, y):
    """How near its last move came to a point."""
    start, move = complex(earlier.x - x, earlier.y - y), complex(ship.x - earlier.x, ship.y - earlier.y)
    return abs(start + move * min(1, max(0, -(start / move).real))) if move else abs(start)


class Truth:
    def __init__(self):
        self.battle = None  # the live one
        self.closed = {}  # by turn, the battle as it closed
        self.rolls = {}  # by turn, those that opened it and those made in it
        self.latest = []  # the rolls of the last opening or scan
        self.forecasts = {}  # by ship, what a reply has said of its next move

    def note_closing(self, battle):
        self.closed[battle.board.turn] = BATTLE.validate_json(BATTLE.dump_json(battle))
        self.rolls[battle.board.turn + 1] = []

    @property
    def turn(self):
        return self.battle.board.turn

    def at(self, turn):
        return self.battle if turn == self.turn else self.closed[turn]

    def fight(self, turn):
        return [roll for roll in self.rolls[turn] if roll.fight]

    def attacks(self, turn):
        return [roll for roll in self.fight(turn) if roll.kind in ("fire", "strike", "dogfight")]

    def objects(self, turn):
        """By id, with those that have gone as it opened, as they were last seen."""
        battle, earlier = self.at(turn), self.closed[turn - 1]
        rolled = {ship.id: ship for roll in self.fight(turn) for ship in (roll.source, roll.target) if ship}
        return earlier.by_id() | rolled | battle.departed | battle.by_id()

    def best_result(self, side, target, turn):
        results = [r.result for r in self.rolls[turn] if r.side == side and r.target and r.target.id == target]
        return max(results, key=RANK.get, default="nothing")

    def standing(self):
        ships = [ship for ship in self.battle.ships if ship.kind == "ship" and not ship.destroyed]
        return {ship.side for ship in ships} - set(self.battle.board.conceded)

    def scores(self):
        board, now = self.battle.board, self.battle.by_id()
        attacks = [roll for turn in range(1, self.turn + 1) for roll in self.attacks(turn) if roll.target]
        points = dict.fromkeys(board.sides, 0)
        for ship in (ship for ship in self.closed[0].ships if ship.kind == "ship"):
            done = Counter({side: 0 for side in board.sides if side != ship.side})
            for roll in attacks:
                if roll.target.id == ship.id and roll.side in done:
                    done[roll.side] += roll.total
            takers = [side for side in done if done[side] == max(done.values())]
            quarters = 4 if ship.id not in now or ship.side in board.conceded else _quarters_lost(now[ship.id])
            value = 3 * ship.design.mass if ship.design.points is None else ship.design.points
            for side in takers:
                points[side] += value * quarters // 4 // len(takers)
        return points

    def _is_met(self, objective, turn):
        battle = self.at(turn)
        named = [ship for ship in battle.ships if ship.kind == "ship" and objective.ship in (None, ship.name)]
        zone, is_over = battle.board.zone(objective.zone or ""), turn > battle.board.settings.last_turn
        if objective.goal == "hold" and zone:
            inside = {ship.side for ship in named if not ship.destroyed and distance(ship, zone) <= zone.radius + 0.005}
            return is_over and inside & self.standing() == {objective.side}
        if objective.goal == "hold":
            return is_over and objective.side in self.standing()
        if objective.goal == "destroy":
            return any(ship.destroyed for ship in named)
        earlier = self.closed[turn - 1].by_id()
        own = [ship for ship in named if ship.side == objective.side and not ship.destroyed and turn > 1]
        return any(passed_within(ship, earlier[ship.id], zone.x, zone.y) <= zone.radius + 0.005 for ship in own)

    def result(self):
        """The winners and how they won, or None if the battle goes on. Two winners or none are a draw."""
        board, standing = self.battle.board, self.standing()
        met = [one for one in board.objectives if one.side not in board.conceded and self._is_met(one, self.turn)]
        if met:
            return {one.side for one in [one for one in met if one.goal != "hold"] or met}, "by its objective"
        if len(standing) < 2:
            return standing, "as the last side left"
        if self.turn <= board.settings.last_turn:
            return None
        points = self.scores()
        return {side for side in standing if points[side] == max(map(points.get, standing))}, "on points"

    def is_the_result(self, text):
        winners, how = self.result()
        verdict = f"{min(winners)} wins, {how}." if len(winners) == 1 else "It is a draw."
        scores = {side: int(points) for side, points in re.findall(r"(\w+) (\d+)", text.partition("Score:")[2])}
        return verdict in text.replace("**", "") and scores == self.scores()


def _quarters_lost(ship):
    if ship.destroyed:
        return 4
    systems = ship.design.systems
    controls = [one for one in systems if one.kind == "fire_control"]
    guns = [one for one in systems if one.type.kind and not one.type.one_shot and one.type.method != "salvo"]
    disarmed = any(fitted and not any(ship.works(one.id) for one in fitted) for fitted in (controls, guns))
    if ship.condition.rows_lost >= 2 or disarmed or (ship.design.thrust and not ship.usable_thrust):
        return 2
    return int(ship.condition.hull_lost > 0)
