"""Campaigns, sides, players and referees."""

from collections.abc import Iterable

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.battle.table import picture_of
from bot.engine.campaign.lookup import find_ship
from bot.engine.campaign.world import World
from bot.model.campaign import Campaign, Level, Seat, Side
from bot.model.events import Announcement, CaptainNamed, PeopleNotice, SideNotice
from bot.model.settings import Finances
from bot.model.ship import Ship
from bot.picture.news import Report


def require_free_channel(neighbours: Iterable[Campaign], channel_id: int) -> None:
    for other in neighbours:
        if other.has_channel(channel_id):
            raise Illegal("channel_in_use", channel_id=channel_id, campaign=other.name)


def _require_free_name(others: Iterable[Campaign], name: str) -> None:
    if any(fold(other.name) == fold(name) for other in others):
        raise Illegal("campaign_name_taken", name=name)


def found(name: str, guild_id: int, channel_id: int, referee: int, neighbours: list[Campaign]) -> Campaign:
    require_free_channel(neighbours, channel_id)
    _require_free_name(neighbours, name)
    return Campaign(name, guild_id, channel_id, [referee])


def rename(world: World, neighbours: list[Campaign], name: str, command_id: int) -> None:
    """Buttons go by the campaign's name, so each side gets its turn's again."""
    campaign = world.campaign
    _require_free_name((other for other in neighbours if other.name != campaign.name), name)
    world.emit(Announcement(f"{campaign.name} is now called {name}."))
    campaign.name, campaign.founding_id = name, command_id
    for battle in world.unfinished:
        for side in battle.board.sides:
            world.emit(Report(picture_of(battle, side), "opening"))


def set_finances(world: World, finances: Finances) -> None:
    campaign = world.campaign
    before = campaign.budget, campaign.income
    campaign.budget = campaign.budget if finances.budget is None else finances.budget or None
    campaign.income = campaign.income if finances.income is None else finances.income
    if finances.income and campaign.budget is None:
        raise Illegal("needs_a_budget")
    if (campaign.budget, campaign.income) != before:
        terms = f"a budget of {campaign.budget} points, and an income of {campaign.income} after each of its battles"
        world.emit(Announcement(f"Each side has {terms}." if campaign.budget else "Ships and repairs are now free."))


def add_funds(world: World, name: str, points: int) -> Side:
    side = world.campaign.side(name)
    if world.campaign.budget is None:
        raise Illegal("needs_a_budget")
    if points:
        world.reserve(side.name).balance += points
        funds = world.fleet(Seat(side.name)).funds(world.campaign.budget)
        world.emit(Announcement(f"Your funds have been changed by {points:+} points, to {funds}.", side.name))
    return side


def change_settings(
    world: World, neighbours: list[Campaign], open_table: bool | None, timezone: str | None, channel_id: int | None
) -> Campaign:
    campaign = world.campaign
    campaign.timezone = timezone or campaign.timezone
    if channel_id is not None and channel_id != campaign.channel_id:
        require_free_channel(neighbours, channel_id)
        campaign.channel_id = channel_id
    if open_table is not None and open_table != campaign.open_table:
        campaign.open_table = open_table
        world.emit(PeopleNotice("open_table" if open_table else "closed_table", campaign.name, world.caller.user_id))
    return campaign


def set_referee(world: World, user_id: int, remove: bool) -> Campaign:
    campaign, side = world.campaign, world.campaign.side_of(user_id)
    if (user_id in campaign.referees) != remove:
        raise Illegal("referee_unchanged", user_id=user_id, is_referee=not remove)
    if remove and len(campaign.referees) == 1:
        raise Illegal("last_referee")
    campaign.referees = [r for r in campaign.referees if r != user_id] if remove else [*campaign.referees, user_id]
    for battle in world.unfinished:
        battle.board.refereed = True
    world.emit(PeopleNotice("ex_referee" if remove else "referee", campaign.name, user_id, side.name if side else None))
    return campaign


def ensure_side(campaign: Campaign, name: str) -> Side:
    if side := campaign.find_side(name):
        return side
    if len(campaign.sides) >= limits.SIDES:
        raise Illegal("too_many_sides", name=name)
    campaign.sides.append(Side(name))
    return campaign.sides[-1]


def add_side(world: World, neighbours: list[Campaign], name: str, channel_id: int | None, lost: set[int]) -> Side:
    """Adds a side, or gives one that exists another channel. `lost` are channels that have been deleted."""
    existing, side = world.campaign.find_side(name), ensure_side(world.campaign, name)
    if channel_id is not None and channel_id != side.channel_id:
        require_free_channel(neighbours, channel_id)
        side.channel_id = channel_id
    elif side.channel_id in lost:
        side.channel_id = None
    elif existing and side.channel_id and channel_id is None:
        raise Illegal("side_exists", side=side.name)
    return side


def join(world: World, side_name: str, user_id: int) -> Side:
    campaign = world.campaign
    side, former = campaign.side(side_name), campaign.side_of(user_id)
    if former is not side:
        if former:
            _unseat(world, former, user_id)
        if sum(len(other.players) for other in campaign.sides) >= limits.PLAYERS:
            raise Illegal("too_many_players")
        side.players.append(user_id)
        former_name = former.name if former else None
        world.emit(PeopleNotice("joined", campaign.name, user_id, side.name, former_name, user_id in campaign.referees))
    return side


def leave(world: World, user_id: int) -> Side:
    side = world.campaign.side_of(user_id)
    if side is None:
        raise Illegal("on_no_side", user_id=user_id)
    _unseat(world, side, user_id)
    world.emit(PeopleNotice("left", world.campaign.name, user_id, former_side=side.name))
    return side


def _unseat(world: World, side: Side, user_id: int) -> None:
    side.players.remove(user_id)
    captains = world.captains.get(side.name, {})
    world.captains[side.name] = {ship: captain for ship, captain in captains.items() if captain != user_id}


def set_computer(world: World, name: str, level: Level | None) -> Side:
    side = world.campaign.side(name)
    if side.computer != level:
        side.computer = level
        world.emit(
            PeopleNotice("computer" if level else "ex_computer", world.campaign.name, world.caller.user_id, side.name)
        )
    return side


def set_captain(world: World, name: str, user_id: int | None) -> Ship:
    """With no referee, only for the caller's own side."""
    campaign = world.campaign
    ship, _ = find_ship(world, name) if campaign.refereed else world.fleet(campaign.seat_of(world.caller)).locate(name)
    captains = world.captains.setdefault(ship.side, {})
    if user_id is None:
        captains.pop(ship.id, None)
    elif user_id in campaign.side(ship.side).players:
        captains[ship.id] = user_id
    else:
        raise Illegal("captain_not_on_side", user_id=user_id, side=ship.side)
    world.emit(SideNotice(ship.side, [CaptainNamed(ship, user_id)]))
    return ship
