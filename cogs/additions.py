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
from bot.render.player.war.controls import controls as war_controls
from bot.service.views import of_fleet
from bot.service.war_views import of_side
from cogs.request import Request
from cogs.responding import Outgoing

log = logging.getLogger(__name__)


async def complete(request: Request, messages: list[Message]) -> list[Outgoing]:
    outgoing = [Outgoing(message) for message in messages]
    if not messages or messages[0].form:
        return outgoing
    campaign = request.bot.directory.campaigns.get(request.found_campaign)
    if campaign and campaign.includes(request.caller.user_id):
        await _name_the_game(request, campaign, messages[0])
        outgoing += [Outgoing(one, id_) for id_, one in (await _undelivered(request, campaign, messages[0])).items()]
    try:
        await _add_buttons(request, outgoing[-1].message)
        _note_turn_seen(request, outgoing[-1].message)
    except Refusal:  # there is no campaign to play in
        pass
    except Exception as error:
        report_error(log, "the buttons of a reply", error)
    if request.interaction.command is None:
        _make_a_panel(messages[0])
    return outgoing


def _make_a_panel(reply: Message) -> None:
    """The next press replaces the reply to a press, unless it holds a file that the player may still need."""
    if reply.controls and reply.controls.battle and reply.file is None:
        reply.controls.is_panel = True


async def attend(request: Request) -> None:
    """Records that the player is there, even if they only looked or their order was refused.

    An action has recorded that itself, and may have opened a turn that the player has yet to see.
    """
    campaign, now = request.bot.directory.campaigns.get(request.found_campaign), utcnow().timestamp()
    uptime = now - request.bot.transactions.uptime.offline(now)
    if (
        campaign
        and not (request.committed or request.bot.stopping)
        and is_unnoted(campaign, request.caller.user_id, uptime)
    ):
        with suppress(Refusal, NotSaved):
            await request.note(request.found_campaign, Attend())


def _note_turn_seen(request: Request, reply: Message) -> None:
    if (controls := reply.controls) and controls.battle:
        seen = request.state.turns_seen.setdefault((request.found_campaign, request.caller.user_id), {})
        seen[controls.battle] = controls.turn + ("unready" in controls.actions or "warunready" in controls.actions)


async def _name_the_game(request: Request, campaign: Campaign, reply: Message) -> None:
    """Tells someone with several games which one a command was for. A press chooses its game for later commands."""
    directory, user_id = request.bot.directory, request.caller.user_id
    own = directory.of_member(request.interaction.guild_id, user_id) | directory.of_member(campaign.guild_id, user_id)
    others = [one for one in own.values() if one is not campaign]
    is_a_game = campaign.policy.is_one_battle
    if command := request.interaction.command:
        if command.name != "games" and any(
            not one.is_over and (is_a_game or one.policy.is_one_battle) for one in others
        ):
            switch = "" if campaign.has_channel(request.caller.channel_id) else " `/games` switches."
            reply.text += f"\n-# In {bold(campaign.name)}.{switch}"
    elif is_a_game and any(one.chosen_at.get(user_id, 0) >= campaign.chosen_at.get(user_id, 0) for one in others):
        with suppress(Refusal, NotSaved):  # the press itself has been carried out
            await request.note(request.found_campaign, ChooseGame())


async def _undelivered(request: Request, campaign: Campaign, reply: Message) -> dict[int, Message]:
    """Where no referee can be told of a player's closed DMs, the player is told, in the reply.

    In a practice or a duel it also returns the reports that wait, to be sent with the reply.
    """
    outbox, campaign_id, user_id = request.bot.outbox, request.found_campaign, request.caller.user_id
    if campaign.policy.has_referee or (side := campaign.side_of(user_id)) is None:
        return {}
    audience = SIDE + side.id
    if campaign.policy.has_channels:
        if outbox.cannot_reach(campaign_id, user_id, audience):
            reply.text += f"\n📭 Your reports wait, as my DMs are not reaching you. {OPEN_YOUR_DMS}"
        return {}
    reports = await outbox.to_hand_over(campaign_id, audience, user_id, in_dm=not request.interaction.guild_id)
    if outbox.is_postponed(campaign_id, user_id, audience):
        reply.text += "\n📬 Discord lets me open only a few DMs at a time, so yours will come in a little while."
    return reports


async def _add_buttons(request: Request, last: Message) -> None:
    """Every reply gets the turn's buttons, even a refusal, so that a player never has to scroll back for them."""
    if last.controls or request.bot.stopping:
        return
    campaign, seated = (
        request.campaign,
        replace(request.command, caller=request.caller._replace(channel_id=None, side=None)),
    )
    if campaign.side_of(request.caller.user_id) is None:
        return
    if campaign.at_war and not campaign.is_commanding(request.caller.user_id):
        last.controls = await request.bot.transactions.look(request.campaign_id, seated, partial(of_side, war_controls))
    if last.controls or not any(battle.status == "running" for battle in campaign.battles):
        return
    view = partial(of_fleet, partial(with_fleet_buttons, Message(""), battle=request.caller.battle))
    last.controls = (await request.bot.transactions.look(request.campaign_id, seated, view)).controls
