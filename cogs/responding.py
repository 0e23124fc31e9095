"""The one way in which an interaction is answered: in time, and in private."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import discord
from discord.utils import utcnow

from bot.app import Bogey
from bot.basics.errors import Refusal
from bot.delivery.controls import is_from_a_menu, is_panel, modal_of, opens_a_form, same_view
from bot.delivery.failures import ALREADY_ACKNOWLEDGED, FAILURES, is_unacceptable
from bot.delivery.packing import EMBED_LENGTH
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


class Outgoing(NamedTuple):
    message: Message
    outbox_id: int | None = None  # of a report that no DM could carry. It stays in the outbox until it is sent.


class Responder:
    """A press on a panel is answered by updating that panel, and anything else by a new message."""

    def __init__(self, interaction: Interaction) -> None:
        self._replaces_panel = is_panel(interaction.message)
        # The app keeps a menu's choice, and sends nothing if it is picked again, until the message is updated.
        self._updates = self._replaces_panel or is_from_a_menu(interaction)
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._answered = False

    def keep_panel(self) -> None:
        """Answers with a new message after all."""
        self._replaces_panel = False
        if self._deferring is None:
            self._updates = is_from_a_menu(self._interaction)

    def defer(self) -> None:
        """Acknowledges now, as slow work follows. Not before a form, which Discord takes only as the first answer."""
        if not opens_a_form(self._interaction):
            self._deferring = self._deferring or asyncio.create_task(self._deferred())

    async def _deferred(self) -> bool:
        try:
            await _acknowledge(self._interaction.response.defer(ephemeral=True, thinking=not self._updates))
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

    async def send(self, outgoing: list[Outgoing], campaign_id: int) -> None:
        messages = [one.message for one in outgoing]
        interaction, bot = self._interaction, self._interaction.client
        campaign = bot.directory.campaigns.get(campaign_id)
        if messages[0].form and campaign:
            await _acknowledge(
                interaction.response.send_modal(modal_of(messages[0].form, campaign, interaction.guild_id is None))
            )
            return
        if len(messages) > 1:  # they are read together, so the first must not be further up the screen
            self.keep_panel()
        if any(one.scene or one.star_map or one.sheet or one.file or len(one.text) > EMBED_LENGTH for one in messages):
            self.defer()  # drawing and uploading can outlast the 3 s
        typed = f"`/{interaction.command.qualified_name}`" if interaction.command else ""
        knows_of_inbox = typed == INBOX or any(INBOX in one.text for one in messages)
        if bot.outbox.cannot_reach(campaign_id, interaction.user.id) and not knows_of_inbox:
            hint = f"\n📭 My DMs are not reaching you. Read them with {INBOX}."
            messages = [replace(messages[0], text=messages[0].text + hint), *messages[1:]]
        server = campaign.guild_id if campaign else interaction.guild_id
        timer = asyncio.get_running_loop().call_later(PATIENCE / 2, self.defer)  # looking up a name can be slow
        ready = [await bot.outbox.courier.pack(message, server) for message in messages]
        timer.cancel()
        for packed, (_, outbox_id) in zip(ready, outgoing, strict=True):
            try:
                await self._post(packed.arguments(campaign, in_dm=interaction.guild_id is None))
            except Exception as error:
                if isinstance(error, FAILURES) and not is_unacceptable(error):
                    raise
                await self._post(packed.bare(error))
            if outbox_id:
                await bot.outbox.note_handed_over(outbox_id, interaction.user.id)

    async def _post(self, arguments: dict[str, Any]) -> None:
        interaction = self._interaction
        if self._answered:
            await interaction.followup.send(ephemeral=True, **arguments)
        elif self._replaces_panel:
            # An edit keeps whatever it does not name, so the parts that the new panel lacks are cleared.
            cleared = {"content": None, "embed": None, "view": None}
            await self._edit(attachments=arguments.pop("files", []), **cleared | arguments)
        elif self._updates and interaction.message:
            await self._edit(view=same_view(interaction.message))
            self._answered = True
            await self._post(arguments)
        elif await self._is_deferred():
            # Discord has deprecated the follow-up that replaces "thinking".
            await self._edit(attachments=arguments.pop("files", []), **arguments)
        else:
            await _acknowledge(interaction.response.send_message(ephemeral=True, **arguments))
        self._answered = True

    async def _is_deferred(self) -> bool:
        return self._deferring is not None and await self._deferring

    async def _edit(self, **changes: Any) -> None:
        """Changes the message that was pressed or, after any other deferral, the one that says "thinking"."""
        if await self._is_deferred():
            await self._interaction.edit_original_response(**changes)
        else:
            await _acknowledge(self._interaction.response.edit_message(**changes))
