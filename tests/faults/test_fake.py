"""The fake refuses what Discord refuses, or the tests that use it would prove little."""

import asyncio

import aiohttp
import pytest

from tests.support.loopback import errors
from tests.support.loopback.launcher import HOST
from tests.support.loopback.rest import TOKEN
from tests.support.loopback.world import BOT_ID, ROLE, SMALL_INVITATION, overwrite

HELLO = {"content": "hello", "flags": 64}


class Client:
    def __init__(self, session):
        self.session = session

    async def send(self, method, path, body=None):
        async with self.session.request(method, f"/api/v10{path}", json=body) as response:
            return response, await response.json() if response.status != 204 else {}

    async def refusal(self, method, path, body=None):
        response, answer = await self.send(method, path, body)
        return None if response.ok else (response.status, answer["code"])


@pytest.fixture
async def client(fake):
    async with aiohttp.ClientSession(
        f"http://{HOST}:{fake.port}", headers={"Authorization": f"Bot {TOKEN}"}
    ) as session:
        yield Client(session)


@pytest.fixture
def stopped_clock(fake, monkeypatch):
    """Only jumps move it, so a slow machine changes nothing."""
    moment = [fake.clock.now()]
    monkeypatch.setattr(fake.clock, "now", lambda: moment[-1])
    monkeypatch.setattr(fake.clock, "jump", lambda seconds: moment.append(moment[-1] + seconds))
    return fake.clock


async def test_an_interaction_has_three_seconds_and_then_fifteen_minutes(fake, guild, client, stopped_clock):
    prompt, late = (fake.interactions.begin("/help", guild.public).id for _ in range(2))

    def defer(token):
        return client.refusal("POST", f"/interactions/{token}/{token}/callback", {"type": 5, "data": {"flags": 64}})

    def follow_up():
        return client.refusal("POST", f"/webhooks/{BOT_ID}/{prompt}", HELLO)

    assert await follow_up() == errors.UNKNOWN_WEBHOOK
    stopped_clock.jump(2.9)
    assert [await defer(prompt), await defer(prompt)] == [None, errors.ALREADY_ACKNOWLEDGED]
    stopped_clock.jump(0.2)
    assert await defer(late) == (404, 10062)
    stopped_clock.jump(14 * 60)
    assert await follow_up() is None
    stopped_clock.jump(60)
    assert await follow_up() == errors.EXPIRED_TOKEN


async def test_rate_limits(fake, guild, client, stopped_clock):
    channels = [fake.channels.add(guild, "more") for _ in range(50)]

    def post(channel):
        return client.send("POST", f"/channels/{channel}/messages", HELLO)

    *allowed, (refused, answer) = [await post(guild.public) for _ in range(6)]
    assert [response.headers["X-RateLimit-Remaining"] for response, _ in allowed] == list("43210")
    assert (refused.status, refused.headers["X-RateLimit-Scope"], refused.headers["Retry-After"]) == (429, "user", "5")
    assert not answer["global"] and len(fake.texts(guild.public)) == 5

    stopped_clock.jump(answer["retry_after"])
    assert all(response.ok for response, _ in await asyncio.gather(*map(post, [guild.public, *channels[1:]])))
    refused, answer = await post(channels[0])
    assert (refused.status, refused.headers["X-RateLimit-Scope"], answer["global"]) == (429, "global", True)
    token = fake.interactions.begin("/help", guild.public).id
    assert await client.refusal("POST", f"/interactions/{token}/{token}/callback", {"type": 4, "data": HELLO}) is None


async def test_permissions(fake, guild, client):
    def create(server, *overwrites):
        return client.refusal(
            "POST", f"/guilds/{server.id}/channels", {"name": "a", "permission_overwrites": overwrites}
        )

    small = fake.add_guild(invitation=SMALL_INVITATION)
    assert await create(small) == errors.MISSING_PERMISSIONS
    path = f"/channels/{small.public}/permissions/{small.referee}"
    assert await client.refusal("PUT", path, overwrite(small.referee, view_channel=True)) == errors.MISSING_PERMISSIONS
    assert await create(guild, overwrite(BOT_ID, manage_messages=True)) == errors.MISSING_PERMISSIONS

    assert await create(guild, overwrite(guild.id, ROLE, view_channel=False)) is None
    private = guild.channel("a")
    guild.administrators.add(guild.players[0])
    assert guild.readers(private) == {guild.owner, guild.players[0]}
    messages = f"/channels/{private}/messages"
    assert await client.refusal("POST", messages, HELLO) == errors.MISSING_ACCESS
    fake.channels.set_overwrite(private, BOT_ID, overwrite(BOT_ID, view_channel=True, send_messages=False))
    assert await client.refusal("POST", messages, HELLO) == errors.MISSING_PERMISSIONS
    fake.channels.delete(private)
    assert await client.refusal("POST", messages, HELLO) == errors.UNKNOWN_CHANNEL


async def test_messages_and_members(fake, guild, client):
    messages, person = f"/channels/{guild.public}/messages", guild.players[0]
    assert await client.refusal("POST", messages, {"content": "x" * 2001}) == errors.INVALID_FORM
    assert await client.refusal("POST", messages, {"content": ""}) == errors.EMPTY_MESSAGE
    assert await client.refusal("PATCH", f"{messages}/1", HELLO) == errors.UNKNOWN_MESSAGE

    fake.channels.closed_dms.add(person)
    _, dm = await client.send("POST", "/users/@me/channels", {"recipient_id": person})
    assert await client.refusal("POST", f"/channels/{dm['id']}/messages", HELLO) == (403, 50007)
    guild.members.remove(person)
    assert await client.refusal("GET", f"/guilds/{guild.id}/members/{person}") == errors.UNKNOWN_MEMBER


async def test_a_resume_replays_only_what_was_missed(fake, guild, client):
    async with client.session.ws_connect("/gateway") as socket:
        await socket.send_json({"op": 2, "d": {"intents": 1}})
        _hello, ready, last = [await socket.receive_json() for _ in range(3)]
    fake.channels.add(guild, "missed")
    async with client.session.ws_connect("/gateway") as socket:
        await socket.send_json({"op": 6, "d": {"session_id": ready["d"]["session_id"], "seq": last["s"]}})
        assert [(await socket.receive_json()).get("t") for _ in range(3)] == [None, "CHANNEL_CREATE", "RESUMED"]
