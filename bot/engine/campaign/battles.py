"""A battle's life, as the campaign sees it: created, started, undone, ended, revealed."""

import zlib
from itertools import count
from typing import NamedTuple, cast

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names, tidy
from bot.engine.battle.play import RULES_VERSION
from bot.engine.battle.referee.objectives import unattainable
from bot.engine.battle.referee.terms import entrants_of, in_public, is_over_points, require_entrants, terms_notice
from bot.engine.battle.referee.turns import Undone
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.table import picture_of
from bot.engine.campaign import absence, concerns, drafts, reserves, set_up
from bot.engine.campaign.boundary import give, list_battle, reseat, reseat_all
from bot.engine.campaign.events import Revealed
from bot.engine.campaign.lookup import every_ship, locate
from bot.engine.campaign.set_up import Difference
from bot.engine.campaign.sides import ensure_side
from bot.engine.campaign.world import World
from bot.model.actions import battles as actions
from bot.model.actions.ships import TakeOff
from bot.model.battle import Battle
from bot.model.board import FIRST_PRIVATE_NUMBER, Board
from bot.model.campaign import BattleEntry, Campaign
from bot.model.events import Announcement, BattleNotice
from bot.model.ship import Ship
from bot.picture import pricing
from bot.picture.deployment import astray, require_hulls, worth
from bot.picture.pricing import Findings
from bot.rules import dice


class Created(NamedTuple):
    battle: Battle
    differences: list[Difference]  # between the scenario and ships that the campaign has already
    findings: Findings  # in the ships of a player's own scenario


def create(world: World, action: actions.CreateBattle) -> Created:
    campaign, policy, name = world.campaign, world.campaign.policy, action.name
    if campaign.find_battle(name):
        raise Illegal("battle_name_taken", name=name)
    if action.private and not policy.has_referee:
        raise Illegal("private_needs_a_referee")
    if policy.needs_consent:
        drafts.require_room(world)
    elif sum(entry.status != "ended" for entry in campaign.battles) >= limits.OPEN_BATTLES:
        raise Illegal("too_many_battles")
    _add_sides(world, action)
    scenario = action.scenario.with_sides(lambda side: campaign.side(side).id)
    rules = action.rules or scenario.rules or ("pool" if scenario.datalinks else "signature")
    board = Board(_new_number(campaign, action), name, rules, scenario.settings.model_copy(), scenario.briefing)
    board.zones, board.kind, board.private = scenario.zones, policy.kind, action.private
    board.names, board.points = {side.id: side.name for side in campaign.sides}, action.points or None
    battle = world.battles[board.number] = Battle(board)
    if scenario.seed is not None:
        battle.seed, board.fixed_dice = dice.fixed_seed(scenario.seed), True
    campaign.battles.append(BattleEntry(board.number, name, "setup"))
    world.acted_on.add(board.number)
    named = {*(entry.fields["side"] for entry in scenario.ships), *(zone.side for zone in board.zones)}
    if action.sides is not None:
        board.entrants = entrants_of(board, action.sides)
    elif policy.needs_consent and len(named & board.names.keys()) > 1:
        board.entrants = [side for side in board.names if side in named]
    if left_out := [one.fields["side"] for one in scenario.ships if not board.admits(one.fields["side"])]:
        raise Illegal("scenario_side_left_out", sides=board.names_of(dict.fromkeys(left_out)))
    require_entrants(board)
    list_battle(world, board)
    differences, findings = [], Findings()
    if policy.needs_consent:
        if not action.is_example:
            scenario, findings = drafts.priced(world, scenario)
        drafts.draft(world, battle, scenario)
    else:
        differences = set_up.muster(world, battle, scenario, may_change_ships=not action.is_example)
    list_battle(world, board)
    world.emit(BattleNotice("created", board))
    if action.sides or action.points:
        world.emit(terms_notice(board))
    return Created(battle, differences, findings)


def _add_sides(world: World, action: actions.CreateBattle) -> None:
    """Adds the scenario's sides. A campaign that has no side yet also gets those that `sides` names."""
    campaign, scenario, known = world.campaign, action.scenario, len(world.campaign.sides)
    names = [*(entry.fields["side"] for entry in scenario.ships), *(zone.side for zone in scenario.zones if zone.side)]
    if action.sides and not names and not campaign.sides and fold(action.sides) != "all":
        names = split_names(action.sides, ())
    may_add = not campaign.policy.needs_consent or campaign.policy.is_one_battle or concerns.is_organising(world)
    missing = [name for name in dict.fromkeys(names) if not campaign.find_side(name)]
    if missing and not may_add:
        raise Illegal("scenario_needs_sides", names=missing)
    for name in missing:
        if len(name) > limits.SIDE_NAME or "/" in name or not tidy(name):
            raise Illegal("bad_side_name", name=name)
        ensure_side(campaign, name)
    if len(campaign.sides) > known:
        reseat_all(world)


def _new_number(campaign: Campaign, action: actions.CreateBattle) -> int:
    """Private battles are numbered apart, by their names, as a gap in the numbers on buttons would give one away."""
    taken = {entry.number for entry in campaign.battles}
    if action.private:
        first = FIRST_PRIVATE_NUMBER + zlib.crc32(fold(action.name).encode()) % (8 * FIRST_PRIVATE_NUMBER)
        return next(number for number in count(first) if number not in taken)
    campaign.battles_made = max([campaign.battles_made, *(one for one in taken if one < FIRST_PRIVATE_NUMBER)]) + 1
    return campaign.battles_made


def check(world: World, battle: Battle, action: actions.BattleAction) -> None:
    """Refuses an action whose fault anyone could see, so that no side is asked to agree to it."""
    board, policy = battle.board, world.campaign.policy
    match action:
        case actions.ExportBattle():
            require_secrets_of_people(world, [board.number])
        case actions.RevealBattle() if board.status != "ended":
            raise Illegal("not_over", battle=board.name)
        case actions.RevealBattle() if not board.turn:
            raise Illegal("never_started", battle=board.name)
        case actions.RevealBattle():
            pass
        case actions.StartBattle() if board.status == "running":
            raise Illegal("started_already", battle=board.name, turn=board.turn)
        case actions.StartBattle() if policy.needs_consent and board.status == "setup":
            reseat(world, battle)
            drafts.require_seated(world, battle)
        case actions.DiscardBattle() if board.status == "running":
            raise Illegal("discard_after_start", battle=board.name)
        case actions.EndBattle() if policy.is_one_battle and board.status == "setup":
            raise Illegal("game_has_not_started")
        case actions.OpenTurn(until_contact=True) if not policy.has_referee:
            raise Illegal("until_needs_a_referee")
        case actions.UndoTurn() if not policy.has_referee and board.status == "running" and board.turn == 1:
            raise Illegal("no_undo_of_the_start")
        case _ if action.prefers == "setup" or isinstance(action, actions.EndBattle):
            board.require_not_over()
        case _:
            board.require_running()


def require_secrets_of_people(world: World, numbers: list[int]) -> None:
    """With no referee, a battle against the computer alone is not exported, as the computer cannot decline."""
    campaign = world.campaign
    for entry in map(campaign.entry, numbers) if campaign.policy.needs_consent else ():
        if (
            entry.status == "running"
            and not entry.system
            and sum(campaign.side_by_id(side).has_been_played for side in entry.sides) < 2
        ):
            raise Illegal("no_export_against_the_computer", battle=entry.name)


def change(world: World, battle: Battle, action: actions.ChangeBattle) -> object:
    if (
        (name := action.terms.name)
        and (other := world.campaign.find_battle(name))
        and other.number != battle.board.number
    ):
        raise Illegal("battle_name_taken", name=name)
    return give(world, battle, action)


class Doubts(NamedTuple):
    """Reasons to ask the referee before a start."""

    absent: list[str]  # sides with no ships on the table
    astray: list[Ship]
    over_points: dict[str, int]  # by side, what it has deployed
    objectives: dict[int, Illegal]  # by number, why one cannot be met
    unpriced: list[Ship]  # the players' ships that are illegal, or are not valued at their price, where prices bind


class Started(NamedTuple):
    """With what the referee should know."""

    battle: Battle
    doubts: Doubts
    unmanned: list[str]  # sides
    undetectable: list[Ship]
    in_reserve: dict[str, int]  # by side


def has_ships(battle: Battle, side: str) -> bool:
    """Whether the battle has ships on the table that the person who sets it up may know of."""
    return bool(picture_of(battle if battle.board.policy.has_referee else in_public(battle), side).force.afloat)


def unordered(battle: Battle) -> list[Ship]:
    """The ships that lack the written orders which the start needs."""
    ships = battle.ships if battle.board.settings.written_orders == "required" else ()
    return [ship for ship in ships if ship.kind == "ship" and not ship.orders.written and not ship.destroyed]


def _doubts(campaign: Campaign, battle: Battle) -> Doubts:
    board = battle.board
    if not campaign.policy.has_referee:
        return Doubts([], [], {}, {}, [])
    seated = [s.id for s in campaign.sides if board.admits(s.id) and (s.players or s.computer or board.entrants)]
    return Doubts(
        [side for side in seated if not has_ships(battle, side)],
        [ship for side in battle.forces for ship in astray(picture_of(battle, side))],
        {side: worth(force.afloat) for side, force in battle.forces.items() if is_over_points(board, force)},
        unattainable(battle),
        pricing.unchecked(campaign, board, battle.ships),
    )


def start(world: World, battle: Battle, _action: actions.StartBattle) -> Started:
    campaign, board = world.campaign, battle.board
    drafts.make_ships(world, battle)
    if campaign.policy.needs_consent:
        drafts.deploy_every_side(world, battle)
        battle.seed = ""  # one from before an undo in an earlier release may be in someone's export
    doubts, ships = _doubts(campaign, battle), [ship for ship in battle.ships if not ship.destroyed]
    if not ships:
        raise Illegal("no_ships_to_start")
    if len(ships) > limits.OBJECTS_AT_START:
        raise Illegal("too_many_to_start", count=len(ships)) if board.policy.has_referee else Illegal("start_too_large")
    if missing := unordered(battle):
        raise Illegal("orders_missing", names=[f"{board.name_of(ship.side)}/{ship.name}" for ship in missing])
    require_hulls(board, ships)
    if board.settings.capped_nets is None and board.rules == "pool":
        board.settings.capped_nets = pricing.binds_fleets_of(campaign, board)
    battle.seed, battle.rules_version = battle.seed or dice.fresh_seed(), RULES_VERSION
    board.seed_hash = dice.seed_hash(battle.seed)
    board.sides = [side.id for side in campaign.sides if any(ship.side == side.id for ship in ships)]
    give(world, battle, actions.OpenTurn())
    seen = {
        ship.id
        for side in board.sides
        for ship in rules_of(board).could_detect(battle, side, [ship for ship in ships if ship.side != side])
    }
    return Started(
        battle,
        doubts,
        [side.id for side in map(campaign.side_by_id, board.sides) if not side.players and not side.computer],
        [ship for ship in ships if ship.id not in seen],
        {side: sum(not ship.destroyed for ship in world.reserve(side).ships) for side in board.sides},
    )


class Discarded(NamedTuple):
    board: Board


def end(world: World, battle: Battle, action: actions.EndBattle) -> object:
    """With no referee a draft is discarded instead, as it has made no ships to keep."""
    if battle.board.status == "setup" and world.campaign.policy.needs_consent:
        return discard(world, battle, actions.DiscardBattle())
    return give(world, battle, action)


def discard(world: World, battle: Battle, _action: actions.DiscardBattle) -> Discarded:
    """Drops an unstarted battle, and the ships that its scenario made. An empty record keeps its number."""
    board, made = battle.board, {id_ for force in battle.forces.values() for id_ in force.from_scenario}
    for ship in list(battle.ships):
        reserves.recall(world, battle, ship)
    for ship in [ship for reserve in world.reserves.values() for ship in reserve.ships]:
        if ship.id in made and not ship.last_battle:
            reserves.strike_off(world, ship)
            world.reserve(ship.side).used_ids.remove(ship.id)  # so that the scenario gives the same dice again
    world.campaign.battles.remove(world.campaign.entry(board.number))
    world.battles[board.number] = Battle(Board(board.number, board.name, board.rules, status="ended"))
    ships = "The ships that its scenario made are gone, and any others" if made else "Any ships that were in it"
    world.emit(Announcement(f"{board.name} is called off. {ships} are back in their reserves.", board=board))
    return Discarded(board)


class Shown(NamedTuple):
    board: Board
    again: bool
    was_private: bool


def reveal(world: World, battle: Battle, _action: actions.RevealBattle) -> Shown:
    board = battle.board
    shown = Shown(board, board.revealed, board.private)
    board.revealed, board.private = True, False
    list_battle(world, board)
    world.emit(Revealed(battle))
    return shown


def ring(world: World, battle: Battle, action: actions.RingDeadline) -> object:
    deserted = absence.is_deserted(world, world.campaign.entry(battle.board.number))
    return give(world, battle, action.model_copy(update={"deserted": deserted}))


def forfeit(world: World, battle: Battle, action: actions.Forfeit) -> object:
    campaign, board, side = world.campaign, battle.board, world.campaign.side(action.side)
    if campaign.policy.has_referee:
        raise Illegal("forfeit_with_a_referee")
    if (own := campaign.seat_of(world.caller).side) == side.id:
        raise Illegal("forfeit_of_own_side")
    if own not in board.sides:
        raise Illegal("side_not_awaited", side=campaign.name_of(own), battle=board.name)
    if side.id not in board.not_ready:
        raise Illegal("side_is_not_awaited", side=side.name)
    if not absence.is_gone(world, side):
        # The refusal gives no date until the side has been warned, as a date would show when it last played.
        at = side.gone_at and int(side.gone_at + world.offline)
        raise Illegal("side_is_not_gone", side=side.name, at=at)
    is_agreed = board.deadline is not None and not board.deadline.usual
    if is_agreed and side.players and world.uptime - (side.seen_at or 0) < (board.due_at or 0) - board.opened_at:
        raise Illegal("forfeit_before_the_deadline", side=side.name, at=board.due_at)
    return give(world, battle, action)


def undo(world: World, battle: Battle, action: actions.UndoTurn) -> Undone:
    """Keeps every ship in exactly one place, whatever came or went during the undone turn."""
    undone, number = cast(Undone, give(world, battle, action)), battle.board.number
    restored, outside = undone.battle.by_id(), [one for one in every_ship(world) if one.battle != number]
    # A ship that has gone on to another battle stays as that battle has left it.
    moved_on = {one.id for one in outside if one.battle or locate(world, one).ship.last_battle != number}
    # Reversed, so that a ship that came in twice goes back as it first came.
    arrivals = {ship.id: ship for ship in reversed(battle.reinforcements) if ship.id not in moved_on}
    taken_back = (restored.keys() | arrivals.keys()) - moved_on
    for reserve in world.reserves.values():
        reserve.ships = [ship for ship in reserve.ships if ship.id not in taken_back]
    returning = [ship for ship in reversed(arrivals.values()) if ship.id not in restored]
    taken = {(one.side, fold(one.name)) for one in outside if one.id not in taken_back}
    for ship in (*restored.values(), *returning):
        if ship.id in moved_on:
            give(world, undone.battle, TakeOff(ship=ship.id, keep=False, withdrawn=ship.id in battle.withdrawn))
        elif (ship.side, fold(ship.name)) in taken:
            is_open = battle.board.policy.has_referee
            raise Illegal("undo_needs_the_name", ship=ship.name) if is_open else Illegal("undo_needs_a_name")
    for ship in returning:
        world.reserve(ship.side).ships.append(ship)
    return undone
