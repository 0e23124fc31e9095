"""Opening the order sheet, and taking it back."""

from collections.abc import Callable
from functools import partial

from bot.basics.errors import Illegal, Refusal
from bot.model.orders import OrderSheet
from bot.picture.picture import Picture
from bot.render import refusals
from bot.render.message import Message, Reply
from bot.render.player import order_sheet, views
from cogs.request import Request

FILE = "orders.txt"


async def _open(request: Request, fill: Callable[[Picture], Message]) -> Message:
    form = await request.view_for_orders(fill)
    assert form is not None
    return form


async def open_sheet(request: Request, page: int | None = None) -> Message:
    return await _open(request, partial(order_sheet.opened, page=page))


async def choose_page(request: Request, page: int) -> Message:
    return await _open(request, partial(order_sheet.chosen, page=page))


async def fix(request: Request, mark: str) -> Message:
    text = await request.text_beside_button(FILE)
    return await _open(request, partial(order_sheet.refilled, text=text, mark=mark))


async def take(request: Request, boxes: list[str], mark: str) -> Reply:
    """Whatever refuses it, the player gets the text back."""
    text = "\n".join(boxes)
    try:
        await request.view_fleet(partial(views.require_turn, views.Asked(request.caller.battle, request.turn, "sheet")))
        return await request.submit(OrderSheet(text=text, mark=mark))
    except (Illegal, Refusal) as why:
        refused = Message(f"⚠️ {refusals.worded(why)}", filename=FILE, file=text.encode() or b"\n")
        is_stale = why.reason in ("", "sheet_out_of_date")
    return await request.view_fleet(
        partial(views.with_fix_button, refused, request.caller.battle, None if is_stale else mark)
    )
