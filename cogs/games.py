"""/practice, /duel and /games."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.basics import limits
from bot.basics.errors import Illegal, Refusal
from bot.basics.names import fold, free_names, tidy
from bot.basics.text import clip, nearest, quote
from bot.delivery.access import posting_problem
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model.actions import Action
from bot.model.actions.campaigns import AnswerChallenge, ChooseGame, IssueChallenge, StartPractice
from bot.model.campaign import Caller, Campaign, Challenge, Game
from bot.model.settings import RuleSet
from bot.model.values import Level
from bot.render.message import Controls, Message, Reply
from bot.render.player import games as words
from bot.render.player.suggestions import Offers
from bot.service import retention
from bot.service.jobs import Result
from bot.service.working_copy import documents_of
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request

PRACTICE, DUEL = "first-contact", "meeting-engagement"  # the examples, unless another is named
MOST_DUELS, MOST_ON_A_SERVER, MOST_IN_ALL = 3, 200, 10_000
MOST_AN_HOUR = 6  # that one person starts
_EXAMPLE = ("A bundled scenario", suggestions.example_scenarios)


def _games_of(request: Request, guild_id: int, kind: str) -> dict[int, Campaign]:
    """On a server, oldest first. A challenge counts only for the person who made it."""
    here, user_id = request.bot.directory.on_server(guild_id), request.caller.user_id
    return {id_: one for id_, one in here.items() if one.policy.kind == kind and one.includes(user_id)}


async def _make_room_for_a_duel(request: Request, guild_id: int) -> None:
    duels = _games_of(request, guild_id, "duel")
    if sum(not one.is_over for one in duels.values()) >= MOST_DUELS:
        raise Refusal(
            f"You have {MOST_DUELS} duels or challenges on this server, which is the limit. Press Decline on a "
            "challenge, or pick a duel with `/games` and `/concede` it or, before its start, `/campaign delete` it."
        )
    if len(duels) >= MOST_DUELS:
        await retention.delete(request.bot.transactions, next(id_ for id_, one in duels.items() if one.is_over))


def _unfinished(campaigns: Iterable[Campaign]) -> int:
    return sum(one.policy.is_one_battle and not one.is_over for one in campaigns)


def require_room(request: Request, guild_id: int, replacing: int = 0) -> None:
    if list(request.state.games_started.values()).count(request.caller.user_id) >= MOST_AN_HOUR:
        raise Refusal(f"You have started {MOST_AN_HOUR} games in an hour, which is the limit. Try again later.")
    if _unfinished(request.bot.directory.on_server(guild_id).values()) - replacing >= MOST_ON_A_SERVER:
        raise Refusal(f"This server has {MOST_ON_A_SERVER} unfinished games, which is the limit. Idle ones lapse.")
    if _unfinished(request.bot.directory.games.values()) - replacing >= MOST_IN_ALL:
        raise Refusal("I am running as many practices and duels as I can. Idle ones lapse, so try again tomorrow.")


def _name_of(person: discord.User | discord.Member) -> str:
    return clip(tidy(person.display_name), 24) or "Player"


async def draft(request: Request, new: Campaign, action: Action, replacing: Container[int] = ()) -> Result:
    """Sets a game up without storing it. It gets a name that no game has on its server, or in the caller's DMs."""
    directory = request.bot.directory
    near = directory.on_server(new.guild_id) | directory.of_member(None, request.caller.user_id)
    taken = {fold(one.name) for id_, one in near.items() if id_ not in replacing}
    name = next(free_names(new.name[: limits.NAME - 4], taken)) if fold(new.name) in taken else new.name
    documents = documents_of(replace(new, name=name, founding_id=request.interaction.id))
    command = request.command
    if isinstance(action, AnswerChallenge):
        command = replace(command, caller=Caller(new.invited[0]))
    return await request.bot.transactions.draft(new.guild_id, documents, command, action)


async def store(request: Request, drafted: Result) -> None:
    request.found_campaign, request.committed = await request.bot.transactions.found(drafted), True
    request.state.games_started[request.interaction.id] = request.caller.user_id
    request.bot.clock.sweep_soon()


def _begun(request: Request) -> Message:
    user_id, channel_id, *_ = request.caller
    here = (one for one in request.neighbours if one.has_channel(channel_id) and one.includes(user_id))
    return words.begun(request.campaign, user_id, next(here, None), in_dm=request.interaction.guild_id is None)


async def answer_challenge(request: Request, *, accepts: bool) -> Reply:
    game = request.campaign.game
    if not accepts:
        await request.act(AnswerChallenge(scenario=None))
        return Message("The challenge is off.")
    if game is None or game.challenge is None:
        raise Illegal("duel_is_accepted")
    async with request.bot.transactions.claiming[request.campaign.guild_id]:
        if request.caller.user_id == game.challenge.opponent:
            await _make_room_for_a_duel(request, request.campaign.guild_id)
        is_busy = _unfinished(request.bot.directory.of_member(None, game.founder).values()) > 0
        scenario = read_scenario(examples.read(game.challenge.example))
        await request.act(AnswerChallenge(scenario=scenario, challenger_is_busy=is_busy), slow=True)
    return _begun(request)


async def start_practice(request: Request, example: str, side: str | None, level: Level) -> Reply:
    """In a DM, it belongs to the server of the game that the person last played."""
    user_id, scenario = request.caller.user_id, read_scenario(examples.read(example))
    guild_id = request.guild.id
    request.responder.defer()
    async with request.bot.transactions.claiming[guild_id]:
        old = _games_of(request, guild_id, "practice")
        require_room(request, guild_id, _unfinished(old.values()))
        given = [lesson for one in old.values() if one.game for lesson in one.game.lessons or ()]
        game = Game("practice", user_id, utcnow().timestamp(), lessons=given, example=examples.name_of(example))
        name = f"{_name_of(request.interaction.user)}'s practice"
        new = Campaign(name, guild_id, request.interaction.channel_id or 0, [], game=game)
        drafted = await draft(request, new, StartPractice(scenario=scenario, side=side, level=level), old)
        for campaign_id, campaign in old.items():
            request.found_campaign = campaign_id
            if not campaign.is_over:
                request.confirm(
                    "You have a practice under way on this server. Delete it, and start another?", str(campaign_id)
                )
            await retention.delete(request.bot.transactions, campaign_id)
        await store(request, drafted)
    return _begun(request)


async def challenge(request: Request, opponent: discord.Member, channel_id: int, terms: Challenge) -> Reply:
    user_id, guild = request.caller.user_id, request.guild
    channel = guild.get_channel_or_thread(channel_id)
    if opponent.bot or opponent.id == user_id:
        raise Refusal("A duel needs another person. `/practice` is against the computer.")
    if channel is None:
        raise Refusal("I cannot see the channel where the challenge would be posted. Type `/duel` in another.")
    if problem := posting_problem(channel):
        raise Refusal(f"The challenge would be posted in {channel.mention}, but {problem}")
    if not channel.permissions_for(opponent).view_channel:
        raise Refusal(f"{opponent.mention} cannot read {channel.mention}, where the challenge would be posted.")
    game = Game("duel", user_id, utcnow().timestamp(), terms)
    game.example, game.rules, game.points = terms.example, terms.rules, terms.points
    new = Campaign(f"{_name_of(request.interaction.user)} v {_name_of(opponent)}", guild.id, channel_id, [], game=game)
    # A trial, so that the challenger hears of a refusal, and not the person who accepts.
    await draft(request, new, AnswerChallenge(scenario=read_scenario(examples.read(terms.example))))
    async with request.bot.transactions.claiming[guild.id]:
        if any(opponent.id in one.invited for one in _games_of(request, guild.id, "duel").values()):
            raise Refusal(f"{opponent.mention} has not answered your last challenge. Decline on it takes it back.")
        require_room(request, guild.id)
        await _make_room_for_a_duel(request, guild.id)
        await store(request, await draft(request, new, IssueChallenge()))
    text = f"I have challenged {opponent.mention}. The duel begins when they press Accept. Decline takes it back."
    return Message(text, controls=Controls(["decline"]))


async def _sides_of_example(request: Request, _typed: str) -> Offers:
    scenario = read_scenario(examples.read(request.interaction.namespace.example or PRACTICE))
    return {ship.fields["side"]: ship.fields["side"] for ship in scenario.ships}


def _own_games(request: Request) -> dict[str, int]:
    """Their ids, by name. Games on two servers may have one name, so in a DM the later one gets a number."""
    own, named = request.bot.directory.of_member(request.interaction.guild_id, request.caller.user_id), dict[str, int]()
    for campaign_id, campaign in sorted(own.items()):
        taken = set(map(fold, named))
        named[next(free_names(campaign.name, taken)) if fold(campaign.name) in taken else campaign.name] = campaign_id
    return named


async def _names_of_own_games(request: Request, _typed: str) -> Offers:
    return {name: name for name in _own_games(request)}


class Games(Commands):
    @player_command(
        None,
        "practice",
        "Play a battle against the computer, now",
        example=_EXAMPLE,
        side=("The side that you play; else the first", _sides_of_example),
        level="drill holds its course, charge comes straight at you, captain (default) plays to win",
    )
    async def practice(
        self,
        request: Request,
        example: str = PRACTICE,
        side: str | None = None,
        level: Literal["drill", "charge", "captain"] = "captain",
    ) -> Reply:
        return await start_practice(request, example, side, level)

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
        terms = Challenge(opponent.id, examples.name_of(example), rules, points)
        return await challenge(request, opponent, request.interaction.channel_id or 0, terms)

    @player_command(
        None,
        "games",
        "Your games, and which one your commands are for",
        name=("The one to switch to", _names_of_own_games),
    )
    async def games(self, request: Request, name: str | None = None) -> Reply:
        directory, guild_id, user_id = request.bot.directory, request.interaction.guild_id, request.caller.user_id
        own = _own_games(request)
        if name is not None:
            wanted = next((id_ for called, id_ in own.items() if fold(called) == fold(name)), None)
            if wanted is None:
                raise Refusal(f"You are in no game called {quote(name)}.{nearest(name, own)}")
            await request.note(wanted, ChooseGame())
            request.found_campaign = wanted  # so that the reply has its buttons, and any reports that wait
        current = None
        with suppress(Refusal):
            current = directory.campaigns[directory.find(guild_id, request.caller)]
        near = directory.on_server(guild_id) if guild_id else directory.games
        challenges = [one for one in near.values() if one.invited and (one.includes(user_id) or user_id in one.invited)]
        challenges += [one for one in near.values() if one.awaits_start(user_id)]
        games = {called: directory.campaigns[id_] for called, id_ in own.items() if id_ in directory.campaigns}
        everywhere = () if guild_id else directory.campaigns.values()
        elsewhere = [one for one in everywhere if one.policy.has_channels and one.includes(user_id)]
        return words.listing_of(games, current, challenges, elsewhere)
