"""Looking people up. Without the members intent, Discord tells the bot of no change to their roles or names."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.delivery.failures import FAILURES, UNKNOWN_MEMBER
from bot.delivery.pace import Pace

Members = dict[int, discord.Member]
# Lookups one by one are limited for each server. A query takes 100 ids, but all servers share some 110 a minute,
# so queries are kept for groups larger than this.
_ONE_BY_ONE = 5
_QUERY_SIZE = 100
_NAME_SECONDS = 24 * 3600


async def _fetch_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


async def _query(guild: discord.Guild, user_ids: list[int]) -> list[discord.Member]:
    # If the session ends first, discord.py returns no members and no error. That would read as "no one is an
    # Administrator", so every query includes the bot, which a true answer cannot lack.
    found = await guild.query_members(user_ids=[*user_ids, guild.me.id], limit=_QUERY_SIZE, cache=False)
    if guild.me not in found:
        raise ConnectionError("The gateway's session ended before Discord answered")
    return found


async def fetch_members(guild: discord.Guild, user_ids: Collection[int]) -> Members:
    """Those of the people who are on the server, as they are now."""
    if len(user_ids) <= _ONE_BY_ONE:
        found = await asyncio.gather(*(_fetch_member(guild, user_id) for user_id in user_ids))
        return {member.id: member for member in found if member}
    batches = discord.utils.as_chunks(user_ids, _QUERY_SIZE - 1)
    answers = await asyncio.gather(*(_query(guild, batch) for batch in batches))
    return {member.id: member for answer in answers for member in answer if member.id in user_ids}


@dataclass(slots=True)
class _Lookup:
    user_ids: set[int]
    task: asyncio.Task[Members]


class MemberLookups:
    def __init__(self, client: discord.Client, requests: Pace) -> None:
        self._client, self._requests = client, requests
        # By shard. Past 110 frames in a minute, discord.py holds every query until the minute is over. A server has
        # one lookup waiting at most, so under this pace the servers take turns.
        self._queries: defaultdict[int, Pace] = defaultdict(lambda: Pace(per_second=75 / 60, burst=30))
        self._unsent: dict[int, _Lookup] = {}
        self._in_flight: dict[int, asyncio.Lock] = {}
        self._names: TTLCache[tuple[int, int], str] = TTLCache(20_000, _NAME_SECONDS)

    async def fetch(self, guild: discord.Guild, user_ids: Collection[int]) -> Members:
        """Like `fetch_members`, but all who wait for a server's next lookup share it.

        No one shares a lookup that was sent before they asked, as it could miss a role that has been given since.
        """
        if not user_ids:
            return {}
        if guild.id not in self._unsent:
            self._unsent[guild.id] = _Lookup(set(), asyncio.create_task(self._send_next(guild)))
        lookup = self._unsent[guild.id]
        lookup.user_ids.update(user_ids)
        found = await lookup.task
        return {user_id: found[user_id] for user_id in user_ids if user_id in found}

    async def _send_next(self, guild: discord.Guild) -> Members:
        async with self._in_flight.setdefault(guild.id, asyncio.Lock()):
            people = len(self._unsent[guild.id].user_ids)
            if people > _ONE_BY_ONE:
                await self._queries[guild.shard_id].wait(math.ceil(people / (_QUERY_SIZE - 1)))
            else:
                self._requests.count(people)  # later messages wait instead, as a command's reply may need this
            return await fetch_members(guild, self._unsent.pop(guild.id).user_ids)

    async def names(self, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
        """What the people are called on the server, or on Discord if they have left it. Some may be missing."""
        known = {user_id: self._names.get((guild_id, user_id)) for user_id in user_ids}
        unknown = [user_id for user_id, name in known.items() if name is None]
        if guild := self._client.get_guild(guild_id):
            with suppress(*FAILURES):
                members = await self.fetch(guild, unknown)
                for user_id in unknown:
                    person = members.get(user_id) or await self._client.fetch_user(user_id)
                    known[user_id] = self._names[guild_id, user_id] = person.display_name
        return {user_id: name for user_id, name in known.items() if name}
