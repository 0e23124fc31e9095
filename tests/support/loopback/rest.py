"""The fake's HTTP API: the token, rate limits and injected failures, in front of the routes that the bot uses."""

import asyncio
import json
import re
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from tests.support.loopback import errors
from tests.support.loopback.errors import Refused, require
from tests.support.loopback.posts import Post
from tests.support.loopback.rate_limits import RateLimits
from tests.support.loopback.world import BOT_ID, user

TOKEN = "OTAw.not-a-real.token"


@dataclass
class Failure:
    route: str  # a pattern for "METHOD /path"
    status: int
    times: int
    code: int
    after_effect: bool  # the request takes effect, and still fails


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
    def __init__(self, guilds, gateway, clock):
        self._guilds, self._gateway = guilds, gateway
        self.rate_limits = RateLimits(clock)
        self.requests = Counter()  # by method and route, such as "POST /channels/{channel}/messages"
        self.refusals = Counter()  # by status and code, as in `errors`
        self.unknown = set()  # requests that the fake has no route for
        self.commands = []
        self.failures: list[Failure] = []
        self.latency = 0.0  # between a request's effect and its response

    def fail(self, route, status, times=1, *, code=0, after_effect=False):
        self.failures.append(Failure(route, status, times, code, after_effect))

    def routes(self, others):
        """A route is given the request's body and the numbers in its path. It returns JSON, or None for a 204."""
        table = {
            "GET /users/@me": lambda _: user(BOT_ID),
            "GET /users/{person}": lambda _, person: user(person),
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": self._gateway_advice,
            "GET /applications/{application}/commands": lambda _, application: self.commands,
            "PUT /applications/{application}/commands": self._sync,
            "GET /applications/{application}/guilds/{guild}/commands/{command}/permissions": self._command_permissions,
            "GET /guilds/{guild}/members/{member}": self._member,
        }
        known = [self._route(name, act) for name, act in (table | others).items()]
        return [*known, web.route("*", "/api/{path:.*}", self._unknown)]

    async def _unknown(self, request):
        self.unknown.add(f"{request.method} {request.path}")
        return web.Response(status=404)

    def _route(self, name, act):
        async def handle(request):
            self.requests[name] += 1
            try:
                post = await _read(request)
            except (ConnectionError, ValueError):  # the bot was killed as it wrote
                return web.Response(status=400)
            headers, body = self.rate_limits.take(name, request.match_info)
            status, body = (429, body) if body else self._outcome(request, act, post)
            if status >= 400:
                self.refusals[status, body.get("code", 0)] += 1
            await asyncio.sleep(self.latency)
            if body is None:
                return web.Response(status=204, headers=headers)
            # discord.py wants a content type without a charset, and takes a 429 without Via for a ban.
            headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
            return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)

        method, path = name.split()
        return web.route(method, f"/api/v10{path}", handle)

    def _outcome(self, request, act, post):
        numbers = {name: int(value) for name, value in request.match_info.items()}
        try:
            require("token" in numbers or request.headers.get("Authorization") == f"Bot {TOKEN}", errors.UNAUTHORIZED)
            failure = self._failure_for(f"{request.method} {request.path.removeprefix('/api/v10')}")
            if failure is None:
                return 200, act(post, **numbers)
            if failure.after_effect:
                act(post, **numbers)
            status, code = failure.status, failure.code
        except Refused as refusal:
            status, code = refusal.args
        wait = {"retry_after": 0.05, "global": False} if status == 429 else {}
        return status, {"message": "Error", "code": code} | wait

    def _failure_for(self, line):
        failure = next((f for f in self.failures if f.times > 0 and re.match(f.route, line)), None)
        if failure:
            failure.times -= 1
        return failure

    def _application(self, _post):
        flags = {"bot_public": False, "bot_require_code_grant": False, "flags": 0}
        names = {"id": str(BOT_ID), "name": "Bogey", "description": "", "icon": None, "verify_key": ""}
        return names | flags | {"owner": user(1)}

    def _gateway_advice(self, _post):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self._gateway.shards, "session_start_limit": limit}

    def _sync(self, post, application):
        self.commands = [c | {"id": str(n), "application_id": str(application)} for n, c in enumerate(post.body, 1)]
        return self.commands

    def _command_permissions(self, _post, application, guild, command):
        """No server here restricts the commands."""
        raise Refused(*errors.UNKNOWN_COMMAND_PERMISSIONS)

    def _member(self, _post, guild, member):
        require(member in self._guilds[guild].members, errors.UNKNOWN_MEMBER)
        return self._guilds[guild].member(member)
