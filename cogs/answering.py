"""Runs a handler, and answers whatever comes of it: a reply, a refusal, a question or an apology."""

import asyncio
import logging
import secrets
from dataclasses import replace

from discord.ext import commands

from bot.basics.errors import Illegal, NotSaved, Refusal, Unconfirmed
from bot.basics.logs import report_error
from bot.delivery.controls import press_of, values_of
from bot.delivery.failures import FAILURES, code_of
from bot.render import refusals
from bot.render.message import Controls, Message, Reply
from cogs import additions
from cogs.request import CogState, Handler, Question, Request
from cogs.responding import PATIENCE, Interaction

log = logging.getLogger(__name__)


class Commands(commands.Cog):
    def __init__(self, state: CogState) -> None:
        self.state = state


async def answer(interaction: Interaction, state: CogState, handler: Handler) -> None:
    request, task = Request(interaction, state), asyncio.current_task()
    assert task is not None
    request.bot.answering.add(task)
    timer = asyncio.get_running_loop().call_later(PATIENCE, request.responder.defer)
    try:
        try:
            if request.bot.stopping:
                raise Refusal("I am restarting, so nothing was changed. Try again in a minute.")
            await request.responder.require_answerable()
            reply = await _asking_first(request, handler)
        except Exception as error:
            reply = _explain(request, error)
            request.responder.keep_panel()  # the player needs its menus, to choose again
            # A form closes as it is sent, so the text of an order sheet is given back.
            if (press := press_of(interaction)) and press.action == "orders":
                reply.filename, reply.file = "orders.txt", "\n".join([*values_of(interaction), ""]).encode()
        finally:
            request.release_file()
        outgoing = await additions.complete(request, reply if isinstance(reply, list) else [reply])
        timer.cancel()
        await request.responder.send(outgoing, request.found_campaign)
        await additions.attend(request)
    except FAILURES as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, code_of(error) or type(error).__name__)
    finally:
        timer.cancel()
        request.bot.answering.discard(task)


async def _asking_first(request: Request, handler: Handler) -> Reply:
    try:
        return await handler(request)
    except Unconfirmed as unconfirmed:
        request.responder.keep_panel()  # the player may think better of it
        number, (text, subject_id) = secrets.randbelow(10**9), unconfirmed.args
        answered = replace(request.command, confirmed=(text, subject_id))
        request.state.questions[number] = Question(handler, answered, request.found_campaign, request.turn)
        changed = "Things have changed since I asked, so nothing was done yet.\n" if request.command.confirmed else ""
        return Message(changed + text, controls=Controls(["confirm"], turn=number))


async def press_confirm(request: Request, number: int) -> Reply:
    question = request.state.questions.get(number)
    if question is None:
        raise Refusal("That Confirm has been used or has expired, so nothing was changed. Type the command again.")
    if question.command.caller.user_id != request.caller.user_id:
        raise Refusal("Only the person who typed that command can confirm it.")
    del request.state.questions[number]
    request.command, request.found_campaign, request.turn = question.command, question.campaign_id, question.turn
    return await _asking_first(request, question.handler)


def _explain(request: Request, error: Exception) -> Message:
    if isinstance(error, Refusal | Illegal):
        return Message(f"⚠️ {refusals.worded(error)}")
    reference = report_error(
        log, f"{request.command.name or 'a button'} on server {request.interaction.guild_id}", error
    )
    if request.committed:
        outcome = "The command was saved, but I could not finish my answer."
    elif isinstance(error, NotSaved):
        outcome = "I could not save that, so nothing was changed. The host's disk may be full."
    else:
        outcome = "Something went wrong, and nothing was changed."
    return Message(f"{outcome} If it happens again, give the host this reference: `{reference}`.")
