"""The one way in which an interaction is answered: in time, and in private."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import discord
from discord.utils import utcnow

from bot.app import Bogey
from bot.basics.errors import Refusal
from bot.delivery.controls import modal_of, opens_a_form
from bot.delivery.failures import ALREADY_ACKNOWLEDGED, FAILURES, is_unacceptable
from bot.delivery.packing import EMBED_LENGTH, pack
from bot.render.message import Message

log = logging.getLogger(__name__)
Interaction: TypeAlias = discord.Interaction[Bogey]
# Discord allows 3 s. A quick command answers in one request; any other is deferred by then.
PATIENCE = 1.0
INBOX = "`/referee inbox`"


async def _acknowledge(request: Awaitable[object]) -> None:
    try:
        await request
    except discord.HTTPException as error:
        # discord.py repeats a request after a server error, even one that had taken effect.
        if error.code != ALREADY_ACKNOWLEDGED:
            raise


class Responder:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._answered = False

    def defer(self) -> None:
        """Acknowledges now, alongside work that is known to be slow. A form can only be the first answer."""
        if not opens_a_form(self._interaction):
            self._deferring = self._deferring or asyncio.create_task(self._deferred())

    async def _deferred(self) -> bool:
        try:
            await _acknowledge(self._interaction.response.defer(ephemeral=True, thinking=True))
        except FAILURES:
            log.warning("Could not acknowledge interaction %s", self._interaction.id)
            return False
        return True

    async def require_answerable(self) -> None:
        """Discord gives up on a command after 3 s and shows it as failed, so it must then not run.

        A resumed gateway replays old commands. As the host's clock may be wrong, Discord itself is asked about any
        that does not look new.
        """
        if abs((utcnow() - self._interaction.created_at).total_seconds()) > PATIENCE:
            self.defer()
        if self._deferring and not await self._deferring:
            raise Refusal("I could not answer Discord in time, so nothing was changed. Type that again.")

    async def send(self, messages: list[Message], campaign_id: int) -> None:
        interaction, bot = self._interaction, self._interaction.client
        campaign = bot.directory.campaigns.get(campaign_id)
        if messages[0].form and campaign:
            await _acknowledge(
                interaction.response.send_modal(modal_of(messages[0].form, campaign, interaction.guild_id is None))
            )
            return
        if any(one.scene or one.sheet or one.file or len(one.text) > EMBED_LENGTH for one in messages):
            self.defer()  # drawing and uploading can outlast the 3 s
        typed = f"`/{interaction.command.qualified_name}`" if interaction.command else ""
        knows_of_inbox = typed == INBOX or any(INBOX in one.text for one in messages)
        if bot.outbox.cannot_reach(campaign_id, interaction.user.id) and not knows_of_inbox:
            hint = f"\n📭 My DMs are not reaching you. Read them with {INBOX}."
            messages = [replace(messages[0], text=messages[0].text + hint), *messages[1:]]
        server = campaign.guild_id if campaign else interaction.guild_id
        find_names = partial(bot.outbox.courier.members.names, campaign.guild_id) if campaign else None
        timer = asyncio.get_running_loop().call_later(PATIENCE / 2, self.defer)  # looking up a name can be slow
        ready = [await pack(message, partial(bot.workers.run, server), find_names) for message in messages]
        timer.cancel()
        for packed in ready:
            try:
                await self._post(packed.arguments(campaign, in_dm=interaction.guild_id is None))
            except Exception as error:
                if isinstance(error, FAILURES) and not is_unacceptable(error):
                    raise
                await self._post(packed.bare(error))

    async def _post(self, arguments: dict[str, Any]) -> None:
        interaction = self._interaction
        if self._answered:
            await interaction.followup.send(ephemeral=True, **arguments)
        elif self._deferring and await self._deferring:
            # Discord has deprecated the follow-up that replaces "thinking".
            await interaction.edit_original_response(attachments=arguments.pop("files", []), **arguments)
        else:
            await _acknowledge(interaction.response.send_message(ephemeral=True, **arguments))
        self._answered = True
