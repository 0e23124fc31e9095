"""One person in one channel: what they see there, and what they can do."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from discord import app_commands

from bot.demo.sandbox.command_line import Upload, Vocabulary
from bot.demo.sandbox.completion import Completion, complete
from bot.demo.sandbox.phone import Phone
from bot.demo.sandbox.showing import shown, shown_form
from bot.demo.server import Answer, Channel, Member, Seen, Server, User

MORE_SEATS = "green", "gold", "violet", "silver"


class NotVisible(Exception):
    """There is no such thing, as far as this person can tell."""


@dataclass(slots=True)
class Sandbox:
    server: Server
    wall_clock: Callable[[], float]
    skipped: float = 0
    typed: dict[int, str] = field(default_factory=dict)  # by the id of the reply
    read: set[int] = field(default_factory=set)  # shared, as one reader plays everyone
    forms: dict[tuple[str, int], Answer] = field(default_factory=dict)  # the last one opened, by person and channel
    phones: defaultdict[str, Phone] = field(default_factory=lambda: defaultdict(Phone))  # by person
    people: dict[str, Member] = field(init=False)

    def __post_init__(self) -> None:
        server = self.server
        self.people = {"referee": server.referee, "red": server.red, "blue": server.blue}
        self.people |= {key: server.add_member(f"{key}-player") for key in MORE_SEATS}

    def _with_tabs(self) -> dict[str, Member]:
        """Seven tabs crowd a phone, so the last four appear only once a game has room for them."""
        campaigns = self.server.bot.directory.campaigns.values()
        is_wanted = any(campaign.wars or len(campaign.sides) > 2 for campaign in campaigns)
        return {key: member for key, member in self.people.items() if is_wanted or key not in MORE_SEATS}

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
            for person, member in self._with_tabs().items()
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
        in_dm = self.channel.guild is None
        allowed = self.member.user.available_commands() if in_dm else self.member.available_commands(self.channel)
        commands = [command for command in server.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
        return Vocabulary(
            {command.qualified_name: command for command in commands if command.qualified_name in allowed},
            {member.name: member for member in self.sandbox.people.values()},
            {channel.name or "": channel for channel in server.channels_of(self.member)},
        )

    async def suggest(self, text: str) -> Completion:
        async def ask(command: str, option: str, typed: str, filled: dict[str, Any]) -> list[dict[str, Any]]:
            if self.channel.guild is None:
                return await self.member.user.autocomplete(command, option, typed, **filled)
            return await self.member.autocomplete(self.channel, command, option, typed, **filled)

        return await complete(self._vocabulary(), text, ask)

    @property
    def _actor(self) -> Member | User:
        return self.member if self.channel.guild else self.member.user

    async def send(self, text: str, upload: Upload | None) -> dict[str, Any]:
        command, options = self._vocabulary().read(text, upload)
        if self.channel.guild is None:
            answer = await self.member.user.slash(command, **options)
        else:
            answer = await self.member.slash(self.channel, command, **options)
        for reply in self.sandbox.server.replies(answer)[:1]:
            self.sandbox.typed[reply.message.id] = text.strip()
        return self._form_in(answer)

    async def press(self, message_id: str, custom_id: str, value: str | None) -> dict[str, Any]:
        """A button, or with `value` a menu."""
        message = self.message(message_id).message
        if value is None:
            return self._form_in(await self._actor.click(message, custom_id=custom_id))
        if not self.sandbox.phones[self.person].sends_choice(message, custom_id, value):
            return {}
        return self._form_in(await self._actor.select(message, [value], custom_id=custom_id))

    async def submit(self, values: dict[str, str]) -> None:
        opened = self.sandbox.forms.get((self.person, self.channel.id))
        if opened is None or opened.modal is None:
            raise NotVisible
        selects = {box["custom_id"] for box in shown_form(opened.modal)["boxes"] if "options" in box}
        await self._actor.submit_modal(opened, {key: [one] if key in selects else one for key, one in values.items()})

    def _form_in(self, answer: Answer) -> dict[str, Any]:
        if answer.modal is None:
            return {}
        self.sandbox.forms[self.person, self.channel.id] = answer
        return {"form": shown_form(self.sandbox.phones[self.person].form_shown(answer.modal))}
