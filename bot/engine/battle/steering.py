"""Keeps each ship's move in step with its goal, until the goal is reached or lost."""

from collections.abc import Iterable

from bot.model.ship import Ship
from bot.model.ship_parts import EndedGoal, Goal
from bot.picture import formations, goals
from bot.picture.picture import Picture


def steer(picture: Picture) -> None:
    """Plots every goal afresh, so that the moves do not depend on the sequence in which the goals were given."""
    if not (standing := goals.standing(picture)):
        return
    for ship in (ship for ships in standing.values() for ship in ships):
        ship.orders.move = None
    # A ship that follows a friend needs that friend's move, so those goals are plotted last.
    for goal, ships in sorted(standing.items(), key=lambda pair: bool(pair[0].ship)):
        if goals.is_lost(picture, goal):
            _end(ships, EndedGoal(goal, "lost"))
            continue
        steering = [ship for ship in ships if goals.can_steer(picture, ship)]
        moves = formations.moves_for(picture, steering, goal)
        for ship in steering:
            ship.orders.move = moves[ship.id]


def end_reached_goals(picture: Picture) -> None:
    """Ships that arrive at a place go on to stop, so that they do not drift through it."""
    for ship in picture.force.afloat:
        ship.orders.ended_goal = None
    for goal, ships in goals.standing(picture).items():
        then = Goal("stop") if goal.kind == "toward" else None
        _end(formations.arrived(picture, ships, goal), EndedGoal(goal, "reached"), then)


def _end(ships: Iterable[Ship], ended: EndedGoal, then: Goal | None = None) -> None:
    for ship in ships:
        ship.orders.goal, ship.orders.ended_goal = then, ended
