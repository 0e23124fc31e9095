"""One person in one channel: what they see there, and what they can do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from discord import app_commands

from bot.demo.sandbox.command_line import Upload, Vocabulary
from bot.demo.sandbox.completion import Completion, complete
from bot.demo.sandbox.showing import shown
from bot.demo.server import Answer, Channel, Member, Seen, Server
from bot.errors import Refusal


class NotVisible(Exception):
    """There is no such thing, as far as this person can tell."""


@dataclass(slots=True)
class Sandbox:
    server: Server
    wall_clock: Callable[[], float]
    skipped: float = 0
    typed: dict[int, str] = field(default_factory=dict)  # by the id of the reply
    read: set[int] = field(default_factory=set)  # shared, as one reader plays everyone

    @property
    def people(self) -> dict[str, Member]:
        return {"referee": self.server.referee, "red": self.server.red, "blue": self.server.blue}

    async def keep_time(self) -> None:
        await self.server.run_clock_to(self.wall_clock() + self.skipped)

    def channels(self, member: Member) -> list[Channel]:
        return [*self.server.channels_of(member), member.user.dm_channel]

    def unread(self, member: Member, channel: Channel) -> list[int]:
        return [message for message in self.server.versions(member, channel) if message not in self.read]

    def seat(self, person: str, channel_id: str) -> "Seat":
        if member := self.people.get(person):
            for channel in self.channels(member):
                if channel_id == str(channel.id) or (channel_id == "public" and channel.id == self.server.public.id):
                    return Seat(self, person, member, channel)
        raise NotVisible

    def overview(self) -> list[dict[str, Any]]:
        return [
            {
                "key": person,
                "name": member.name,
                "channels": [
                    {
                        "id": str(channel.id),
                        "name": channel.name if channel.guild else "DMs",
                        "kind": "public" if channel.id == self.server.public.id else "side" if channel.guild else "dm",
                        "unread": len(self.unread(member, channel)),
                    }
                    for channel in self.channels(member)
                ],
            }
            for person, member in self.people.items()
        ]


@dataclass(slots=True)
class Seat:
    sandbox: Sandbox
    person: str
    member: Member
    channel: Channel

    def look(self, known_revision: str | None) -> dict[str, Any]:
        """Marks the channel read. The messages are left out if the page has them already."""
        sandbox, server = self.sandbox, self.sandbox.server
        unread = sandbox.unread(self.member, self.channel)
        sandbox.read.update(unread)
        revision = str(hash((self.person, self.channel.id, *server.versions(self.member, self.channel).items())))
        return {
            "now": server.now,
            "people": sandbox.overview(),
            "channel": str(self.channel.id),
            "revision": revision,
            "first_unread": str(min(unread)) if unread else None,
            "messages": None if revision == known_revision else self._messages(),
        }

    def _messages(self) -> list[dict[str, Any]]:
        sandbox, server = self.sandbox, self.sandbox.server
        names = {f"@{member.id}": member.name for member in sandbox.people.values()}
        names |= {f"#{channel.id}": channel.name or "" for channel in server.channels_of(self.member)}
        address = f"/as/{self.person}/{self.channel.id}/files"
        history = server.history(self.member, self.channel)
        return [shown(seen, names, address, sandbox.typed.get(seen.message.id)) for seen in history]

    def message(self, message_id: str) -> Seen:
        for seen in self.sandbox.server.history(self.member, self.channel):
            if str(seen.message.id) == message_id:
                return seen
        raise NotVisible

    def _vocabulary(self) -> Vocabulary:
        server = self.sandbox.server
        if self.channel.guild is None:
            raise Refusal("Commands go in a channel, not in DMs.")
        allowed = self.member.available_commands(self.channel)
        commands = [command for command in server.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
        return Vocabulary(
            {command.qualified_name: command for command in commands if command.qualified_name in allowed},
            {member.name: member for member in self.sandbox.people.values()},
            {channel.name or "": channel for channel in server.channels_of(self.member)},
        )

    async def suggest(self, text: str) -> Completion:
        async def ask(command: str, option: str, typed: str, filled: dict[str, Any]) -> list[dict[str, Any]]:
            return await self.member.autocomplete(self.channel, command, option, typed, **filled)

        return await complete(self._vocabulary(), text, ask)

    async def send(self, text: str, upload: Upload | None) -> None:
        command, options = self._vocabulary().read(text, upload)
        self._caption(await self.member.slash(self.channel, command, **options), text.strip())

    async def press(self, message_id: str, custom_id: str, value: str | None) -> None:
        """A button, or with `value` a menu."""
        message = self.message(message_id).message
        actor = self.member if self.channel.guild else self.member.user
        if value is None:
            await actor.click(message, custom_id=custom_id)
        else:
            await actor.select(message, [value], custom_id=custom_id)

    def _caption(self, answer: Answer, typed: str) -> None:
        for reply in self.sandbox.server.replies(answer)[:1]:
            self.sandbox.typed[reply.message.id] = typed
