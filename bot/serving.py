"""The bot on real Discord: its token, its invitation, and a clean stop."""

import asyncio
import base64
import gc
import logging
import signal
from collections.abc import Callable, Coroutine

import discord
from discord import app_commands

from bot.app import Bogey, create_bot
from bot.config import Config
from bot.delivery.access import INVITATION
from bot.delivery.failures import FAILURES
from bot.errors import HostError

log = logging.getLogger(__name__)
WHERE = "Copy it from the Bot page of the Discord Developer Portal into BOGEY_TOKEN or the config file."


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
    token, bot = _token(config), create_bot(config)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot.add_listener(_freeze_once_ready(bot), "on_ready")
    async with bot:
        # Before the login, so that a second process or a bad database uses none of the day's logins.
        await bot.database.open()
        running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if running.done():
            _explain(running)
            return
        log.info("Stopping")
        await bot.close()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


def _freeze_once_ready(bot: Bogey) -> Callable[[], Coroutine[None, None, None]]:
    """The collector holds the event loop while it looks through the imports and the cache of servers."""

    async def freeze() -> None:
        bot.remove_listener(freeze, "on_ready")
        gc.freeze()

    return freeze


def _explain(ended: asyncio.Task[None]) -> None:
    try:
        ended.result()
    except discord.LoginFailure:
        raise HostError(f"Discord refused the token. {WHERE}") from None
    except discord.ConnectionClosed as error:
        causes = {4004: f"the token is no longer valid. {WHERE}", 4011: "set `sharded = true`."}
        raise HostError(f"Discord closed the connection: {causes.get(error.code, f'code {error.code}.')}") from None
    except app_commands.CommandSyncFailure as error:
        raise HostError(f"Discord refused the commands: {' '.join(str(error).split())}") from None
    # The rest are not HostErrors: starting again may well work.
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise SystemExit(f"bogey: Cannot reach Discord ({type(error).__name__}). Check the network.") from None
    except AttributeError as error:
        # When its very first connection fails, discord.py 2.7 tries to resume a socket that it never had.
        if error.name != "sequence":
            raise
        raise SystemExit("bogey: Cannot reach Discord's gateway. Check the network.") from None
