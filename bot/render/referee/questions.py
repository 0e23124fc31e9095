"""The questions that are put before an action that cannot be taken back. The action has been tried, and not kept."""

from bot.basics.text import bold, name_list
from bot.engine.battle.referee.erasures import erased_by_undo
from bot.engine.battle.referee.terms import Changed
from bot.engine.battle.referee.turns import Undone
from bot.engine.campaign.battles import Created, Discarded, Shown, Started
from bot.engine.campaign.consent import Proposed
from bot.engine.campaign.lookup import Located
from bot.engine.campaign.world import World
from bot.model.actions import Action, battles, campaigns, ships
from bot.model.board import Board
from bot.model.campaign import Proposal, Side
from bot.model.events import Question
from bot.model.orders import Concede, Order
from bot.picture.deployment import worth
from bot.picture.receipts import Done
from bot.picture.shipyard import Bill, Filed
from bot.picture.shopping import Basket
from bot.render.message import lines
from bot.render.player import designs, meetings, public, shipyard
from bot.render.player.actions import FOR_GOOD
from bot.render.referee import battles as battle_words
from bot.render.referee import replies
from bot.render.referee import ships as ship_words
from bot.render.referee.war import answers as war_answers

_WHILE_EMPTY = "No one can export the campaign while the seat is empty. For a holiday, use `/side computer` instead."


def question(world: World, action: Action, receipt: object, *, is_confirmed: bool) -> tuple[str, str] | None:
    """The question, and an id that tells apart two things that have had the same name.

    With `is_confirmed`, an earlier question has been answered, and it may have been about another turn or battle.
    """
    campaign = world.campaign
    match action, receipt:
        case _, Proposed(Question(Proposal(action=battles.StartBattle())), "made" | "waiting" | "agreed"):
            return _start_without(world)
        case _, Proposed():
            return None
        case Order() as order, Bill() as bill if text := shipyard.question(order, bill):
            return text, " ".join(ship.id for ship in bill.ships)
        case Order() as order, Filed() as filed if filed.lost:
            return designs.question(order, filed), ""
        case Concede(), Done(picture) if picture.board.system:
            return (
                f"Concede {bold(picture.board.name)} for {bold(picture.side_name)}? {meetings.CONCEDING} {FOR_GOOD}"
            ), ""
        case Concede(), Done(picture):
            return (
                f"Concede {bold(picture.board.name)} for {bold(picture.side_name)}? Its ships leave the battle as they "
                f"are, and the enemy scores all their points. {FOR_GOOD}"
            ), ""
        case battles.CreateBattle(is_example=False), Created(battle, differences) if differences:
            return battle_words.change_ships(battle.board, differences), ""
        case _, Changed(board, losses) if any(losses):
            return battle_words.change_anyway(losses), str(board.number)
        case _, Started(battle, doubts) if any(doubts) or is_confirmed:
            return battle_words.start_anyway(battle.board, doubts), str(battle.board.number)
        case _, Discarded(board):
            return (
                f"Discard {bold(board.name)}, with its zones, its objectives and the ships that its scenario made? "
                f"Other ships return to their reserves. {FOR_GOOD}"
            ), str(board.number)
        case battles.EndBattle(), Board() as board:
            return _end(world, board), str(board.number)
        case battles.RevealBattle(), Shown() as shown:
            return _reveal(shown), ""
        case _, Undone() as undone:
            return _undo(undone, is_confirmed)
        case battles.Forfeit(side=side), Board() as board:
            return f"Make {bold(campaign.side(side).name)} concede {bold(board.name)}? {FOR_GOOD}", ""
        case ships.RemoveShip(to_reserve=False), Located() as removed:
            can_undo = campaign.at_war and bool(campaign.require_war().turn and removed.ship.last_battle)
            return ship_words.remove_for_good(removed, campaign.name_of, can_undo=can_undo), removed.ship.id
        case campaigns.RemoveSide(), (Side() as side, list() as lost):
            listed = f": {name_list(ship.name for ship in lost)}" if lost and campaign.policy.has_referee else ""
            return (
                f"Remove {bold(side.name)}, with its zones, its objectives and all its ships{listed}? Its players "
                f"will be on no side. {FOR_GOOD} `/side rename` only changes its name."
            ), str(side.channel_id)
        case campaigns.LeaveSide(), Side(players=[]) as side if campaign.at_war and campaign.policy.needs_consent:
            return (
                f"Leave {bold(side.name)} with no player? The computer will play it, and only another player can "
                f"offer you the seat again. {_WHILE_EMPTY}"
            ), ""
        case campaigns.LeaveSide(), Side(players=[]) as side if campaign.policy.needs_consent and campaign.has_begun:
            return (
                f"Leave {bold(side.name)} with no player? It will be gone at once, so the others can make it concede, "
                f"and only one of them can offer you the seat again. {_WHILE_EMPTY}"
            ), ""
        case campaigns.DeleteCampaign(), _:
            return (
                f"Delete {bold(campaign.name)}, with all its ships, battles and history? `/campaign export` saves a "
                f"copy first. {FOR_GOOD}"
            ), ""
    return war_answers.question(world, action, receipt)


def _start_without(world: World) -> tuple[str, str] | None:
    """A duel is one battle, so a ship that was chosen for it and is not deployed would never fight."""
    campaign = world.campaign
    if not campaign.policy.is_one_battle:
        return None
    basket = Basket.of(world.fleet(campaign.seat_of(world.caller)), None, None)
    names = name_list(ship.name for ship in basket.waiting if worth([*basket.deployed, ship]) <= (basket.limit or 0))
    return (f"You have not deployed {names}, and no ship can join later. Start without that?", "") if names else None


def _end(world: World, board: Board) -> str:
    forces = world.battle(board.number).forces.values()
    is_filed = any(force.shots or any(ship.orders.fire for ship in force.ships) for force in forces)
    # With no referee, whether anyone has ordered fire is a secret.
    dropped = " Any fire that is ordered this turn is dropped." if is_filed or not board.policy.has_referee else ""
    drawn = " It will be a draw." if board.policy.early_end_is_drawn else ""
    return (
        f"End {bold(board.name)}? Its ships return to their reserves with their damage, and it takes no more turns."
        f"{dropped}{drawn} {FOR_GOOD}"
    )


def _reveal(shown: Shown) -> str:
    name = bold(shown.board.name)
    if shown.again:
        return f"{name} has been revealed already. Post it again?"
    return (
        f"Reveal {name}{', which has been private' if shown.was_private else ''}? Everyone will see every ship, order "
        f"and roll in it, even of ships that fight on, and your overrides with their reasons. {FOR_GOOD}"
    )


def _undo(undone: Undone, is_confirmed: bool) -> tuple[str, str] | None:
    board = undone.before.board
    knows = board.policy.has_referee
    erased = replies.erased(board, erased_by_undo(undone.before, undone.last_close)) if knows else []
    if knows and not erased and not is_confirmed:
        return None
    turns = f"{public.span(board.turn, board.opened_at_once)} of {bold(board.name)}"
    return lines(f"Undo {turns}? That erases what has been done since the opening.", erased), ""
