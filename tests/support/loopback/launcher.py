"""The real `bogey`, pointed at a fake:  python -m tests.support.loopback.launcher PORT CLOCK_FILE ARGUMENTS"""

import runpy
import sys
from pathlib import Path

import discord
import yarl

from tests.support.loopback.clock import Clock

HOST = "127.0.0.1"


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect":
        host = arguments[1][0]
    else:
        return
    if host != HOST:
        raise PermissionError(f"This process may reach only {HOST}.")


def point_at_the_fake():
    """Takes its two arguments off the command line."""
    sys.addaudithook(refuse_other_hosts)
    address = f"{HOST}:{int(sys.argv.pop(1))}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    Clock(Path(sys.argv.pop(1))).install()


if __name__ == "__main__":
    point_at_the_fake()
    runpy.run_module("bot", run_name="__main__")
