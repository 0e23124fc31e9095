"""Whether a battle is decided, who has won it, and the score."""

from collections import Counter

from bot.engine.battle.referee.objectives import ships_named
from bot.model.battle import Battle
from bot.model.board import Board, Objective, Outcome
from bot.rules.combat.score import share
from bot.rules.space import distance_to_segment, range_between
from bot.rules.war import meetings


def is_judged(board: Board) -> bool:
    """A battle that the referee settles has a result only if it has been given a way to end."""
    return len(board.sides) > 1 and bool(board.rolled or board.objectives or board.settings.last_turn or board.conceded)


def judge(battle: Battle) -> None:
    """Brings `out` and `decided` up to date."""
    board = battle.board
    battle.note_who_is_out()
    for index, objective in enumerate(board.objectives):
        if _is_met(battle, objective):
            battle.met.setdefault(index, board.turn)
        elif objective.goal != "reach":  # the referee may bring a ship back, or add turns
            battle.met.pop(index, None)
    standing = len(board.sides) - len(board.out)
    board.decided = is_judged(board) and (standing < 2 or bool(battle.met) or board.out_of_time)


def _is_met(battle: Battle, objective: Objective) -> bool:
    board = battle.board
    if objective.side not in board.sides or objective.side in board.conceded:
        return False
    if objective.goal == "hold" and not board.out_of_time:
        return False
    ships = ships_named(battle, objective) if objective.ship else [ship for ship in battle.ships if ship.kind == "ship"]
    if objective.goal == "destroy":
        return any(ship.destroyed and ship.side != objective.side for ship in ships)
    if (zone := board.zone(objective.zone or "")) is None:
        return objective.goal == "hold" and objective.side not in board.out
    within = zone.radius if objective.within is None else objective.within
    if objective.goal == "hold":
        inside = {ship.side for ship in ships if not ship.destroyed and round(range_between(ship, zone), 2) <= within}
        return inside - set(board.conceded) == {objective.side}
    moved = (ship for ship in ships if ship.side == objective.side and ship.trail and not ship.destroyed)
    # Passing through counts, or a fast ship could never reach a small zone.
    return any(round(distance_to_segment(zone.x, zone.y, s.trail[-1], (s.x, s.y)), 2) <= within for s in moved)


def scores(battle: Battle) -> dict[str, int]:
    board = battle.board
    points = Counter(dict.fromkeys(board.sides, 0))
    for ship in (*battle.ships, *battle.withdrawn.values()):
        enemies = [side for side in board.sides if side != ship.side]
        if ship.kind == "ship" and enemies:
            given_up = (
                ship.design.value * share(ship, ship.id in battle.withdrawn or ship.side in board.conceded) // 100
            )
            done = battle.damage_by.get(ship.id, {})
            most = max(done.get(side, 0) for side in enemies)
            level = [side for side in enemies if done.get(side, 0) == most]
            takers = [side for side in level if most or side not in board.conceded] or level
            points.update(dict.fromkeys(takers, given_up // len(takers)))
    return dict(points)


def count_zone(battle: Battle) -> None:
    """In a meeting, adds the closing turn's points in the planet's zone to the tally."""
    if battle.board.system is None or battle.board.turn < meetings.FIRST_COUNTED:
        return
    for force in (force for force in battle.forces.values() if not force.has_yielded):
        inside = (ship for ship in force.afloat if range_between(ship, meetings.PLANET) <= meetings.PLANET.radius)
        points = sum(meetings.weight(ship) for ship in inside if ship.kind == "ship")
        battle.tally[force.side] = battle.tally.get(force.side, 0) + points


def _holder(battle: Battle) -> Outcome:
    """Of a meeting's system. A side that has conceded loses a tie, and otherwise the first in precedence wins it."""
    standing = [side for side in battle.precedence if side not in battle.board.out]
    best = max(
        standing, key=lambda side: (battle.tally.get(side, 0), not battle.forces[side].has_yielded), default=None
    )
    return Outcome(best, "zone" if len(standing) > 1 else "last_side", {})


def outcome(battle: Battle) -> Outcome:
    """As things stand."""
    if battle.board.system is not None:
        return _holder(battle)
    board, points = battle.board, scores(battle)
    standing = [side for side in board.sides if side not in board.out]
    if battle.met:
        order = {index: (turn, board.objectives[index].goal == "hold") for index, turn in battle.met.items()}
        first = sorted(index for index, when in order.items() if when == min(order.values()))
        winners = {board.objectives[index].side for index in first}
        return Outcome(winners.pop() if len(winners) == 1 else None, "objective", points, first)
    if len(standing) < 2:
        return Outcome(standing[0] if standing else None, "last_side", points)
    best = [side for side in standing if points[side] == max(points[other] for other in standing)]
    return Outcome(best[0] if len(best) == 1 else None, "score", points)
