"""A battle's objectives, checked against what it holds."""

from collections.abc import Iterable

from bot import limits
from bot.errors import Illegal
from bot.model.battle import Battle
from bot.model.board import Objective
from bot.model.ship import Ship
from bot.names import fold

# For each goal, the key that it needs and those that it has no use for.
_KEYS = {"reach": ("zone", ()), "destroy": ("ship", ("zone", "within")), "hold": ("side", ("zone", "within", "ship"))}


def check_objective(battle: Battle, objective: Objective, other_sides: Iterable[str] = ()) -> Objective:
    """The objective to add, with its names as the battle spells them. `other_sides` may yet deploy."""
    board, goal = battle.board, objective.goal
    needed, useless = _KEYS[goal]
    if len(board.objectives) >= limits.OBJECTIVES and objective not in board.objectives:
        raise Illegal("too_many_objectives")
    if getattr(objective, needed) is None:
        raise Illegal("objective_needs", goal=goal, key=needed)
    if key := next((key for key in useless if getattr(objective, key) is not None), None):
        raise Illegal("objective_takes_no", goal=goal, key=key)
    if goal == "hold" and not board.settings.last_turn:
        raise Illegal("objective_needs_last_turn")
    sides = {fold(side): side for side in (*other_sides, *battle.forces, *(z.side for z in board.zones if z.side))}
    if fold(objective.side) not in sides:
        raise Illegal("objective_unknown", key="side", typed=objective.side, names=list(sides.values()))
    objective = objective.model_copy(update={"side": sides[fold(objective.side)]})
    if objective.zone:
        if (zone := board.zone_meant(objective.zone)) is None:
            raise Illegal("objective_unknown", key="zone", typed=objective.zone, names=[z.name for z in board.zones])
        objective.zone = zone.name
    if objective.ship:
        objective.ship = _ship_name(battle, objective, objective.ship)
    return objective


def ships_named(battle: Battle, objective: Objective) -> list[Ship]:
    """Those that its `ship` can mean: the side's own for `reach`, and an enemy's for `destroy`."""
    own = objective.goal == "reach"
    return [ship for ship in _called(battle, objective.ship or "") if (ship.side == objective.side) == own]


def _called(battle: Battle, name: str) -> list[Ship]:
    wanted = fold(name)
    return [ship for ship in battle.ships if wanted in (fold(ship.name), fold(f"{ship.side}/{ship.name}"))]


def _ship_name(battle: Battle, objective: Objective, typed: str) -> str:
    """Its name, after its side only if that was typed."""
    ships = [ship for ship in ships_named(battle, objective) if not ship.destroyed]
    if len(ships) > 1:
        raise Illegal("objective_which_ship", names=[f"{ship.side}/{ship.name}" for ship in ships])
    if ships:
        return ships[0].name if fold(typed) == fold(ships[0].name) else f"{ships[0].side}/{ships[0].name}"
    if any(not ship.destroyed for ship in _called(battle, typed)):
        raise Illegal("objective_wrong_ship", goal=objective.goal, ship=typed, side=objective.side)
    raise Illegal("objective_unknown", key="ship", typed=typed, names=[s.name for s in battle.ships if not s.destroyed])
