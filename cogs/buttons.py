"""Presses of buttons and menus. Each is checked like the command that it stands for."""

from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from bot.delivery.controls import Press, read_press, tag
from bot.desk import Command
from bot.errors import Refusal
from bot.game.events import Reveal
from bot.game.referee import battles
from bot.game.table import Table
from bot.picture.campaign import Campaign
from bot.picture.picture import Picture
from bot.render.message import Message, Reply
from bot.render.player.scenes import side_map
from bot.render.referee.reveal import replay_turns
from bot.text import bold
from cogs.base import Commands, caller_of
from cogs.orders import set_ready
from cogs.responding import Interaction, answer, defer
from cogs.sensors import scan, show_contacts

GONE = "That button no longer works. `/help` says what you can do."
# These change the battle, so they work only on the turn of their report.
_ORDERS: dict[str, Callable[[Table, Picture], Reply]] = {
    "scan": partial(scan, mode="passive"),
    "ping": partial(scan, mode="active"),
    "ready": set_ready,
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
        campaign = self._campaign(interaction, press)
        caller = caller_of(interaction)
        campaign.require_member(caller)
        battle = next((entry.name for entry in campaign.battles if entry.number == press.battle), None)
        interaction.extras["command"] = Command(caller, f"button {press.action}", "", battle)
        if press.action == "delete":
            return await self._delete(interaction, campaign)
        if battle is None:
            raise Refusal(GONE)
        if press.action == "end":
            return await self._end(interaction, battle)
        if press.action == "reveal":
            return await self._reveal(interaction, battle)
        side = next((side for side in campaign.sides if tag(side.name) == press.side), None)
        if side is None or caller.user_id not in (*side.players, *campaign.referees):
            raise Refusal("That button belongs to another side.")
        interaction.extras["side"] = side.name
        if press.action in _ORDERS:
            interaction.extras["turn"] = press.turn
            return await self.in_battle(interaction, _ORDERS[press.action])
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

    async def _end(self, interaction: Interaction, battle: str) -> Reply:
        await self.as_referee(interaction, lambda table: battles.end(table, battle))
        return Message(
            f"{bold(battle)} has ended. Next: `/battle reveal` shows everyone the truth, or `/battle create`."
        )

    async def _reveal(self, interaction: Interaction, name: str) -> Reply:
        store = self.desk.store
        async with self.session(interaction, referee=True) as session:
            defer(interaction)
            battle = await self.desk.run(session, lambda table: battles.to_reveal(table, name))
            campaign_id, number = session.campaign_id, battle.board.number
            reveal = Reveal(
                battle,
                await store.turns(campaign_id, number, replay_turns(battle.board.turn)),
                await store.rolls(campaign_id, number),
                [row for row in await store.audit(campaign_id) if row.battle == number],
            )
            await self.desk.run(session, lambda table: table.events.append(reveal), slow=True)
        return Message(f"{bold(name)} is revealed in the public channel.")

    async def _delete(self, interaction: Interaction, campaign: Campaign) -> Reply:
        async with self.session(interaction, referee=True) as session:
            await self.desk.delete(session)
        return Message(
            f"{bold(campaign.name)} is deleted, with all its data. Its channels are yours to delete. "
            "The host's backups hold a copy until they are rotated out."
        )
