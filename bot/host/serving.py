"""The bot on real Discord: its token, its invitation, waiting out an outage, and a clean stop."""

import asyncio
import base64
import gc
import logging
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress

import discord
from discord import app_commands

from bot.app import Bogey, create_bot
from bot.basics.errors import HostError
from bot.basics.logs import report_error
from bot.config import Config
from bot.delivery.access import INVITATION
from bot.delivery.failures import FAILURES
from bot.store.backups import refuse_fresh_start

log = logging.getLogger(__name__)
WHERE = "Copy it from the Bot page of the Discord Developer Portal into BOGEY_TOKEN or the config file."
# Seconds. At the longest wait a day has 288 attempts, well within Discord's 1,000 logins.
FIRST_WAIT, LONGEST_WAIT = 5, 300


def _token(config: Config) -> str:
    token = config.token.get_secret_value().strip()
    if not token:
        raise HostError(f"There is no token. {WHERE}")
    if not (token.isascii() and token.isprintable()):
        raise HostError(f"The token has characters that no token has. {WHERE}")
    return token


def invitation(config: Config) -> str:
    """A token starts with the bot's id, so this needs no network."""
    try:
        bot_id = int(base64.urlsafe_b64decode(_token(config).split(".")[0] + "=="))
    except ValueError:
        raise HostError(f"That does not look like a bot's token. {WHERE}") from None
    return discord.utils.oauth_url(bot_id, permissions=INVITATION, scopes=("bot", "applications.commands"))


async def serve(config: Config) -> None:
    """Runs until a signal, or until something goes wrong that only the host can fix."""
    token, wait = _token(config), FIRST_WAIT
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    while not stop.is_set():
        refuse_fresh_start(config.database, config.backup_path)
        async with create_bot(config) as bot:
            # Before the login, so that a second process or a bad database uses none of the day's logins.
            await bot.database.open()
            try:
                await _run_until(stop, bot, token)
                return
            except Exception as error:
                log.warning("%s Trying again in %d s", _passing_cause(error), wait)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), wait)
        wait = min(2 * wait, LONGEST_WAIT)


async def _run_until(stop: asyncio.Event, bot: Bogey, token: str) -> None:
    bot.add_listener(_freeze_once_ready(bot), "on_ready")
    running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        running.result()
        return
    log.info("Stopping")
    await bot.close()
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)


def _freeze_once_ready(bot: Bogey) -> Callable[[], Coroutine[None, None, None]]:
    """Exempts the imports and the cache of servers from garbage collection, whose scans of them block commands."""

    async def freeze() -> None:
        bot.remove_listener(freeze, "on_ready")
        gc.freeze()
        await bot.workers.warm_up("bot.service.jobs")

    return freeze


def _passing_cause(error: Exception) -> str:
    """Why the bot stopped, if another attempt may work. Otherwise it raises a HostError."""
    match error:
        case HostError():
            raise error
        case discord.LoginFailure():
            raise HostError(f"Discord refused the token. {WHERE}")
        case discord.ConnectionClosed():
            causes = {4004: f"the token is no longer valid. {WHERE}", 4011: "set `sharded = true`."}
            raise HostError(f"Discord closed the connection: {causes.get(error.code, f'code {error.code}.')}")
        case app_commands.CommandSyncFailure():
            raise HostError(f"Discord refused the commands: {' '.join(str(error).split())}")
        # When its very first connection fails, discord.py 2.7 tries to resume a socket that it never had.
        case discord.GatewayNotFound() | AttributeError(name="sequence"):
            return "Cannot reach Discord's gateway."
    if isinstance(error, FAILURES):
        return f"Cannot reach Discord ({type(error).__name__})."
    return f"Stopped by error {report_error(log, 'the connection to Discord', error)}."
