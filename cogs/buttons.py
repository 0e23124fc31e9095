"""Presses of buttons and menus. Each is checked like the command that it stands for."""

import discord
from discord.ext import commands

from bot.delivery.controls import BUTTONS, is_an_answer, read_press, tag
from bot.errors import Refusal
from bot.model.orders import Fire, Order, Ready, ResumeOrders, Scan
from bot.render.message import Reply
from bot.render.player import contacts, scenes
from bot.transactions import Command
from cogs.answering import Commands, answer, press_confirm
from cogs.request import Request
from cogs.responding import Interaction

GONE = "That button no longer works. `/help` says what you can do."
_ORDERS: dict[str, Order] = {
    "scan": Scan(),
    "ping": Scan(mode="active"),
    "ready": Ready(),
    "resume": ResumeOrders(),
    "plan": Fire(),
}


class Buttons(Commands):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and not is_an_answer(interaction):
            await answer(interaction, self.memory, _press)


async def _press(request: Request) -> Reply:
    data = dict(request.interaction.data or {})
    press = read_press(str(data.get("custom_id")))
    if press is None or press.action not in (*BUTTONS, "contact"):
        raise Refusal(GONE)
    if press.action == "confirm":
        return await press_confirm(request, press.turn)
    here = request.bot.directory.on_server(request.interaction.guild_id or press.guild_id)
    request.found_campaign = next((id_ for id_, one in here.items() if tag(one.name) == press.campaign), 0)
    message = request.interaction.message
    if not request.found_campaign or message is None or message.id < request.campaign.founding_id:
        raise Refusal(GONE)
    campaign, caller = request.campaign, request.caller
    campaign.require_member(caller)
    battle = next((entry.name for entry in campaign.battles if entry.number == press.battle), None)
    if battle is None:
        raise Refusal(GONE)
    side = next((side for side in campaign.sides if tag(side.name) == press.side), None)
    if side is None or caller.user_id not in (*side.players, *campaign.referees):
        raise Refusal("That button belongs to another side.")
    request.command = Command(caller, f"button {press.action}", "", battle)
    request.side, request.turn = side.name, press.turn
    if press.action in _ORDERS:
        return await request.submit(_ORDERS[press.action])
    if press.action == "map":
        return await request.view(scenes.side_map)
    if isinstance(chosen := data.get("values"), list) and chosen:
        return await request.view(lambda picture: contacts.detail(picture, str(chosen[0])))
    return await request.view(contacts.overview)
