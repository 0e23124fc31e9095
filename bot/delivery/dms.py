"""Opening DMs at a pace that Discord does not take for spam, and what each refusal of a DM means."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from cachetools import LRUCache

from bot.delivery.failures import DMS_CLOSED, DMS_TOO_FAST, NO_SHARED_SERVER, QUARANTINED, code_of
from bot.model.campaign import Campaign

log = logging.getLogger(__name__)
OPEN_YOUR_DMS = "To open them: the server's menu, Privacy Settings, Direct Messages."
# Discord publishes no limit. In any PACE seconds the bot opens at most IN_ALL new DMs. A server's players get at most
# PER_GROUP of them, and so do its referees, so that a large campaign holds up neither its referees nor other servers.
PACE, IN_ALL, PER_GROUP = 15, 20, 5
PAUSE = 15 * 60  # seconds without new DMs to players, once Discord has objected to the bot's DMs as a whole
BOT_WIDE_PROBLEMS: dict[int | None, str] = {
    DMS_TOO_FAST: "Discord says that I am opening DMs too fast. It passes by itself, and no one need change a setting.",
    QUARANTINED: (
        "Discord's anti-spam system has quarantined me, so I cannot DM anyone new. "
        "My host must appeal at <https://dis.gd/contact>."
    ),
}
Group = tuple[int, bool]  # a server, and whether the DM is to a referee


def dm_problem(code: int | None, user_id: int) -> str | None:
    """The cause and the fix, if the code is one with which Discord refuses a DM."""
    personal: dict[int | None, str] = {
        DMS_CLOSED: f"<@{user_id}> has closed their DMs, or has blocked me. {OPEN_YOUR_DMS}",
        NO_SHARED_SERVER: (
            f"Discord says that <@{user_id}> shares no server with me. If they have left, take them off the campaign. "
            f"If not, they must allow DMs from this server. {OPEN_YOUR_DMS}"
        ),
    }
    return (personal | BOT_WIDE_PROBLEMS).get(code)


class TooSoon(Exception):
    """Too many DMs have just been opened. Try again in PACE seconds."""


class DirectMessages:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._channels: LRUCache[int, int] = LRUCache(20_000)
        self._just_opened: list[tuple[float, Group]] = []
        self._paused_until = 0.0
        self._paused_by: Exception | None = None
        # When `/campaign check` last DMed each person, for each campaign, so that no check tells of another's.
        self.last_tested: LRUCache[tuple[int, ...], float] = LRUCache(20_000)

    @asynccontextmanager
    async def to(self, campaign: Campaign, user_id: int) -> AsyncIterator[discord.PartialMessageable]:
        """The person's DM channel. Send inside the block, since Discord may refuse either the opening or the send."""
        if user_id not in self._channels:
            self._claim_opening(campaign.guild_id, user_id in campaign.referees)
        try:
            if user_id not in self._channels:
                self._channels[user_id] = (await self._client.create_dm(discord.Object(user_id))).id
            yield self._client.get_partial_messageable(self._channels[user_id])
        except discord.HTTPException as error:
            if error.code in BOT_WIDE_PROBLEMS:
                self._channels.pop(user_id, None)  # so that the pause covers this person too
                self._pause(error)
            raise

    def _claim_opening(self, guild_id: int, to_referee: bool) -> None:
        now, group = time.monotonic(), (guild_id, to_referee)
        # Referees are few, and must hear of the problem, so a pause does not apply to them.
        if self._paused_by and now < self._paused_until and not to_referee:
            raise self._paused_by.with_traceback(None)
        self._just_opened = [(at, opened) for at, opened in self._just_opened if now < at + PACE]
        if len(self._just_opened) >= IN_ALL or sum(opened == group for _, opened in self._just_opened) >= PER_GROUP:
            raise TooSoon
        self._just_opened.append((now, group))

    def _pause(self, error: Exception) -> None:
        if time.monotonic() >= self._paused_until:
            log.warning("New DMs to players are paused. %s", BOT_WIDE_PROBLEMS[code_of(error)])
            self._paused_until = time.monotonic() + PAUSE
        self._paused_by = error
