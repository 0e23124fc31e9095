"""Starts and stops the sandbox."""

import asyncio
import os
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from bot.basics.errors import HostError
from bot.demo.sandbox.routes import application
from bot.demo.sandbox.seats import Sandbox
from bot.demo.server import simulate

LOOPBACK = "127.0.0.1"


@asynccontextmanager
async def serve(port: int = 0, wall_clock: Callable[[], float] = time.time) -> AsyncIterator[str]:
    """Yields the page's address. The database goes when the sandbox does."""
    with tempfile.TemporaryDirectory(prefix="bogey-sandbox-") as scratch:
        async with simulate(Path(scratch) / "sandbox.db") as server:
            runner = web.AppRunner(application(Sandbox(server, wall_clock)), access_log=None, shutdown_timeout=3)
            await runner.setup()
            try:
                try:
                    await web.TCPSite(runner, LOOPBACK, port).start()
                except OSError as error:
                    reason = os.strerror(error.errno or 0)
                    raise HostError(f"Cannot use port {port}: {reason}. Leave out `--port` for a free one.") from None
                yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"
            finally:
                await runner.cleanup()


async def host(port: int, open_browser: bool) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serve(port) as address:
        print(f"The sandbox is at {address}\nOnly this computer can reach it. Ctrl-C stops it.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stop.wait()
