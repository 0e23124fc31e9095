"""What a server's people can do to get in the bot's way, on the simulated server."""

import re

import discord
from simcord.backend.models import Overwrite
from simcord.backend.serializers import guild_create_payload
from simcord.enums import OverwriteType

from tests.support.game import Game, ship

SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]
VIEW = discord.Permissions(view_channel=True)
NOTHING = discord.Permissions.none()


def count(messages, words):
    return sum(words in seen.text for seen in messages)


def last_words(messages, how_many):
    return [seen.text.split()[-1] for seen in messages[-how_many:]]


class HinderedGame(Game):
    def __init__(self, server):
        super().__init__(server)
        self.backend, self.guild = server.env.backend, server.guild

    async def tell(self, side, text):
        """Makes the bot owe one message to a side, or to everyone."""
        return await self.ref("referee announce", text=text, **({"side": side} if side else {}))

    def warnings(self, referee=None):
        return [seen.text for seen in self.dms(referee) if "· Delivery" in seen.text]

    def break_posts(self, channel, status, code=0, times=None):
        self.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, code=code, times=times)

    def close_dms(self, member, code=50007):
        self.break_posts(member.user.dm_channel, 400 if code == 40003 else 403, code)

    def fix(self):
        self.backend.faults.clear()

    def attempts(self, channel):
        path = f"/channels/{channel.id}/messages"
        return sum(request.method == "POST" and request.path == path for request in self.env.http_requests)

    async def overwrite(self, channel, target, allow=NOTHING, deny=NOTHING):
        is_role = target.id in self.backend.get_guild(self.guild.id).roles
        kind = OverwriteType.ROLE if is_role else OverwriteType.MEMBER
        self.backend.set_overwrite(channel.id, Overwrite(target.id, kind, allow.value, deny.value))
        await self.env.settle()

    async def remove_overwrite(self, channel, target):
        self.backend.delete_overwrite(channel.id, target.id)
        await self.env.settle()

    async def delete(self, channel):
        self.backend.delete_channel(channel.id)
        await self.env.settle()

    async def make_owner(self, member):
        self.backend.edit_guild(self.guild.id, {"owner_id": member.id})
        await self.env.settle()

    async def make_administrator(self, member):
        role = self.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        self.backend.add_member_role(self.guild.id, member.id, role.id)
        await self.env.settle()
        return role

    async def add_players(self, how_many):
        """Half of them to each side."""
        players = [self.server.add_member(f"crew-{n}") for n in range(how_many)]
        for n, player in enumerate(players):
            await self.ref("side join", side=("Red", "Blue")[n % 2], player=player)
        return players

    def requests(self, method, ending):
        return [r for r in self.env.http_requests if r.method == method and re.search(f"{ending}$", r.path)]

    def set_command_permissions(self, overrides, command=None):
        """Server Settings, Integrations. `overrides` says whether each channel, or else each role, is allowed."""
        roles = self.backend.get_guild(self.guild.id).roles
        entries = [
            {"id": str(id_), "type": 1 if id_ in roles else 3, "permission": on} for id_, on in overrides.items()
        ]
        target = self.backend.find_command(command, None)["id"] if command else self.backend.application_id
        self.backend.set_command_permissions(self.guild.id, int(target), entries)

    async def require_2fa(self):
        for method, path in [("POST", "/guilds/*/channels"), ("*", "/channels/*/permissions/*")]:
            self.env.inject_error(method, path, status=403, code=60003, times=None)
        guild = guild_create_payload(self.backend, self.backend.get_guild(self.guild.id))
        self.backend.emit("GUILD_UPDATE", guild | {"mfa_level": 1})
        await self.env.settle()

    async def invite_back(self):
        self.backend.emit("GUILD_CREATE", guild_create_payload(self.backend, self.backend.get_guild(self.guild.id)))
        await self.env.settle()
