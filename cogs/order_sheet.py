"""Opening the order sheet, and taking it back."""

from collections.abc import Callable

from cachetools import TTLCache

from bot.engine.world import World
from bot.errors import Illegal, Refusal
from bot.model.orders import OrderSheet
from bot.picture.picture import Picture
from bot.render import refusals
from bot.render.message import Message
from bot.render.player import order_sheet
from bot.render.player.buttons import panel_controls
from cogs.panels import require_this_turn
from cogs.request import Request

Key = tuple[int, str | None, str | None, int]  # campaign, battle, side and player
# The boxes of a refused sheet, and its mark unless the player has been told that it is out of date.
Drafts = TTLCache[Key, tuple[list[str], str | None]]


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


async def mend(request: Request, drafts: Drafts) -> Message:
    def refill(picture: Picture) -> Message:
        if draft is None:
            raise Refusal("I no longer have that text. Copy it from `orders.txt` into a new **Order sheet**.")
        return order_sheet.form(picture, *draft)

    draft = drafts.get(_key(request))
    return await _open(request, refill)


async def take(request: Request, drafts: Drafts, boxes: list[str], mark: str) -> Message:
    """Whatever refuses it, the player gets the text back."""
    text = "\n".join(boxes)

    def require_its_turn(picture: Picture) -> Message:
        require_this_turn(request, picture, "sheet")
        return Message("")

    try:
        await request.view(require_its_turn)
        return await request.submit(OrderSheet(text=text, mark=mark))
    except (Illegal, Refusal) as why:
        refused = Message(f"⚠️ {refusals.worded(why)}", filename="orders.txt", file=text.encode() or b"\n")
        is_stale = isinstance(why, Refusal) or why.reason == "sheet_out_of_date"

    def with_mend(picture: Picture) -> Message:
        refused.controls = panel_controls(picture, offers=["mend"]) if picture.board.status == "running" else None
        return refused

    drafts[_key(request)] = boxes, None if is_stale else mark
    return await _look(request, with_mend)


def _key(request: Request) -> Key:
    return request.campaign_id, request.command.battle, request.side, request.caller.user_id
