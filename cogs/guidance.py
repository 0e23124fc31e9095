"""/help, /rules and /odds. They work outside a campaign too."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.model.board import Board
from bot.model.settings import RuleSet
from bot.picture.odds import NET_OF, Situation, without_net
from bot.picture.picture import Picture
from bot.render.message import Message, Reply
from bot.render.player import help as guide
from bot.render.player import help_topics, rules, views
from bot.render.player.suggestions import Offers
from bot.render.player.war import guidance
from bot.render.player.war import views as war_views
from bot.render.referee.views import setup_step
from bot.render.referee.war.views import HELP as FOR_A_WARS_REFEREE
from bot.service.views import of_anyone
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import options_from, player_command
from cogs.request import Request


def _is_member(request: Request) -> bool:
    user_id = request.caller.user_id
    return any(campaign.includes(user_id) for campaign in request.neighbours) and request.campaign.includes(user_id)


async def _about_battle(
    request: Request, ship: str | None, word: Callable[[Board | None, Picture | None], Message]
) -> Reply:
    battle = request.caller.battle
    if not _is_member(request):
        if battle is not None:
            raise Refusal("You are in no campaign here, so leave out `battle`.")
        return word(None, None)
    return await request.look("member", partial(of_anyone, partial(views.about_battle, word, battle, ship)))


async def _ships_and_nets(request: Request, typed: str) -> Offers:
    nets = [NET_OF + name for name in await suggestions.own_flagships(request, typed)]
    return await suggestions.own_ships(request, typed) | {net: net for net in nets}


class Guidance(Commands):
    @player_command(None, "help", "What to do next", topic=("A subject", suggestions.among(help_topics.TOPICS.keys)))
    async def help(self, request: Request, topic: str | None = None) -> Reply:
        if topic is not None:
            return guide.topic(topic)
        if not _is_member(request):
            has_campaign = any(campaign.policy.has_channels for campaign in request.neighbours)
            return guide.newcomer(in_dm=request.interaction.guild_id is None, server_has_campaign=has_campaign)
        campaign, step = request.campaign, ""
        if request.means_war and request.has_a_seat_in_the_war:
            return await request.view_war(war_views.help_for)
        if request.means_war:
            return Message(FOR_A_WARS_REFEREE if request.caller.user_id in campaign.referees else guidance.HELP, "Help")
        if request.caller.user_id in (*campaign.referees, campaign.organiser):
            step = await request.look("organiser", setup_step)
        return await request.look(
            "member", partial(of_anyone, partial(views.help_for, campaign, request.caller.user_id, step))
        )

    @player_command(
        None,
        "rules",
        "The tables, with this battle's settings",
        topic=("A subject", suggestions.among(rules.TOPICS.keys)),
    )
    async def rules_command(self, request: Request, topic: str | None = None, battle: str | None = None) -> Reply:
        wanted, campaign = fold(topic or "war"), request.campaign if _is_member(request) else None
        if campaign and campaign.war and wanted in guidance.RULES and (topic or request.means_war):
            return war_views.rules(campaign.name, campaign.war.terms, wanted)
        return await _about_battle(request, None, partial(views.rules_on, topic))

    @player_command(
        None,
        "odds",
        "The exact chance of each sensor result, or of each amount of damage",
        ship=("Use this ship's sensors and weapons, or the pool of a net", _ships_and_nets),
        target=("Use what you know of this contact", suggestions.contacts),
        rules="The rule set; else the battle's",
    )
    @options_from(Situation)
    async def odds_command(
        self,
        request: Request,
        ship: str | None = None,
        target: str | None = None,
        rules: RuleSet | None = None,
        battle: str | None = None,
        **values: Any,
    ) -> Reply:
        return await _about_battle(
            request, ship and without_net(ship), partial(views.odds_of, ship, target, rules, values)
        )
