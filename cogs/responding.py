"""The one way in which an interaction is answered: in time, in private, and never with a traceback."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.delivery.failures import ALREADY_ACKNOWLEDGED, FAILURES, code_of, is_unacceptable
from bot.delivery.packing import EMBED_LENGTH, pack
from bot.errors import NotSaved, Refusal
from bot.logs import report_error
from bot.render.message import Message, Reply

if TYPE_CHECKING:
    from bot.app import Bogey

log = logging.getLogger(__name__)
Interaction: TypeAlias = discord.Interaction["Bogey"]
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


def defer(interaction: Interaction) -> None:
    """Acknowledges now, alongside work that is known to be slow."""

    async def deferred() -> bool:
        try:
            await _acknowledge(interaction.response.defer(ephemeral=True, thinking=True))
        except FAILURES:
            log.warning("Could not acknowledge interaction %s", interaction.id)
            return False
        return True

    if "deferring" not in interaction.extras:
        interaction.extras["deferring"] = asyncio.create_task(deferred())


async def require_answerable(interaction: Interaction) -> None:
    """Discord gives up on a command after 3 s and shows it as failed, so it must then not run.

    A resumed gateway replays old commands. As the host's clock may be wrong, Discord itself is asked about any
    that does not look new.
    """
    if abs((utcnow() - interaction.created_at).total_seconds()) > PATIENCE:
        defer(interaction)
    if (deferring := interaction.extras.get("deferring")) and not await deferring:
        raise Refusal("I could not answer Discord in time, so nothing was changed. Type that again.")


def _apology(interaction: Interaction, error: BaseException) -> Message:
    name = interaction.command.qualified_name if interaction.command else "a button"
    reference = report_error(log, f"{name} on server {interaction.guild_id}", error)
    if interaction.extras.get("committed"):
        outcome = "The command was saved, but I could not finish my answer."
    elif isinstance(error, NotSaved):
        outcome = "I could not save that, so nothing was changed. The host's disk may be full."
    else:
        outcome = "Something went wrong, and nothing was changed."
    return Message(f"{outcome} If it happens again, give the host this reference: `{reference}`.")


async def answer(interaction: Interaction, handle: Callable[[], Awaitable[Reply]]) -> None:
    bot, task = interaction.client, asyncio.current_task()
    assert task is not None
    bot.answering.add(task)
    timer = asyncio.get_running_loop().call_later(PATIENCE, defer, interaction)
    try:
        try:
            if bot.stopping:
                raise Refusal("I am restarting, so nothing was changed. Try again in a minute.")
            await require_answerable(interaction)
            reply = await handle()
        except Refusal as refusal:
            reply = Message(f"⚠️ {refusal}")
        except Exception as error:
            reply = _apology(interaction, error)
        finally:
            timer.cancel()
        await _send(interaction, reply if isinstance(reply, list) else [reply])
    except FAILURES as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, code_of(error) or type(error).__name__)
    finally:
        bot.answering.discard(task)


async def _send(interaction: Interaction, messages: list[Message]) -> None:
    campaign_id, bot = interaction.extras.get("campaign", 0), interaction.client
    campaign = bot.directory.campaigns.get(campaign_id)
    if any(message.scene or message.file or len(message.text) > EMBED_LENGTH for message in messages):
        defer(interaction)  # drawing and uploading can outlast the 3 s
    if bot.outbox.cannot_reach(campaign_id, interaction.user.id) and not any(INBOX in m.text for m in messages):
        hint = f"\n📭 My DMs are not reaching you. Read them with {INBOX}."
        messages = [replace(messages[0], text=messages[0].text + hint), *messages[1:]]
    find_names = partial(bot.outbox.courier.members.names, campaign.guild_id) if campaign else None
    timer = asyncio.get_running_loop().call_later(PATIENCE / 2, defer, interaction)  # looking up a name can be slow
    ready = [await pack(message, find_names) for message in messages]
    timer.cancel()
    for packed in ready:
        try:
            await _post(interaction, packed.arguments(campaign, in_dm=interaction.guild_id is None))
        except Exception as error:
            if isinstance(error, FAILURES) and not is_unacceptable(error):
                raise
            await _post(interaction, packed.bare(error))


async def _post(interaction: Interaction, arguments: dict[str, Any]) -> None:
    deferring = interaction.extras.get("deferring")
    if interaction.extras.get("answered"):
        await interaction.followup.send(ephemeral=True, **arguments)
    elif deferring and await deferring:
        # Discord has deprecated the follow-up that replaces "thinking".
        await interaction.edit_original_response(attachments=arguments.pop("files", []), **arguments)
    else:
        await _acknowledge(interaction.response.send_message(ephemeral=True, **arguments))
    interaction.extras["answered"] = True


async def on_tree_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Only what fails before a command runs gets here."""

    async def explain() -> Reply:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Refusal("That command has changed. Restart Discord and type it again.")
        if isinstance(error, app_commands.TransformerError):
            raise Refusal(
                "I cannot use one of those options. Pick a member of this server, or a channel that I can see."
            )
        raise error

    await answer(interaction, explain)
