"""/war."""

import secrets
from functools import partial

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import quote
from bot.delivery.access import posting_problem
from bot.formats import times
from bot.formats.star_map import read_map
from bot.model.campaign import Campaign, Game
from bot.model.settings import RuleSet
from bot.model.war import actions
from bot.model.war.header import LONGEST_INTERVAL, SHORTEST_INTERVAL, WarTerms
from bot.model.war.star_map import MapFile
from bot.render.message import Reply
from bot.render.player.war import lobby, panels
from bot.render.referee.war import views
from bot.rules.war import numbers
from bot.service import retention
from bot.service.views import status
from cogs import games, suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command, referee_command
from cogs.request import Request

MOST_WARS = 3  # unfinished, that one person is in on a server
_NAMES = "Ember", "Rim", "Long", "Silent", "Amber", "Winter", "Lantern", "Cinder", "Hollow", "Drift", "Veil", "Iron"


def _interval(typed: str | None) -> int | None:
    if typed is None:
        return None
    if (seconds := times.read_span(typed)) is None or not SHORTEST_INTERVAL <= seconds <= LONGEST_INTERVAL:
        raise Refusal(f"`every` must be from 10 minutes to a week, such as `24h` or `2 days`. You gave {quote(typed)}.")
    return seconds


def wars_of(request: Request, guild_id: int) -> dict[int, Campaign]:
    """Those of the server in which the caller plays or is waiting to play."""
    user_id, here = request.caller.user_id, request.bot.directory.on_server(guild_id)
    wars = {id_: one for id_, one in here.items() if one.policy.kind == "war"}
    return {id_: one for id_, one in wars.items() if one.includes(user_id) or one.awaits_start(user_id)}


def require_room_for_a_war(own: dict[int, Campaign]) -> None:
    if sum(not one.is_over for one in own.values()) >= MOST_WARS:
        raise Refusal(
            f"You are in {MOST_WARS} wars on this server, which is the limit. Press Leave on a notice, or pick a war "
            "with `/games` and `/war end` it."
        )


async def _post(request: Request, terms: WarTerms, file: MapFile | None) -> Reply:
    """A notice that no one else has joined gives way to its opener's next, which is how its terms are changed."""
    user_id, guild, channel_id = request.caller.user_id, request.guild, request.interaction.channel_id or 0
    if (channel := guild.get_channel_or_thread(channel_id)) is None:
        raise Refusal("I cannot see the channel where the notice would be posted. Type `/war open` in another.")
    if problem := posting_problem(channel):
        raise Refusal(f"The notice would be posted in {channel.mention}, but {problem}")
    async with request.bot.transactions.claiming[guild.id]:
        own = wars_of(request, guild.id)
        old = {id_: one for id_, one in own.items() if one.is_a_lobby and one.game and one.game.founder == user_id}
        if any(one.require_war().joined[1:] for one in old.values()):
            raise Refusal(
                "Others have joined the war that you opened, so its terms are fixed. Press Start on its notice, or "
                "Leave to take it back."
            )
        games.require_room(request, guild.id, len(old))
        require_room_for_a_war({id_: one for id_, one in own.items() if id_ not in old})
        taken = {fold(one.name) for one in request.neighbours}
        names = [name for word in _NAMES if fold(name := f"The {word} War") not in taken]
        game = Game("war", user_id, utcnow().timestamp())
        new = Campaign(secrets.choice(names or ["The War"]), guild.id, channel_id, [], game=game)
        drafted = await games.draft(request, new, actions.PostWar(terms=terms, file=file))
        for campaign_id in old:
            await retention.delete(request.bot.transactions, campaign_id)
        await games.store(request, drafted)
    return drafted.reply


class Wars(Commands):
    war = group("war", "A campaign of hidden fleets on a star map")

    @player_command(
        war,
        "open",
        "Start a war on a star map, alone or with friends",
        sides=f"How many (default {numbers.SIDES}); the computer takes the empty seats",
        turns=f"How many (default {numbers.TURNS})",
        every="The time for each turn, such as 24h; else 2 days between people",
        points=f"What each side has for its first fleet (default {numbers.POINTS})",
        rules="The sensor rules of its battles (default signature)",
        map="A star map of your own, in TOML; else a fair one is made",
    )
    async def open_war(
        self,
        request: Request,
        sides: app_commands.Range[int, 2, limits.WAR_SIDES] | None = None,
        turns: app_commands.Range[int, 3, limits.WAR_TURNS] = numbers.TURNS,
        every: str | None = None,
        points: app_commands.Range[int, 100, limits.WAR_POINTS] = numbers.POINTS,
        rules: RuleSet = "signature",
        map: discord.Attachment | None = None,
    ) -> Reply:
        directory, interval = request.bot.directory, _interval(every)
        here = directory.of_channel(request.interaction.guild_id, request.caller.channel_id)
        campaign = (
            directory.campaigns[here] if here and directory.campaigns[here].includes(request.caller.user_id) else None
        )
        if here and campaign:
            request.found_campaign = here
            request.require("organiser")
        file = await request.work_on_file(partial(read_map, await request.download(map))) if map else None
        usual = len(campaign.sides) if campaign else len(file.sides) if file else numbers.SIDES
        count = sides or min(max(usual, 2), limits.WAR_SIDES)  # A campaign with too few or too many is told so.
        terms = WarTerms(sides=count, turns=turns, points=points, rules=rules, every=interval)
        if campaign:
            return await request.act(actions.OpenWar(terms=terms, file=file), slow=True)
        return await _post(request, terms, file)

    @player_command(war, "status", "Your report of this turn again, with its map and buttons")
    async def war_status(self, request: Request) -> Reply:
        own = wars_of(request, request.interaction.guild_id or 0)
        if lobbies := [id_ for id_, one in own.items() if one.is_a_lobby and not request.is_playing]:
            request.found_campaign = lobbies[-1]
            return lobby.waiting(request.campaign)
        request.follow()
        request.campaign.require_war()
        if request.has_a_seat_in_the_war:
            return await request.view_war(panels.report_again)
        request.name_the_war()
        return await request.bot.transactions.look(request.campaign_id, request.command, status)

    @player_command(war, "end", "Stop the war now, with no winner; without a referee every side must agree")
    async def end(self, request: Request) -> Reply:
        return await request.act(actions.EndWar(), slow=True)

    @referee_command(war, "export", "The map and every side's ships, as a map file")
    async def export(self, request: Request) -> Reply:
        return await request.look("referee", views.export, slow=True)

    @referee_command(
        war,
        "place",
        "Move a side's force to any system",
        force=("One of that side's forces", suggestions.forces_of_a_side),
        system=("Where to", suggestions.systems),
    )
    async def place(self, request: Request, side: str, force: str, system: str) -> Reply:
        return await request.act(actions.PlaceForce(side=side, force=force, system=system))

    @referee_command(
        war,
        "give",
        "Give a system to a side, or to no one",
        system=("Which system", suggestions.systems),
        side=("Its new owner; else no one", suggestions.sides),
    )
    async def give(self, request: Request, system: str, side: str | None = None) -> Reply:
        return await request.act(actions.GiveSystem(system=system, side=side))
