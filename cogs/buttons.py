"""Presses of buttons and menus. Each is checked like the command that it stands for."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import discord
from discord.ext import commands

from bot.delivery.controls import Press, read_press, tag
from bot.desk import Command
from bot.errors import Refusal
from bot.game.table import Table
from bot.picture.campaign import Campaign
from bot.picture.picture import Picture
from bot.render.message import Action, Reply
from bot.render.player.scenes import side_map
from cogs.base import Commands, caller_of, shared
from cogs.orders import resume, set_ready
from cogs.responding import Interaction, answer
from cogs.sensors import scan, show_contacts

GONE = "That button no longer works. `/help` says what you can do."
# These change the battle, so they work only on the turn of their report.
_ORDERS: dict[str, Callable[[Table, Picture], Reply]] = {
    "scan": partial(scan, mode="passive"),
    "ping": partial(scan, mode="active"),
    "ready": set_ready,
    "resume": resume,
}


class Buttons(Commands):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer(interaction, partial(self._press, interaction))

    async def _press(self, interaction: Interaction) -> Reply:
        data = dict(interaction.data or {})
        press = read_press(str(data.get("custom_id")))
        if press is None:
            raise Refusal(GONE)
        if press.action == "confirm":
            return await shared(interaction).questions.answer(interaction, press.turn)
        if press.action not in get_args(Action):
            raise Refusal(GONE)
        campaign = self._campaign(interaction, press)
        caller = caller_of(interaction)
        campaign.require_member(caller)
        battle = next((entry.name for entry in campaign.battles if entry.number == press.battle), None)
        interaction.extras["command"] = Command(caller, f"button {press.action}", "", battle)
        if battle is None:
            raise Refusal(GONE)
        side = next((side for side in campaign.sides if tag(side.name) == press.side), None)
        if side is None or caller.user_id not in (*side.players, *campaign.referees):
            raise Refusal("That button belongs to another side.")
        interaction.extras["side"] = side.name
        if press.action in _ORDERS:
            interaction.extras["turn"] = press.turn
            give = self.in_battle if press.action in ("scan", "ping") else self.give_order
            return await give(interaction, _ORDERS[press.action])
        if press.action == "map":
            return await self.in_battle(interaction, lambda _, picture: side_map(picture))
        chosen = data.get("values")
        label = str(chosen[0]) if isinstance(chosen, list) and chosen else None
        return await self.in_battle(interaction, partial(show_contacts, label=label))

    def _campaign(self, interaction: Interaction, press: Press) -> Campaign:
        for campaign_id, campaign in self.bot.directory.on_server(interaction.guild_id or press.guild_id).items():
            if tag(campaign.name) == press.campaign:
                interaction.extras["campaign"] = campaign_id
                return campaign
        raise Refusal(GONE)
