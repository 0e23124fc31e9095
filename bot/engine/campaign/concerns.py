"""With no referee: whose consent an action needs. Nothing here depends on a secret."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.campaign import absence
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import SetDeadline
from bot.model.actions.campaigns import (
    AddSide,
    ChangeCampaign,
    DeleteCampaign,
    JoinSide,
    LeaveSide,
    RemoveSide,
    RenameSide,
    SetComputer,
)
from bot.model.campaign import BattleEntry, Side
from bot.model.war.actions import SetWarDeadline


class Concerned(NamedTuple):
    sides: Sequence[Side] = ()  # one that is gone need not answer
    insisting: Sequence[Side] = ()  # these must answer, even if they are gone


def needed(world: World, action: Action, entry: BattleEntry | None) -> list[Side]:
    """The sides that must agree, the caller's own among them if it is concerned."""
    campaign, (sides, insisting) = world.campaign, _concerned(world, action, entry)
    insisting = [*insisting, *sides] if action.opens_secrets else insisting
    if abandoned := next((side for side in insisting if absence.is_abandoned(campaign, side)), None):
        raise Illegal("side_is_abandoned", side=abandoned.name)
    return [
        side
        for side in campaign.sides
        if side.players and (side in insisting or (side in sides and not absence.is_gone(world, side)))
    ]


def _concerned(world: World, action: Action, entry: BattleEntry | None) -> Concerned:
    campaign = world.campaign
    is_about_seats = campaign.at_war and isinstance(action, JoinSide | LeaveSide | RenameSide)
    if campaign.policy.is_one_battle and not action.in_games and not is_about_seats:
        raise Illegal("not_in_a_lone_war") if campaign.wars else Illegal("not_in_a_game")
    match action.concerns:
        case "own":
            return Concerned()
        case "battle" if entry:
            return _of_a_battle(world, action, entry)
        case "start" if entry:
            entrants = [side for side in campaign.sides if entry.admits(side.id)]
            is_ordinary = not entry.placed and sum(bool(one.players) and not one.computer for one in entrants) > 1
            return Concerned([] if is_ordinary else campaign.sides, entrants)
        case "side" if isinstance(action, AddSide | RenameSide | SetComputer):
            return _of_a_side(world, action)
        case "seat" if isinstance(action, JoinSide):
            return _of_a_seat(world, action)
        case "seat" if isinstance(action, LeaveSide):
            return _of_a_leaver(world, action.player)
        case "campaign" if _harms_no_one(world, action):
            return Concerned()
        case "campaign":
            return Concerned(campaign.sides, _lent(world, action, campaign.sides))
    raise Illegal("no_referee", campaign=campaign.name)


def is_organising(world: World) -> bool:
    """Until the first battle, the organiser may add sides and offer the seats that are empty."""
    return world.caller.user_id == world.campaign.organiser and not world.campaign.has_begun


def _harms_no_one(world: World, action: Action) -> bool:
    campaign = world.campaign
    if campaign.policy.is_one_battle:
        is_revealed = campaign.is_over if campaign.wars else any(entry.revealed for entry in campaign.battles)
        return is_revealed or (isinstance(action, DeleteCampaign) and not campaign.has_begun)
    if isinstance(action, RemoveSide):
        return is_organising(world) and not campaign.side(action.side).players
    is_time_zone = isinstance(action, ChangeCampaign) and action.model_fields_set == {"timezone"}
    return is_time_zone and world.caller.user_id == campaign.organiser


def _of_a_battle(world: World, action: Action, entry: BattleEntry) -> Concerned:
    campaign, own = world.campaign, world.campaign.side_of(world.caller.user_id)
    if entry.revealed:
        return Concerned()
    if entry.status != "setup":
        sides = [side for side in campaign.sides if side.id in entry.sides]
        return Concerned(sides, _lent(world, action, sides))
    if action.opens_secrets:
        return Concerned([side for side in campaign.sides if entry.admits(side.id)])
    is_maker = campaign.policy.is_one_battle or entry.drafted_by == (own.id if own else "")  # a duel is made by both
    if not (is_maker or (own and entry.admits(own.id))):
        raise Illegal("not_your_draft", battle=entry.name)
    return Concerned()


def _lent(world: World, action: Action, sides: Sequence[Side]) -> list[Side]:
    """A deadline is nothing to the computer, so the others can change that without a side that has lent itself."""
    return [] if isinstance(action, SetDeadline | SetWarDeadline) else list(filter(world.campaign.is_lent, sides))


def _of_a_side(world: World, action: AddSide | RenameSide | SetComputer) -> Concerned:
    campaign = world.campaign
    side = campaign.find_side(action.side) if isinstance(action, AddSide) else campaign.side(action.side)
    if side and isinstance(action, AddSide) and action.channel_id is None:
        return Concerned()  # it only gets a channel, if it has none
    is_held = side is not None and (bool(side.players) or absence.is_abandoned(campaign, side))
    if side and is_held and (action.opens_secrets or campaign.is_lent(side) or not absence.is_gone(world, side)):
        return Concerned(insisting=[side])
    if isinstance(action, SetComputer) and side and not campaign.at_war:
        battles = [entry for entry in campaign.battles if entry.status == "running" and side.id in entry.sides]
        if foes := [one for one in campaign.sides if any(one.id in entry.sides for entry in battles)]:
            return Concerned(foes)
    return Concerned([] if is_organising(world) and not (side and side.players) else campaign.sides)


def _of_a_seat(world: World, action: JoinSide) -> Concerned:
    campaign, person, side = world.campaign, action.player, world.campaign.side(action.side)
    if person in side.players:
        return Concerned()
    others = [one for one in campaign.sides if one is not side]
    if known := [one for one in others if person in (*one.players, *one.former_players)]:
        return Concerned(campaign.sides, [side, *(one for one in known if one.players)])
    if not side.players and side.former_players[-1:] == [person]:
        return Concerned()  # the last player to leave it comes back
    if absence.is_gone(world, side):
        if sum(bool(one.players) and not absence.is_gone(world, one) for one in others) < 2:
            raise Illegal("seat_needs_two_sides", side=side.name)
        return Concerned(others)
    if side.players:
        return Concerned(insisting=[side])
    return Concerned([] if is_organising(world) else campaign.sides)


def _of_a_leaver(world: World, person: int) -> Concerned:
    """A stand-in can be sent away by whoever was on the side before them, and not the other way round."""
    side, user_id = world.campaign.side_of(person), world.caller.user_id
    if side and user_id not in side.players[: side.players.index(person) + 1]:
        raise Illegal("not_yours_to_unseat", user_id=person)
    return Concerned()
