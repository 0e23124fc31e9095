"""Gets one waiting message to its audience, who are looked up only now."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import LRUCache

from bot.delivery import access
from bot.delivery.addressing import MESSAGE, PUBLIC, REFEREES, SIDE
from bot.delivery.failures import CLOSED_DMS, FAILURES, code_of, is_refused, is_unacceptable
from bot.delivery.packing import Parcel, pack
from bot.picture.campaign import Campaign, Side
from bot.store.outbox import OutboxStore
from bot.store.records import Receipt, Waiting
from bot.text import bold

log = logging.getLogger(__name__)
OPEN_YOUR_DMS = "To open them: the server's menu, Privacy Settings, Direct Messages."
VOID = "⛔ **Void.** The referee undid this turn."

# Given a topic and its problem, or an empty one when it is cured.
Warn = Callable[[str, str], Awaitable[None]]
# The new receipts, and whether the message is done with.
Outcome = tuple[list[Receipt], bool]


@dataclass(slots=True)
class Round:
    """One pass over an audience's messages. What failed is not tried again in it, which keeps their order."""

    blocked: set[int] = field(default_factory=set)  # people and channels
    by_dm: bool = False  # the side's channel cannot be used

    def block(self, recipient: int, error: Exception) -> None:
        self.blocked.add(recipient)
        log.warning("Could not reach %s: %s %s", recipient, type(error).__name__, code_of(error) or "")


class Courier:
    def __init__(self, client: discord.Client, store: OutboxStore) -> None:
        self._client, self._store = client, store
        self._dm_channels: LRUCache[int, int] = LRUCache(20_000)

    async def dm_channel(self, user_id: int) -> discord.PartialMessageable:
        if user_id not in self._dm_channels:
            self._dm_channels[user_id] = (await self._client.create_dm(discord.Object(user_id))).id
        return self._client.get_partial_messageable(self._dm_channels[user_id])

    async def unpack(self, row: Waiting) -> Parcel:
        message = MESSAGE.validate_json(row.body)
        message.file = await self._store.file(row)
        return await pack(message)

    async def deliver(self, campaign: Campaign, audience: str, row: Waiting, round_: Round, warn: Warn) -> Outcome:
        if audience == REFEREES:
            return await self._to_people(campaign, campaign.referees, row, round_, None)
        guild = self._client.get_guild(campaign.guild_id)
        if guild is None or guild.unavailable:
            return [], False
        if audience == PUBLIC:
            return await self._to_public(campaign, row, round_, warn)
        return await self._to_side(guild, campaign, campaign.side(audience.removeprefix(SIDE)), row, round_, warn)

    async def _send(
        self, channel_id: int, recipient: int, row: Waiting, parcel: Parcel, arguments: dict[str, Any]
    ) -> Receipt:
        # Discord drops a repeated nonce whatever the channel, so each recipient has its own.
        nonce = hashlib.blake2b(f"{row.nonce} {recipient}".encode(), digest_size=12).hexdigest()
        channel = self._client.get_partial_messageable(channel_id)
        try:
            sent = await channel.send(nonce=nonce, **arguments)
        except discord.HTTPException as error:
            if not is_unacceptable(error):
                raise
            # Or it would hold up every later message for ever.
            sent = await channel.send(nonce=nonce, **parcel.bare(error))
        return Receipt(recipient, channel_id, sent.id)

    async def _to_public(self, campaign: Campaign, row: Waiting, round_: Round, warn: Warn) -> Outcome:
        channel_id = campaign.channel_id
        if channel_id in round_.blocked:
            return [], False
        parcel = await self.unpack(row)
        try:
            receipt = await self._send(channel_id, channel_id, row, parcel, parcel.arguments(campaign))
        except FAILURES as error:
            round_.block(channel_id, error)
            if is_refused(error):
                await warn(
                    PUBLIC,
                    f"I cannot post in the public channel, <#{channel_id}>, so its messages wait. Let me post "
                    "there, or name another with `/campaign settings channel:`.",
                )
            return [], False
        await warn(PUBLIC, "")
        return [receipt], True

    async def _to_side(
        self, guild: discord.Guild, campaign: Campaign, side: Side, row: Waiting, round_: Round, warn: Warn
    ) -> Outcome:
        if round_.by_dm:
            return await self._to_people(campaign, side.players, row, round_, warn)
        channel_id = side.channel_id or 0
        if channel_id in round_.blocked:
            return [], False
        # Drawn first, so that nothing slow stands between the check and the post.
        parcel = await self.unpack(row)
        problem = await access.channel_problem(guild, campaign, side)
        if problem is None:
            arguments = parcel.arguments(campaign)
            if parcel.message.ping and (players := side.players[:50]):
                arguments["content"] = " ".join(f"<@{player}>" for player in players)
                arguments["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(p) for p in players])
            try:
                receipt = await self._send(channel_id, channel_id, row, parcel, arguments)
            except FAILURES as error:
                if not is_refused(error):
                    round_.block(channel_id, error)
                    return [], False
                problem = f"Discord will not let me post in <#{channel_id}>. Check my permissions there."
            else:
                await warn(SIDE + side.name, "")
                return [receipt], True
        await warn(SIDE + side.name, f"The results of {bold(side.name)} go to its players by DM. {problem}")
        round_.by_dm = True
        return await self._to_people(campaign, side.players, row, round_, warn, parcel)

    async def _to_people(
        self,
        campaign: Campaign,
        people: list[int],
        row: Waiting,
        round_: Round,
        warn: Warn | None,
        parcel: Parcel | None = None,
    ) -> Outcome:
        owed = set(people) - {receipt.recipient for receipt in row.receipts}
        reachable = sorted(owed - round_.blocked)
        receipts: list[Receipt] = []
        if reachable:
            parcel = parcel or await self.unpack(row)
            sent = await asyncio.gather(*(self._dm(campaign, user, row, parcel, round_, warn) for user in reachable))
            receipts = [receipt for receipt in sent if receipt]
        return receipts, bool(people) and len(receipts) == len(owed)

    async def _dm(
        self, campaign: Campaign, user_id: int, row: Waiting, parcel: Parcel, round_: Round, warn: Warn | None
    ) -> Receipt | None:
        receipt, problem = None, ""
        try:
            channel = await self.dm_channel(user_id)
            receipt = await self._send(channel.id, user_id, row, parcel, parcel.arguments(campaign, in_dm=True))
        except FAILURES as error:
            round_.block(user_id, error)
            if code_of(error) not in CLOSED_DMS:
                return None
            problem = (
                f"Discord will not let me DM <@{user_id}>, so their reports wait. They may have closed their DMs or "
                f"left the server. They still have `/contacts` and each command's reply. {OPEN_YOUR_DMS}"
            )
        if warn:
            await warn(f"player:{user_id}", problem)
        return receipt

    async def void(self, row: Waiting) -> bool:
        """Marks each sent copy void. False if it should be tried again."""
        for receipt in (receipt for receipt in row.receipts if receipt.message_id):
            message = self._client.get_partial_messageable(receipt.channel_id).get_partial_message(receipt.message_id)
            try:
                await message.edit(content=VOID, view=None)
            except FAILURES as error:
                if not is_refused(error):
                    return False
        return True
