"""Presses on a war's notice, and on the buttons and menus of its turns."""

from collections.abc import Callable
from functools import partial

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import clip
from bot.delivery.controls import Press, tag
from bot.model.actions import Action
from bot.model.fleet_orders import BuyRepairs, BuyShips, RemoveShips
from bot.model.war import actions
from bot.model.war.header import FIRST_MEETING_NUMBER
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, Reply
from bot.render.player import buying
from bot.render.player.war import choices, panels
from bot.service import war_views
from cogs.request import Request
from cogs.wars import require_room_for_a_war, wars_of

_ORDERS: dict[str, Action] = {
    "warready": actions.ReadyForWar(),
    "warunready": actions.ReadyForWar(ready=False),
    "warrepair": BuyRepairs(ship="all"),
    "warhandover": actions.HandOver(),
}
_PANELS: dict[str, Callable[[WarPicture], Message]] = {
    "warturn": partial(panels.orders, None),
    "warplan": panels.advice,
    "warforces": partial(panels.one_force, None, None),
    "waryard": partial(panels.yard, None),
    "warmap": partial(panels.star_map, None),
    "warreturn": partial(panels.star_map, None),
    "warcontacts": panels.contacts,
}


async def in_the_lobby(request: Request, press: Press) -> Reply:
    request.command.name, campaign = f"button {press.action}", request.campaign
    if press.action == "warleave":
        return await request.act(actions.LeaveWar())
    async with request.bot.transactions.claiming[campaign.guild_id]:
        if press.action == "warjoin":
            own = wars_of(request, campaign.guild_id)
            require_room_for_a_war({id_: one for id_, one in own.items() if id_ != request.campaign_id})
            return await request.act(actions.JoinWar())
        others = [one for one in request.neighbours if one.wars and not one.is_a_lobby]
        veterans = [person for person in campaign.require_war().joined if any(one.side_of(person) for one in others)]
        return await request.act(actions.StartWar(veterans=tuple(veterans)), slow=True)


async def pressed(request: Request, press: Press, values: list[str]) -> Reply:
    _seat(request, press, values)
    if press.action in _ORDERS:
        return await request.act(_ORDERS[press.action])
    if press.action in _PANELS:
        return await request.view_war(_PANELS[press.action])
    if press.action in ("warfollow", "warobey"):
        return await request.act(actions.FollowPlan(mark=press.mark, ready=press.action == "warobey"))
    choice = choices.Choice("replay") if press.action == "warreplay" else choices.read(next(iter(values), ""))
    if choice.verb == "replay":
        return await request.look("player", partial(war_views.replay, choice.subject or None), slow=True)
    if choice.verb == "open":
        return await request.view_war(partial(panels.one_force, choice.subject, None))
    order = await request.view_war(partial(choices.order_of, choice))
    if not isinstance(order, BuyShips | RemoveShips):
        return await request.act(order)
    news = await request.act(order, word=buying.news)
    assert isinstance(news, Message)
    return await request.view_war(partial(panels.yard, news.text))


def _seat(request: Request, press: Press, values: list[str]) -> None:
    campaign, caller = request.campaign, request.caller
    is_from_a_battle = press.action in ("warreturn", "warhandover") and press.battle >= FIRST_MEETING_NUMBER
    if campaign.war is None or not (is_from_a_battle or campaign.war.number == press.battle):
        raise Refusal("That button is from a war that is over. `/help` says what you can do.")
    side = next((side for side in campaign.sides if tag(side.id) == press.side), None)
    if side is None or caller.user_id not in (*side.players, *campaign.referees):
        raise Refusal("That button belongs to another side.")
    request.command.caller, request.turn = caller._replace(side=side.name), press.turn
    request.command.name, request.command.options = f"button {press.action}", clip(tidy(" / ".join(values)), 1500)
