"""Play again, under a finished practice or duel: the form that it opens, and the game that the form starts."""

from typing import get_args

from bot.basics.errors import Refusal
from bot.delivery.members import fetch_members
from bot.formats import examples
from bot.model.campaign import Challenge, Game
from bot.model.values import Level
from bot.render.message import Reply
from bot.render.player import games as words
from cogs import games
from cogs.request import Request


def _finished_game(request: Request) -> Game:
    game = request.campaign.game
    if game is None or not request.campaign.is_over:
        raise Refusal("That game is not over. `/help` says what you can do.")
    return game


def open_form(request: Request) -> Reply:
    game = _finished_game(request)
    usual = games.PRACTICE if game.kind == "practice" else games.DUEL
    return words.play_again(request.campaign, game.example or usual, examples.summaries())


async def take(request: Request, chosen: list[str]) -> Reply:
    game, campaign, user_id = _finished_game(request), request.campaign, request.caller.user_id
    example = examples.name_of(next(iter(chosen), ""))
    if game.kind == "practice":
        side = campaign.side_of(user_id) if example == game.example else None
        level: Level = next((level for level in get_args(Level) if level in chosen), "captain")
        return await games.start_practice(request, example, side.name if side else None, level)
    others = [player for side in campaign.sides for player in side.players if player != user_id]
    opponent = next(iter((await fetch_members(request.guild, others)).values()), None)
    if opponent is None:
        raise Refusal("Your opponent is no longer on the server. Type `/duel` there to challenge someone else.")
    terms = Challenge(opponent.id, example, game.rules, game.points)
    return await games.challenge(request, opponent, campaign.channel_id, terms)
