"""The fake's HTTP API: the routes that the bot uses, with nonces and injected failures."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.support.loopback.world import BOT_ID, EPHEMERAL, Exchange, Post, message, user

TOKEN = "OTAw.not-a-real.token"
NONCE_SECONDS = 300
DEFERRED, SUGGESTIONS = 5, 8


@dataclass
class Failure:
    route: str  # a pattern for "METHOD /path"
    status: int
    times: int
    code: int
    after_effect: bool  # the request takes effect, and still fails


def _json(data, status=200):
    # discord.py wants a content type without a charset, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code=0):
    return _json({"message": "Error", "code": code, "retry_after": 0.05, "global": False}, status)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return Post(await request.json() if request.can_read_body else {}, {})
    form = await request.post()
    files = {}
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files[part.filename] = part.file.read()
    return Post(json.loads(form["payload_json"]), files)


class Rest:
    def __init__(self, guilds, gateway):
        self._guilds, self._gateway = guilds, gateway
        self.requests = Counter()  # by method and route, such as "POST /channels/{channel}/messages"
        self.posts: defaultdict[int, list[Post]] = defaultdict(list)  # by channel; a DM's id is its person's
        self.exchanges: dict[int, Exchange] = {}
        self.commands = []
        self.failures: list[Failure] = []
        self.latency = 0.0  # between a request's effect and its response
        self.resends_dropped = 0
        self._nonces = {}
        self._message_ids = itertools.count(1)

    def fail(self, route, status, times=1, *, code=0, after_effect=False):
        self.failures.append(Failure(route, status, times, code, after_effect))

    def routes(self):
        table = {
            "GET /users/@me": lambda *_: user(BOT_ID),
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": self._gateway_advice,
            "GET /applications/{application}/commands": lambda *_: self.commands,
            "PUT /applications/{application}/commands": self._sync,
            "POST /users/@me/channels": self._open_dm,
            "GET /guilds/{guild}/members/{member}": self._member,
            "POST /guilds/{guild}/channels": self._create_channel,
            "PUT /channels/{channel}/permissions/{member}": self._set_overwrite,
            "DELETE /channels/{channel}/permissions/{member}": self._set_overwrite,
            "POST /channels/{channel}/messages": self._create_message,
            "PATCH /channels/{channel}/messages/{message}": self._edit_message,
            "POST /interactions/{interaction}/{token}/callback": self._acknowledge,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "PATCH /webhooks/{application}/{token}/messages/@original": self._follow_up,
        }
        return [self._route(name, act) for name, act in table.items()]

    def _route(self, name, act):
        async def handle(request):
            self.requests[name] += 1
            if "{token}" not in name and request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401)
            try:
                post = await _read(request)
            except (ConnectionError, ValueError):  # the bot was killed as it wrote
                return _error(400)
            failure = self._failure_for(f"{request.method} {request.path.removeprefix('/api/v10')}")
            result = act(request, post) if failure is None or failure.after_effect else None
            await asyncio.sleep(self.latency)
            if failure:
                return _error(failure.status, failure.code)
            return result if isinstance(result, web.Response) else _json(result)

        method, path = name.split()
        return web.route(method, f"/api/v10{path}", handle)

    def _failure_for(self, line):
        failure = next((f for f in self.failures if f.times > 0 and re.match(f.route, line)), None)
        if failure:
            failure.times -= 1
        return failure

    def _application(self, _request, _post):
        flags = {"bot_public": False, "bot_require_code_grant": False, "flags": 0}
        names = {"id": str(BOT_ID), "name": "Bogey", "description": "", "icon": None, "verify_key": ""}
        return names | flags | {"owner": user(1)}

    def _gateway_advice(self, request, _post):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws://{request.host}/gateway", "shards": self._gateway.shards, "session_start_limit": limit}

    def _sync(self, _request, post):
        self.commands = [c | {"id": str(n), "application_id": str(BOT_ID)} for n, c in enumerate(post.body, 1)]
        return self.commands

    def _open_dm(self, _request, post):
        person = int(post.body["recipient_id"])
        return {"id": str(person), "type": 1, "recipients": [user(person)]}

    def _member(self, request, _post):
        return self._guilds[int(request.match_info["guild"])].member(int(request.match_info["member"]))

    def _create_channel(self, request, post):
        guild = self._guilds[int(request.match_info["guild"])]
        channel = guild.new_channel(post.body["name"], post.body["permission_overwrites"])
        self._gateway.emit(guild.id, "CHANNEL_CREATE", channel)
        return channel

    def _set_overwrite(self, request, post):
        channel_id, member = int(request.match_info["channel"]), request.match_info["member"]
        guild = self._guilds[channel_id >> 22 << 22]
        channel = guild.channels[channel_id]
        others = [overwrite for overwrite in channel["permission_overwrites"] if str(overwrite["id"]) != member]
        guild.channels[channel_id] = channel | {"permission_overwrites": others + [post.body] * bool(post.body)}
        self._gateway.emit(guild.id, "CHANNEL_UPDATE", guild.channels[channel_id])
        return web.Response(status=204)

    def _create_message(self, request, post):
        """A nonce is the author's, not the channel's, and counts only with `enforce_nonce`."""
        channel_id, nonce = int(request.match_info["channel"]), post.body.get("nonce")
        if nonce is not None and len(nonce) > 25:
            return _error(400, 50035)
        if post.body.get("enforce_nonce") and nonce in self._nonces:
            seen_at, earlier = self._nonces[nonce]
            if time.monotonic() - seen_at < NONCE_SECONDS:
                self.resends_dropped += 1
                return earlier
        self.posts[channel_id].append(post)
        self._nonces[nonce] = time.monotonic(), message(next(self._message_ids), channel_id)
        return self._nonces[nonce][1]

    def _edit_message(self, request, _post):
        return message(request.match_info["message"], request.match_info["channel"])

    def _acknowledge(self, request, post):
        exchange = self.exchanges[int(request.match_info["token"])]
        if exchange.seconds_to_acknowledge is not None:
            return _error(400, 40060)
        exchange.seconds_to_acknowledge = time.perf_counter() - exchange.sent_at
        kind, data = post.body["type"], post.body["data"]
        assert kind == SUGGESTIONS or data["flags"] & EPHEMERAL
        if kind != DEFERRED:
            exchange.reply(Post(data, post.files))
        return {"interaction": {"id": str(exchange.id), "type": 2}}

    def _follow_up(self, request, post):
        exchange = self.exchanges[int(request.match_info["token"])]
        if exchange.seconds_to_acknowledge is None:
            return _error(404, 10015)
        exchange.reply(post)
        return message(next(self._message_ids), 0)
