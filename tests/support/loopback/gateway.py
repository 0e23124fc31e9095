"""The fake's gateway: sessions, shards, lookups of members, and the replay of what a dropped connection missed."""

import asyncio
import copy
import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.loopback.rate_limits import Bucket
from tests.support.loopback.world import BOT_ID, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 8, 9, 10, 11
UNKNOWN_ERROR, DECODE_ERROR, RATE_LIMITED = 4000, 4002, 4008
FRAMES_A_MINUTE, MEMBERS_AT_ONCE = 120, 100
_PING = object()


@dataclass(eq=False)
class Connection:
    socket: web.WebSocketResponse
    outgoing: asyncio.Queue = field(default_factory=asyncio.Queue)
    pongs: asyncio.Queue = field(default_factory=asyncio.Queue)

    async def write(self):
        with suppress(ConnectionError):
            while True:
                frame = await self.outgoing.get()
                await (self.socket.ping() if frame is _PING else self.socket.send_json(frame))


@dataclass
class Session:
    id: str
    connection: Connection
    frames: list[dict] = field(default_factory=list)

    def emit(self, event, data):
        self.frames.append({"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": copy.deepcopy(data)})
        self.connection.outgoing.put_nowait(self.frames[-1])


class Gateway:
    url: str

    def __init__(self, guilds, shards, clock):
        self._guilds, self.shards, self._clock = guilds, shards, clock
        self._sessions: dict[int, Session] = {}
        self._connections: set[Connection] = set()
        self._numbers, self._pinging = itertools.count(), asyncio.Lock()
        self.handshakes = Counter()  # "identify" and "resume"
        self.member_requests = 0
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
        await session.connection.socket.close(code=code)

    async def ping(self):
        """Returns once the bot has read all that it was sent, or has hung up."""
        async with self._pinging:
            for connection in self._connections & {session.connection for session in self._sessions.values()}:
                connection.outgoing.put_nowait(_PING)
                await connection.pongs.get()

    async def close(self):
        self.open.set()
        for connection in list(self._connections):
            await connection.socket.close()

    async def handle(self, request):
        if self.refuses:
            return web.Response(status=503)
        await self.open.wait()
        if request.transport is None:  # the bot gave up waiting
            return web.Response(status=503)
        connection = Connection(web.WebSocketResponse(max_msg_size=0, autoping=False))
        await connection.socket.prepare(request)
        connection.outgoing.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(connection.write())
        self._connections.add(connection)
        try:
            await self._read(connection)
        finally:
            self._connections.remove(connection)
            connection.pongs.put_nowait(None)
            writer.cancel()
        return connection.socket

    async def _read(self, connection):
        allowance = Bucket(FRAMES_A_MINUTE, 60)
        async for received in connection.socket:
            if received.type is web.WSMsgType.PONG:
                connection.pongs.put_nowait(None)
                continue
            if received.type is not web.WSMsgType.TEXT:
                return
            frame = received.json()
            if not allowance.take(self._clock.now()):
                await connection.socket.close(code=RATE_LIMITED)
            elif frame["op"] == HEARTBEAT:
                connection.outgoing.put_nowait({"op": HEARTBEAT_ACK})
            elif frame["op"] == IDENTIFY:
                self._identify(frame["d"], connection)
            elif frame["op"] == RESUME:
                self._resume(frame["d"], connection)
            elif frame["op"] == REQUEST_MEMBERS and 0 < len(frame["d"].get("user_ids", [])) <= MEMBERS_AT_ONCE:
                self._send_members(frame["d"])
            else:
                await connection.socket.close(code=DECODE_ERROR)

    def _identify(self, data, connection):
        self.handshakes["identify"] += 1
        self.intents = data["intents"]
        shard = data.get("shard", [0, 1])
        session = self._sessions[shard[0]] = Session(str(next(self._numbers)), connection)
        guilds = [guild for guild in self._guilds.values() if self.shard_of(guild.id) == shard[0]]
        ready = {
            "user": user(BOT_ID),
            "session_id": session.id,
            "shard": shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "resume_gateway_url": self.url,
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.emit("READY", ready)
        for guild in guilds:
            session.emit("GUILD_CREATE", guild.payload())

    def _resume(self, data, connection):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            connection.outgoing.put_nowait({"op": INVALID_SESSION, "d": False})
            return
        self.handshakes["resume"] += 1
        session.connection = connection
        for missed in session.frames[data["seq"] :]:
            connection.outgoing.put_nowait(missed)
        session.emit("RESUMED", {})

    def _send_members(self, data):
        self.member_requests += 1
        guild, wanted = self._guilds[int(data["guild_id"])], set(map(int, data["user_ids"]))
        chunk = {"guild_id": str(guild.id), "chunk_index": 0, "chunk_count": 1, "nonce": data.get("nonce")}
        chunk["members"] = [guild.member(person) for person in wanted & guild.members]
        chunk["not_found"] = [str(person) for person in wanted - guild.members]
        self.emit(guild.id, "GUILD_MEMBERS_CHUNK", chunk)
