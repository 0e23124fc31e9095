"""/practice, /duel and /games."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands
from discord.utils import utcnow

from bot import limits, retention
from bot.delivery.access import posting_problem
from bot.engine import games
from bot.engine.deadlines import DAY
from bot.engine.world import World
from bot.errors import Refusal
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model.campaign import Caller, Campaign, Challenge, Game, Side
from bot.model.events import GameNotice
from bot.model.settings import RuleSet
from bot.names import fold, free_names, tidy
from bot.render.message import Controls, Message, Reply
from bot.render.player import games as words
from bot.render.player.suggestions import Offers
from bot.text import bold, clip, nearest, quote
from bot.working_copy import WorkingCopy
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request

PRACTICE, DUEL = "first-contact", "meeting-engagement"  # the examples, unless another is named
MOST_DUELS, MOST_ON_A_SERVER, MOST_IN_ALL = 3, 200, 10_000
MOST_AN_HOUR = 6  # that one person starts
_EXAMPLE = ("A bundled scenario", suggestions.among(examples.names))


def _games_of(request: Request, user_id: int, kind: str) -> dict[int, Campaign]:
    """On this server, oldest first. A challenge counts only for the person who made it."""
    here = request.bot.directory.on_server(request.guild.id).items()
    return {id_: one for id_, one in here if one.game and one.game.kind == kind and one.includes(user_id)}


async def _make_room_for_a_duel(request: Request, user_id: int) -> None:
    duels = _games_of(request, user_id, "duel")
    if sum(not one.is_over for one in duels.values()) >= MOST_DUELS:
        raise Refusal(
            f"You have {MOST_DUELS} duels or challenges on this server, which is the limit. Finish one, `/concede` it "
            "or, before its start, `/campaign delete` it."
        )
    if len(duels) >= MOST_DUELS:
        await retention.delete(request.bot.transactions, next(id_ for id_, one in duels.items() if one.is_over))


def _require_room(request: Request) -> None:
    started = request.memory.games_started
    if sum(user_id == request.caller.user_id for user_id in started.values()) >= MOST_AN_HOUR:
        raise Refusal(f"You have started {MOST_AN_HOUR} games in an hour, which is the limit. Try again later.")
    if sum(bool(one.game) for one in request.neighbours) >= MOST_ON_A_SERVER:
        raise Refusal(f"This server has {MOST_ON_A_SERVER} practices and duels, which is the limit. Idle ones lapse.")
    if len(request.bot.directory.games) >= MOST_IN_ALL:
        raise Refusal("I am running as many practices and duels as I can. Idle ones lapse, so try again tomorrow.")


def _name_of(person: discord.User | discord.Member) -> str:
    return clip(tidy(person.display_name), 24) or "Player"


async def _prepared(
    request: Request, name: str, game: Game, set_up: Callable[[World], object], leaving_out: object = None
) -> WorkingCopy:
    taken = {fold(one.name) for one in request.neighbours if one is not leaving_out}
    name = next(free_names(name[: limits.NAME - 4], taken)) if fold(name) in taken else name
    campaign = Campaign(name, request.guild.id, request.interaction.channel_id or 0, [], game=game)
    campaign.founding_id = request.interaction.id
    copy = WorkingCopy.founding(campaign, request.caller, game.played_at)
    await asyncio.to_thread(set_up, copy.world)
    return copy


async def _found(request: Request, copy: WorkingCopy) -> None:
    request.found_campaign = await request.bot.transactions.found(copy, request.command)
    request.memory.games_started[request.interaction.id], request.committed = request.caller.user_id, True
    request.bot.clock.sweep_soon()


async def answer_challenge(request: Request, *, accepts: bool) -> Reply:
    transactions, user_id = request.bot.transactions, request.caller.user_id
    async with transactions.claiming, transactions.session(request.campaign_id, request.command) as session:
        game = request.campaign.game
        if game is None or game.challenge is None:
            raise Refusal("That duel has been accepted already.")
        if user_id != game.challenge.opponent and (accepts or user_id != game.founder):
            raise Refusal(f"That challenge is for <@{game.challenge.opponent}>. `/duel` makes one of your own.")
        has_lapsed = utcnow().timestamp() - game.played_at >= words.CHALLENGE_DAYS * DAY
        if has_lapsed or not accepts:
            await transactions.delete(session)
            return Message("That challenge has lapsed." if has_lapsed else "The challenge is off.")
        await _make_room_for_a_duel(request, user_id)
        scenario = read_scenario(examples.read(game.challenge.example))
        request.responder.defer()
        await transactions.run(session, lambda world: games.accept_duel(world, scenario), slow=True)
    return words.begun(request.campaign, user_id)


async def _own_games(request: Request, _typed: str) -> Offers:
    own = request.bot.directory.of_member(request.interaction.guild_id, request.caller.user_id)
    return {campaign.name: campaign.name for campaign in own.values()}


class Games(Commands):
    @player_command(
        None,
        "practice",
        "Play a battle against the computer, now",
        example=_EXAMPLE,
        side="The side that you play; else the first",
        level="drill holds its course, charge comes straight at you, captain (default) plays to win",
    )
    async def practice(
        self,
        request: Request,
        example: str = PRACTICE,
        side: str | None = None,
        level: Literal["drill", "charge", "captain"] = "captain",
    ) -> Reply:
        user_id, scenario = request.caller.user_id, read_scenario(examples.read(example))
        request.responder.defer()
        async with request.bot.transactions.claiming:
            old = _games_of(request, user_id, "practice")
            _require_room(request)
            game = Game("practice", user_id, utcnow().timestamp(), lessons=None if old else [])
            name = f"{_name_of(request.interaction.user)}'s practice"
            copy = await _prepared(
                request,
                name,
                game,
                lambda world: games.practice(world, scenario, side, level),
                next(iter(old.values()), None),
            )
            for campaign_id, campaign in old.items():
                request.found_campaign = campaign_id
                if not campaign.is_over:
                    request.confirm(
                        "You have a practice under way on this server. Delete it, and start another?", str(campaign_id)
                    )
                await retention.delete(request.bot.transactions, campaign_id)
            await _found(request, copy)
        return words.begun(request.campaign, user_id)

    @player_command(
        None,
        "duel",
        "Challenge someone to a battle with no referee",
        opponent="Who",
        example=_EXAMPLE,
        rules="The sensor rules; else the example's",
        points="Each picks or imports a fleet of up to this value, and deploys in secret",
    )
    async def duel(
        self,
        request: Request,
        opponent: discord.Member,
        example: str = DUEL,
        rules: RuleSet | None = None,
        points: app_commands.Range[int, 1, 1_000_000] | None = None,
    ) -> Reply:
        user_id, channel = (
            request.caller.user_id,
            request.guild.get_channel_or_thread(request.interaction.channel_id or 0),
        )
        if opponent.bot or opponent.id == user_id:
            raise Refusal("A duel needs another person. `/practice` is against the computer.")
        if problem := posting_problem(channel) if channel else "I cannot see this channel. Type it in another.":
            raise Refusal(f"The challenge would be posted here, but {problem}")
        examples.read(example)

        def challenge(world: World) -> None:
            assert world.campaign.game is not None
            world.campaign.sides = [Side("Challenger", players=[user_id])]
            world.emit(GameNotice("challenged", world.campaign.game))

        async with request.bot.transactions.claiming:
            waiting = (one.game and one.game.challenge for one in _games_of(request, user_id, "duel").values())
            if any(one and one.opponent == opponent.id for one in waiting):
                raise Refusal(f"{opponent.mention} has not answered your last challenge. Decline on it takes it back.")
            _require_room(request)
            await _make_room_for_a_duel(request, user_id)
            terms = Challenge(opponent.id, fold(example).replace(" ", "-"), rules, points)
            name = f"{_name_of(request.interaction.user)} v {_name_of(opponent)}"
            await _found(
                request, await _prepared(request, name, Game("duel", user_id, utcnow().timestamp(), terms), challenge)
            )
        text = f"I have challenged {opponent.mention}. The duel begins when they press Accept. Decline takes it back."
        return Message(text, controls=Controls(["decline"]))

    @player_command(
        None, "games", "Your games, and which one your commands are for", name=("The one to switch to", _own_games)
    )
    async def games(self, request: Request, name: str | None = None) -> Reply:
        directory, guild_id, user_id = request.bot.directory, request.interaction.guild_id, request.caller.user_id
        own = directory.of_member(guild_id, user_id)
        if name is not None:
            wanted = next((id_ for id_, one in own.items() if fold(one.name) == fold(name)), None)
            if wanted is None:
                raise Refusal(
                    f"You are in no game called {quote(name)}.{nearest(name, (one.name for one in own.values()))}"
                )
            if own[wanted].is_over and not all(one.is_over for one in own.values()):
                raise Refusal(f"{bold(own[wanted].name)} is over.")
            await request.choose(wanted)
        current = None
        with suppress(Refusal):
            current = directory.campaigns[directory.find(guild_id, Caller(user_id))]
        return words.listing_of(list(directory.of_member(guild_id, user_id).values()), current)
