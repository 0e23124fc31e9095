"""Interactions, and the routes that answer them: within 3 s at first, and then for 15 minutes."""

import asyncio
from contextlib import suppress

import discord
from discord import InteractionResponseType as Response

from tests.support.loopback import errors
from tests.support.loopback.errors import require
from tests.support.loopback.posts import Post, snowflake

ACKNOWLEDGE_SECONDS, TOKEN_SECONDS = 3, 15 * 60
EPHEMERAL = discord.MessageFlags.ephemeral.flag


class Exchange:
    """One interaction. Awaiting it gives it back once it has its first answer, or Discord has given up on it."""

    def __init__(self, clock, command, channel, pressed):
        self._clock, self._sent_at = clock, clock.now()
        self.id, self.command, self.channel, self.pressed = snowflake(clock.utcnow()), command, channel, pressed
        self.seconds_to_acknowledge = None
        self.original = None  # the message that `@original` means
        self.replies = []
        self.answered = asyncio.Event()

    @property
    def age(self):
        return self._clock.now() - self._sent_at

    @property
    def acknowledged(self):
        return self.seconds_to_acknowledge is not None

    @property
    def expired(self):
        return self.age > (TOKEN_SECONDS if self.acknowledged else ACKNOWLEDGE_SECONDS)

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.replies)

    @property
    def refused(self):
        return self.text.startswith("⚠️")

    @property
    def succeeded(self):
        return self.answered.is_set() and not self.refused and "reference" not in self.text

    def __repr__(self):
        return f"{self.command}: {self.text or 'no answer'}"

    def show(self, post):
        if post not in self.replies:
            self.replies.append(post)
        self.answered.set()
        return post

    def edit(self, change):
        """An edit of the controls alone only clears a menu, and is no answer."""
        if not change.body.keys() & {"content", "embeds", "attachments"}:
            return self.original.edit(change)
        _assert_private(self.original)
        return self.show(self.original.edit(change))

    async def _outcome(self):
        async with asyncio.timeout(120):
            while not (self.answered.is_set() or self.expired):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.answered.wait(), 0.1)
        return self

    def __await__(self):
        return self._outcome().__await__()


class Interactions:
    def __init__(self, clock):
        self._clock, self._exchanges, self._unacknowledged = clock, {}, []

    def routes(self):
        return {
            "POST /interactions/{interaction}/{token}/callback": self._acknowledge,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "PATCH /webhooks/{application}/{token}/messages/@original": self._edit_original,
        }

    def begin(self, command, channel, pressed=None):
        exchange = Exchange(self._clock, command, channel, pressed)
        self._exchanges[exchange.id] = exchange
        self._unacknowledged.append(exchange)
        return exchange

    def any_in_their_first_seconds(self):
        self._unacknowledged = [one for one in self._unacknowledged if not (one.acknowledged or one.expired)]
        return bool(self._unacknowledged)

    def _reply(self, exchange, post):
        return exchange.show(post.place(exchange.channel, self._clock.utcnow()))

    def _acknowledge(self, post, interaction, token):
        exchange, kind = self._exchanges[token], Response(post.body["type"])
        require(not exchange.acknowledged, errors.ALREADY_ACKNOWLEDGED)
        require(not exchange.expired, errors.UNKNOWN_INTERACTION)
        answer = Post(post.body.get("data") or {}, post.files)
        if kind in (Response.message_update, Response.deferred_message_update):
            require(exchange.pressed, errors.INVALID_FORM)
            exchange.original = exchange.pressed
        else:
            _assert_private(answer)
        if kind is Response.channel_message:
            exchange.original = self._reply(exchange, answer)
        elif kind is Response.message_update:
            exchange.edit(answer)
        exchange.seconds_to_acknowledge = exchange.age
        return {"interaction": {"id": str(interaction), "type": 3 if exchange.pressed else 2}}

    def _open(self, token):
        exchange = self._exchanges[token]
        require(exchange.acknowledged, errors.UNKNOWN_WEBHOOK)
        require(not exchange.expired, errors.EXPIRED_TOKEN)
        return exchange

    def _follow_up(self, post, application, token):
        exchange = self._open(token)
        _assert_private(post)
        return self._reply(exchange, post).payload()

    def _edit_original(self, post, application, token):
        exchange = self._open(token)
        if exchange.original:
            return exchange.edit(post).payload()
        post.body["flags"] = EPHEMERAL  # as its deferral was
        exchange.original = self._reply(exchange, post)
        return post.payload()


def _assert_private(answer):
    """Discord would post it for all to read."""
    assert answer.body.get("flags", 0) & EPHEMERAL, f"a public answer: {answer.text}"
