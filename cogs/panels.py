"""Opening a panel of orders, from a button or a command."""

from bot.basics.errors import Refusal
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.picture.several import picture_for
from bot.render.message import Message
from bot.render.player.panels import Panel
from cogs.request import Request


def require_this_turn(request: Request, picture: Picture, control: str = "button") -> None:
    """That the side can give orders, and for the turn of the button or form that was used."""
    board = picture.board
    board.require_running()
    if request.turn not in (None, board.turn):
        raise Refusal(
            f"That {control} is from turn {request.turn}, and it is turn {board.turn}. Use the latest report."
        )
    board.require_orders()
    picture.require_not_conceded()


async def open_panel(request: Request, panel: Panel, ship: str | None = None, start: int = 0) -> Message:
    def pictured(fleet: Fleet) -> Message:
        picture = picture_for(fleet, request.command.battle, ship)
        if request.turn is not None:
            require_this_turn(request, picture)
        request.state.lateness.note_seen(request.campaign_id, request.caller.user_id, picture.board, picture.board.turn)
        return panel(picture, None if picture.means_all(ship) else ship, start)

    return await request.view_fleet(pictured)
