"""A campaign on the simulated server, driven as people would drive it."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass

import tomli_w

from bot.demo.server import Seen, Server

LABEL = re.compile(r"\*\*([A-Z][0-9]+)\*\*:")


@dataclass
class Said:
    """The reply to one command or press."""

    messages: list[Seen]

    @property
    def text(self):
        return "\n".join(full_text(message) for message in self.messages)

    @property
    def files(self):
        return {name: data for message in self.messages for name, data in message.files.items()}

    @property
    def refused(self):
        return self.text.startswith("⚠️")

    @property
    def labels(self):
        return LABEL.findall(self.text)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text


def full_text(seen):
    return seen.text + seen.files.get("full-text.txt", b"").decode()


def rolls_in(files):
    data = files.get("rolls.csv") or zipfile.ZipFile(io.BytesIO(files["rolls.zip"])).read("rolls.csv")
    return list(csv.DictReader(io.StringIO(data.decode())))


def ship(side, name, x=0, y=0, mass=50, **fields):
    return {"side": side, "name": name, "mass": mass, "x": x, "y": y, **fields}


def scenario(ships, rules="signature", seed=7, settings=None, **tables):
    """An upload. False contacts are off unless `settings` says otherwise."""
    document = {"rules": rules, "settings": {"false_contacts": "off", **(settings or {})}, "ships": ships, **tables}
    return "scenario.toml", tomli_w.dumps(document | ({} if seed is None else {"seed": seed})).encode()


class Game:
    def __init__(self, server: Server):
        self.server, self.env = server, server.env
        self.referee, self.red, self.blue = server.referee, server.red, server.blue
        self.public = server.public

    def said(self, answer):
        assert answer.acknowledged
        replies = self.server.replies(answer)
        assert answer.modal or (replies and all(reply.message.flags.ephemeral for reply in replies))
        return Said(replies)

    async def ask(self, member, command, /, where=None, **options):
        """Types a command, whatever comes of it."""
        return self.said(await member.slash(where or self.public, command, **options))

    async def do(self, member, command, /, **options):
        said = await self.ask(member, command, **options)
        assert not said.refused and "reference" not in said, said
        return said

    async def refuse(self, member, command, /, **options):
        said = await self.ask(member, command, **options)
        assert said.refused, said
        return said

    async def ref(self, command, /, **options):
        return await self.do(self.referee, command, **options)

    async def press(self, member, seen, label):
        actor = member.user if seen.message.guild is None else member
        return self.said(await actor.click(seen.message, label=label))

    async def confirm(self, command, /, **options):
        return await self.press(self.referee, (await self.ref(command, **options)).messages[0], "Confirm")

    async def offers(self, member, command, option, typed="", /, where=None, **filled):
        choices = await member.autocomplete(where or self.public, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def set_up(self, ships, **plan):
        """The campaign Rim War and its battle Test, with a player each for Red and Blue."""
        await self.ref("campaign create", name="Rim War")
        await self.ref("battle create", name="Test", scenario=scenario(ships, **plan))
        await self.ref("side join", side="Red", player=self.red)
        await self.ref("side join", side="Blue", player=self.blue)

    async def start(self, ships, **plan):
        await self.set_up(ships, **plan)
        return await self.ref("battle start")

    def channel(self, side, campaign="rim-war"):
        return self.server.guild.channels[f"{campaign}-{side.lower()}"]

    def posts(self, side=None):
        """What is in a side's channel, or the public one."""
        return self.server.posts(self.channel(side) if side else self.public)

    def dms(self, member=None):
        return self.server.posts((member or self.referee).user.dm_channel)

    def rolls(self, **matching):
        """The rows of the latest rolls.csv that the referee was sent."""
        files = next(dm.files for dm in reversed(self.dms()) if dm.files.keys() & {"rolls.csv", "rolls.zip"})
        return [row for row in rolls_in(files) if all(row[key] == str(value) for key, value in matching.items())]

    async def labels(self, member, **options):
        return (await self.do(member, "contacts", **options)).labels
