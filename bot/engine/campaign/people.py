"""A campaign's settings, its money and its referees."""

from typing import Literal

from bot.basics.errors import Illegal
from bot.engine.battle.table import picture_of
from bot.engine.campaign.boundary import give, reseat_all
from bot.engine.campaign.events import Deleted
from bot.engine.campaign.world import World
from bot.model.actions import campaigns as actions
from bot.model.actions.battles import PauseBattle
from bot.model.campaign import Neighbours, Seat, Side
from bot.model.events import Announcement, PeopleNotice
from bot.picture.news import Report

_PRICES = {
    "book": "Ships now go by the price list. Where there is a budget, a limit of points or no referee, a player's "
    "ship must be legal and is worth its price.",
    "stated": "A ship is now worth the points that its owner states, and no design is checked.",
}


def found(world: World, _action: actions.Found) -> None:
    world.emit(PeopleNotice("founded", world.campaign.name, world.caller.user_id))


def restore(world: World, action: actions.Restore) -> None:
    campaign, user_id, present = world.campaign, world.caller.user_id, set(action.present)
    campaign.name, campaign.guild_id, campaign.channel_id = action.name, action.guild_id, world.caller.channel_id or 0
    campaign.referees, campaign.organiser, campaign.game, campaign.proposals = [user_id], None, None, []
    campaign.founding_id = world.caller.command_id
    world.emit(PeopleNotice("restored", campaign.name, user_id))
    if campaign.open_table:
        world.emit(PeopleNotice("open_table", campaign.name, user_id))
    for side in campaign.sides:
        side.channel_id, side.players = None, [player for player in side.players if player in present]
        captains = world.captains.get(side.id, {})
        world.captains[side.id] = {ship: user for ship, user in captains.items() if user in present}
        for player in side.players:
            world.emit(PeopleNotice("joined", campaign.name, player, side.name, None, player == user_id))
    for battle in world.unfinished:
        give(world, battle, PauseBattle())


def report_again(world: World, _action: actions.ReportAgain) -> None:
    _report(world, "restored")


def _report(world: World, occasion: Literal["restored", "opening"]) -> None:
    for battle in world.unfinished:
        entry = world.campaign.entry(battle.board.number)
        for side in entry.commanders if entry.system else entry.sides:
            world.emit(Report(picture_of(battle, side), occasion))


def delete(world: World, _action: actions.DeleteCampaign) -> None:
    world.emit(Deleted(world.caller.user_id))


def change(world: World, action: actions.ChangeCampaign) -> None:
    campaign = world.campaign
    if action.prices not in (None, campaign.prices):
        campaign.prices = action.prices or campaign.prices
        world.emit(Announcement(_PRICES[campaign.prices]))
    _set_finances(world, action)
    if action.name is not None and action.name != campaign.name:
        _rename(world, action.name)
    campaign.timezone = action.timezone or campaign.timezone
    if action.channel_id is not None and action.channel_id != campaign.channel_id:
        require_free_channel(world, action.channel_id)
        campaign.channel_id = action.channel_id
    if action.open_table is not None and action.open_table != campaign.open_table:
        campaign.open_table = action.open_table
        kind: Literal["open_table", "closed_table"] = "open_table" if action.open_table else "closed_table"
        world.emit(PeopleNotice(kind, campaign.name, world.caller.user_id))


def require_free_channel(world: World, channel_id: int) -> None:
    world.neighbours.require_free_channel(channel_id)
    Neighbours.among([world.campaign]).require_free_channel(channel_id)


def _rename(world: World, name: str) -> None:
    """Buttons go by the campaign's name, so each side gets its turn's again."""
    campaign = world.campaign
    world.neighbours.require_free_name(name)
    world.emit(Announcement(f"{campaign.name} is now called {name}."))
    campaign.name, campaign.founding_id = name, world.caller.command_id
    _report(world, "opening")


def _set_finances(world: World, action: actions.ChangeCampaign) -> None:
    campaign = world.campaign
    before = campaign.budget, campaign.income
    campaign.budget = campaign.budget if action.budget is None else action.budget or None
    campaign.income = campaign.income if action.income is None else action.income
    if action.income and campaign.budget is None:
        raise Illegal("needs_a_budget")
    if (campaign.budget, campaign.income) != before:
        terms = f"a budget of {campaign.budget} points, and an income of {campaign.income} after each of its battles"
        world.emit(Announcement(f"Each side has {terms}." if campaign.budget else "Ships and repairs are now free."))
    for side in campaign.sides if campaign.budget and not before[0] and campaign.policy.needs_consent else ():
        _charge_for_fleet(world, side.id)


def _charge_for_fleet(world: World, side: str) -> None:
    """Ships are free until there is a budget, so a side could otherwise take any number just before one is set."""
    reserve, fleet = world.reserve(side), world.fleet(Seat(side))
    ships = [ship for ship in fleet.ships if not ship.destroyed and not ship.expendable]
    owed = sum(ship.design.value - max(0, reserve.paid.get(ship.id, 0)) for ship in ships)
    reserve.paid |= {ship.id: ship.design.value for ship in ships}
    reserve.balance -= owed
    if owed > 0:
        funds = (world.campaign.budget or 0) + reserve.balance
        debt = " /fleet remove sells ships that have not fought, at what they cost." if funds < 0 else ""
        news = f"You have paid {owed} points for the ships that you had already, and have {funds} left."
        world.emit(Announcement(news + debt, side))


def add_funds(world: World, action: actions.AddFunds) -> Side:
    side, points = world.campaign.side(action.side), action.points
    if world.campaign.budget is None:
        raise Illegal("needs_a_budget")
    if points:
        world.reserve(side.id).balance += points
        side.gifts += points if world.campaign.policy.needs_consent else 0
        funds = world.fleet(Seat(side.id)).funds(world.campaign.budget)
        world.emit(Announcement(f"Your funds have been changed by {points:+} points, to {funds}.", side.id))
    return side


def name_referee(world: World, action: actions.NameReferee | actions.TakeOver) -> None:
    campaign, user_id, remove = world.campaign, action.user, action.remove
    if isinstance(action, actions.TakeOver) and campaign.referees != action.referees:
        campaign.require("referee", world.caller)
    if (user_id in campaign.referees) != remove:
        raise Illegal("referee_unchanged", user_id=user_id, is_referee=not remove)
    if remove and len(campaign.referees) == 1:
        raise Illegal("last_referee")
    campaign.referees = [r for r in campaign.referees if r != user_id] if remove else [*campaign.referees, user_id]
    side = campaign.side_of(user_id)
    world.emit(PeopleNotice("ex_referee" if remove else "referee", campaign.name, user_id, side.name if side else None))
    reseat_all(world)


def announce(world: World, action: actions.Announce) -> Side | None:
    side = world.campaign.side(action.side) if action.side else None
    world.emit(Announcement(action.text, side.id if side else None, is_the_referees=True))
    return side


def set_mentions(world: World, action: actions.SetMentions) -> None:
    others = [user_id for user_id in world.campaign.unmentioned if user_id != world.caller.user_id]
    world.campaign.unmentioned = others if action.on else [*others, world.caller.user_id]


def choose(world: World, _action: actions.ChooseGame) -> None:
    world.campaign.chosen_at[world.caller.user_id] = world.caller.command_id
