"""How twin games reach the bot, and what Red then sees: through the simulated server."""

import io
import json
import re
import zipfile
from contextlib import nullcontext
from typing import Any, NamedTuple

from tests.support.game import rolls_in

_FILE_ADDRESS = re.compile(r"/attachments/[0-9]+/[0-9]+/")
_QUESTION = re.compile(r"bogey:(?:confirm|accept|agree|decline):(\w+:\w+:[0-9]+:)([0-9]+)")
_MOMENT = re.compile(r"<t:([0-9]+)")


class Control(NamedTuple):
    """A button or a menu, as it is sent to Discord."""

    channel: Any
    message_id: int
    fields: dict


class Answer(NamedTuple):
    text: str | None  # of its first message, if there was one
    form: dict | None
    controls: list[Control]
    raw: Any = None


def controls_in(channel, message_id, rows):
    return [Control(channel, message_id, fields) for row in rows for fields in row["components"]]


def without_chance(text, began):
    text = _FILE_ADDRESS.sub("/", text)
    # A question's number is drawn at random, and every button of its message carries it.
    for scope, number in _QUESTION.findall(text):
        text = re.sub(rf"{scope}{number}\b", scope, text)
    return _MOMENT.sub(lambda match: f"<t:+{round((int(match[1]) - began) / 60)} min", text)


def comparable(name, data):
    """A workbook is stamped with the time at which it was written.

    With no referee, every side is shown the scenario before it agrees to the start. The twins' enemies differ all the
    same, so that nothing but that one file may show their designs.
    """
    if name == "scenario.toml":
        return b""
    if not name.endswith(".xlsx"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return b"".join(book.read(part) for part in book.namelist() if part != "docProps/core.xml")


def _state_of(message):
    """The simulated clock stands still, so the time of an edit does not show that a panel was edited again."""
    return message.content, message.edited_timestamp, repr((message.embeds, message.components, message.attachments))


class Screen:
    """It reads the simulator's stored messages, as those hold every field that was sent."""

    def __init__(self, stage, watched=None):
        self.stage, self.server, self.backend = stage, stage.server, stage.server.env.backend
        self.watched, self.began = watched or stage.people["Red"], int(self.server.env.now().timestamp())
        self.controls, self._read = [], {}

    def beside(self, watched):
        """Another person's screen in the same game."""
        return Screen(self.stage, watched)

    def connected(self):
        return nullcontext()

    def _answer(self, channel, raw):
        if raw.modal or not (replies := self.server.replies(raw)):
            return Answer(None, raw.modal, [], raw)
        reply = replies[0]
        rows = self.backend.get_message(channel.id, reply.message.id).components
        return Answer(reply.text, None, controls_in(channel, reply.message.id, rows), raw)

    async def type(self, person, channel, command, options):
        typing = person.slash(channel, command, **options) if channel.guild else person.user.slash(command, **options)
        return self._answer(channel, await typing)

    async def offers(self, person, channel, command, option, typed, filled):
        if channel.guild:
            return await person.autocomplete(channel, command, option, typed, **filled)
        return await person.user.autocomplete(command, option, typed, **filled)

    async def use(self, person, control, value=None):
        channel, custom_id = control.channel, control.fields["custom_id"]
        message = next(one for one in channel.history(viewer=person.user) if one.id == control.message_id)
        actor = person if channel.guild else person.user
        if value is None:
            return self._answer(channel, await actor.click(message, custom_id=custom_id))
        return self._answer(channel, await actor.select(message, [value], custom_id=custom_id))

    async def send_back(self, person, channel, opened, fields):
        await (person if channel.guild else person.user).submit_modal(opened.raw, fields)

    async def wait(self, seconds):
        await self.server.env.advance_time(seconds)

    async def answer(self, person, custom_id):
        """Presses a button with this id, as the message that has it may be waiting behind closed DMs."""
        channel, button = person.user.dm_channel, {"type": 2, "style": 2, "label": "Answer", "custom_id": custom_id}
        return await self.use(person, Control(channel, self.post_old(channel, button).id, button))

    def post_old(self, channel, button):
        rows = [{"type": 1, "components": [button]}]
        return self.backend.create_message(channel.id, self.backend.bot_user.id, "An old message", components=rows)

    def news(self):
        """Whatever is new, edited or deleted wherever the watched person can read."""
        for channel in (*self.server.channels_of(self.watched), self.watched.user.dm_channel):
            place, read = channel.name or "DM", self._read.setdefault(channel.id, {})
            stored = self.backend.messages.get(channel.id, {}).values()
            messages = {message.id: message for message in stored if message.visible_to(self.watched.id)}
            for gone in read.keys() - messages.keys():
                self._forget_controls(gone)
                yield place, "deleted", read.pop(gone)[0]
            # A reply races with the posts of its command, so each kind keeps only its own order.
            for is_reply in (False, True):
                kind = [message for _, message in sorted(messages.items()) if message.is_ephemeral == is_reply]
                for number, message in enumerate(kind):
                    if read.get(message.id) != (state := _state_of(message)):
                        self._forget_controls(message.id)
                        self.controls += controls_in(channel, message.id, message.components)
                        change = f"edited, {len(kind) - number} from the end" if message.id in read else "new"
                        read[message.id] = state
                        yield place, change, *self._shown(message)

    def _forget_controls(self, message_id):
        """An undo takes the buttons off the reports that it voids, and a panel's next page has others."""
        self.controls = [control for control in self.controls if control.message_id != message_id]

    def _files(self, message):
        return [(f["filename"], f["description"], self.backend.cdn.get(f["url"])) for f in message.attachments]

    def _shown(self, message):
        parts = [message.content, message.embeds, message.components, message.flags, message.ping_user_ids]
        files = [(name, alt, comparable(name, data)) for name, alt, data in self._files(message)]
        return without_chance(json.dumps(parts, ensure_ascii=False), self.began), files

    def new_rolls(self):
        """From the referee's DMs."""
        inbox = self.stage.people["referee"].user.dm_channel.id
        read = self._read.setdefault(("rolls", inbox), set())
        for message in self.backend.messages.get(inbox, {}).values():
            if message.id not in read:
                read.add(message.id)
                files = {name: data for name, _, data in self._files(message)}
                yield from rolls_in(files) if "rolls.csv" in files else ()
