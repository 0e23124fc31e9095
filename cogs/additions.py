"""What is added to any reply: which game it was for, reports that DMs could not deliver, and the turn's buttons."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord.utils import utcnow

from bot.basics.errors import NotSaved, Refusal
from bot.basics.logs import report_error
from bot.basics.text import bold
from bot.delivery.addressing import SIDE
from bot.delivery.dms import OPEN_YOUR_DMS
from bot.engine.campaign.absence import is_unnoted
from bot.model.actions.campaigns import Attend, ChooseGame
from bot.model.campaign import Campaign
from bot.render.message import Message
from bot.render.player.buttons import with_fleet_buttons
from bot.service.views import of_fleet
from cogs.request import Request

log = logging.getLogger(__name__)


async def complete(request: Request, messages: list[Message]) -> list[Message]:
    if not messages or messages[0].form:
        return messages
    campaign = request.bot.directory.campaigns.get(request.found_campaign)
    if campaign and campaign.includes(request.caller.user_id):
        await _name_the_game(request, campaign, messages[0])
        messages += await _undelivered(request, campaign, messages[0])
    try:
        messages[-1] = await _with_buttons(request, messages[-1])
        _note_turn_seen(request, messages[-1])
        return messages
    except Refusal:  # there is no campaign to play in
        return messages
    except Exception as error:
        report_error(log, "the buttons of a reply", error)
        return messages


async def attend(request: Request) -> None:
    """Records that the player is there, even if they only looked or their order was refused."""
    campaign, now = request.bot.directory.campaigns.get(request.found_campaign), utcnow().timestamp()
    uptime = now - request.bot.transactions.uptime.offline(now)
    if campaign and not request.bot.stopping and is_unnoted(campaign, request.caller.user_id, uptime):
        with suppress(Refusal, NotSaved):
            await request.note(request.found_campaign, Attend())


def _note_turn_seen(request: Request, reply: Message) -> None:
    if (controls := reply.controls) and controls.battle:
        seen = request.state.turns_seen.setdefault((request.found_campaign, request.caller.user_id), {})
        seen[controls.battle] = controls.turn + ("unready" in controls.actions)


async def _name_the_game(request: Request, campaign: Campaign, reply: Message) -> None:
    """For someone who has several. A press of a game's button chooses that game for their typed commands."""
    directory, user_id = request.bot.directory, request.caller.user_id
    own = directory.of_member(request.interaction.guild_id, user_id) | directory.of_member(campaign.guild_id, user_id)
    others = [one for one in own.values() if one is not campaign]
    if request.interaction.command:
        if any(not one.is_over and (one.policy.is_one_battle or campaign.policy.is_one_battle) for one in others):
            switch = "" if campaign.has_channel(request.caller.channel_id) else " `/games` switches."
            reply.text += f"\n-# In {bold(campaign.name)}.{switch}"
    elif campaign.policy.is_one_battle and any(
        one.chosen_at.get(user_id, 0) > campaign.chosen_at.get(user_id, 0) for one in others
    ):
        with suppress(Refusal, NotSaved):  # the press itself has been carried out
            await request.note(request.found_campaign, ChooseGame())


async def _undelivered(request: Request, campaign: Campaign, reply: Message) -> list[Message]:
    """With no referee to be told of closed DMs, a game's reports come with the reply, and a campaign's wait."""
    outbox, campaign_id, user_id = request.bot.outbox, request.found_campaign, request.caller.user_id
    if campaign.policy.has_referee or (side := campaign.side_of(user_id)) is None:
        return []
    if not campaign.policy.has_channels:
        return await outbox.hand_over(campaign_id, SIDE + side.id, user_id, in_dm=not request.interaction.guild_id)
    if outbox.cannot_reach(campaign_id, user_id, SIDE + side.id):
        reply.text += f"\n📭 Your reports wait, as my DMs are not reaching you. {OPEN_YOUR_DMS}"
    return []


async def _with_buttons(request: Request, last: Message) -> Message:
    """So that a player never scrolls back for them, even past a refusal."""
    if last.controls or request.bot.stopping:
        return last
    side = request.campaign.side_of(request.caller.user_id)
    if side is None or not any(battle.status == "running" for battle in request.campaign.battles):
        return last
    seated = replace(request.command, caller=request.caller._replace(channel_id=None, side=None))
    view = partial(of_fleet, partial(with_fleet_buttons, Message(""), battle=request.caller.battle))
    return replace(last, controls=(await request.bot.transactions.look(request.campaign_id, seated, view)).controls)
