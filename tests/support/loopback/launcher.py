"""The real `bogey`, with discord.py pointed at a fake:  python -m tests.support.loopback.launcher PORT ARGUMENTS"""

import sys

import discord
import yarl

from bot.cli import main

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


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    address = f"{HOST}:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.exit(main(sys.argv[2:]))
