"""The fake's servers: their members, roles and channels, and who may do what in them."""

import itertools

from discord import Permissions

BOT_ID = 900
# What the two invitations grant. As numbers, since a server keeps what it granted whatever the bot asks for later.
FULL_INVITATION, SMALL_INVITATION = Permissions(268553232), Permissions(117760)
ROLE, MEMBER = 0, 1
_EVERYONE = Permissions(view_channel=True, send_messages=True, read_message_history=True, use_application_commands=True)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"u{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def dm_channel(person):
    """Its id is its person's."""
    return {"id": str(person), "type": 1, "recipients": [user(person)]}


def overwrite(target, kind=MEMBER, **permissions):
    allow, deny = (Permissions(**{name: on == wanted for name, on in permissions.items()}) for wanted in (True, False))
    return {"id": str(target), "type": kind, "allow": str(allow.value), "deny": str(deny.value)}


def guild_id_of(channel_or_person):
    return channel_or_person >> 22 << 22


class Guild:
    """A server with a public channel, a manager to referee, players, and an Administrator role that none of them has.

    Its ids follow from its own. Without the members intent, the bot is not told when `members` or a role's holders
    change.
    """

    def __init__(self, guild_id, players, invitation):
        self.id, self._channel_ids = guild_id, itertools.count(guild_id + 1000)
        bot_role, self.owner, managers, administrators = range(guild_id + 1, guild_id + 5)
        self.referee, *self.players = range(guild_id + 10, guild_id + 11 + players)
        self.members = {BOT_ID, self.owner, self.referee, *self.players}
        self.administrators = set()
        self._roles = {
            guild_id: ("@everyone", _EVERYONE, self.members),
            bot_role: ("Bogey", invitation, {BOT_ID}),
            managers: ("Managers", Permissions(manage_guild=True), {self.referee}),
            administrators: ("Admins", Permissions(administrator=True), self.administrators),
        }
        self.channels = {}
        self.public = int(self.new_channel("table")["id"])

    def new_channel(self, name, overwrites=()):
        channel_id = next(self._channel_ids)
        ids = {"id": str(channel_id), "guild_id": str(self.id)}
        self.channels[channel_id] = ids | {"type": 0, "name": name, "position": 0}
        self.channels[channel_id]["permission_overwrites"] = list(overwrites)
        return self.channels[channel_id]

    def channel(self, name_ending):
        """The newest of that name."""
        return max(id_ for id_, channel in self.channels.items() if channel["name"].endswith(name_ending))

    def _roles_of(self, person):
        return [role for role, (_, _, holders) in self._roles.items() if person in holders and role != self.id]

    def permissions(self, person, channel=None):
        """Worked out here, so that the bot's library does not mark its own work."""
        roles, held = self._roles_of(person), 0
        for role in (self.id, *roles):
            held |= self._roles[role][1].value
        if person == self.owner or Permissions(held).administrator:
            return Permissions.all()
        overwrites = self.channels[channel]["permission_overwrites"] if channel else []
        for targets in ([self.id], roles, [person]):
            theirs = [one for one in overwrites if int(one["id"]) in targets]
            for one in theirs:
                held &= ~int(one["deny"])
            for one in theirs:
                held |= int(one["allow"])
        return Permissions(0 if channel and not Permissions(held).view_channel else held)

    def readers(self, channel):
        return {person for person in self.members if self.permissions(person, channel).view_channel}

    def member(self, person):
        roles = [str(role) for role in self._roles_of(person)]
        return {"user": user(person), "roles": roles, "joined_at": "2026-01-01T00:00:00+00:00", "flags": 0}

    def member_in(self, channel, person):
        """As an interaction carries one."""
        return self.member(person) | {"permissions": str(self.permissions(person, channel).value)}

    def payload(self):
        roles = [
            {"id": str(role), "name": name, "permissions": str(permissions.value), "position": position}
            | ({"managed": True, "tags": {"bot_id": str(BOT_ID)}} if holders == {BOT_ID} else {})
            for position, (role, (name, permissions, holders)) in enumerate(self._roles.items())
        ]
        return {
            "id": str(self.id),
            "name": "Wargamers",
            "unavailable": False,
            "owner_id": str(self.owner),
            "member_count": len(self.members),
            "roles": roles,
            "channels": list(self.channels.values()),
            "members": [self.member(BOT_ID)],
        }
