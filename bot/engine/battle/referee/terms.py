"""The terms of a battle: who takes part, its settings, its zones and its objectives."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names
from bot.engine.battle import declared_fire
from bot.engine.battle.referee.objectives import check_objective
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import picture_of
from bot.engine.battle.turn import close_if_ready, judge_again
from bot.engine.campaign import placing, unrefereed
from bot.engine.campaign.world import World
from bot.engine.events import CallForReferee
from bot.model.battle import Battle
from bot.model.board import Board, Objective, Zone
from bot.model.campaign import Campaign
from bot.model.events import Announcement, BattleNotice
from bot.model.force import Force
from bot.model.settings import Terms
from bot.model.ship import Ship
from bot.picture.deployment import astray, require_hulls, worth
from bot.rules.space import nearest_point


def entrants_of(campaign: Campaign, typed: str) -> list[str]:
    if fold(typed) == "all" and not campaign.find_side(typed):
        return []
    named = {campaign.side(name).name for name in split_names(typed, (side.name for side in campaign.sides))}
    return [side.name for side in campaign.sides if side.name in named]


def announce_terms(world: World, board: Board) -> None:
    most = f"up to {board.points} points" if board.points else "any ships"
    world.emit(
        Announcement(f"{board.name} is for {', '.join(board.entrants) or 'every side'}. Each may deploy {most}.")
    )


def amend(world: World, battle: Battle, terms: Terms) -> None:
    """A side that is left out gets its ships back."""
    board, campaign = battle.board, world.campaign
    rules = terms.rules if terms.rules != board.rules else None
    if board.status == "running" and (rules or terms.points is not None):
        raise Illegal("only_before_the_start", battle=board.name)
    if terms.name and terms.name != board.name:
        if campaign.find_battle(terms.name) not in (None, campaign.entry(board.number)):
            raise Illegal("battle_name_taken", name=terms.name)
        world.emit(Announcement(f"{board.name} is now called {terms.name}."))
        board.name = campaign.entry(board.number).name = terms.name
    if rules:
        board.rules = rules
        for force, tracks in zip(battle.forces.values(), battle.tracks.values(), strict=True):
            force.nets, force.filed, tracks.queued_grants = [], [], []
            nets.refill(force)
        world.emit(BattleNotice("settings", board, settings={"rules": rules}))
    before = board.entrants, board.points
    board.entrants = board.entrants if terms.sides is None else entrants_of(campaign, terms.sides)
    board.points = board.points if terms.points is None else terms.points or None
    if fighting := [side for side in board.sides if not board.admits(side)]:
        raise Illegal("side_is_fighting", sides=fighting)
    if (board.entrants, board.points) != before:
        announce_terms(world, board)
        _send_back(world, battle)


def _send_back(world: World, battle: Battle) -> None:
    """Recalls the ships of a side that takes no part; and, with no referee to judge, any that break the terms."""
    board = battle.board
    for side, force in battle.forces.items() if board.status == "setup" else ():
        ships = [] if board.admits(side) else list(force.ships)
        if not board.refereed and not ships:
            ships = force.ships if is_over_points(board, force) else astray(picture_of(battle, side))
            ships = [ship for ship in ships if ship.id not in force.from_scenario]
        _release(world, battle, ships)
        if ships:
            names = ", ".join(ship.name for ship in ships)
            world.emit(
                Announcement(f"The terms of {board.name} have changed, and these are off its table: {names}.", side)
            )


def is_over_points(board: Board, force: Force) -> bool:
    return board.points is not None and worth(force.afloat) > board.points


def _release(world: World, battle: Battle, ships: Sequence[Ship]) -> None:
    """Before the start. With no referee, a scenario's ships go with their battle, or anyone could have ships free."""
    entry = world.campaign.entry(battle.board.number)
    for ship in ships:
        placing.recall(world, battle, ship)
        if not battle.board.refereed and ship.id in battle.forces[ship.side].from_scenario:
            placing.strike_off(world, ship)
            entry.placed = [name for name in entry.placed if name != f"{ship.side}/{ship.name}"]


def change_settings(world: World, battle: Battle, settings: Mapping[str, Any]) -> None:
    board = battle.board
    changed = {key: value for key, value in settings.items() if value != getattr(board.settings, key)}
    if not changed:
        return
    board.settings = board.settings.model_copy(update=changed)
    unrefereed.check_settings(board)  # first, as the other refusals tell of secrets
    if "combat" in changed and (
        declared_fire.declared(battle) or any(_has_fight_orders(ship) for ship in battle.ships)
    ):
        raise Illegal("fire_is_filed")
    if "last_turn" in changed and not changed["last_turn"] and any(one.goal == "hold" for one in board.objectives):
        raise Illegal("last_turn_is_an_objective")
    require_hulls(board, battle.ships)
    if not board.sealed and (withheld := declared_fire.report(battle)):
        world.emit(CallForReferee("fire", battle, withheld))
    if "movement" in changed:
        for ship in battle.ships:
            ship.motion.course, ship.motion.facing = float(nearest_point(ship.motion.course)), None
            ship.orders.move = None
    world.emit(BattleNotice("settings", board, settings=changed))
    judge_again(world, battle)
    close_if_ready(world, battle)


def _has_fight_orders(ship: Ship) -> bool:
    return bool(ship.orders.fire or ship.orders.launches)


def set_zone(world: World, battle: Battle, name: str, zone: Zone | None) -> None:
    """Adds or replaces the zone of that name or, given none, removes it."""
    board = battle.board
    old = board.zone(name)
    others = [other for other in board.zones if other is not old]
    named = zone or old
    if named is None:
        raise Illegal("no_such_zone", typed=name, names=[other.name for other in others])
    if board.zone(named.name) not in (None, old):
        raise Illegal("zone_name_taken", name=named.name)
    if zone and len(others) >= limits.ZONES:
        raise Illegal("too_many_zones")
    if old:
        _follow_zone(battle, old, zone)
    board.zones = [*others, zone] if zone else others
    if board.status == "running":
        world.emit(BattleNotice("zone", board, name=(old or named).name))
    _send_back(world, battle)


def _follow_zone(battle: Battle, old: Zone, new: Zone | None) -> None:
    """Objectives and written orders go with it. Orders toward one that is removed keep its point."""
    for objective in (one for one in battle.board.objectives if fold(one.zone or "") == fold(old.name)):
        if new is None:
            raise Illegal("zone_is_an_objective", zone=old.name)
        objective.zone = new.name
    for orders in (one for ship in battle.ships for one in (ship.orders.written, ship.orders.interrupted)):
        if orders and fold(orders.toward) == fold(old.name):
            orders.toward, orders.goal = (new.name, (new.x, new.y)) if new else ("", orders.goal)


def add_objective(world: World, battle: Battle, objective: Objective) -> None:
    objectives, sides = battle.board.objectives, (side.name for side in world.campaign.sides)
    objective = check_objective(battle if world.campaign.refereed else in_public(battle), objective, sides)
    if objective in objectives:
        raise Illegal("objective_exists", number=objectives.index(objective) + 1)
    if len(objectives) >= limits.OBJECTIVES:
        raise Illegal("too_many_objectives")
    objectives.append(objective)
    _objectives_changed(world, battle)


def in_public(battle: Battle) -> Battle:
    """With only the ships that its scenario placed, and nothing of what has become of them."""
    public = Battle(battle.board)
    for ship in (*battle.ships, *battle.withdrawn.values()):
        if ship.id in battle.forces[ship.side].from_scenario:
            public.force(ship.side).ships.append(Ship(ship.id, ship.side, ship.name, ship.kind, ship.design))
    for force in public.forces.values():
        force.ships.sort(key=lambda ship: ship.name)
    return public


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
