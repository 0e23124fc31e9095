"""Opening the order sheet, and taking it back."""

from collections.abc import Callable
from dataclasses import replace

from bot.basics.errors import Illegal, Refusal
from bot.delivery.failures import FAILURES
from bot.engine.campaign.world import World
from bot.model.orders import OrderSheet
from bot.picture.order_sheet import mark as mark_of
from bot.picture.picture import Picture
from bot.render import refusals
from bot.render.message import Message
from bot.render.player import order_sheet
from bot.render.player.buttons import panel_controls
from cogs.panels import require_this_turn
from cogs.request import Request

FILE = "orders.txt"


async def _look(request: Request, word: Callable[[Picture], Message]) -> Message:
    """A form cannot be deferred, so this does not wait for a command that is at work."""

    def pictured(world: World) -> Message:
        return word(world.fleet(seat).picture(seat.battle))

    seat = request.seat()
    return await request.bot.transactions.look(request.campaign_id, request.command, pictured)


async def _open(request: Request, fill: Callable[[Picture], Message]) -> Message:
    def checked(picture: Picture) -> Message:
        require_this_turn(request, picture)
        return fill(picture)

    return await _look(request, checked)


async def open_sheet(request: Request, page: int | None = None) -> Message:
    return await _open(request, lambda picture: order_sheet.opened(picture, page))


async def mend(request: Request, mark: str) -> Message:
    """The text comes from the file beside the button, so it outlasts a restart."""
    message = request.interaction.message
    try:
        [file] = (file for file in (message.attachments if message else ()) if file.filename == FILE)
        text = (await file.read()).decode()
    except (ValueError, *FAILURES):
        raise Refusal(f"I could not fetch that text. Press again, or copy it from `{FILE}` into a new sheet.") from None
    return await _open(request, lambda picture: order_sheet.refilled(picture, text, mark))


async def take(request: Request, boxes: list[str], mark: str) -> Message:
    """Whatever refuses it, the player gets the text back."""
    text = "\n".join(boxes)

    def require_its_turn(picture: Picture) -> Message:
        require_this_turn(request, picture, "sheet")
        return Message("")

    try:
        await request.view(require_its_turn)
        return await request.submit(OrderSheet(text=text, mark=mark))
    except (Illegal, Refusal) as why:
        refused = Message(f"⚠️ {refusals.worded(why)}", filename=FILE, file=text.encode() or b"\n")
        is_stale = isinstance(why, Refusal) or why.reason == "sheet_out_of_date"

    def with_mend(picture: Picture) -> Message:
        if picture.board.status == "running":
            # A player who has been told that the sheet is out of date may send it all the same.
            known = mark_of(picture) if is_stale else mark
            refused.controls = replace(panel_controls(picture, offers=["mend"]), mark=known)
        return refused

    return await _look(request, with_mend)
