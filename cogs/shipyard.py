"""Presses on the panel of `/fleet buy`, and the form for a design."""

from collections.abc import Callable
from functools import partial

from bot.basics.errors import Illegal, Refusal
from bot.basics.names import tidy
from bot.basics.text import clip
from bot.delivery.controls import Press, tag
from bot.formats.design_form import Boxes, read_design
from bot.model.actions.battles import StartBattle
from bot.model.fleet_orders import SaveDesigns
from bot.model.orders import Order
from bot.model.scenario import FleetFile
from bot.picture.fleet import Fleet
from bot.render import refusals
from bot.render.message import Message, Reply
from bot.render.player import buying, designs, shelves
from bot.render.player.buying import Visit
from bot.service import views
from cogs.request import Request


async def open_panel(request: Request, mark: str = "", news: str | None = None) -> Message:
    return await request.view_fleet(partial(buying.panel, _visit(request, mark), news))


async def carry_out(request: Request, order: Order, mark: str) -> Message:
    """Answers with the panel, headed by what the order did."""
    news = await request.submit(order, word=buying.news)
    assert isinstance(news, Message)
    return await open_panel(request, mark, news.text)


def _visit(request: Request, mark: str) -> Visit:
    return Visit(request.campaign.budget, request.caller.battle, mark)


async def pressed(request: Request, press: Press, values: list[str]) -> Reply:
    _seat(request, press, values)
    chosen = next(iter(values), "")
    match press.action:
        case "shop":
            return await open_panel(request, await request.view_fleet(partial(shelves.shelf_mark, press.mark)))
        case "navy" | "class":
            return await open_panel(request, chosen)
        case "draw" | "edit":
            return await request.view_fleet(partial(designs.form_marked, press.mark * (press.action == "edit")))
        case "rework":
            return designs.form(Boxes.from_text(await request.text_beside_button(designs.FILE)), request.seat().side)
        case "design":
            return await _save(request, values)
        case "start":
            # The panel may be older than the terms, so its button must not agree to what another side has written.
            return await request.look("player", views.start_to_read) or await request.act(StartBattle(), slow=True)
    visit = _visit(request, press.mark)
    orders: dict[str, Callable[[Fleet], Order]] = {
        "buy": partial(buying.purchase, visit),
        "suggest": partial(buying.suggestion, visit),
        "scrap": partial(buying.removal, visit, chosen),
        "deploy": partial(buying.deployment, visit),
    }
    return await carry_out(request, await request.view_fleet(orders[press.action]), press.mark)


def _seat(request: Request, press: Press, values: list[str]) -> None:
    """The message that opens a duel goes to both sides, so its buttons name no side and are for whoever presses."""
    campaign, caller = request.campaign, request.caller
    side = next((side for side in campaign.sides if tag(side.id) == press.side), None)
    if press.side != tag("") and (side is None or caller.user_id not in (*side.players, *campaign.referees)):
        raise Refusal("That button belongs to another side.")
    war = next((one for one in campaign.wars if one.number == press.battle), None)
    if war and not war.is_under_way:
        raise Refusal("That button is from a war that has ended. `/help` says what you can do.")
    if war and press.action == "suggest" and press.turn != war.turn:
        raise Refusal(
            "That button is from an earlier turn. **Buy**, under the latest report, has what you can buy now."
        )
    battle = next((one for one in campaign.battles_for(caller.user_id) if one.number == press.battle), None)
    if press.action in ("deploy", "start") and battle is None:
        raise Refusal("That battle has been called off. `/help` says what you can do.")
    request.command.caller = caller._replace(side=side.name if side else None, battle=battle.name if battle else None)
    request.command.name, request.command.options = f"button {press.action}", clip(tidy(" / ".join(values)), 1500)


async def _save(request: Request, values: list[str]) -> Reply:
    """Whatever refuses the design, the player can go on from what they typed."""
    if len(values) != len(Boxes._fields):
        raise Refusal("That form has changed. Open it again with `/design edit`.")
    boxes, side, entry = Boxes(*values), request.seat().side, None
    try:
        entry = read_design(boxes)
        return await request.submit(SaveDesigns(file=FleetFile("form", [entry])), word=partial(designs.drawn_up, side))
    except (Illegal, Refusal) as why:
        return designs.refused(refusals.worded(why), boxes, entry, side)
