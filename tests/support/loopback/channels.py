"""The routes for channels and their messages, which hold the bot to its permissions."""

from collections import defaultdict

from discord import Permissions

from tests.support.loopback import errors
from tests.support.loopback.errors import require
from tests.support.loopback.world import BOT_ID, dm_channel, guild_id_of

NONCE_SECONDS = 300
MOST_CHANNELS, MOST_OVERWRITES = 500, 100


class Channels:
    def __init__(self, guilds, gateway, clock):
        self._guilds, self._gateway, self._clock = guilds, gateway, clock
        self.posts = defaultdict(list)  # by channel; a DM's id is its person's
        self.closed_dms = set()
        self.resends_dropped = 0
        self._dms, self._nonces = set(), {}

    def routes(self):
        return {
            "POST /users/@me/channels": self._open_dm,
            "POST /guilds/{guild}/channels": self._create,
            "PUT /channels/{channel}/permissions/{member}": self._put_overwrite,
            "DELETE /channels/{channel}/permissions/{member}": self._delete_overwrite,
            "POST /channels/{channel}/messages": self._create_message,
            "PATCH /channels/{channel}/messages/{message}": self._edit_message,
        }

    def _guild(self, channel):
        return self._guilds.get(guild_id_of(channel))

    def add(self, guild, name, overwrites=()):
        channel = guild.new_channel(name, overwrites)
        self._gateway.emit(guild.id, "CHANNEL_CREATE", channel)
        return int(channel["id"])

    def delete(self, channel):
        guild = self._guild(channel)
        self._gateway.emit(guild.id, "CHANNEL_DELETE", guild.channels.pop(channel))

    def set_overwrite(self, channel, target, *new):
        """Replaces the overwrite of a member or a role, or with no new one removes it."""
        guild = self._guild(channel)
        old = guild.channels[channel]
        others = [one for one in old["permission_overwrites"] if int(one["id"]) != target]
        guild.channels[channel] = old | {"permission_overwrites": [*others, *new]}
        self._gateway.emit(guild.id, "CHANNEL_UPDATE", guild.channels[channel])

    def _require_permissions(self, channel, **needed):
        guild = self._guild(channel)
        require(guild and channel in guild.channels, errors.UNKNOWN_CHANNEL)
        held = guild.permissions(BOT_ID, channel)
        require(held.view_channel, errors.MISSING_ACCESS)
        require(held >= Permissions(**needed), errors.MISSING_PERMISSIONS)

    def _open_dm(self, post):
        """It opens even if they are closed. Only a message fails."""
        person = int(post.body["recipient_id"])
        self._dms.add(person)
        return dm_channel(person)

    def _create(self, post, guild):
        guild, overwrites = self._guilds[guild], post.body.get("permission_overwrites", [])
        held = guild.permissions(BOT_ID)
        require(held.manage_channels and (held.manage_roles or not overwrites), errors.MISSING_PERMISSIONS)
        for one in overwrites:
            require(_set_by(one) <= held and not _set_by(one).manage_roles, errors.MISSING_PERMISSIONS)
        require(1 <= len(post.body["name"]) <= 100 and len(overwrites) <= MOST_OVERWRITES, errors.INVALID_FORM)
        require(len(guild.channels) < MOST_CHANNELS, errors.TOO_MANY_CHANNELS)
        return guild.channels[self.add(guild, post.body["name"], overwrites)]

    def _put_overwrite(self, post, channel, member):
        self._require_permissions(channel, manage_roles=True)
        require(_set_by(post.body) <= self._guild(channel).permissions(BOT_ID), errors.MISSING_PERMISSIONS)
        self.set_overwrite(channel, member, post.body | {"id": str(member)})

    def _delete_overwrite(self, _post, channel, member):
        self._require_permissions(channel, manage_roles=True)
        self.set_overwrite(channel, member)

    def _create_message(self, post, channel):
        """A nonce is the author's, not the channel's, and counts only with `enforce_nonce`."""
        if channel in self._dms:
            require(channel in self._guild(channel).members - self.closed_dms, errors.CLOSED_DMS)
        else:
            embeds, files = bool(post.body.get("embeds")), bool(post.files)
            self._require_permissions(channel, send_messages=True, embed_links=embeds, attach_files=files)
        nonce, now = post.body.get("nonce"), self._clock.now()
        if post.body.get("enforce_nonce") and nonce in self._nonces:
            seen_at, earlier = self._nonces[nonce]
            if now - seen_at < NONCE_SECONDS:
                self.resends_dropped += 1
                return earlier.payload()
        post.place(channel, self._clock.utcnow())
        self.posts[channel].append(post)
        self._nonces[nonce] = now, post
        return post.payload()

    def _edit_message(self, change, channel, message):
        if channel not in self._dms:
            self._require_permissions(channel)
        post = next((post for post in self.posts[channel] if post.id == message), None)
        require(post, errors.UNKNOWN_MESSAGE)
        return post.edit(change).payload()


def _set_by(overwrite):
    return Permissions(int(overwrite["allow"]) | int(overwrite["deny"]))
