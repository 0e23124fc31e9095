"""A battle's objectives, checked against what it holds."""

from collections.abc import Iterable

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.battle.referee.lookup import Named
from bot.model.battle import Battle
from bot.model.board import Board, Objective
from bot.model.ship import Ship

# For each goal, the key that it needs and those that it has no use for.
_KEYS = {"reach": ("zone", ()), "destroy": ("ship", ("zone", "within")), "hold": ("side", ("within", "ship"))}


def check_objective(battle: Battle, objective: Objective, other_sides: Iterable[str] = ()) -> Objective:
    """The objective to add, with ids for sides and names as the battle spells them. `other_sides` may yet deploy."""
    board, goal = battle.board, objective.goal
    needed, useless = _KEYS[goal]
    if getattr(objective, needed) is None:
        raise Illegal("objective_needs", goal=goal, key=needed)
    if key := next((key for key in useless if getattr(objective, key) is not None), None):
        raise Illegal("objective_takes_no", goal=goal, key=key)
    if goal == "hold" and not board.settings.last_turn:
        raise Illegal("objective_needs_last_turn")
    ids = dict.fromkeys((*other_sides, *battle.forces, *(zone.side for zone in board.zones if zone.side)))
    sides = {fold(board.name_of(side)): side for side in ids}
    if fold(objective.side) not in sides:
        raise Illegal("objective_unknown", key="side", typed=objective.side, names=board.names_of(ids))
    objective = objective.model_copy(update={"side": sides[fold(objective.side)]})
    if objective.zone:
        if (zone := board.zone_meant(objective.zone)) is None:
            raise Illegal("objective_unknown", key="zone", typed=objective.zone, names=[z.name for z in board.zones])
        objective.zone = zone.name
    if objective.ship:
        side, slash, name = objective.ship.partition("/")
        objective.ship = f"{sides[fold(side)]}/{name}" if slash and fold(side) in sides else objective.ship
        ship = _only_ship(battle, objective, objective.ship)
        objective.ship = as_typed(objective.ship, ship, ship.name)
    return objective


def with_names(board: Board, objective: Objective) -> Objective:
    """As a person would type it."""
    ship = objective.ship and board.ship_called(objective.ship)
    return objective.model_copy(update={"side": board.name_of(objective.side), "ship": ship})


def unattainable(battle: Battle) -> dict[int, Illegal]:
    """By number, the objectives that could not be set now, as what they name has gone."""
    faults = {}
    for number, objective in enumerate(battle.board.objectives, 1):
        try:
            check_objective(battle, with_names(battle.board, objective), [objective.side])
        except Illegal as why:
            faults[number] = why
    return faults


def is_about(objective: Objective, ship: Named) -> bool:
    """Whether its `ship` can mean this one: one of the side's own for `reach`, and an enemy's for `destroy`."""
    return (ship.side == objective.side) == (objective.goal == "reach") and _is_called(ship, objective.ship)


def ships_named(battle: Battle, objective: Objective) -> list[Ship]:
    return [ship for ship in _meant(battle, objective) if ship.id not in battle.withdrawn]


def _meant(battle: Battle, objective: Objective) -> list[Ship]:
    """A ship that the scenario made comes first, so that no other side can deploy a namesake to stand for it."""
    named = [ship for ship in (*battle.ships, *battle.withdrawn.values()) if is_about(objective, ship)]
    return [ship for ship in named if ship.id in battle.forces[ship.side].from_scenario] or named


def naming(battle: Battle, ship: Named) -> list[Objective]:
    """The objectives that mean this ship. A referee may have taken it off the table, and put it back."""
    if battle.scenario:  # The objectives of a draft mean the scenario's ships, which have not been made yet.
        return []
    named = [(one, _meant(battle, one)) for one in battle.board.objectives if is_about(one, ship)]
    may_return = battle.board.policy.has_referee
    return [one for one, meant in named if ship.id in [other.id for other in meant] or (may_return and not meant)]


def as_typed(typed: str, ship: Named, name: str) -> str:
    """The name, after the ship's side only if that was typed."""
    return name if fold(typed) == fold(ship.name) else f"{ship.side}/{name}"


def _is_called(ship: Named, name: str | None) -> bool:
    return name is not None and fold(name) in (fold(ship.name), fold(f"{ship.side}/{ship.name}"))


def _only_ship(battle: Battle, objective: Objective, typed: str) -> Ship:
    board, afloat = battle.board, [ship for ship in battle.ships if not ship.destroyed]
    ships = [ship for ship in afloat if is_about(objective, ship)]
    if len(ships) > 1:
        raise Illegal("objective_which_ship", names=[f"{board.name_of(ship.side)}/{ship.name}" for ship in ships])
    if ships:
        return ships[0]
    shown = board.ship_called(typed)
    if any(_is_called(ship, typed) for ship in afloat):
        raise Illegal("objective_wrong_ship", goal=objective.goal, ship=shown, side=board.name_of(objective.side))
    raise Illegal("objective_unknown", key="ship", typed=shown, names=[ship.name for ship in afloat])
