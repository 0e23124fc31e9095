"""What the fake Discord holds: servers, messages and interactions, and their payloads."""

import asyncio
import time
from dataclasses import dataclass, field

import discord

from bot.delivery.access import INVITATION

BOT_ID = 900
EPHEMERAL = discord.MessageFlags.ephemeral.flag
_EVERYONE = discord.Permissions(view_channel=True, send_messages=True, read_message_history=True)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"u{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def text_channel(channel_id, guild_id, name, overwrites=()):
    ids = {"id": str(channel_id), "guild_id": str(guild_id)}
    return ids | {"type": 0, "name": name, "position": 0, "permission_overwrites": list(overwrites)}


@dataclass
class Guild:
    """A server with a public channel, a manager to referee, and other members. Its ids follow from its own."""

    id: int
    size: int

    def __post_init__(self):
        self.public, self._bot_role, self._owner = self.id + 1, self.id + 2, self.id + 3
        self.referee, *self.players = range(self.id + 10, self.id + 11 + self.size)
        self.channels = {self.public: text_channel(self.public, self.id, "table")}

    def new_channel(self, name, overwrites):
        channel_id = self.id + 1000 + len(self.channels)
        self.channels[channel_id] = text_channel(channel_id, self.id, name, overwrites)
        return self.channels[channel_id]

    def channel(self, name_ending):
        return next(id_ for id_, channel in self.channels.items() if channel["name"].endswith(name_ending))

    def member(self, user_id):
        permissions = _EVERYONE | discord.Permissions(manage_guild=user_id == self.referee)
        return {
            "user": user(user_id),
            "roles": [str(self._bot_role)] if user_id == BOT_ID else [],
            "joined_at": "2026-01-01T00:00:00+00:00",
            "flags": 0,
            "permissions": str(permissions.value),
        }

    def payload(self):
        bot_role = {"id": str(self._bot_role), "name": "Bogey", "permissions": str(INVITATION.value), "managed": True}
        return {
            "id": str(self.id),
            "name": "Wargamers",
            "unavailable": False,
            "owner_id": str(self._owner),
            "member_count": self.size + 3,
            "roles": [
                {"id": str(self.id), "name": "@everyone", "permissions": str(_EVERYONE.value)},
                bot_role | {"position": 1, "tags": {"bot_id": str(BOT_ID)}},
            ],
            "channels": list(self.channels.values()),
            "members": [self.member(BOT_ID)],
        }


@dataclass
class Post:
    """A message, as the bot sent it."""

    body: dict
    files: dict[str, bytes]

    @property
    def text(self):
        embeds = [embed.get(part) for embed in self.body.get("embeds") or [] for part in ("title", "description")]
        return "\n".join(filter(None, [self.body.get("content"), *embeds]))


def message(message_id, channel_id):
    return {"id": str(message_id), "channel_id": str(channel_id), "author": user(BOT_ID), "content": "", "type": 0}


@dataclass
class Exchange:
    """One interaction. Awaiting it gives it back once it has its answer."""

    id: int
    command: str
    sent_at: float = field(default_factory=time.perf_counter)
    seconds_to_acknowledge: float | None = None
    replies: list[Post] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def reply(self, post):
        self.replies.append(post)
        self.answered.set()

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.replies)

    @property
    def refused(self):
        return self.text.startswith("⚠️")

    @property
    def succeeded(self):
        return self.answered.is_set() and not self.refused and "reference" not in self.text

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), 120).__await__()
        return self
