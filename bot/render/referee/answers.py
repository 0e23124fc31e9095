"""The reply to each action, from its receipt. With no referee a reply holds nothing that its reader may not know."""

from functools import singledispatch
from typing import Any

from bot.basics.text import bold
from bot.engine.battle.referee.damage import Ruled
from bot.engine.battle.referee.overrides import Override
from bot.engine.battle.referee.terms import Changed
from bot.engine.battle.referee.turns import Undone
from bot.engine.campaign.battles import Created, Discarded, Shown, Started
from bot.engine.campaign.consent import Proposed
from bot.engine.campaign.lookup import Located
from bot.engine.campaign.world import World
from bot.model.actions import Action, battles, campaigns, ships
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import Side
from bot.model.orders import Deploy, Order
from bot.model.ship import Ship
from bot.model.war.actions import InTheLobby, OpenWar, WarAction
from bot.picture.shipyard import Bill, Filed
from bot.picture.war.news import WarReceipt
from bot.render import refusals
from bot.render.message import Message, Reply, heading, lines
from bot.render.player import designs, proposals, public, receipts, rules, shipyard
from bot.render.player.results import result
from bot.render.referee import battles as battle_words
from bot.render.referee import campaigns as campaign_words
from bot.render.referee import replies, truth
from bot.render.referee import ships as ship_words
from bot.render.referee.war import answers as war_answers


def reply(world: World, action: Action, receipt: object) -> Reply:
    if isinstance(receipt, Proposed):
        return _proposed(world, receipt)
    if isinstance(receipt, Discarded):
        return Message(f"{bold(receipt.board.name)} is discarded, and its name is free.\nNext: `/battle create`.")
    if isinstance(action, WarAction | InTheLobby | OpenWar) or isinstance(receipt, WarReceipt):
        return war_answers.reply(world, action, receipt)
    return _reply(action, receipt, world)


def _proposed(world: World, proposed: Proposed) -> Message:
    what = proposals.summary(proposed.question, world.campaign)
    match proposed.state:
        case "made" | "waiting":
            return proposals.waiting(proposed.question, world.campaign, world.caller.user_id)
        case "agreed":
            return Message(f"It is agreed to {what}, and that is done.")
        case "declined" | "withdrawn":
            return Message(f"That proposal is off. It was to {what}.")
        case "failed" if proposed.why:
            return Message(f"⚠️ It was not possible to {what}. {refusals.worded(proposed.why)}")
    return Message("⚠️ That proposal has lapsed, so nothing was done.")


@singledispatch
def _reply(_action: Action, _receipt: Any, _world: World) -> Reply:
    """For the actions whose commands word their own replies, and those of the clock."""
    return []


@_reply.register
def _order(order: Order, receipt: Any, _world: World) -> Reply:
    if isinstance(receipt, Filed):
        return designs.reply(order, receipt)
    word = shipyard.reply if isinstance(receipt, Bill) or isinstance(order, Deploy) else receipts.reply
    return word(order, receipt)


@_reply.register
def _found(_action: campaigns.Found, _receipt: None, world: World) -> Reply:
    return campaign_words.founded(world.campaign)


@_reply.register
def _referee(_action: campaigns.NameReferee | campaigns.TakeOver, _receipt: None, world: World) -> Reply:
    return Message(f"Referees: {campaign_words.people(world.campaign.referees)}. This is announced to everyone.")


@_reply.register
def _settings(_action: campaigns.ChangeCampaign, _receipt: None, world: World) -> Reply:
    return campaign_words.summary(world.campaign)


@_reply.register
def _delete(_action: campaigns.DeleteCampaign, _receipt: None, world: World) -> Reply:
    channels = " Its channels are yours to delete." if world.campaign.policy.has_channels else ""
    return Message(
        f"{bold(world.campaign.name)} is deleted, with all its data.{channels} "
        "The host's backups hold a copy until they are rotated out."
    )


@_reply.register
def _announce(_action: campaigns.Announce, side: Side | None, _world: World) -> Reply:
    return Message(f"Sent to {bold(side.name) if side else 'the public channel'}.")


@_reply.register
def _mentions(action: campaigns.SetMentions, _receipt: None, world: World) -> Reply:
    return Message(f"I will {'' if action.on else 'not '}mention you in {bold(world.campaign.name)}.")


@_reply.register
def _add_side(action: campaigns.AddSide, side: Side, world: World) -> Reply:
    uses = f"It uses <#{side.channel_id}>. `/campaign check` says whether that is private enough."
    return Message(
        lines(f"{bold(side.name)} is a side.", uses if action.channel_id else None, replies.next_step(world))
    )


@_reply.register
def _rename_side(action: campaigns.RenameSide, old: str, _world: World) -> Reply:
    return Message(f"{bold(old)} is now {bold(action.name)}. Rolls that have been made keep the old name.")


@_reply.register
def _remove_side(_action: campaigns.RemoveSide, removed: tuple[Side, list[Ship]], _world: World) -> Reply:
    side, _ = removed
    channel = f" Its channel, <#{side.channel_id}>, is yours to delete." if side.channel_id else ""
    return Message(f"{bold(side.name)} is removed.{channel}")


@_reply.register
def _funds(action: campaigns.AddFunds, side: Side, world: World) -> Reply:
    changed = f"The funds of {bold(side.name)} have changed by {action.points:+}, and it has been told."
    return campaign_words.funds(side.name, world, changed)


@_reply.register
def _join(action: campaigns.JoinSide, side: Side, world: World) -> Reply:
    return Message(lines(f"<@{action.player}> plays for {bold(side.name)}.", replies.next_step(world)))


@_reply.register
def _leave(action: campaigns.LeaveSide, side: Side, _world: World) -> Reply:
    return Message(f"<@{action.player}> has left {bold(side.name)}.")


@_reply.register
def _computer(_action: campaigns.SetComputer, side: Side, world: World) -> Reply:
    if side.computer:
        return Message(f"The computer plays {bold(side.name)}, as `{side.computer}`, from what that side can see.")
    who = "takes its orders from its players." if side.players else "has no player. `/side join` seats one."
    return Message(
        lines(
            f"{bold(side.name)} {who}", public.COMPUTERS_ORDERS if side.players and not world.campaign.at_war else None
        )
    )


@_reply.register
def _captain(action: campaigns.NameCaptain, ship: Ship, _world: World) -> Reply:
    who = f"<@{action.player}> alone" if action.player else "any player of its side"
    return Message(f"{bold(ship.name)} takes orders from {who}.")


@_reply.register
def _create(action: battles.CreateBattle, made: Created, world: World) -> Reply:
    return battle_words.created(
        world, made.battle, action.scenario, bool(made.differences) and action.is_example, made.findings
    )


@_reply.register
def _change(action: battles.ChangeBattle, changed: Changed, _world: World) -> Reply:
    return battle_words.settings(changed.board, action.settings)


@_reply.register
def _zone(_action: battles.SetZone, board: Board, _world: World) -> Reply:
    return Message(lines(rules.zones(board) or "There are no zones.", "Zones are public."), heading(board, "zones"))


@_reply.register
def _objective(_action: battles.SetObjective, board: Board, _world: World) -> Reply:
    return battle_words.objectives(board)


@_reply.register
def _start(_action: battles.StartBattle, started: Started, _world: World) -> Reply:
    return battle_words.started(started)


@_reply.register
def _end(_action: battles.EndBattle, board: Board, world: World) -> Reply:
    reveal = "`/battle reveal` shows everyone the truth, or " if board.turn else ""
    step = None if world.campaign.policy.is_one_battle else f"Next: {reveal}`/battle create`."
    return Message(lines(f"{bold(board.name)} has ended.", result(board.outcome, board), step))


@_reply.register
def _reveal(_action: battles.RevealBattle, shown: Shown, world: World) -> Reply:
    where = "in the public channel" if world.campaign.policy.has_channels else "by DM"
    return Message(f"{bold(shown.board.name)} is revealed {where}.")


@_reply.register
def _next(_action: battles.OpenTurn, battle: Battle, _world: World) -> Reply:
    if battle.board.policy.has_referee:
        return replies.turn_opened(battle)
    return Message("That decides the battle." if battle.board.decided else "The next turn is open.")


@_reply.register
def _undo(_action: battles.UndoTurn, undone: Undone, _world: World) -> Reply:
    board, before = undone.battle.board, undone.before.board
    opener = "`/turn next`" if board.settings.advance != "ready" else "the players' `/ready`"
    again = opener if board.turn else "`/battle start`"
    turns = f"{public.span(before.turn, before.opened_at_once)} of {bold(board.name)}"
    return Message(
        lines(
            f"The opening of {turns} is undone, with all that was done since. Everyone is told.",
            public.deadline(board),
            f"Next: {again} opens turn {board.turn + 1} again, with the same dice.",
            truth.overrides(undone.battle) if board.policy.has_referee else None,
        )
    )


@_reply.register
def _reopen(_action: battles.ReopenTurn, battle: Battle, _world: World) -> Reply:
    board = battle.board
    done = f"Turn {board.turn} of {bold(board.name)} takes orders again, with no side ready."
    return Message(lines(f"{done} Everyone is told. Fire that has reached you stands.", public.deadline(board)))


@_reply.register
def _deadline(_action: battles.SetDeadline, board: Board, _world: World) -> Reply:
    return battle_words.deadline(board)


@_reply.register
def _forfeit(action: battles.Forfeit, _board: Board, world: World) -> Reply:
    return Message(f"{bold(world.campaign.side(action.side).name)} has conceded.")


@_reply.register
def _override(_action: battles.Overruling, override: Override, _world: World) -> Reply:
    return replies.overridden(override)


@_reply.register
def _withdraw(_action: battles.WithdrawOverride, override: Override, _world: World) -> Reply:
    return Message(lines(f"Withdrawn: {truth.override(override)}.", truth.overrides(override.battle)))


@_reply.register
def _adjust(_action: battles.AdjustRolls, battle: Battle, _world: World) -> Reply:
    listed = truth.adjustments(battle) or "None."
    return Message(lines("Done, and logged. Your modifiers, for every roll from now on:", listed))


_LEADS: dict[type[Action], str] = {
    ships.AddShip: "Added.",
    ships.SetShip: "Changed.",
    ships.ArmShip: "Armed.",
    ships.PlaceShip: "Placed.",
    ships.RewriteOrders: "Rewritten.",
}


@_reply.register
def _card(
    action: ships.AddShip | ships.SetShip | ships.PlaceShip | ships.RewriteOrders, located: Located, world: World
) -> Reply:
    card = ship_words.card(located, world.campaign, _LEADS[type(action)])
    return _with_funds_note(card, world) if isinstance(action, ships.SetShip) else card


def _with_funds_note(message: Message, world: World) -> Message:
    if world.campaign.budget is not None:
        message.text = lines(message.text, "No side's funds have changed. `/side funds` with `add` charges or refunds.")
    return message


@_reply.register
def _import(action: ships.ImportFleets, bills: list[Bill], _world: World) -> Reply:
    return shipyard.imported(action.file, bills)


@_reply.register
def _damage(action: ships.DamageShip, ruled: Ruled, world: World) -> Reply:
    name_of = world.campaign.name_of
    return ship_words.state(ruled.ship, name_of) if action.points is None else ship_words.damaged(ruled, name_of)


@_reply.register
def _repair(_action: ships.RepairShip, ruled: Ruled, world: World) -> Reply:
    return ship_words.repaired(ruled, world.campaign.name_of)


@_reply.register
def _destroy(_action: ships.DestroyShip, ruled: Ruled, world: World) -> Reply:
    opened_turn = bool(ruled.battle and ruled.battle.board.turn > ruled.turn)
    return ship_words.destroyed(ruled, world.campaign.name_of, opened_turn=opened_turn)


@_reply.register
def _remove(action: ships.RemoveShip, removed: Located, world: World) -> Reply:
    message = ship_words.removed(removed, world.campaign.name_of, action.to_reserve)
    return message if action.to_reserve else _with_funds_note(message, world)
