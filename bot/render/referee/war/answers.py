"""The reply to each action on a war, and the questions that are put before those that cannot be taken back."""

from typing import Any

from bot.basics.text import bold, name_list
from bot.engine.campaign.war.rulings import Called, WarUndone
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.campaign import Seat
from bot.model.war import actions
from bot.picture.war.news import WarReceipt
from bot.render.message import Message, Reply, lines
from bot.render.player.actions import FOR_GOOD, UNBUILT
from bot.render.player.war import lobby, panels, public, receipts


def reply(world: World, action: Action, receipt: Any) -> Reply:
    campaign, board = world.campaign, world.war.board
    match action:
        case _ if isinstance(receipt, WarReceipt):
            return receipts.reply(
                action, receipt, world.war_picture(Seat(receipt.picture.side, receipt.picture.player))
            )
        case actions.PostWar():
            return lobby.posted(campaign)
        case actions.JoinWar():
            return lobby.joined(campaign)
        case actions.LeaveWar():
            is_opener = campaign.game and campaign.game.founder == world.caller.user_id
            return Message("The notice is taken back." if is_opener else f"You have left {bold(campaign.name)}.")
        case actions.StartWar():
            first = panels.report_again(world.war_picture(campaign.seat_of(world.caller)))
            first.text = lines(first.text, "-# Your reports come by DM. Commands work there and on this server.")
            return first
        case actions.OpenWar():
            return Message("The war has begun. Each side has its first report, and chooses a fleet.")
        case actions.SetWarDeadline():
            return Message(public.deadline_or_none(board))
        case actions.EndWar():
            return Message("The war has ended, and everyone gets the truth.")
        case actions.CallWarTurn():
            return Message(public.status(board))
        case actions.UndoWarTurn():
            what = "closes the last turn" if board.turn == board.terms.turns else f"opens turn {board.turn + 1}"
            again = f"Next: `/turn next`, or the players' `/ready`, {what} again, with the same dice."
            return Message(lines("The turn is undone, and everyone is told.", public.deadline(board), again))
        case actions.PlaceForce():
            return Message(
                f"{bold(receipt.name)} is at {bold(receipt.system)}, with no move ordered. Its side is told."
            )
        case actions.GiveSystem():
            owner = bold(board.name_of(board.owners[receipt])) if receipt in board.owners else "no one"
            return Message(f"{bold(receipt)} belongs to {owner}. Everyone is told.")
    return []


def question(world: World, action: Action, receipt: object) -> tuple[str, str] | None:
    match action, receipt:
        case actions.HandOver(), WarReceipt(battle=str(battle)):
            return f"Give up your command of {bold(battle)}? You cannot take it back in this battle.", ""
        case actions.EndWar(), _:
            return f"End the war now, with no winner? Everyone will see all its secrets. {UNBUILT} {FOR_GOOD}", ""
        case _, Called(board, turn, commanded) if commanded or turn >= board.terms.turns:
            taken = f" The computer will finish {name_list(commanded)} for its commanders." if commanded else ""
            last = f" The war ends after that, and everyone sees its secrets. {FOR_GOOD}" * (turn >= board.terms.turns)
            return f"Close the war's turn now?{taken}{last}", str(turn)
        case _, WarUndone(board, battles):
            discarded = f", and discards {name_list(battles)}" if battles else ""
            what = "close of the last turn" if board.turn == board.terms.turns else f"opening of turn {board.turn + 1}"
            return f"Undo the {what}? That erases every order and correction since{discarded}.", ""
        case actions.OpenWar(), _:
            effects = public.effects_on(world.campaign, world.war.aside.budget)
            return f"Start a war in {bold(world.campaign.name)}? {public.terms(action.terms)} {effects}", ""
    return None
