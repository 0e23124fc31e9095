"""Autocomplete. Discord runs it without a command's checks, so each source checks authority itself."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.basics.errors import Illegal, Refusal
from bot.basics.logs import report_error
from bot.basics.names import fold, split_names
from bot.basics.text import clip
from bot.engine.campaign.lookup import all_ships
from bot.formats.time_zones import timezones
from bot.model.campaign import Seat
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.picture.several import picture_for
from bot.render.player import suggestions as offers
from bot.render.player.suggestions import Offers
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


def _from_fleet(offer: Callable[[Request, Fleet, str], Offers]) -> Source:
    async def source(request: Request, typed: str) -> Offers:
        request.side = request.interaction.namespace.side or None
        seat, look = request.seat(), request.bot.transactions.look
        return await look(request.campaign_id, request.command, lambda world: offer(request, world.fleet(seat), typed))

    return source


def _own(offer: Callable[[Fleet], Offers]) -> Source:
    return _from_fleet(lambda _request, fleet, _typed: offer(fleet))


def _pictured(offer: Callable[[Picture], Offers]) -> Source:
    return _of_the_ship(lambda picture, _ship: offer(picture))


def _of_the_ship(offer: Callable[[Picture, str | None], Offers]) -> Source:
    def in_picture(request: Request, fleet: Fleet, _typed: str) -> Offers:
        ship = request.interaction.namespace.ship or None
        return offer(picture_for(fleet, request.command.battle, ship), ship)

    return _from_fleet(in_picture)


def _next_in_list(_request: Request, fleet: Fleet, typed: str) -> Offers:
    names = [ship.name for ship in fleet.ships if not ship.destroyed]
    done, comma, _ = typed.rpartition(",")
    chosen, lead = set(map(fold, split_names(done, names))), f"{done}{comma} ".lstrip()
    return {lead + name: lead + name for name in names if fold(name) not in chosen}


def _several(request: Request, fleet: Fleet, typed: str) -> Offers:
    return _next_in_list(request, fleet, typed) | offers.ships(fleet) if "," in typed else offers.several(fleet)


def _goals(request: Request, fleet: Fleet, typed: str) -> Offers:
    """What is typed comes first, so that a manoeuvre is never swapped for a goal that contains it."""
    picture = picture_for(fleet, request.command.battle, request.interaction.namespace.ship or None)
    return ({typed: typed} if typed.strip() else {}) | offers.goals(picture)


async def every_ship(request: Request, typed: str) -> Offers:
    if not request.campaign.refereed:  # a side may still name its own ships' captains
        return await own_fleet(request, typed)
    request.campaign.require_referee(request.caller)
    found = await request.bot.transactions.look(request.campaign_id, request.command, all_ships)
    uses = Counter(fold(ship.name) for ship, _ in found)
    full = [(ship, f"{ship.side}/{ship.name}") for ship, _ in found]
    return {(name if uses[fold(ship.name)] > 1 else ship.name): name for ship, name in full}


async def zones(request: Request, _typed: str) -> Offers:
    request.campaign.require_member(request.caller)
    public = await request.bot.transactions.look(
        request.campaign_id, request.command, lambda world: world.fleet(Seat(""))
    )
    return {zone.name: zone.name for picture in public.unfinished for zone in picture.board.zones}


async def sides(request: Request, _typed: str) -> Offers:
    request.campaign.require_member(request.caller)
    return {side.name: side.name for side in request.campaign.sides}


async def battles(request: Request, _typed: str) -> Offers:
    request.campaign.require_member(request.caller)
    return {battle.name: f"{battle.name} ({battle.status})" for battle in reversed(request.campaign.battles)}


own_ships = _own(offers.ships)
several = _from_fleet(_several)
SHIPS = ("A ship, a squadron, ships separated by commas, or all", several)
squadrons = _own(offers.squadrons)
goals = _from_fleet(_goals)
own_fleet = _own(offers.every_ship)
own_flagships = _own(offers.flagships)
own_ship_list = _from_fleet(_next_in_list)
contacts = _pictured(offers.contacts)
places = _pictured(offers.places)
weapons = _of_the_ship(offers.weapons)
repairs = _of_the_ship(offers.repairs)
fighters = _own(offers.fighters)
time_zones = among(timezones)
