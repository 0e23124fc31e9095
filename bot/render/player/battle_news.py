"""A battle's notices, with what only the campaign can add to its start and its end."""

from bot.basics.text import bold, counted, esc, name_list
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.events import BattleNotice
from bot.render.message import Message, lines
from bot.render.player import absence, public


def notice(event: BattleNotice, campaign: Campaign) -> Message:
    if event.kind == "started":
        return _started(event.board, campaign)
    message = public.battle_notice(event)
    if event.kind == "ended" and not campaign.policy.is_one_battle:
        message.text = lines(message.text, _aftermath(event.board, campaign))
    return message


def _started(board: Board, campaign: Campaign) -> Message:
    """The story and the goal come first, and the small print last."""
    policy = campaign.policy
    if board.system:
        begun = f"{bold(board.name)} has begun: {name_list(board.names_of(board.sides))}. Turn 1 is open."
        return Message(lines(begun, public.briefing(board), public.dice(board)))
    subject = "The battle" if policy.is_one_battle else bold(board.name)
    begun = f"{subject} has begun: {name_list(board.names_of(board.sides))}. Turn 1 is open."
    placed = [] if policy.has_referee else [board.ship_called(name) for name in campaign.entry(board.number).placed]
    known = (
        f"The scenario placed {name_list(placed, 500)}, so whoever has read it knows those ships and where they start."
    )
    text = lines(
        [*public.briefing(board), ""] if policy.is_one_battle else f"{begun} {public.combat(board)}",
        public.objectives(board),
        ["", begun, _seats(campaign)] if policy.is_one_battle else None,
        None if policy.has_referee else _rule(board, campaign),
        public.false_contacts(board),
        f"-# {known}" if placed and not policy.teaches else None,
        public.dice(board),
    )
    return Message(text, esc(board.name) if policy.is_one_battle else "")


def _seats(campaign: Campaign) -> str:
    if campaign.policy.kind == "practice":
        return f"You play {name_list(side.name for side in campaign.sides if side.players)}."
    return " ".join(f"<@{player}> plays {bold(side.name)}." for side in campaign.sides for player in side.players)


def _rule(board: Board, campaign: Campaign) -> str:
    if sum(bool(side.players) for side in campaign.sides) < 2:
        return "Give your orders, then press **Ready**. Every side's orders are carried out at once."
    rule = "There is no referee. Orders are secret, and a turn opens when every side is ready."
    return f"{rule} {public.deadline(board) or ''} {absence.RULE}"


def _aftermath(board: Board, campaign: Campaign) -> list[str]:
    if not board.turn:
        return []
    repairs = (
        "Surviving ships have had their systems repaired and their magazines filled. `/rules topic:repairs` says how "
        "to repair the rest."
        if board.rolled
        else "Surviving ships are back in their reserves, with their damage."
    )
    income = f"Each side that fought gets an income of {counted(campaign.income, 'point')}."
    return [repairs, income] if campaign.budget and campaign.income else [repairs]
