"""Hands a side's knowledge, and nothing else, to a function that puts it into words.

A view may be sent to a worker, so it is a function of a module, or a `partial` of one, that takes the world last.
"""

from collections.abc import Callable
from typing import TypeVar

from bot.engine.campaign import consent, drafts
from bot.engine.campaign.world import World
from bot.model.actions.battles import StartBattle
from bot.model.campaign import Seat
from bot.picture.fleet import Fleet
from bot.render.message import Message, lines
from bot.render.player import proposals, public
from bot.render.player.war.public import status as war_status
from bot.service.war_views import own_clock

Outcome = TypeVar("Outcome")


def of_fleet(word: Callable[[Fleet], Outcome], world: World, *, look_back: bool = False) -> Outcome:
    return word(world.fleet(world.campaign.seat_of(world.caller), look_back=look_back))


def of_anyone(word: Callable[[Fleet], Outcome], world: World) -> Outcome:
    """Someone who acts for no side has a fleet with no ships, and knows only the boards."""
    is_seated = world.campaign.side_for(world.caller) is not None
    return word(world.fleet(world.campaign.seat_of(world.caller) if is_seated else Seat()))


def status(world: World) -> list[Message]:
    """With the caller's proposals, which someone whose DMs are closed may have no other way to answer."""
    campaign, (user_id, *_) = world.campaign, world.caller
    side = campaign.side_of(user_id)
    messages = [Message("\n\n".join(_standing(world)) or "There is no battle yet.")]
    for proposal in (one for one in campaign.proposals if consent.stands(world, one)):
        if proposal.invited == user_id:
            messages.append(proposals.offer(consent.question(world, proposal), campaign))
        elif side and side.id in proposal.awaited:
            messages.append(proposals.question(consent.question(world, proposal), campaign))
        elif proposal.proposer == user_id or (side and side.id in proposal.told):
            messages.append(proposals.waiting(consent.question(world, proposal), campaign, user_id))
    return messages


def start_to_read(world: World) -> Message | None:
    """The proposal to start the named battle, if it waits for the caller's side and others have written its terms."""
    campaign, side = world.campaign, world.campaign.side_of(world.caller.user_id)
    for proposal in campaign.proposals:
        if isinstance(proposal.action, StartBattle) and side and side.id in proposal.awaited and proposal.battle:
            entry = campaign.entry(proposal.battle)
            if entry.name == world.caller.battle and drafts.is_by_others(world, entry):
                return proposals.question(consent.question(world, proposal), campaign)
    return None


def _standing(world: World) -> list[str]:
    """In a war, a commander's own battle comes first."""
    campaign, (user_id, _, _, named, _) = world.campaign, world.caller
    side = campaign.side_of(user_id)
    fleet = world.fleet(Seat(side.id if side and user_id not in campaign.referees else "", user_id))
    if named and campaign.means_war(world.caller):
        return [war_status(world.war.board)]
    if campaign.wars and not (named or fleet.war or fleet.pictures):
        return [war_status(world.war.board)]
    if named or not fleet.war:
        return [public.status(one.board) for one in ([fleet.picture(named)] if named else fleet.pictures)]
    battles = [lines(public.status(one.board), own_clock(world, one.board.number, one.side)) for one in fleet.engaged()]
    return [*battles, war_status(world.war.board)]
