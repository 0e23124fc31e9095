"""`/referee inbox`: the DMs that could not reach a referee."""

import math

from bot.basics.errors import Refusal
from bot.basics.text import counted
from bot.delivery.addressing import REFEREES
from bot.render.message import Message, Reply, lines
from bot.store.records import Receipt, Waiting
from cogs.request import Request

PAGE = 5
_EMPTY = "Nothing is waiting for you."


async def _unread(request: Request) -> list[Waiting]:
    waiting = await request.bot.outbox.store.waiting(request.campaign_id, REFEREES, 0, -1)
    return [row for row in waiting if all(receipt.recipient != request.caller.user_id for receipt in row.receipts)]


async def show(request: Request, page: int) -> Reply:
    outbox = request.bot.outbox
    request.require("referee")
    async with request.bot.transactions.session(request.campaign_id) as session:
        if not (unread := await _unread(request)):
            return Message(_EMPTY)
        pages = math.ceil(len(unread) / PAGE)
        if not 1 <= page <= pages:
            raise Refusal(f"`page` must be from 1 to {pages}.")
        messages = [await outbox.courier.read(row) for row in unread[: len(unread) - (page - 1) * PAGE][-PAGE:]]
    cause = outbox.why_unreachable(session.campaign_id, request.caller.user_id)
    outbox.retry_stuck(session.campaign_id)
    lead = f"{counted(len(unread), 'message')} could not reach you by DM. This is page {page} of {pages}."
    return [Message(lines(lead, "They are sent as soon as Discord lets me.", cause)), *messages]


async def discard(request: Request) -> Reply:
    request.require("referee")
    async with request.bot.transactions.session(request.campaign_id) as session:
        if not (unread := await _unread(request)):
            return Message(_EMPTY)
        request.confirm(f"Discard {counted(len(unread), 'message')} unread? This cannot be undone.")
        for row in unread:
            await request.bot.outbox.store.record(row.id, [Receipt(request.caller.user_id, 0, 0)], done=False)
    request.bot.outbox.retry_stuck(session.campaign_id)
    return Message(f"Discarded {counted(len(unread), 'message')}.")
