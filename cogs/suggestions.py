"""Autocomplete. Discord runs it without a command's checks, so each source checks authority itself."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from typing import Any

from discord.app_commands import Choice

from bot.basics.errors import Illegal, Refusal
from bot.basics.logs import report_error
from bot.basics.names import fold
from bot.basics.text import clip
from bot.formats import examples
from bot.formats.time_zones import timezones
from bot.model.war.header import THE_WAR
from bot.picture.fleet import Fleet
from bot.render.player import shelves
from bot.render.player import suggestions as offers
from bot.render.player.suggestions import Offers
from bot.render.player.war import views as war_offers
from bot.render.referee.views import ship_names
from bot.render.referee.war.views import forces_of
from bot.service.views import of_anyone
from bot.service.war_views import of_board
from cogs.answering import Commands
from cogs.request import CogState, Request
from cogs.responding import Interaction

log = logging.getLogger(__name__)
Source = Callable[[Request, str], Awaitable[Offers]]
MOST = 25
LONGEST = 100


def autocomplete(source: Source) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            offered = await source(Request(interaction, _state(interaction)), typed)
        except (Refusal, Illegal):
            return []
        except Exception as error:
            report_error(log, "autocomplete", error)
            return []
        wanted = fold(typed[:LONGEST])
        fitting = [value for value, name in offered.items() if wanted in fold(name) and len(value) <= LONGEST]
        fitting.sort(key=lambda value: not fold(value).startswith(wanted))
        return [Choice(name=clip(offered[value], LONGEST), value=value) for value in fitting[:MOST]]

    return complete


def _state(interaction: Interaction) -> CogState:
    return next(cog.state for cog in interaction.client.cogs.values() if isinstance(cog, Commands))


def among(values: Callable[[], Iterable[str]]) -> Source:
    async def source(_request: Request, _typed: str) -> Offers:
        return {value: value for value in values()}

    return source


def _from_fleet(offer: Callable[[offers.Typed, Fleet], Offers]) -> Source:
    async def source(request: Request, typed: str) -> Offers:
        filled = request.interaction.namespace
        request.act_for(filled.side or None)
        return await request.view_fleet(partial(offer, offers.Typed(typed, request.caller.battle, filled.ship or None)))

    return source


def _own(offer: Callable[[Fleet], Offers]) -> Source:
    return _from_fleet(partial(offers.of_the_fleet, offer))


async def every_ship(request: Request, typed: str) -> Offers:
    if not request.campaign.policy.has_referee:  # a side may still name its own ships' captains
        return await own_fleet(request, typed)
    return await request.look("referee", ship_names)


async def example_scenarios(_request: Request, _typed: str) -> Offers:
    return {name: f"{name} · {summary}" for name, summary in examples.summaries().items()}


async def zones(request: Request, _typed: str) -> Offers:
    return await request.look("member", partial(of_anyone, offers.every_zone))


async def sides(request: Request, _typed: str) -> Offers:
    request.campaign.require_member(request.caller)
    return {side.name: side.name for side in request.campaign.sides}


async def battles(request: Request, _typed: str) -> Offers:
    request.campaign.require_member(request.caller)
    known = reversed(request.campaign.battles_for(request.caller.user_id))
    war = {THE_WAR: THE_WAR} if request.campaign.war else {}
    return war | {battle.name: f"{battle.name} ({battle.status})" for battle in known}


async def own_forces(request: Request, _typed: str) -> Offers:
    return await request.view_war(war_offers.own_forces)


async def destinations(request: Request, _typed: str) -> Offers:
    return await request.view_war(partial(war_offers.destinations, request.interaction.namespace.force))


async def ships_and_forces(request: Request, typed: str) -> Offers:
    return await request.view_war(partial(war_offers.next_in_list, typed))


async def systems(request: Request, _typed: str) -> Offers:
    return await request.look("member", partial(of_board, war_offers.systems))


async def forces_of_a_side(request: Request, _typed: str) -> Offers:
    return await request.look("referee", partial(forces_of, request.interaction.namespace.side))


def or_systems(in_a_battle: Source) -> Source:
    """For a place to centre a map on."""

    async def source(request: Request, typed: str) -> Offers:
        return await (systems if request.means_war else in_a_battle)(request, typed)

    return source


own_ships = _own(offers.ships)
several = _from_fleet(offers.one_or_several)
SHIPS = ("A ship, a squadron, ships separated by commas, or all", several)
designs = _own(shelves.offers)
own_designs = _own(shelves.own_offers)
squadrons = _own(offers.squadrons)
goals = _from_fleet(offers.typed_or_goals)
own_fleet = _own(offers.every_ship)
own_flagships = _own(offers.flagships)
own_ship_list = _from_fleet(offers.next_in_list)
contacts = _from_fleet(partial(offers.in_picture, offers.contacts))
places = _from_fleet(partial(offers.in_picture, offers.places))
weapons = _from_fleet(partial(offers.of_the_ship, offers.weapons))
repairs = _from_fleet(partial(offers.of_the_ship, offers.repairs))
fighters = _own(offers.fighters)
time_zones = among(timezones)
