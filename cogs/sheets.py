"""A ship's card with its sheet attached."""

from dataclasses import replace
from functools import partial

from bot.render.message import Message
from bot.render.sheet.contents import Sheet
from bot.render.sheet.draw import draw_sheet
from cogs.request import Request


async def with_sheet(request: Request, card: Message, sheet: Sheet | None) -> Message:
    if sheet is None:
        return card
    return replace(card, filename="sheet.png", file=await request.work_on_file(partial(draw_sheet, sheet)))
