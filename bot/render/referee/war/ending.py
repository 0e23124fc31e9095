"""The truth about a finished war, for everyone."""

from bot.formats.war_record import WarPast
from bot.model.campaign import Campaign
from bot.render.message import Message, lines
from bot.render.player.war import public, scenes


def ending(past: WarPast, campaign: Campaign) -> list[Message]:
    board = past.war.board
    text = lines(
        public.verdict(board),
        public.count(board) if board.winners else None,
        "",
        public.standings(board, campaign).text.rpartition("\n\n")[0],
    )
    return [Message(text, public.heading(board), star_map=scenes.public_scene(board))]
