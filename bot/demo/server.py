"""The real bot on a simulated Discord server. This is the only module that knows of simcord."""

import math
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import Bogey, create_bot
from bot.config import Config
from bot.delivery.access import INVITATION
from bot.delivery.mentions import without_mentions

Member = simcord.MemberActor
User = simcord.UserHandle
Channel = simcord.ChannelHandle
Guild = simcord.GuildHandle
Answer = simcord.InteractionResult
# What the Discord app itself would not let a person do.
NotPossible = (simcord.SetupError, simcord.BackendError)
_MENTION = re.compile(r"<([@#])([0-9]+)>")


@dataclass(slots=True)
class Seen:
    """A message as someone sees it."""

    place: str  # "reply", "DM" or "#channel"
    message: discord.Message
    files: dict[str, bytes]

    @property
    def text(self) -> str:
        embeds = [part for embed in self.message.embeds for part in (embed.title, embed.description)]
        return without_mentions("\n".join(filter(None, [self.message.content, *embeds])))

    @property
    def buttons(self) -> list[str]:
        rows = [row for row in self.message.components if isinstance(row, discord.ActionRow)]
        return [item.label or "" for row in rows for item in row.children if isinstance(item, discord.Button)]


def _unpaced_bot(config: Config) -> Bogey:
    """The simulated server has no rate limit to keep under."""
    bot = create_bot(config)
    bot.outbox.courier.pace.per_second = math.inf
    return bot


def _place(channel: Channel) -> str:
    return f"#{channel.name}" if channel.guild else "DM"


@dataclass(slots=True)
class Server:
    """One guild with a public channel, someone who manages it, and two other members."""

    env: simcord.Env
    config: Config
    guild: Guild = field(init=False)
    public: Channel = field(init=False)
    referee: Member = field(init=False)
    red: Member = field(init=False)
    blue: Member = field(init=False)

    def furnish(self, permissions: discord.Permissions) -> None:
        self.guild = self.env.create_guild("Wargamers")
        self.public = self.guild.create_text_channel("table")
        self.grant_bot(permissions)
        self.referee = self.add_member("referee", discord.Permissions(manage_guild=True))
        self.red, self.blue = self.add_member("red-player"), self.add_member("blue-player")

    @property
    def bot(self) -> Bogey:
        assert isinstance(self.env.bot, Bogey)
        return self.env.bot

    def grant_bot(self, permissions: discord.Permissions) -> None:
        backend = self.env.backend
        role = next(role for role in backend.get_guild(self.guild.id).roles.values() if role.managed)
        backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})

    def add_member(self, name: str, permissions: discord.Permissions | None = None) -> Member:
        roles = [self.guild.create_role(f"{name} role", permissions=permissions)] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def _seen(self, place: str, message: discord.Message) -> Seen:
        files = {file.filename: self.env.backend.cdn.get(file.url) or b"" for file in message.attachments}
        return Seen(place, message, files)

    def replies(self, answer: Answer) -> list[Seen]:
        """A choice from a menu may first update the menu's own message, only to clear it. That is left out."""
        messages = [reply.message for reply in (answer.response, *answer.followups) if reply]
        if answer.followups and (asked := messages[-1].interaction_metadata):
            messages = [message for message in messages if message.id > asked.id]
        return [self._seen("reply", message) for message in messages]

    def channels_of(self, member: Member) -> list[Channel]:
        """The channels that the member can read."""
        backend, view = self.env.backend, discord.Permissions.view_channel.flag
        channels = self.guild.channels.values()
        return [c for c in channels if backend.compute_permissions(self.guild.id, member.id, c.id) & view]

    def posts(self, channel: Channel) -> list[Seen]:
        """What a channel keeps: no reply to a command is there unless it was public."""
        return [self._seen(_place(channel), message) for message in channel.history()]

    def visible_to(self, member: Member) -> list[Seen]:
        """Every post and DM that the member can read, oldest first."""
        places = [*self.channels_of(member), member.user.dm_channel]
        return sorted((seen for place in places for seen in self.posts(place)), key=lambda seen: seen.message.id)

    def history(self, member: Member, channel: Channel) -> list[Seen]:
        """What the member's app shows in a channel: its posts, and the replies to their own commands."""
        return [self._seen(_place(channel), message) for message in channel.history(viewer=member.user)]

    def versions(self, member: Member, channel: Channel) -> dict[int, str | None]:
        """When each message of `history` was edited, by id. Cheap enough to poll."""
        messages = self.env.backend.messages.get(channel.id, {}).values()
        return {message.id: message.edited_timestamp for message in messages if message.visible_to(member.id)}

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    async def run_clock_to(self, moment: float) -> None:
        """The simulated clock stands still unless it is moved. It never goes back."""
        await self.env.advance_time(max(0.0, moment - self.now))

    def with_names(self, text: str) -> str:
        """Mentions as the Discord app shows them."""
        backend = self.env.backend

        def name(match: re.Match[str]) -> str:
            known: dict[int, Any] = backend.users if match[1] == "@" else backend.channels
            found = known.get(int(match[2]))
            return f"{match[1]}{found.name if found else 'unknown'}"

        return _MENTION.sub(name, text)

    async def restart(self, outage: float = 0) -> None:
        await self.bot.close()
        if outage:
            await self.env.advance_time(outage)
        await self.env.restart_bot(_unpaced_bot(self.config))


@asynccontextmanager
async def simulate(
    database: Path, permissions: discord.Permissions = INVITATION, **settings: Any
) -> AsyncIterator[Server]:
    """The bot has only the permissions of its invitation."""
    # Every field is given, so that no BOGEY_ variable of a real bot reaches this one.
    defaults: dict[str, Any] = {name: setting.default for name, setting in Config.model_fields.items()}
    defaults.update(database=database, backups_kept=0, workers=0)
    config = Config(**defaults | settings)
    server = Server(simcord.Env(_unpaced_bot(config), settle_timeout=12), config)
    try:
        await server.env.start()
        server.furnish(permissions)
        await server.env.settle()
        yield server
    finally:
        await server.bot.close()
        await server.env.shutdown()
    server.env.raise_errors()
