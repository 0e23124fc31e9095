"""Campaigns, sides, players and referees."""

from collections.abc import Iterable

from pydantic import BaseModel

from bot import limits
from bot.errors import Refusal
from bot.formats.times import read_timezone
from bot.game.referee.lookup import find_ship
from bot.game.table import Table
from bot.picture.campaign import Campaign, Side
from bot.picture.public import PeopleNotice, SideNotice
from bot.rules.unit import Ship
from bot.text import bold, fold, quote
from bot.validation import Name, SideName, checked


class Named(BaseModel):
    name: Name


class NamedSide(BaseModel):
    name: SideName


def require_free_channel(neighbours: Iterable[Campaign], channel_id: int) -> None:
    for other in neighbours:
        if other.has_channel(channel_id):
            raise Refusal(f"<#{channel_id}> is already in use by the campaign {bold(other.name)}. Use another channel.")


def found(name: str, guild_id: int, channel_id: int, referee: int, neighbours: list[Campaign]) -> Campaign:
    name = checked(Named, {"name": name}).name
    require_free_channel(neighbours, channel_id)
    if any(fold(other.name) == fold(name) for other in neighbours):
        raise Refusal(f"This server already has a campaign called {quote(name)}. Choose another `name`.")
    return Campaign(name, guild_id, channel_id, [referee])


def change_settings(
    table: Table,
    neighbours: list[Campaign],
    open_table: bool | None,
    timezone: str | None,
    channel_id: int | None,
) -> Campaign:
    campaign = table.campaign
    if timezone is not None:
        campaign.timezone = read_timezone(timezone)
    if channel_id is not None and channel_id != campaign.channel_id:
        require_free_channel(neighbours, channel_id)
        campaign.channel_id = channel_id
    if open_table is not None and open_table != campaign.open_table:
        campaign.open_table = open_table
        table.events.append(
            PeopleNotice("open_table" if open_table else "closed_table", campaign.name, table.caller.user_id)
        )
    return campaign


def set_referee(table: Table, user_id: int, remove: bool) -> Campaign:
    campaign = table.campaign
    if (user_id in campaign.referees) != remove:
        raise Refusal(f"<@{user_id}> is {'not' if remove else 'already'} a referee. Nothing was changed.")
    if remove and len(campaign.referees) == 1:
        raise Refusal("A campaign needs a referee. Name another first.")
    campaign.referees = [r for r in campaign.referees if r != user_id] if remove else [*campaign.referees, user_id]
    side = campaign.side_of(user_id)
    table.events.append(
        PeopleNotice("ex_referee" if remove else "referee", campaign.name, user_id, side.name if side else None)
    )
    return campaign


def ensure_side(campaign: Campaign, name: str) -> Side:
    name = checked(NamedSide, {"name": name}).name
    if side := campaign.find_side(name):
        return side
    if len(campaign.sides) >= limits.SIDES:
        raise Refusal(f"A campaign may have {limits.SIDES} sides at most, so {bold(name)} cannot be added.")
    campaign.sides.append(Side(name))
    return campaign.sides[-1]


def add_side(table: Table, neighbours: list[Campaign], name: str, channel_id: int | None, lost: set[int]) -> Side:
    """Adds a side, or gives one that exists another channel. `lost` are channels that have been deleted."""
    existing = table.campaign.find_side(name)
    side = ensure_side(table.campaign, name)
    if channel_id is not None and channel_id != side.channel_id:
        require_free_channel(neighbours, channel_id)
        side.channel_id = channel_id
    elif side.channel_id in lost:
        side.channel_id = None
    elif existing and side.channel_id and channel_id is None:
        raise Refusal(f"{bold(side.name)} exists already. Add players with `/side join`, or give a new `channel`.")
    return side


def join(table: Table, side_name: str, user_id: int) -> Side:
    campaign = table.campaign
    side, former = campaign.side(side_name), campaign.side_of(user_id)
    if former is not side:
        if former:
            _unseat(table, former, user_id)
        if sum(len(other.players) for other in campaign.sides) >= limits.PLAYERS:
            raise Refusal(f"A campaign may have {limits.PLAYERS} players at most.")
        side.players.append(user_id)
        former_name = former.name if former else None
        table.events.append(
            PeopleNotice("joined", campaign.name, user_id, side.name, former_name, user_id in campaign.referees)
        )
    return side


def leave(table: Table, user_id: int) -> Side:
    side = table.campaign.side_of(user_id)
    if side is None:
        raise Refusal(f"<@{user_id}> is on no side. Nothing was changed.")
    _unseat(table, side, user_id)
    table.events.append(PeopleNotice("left", table.campaign.name, user_id, former_side=side.name))
    return side


def _unseat(table: Table, side: Side, user_id: int) -> None:
    side.players.remove(user_id)
    captains = table.roster.captains.get(side.name, {})
    table.roster.captains[side.name] = {ship: captain for ship, captain in captains.items() if captain != user_id}


def set_captain(table: Table, name: str, user_id: int | None) -> Ship:
    ship = find_ship(table, name).ship
    captains = table.roster.captains.setdefault(ship.side, {})
    if user_id is None:
        captains.pop(ship.id, None)
        note = f"{bold(ship.name)} takes orders from any player of the side."
    elif user_id in table.campaign.side(ship.side).players:
        captains[ship.id] = user_id
        note = f"<@{user_id}> is the captain of {bold(ship.name)}."
    else:
        raise Refusal(f"<@{user_id}> does not play for {bold(ship.side)}. Add them with `/side join` first.")
    table.events.append(SideNotice(ship.side, [note]))
    return ship
