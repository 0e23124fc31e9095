"""A message as the bot sent it, and the limits on its size."""

import itertools
from dataclasses import dataclass

import discord

from bot.delivery.mentions import without_mentions
from tests.support.loopback import errors
from tests.support.loopback.errors import require
from tests.support.loopback.world import BOT_ID, user

FILE_BYTES = 10 << 20
_increments = itertools.count()


def snowflake(moment):
    return discord.utils.time_snowflake(moment) + next(_increments) % (1 << 22)


@dataclass
class Post:
    body: dict
    files: dict[str, bytes]
    id: int = 0
    channel: int = 0

    @property
    def _embeds(self):
        return self.body.get("embeds") or []

    @property
    def text(self):
        embeds = [embed.get(part) for embed in self._embeds for part in ("title", "description")]
        return without_mentions("\n".join(filter(None, [self.body.get("content"), *embeds])))

    @property
    def controls(self):
        return [control for row in self.body.get("components") or [] for control in row["components"]]

    def check_size(self):
        lengths = [
            (self.body.get("content") or "", 2000),
            (self.body.get("nonce") or "", 25),
            (self.files, 10),
            *((embed.get("title", ""), 256) for embed in self._embeds),
            *((embed.get("description", ""), 4096) for embed in self._embeds),
            *((control["custom_id"], 100) for control in self.controls),
            *((control.get("options", []), 25) for control in self.controls),
        ]
        require(all(len(part) <= most for part, most in lengths), errors.INVALID_FORM)
        require(sum(len(discord.Embed.from_dict(embed)) for embed in self._embeds) <= 6000, errors.INVALID_FORM)
        require(all(len(data) <= FILE_BYTES for data in self.files.values()), errors.TOO_LARGE)

    def place(self, channel, moment):
        """Makes it a new message."""
        self.check_size()
        require(self.text or self.files or self.controls, errors.EMPTY_MESSAGE)
        self.id, self.channel = snowflake(moment), channel
        return self

    def edit(self, change):
        """What an edit leaves out stays as it was."""
        change.check_size()
        self.body |= change.body
        if "attachments" in change.body:
            self.files = change.files
        return self

    def payload(self):
        ids = {"id": str(self.id), "channel_id": str(self.channel), "author": user(BOT_ID), "type": 0}
        shown = {"content": self.body.get("content") or "", "components": self.body.get("components") or []}
        return ids | shown | {"embeds": self._embeds, "flags": self.body.get("flags", 0)}
