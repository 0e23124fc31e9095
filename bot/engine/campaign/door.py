"""`apply`: the one way to change a campaign, for players, referees, the computer and the clock alike."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine.campaign import absence, battles, consent, drafts, games, orders, people, ships, sides
from bot.engine.campaign.boundary import give, reseat
from bot.engine.campaign.events import Event, Exported
from bot.engine.campaign.lookup import battle_to_change, find_battle
from bot.engine.campaign.war import clocks, ending, lobby, rulings, seats, starting, turns
from bot.engine.campaign.war import orders as war_orders
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions import battles as on_battles
from bot.model.actions import campaigns as on_campaigns
from bot.model.actions import ships as on_ships
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import BattleEntry, Caller, Campaign, Proposal, Seat
from bot.model.history import LogEntry
from bot.model.orders import Order
from bot.model.war import actions as on_wars


class Step(NamedTuple):
    """One action that has been carried out. Its events refer to the live state, so read them before the next."""

    receipt: object
    events: list[Event]
    fault: Exception | None = None  # of the computer, in place of a receipt


def apply(world: World, caller: Caller, action: Action, agreed: Proposal | None = None) -> Step:
    """Checks who gives the action, and carries it out or, if it needs the consent of others, proposes it."""
    campaign, world.caller = world.campaign, caller
    campaign.require(campaign.giver_of(action, caller), caller)
    if agreed:
        entry = campaign.entry(agreed.battle) if agreed.battle else None
    else:
        absence.note_presence(world, caller.user_id)
        entry = _battle_for(world, action)
    _check(world, action, entry)
    is_asked = campaign.policy.needs_consent and caller.user_id and not agreed and action.giver != "anyone"
    receipt = (is_asked and consent.ask(world, action, entry, _try_out)) or _carry_out(world, action, entry)
    if agreed and isinstance(receipt, Exported):
        world.emit(receipt)
    return finish(world, receipt)


def finish(world: World, receipt: object = None) -> Step:
    events, world.events = world.events, []
    return Step(receipt, events)


def _battle_for(world: World, action: Action) -> BattleEntry | None:
    if not isinstance(action, on_battles.BattleAction):
        return None
    if isinstance(action, on_battles.ChangeBattle | on_battles.SetZone | on_battles.SetObjective):
        return battle_to_change(world)
    named = getattr(action, "side", None) if isinstance(action, on_battles.Ruling) else None
    return find_battle(world, action.prefers, named and world.campaign.side(named).id)


def _check(world: World, action: Action, entry: BattleEntry | None) -> None:
    war_orders.check(world, action, entry)
    if entry and isinstance(action, on_battles.BattleAction):
        battles.check(world, world.battle(entry.number), action)
    elif isinstance(action, on_campaigns.ExportCampaign):
        battles.require_secrets_of_people(world, [one.number for one in world.campaign.battles])


def _try_out(trial: World, action: Action, entry: BattleEntry | None) -> None:
    _check(trial, action, entry)
    _carry_out(trial, action, entry)


def _carry_out(world: World, action: Action, entry: BattleEntry | None) -> object:
    if war_orders.is_for_the_war(world, action):
        return _in_the_war(world, action)
    if isinstance(action, Order):
        receipt = orders.submit(world, world.campaign.seat_of(world.caller), action)
    elif entry:
        world.acted_on.add(entry.number)
        terms = entry.terms
        receipt = ON_A_BATTLE.get(type(action), give)(world, world.battle(entry.number), action)
        if entry.status == "setup" and entry.terms != terms:
            drafts.note_author(world, entry)
    else:
        receipt = HANDLERS[type(action)](world, action)
    # What a battle has carried out is in that battle's log.
    if type(action) in (*HANDLERS, *orders.HANDLERS, *_NOT_FOR_THE_BATTLE):
        world.recorder.keep_entry(None, LogEntry(world.now, 0, action, user_id=world.caller.user_id))
    return receipt


def _in_the_war(world: World, action: Action) -> object:
    """The war logs it, so that it can be replayed."""
    if action.giver == "player":
        seat_of = world.campaign.seat_of if isinstance(action, Order) else world.campaign.war_seat_of
        return war_orders.submit(world, seat_of(world.caller), action)
    board, campaign = world.war.board, world.campaign
    here = campaign.side_for(world.caller)  # An imported ship that names no side goes to this one.
    seat = Seat(here.id if here else "")
    entry = LogEntry(world.now, board.turn, action, seat, world.caller.user_id, campaign.meetings_played)
    receipt = HANDLERS[type(action)](world, action)
    world.recorder.keep_entry(board.number, entry)
    return receipt


def _export(world: World, battle: Battle | None) -> Exported:
    if world.campaign.policy.needs_consent and (battle is None or _has_secrets(world, battle.board)):
        world.campaign.exported_at = int(world.now)
    return Exported(world.caller.user_id, battle)


def _has_secrets(world: World, board: Board) -> bool:
    """Of another side's. An export without any is no news to a newcomer, so it must not void the offer of a seat."""
    others = (side for side in world.campaign.sides if world.caller.user_id not in side.players)
    if board.status == "setup":
        return any(side.has_been_played and board.admits(side.id) for side in others)
    return not board.revealed


def tick_at(campaign: Campaign, now: float, offline: float) -> float | None:
    """The Unix time at which the campaign next needs a `Tick`, as things stand."""
    if not campaign.policy.needs_consent:
        return None
    if any(side.players and side.seen_at is None for side in campaign.sides):
        return now  # it comes from a release that did not note who was there
    uptimes = [absence.next_step_at(campaign, side, now - offline) for side in campaign.sides]
    uptimes += [proposal.lapses_at for proposal in campaign.proposals]
    times = [*(at + offline for at in uptimes if at is not None), games.next_step_at(campaign)]
    return min((at for at in times if at is not None), default=None)


def _restore(world: World, action: on_campaigns.Restore) -> None:
    people.restore(world, action)
    if world.campaign.at_war:
        world.war.board.opened_at, world.war.clocks.is_deserted, world.war.clocks.watches = 0, False, {}
        clocks.pause(world.war)


def _report_again(world: World, action: on_campaigns.ReportAgain) -> None:
    if world.campaign.at_war:
        turns.report_again(world)
    people.report_again(world, action)


def _change(world: World, action: on_campaigns.ChangeCampaign) -> None:
    """Buttons go by the campaign's name, so a new name brings the war's reports again."""
    name = world.campaign.name
    people.change(world, action)
    if world.campaign.at_war and name != world.campaign.name:
        seats.reseat(world)
        turns.report_again(world)


def _tick(world: World, _action: on_campaigns.Tick) -> None:
    for battle in world.unfinished:
        reseat(world, battle)
    absence.warn(world)
    games.age(world)


_NOT_FOR_THE_BATTLE: dict[type[Action], Callable[[World, Battle, Any], object]] = {
    on_battles.StartBattle: battles.start,
    on_battles.DiscardBattle: battles.discard,
    on_battles.RevealBattle: battles.reveal,
    on_battles.ExportBattle: lambda world, battle, _action: _export(world, battle),
}
# Any other action on a battle is handed to the battle as it is.
ON_A_BATTLE: dict[type[Action], Callable[[World, Battle, Any], object]] = {
    **_NOT_FOR_THE_BATTLE,
    on_battles.ChangeBattle: battles.change,
    on_battles.EndBattle: battles.end,
    on_battles.UndoTurn: battles.undo,
    on_battles.Forfeit: battles.forfeit,
    on_battles.RingDeadline: battles.ring,
}
HANDLERS: dict[type[Action], Callable[[World, Any], object]] = {
    on_campaigns.Found: people.found,
    on_campaigns.Restore: _restore,
    on_campaigns.ReportAgain: _report_again,
    on_campaigns.ChangeCampaign: _change,
    on_campaigns.DeleteCampaign: people.delete,
    on_campaigns.ExportCampaign: lambda world, _action: _export(world, None),
    on_campaigns.NameReferee: people.name_referee,
    on_campaigns.TakeOver: people.name_referee,
    on_campaigns.AddFunds: people.add_funds,
    on_campaigns.Announce: people.announce,
    on_campaigns.SetMentions: people.set_mentions,
    on_campaigns.ChooseGame: people.choose,
    on_campaigns.Attend: lambda _world, _action: None,
    on_campaigns.AddSide: sides.add,
    on_campaigns.NoteChannels: sides.note_channels,
    on_campaigns.RenameSide: sides.rename,
    on_campaigns.RemoveSide: sides.remove,
    on_campaigns.JoinSide: sides.join,
    on_campaigns.LeaveSide: sides.leave,
    on_campaigns.SetComputer: sides.set_computer,
    on_campaigns.NameCaptain: sides.name_captain,
    on_campaigns.Answer: lambda world, action: consent.answer(world, action, _try_out),
    on_campaigns.Tick: _tick,
    on_campaigns.NoteLessons: games.note_lessons,
    on_campaigns.StartPractice: games.practice,
    on_campaigns.IssueChallenge: games.challenge,
    on_campaigns.AnswerChallenge: games.answer_challenge,
    on_battles.CreateBattle: battles.create,
    on_ships.AddShip: ships.add,
    on_ships.ImportFleets: ships.import_fleets,
    on_ships.SetShip: ships.change,
    on_ships.ArmShip: ships.change,
    on_ships.PlaceShip: ships.place,
    on_ships.RewriteOrders: ships.rewrite_orders,
    on_ships.RemoveShip: ships.remove,
    on_ships.DamageShip: ships.rule_on,
    on_ships.RepairShip: ships.rule_on,
    on_ships.DestroyShip: ships.rule_on,
    on_wars.OpenWar: starting.open_in_campaign,
    on_wars.PostWar: lobby.post,
    on_wars.JoinWar: lobby.join,
    on_wars.LeaveWar: lobby.leave,
    on_wars.StartWar: lobby.start,
    on_wars.SetWarDeadline: clocks.set_deadline,
    on_wars.RingWar: clocks.ring,
    on_wars.CloseWarTurn: turns.close,
    on_wars.SettleBattle: turns.settle,
    on_wars.FinishWar: ending.finish,
    on_wars.EndWar: ending.end_early,
    on_wars.CallWarTurn: rulings.call_turn,
    on_wars.UndoWarTurn: rulings.undo,
    on_wars.PlaceForce: rulings.place_force,
    on_wars.GiveSystem: rulings.give_system,
}
