"""The fake's gateway: sessions, shards, and the replay of what a dropped connection missed."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.loopback.world import BOT_ID, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR = 4000


@dataclass
class Session:
    id: str
    frames: list[dict] = field(default_factory=list)
    socket: web.WebSocketResponse | None = None
    outgoing: asyncio.Queue = field(default_factory=asyncio.Queue)

    def emit(self, event, data):
        self.frames.append({"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": data})
        self.outgoing.put_nowait(self.frames[-1])


class Gateway:
    def __init__(self, guilds, shards):
        self._guilds, self.shards = guilds, shards
        self._sessions: dict[int, Session] = {}
        self._numbers = itertools.count()
        self.handshakes = Counter()  # "identify" and "resume"
        self.intents = None
        self.refuses = False
        self.open = asyncio.Event()  # cleared, it keeps a reconnecting bot waiting
        self.open.set()

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    def emit(self, guild_id, event, data):
        if session := self._sessions.get(self.shard_of(guild_id)):
            session.emit(event, data)

    async def drop(self, *, resumable=True, code=UNKNOWN_ERROR, shard=0):
        session = self._sessions[shard] if resumable else self._sessions.pop(shard)
        await session.socket.close(code=code)

    async def close(self):
        self.open.set()
        for session in list(self._sessions.values()):
            await session.socket.close()

    async def handle(self, request):
        if self.refuses:
            return web.Response(status=503)
        await self.open.wait()
        socket, outgoing = web.WebSocketResponse(max_msg_size=0), asyncio.Queue()
        await socket.prepare(request)
        outgoing.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(_write(socket, outgoing))
        try:
            async for received in socket:
                if received.type is not web.WSMsgType.TEXT:
                    break
                frame = received.json()
                if frame["op"] == HEARTBEAT:
                    outgoing.put_nowait({"op": HEARTBEAT_ACK})
                elif frame["op"] == IDENTIFY:
                    self._identify(frame["d"], socket, outgoing, f"ws://{request.host}/gateway")
                elif frame["op"] == RESUME:
                    self._resume(frame["d"], socket, outgoing)
        finally:
            writer.cancel()
        return socket

    def _identify(self, data, socket, outgoing, url):
        self.handshakes["identify"] += 1
        self.intents = data["intents"]
        shard = data.get("shard", [0, 1])
        session = self._sessions[shard[0]] = Session(str(next(self._numbers)), [], socket, outgoing)
        guilds = [guild for guild in self._guilds.values() if self.shard_of(guild.id) == shard[0]]
        ready = {
            "user": user(BOT_ID),
            "session_id": session.id,
            "shard": shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "resume_gateway_url": url,
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.emit("READY", ready)
        for guild in guilds:
            session.emit("GUILD_CREATE", guild.payload())

    def _resume(self, data, socket, outgoing):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            outgoing.put_nowait({"op": INVALID_SESSION, "d": False})
            return
        self.handshakes["resume"] += 1
        session.socket, session.outgoing = socket, outgoing
        for missed in session.frames[data["seq"] :]:
            outgoing.put_nowait(missed)
        session.emit("RESUMED", {})


async def _write(socket, outgoing):
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await outgoing.get())
