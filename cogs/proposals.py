"""Answers to a proposal, to the offer of a seat, or to a challenge."""

from functools import partial

import discord
from discord.ext import commands

from bot.basics.errors import Refusal
from bot.delivery.controls import Press, is_an_answer, press_of, tag
from bot.model.actions.campaigns import Answer
from bot.render.message import Reply
from cogs.answering import Commands, answer
from cogs.games import answer_challenge
from cogs.request import Request
from cogs.responding import Interaction


class Proposals(Commands):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and is_an_answer(interaction):
            # Read now, as a Confirm runs the handler again with an interaction of its own.
            await answer(interaction, self.state, partial(_press, press_of(interaction), interaction.message))


async def _press(press: Press | None, message: discord.Message | None, request: Request) -> Reply:
    assert press is not None and message is not None
    here = request.bot.directory.on_server(request.interaction.guild_id or press.guild_id)
    # A proposal is found by its number, so its buttons outlast a change of the campaign's name.
    asking = (id_ for id_, one in here.items() if any(press.turn in (p.number, p.offer) for p in one.proposals))
    named = (id_ for id_, one in here.items() if tag(one.name) == press.campaign and message.id > one.founding_id)
    request.found_campaign = next(asking, 0) if press.turn else 0
    request.found_campaign = request.found_campaign or next(named, 0)
    if not request.found_campaign:
        raise Refusal("That has lapsed, or has been declined or taken back.")
    request.command.name, agrees = f"button {press.action}", press.action != "decline"
    if not press.turn:
        return await answer_challenge(request, accepts=agrees)
    return await request.act(Answer(number=press.turn, agrees=agrees), slow=agrees)
