"""Presses of buttons and menus, and forms sent back. Each is checked like the command that it stands for."""

from functools import partial
from typing import get_args

import discord
from discord.ext import commands

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import clip
from bot.delivery.controls import Press, is_an_answer, press_of, tag, values_of
from bot.model.orders import Fire, Order, Ready, ResumeOrders, Scan
from bot.picture import order_words
from bot.render.message import Button, Choice, FormKind, Lobby, OfATurn, Reply, Shopping
from bot.render.player import buttons, contacts, fire_panel, panels, scenes, views
from cogs import order_sheet, play_again, shipyard, war_buttons
from cogs.answering import Commands, answer, press_confirm
from cogs.request import Request
from cogs.responding import Interaction

GONE = "That button no longer works. `/help` says what you can do."
_ACTIONS = (
    "contact",
    *(name for kind in (Button, Choice, FormKind, Shopping, Lobby, OfATurn) for name in get_args(kind)),
)
_ORDERS: dict[str, Order] = {
    "scan": Scan(),
    "ping": Scan(mode="active"),
    "anyway": Ready(),
    "unready": Ready(ready=False),
    "volley": Ready(fire=True),
    "resume": ResumeOrders(),
    "plan": Fire(),
}
# Each panel is listed under the button that opens it, and under its own menu of ships, which opens it for one ship.
_PANELS: dict[str, panels.Panel] = {
    "move": panels.move,
    "mover": panels.move,
    "fire": fire_panel.fire,
    "gunner": fire_panel.fire,
    "more": panels.more,
    "ship": panels.more,
    "ships": panels.sheets,
    "card": panels.sheets,
    "fighters": panels.fighters,
    "carrier": panels.fighters,
    "active": panels.active_scan,
    "loud": panels.active_scan,  # for "Other ships…"
}


class Buttons(Commands):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType.component, discord.InteractionType.modal_submit
        if interaction.type in kinds and not is_an_answer(interaction):
            # Read now, as a Confirm runs the handler again with an interaction of its own.
            await answer(interaction, self.state, partial(self._pressed, press_of(interaction), values_of(interaction)))

    async def _pressed(self, press: Press | None, values: list[str], request: Request) -> Reply:
        if press is None or press.action not in _ACTIONS:
            raise Refusal(GONE)
        if press.action == "confirm":
            return await press_confirm(request, press.turn)
        _find_campaign(request, press)
        if press.action in get_args(Lobby):
            return await war_buttons.in_the_lobby(request, press)
        request.campaign.require_member(request.caller)
        if press.action in get_args(OfATurn):
            return await war_buttons.pressed(request, press, values)
        if press.action in (*get_args(Shopping), "design"):
            return await shipyard.pressed(request, press, values)
        if press.action == "again":
            return play_again.open_form(request)
        if press.action == "replay":
            return await play_again.take(request, values)
        _seat(request, press, values)
        action, chosen = press.action, next(iter(values), "")
        words, ship = buttons.read_choice(chosen)
        if action in _ORDERS:
            return await request.submit(_ORDERS[action])
        if action in _PANELS and not (action == "loud" and ship):
            return await request.open_panel(_PANELS[action], ship, _number(words) or 0)
        match action:
            case "ready":
                return await request.view_for_orders(fire_panel.before_ready) or await request.submit(Ready())
            case "sheet":
                return await order_sheet.open_sheet(request)
            case "page":
                return await order_sheet.choose_page(request, _number(words) or 0)
            case "open":
                return await order_sheet.open_sheet(request, _number(press.mark) or 0)
            case "mend":
                return await order_sheet.fix(request, press.mark)
            case "orders":
                return await order_sheet.take(request, values, press.mark)
            case "map":
                return await request.view(scenes.side_map)
            case "contacts" | "contact":
                return await request.view(partial(contacts.detail, label=chosen) if chosen else contacts.overview)
        order = Scan(ship=ship, mode="active") if action == "loud" else order_words.read_choice(words, ship)
        return await request.submit(order, word=views.reply_with_plan)


def _find_campaign(request: Request, press: Press) -> None:
    here = request.bot.directory.on_server(request.interaction.guild_id or press.guild_id)
    request.found_campaign = next((id_ for id_, one in here.items() if tag(one.name) == press.campaign), 0)
    message = request.interaction.message  # a form that a command opened has none
    if not request.found_campaign or (message and message.id < request.campaign.founding_id):
        raise Refusal(GONE)


def _seat(request: Request, press: Press, values: list[str]) -> None:
    """Finds the battle and the side that the control is for, and checks that the person may act for it."""
    campaign, caller = request.campaign, request.caller
    battle = next((entry.name for entry in campaign.battles_for(caller.user_id) if entry.number == press.battle), None)
    if battle is None:
        raise Refusal(GONE)
    side = next((side for side in campaign.sides if tag(side.id) == press.side), None)
    if side is None or caller.user_id not in (*side.players, *campaign.referees):
        raise Refusal("That button belongs to another side.")
    request.command.caller, request.turn = caller._replace(side=side.name, battle=battle), press.turn
    request.command.name, request.command.options = f"button {press.action}", clip(tidy(" / ".join(values)), 1500)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None
