"""A battle's life: create, set up, start, end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names, tidy
from bot.engine.battle.combat import fighters
from bot.engine.battle.referee.objectives import unattainable
from bot.engine.battle.referee.terms import announce_terms, entrants_of, in_public, is_over_points
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.table import picture_of
from bot.engine.battle.turn import open_turns
from bot.engine.battle.verdict import is_judged, outcome
from bot.engine.campaign import placing, unrefereed
from bot.engine.campaign.lookup import all_ships, find_battle, open_battle
from bot.engine.campaign.people import ensure_side
from bot.engine.campaign.set_up import Difference, set_up
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import BattleEntry
from bot.model.events import Announcement, BattleNotice
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet, Terms
from bot.model.ship import Ship
from bot.picture.deployment import astray, require_hulls, worth
from bot.rules import dice
from bot.rules.refit import refit


def create(
    world: World,
    name: str,
    rules: RuleSet | None,
    scenario: Scenario,
    *,
    is_example: bool = False,
    sides: str | None = None,
    points: int | None = None,
) -> tuple[Battle, list[Difference]]:
    """The battle, and how the scenario differs from ships that the campaign has already."""
    campaign = world.campaign
    if campaign.find_battle(name):
        raise Illegal("battle_name_taken", name=name)
    if len(world.unfinished) >= limits.OPEN_BATTLES:
        raise Illegal("too_many_battles")
    rules = rules or scenario.rules or ("pool" if scenario.datalinks else "signature")
    if scenario.datalinks and rules != "pool":
        scenario = replace(scenario, datalinks=[])
    number = campaign.battles_made = max([campaign.battles_made, *(entry.number for entry in campaign.battles)]) + 1
    battle = Battle(Board(number, name, rules, scenario.settings, scenario.briefing))
    if scenario.seed is not None:
        battle.seed, battle.board.fixed_dice = dice.fixed_seed(scenario.seed), True
    world.battles[battle.board.number] = battle
    campaign.battles.append(BattleEntry(battle.board.number, name, "setup"))
    differences = set_up(world, battle, scenario, may_change_ships=not is_example)
    for side in split_names(sides, ()) if sides and not campaign.sides and fold(sides) != "all" else ():
        if len(side) > limits.SIDE_NAME or "/" in side or not tidy(side):
            raise Illegal("bad_side_name", name=side)
        ensure_side(campaign, side)
    battle.board.entrants, battle.board.points = entrants_of(campaign, sides or "all"), points or None
    if left_out := [side for side in battle.forces if not battle.board.admits(side)]:
        raise Illegal("scenario_side_left_out", sides=left_out)
    unrefereed.fit(world, battle, scenario)
    world.emit(BattleNotice("created", battle.board))
    if sides or points:
        announce_terms(world, battle.board)
    return battle, differences


class Started(NamedTuple):
    """With what the referee should know."""

    battle: Battle
    unmanned: list[str]  # sides
    undetectable: list[Ship]
    in_reserve: dict[str, int]  # by side


class Doubts(NamedTuple):
    """Reasons to ask before a start."""

    absent: list[str]  # sides with no ships on the table; with no referee, those that may have none
    astray: list[Ship]
    over_points: dict[str, int]  # by side, what it has deployed
    objectives: dict[int, Illegal]  # by number, why one cannot be met


class Losses(NamedTuple):
    """What a change to a battle would cost the sides. With no referee, what it may cost them."""

    datalinks: bool
    moves: bool  # those that are ordered, and any course or facing that only vector movement allows
    left_out: list[str]  # sides whose ships leave the table


def losses(world: World, battle: Battle, terms: Terms, settings: Mapping[str, Any]) -> Losses:
    board, campaign = battle.board, world.campaign
    linked = not board.refereed or any(force.nets for force in battle.forces.values())
    moving = not board.refereed or any(
        ship.orders.move or ship.motion.course != ship.bow for ship in battle.ships if not ship.destroyed
    )
    entrants = entrants_of(campaign, terms.sides) if terms.sides else []
    return Losses(
        linked and board.rules == "pool" and terms.rules == "signature",
        moving and settings.get("movement") not in (None, board.settings.movement),
        [s.name for s in campaign.sides if entrants and s.name not in entrants and has_ships(world, battle, s.name)],
    )


def has_ships(world: World, battle: Battle, side: str) -> bool:
    """On the table, as far as whoever sets the battle up may know."""
    return bool(picture_of(battle if world.campaign.refereed else in_public(battle), side).force.afloat)


def unordered(battle: Battle) -> list[Ship]:
    """The ships that lack the written orders which the start needs."""
    ships = battle.ships if battle.board.settings.written_orders == "required" else ()
    return [ship for ship in ships if ship.kind == "ship" and not ship.orders.written and not ship.destroyed]


def doubts(world: World, battle: Battle) -> Doubts:
    board, campaign = battle.board, world.campaign
    seated = [s.name for s in campaign.sides if board.admits(s.name) and (s.players or s.computer or board.entrants)]
    absent = [side for side in seated if not has_ships(world, battle, side)]
    if not campaign.refereed:
        return Doubts(absent, [], {}, {})
    return Doubts(
        absent,
        [ship for side in battle.forces for ship in astray(picture_of(battle, side))],
        {side: worth(force.afloat) for side, force in battle.forces.items() if is_over_points(board, force)},
        unattainable(battle),
    )


def start(world: World, name: str | None) -> Started:
    battle = open_battle(world, name, "setup")
    board, ships = battle.board, [ship for ship in battle.ships if not ship.destroyed]
    if board.status == "running":
        raise Illegal("started_already", battle=board.name, turn=board.turn)
    if not board.refereed and not (len({ship.side for ship in ships}) > 1 and len(ships) <= limits.OBJECTS_AT_START):
        raise Illegal("cannot_start_yet")
    if not ships:
        raise Illegal("no_ships_to_start")
    if len(ships) > limits.OBJECTS_AT_START:
        raise Illegal("too_many_to_start", count=len(ships))
    if missing := unordered(battle):
        raise Illegal("orders_missing", ships=missing)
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
        [side.name for side in map(world.campaign.side, board.sides) if not side.players and not side.computer],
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
            placing.to_reserve(world, battle, ship)
    for ship, now_in in all_ships(world) if board.rolled and board.turn else ():
        came_from_it = ship.last_battle == board.number or (
            ship.id in battle.withdrawn and not (now_in and now_in.board.turn)
        )
        if came_from_it and ship.design.hull and not ship.destroyed:
            refit(ship)
    for side in board.sides if world.campaign.budget else ():
        world.reserve(side).balance += world.campaign.income
    world.emit(BattleNotice("ended", battle.board))
    return battle


def discard(world: World, name: str | None) -> Battle:
    """Drops an unstarted battle, and the ships that its scenario made. An empty record keeps its number."""
    battle = open_battle(world, name, "setup")
    board = battle.board
    if board.turn:
        raise Illegal("discard_after_start", battle=board.name)
    for ship in list(battle.ships):
        placing.recall(world, battle, ship)
    made = {id_ for force in battle.forces.values() for id_ in force.from_scenario}
    for ship, now_in in all_ships(world):
        if ship.id in made and now_in is None and not ship.last_battle:
            placing.strike_off(world, ship)
            world.reserve(ship.side).used_ids.remove(ship.id)  # so that the scenario gives the same dice again
    world.campaign.battles.remove(world.campaign.entry(board.number))
    world.battles[board.number] = Battle(Board(board.number, board.name, board.rules, status="ended"))
    ships = "The ships that its scenario made are gone, and any others" if made else "Any ships that were in it"
    world.emit(Announcement(f"{board.name} is called off. {ships} are back in their reserves."))
    return battle


def to_reveal(world: World, name: str | None) -> Battle:
    battle = find_battle(world, name, "ended")
    if battle.board.status != "ended":
        raise Illegal("not_over", battle=battle.board.name)
    if not battle.board.turn:
        raise Illegal("never_started", battle=battle.board.name)
    return battle
