"""A fake of Discord on 127.0.0.1, with real HTTP and a real websocket, for tests and benchmarks."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import discord
from aiohttp import web

from tests.support.loopback.gateway import Gateway
from tests.support.loopback.launcher import HOST
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import BOT_ID, Exchange, Guild, user

Option = discord.AppCommandOptionType
PATIENCE = 120  # seconds; only a failing test waits so long


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


class FakeDiscord:
    """Add the servers before the bot starts. `rest.requests` counts requests; `rest.exchanges` has the timings."""

    port: int

    def __init__(self, shards):
        self.guilds: dict[int, Guild] = {}
        self.gateway = Gateway(self.guilds, shards)
        self.rest = Rest(self.guilds, self.gateway)
        self._uploads = {}
        self._increments = itertools.count()

    def add_guild(self, players=2):
        guild = Guild((len(self.guilds) + 2) << 22, players)
        self.guilds[guild.id] = guild
        return guild

    def type(self, guild, person, command, /, typed_at=None, **options):
        """Sends a slash command in the public channel. A person is an id; a file is a name and bytes."""
        moment = discord.utils.time_snowflake(typed_at or discord.utils.utcnow())
        exchange = Exchange(moment + next(self._increments) % (1 << 22), command)
        interaction = {
            "id": str(exchange.id),
            "token": str(exchange.id),
            "application_id": str(BOT_ID),
            "type": discord.InteractionType.application_command.value,
            "version": 1,
            "guild_id": str(guild.id),
            "channel": guild.channels[guild.public],
            "member": guild.member(person),
            "attachment_size_limit": 10 << 20,
            "data": self._command_data(guild, command, options),
        }
        self.rest.exchanges[exchange.id] = exchange
        self.gateway.emit(guild.id, "INTERACTION_CREATE", interaction)
        return exchange

    async def do(self, guild, person, command, /, **options):
        exchange = await self.type(guild, person, command, **options)
        assert exchange.succeeded, f"/{command}: {exchange.text}"
        return exchange

    async def start_battle(self, guild, scenario):
        """The scenario's sides are Red and Blue, and the server's players join them in turn."""
        await self.do(guild, guild.referee, "campaign create", name="Rim War")
        await self.do(guild, guild.referee, "battle create", name="Test", scenario=scenario)
        for player, side in zip(guild.players, itertools.cycle(["Red", "Blue"])):
            await self.do(guild, guild.referee, "side join", side=side, player=player)
        await self.do(guild, guild.referee, "battle start")

    def texts(self, channel_or_person):
        return [post.text for post in self.rest.posts[channel_or_person]]

    def _command_data(self, guild, command, values):
        name, *leaf = command.split()
        root = definition = next(known for known in self.rest.commands if known["name"] == name)
        if leaf:
            definition = next(known for known in root["options"] if known["name"] == leaf[0])
        types = {option["name"]: option["type"] for option in definition["options"]}
        options, resolved = [], {"users": {}, "members": {}, "attachments": {}}
        for key, value in values.items():
            if types[key] == Option.user.value:
                resolved["users"][value], resolved["members"][value] = user(value), guild.member(value)
                value = str(value)
            elif types[key] == Option.attachment.value:
                upload = self._upload(*value)
                value = upload["id"]
                resolved["attachments"][value] = upload
            options.append({"name": key, "type": types[key], "value": value})
        if leaf:
            options = [{"name": leaf[0], "type": Option.subcommand.value, "options": options}]
        return {"id": root["id"], "name": name, "type": 1, "options": options, "resolved": resolved}

    def _upload(self, filename, data):
        number = str(len(self._uploads) + 1)
        self._uploads[number] = data
        url = f"http://{HOST}:{self.port}/uploads/{number}"
        return {"id": number, "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    async def download(self, request):
        return web.Response(body=self._uploads[request.match_info["number"]])


@asynccontextmanager
async def fake_discord(shards=1):
    fake, app = FakeDiscord(shards), web.Application(client_max_size=25 << 20)
    app.add_routes([web.get("/gateway", fake.gateway.handle), web.get("/uploads/{number}", fake.download)])
    app.add_routes(fake.rest.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        fake.port = runner.addresses[0][1]
        yield fake
    finally:
        await fake.gateway.close()
        await runner.cleanup()
