"""Answers to a proposal or a challenge."""

import inspect
from contextlib import suppress
from typing import get_args

import discord
from discord.ext import commands

from bot.basics.errors import Illegal, Refusal
from bot.basics.text import name_list, unesc
from bot.delivery.controls import is_an_answer, press_of, tag
from bot.delivery.failures import FAILURES
from bot.engine.campaign import consent
from bot.model.campaign import Caller, Proposal
from bot.model.events import ProposalNotice
from bot.render import refusals
from bot.render.message import Message, Reply
from bot.render.player.proposals import typed
from bot.service.transactions import Command
from cogs.answering import Commands, answer
from cogs.games import answer_challenge
from cogs.request import Request
from cogs.responding import Interaction


class Proposals(Commands):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and is_an_answer(interaction):
            await answer(interaction, self.state, _press)


async def _press(request: Request) -> Reply:
    press, message = press_of(request.interaction), request.interaction.message
    assert press is not None and message is not None
    here = request.bot.directory.on_server(request.interaction.guild_id or press.guild_id)
    named = (id_ for id_, one in here.items() if tag(one.name) == press.campaign and message.id > one.founding_id)
    request.found_campaign = next(named, 0)
    if not request.found_campaign:
        raise Refusal("That has lapsed, or has been declined or taken back.")
    request.command = Command(request.caller, f"button {press.action}")
    if not press.turn:
        return await answer_challenge(request, accepts=press.action == "accept")
    async with request.session(referee=False) as session:
        proposal = await request.bot.transactions.run(
            session, lambda world: consent.answer(world, press.turn, agrees=press.action == "agree")
        )
    if press.action == "decline":
        return Message(f"{typed(proposal)} will not be done.")
    if proposal.awaited:
        return Message(f"Agreed. It waits for {name_list(proposal.awaited)}.")
    if proposal.values is None:
        return Message(f"Agreed. <@{proposal.proposer}> can now type it again.")
    try:
        return await _carry_out(request, proposal)
    except (Refusal, Illegal) as why:
        failed = ProposalNotice("failed", proposal, None, proposal.proposer, refusals.worded(why))
        async with request.session(referee=False) as session:
            await request.bot.transactions.run(session, lambda world: world.emit(failed))
        raise


async def _carry_out(request: Request, proposal: Proposal) -> Reply:
    """As its proposer, which finds the agreement and uses it up. The reply holds nothing that is not public."""
    command = next(one for one in request.bot.tree.walk_commands() if f"/{one.qualified_name}" == proposal.command)
    assert isinstance(command, discord.app_commands.Command)
    handler = command.extras["handler"]
    parameters = inspect.signature(handler).parameters
    request.values = {
        key: await _resolved(request, parameters[key].annotation, value)
        for key, value in (proposal.values or {}).items()
    }
    request.caller, battle = Caller(proposal.proposer), request.values.get("battle")
    request.command = Command(
        request.caller, proposal.command, unesc(proposal.options), str(battle) if battle else None
    )
    try:
        reply: Reply = await handler(command.binding, request, **request.values)
    finally:
        request.caller = Caller(request.interaction.user.id)
    return reply


async def _resolved(request: Request, annotation: object, value: str | float) -> object:
    """A person or a channel, from its id."""
    kinds = get_args(annotation) or [annotation]
    try:
        if discord.Member in kinds or discord.User in kinds:
            with suppress(discord.NotFound):
                return await request.guild.fetch_member(int(value))
            if discord.Member in kinds:
                raise Refusal(f"<@{value}> has left the server.")
            return await request.bot.fetch_user(int(value))
        return await request.guild.fetch_channel(int(value)) if discord.TextChannel in kinds else value
    except FAILURES:
        raise Refusal("It is agreed, but I could not look up what it names. Its proposer can type it again.") from None
