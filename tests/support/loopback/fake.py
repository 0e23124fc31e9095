"""A fake of Discord on 127.0.0.1, with real HTTP and a real websocket, for tests and benchmarks."""

import asyncio
import itertools
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord
from aiohttp import web

from tests.support.loopback.channels import Channels
from tests.support.loopback.clock import Clock
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.interactions import Interactions
from tests.support.loopback.launcher import HOST
from tests.support.loopback.posts import FILE_BYTES
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import BOT_ID, FULL_INVITATION, Guild, dm_channel, guild_id_of, user

Option = discord.AppCommandOptionType
PATIENCE = 120  # seconds; only a failing test waits so long


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


class FakeDiscord:
    """Add the servers before the bot starts. A person or a channel is an id; a file is a name and bytes."""

    port: int

    def __init__(self, shards, clock):
        self.guilds: dict[int, Guild] = {}
        self.clock = clock
        self.gateway = Gateway(self.guilds, shards, clock)
        self.rest = Rest(self.guilds, self.gateway, clock)
        self.channels = Channels(self.guilds, self.gateway, clock)
        self.interactions = Interactions(clock)
        self._uploads = {}

    def add_guild(self, players=2, invitation=FULL_INVITATION):
        guild = Guild((len(self.guilds) + 2) << 22, players, invitation)
        self.guilds[guild.id] = guild
        return guild

    async def hurry(self, condition):
        """Like `until`, with the clock running fast through rate limits and back-offs, but not a command's 3 s."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.02)
                await self.gateway.ping()
                if not self.interactions.any_in_their_first_seconds():
                    self.clock.jump(0.5)

    def type(self, guild, person, command, /, where=None, **options):
        """Sends a slash command, in the public channel unless told where."""
        where = where or guild.public
        data = self._command_data(guild, where, command, options)
        exchange = self.interactions.begin(f"/{command}", where)
        return self._send(exchange, person, discord.InteractionType.application_command, data=data)

    def press(self, person, post, label):
        [button] = [control for control in post.controls if control.get("label") == label]
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        exchange = self.interactions.begin(f"[{label}]", post.channel, post)
        return self._send(exchange, person, discord.InteractionType.component, data=data, message=post.payload())

    def _send(self, exchange, person, kind, **fields):
        where = exchange.channel
        guild = self.guilds[guild_id_of(where)]
        fields |= {"id": str(exchange.id), "token": str(exchange.id), "application_id": str(BOT_ID)}
        fields |= {"type": kind.value, "version": 1, "attachment_size_limit": FILE_BYTES}
        if where == person:
            fields |= {"channel": dm_channel(person), "user": user(person)}
        else:
            assert guild.permissions(person, where).view_channel, "they cannot see that channel"
            fields |= {"guild_id": str(guild.id), "channel": guild.channels[where]}
            fields["member"] = guild.member_in(where, person)
            fields["app_permissions"] = str(guild.permissions(BOT_ID, where).value)
        self.gateway.emit(0 if where == person else guild.id, "INTERACTION_CREATE", fields)  # DMs go to shard 0
        return exchange

    async def do(self, guild, person, command, /, **options):
        exchange = await self.type(guild, person, command, **options)
        assert exchange.succeeded, exchange
        return exchange

    async def set_up_battle(self, guild, scenario):
        """The scenario's sides are Red and Blue, and the server's players join them in turn."""
        await self.do(guild, guild.referee, "campaign create", name="Rim War")
        await self.do(guild, guild.referee, "battle create", name="Test", scenario=scenario)
        for player, side in zip(guild.players, itertools.cycle(["Red", "Blue"])):
            await self.do(guild, guild.referee, "side join", side=side, player=player)

    async def start_battle(self, guild, scenario):
        await self.set_up_battle(guild, scenario)
        await self.do(guild, guild.referee, "battle start")

    def texts(self, channel_or_person):
        return [post.text for post in self.channels.posts[channel_or_person]]

    def _command_data(self, guild, where, command, values):
        name, *leaf = command.split()
        root = definition = next(known for known in self.rest.commands if known["name"] == name)
        if leaf:
            definition = next(known for known in root["options"] if known["name"] == leaf[0])
        types = {option["name"]: option["type"] for option in definition.get("options", [])}
        options, resolved = [], {"users": {}, "members": {}, "channels": {}, "attachments": {}}
        for key, value in values.items():
            if types[key] == Option.user.value:
                resolved["users"][value], resolved["members"][value] = user(value), guild.member_in(where, value)
                value = str(value)
            elif types[key] == Option.channel.value:
                resolved["channels"][value] = guild.channels[value] | {"permissions": "0"}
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
    with tempfile.TemporaryDirectory() as folder, closing(Clock(Path(folder) / "clock")) as clock:
        fake, app = FakeDiscord(shards, clock), web.Application(client_max_size=25 << 20)
        app.add_routes([web.get("/gateway", fake.gateway.handle), web.get("/uploads/{number}", fake.download)])
        app.add_routes(fake.rest.routes(fake.channels.routes() | fake.interactions.routes()))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, 0).start()
            fake.port = runner.addresses[0][1]
            fake.gateway.url = f"ws://{HOST}:{fake.port}/gateway"
            yield fake
            assert not fake.rest.unknown, f"the fake needs a route for {fake.rest.unknown}"
        finally:
            await fake.gateway.close()
            await runner.cleanup()
