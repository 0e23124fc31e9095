"""A battle's life: create, set up, start, end."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot import limits
from bot.engine import fire
from bot.engine.combat import fighters
from bot.engine.events import CallForReferee
from bot.engine.referee import scenarios
from bot.engine.referee.lookup import find_battle, open_battle
from bot.engine.referee.objectives import check_objective
from bot.engine.sensors import rules_of
from bot.engine.turn import close_if_ready, judge_again, open_turns
from bot.engine.verdict import is_judged, outcome
from bot.engine.world import World, picture_of
from bot.errors import Illegal
from bot.model.battle import Battle
from bot.model.board import Board, Objective, Zone
from bot.model.campaign import BattleEntry
from bot.model.events import BattleNotice
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet
from bot.model.ship import Ship
from bot.names import fold
from bot.picture.deployment import require_hulls
from bot.rules import dice
from bot.rules.space import nearest_point


def create(
    world: World, name: str, rules: RuleSet | None, scenario: Scenario, *, is_example: bool = False
) -> tuple[Battle, list[scenarios.Difference]]:
    """The battle, and how the scenario differs from ships that the campaign has already."""
    campaign = world.campaign
    if campaign.find_battle(name):
        raise Illegal("battle_name_taken", name=name)
    if len(world.unfinished) >= limits.OPEN_BATTLES:
        raise Illegal("too_many_battles")
    rules = rules or scenario.rules or ("pool" if scenario.datalinks else "signature")
    battle = Battle(Board(len(campaign.battles) + 1, name, rules, scenario.settings, scenario.briefing))
    if scenario.seed is not None:
        battle.seed, battle.board.fixed_dice = dice.fixed_seed(scenario.seed), True
    world.battles[battle.board.number] = battle
    campaign.battles.append(BattleEntry(battle.board.number, name, "setup"))
    differences = scenarios.set_up(world, battle, scenario, may_change_ships=not is_example)
    world.emit(BattleNotice("created", battle.board))
    return battle, differences


def change_settings(world: World, name: str | None, settings: Mapping[str, Any]) -> Battle:
    battle = open_battle(world, name, "setup")
    board = battle.board
    changed = {key: value for key, value in settings.items() if value != getattr(board.settings, key)}
    if not changed:
        return battle
    if "combat" in changed and (fire.declared(battle) or any(_has_fight_orders(ship) for ship in battle.ships)):
        raise Illegal("fire_is_filed")
    board.settings = board.settings.model_copy(update=changed)
    require_hulls(board, battle.ships)
    if not board.sealed and (withheld := fire.report(battle)):
        world.emit(CallForReferee("fire", battle, withheld))
    if "movement" in changed:
        for ship in battle.ships:
            ship.motion.course, ship.motion.facing = float(nearest_point(ship.motion.course)), None
            ship.orders.move = None
    world.emit(BattleNotice("settings", board, settings=changed))
    judge_again(world, battle)
    close_if_ready(world, battle)
    return battle


def _has_fight_orders(ship: Ship) -> bool:
    return bool(ship.orders.fire or ship.orders.launches)


def set_zone(world: World, board: Board, name: str, zone: Zone | None) -> None:
    """Adds or replaces the zone of that name or, given none, removes it."""
    old = board.zone(name)
    others = [other for other in board.zones if other is not old]
    named = zone or old
    if named is None:
        raise Illegal("no_such_zone", typed=name, names=[other.name for other in others])
    if zone and len(others) >= limits.ZONES:
        raise Illegal("too_many_zones")
    if zone is None and any(fold(one.zone or "") == fold(name) for one in board.objectives):
        raise Illegal("zone_is_an_objective", zone=named.name)
    board.zones = [*others, zone] if zone else others
    if board.status == "running":
        world.emit(BattleNotice("zone", board, name=named.name))


def add_objective(world: World, battle: Battle, objective: Objective) -> None:
    battle.board.objectives.append(check_objective(battle, objective, (side.name for side in world.campaign.sides)))
    _objectives_changed(world, battle)


def remove_objective(world: World, battle: Battle, number: int) -> None:
    if not 1 <= number <= len(battle.board.objectives):
        raise Illegal("no_such_objective", number=number)
    del battle.board.objectives[number - 1]
    battle.met = {index - (index >= number): turn for index, turn in battle.met.items() if index != number - 1}
    _objectives_changed(world, battle)


def _objectives_changed(world: World, battle: Battle) -> None:
    if battle.board.status == "running":
        world.emit(BattleNotice("objectives", battle.board))
    judge_again(world, battle)


class Started(NamedTuple):
    """With what the referee should know."""

    battle: Battle
    unmanned: list[str]  # sides
    undetectable: list[Ship]
    in_reserve: dict[str, int]  # by side


def start(world: World, name: str | None) -> Started:
    battle = open_battle(world, name, "setup")
    board, ships = battle.board, [ship for ship in battle.ships if not ship.destroyed]
    if board.status == "running":
        raise Illegal("started_already", battle=board.name, turn=board.turn)
    if not ships:
        raise Illegal("no_ships_to_start")
    if len(ships) > limits.OBJECTS_AT_START:
        raise Illegal("too_many_to_start", count=len(ships))
    unordered = [ship for ship in ships if ship.kind == "ship" and not ship.orders.written]
    if unordered and board.settings.written_orders == "required":
        raise Illegal("orders_missing", ships=unordered)
    require_hulls(board, ships)
    battle.seed = battle.seed or dice.fresh_seed()
    board.seed_hash = dice.seed_hash(battle.seed)
    board.sides = [side.name for side in world.campaign.sides if any(ship.side == side.name for ship in ships)]
    open_turns(world, battle)
    seen = {
        ship.id
        for side in board.sides
        for ship in rules_of(board).could_detect(battle, side, [ship for ship in ships if ship.side != side])
    }
    return Started(
        battle,
        [side for side in board.sides if not world.campaign.side(side).players],
        [ship for ship in ships if ship.id not in seen],
        {side: sum(not ship.destroyed for ship in world.reserve(side).ships) for side in board.sides},
    )


def end(world: World, name: str | None) -> Battle:
    battle = open_battle(world, name)
    board = battle.board
    board.outcome = outcome(battle) if board.turn and is_judged(board) else None
    board.status, board.deadline = "ended", None
    for side in battle.forces:
        fighters.recover(picture_of(battle, side))
    for ship in battle.ships:
        if not ship.expendable:
            world.reserve(ship.side).ships.append(ship.out_of_battle())
    world.emit(BattleNotice("ended", battle.board))
    return battle


def to_reveal(world: World, name: str | None) -> Battle:
    battle = find_battle(world, name, "ended")
    if battle.board.status != "ended":
        raise Illegal("not_over", battle=battle.board.name)
    if not battle.board.turn:
        raise Illegal("never_started", battle=battle.board.name)
    return battle
