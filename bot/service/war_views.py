"""Hands a side's picture of a war, or its public board, to a function that puts it into words."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.basics.errors import Illegal
from bot.engine.battle.table import picture_of
from bot.engine.campaign.war.clocks import expiries
from bot.engine.campaign.world import World
from bot.model.campaign import Campaign
from bot.model.war.board import WarBoard
from bot.picture.picture import Picture
from bot.picture.war.picture import WarPicture
from bot.render.message import Message
from bot.render.player.war import public, replays

Outcome = TypeVar("Outcome")


def _has_the_map(campaign: Campaign) -> bool:
    """After a campaign's war its ships are the campaign's again, so they are on no star map."""
    return campaign.at_war or campaign.policy.kind == "war"


def of_side(word: Callable[[WarPicture], Outcome], world: World) -> Outcome:
    campaign = world.campaign
    if not _has_the_map(campaign):
        raise Illegal("war_is_over") if campaign.war else Illegal("no_war")
    return word(world.war_picture(campaign.war_seat_of(world.caller)))


def of_board(word: Callable[[WarBoard], Outcome], world: World) -> Outcome:
    return word(world.war.board)


def standings(world: World) -> Message:
    return public.standings(world.war.board, world.campaign)


def own_clock(world: World, number: int, side: str) -> str | None:
    """When the computer will take a battle from this side's commander, as things stand."""
    times = (at for battle, whose, at, _ in expiries(world.war) if (battle, whose) == (number, side))
    return next((f"Unless it ends first, the computer takes it over for your side <t:{at}:R>." for at in times), None)


def replay(number: str | None, world: World) -> Message:
    """A side can replay the battles of its campaign's last war even after its ships have left it."""
    campaign, seat = world.campaign, world.campaign.war_seat_of(world.caller)
    if campaign.war is None or seat.side not in world.war.staffs:
        raise Illegal("no_war")
    return replays.replay(number, partial(_turns, world), world.war_picture(seat), has_the_map=_has_the_map(campaign))


def _turns(world: World, number: int) -> list[Picture]:
    side, end = world.campaign.seat_of(world.caller).side, world.battle(number)
    earlier = (world.recorder.earlier(number, turn) for turn in range(1, end.board.turn))
    return [picture_of(state, side) for state in (*filter(None, earlier), end)]
