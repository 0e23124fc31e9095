"""The terms of a battle: who takes part, its settings, its zones and its objectives."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_names, split_names
from bot.engine.battle import deadlines, declared_fire
from bot.engine.battle.events import CallForReferee, ShipsLeft
from bot.engine.battle.leaving import take_off
from bot.engine.battle.referee.objectives import check_objective, ships_named
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.turn import close_soon, judge_again
from bot.model.actions.battles import ChangeBattle, Reseat, SetObjective, SetZone
from bot.model.battle import Battle
from bot.model.board import Board, Objective, Zone
from bot.model.events import Announcement, BattleNotice
from bot.model.force import Force
from bot.model.settings import Terms
from bot.model.ship import Ship
from bot.picture.deployment import astray, require_hulls, worth
from bot.rules.space import nearest_point

BASE_DISTANCE, BASE_RADIUS = 45, 12  # MU
_BASE_BEARINGS = (270, 90, 0, 180, 315, 135, 45, 225)  # degrees, so that the first two face each other


class Losses(NamedTuple):
    """What a change to a battle costs the sides. With no referee, what it may cost them."""

    datalinks: bool
    moves: bool  # those that are ordered, and any course or facing that only vector movement allows
    left_out: list[str]  # the names of the sides whose ships leave the table


class Changed(NamedTuple):
    board: Board
    losses: Losses


def entrants_of(board: Board, typed: str) -> list[str]:
    if fold(typed) == "all" and "all" not in map(fold, board.names.values()):
        return []
    named = {board.side_called(name) for name in split_names(typed, board.names.values())}
    return [side for side in board.names if side in named]


def terms_notice(board: Board) -> Announcement:
    most = f"up to {board.points} points" if board.points else "any ships"
    sides = ", ".join(board.names_of(board.entrants)) or "every side"
    return Announcement(f"{board.name} is for {sides}. Each may deploy {most}.", board=board)


def change(table: Table, action: ChangeBattle) -> Changed:
    losses = _losses(table.battle, action)
    _amend(table, action.terms)
    _change_settings(table, action.settings)
    return Changed(table.battle.board, losses)


def _losses(battle: Battle, action: ChangeBattle) -> Losses:
    board, terms, is_blind = battle.board, action.terms, not battle.board.policy.has_referee
    linked = is_blind or any(force.nets for force in battle.forces.values())
    moving = is_blind or any(
        ship.orders.move or ship.motion.course != ship.bow for ship in battle.ships if not ship.destroyed
    )
    entrants = entrants_of(board, terms.sides) if terms.sides and not is_blind else []
    return Losses(
        linked and board.rules == "pool" and terms.rules == "signature",
        moving and action.settings.get("movement") not in (None, board.settings.movement),
        board.names_of(s for s, force in battle.forces.items() if entrants and s not in entrants and force.afloat),
    )


def _amend(table: Table, terms: Terms) -> None:
    battle, board = table.battle, table.battle.board
    rules = terms.rules if terms.rules != board.rules else None
    if board.status == "running" and (rules or terms.points is not None):
        raise Illegal("only_before_the_start", battle=board.name, refereed=board.policy.has_referee)
    if terms.name and terms.name != board.name:
        table.emit(Announcement(f"{board.name} is now called {terms.name}.", board=board))
        board.name = terms.name
    if rules:
        board.rules = rules
        for force, tracks in zip(battle.forces.values(), battle.tracks.values(), strict=True):
            force.nets, force.filed, tracks.queued_grants = [], [], []
            nets.refill(board, force)
        table.emit(BattleNotice("settings", board, settings={"rules": rules}))
    before = board.entrants, board.points
    board.entrants = board.entrants if terms.sides is None else entrants_of(board, terms.sides)
    board.points = board.points if terms.points is None else terms.points or None
    require_entrants(board)
    if (board.entrants, board.points) != before:
        table.emit(terms_notice(board))
        _hold_to_terms(table)


def require_entrants(board: Board) -> None:
    if fighting := [side for side in board.sides if not board.admits(side)]:
        raise Illegal("side_is_fighting", sides=board.names_of(fighting))
    if given := [side for side in board.given if not board.admits(side)]:
        raise Illegal("scenario_side_left_out", sides=board.names_of(given))
    if board.private and not board.entrants:
        raise Illegal("private_needs_sides")


def lay_bases(board: Board) -> None:
    """With no referee each side deploys in a zone of its own, so one that has none is given a base."""
    if board.policy.has_referee or board.status != "setup":
        return
    board.zones = [zone for zone in board.zones if zone.name not in board.bases]
    housed, board.bases = {*board.given, *(zone.side for zone in board.zones)}, []
    for side, bearing in zip(filter(board.admits, board.names), _BASE_BEARINGS, strict=False):
        if side not in housed:
            name, taken = f"{board.name_of(side)} base", {fold(zone.name) for zone in board.zones}
            board.bases.append(next(free_names(name, taken)) if fold(name) in taken else name)
            x, y = (round(BASE_DISTANCE * along(math.radians(bearing))) for along in (math.sin, math.cos))
            board.zones.append(Zone(name=board.bases[-1], x=x, y=y, radius=BASE_RADIUS, side=side))


def _hold_to_terms(table: Table) -> None:
    """Before the start, sends back the ships of a side that takes no part, and with no referee any out of bounds."""
    battle, board = table.battle, table.battle.board
    lay_bases(board)
    for side, force in battle.forces.items() if board.status == "setup" else ():
        ships = [] if board.admits(side) else list(force.ships)
        if not board.policy.has_referee and not ships:
            ships = force.ships if is_over_points(board, force) else astray(picture_of(battle, side))
            ships = [ship for ship in ships if ship.id not in force.from_scenario]
        for ship in ships:
            take_off(battle, ship)
        if ships:
            table.emit(ShipsLeft([ship.out_of_battle() for ship in ships], fought=False))
            names = ", ".join(ship.name for ship in ships)
            news = f"The terms of {board.name} have changed, and these are off its table: {names}."
            table.emit(Announcement(news, side))


def require_allowed_settings(board: Board) -> None:
    policy = board.policy
    wrong = [(key, value) for key, value in policy.fixed_settings.items() if getattr(board.settings, key) != value]
    if wrong or (policy.last_turn and not board.settings.last_turn):
        raise Illegal("setting_is_fixed", fixed=wrong)
    if policy.early_end_is_drawn and board.out_of_time:
        raise Illegal("last_turn_has_passed", turn=board.turn)


def is_over_points(board: Board, force: Force) -> bool:
    return board.points is not None and worth(force.afloat) > board.points


def _change_settings(table: Table, settings: Mapping[str, Any]) -> None:
    battle, board = table.battle, table.battle.board
    changed = {key: value for key, value in settings.items() if value != getattr(board.settings, key)}
    if not changed:
        return
    board.settings = board.settings.model_copy(update=changed)
    require_allowed_settings(board)  # first, as the other refusals tell of secrets
    if "combat" in changed and (
        declared_fire.declared(battle) or any(_has_fight_orders(ship) for ship in battle.ships)
    ):
        raise Illegal("fire_is_filed")
    if "last_turn" in changed and not changed["last_turn"] and any(one.goal == "hold" for one in board.objectives):
        raise Illegal("last_turn_is_an_objective")
    require_hulls(board, battle.ships)
    if not board.sealed and (withheld := declared_fire.report(battle)):
        table.emit(CallForReferee("fire", battle, withheld))
    if "movement" in changed:
        for ship in battle.ships:
            ship.motion.course, ship.motion.facing = float(nearest_point(ship.motion.course)), None
            ship.orders.move = None
    table.emit(BattleNotice("settings", board, settings=changed))
    judge_again(table)
    close_soon(table)


def _has_fight_orders(ship: Ship) -> bool:
    return bool(ship.orders.fire or ship.orders.launches)


def set_zone(table: Table, action: SetZone) -> Board:
    board, zone = table.battle.board, None
    if action.fields is not None:
        side = action.fields.get("side")
        zone = Zone.model_validate(action.fields | {"side": side and board.side_called(side)})
    old = board.zone(action.name)
    others = [other for other in board.zones if other is not old]
    named = zone or old
    if named is None:
        raise Illegal("no_such_zone", typed=action.name, names=[other.name for other in others])
    if board.zone(named.name) not in (None, old):
        raise Illegal("zone_name_taken", name=named.name)
    if zone and len(others) - len(board.bases) >= limits.ZONES:
        raise Illegal("too_many_zones")
    if old:
        _follow_zone(table.battle, old, zone)
        board.bases = [name for name in board.bases if name != old.name]
    board.zones = [*others, zone] if zone else others
    if board.status == "running":
        table.emit(BattleNotice("zone", board, name=(old or named).name))
    _hold_to_terms(table)
    return board


def _follow_zone(battle: Battle, old: Zone, new: Zone | None) -> None:
    """Objectives and written orders go with it. Orders toward one that is removed keep its point."""
    for objective in (one for one in battle.board.objectives if fold(one.zone or "") == fold(old.name)):
        if new is None:
            raise Illegal("zone_is_an_objective", zone=old.name)
        objective.zone = new.name
    for orders in (one for ship in battle.ships for one in (ship.orders.written, ship.orders.interrupted)):
        if orders and fold(orders.toward) == fold(old.name):
            orders.toward, orders.goal = (new.name, (new.x, new.y)) if new else ("", orders.goal)


def set_objective(table: Table, action: SetObjective) -> Board:
    battle, board = table.battle, table.battle.board
    if action.remove is not None:
        if not 1 <= action.remove <= len(board.objectives):
            raise Illegal("no_such_objective", number=action.remove)
        _keep_objectives(battle, [index for index in range(len(board.objectives)) if index != action.remove - 1])
    if action.add:
        objective = check_objective(battle if board.policy.has_referee else in_public(battle), action.add, board.names)
        if objective in board.objectives:
            raise Illegal("objective_exists", number=board.objectives.index(objective) + 1)
        if len(board.objectives) >= limits.OBJECTIVES:
            raise Illegal("too_many_objectives")
        board.objectives.append(objective)
        board.bases = [name for name in board.bases if name != objective.zone]  # so that it stays where it is
    if board.status == "running":
        table.emit(BattleNotice("objectives", board))
    judge_again(table)
    return board


def _keep_objectives(battle: Battle, kept: Sequence[int]) -> None:
    battle.met = {kept.index(index): turn for index, turn in battle.met.items() if index in kept}
    battle.board.objectives = [battle.board.objectives[index] for index in kept]


def in_public(battle: Battle) -> Battle:
    """With only the ships of its scenario, and nothing of what has become of them."""
    public = Battle(battle.board)
    for ship in (*battle.ships, *battle.withdrawn.values()):
        if ship.id in battle.forces[ship.side].from_scenario:
            public.force(ship.side).ships.append(Ship(ship.id, ship.side, ship.name, ship.kind, ship.design))
    for entry in battle.scenario.ships if battle.scenario else ():
        public.force(entry.fields["side"]).ships.append(Ship.from_fields(**entry.fields))
    for force in public.forces.values():
        force.ships.sort(key=lambda ship: ship.name)
    return public


def reseat(table: Table, action: Reseat) -> None:
    battle, board = table.battle, table.battle.board
    for side in board.names.keys() - action.names.keys():
        drop_side(battle, side)
    renamed = {board.name_of(side): name for side, name in action.names.items()}
    for contact in (one for force in battle.forces.values() for one in force.contacts.values() if "side" in one.facts):
        contact.facts["side"] = renamed.get(contact.facts["side"], contact.facts["side"])
    was_waiting = bool(board.not_ready)
    board.names, board.kind = dict(action.names), action.policy
    board.computers = [side for side in board.sides if side in action.computers]
    if not board.policy.has_referee:
        _hold_to_terms(table)
    deadlines.keep_usual(table)
    if was_waiting:
        close_soon(table)


def drop_side(battle: Battle, side: str) -> None:
    """Forgets a side that has been removed from the campaign before it fought."""
    board = battle.board
    board.zones = [zone for zone in board.zones if zone.side != side]
    board.entrants = [other for other in board.entrants if other != side]
    battle.adjustments = [one for one in battle.adjustments if one.side != side]

    def outlives_it(one: Objective) -> bool:
        owners = {ship.side for ship in ships_named(battle, one)} or {(one.ship or "").rpartition("/")[0]}
        return one.side != side and owners != {side}

    _keep_objectives(battle, [index for index, one in enumerate(board.objectives) if outlives_it(one)])
    battle.forces.pop(side, None)
    battle.tracks.pop(side, None)
