"""Autocomplete. Discord runs it without a command's checks, so each source checks authority itself."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.errors import Refusal
from bot.formats.times import timezones
from bot.game.referee.lookup import all_ships
from bot.game.table import Table
from bot.logs import report_error
from bot.picture.campaign import Campaign
from bot.picture.holdings import Holdings, split_names
from bot.picture.picture import Picture
from bot.render.player import suggestions as offers
from bot.render.player.suggestions import Offers
from bot.text import clip, fold
from cogs.base import caller_of, campaign_of, command_of
from cogs.responding import Interaction

log = logging.getLogger(__name__)
Source = Callable[[Interaction, str], Awaitable[Offers]]
MOST = 25
LONGEST = 100


def autocomplete(source: Source) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            offered = await source(interaction, typed)
        except Refusal:
            return []
        except Exception as error:
            report_error(log, "autocomplete", error)
            return []
        wanted = fold(typed[:LONGEST])
        fitting = [value for value, name in offered.items() if wanted in fold(name) and len(value) <= LONGEST]
        fitting.sort(key=lambda value: not fold(value).startswith(wanted))
        return [Choice(name=clip(offered[value], LONGEST), value=value) for value in fitting[:MOST]]

    return complete


def among(values: Callable[[], Iterable[str]]) -> Source:
    async def source(_interaction: Interaction, _typed: str) -> Offers:
        return {value: value for value in values()}

    return source


def _own_campaign(interaction: Interaction) -> tuple[int, Campaign]:
    campaign_id, campaign = campaign_of(interaction)
    campaign.require_member(caller_of(interaction))
    return campaign_id, campaign


def _from_table(offer: Callable[[Interaction, Table, str], Offers]) -> Source:
    async def source(interaction: Interaction, typed: str) -> Offers:
        campaign_id, _ = _own_campaign(interaction)
        return await interaction.client.desk.look(
            campaign_id, command_of(interaction), lambda table: offer(interaction, table, typed)
        )

    return source


def _holdings(interaction: Interaction, table: Table) -> Holdings:
    return table.holdings(table.campaign.require_seat(table.caller, interaction.namespace.side or None).name)


def _own(offer: Callable[[Holdings], Offers]) -> Source:
    return _from_table(lambda interaction, table, _: offer(_holdings(interaction, table)))


def _pictured(offer: Callable[[Picture], Offers]) -> Source:
    def in_picture(interaction: Interaction, table: Table, _typed: str) -> Offers:
        return offer(
            _holdings(interaction, table).picture(command_of(interaction).battle, interaction.namespace.ship or None)
        )

    return _from_table(in_picture)


def _next_in_list(interaction: Interaction, table: Table, typed: str) -> Offers:
    fleet = [ship for ship in _holdings(interaction, table).ships if not ship.destroyed]
    done, comma, _ = typed.rpartition(",")
    chosen = set(map(fold, split_names(done, fleet)))
    lead = f"{done}{comma} ".lstrip()
    return {lead + ship.name: lead + ship.name for ship in fleet if fold(ship.name) not in chosen}


def _every_ship(_interaction: Interaction, table: Table, _typed: str) -> Offers:
    table.campaign.require_referee(table.caller)
    ships = [one.ship for one in all_ships(table)]
    uses = Counter(fold(ship.name) for ship in ships)
    full = [(ship, f"{ship.side}/{ship.name}") for ship in ships]
    return {(name if uses[fold(ship.name)] > 1 else ship.name): name for ship, name in full}


def _every_zone(_interaction: Interaction, table: Table, _typed: str) -> Offers:
    return {zone.name: zone.name for battle in table.unfinished for zone in battle.board.zones}


async def sides(interaction: Interaction, _typed: str) -> Offers:
    _, campaign = _own_campaign(interaction)
    return {side.name: side.name for side in campaign.sides}


async def battles(interaction: Interaction, _typed: str) -> Offers:
    _, campaign = _own_campaign(interaction)
    return {battle.name: f"{battle.name} ({battle.status})" for battle in reversed(campaign.battles)}


own_ships = _own(offers.ships)
own_fleet = _own(offers.fleet)
own_flagships = _own(offers.flagships)
own_ship_list = _from_table(_next_in_list)
contacts = _pictured(offers.contacts)
places = _pictured(offers.places)
zones = _from_table(_every_zone)
every_ship = _from_table(_every_ship)
time_zones = among(timezones)
